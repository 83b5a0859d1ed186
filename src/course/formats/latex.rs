//! Shows a statement that was written in LaTeX.

use crate::files::blob::Blob;
use crate::files::text_file;

const OPENING: &str = "````latex\n";
const CLOSING: &str = "\n````\n";

/// Returns the statement's source as a block of Markdown.
pub fn as_markdown(source: &Blob) -> Option<Blob> {
    let latex = text_file::read(source).ok()?;
    Some(format!("{OPENING}{}{CLOSING}", latex.trim()).into())
}

/// Returns the source of a statement that [`as_markdown`] made.
pub fn latex_of(markdown: &str) -> Option<&str> {
    markdown.strip_prefix(OPENING)?.strip_suffix(CLOSING)
}
