//! Shows a statement that was written in LaTeX.

use crate::base::{blob::Blob, text};

/// Returns the statement's source as a block of Markdown.
pub fn as_markdown(source: &Blob) -> Option<Blob> {
    Some(format!("````latex\n{}\n````\n", text::read(source).ok()?.trim()).into())
}
