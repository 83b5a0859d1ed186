//! Reads the files of one build, within its limit on size.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::skip::{Skip, SkipCode};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::units::show_size;

/// Returns one file of a build as it is now, and takes its size from the bytes that are `left`.
pub fn take(name: &str, content: &Blob, left: &mut u64) -> Result<Blob, Skip> {
    let content = content.pinned().map_err(Skip::unreadable)?;
    let size = content.len().map_err(Skip::unreadable)?;
    let too_large = || SkipCode::TooLarge.because(message::build_too_large(name, show_size(size)));
    *left = left.checked_sub(size).ok_or_else(too_large)?;
    Ok(content)
}

/// Returns the text of one file of a build, and takes its size from the bytes that are `left`.
pub fn text_of(name: &str, content: &Blob, left: &mut u64) -> Result<String, Skip> {
    text_file::read(&take(name, content, left)?).map_err(Skip::unreadable)
}

/// Returns the files as they are now, if together they have at most `most` bytes.
pub fn pinned(files: Vec<(String, Blob)>, mut most: u64) -> Result<Vec<(String, Blob)>, Skip> {
    files
        .into_iter()
        .map(|(name, content)| take(&name, &content, &mut most).map(|content| (name, content)))
        .collect()
}

/// Returns Python text without a line that declares it to be CP949, since it is UTF-8 by now.
pub fn without_coding_line(text: &str) -> String {
    static CODING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A((?:[^\n]*\n)?)[ \t]*#.*coding[:=].*").expect("valid"));
    CODING.replace(text, "$1#").into_owned()
}
