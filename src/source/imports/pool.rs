//! The files that programs may draw on. Each is read only when a program asks about it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use crate::course::language::Family;
use crate::course::{Folder, LARGEST_SOURCE};
use crate::files::text_file;
use crate::source::syntax::c_outline::COutline;
use crate::source::syntax::java_outline::JavaOutline;
use crate::source::syntax::shape::SourceShape;
use crate::text::names;
use crate::threads::memo::Memo;

/// The files that hold each key.
pub type Index = Arc<HashMap<String, Vec<String>>>;

pub struct Pool<'a> {
    pub folder: &'a Folder,
    /// The files by the last part of their names, in lower case.
    by_name: OnceCell<HashMap<String, Vec<&'a str>>>,
    shapes: Memo<String, SourceShape>,
    java_types: Memo<String, Index>,
    c_units: Memo<(String, bool), Index>,
}

impl<'a> Pool<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        let (by_name, shapes, java_types, c_units) = Default::default();
        Self {
            folder,
            by_name,
            shapes,
            java_types,
            c_units,
        }
    }

    /// Returns a file's text. One that is too large or cannot be read has none, and the builder says why.
    pub fn text(&self, name: &str) -> String {
        let content = self
            .folder
            .files
            .get(name)
            .filter(|content| content.len().is_ok_and(|size| size <= LARGEST_SOURCE));
        content
            .and_then(|content| text_file::read(content).ok())
            .unwrap_or_default()
    }

    pub fn shape(&self, name: &str, family: Family) -> SourceShape {
        self.shapes.get(name.to_owned(), || {
            SourceShape::of(&self.text(name), family)
        })
    }

    /// Keeps a shape that is known already, which saves reading the file again.
    pub fn keep_shape(&self, name: &str, shape: SourceShape) {
        self.shapes.get(name.to_owned(), || shape);
    }

    /// Returns the files whose paths end in `tail`, in any letter case.
    pub fn ending_in(&self, tail: &str) -> Vec<&'a str> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<&str>> = HashMap::new();
            for name in self.folder.files.keys() {
                by_name
                    .entry(names::file_name(name).to_lowercase())
                    .or_default()
                    .push(name);
            }
            by_name
        });
        let tail = format!("/{}", tail.to_lowercase());
        let named = by_name
            .get(names::file_name(&tail))
            .into_iter()
            .flatten()
            .copied();
        named
            .filter(|name| format!("/{}", name.to_lowercase()).ends_with(&tail))
            .collect()
    }

    /// Returns the Java files of a folder by the top-level types that they declare.
    pub fn java_types(&self, folder: &str) -> Index {
        self.java_types.get(folder.to_owned(), || {
            let files = self
                .folder
                .inside(folder)
                .filter(|name| name.ends_with(".java"));
            index(files, |name| {
                JavaOutline::of(&self.text(name))
                    .types
                    .into_iter()
                    .map(|it| it.name)
                    .collect()
            })
        })
    }

    /// Returns the C and C++ files with no `main`, in a folder or at any depth under it, by the names that they define.
    pub fn c_units(&self, folder: &str, is_deep: bool) -> Index {
        self.c_units.get((folder.to_owned(), is_deep), || {
            let files = self
                .folder
                .under(folder)
                .filter(|name| is_deep || names::folder(name) == folder);
            index(files.filter(|name| is_c_unit(name)), |name| {
                let outline = COutline::of(&self.text(name));
                let shared = outline
                    .defined
                    .iter()
                    .filter(|symbol| !symbol.is_private && !outline.has_main());
                shared.map(|symbol| symbol.name.clone()).collect()
            })
        })
    }
}

pub fn is_c_unit(name: &str) -> bool {
    ["c", "cpp", "cc", "cxx", "c++"].contains(&names::split_ending(name).1.to_lowercase().as_str())
}

fn index<'a>(files: impl Iterator<Item = &'a str>, keys_of: impl Fn(&str) -> Vec<String>) -> Index {
    let mut index: HashMap<String, Vec<String>> = HashMap::new();
    for name in files {
        for key in keys_of(name) {
            let holders = index.entry(key).or_default();
            holders.extend(
                (holders.last().map(String::as_str) != Some(name)).then(|| name.to_owned()),
            );
        }
    }
    Arc::new(index)
}
