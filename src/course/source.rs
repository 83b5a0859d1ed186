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
/// The extensions of files that are no program themselves, but that one may need in order to build.
pub const LIBRARIES: [&str; 11] = [
    "h", "hpp", "hh", "hxx", "inc", "inl", "ipp", "tcc", "tpp", "jar", "class",
];

/// A program's main file, among the files that it may import.
#[derive(Clone, Debug)]
pub struct Source {
    pub folder: Arc<Folder>,
    pub name: String,
    /// A row of the language table, or [`EXECUTABLE`](super::language::EXECUTABLE).
    pub language: String,
    /// The version of the language to try first.
    pub standard: Option<String>,
    /// A folder whose files all belong to the program. Without one, it gets only what it imports.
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

    /// Returns the main file of a program of several: the one called `main`, or else one that has a
    /// `main` function.
    pub fn entry_among<'a>(files: impl Iterator<Item = (&'a str, &'a Blob)>) -> Option<&'a str> {
        let (name, _) = files.min_by_key(|(name, content)| {
            let (stem, _) = names::split_ending(name);
            let is_called_main = stem.trim_matches('_').eq_ignore_ascii_case("main");
            let is_in_subfolder = name.contains('/');
            (!is_called_main, !mentions_main(content), is_in_subfolder)
        })?;
        Some(name)
    }

    /// Returns the files of a program that is a whole folder, by their names within it.
    pub fn whole_files(&self) -> Vec<(String, Blob)> {
        match &self.whole {
            Some(folder) => self.folder.files_under(folder),
            None => {
                let name = names::file_name(&self.name).to_owned();
                vec![(name, self.content().clone())]
            }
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
        match &self.whole {
            Some(folder) if !folder.is_empty() => folder,
            _ => &self.name,
        }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path(&self.name)
    }

    pub fn content(&self) -> &Blob {
        &self.folder.files[&self.name]
    }
}

fn mentions_main(content: &Blob) -> bool {
    let text = text_file::read(content).unwrap_or_default();
    text.contains("main(") || text.contains("main (") || text.contains("__main__")
}

/// Returns whether a file is a script, or a compiled program.
pub fn is_executable(content: &Blob) -> bool {
    let head = content.head(5).unwrap_or_default();
    head.starts_with(b"#!") || head.starts_with(b"\xef\xbb\xbf#!") || is_compiled(content)
}

/// Returns whether a file is an ELF or Mach-O program.
pub fn is_compiled(content: &Blob) -> bool {
    let head = content.head(4).unwrap_or_default();
    head == b"\x7fELF" || head == b"\xcf\xfa\xed\xfe"
}

/// Returns whether a file starts with `#!`, after any byte order mark.
pub fn is_script(content: &Blob) -> bool {
    content
        .head(6)
        .is_ok_and(|head| text::decode(&head).starts_with("#!"))
}
