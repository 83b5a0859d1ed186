//! Scans the files near those that the user named, so that grading a part of a tree gives the same
//! submissions as grading all of it.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use super::file::ScannedFile;
use super::tree_top::{boundary_of, resolve_parent_dirs, top_of};
use super::walk::Scan;
use crate::course::layout::{COURSE_SETTINGS, PROBLEMS, SUBMISSIONS};
use crate::course::{Course, repository_top};

/// Looking at the rest of a repository must not slow the grading of one file by much.
const MAX_CONTEXT_FILES: usize = 20_000;

/// With more files than this around a named file, only those in its own folder count.
const MAX_NEIGHBOURS: usize = 2000;

/// How many folders above a file are searched for a project's `src`.
const MAX_SRC_DISTANCE: usize = 8;

/// Scans the whole repositories that `paths` are parts of. The names in them are evidence for
/// members and problems.
pub fn context(course: &Course, paths: &[PathBuf]) -> Scan {
    let paths: Vec<_> = paths.iter().map(|path| resolve_parent_dirs(path)).collect();
    let tops: BTreeSet<_> = paths
        .iter()
        .filter_map(|path| context_top(path, &course.root))
        .filter(|top| !top.ends_with(SUBMISSIONS))
        .collect();

    let mut context = Scan::default();
    for top in tops {
        if paths.iter().any(|path| path == top) {
            continue;
        }
        if context
            .add_folder(course, top, None, MAX_CONTEXT_FILES)
            .is_err()
        {
            return Scan::default();
        }
    }
    context.files.retain(|file| file.skip.is_none());
    context
}

/// Returns the top of the repository, course or other tree that `path` is a part of.
fn context_top<'a>(path: &'a Path, root: &'a Path) -> Option<&'a Path> {
    let top = top_of(path, root);
    if let Some(repository) = repository_top(path)
        && repository.starts_with(top)
    {
        return Some(repository);
    }

    let is_repository_or_course = repository_top(top).is_some()
        || top.join(COURSE_SETTINGS).exists()
        || top.join(PROBLEMS).exists();
    if is_repository_or_course {
        return Some(top);
    }

    let is_in_subfolder = path
        .strip_prefix(top)
        .is_ok_and(|rest| rest.iter().count() > 1);
    let holds_home = env::home_dir().is_some_and(|home| home.starts_with(top));
    (is_in_subfolder && !holds_home).then_some(top)
}

/// Where to look for the other files of a program.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Neighbourhood<'a> {
    /// The folder of the program's member or project.
    top: &'a Path,
    /// The program's own folder, which has to do if `top` holds too much.
    folder: &'a Path,
}

impl<'a> Neighbourhood<'a> {
    /// Returns `None` if the `context` has the files around `path` already.
    fn of(path: &'a Path, root: &Path, context: &Scan) -> Option<Self> {
        let folder = if path.is_dir() { path } else { path.parent()? };

        let boundary = boundary_of(path, root);
        if boundary.ends_with(SUBMISSIONS) {
            let member_folder = folder
                .ancestors()
                .find(|ancestor| ancestor.parent() == Some(boundary));
            let top = member_folder.unwrap_or(folder);
            return Some(Self { top, folder });
        }

        let is_in_context = context
            .searched_folders
            .iter()
            .any(|searched| folder.starts_with(searched));
        if is_in_context {
            return None;
        }
        let project = folder
            .ancestors()
            .take(MAX_SRC_DISTANCE)
            .find(|ancestor| ancestor.ends_with("src"))
            .and_then(Path::parent);
        let top = project.unwrap_or(folder);
        Some(Self { top, folder })
    }
}

/// Returns the files around `paths` that a program among them may need, so that it gets the same
/// files as when its member's whole folder is graded. A `context` has all of them already, except
/// those under `submissions/`.
pub fn neighbours(course: &Course, paths: &[PathBuf], context: &Scan) -> Vec<ScannedFile> {
    let paths: Vec<_> = paths
        .iter()
        .filter(|path| !path.starts_with("/dev"))
        .map(|path| resolve_parent_dirs(path))
        .collect();
    let neighbourhoods: BTreeSet<_> = paths
        .iter()
        .filter_map(|path| Neighbourhood::of(path, &course.root, context))
        .collect();

    let mut files = Vec::new();
    for Neighbourhood { top, folder } in neighbourhoods {
        if paths.iter().any(|path| path == top) {
            continue;
        }
        let mut scan = Scan::default();
        if scan.add_folder(course, top, None, MAX_NEIGHBOURS).is_err() {
            scan = Scan::shallow();
            // If even this folder holds too much, the files found up to the limit are used.
            let _ = scan.add_folder(course, folder, None, MAX_CONTEXT_FILES);
        }
        files.extend(scan.files);
    }
    files
}
