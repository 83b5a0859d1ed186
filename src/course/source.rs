//! A program's files, before anything is built.

use std::path::PathBuf;
use std::sync::Arc;

use super::folder::Folder;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::text;
use crate::text::names;
use crate::text::units::MIB;

pub const LARGEST_SOURCE: u64 = 4 * MIB;
pub const LARGEST_EXECUTABLE: u64 = 256 * MIB;
/// The endings of files that are no program themselves, but that one may need in order to build.
pub const LIBRARIES: [&str; 11] = [
    "h", "hpp", "hh", "hxx", "inc", "inl", "ipp", "tcc", "tpp", "jar", "class",
];

/// A program's main file, among the files that it may draw on.
#[derive(Clone, Debug)]
pub struct Source {
    pub folder: Arc<Folder>,
    pub name: String,
    /// A row of the language table, or [`EXECUTABLE`](super::language::EXECUTABLE).
    pub language: String,
    /// The version of the language to try first.
    pub standard: Option<String>,
    /// A folder all of whose files are the program. Otherwise it gets only those that it asks for.
    pub whole: Option<String>,
    /// Whether `folder` is its own project, and not a place among other programs.
    pub is_project: bool,
    pub start: Start,
}

/// How a program is started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Itself,
    /// By a file of the problem's, which has this name in its folder.
    Driver(String),
    /// By calling its function of this name.
    Call(String),
}

impl Source {
    pub fn new(folder: &Arc<Folder>, name: &str, language: &str) -> Self {
        Self {
            folder: Arc::clone(folder),
            name: name.to_owned(),
            language: language.to_owned(),
            standard: None,
            whole: None,
            is_project: false,
            start: Start::Itself,
        }
    }

    /// Returns the main file of a program of several: by its usual name, else the one that has a `main`.
    pub fn entry_among<'a>(files: impl Iterator<Item = (&'a str, &'a Blob)>) -> Option<&'a str> {
        let rank = |(name, content): &(&str, &Blob)| {
            let is_called_main = names::split_ending(name)
                .0
                .trim_matches('_')
                .eq_ignore_ascii_case("main");
            let has_main = || {
                text_file::read(content).is_ok_and(|text| {
                    ["main(", "main (", "__main__"]
                        .iter()
                        .any(|mark| text.contains(mark))
                })
            };
            (!is_called_main, !has_main(), name.contains('/'))
        };
        files.min_by_key(rank).map(|(name, _)| name)
    }

    /// Returns the files of a program that is a whole folder, by their names within it.
    pub fn whole_files(&self) -> Vec<(String, Blob)> {
        match &self.whole {
            Some(whole) => self.folder.files_under(whole),
            None => vec![(
                names::file_name(&self.name).to_owned(),
                self.content().clone(),
            )],
        }
    }

    /// Returns the name of the file at which it starts.
    pub fn main_file(&self) -> &str {
        if let Start::Driver(driver) = &self.start {
            driver
        } else {
            &self.name
        }
    }

    /// Returns what its author calls it: its folder if it is a whole one, else its file.
    pub fn title(&self) -> &str {
        self.whole
            .as_ref()
            .filter(|folder| !folder.is_empty())
            .unwrap_or(&self.name)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path(&self.name)
    }

    pub fn content(&self) -> &Blob {
        &self.folder.files[&self.name]
    }
}

/// Returns whether a file starts with `#!`, after any byte order mark.
pub fn is_script(content: &Blob) -> bool {
    content
        .head(6)
        .is_ok_and(|head| text::decode(&head).starts_with("#!"))
}
