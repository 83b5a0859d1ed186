//! Reads `problem.xml`.

use std::path::Path;

use roxmltree::Document;

use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;

pub type Element<'a> = roxmltree::Node<'a, 'a>;

/// Returns what `read_top` makes of the file's top element.
pub fn read<T>(
    path: &Path,
    content: &Blob,
    read_top: impl FnOnce(Element) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let source = text_file::read(content).map_err(|error| Diagnostic::unreadable(path, error))?;
    let document = Document::parse(source.trim_start()).map_err(|error| {
        Diagnostic::new(path, message::bad_syntax("XML", error.to_string()))
            .at_line(Some(error.pos().row as usize))
    })?;
    read_top(document.root_element())
}

/// Returns the elements at a `/`-separated path of names below `parent`.
pub fn all<'a>(parent: Element<'a>, path: &str) -> Vec<Element<'a>> {
    let mut elements = vec![parent];
    for name in path.split('/') {
        elements = elements
            .iter()
            .flat_map(Element::children)
            .filter(|child| child.has_tag_name(name))
            .collect();
    }
    elements
}

pub fn first<'a>(parent: Element<'a>, path: &str) -> Option<Element<'a>> {
    all(parent, path).into_iter().next()
}

pub fn text_of<'a>(parent: Element<'a>, path: &str) -> Option<&'a str> {
    first(parent, path)?.text().map(str::trim)
}

/// Returns an attribute of the `source` element in a program's element.
pub fn source_attribute<'a>(program: Element<'a>, name: &str) -> Option<&'a str> {
    first(program, "source")?.attribute(name)
}

/// Returns an attribute, unless it is missing or empty.
pub fn attribute<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    element.attribute(name).filter(|value| !value.is_empty())
}
