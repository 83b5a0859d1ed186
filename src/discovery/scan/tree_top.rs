//! Finds the top of the tree that a path belongs to, and checks that links stay inside that tree.

use std::path::{Component, Path, PathBuf};

use crate::course::folder::leads_into;
use crate::course::layout::SUBMISSIONS;
use crate::course::{Course, repository_top};

/// Returns the folder below which the names in `path` count. That is its [`boundary_of`], except
/// that a path outside the course's root and outside any `submissions/` has its repository's top.
pub fn top_of<'a>(path: &'a Path, root: &'a Path) -> &'a Path {
    let boundary = boundary_of(path, root);
    if boundary.starts_with(root) || boundary.ends_with(SUBMISSIONS) {
        return boundary;
    }
    repository_top(boundary).unwrap_or(boundary)
}

/// Returns the folder that links at or under `path` must not leave. That is the outermost
/// `submissions/` around it, or else the course's root, or else its own folder.
pub fn boundary_of<'a>(path: &'a Path, root: &'a Path) -> &'a Path {
    let is_above_root = |folder: &Path| root.starts_with(folder) && folder != root;
    let outermost_submissions = path
        .ancestors()
        .take_while(|folder| !is_above_root(folder))
        .filter(|folder| folder.ends_with(SUBMISSIONS))
        .last();

    if let Some(submissions) = outermost_submissions {
        submissions
    } else if path.starts_with(root) {
        root
    } else if path.is_dir() {
        path
    } else {
        path.parent().unwrap_or(path)
    }
}

/// Returns whether `path` stays inside `boundary` when its links are followed. A link may not lead
/// to the problems either.
pub fn stays_in(path: &Path, boundary: &Path, course: &Course) -> bool {
    let is_device = path.starts_with("/dev");
    let Ok(real_path) = path.canonicalize() else {
        return is_device;
    };
    let Ok(real_boundary) = boundary.canonicalize() else {
        return is_device;
    };

    if let Ok(rest) = path.strip_prefix(boundary)
        && real_path == real_boundary.join(rest)
    {
        return true;
    }
    if !leads_into(path, &real_boundary) {
        return false;
    }
    let problem_folders = course.library.places();
    !problem_folders
        .iter()
        .any(|folder| real_path.starts_with(folder))
}

/// Returns whether `path` is a link, or is in a linked folder below `top`.
pub fn is_behind_link(path: &Path, top: &Path) -> bool {
    path.ancestors()
        .take_while(|ancestor| *ancestor != top)
        .any(Path::is_symlink)
}

/// Resolves each `..` as the system would, but leaves later links for [`stays_in`] to check.
pub fn resolve_parent_dirs(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        resolved.push(component);
        if component == Component::ParentDir {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}
