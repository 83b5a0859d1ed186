//! The files that programs may import. Each is read only when a program asks about it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::course::language::Family;
use crate::course::{Folder, LARGEST_SOURCE, is_compiled};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::source::syntax::c_outline::COutline;
use crate::source::syntax::java_outline::JavaOutline;
use crate::source::syntax::shape::SourceShape;
use crate::text::names;
use crate::threads::memo::Memo;

/// For each name, such as that of a class, the files that define it.
pub type FilesByName = Arc<HashMap<String, Vec<String>>>;

pub struct SourceFiles<'a> {
    pub folder: &'a Folder,
    /// The paths of the files, by their file names in lower case.
    paths_by_file_name: OnceLock<HashMap<String, Vec<&'a str>>>,
    shapes: Memo<String, SourceShape>,
    /// The key is a folder.
    java_types: Memo<String, FilesByName>,
    /// The key is a folder, and whether its subfolders count.
    c_units: Memo<(String, bool), FilesByName>,
}

impl<'a> SourceFiles<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        Self {
            folder,
            paths_by_file_name: OnceLock::new(),
            shapes: Memo::default(),
            java_types: Memo::default(),
            c_units: Memo::default(),
        }
    }

    /// Returns a file's text. That is empty if the file is too large or cannot be read, which the
    /// builder reports later.
    pub fn text(&self, name: &str) -> String {
        match self.folder.files.get(name) {
            Some(content) if has_source_size(content) => {
                text_file::read(content).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    pub fn shape(&self, name: &str, family: Family) -> SourceShape {
        self.shapes.get(name.to_owned(), || {
            SourceShape::of(&self.text(name), family)
        })
    }

    /// Stores a shape that is already known, which saves reading the file again.
    pub fn keep_shape(&self, name: &str, shape: SourceShape) {
        self.shapes.get(name.to_owned(), || shape);
    }

    /// Returns the files whose paths end in `suffix`, which is whole folder and file names. Letter
    /// case is ignored.
    pub fn ending_in(&self, suffix: &str) -> Vec<&'a str> {
        let suffix = format!("/{}", suffix.to_lowercase());
        let Some(paths) = self.paths_by_file_name().get(names::file_name(&suffix)) else {
            return Vec::new();
        };
        paths
            .iter()
            .copied()
            .filter(|path| format!("/{}", path.to_lowercase()).ends_with(&suffix))
            .collect()
    }

    fn paths_by_file_name(&self) -> &HashMap<String, Vec<&'a str>> {
        self.paths_by_file_name.get_or_init(|| {
            let mut paths: HashMap<String, Vec<&str>> = HashMap::new();
            for path in self.folder.files.keys() {
                let file_name = names::file_name(path).to_lowercase();
                paths.entry(file_name).or_default().push(path);
            }
            paths
        })
    }

    /// Returns the Java files of a folder, by the top-level types that they declare.
    pub fn java_types(&self, folder: &str) -> FilesByName {
        self.java_types.get(folder.to_owned(), || {
            let files = self
                .folder
                .inside(folder)
                .filter(|name| name.ends_with(".java"));
            index(files, |name| JavaOutline::of(&self.text(name)).type_names())
        })
    }

    /// Returns the C and C++ files of a folder that have no `main`, by the names that they define.
    pub fn c_units(&self, folder: &str, with_subfolders: bool) -> FilesByName {
        self.c_units.get((folder.to_owned(), with_subfolders), || {
            let files = self
                .folder
                .under(folder)
                .filter(|name| with_subfolders || names::folder(name) == folder)
                .filter(|name| is_c_unit(name));
            index(files, |name| linkable_names(&self.text(name)))
        })
    }
}

/// Returns whether a file is small enough to be read as source code.
pub fn has_source_size(content: &Blob) -> bool {
    content.len().is_ok_and(|size| size <= LARGEST_SOURCE)
}

pub fn is_c_unit(name: &str) -> bool {
    let extension = names::split_ending(name).1.to_lowercase();
    matches!(extension.as_str(), "c" | "cpp" | "cc" | "cxx" | "c++")
}

/// Returns what a C or C++ unit defines for others. That is nothing if it is a program itself.
fn linkable_names(text: &str) -> Vec<String> {
    let outline = COutline::of(text);
    if outline.has_main() {
        return Vec::new();
    }
    outline
        .defined
        .into_iter()
        .filter(|symbol| !symbol.is_private)
        .map(|symbol| symbol.name)
        .collect()
}

fn index<'a>(
    files: impl Iterator<Item = &'a str>,
    names_in: impl Fn(&str) -> Vec<String>,
) -> FilesByName {
    let mut files_by_name: HashMap<String, Vec<String>> = HashMap::new();
    for file in files {
        for name in names_in(file) {
            let listed = files_by_name.entry(name).or_default();
            if listed.last().is_none_or(|last| last != file) {
                listed.push(file.to_owned());
            }
        }
    }
    Arc::new(files_by_name)
}

/// Returns a file's text, unless it is a binary or too large for a source.
pub fn code_in(content: &Blob) -> Option<String> {
    if !has_source_size(content) || is_compiled(content) {
        return None;
    }
    text_file::read(content)
        .ok()
        .filter(|text| !text.contains('\0'))
}
