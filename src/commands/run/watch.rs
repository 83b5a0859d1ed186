//! Waits for a program or its input to be saved, for `run --watch`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::commands::console::input;
use crate::error::Result;
use crate::files::blob::{Blob, Stamp};
use crate::text::units::MIB;
use crate::threads::interrupt;

const MAX_INPUT_SIZE: u64 = 256 * MIB;
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// What lasts from one run to the next.
#[derive(Default)]
pub struct SaveWatcher {
    /// The program's files and the input, each as it was before the last run read it.
    files: Vec<(PathBuf, Option<Stamp>)>,
    /// The input, if it came from a stream, which can be read only once.
    stream: Option<Blob>,
}

impl SaveWatcher {
    pub fn watch(&mut self, path: &Path) {
        self.files.push((path.to_owned(), stamp_of(path)));
    }

    pub fn forget_files(&mut self) {
        self.files.clear();
    }

    /// Returns whether none of the watched files existed.
    pub fn has_no_files(&self) -> bool {
        self.files.iter().all(|(_, stamp)| stamp.is_none())
    }

    pub fn has_read_stream(&self) -> bool {
        self.stream.is_some()
    }

    pub fn read_input(&mut self, path: &Path) -> Result<Blob> {
        if let Some(content) = &self.stream {
            return Ok(content.clone());
        }
        let content = input::read(path, MAX_INPUT_SIZE)?;
        if input::is_stdin(path) || !path.is_file() {
            self.stream = Some(content.clone());
        }
        Ok(content)
    }

    /// Returns once a file has changed, and all have then stayed the same for a moment. It also
    /// waits for `main_file` to exist, since an editor may remove a file in order to save it.
    pub fn wait_for_change(&self, main_file: &Path) -> Result<()> {
        let original: Vec<_> = self.files.iter().map(|(_, stamp)| *stamp).collect();
        let mut previous = original.clone();
        loop {
            std::thread::sleep(POLL_INTERVAL);
            interrupt::check()?;
            let current: Vec<_> = self.files.iter().map(|(path, _)| stamp_of(path)).collect();
            if current != original && current == previous && main_file.exists() {
                return Ok(());
            }
            previous = current;
        }
    }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    metadata.is_file().then(|| Stamp::of(&metadata))
}
