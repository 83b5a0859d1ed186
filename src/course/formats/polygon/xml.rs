//! Reads `problem.xml`.

use std::path::Path;

use roxmltree::Document;

use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;

pub type Element<'a> = roxmltree::Node<'a, 'a>;

/// Returns what `take` makes of the file's top element.
pub fn read<T>(
    path: &Path,
    content: &Blob,
    take: impl FnOnce(Element) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let source = text_file::read(content).map_err(|error| Diagnostic::unreadable(path, error))?;
    let document = Document::parse(source.trim_start()).map_err(|error| {
        Diagnostic::new(path, message::bad_syntax("XML", error.to_string()))
            .at_line(Some(error.pos().row as usize))
    })?;
    take(document.root_element())
}

/// Returns the elements at a `/`-separated path of names below `parent`.
pub fn all<'a>(parent: Element<'a>, path: &str) -> Vec<Element<'a>> {
    path.split('/').fold(vec![parent], |parents, name| {
        parents
            .iter()
            .flat_map(Element::children)
            .filter(|child| child.has_tag_name(name))
            .collect()
    })
}

pub fn first<'a>(parent: Element<'a>, path: &str) -> Option<Element<'a>> {
    all(parent, path).into_iter().next()
}

pub fn text_of<'a>(parent: Element<'a>, path: &str) -> Option<&'a str> {
    first(parent, path)?.text().map(str::trim)
}

/// Returns an attribute, unless it is missing or empty.
pub fn attribute<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    element.attribute(name).filter(|value| !value.is_empty())
}
