//! Reads the files of one build, within its limit on size.

use crate::error::skip::{Skip, SkipCode};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::units::show_size;

/// The bytes that a build may still read.
pub struct SizeBudget(pub u64);

impl SizeBudget {
    /// Returns a file as it is now, and subtracts its size.
    pub fn pin(&mut self, name: &str, content: &Blob) -> Result<Blob, Skip> {
        let content = content.pinned().map_err(Skip::unreadable)?;
        let size = content.len().map_err(Skip::unreadable)?;
        if size > self.0 {
            let why = message::build_too_large(name, show_size(size));
            return Err(SkipCode::TooLarge.because(why));
        }
        self.0 -= size;
        Ok(content)
    }

    /// Returns the files as they are now, and subtracts their sizes.
    pub fn pin_all(&mut self, mut files: Vec<(String, Blob)>) -> Result<Vec<(String, Blob)>, Skip> {
        for (name, content) in &mut files {
            *content = self.pin(name, content)?;
        }
        Ok(files)
    }

    /// Returns the text of a file, and subtracts its size.
    pub fn read_text(&mut self, name: &str, content: &Blob) -> Result<String, Skip> {
        text_file::read(&self.pin(name, content)?).map_err(Skip::unreadable)
    }
}
