//! The problem folders that are inside the binary.

use std::path::{Path, PathBuf};

use crate::course::folder::Folder;
use crate::course::layout::PROBLEM_SETTINGS;
use crate::course::problem::Problem;
use crate::files::blob::Blob;

/// The folder, name and content of each file, as `build.rs` lists them.
static FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Returns the path that messages give for each problem.
pub(super) fn paths() -> impl Iterator<Item = PathBuf> {
    FILES
        .iter()
        .filter(|(_, name, _)| *name == PROBLEM_SETTINGS)
        .map(|(folder, ..)| Path::new("(built in)").join(folder))
}

pub(super) fn settings(path: &Path) -> Option<Blob> {
    let (.., content) = FILES
        .iter()
        .find(|(folder, name, _)| *name == PROBLEM_SETTINGS && path.ends_with(folder))?;
    Some(Blob::Embedded(content))
}

/// Returns the problem with nowhere to write an answer or a test.
pub(super) fn read_only(mut problem: Problem) -> Problem {
    for test in &mut problem.tests {
        test.answer_path = None;
    }
    problem.tests_folder = None;
    problem
}

/// Returns the built-in folder that `path` ends in.
pub fn folder(path: &Path) -> Folder {
    let files = FILES
        .iter()
        .filter(|(folder, ..)| path.ends_with(folder))
        .map(|(_, name, content)| ((*name).to_owned(), Blob::Embedded(content)))
        .collect();
    Folder {
        root: path.to_owned(),
        files,
    }
}
