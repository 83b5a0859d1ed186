//! Names a folder of problems in a way that holds in a fresh clone of the course.

use std::path::Path;

use super::change::SUBMODULE_MODE;
use super::command;
use crate::course::formats::Catalogue;
use crate::course::{Origin, Remote, repository_top};
use crate::text::names;

/// Returns the entry of the `problems` setting that means `folder` on any machine, if there is one.
pub fn portable(root: &Path, folder: &Path) -> Option<Origin> {
    let course_top = repository_top(root).unwrap_or(root);
    // The top of the folder's repository, if that is not the course's.
    let other_top = repository_top(folder).filter(|top| *top != course_top);

    if folder.starts_with(course_top) {
        let is_in_every_clone = match other_top {
            Some(other_top) => is_submodule(course_top, other_top),
            None => !is_ignored(course_top, folder),
        };
        if is_in_every_clone {
            return Some(Origin::Folder(names::relative(folder, root)));
        }
    }

    let is_catalogue = Catalogue::at(folder).is_some();
    if let Some(other_top) = other_top
        && (other_top == folder || is_catalogue)
        && let Some(remote) = cloned_from(other_top)
    {
        return Some(Origin::Git(remote));
    }
    is_catalogue.then(|| Origin::Git(Remote::catalogue()))
}

fn is_submodule(top: &Path, folder: &Path) -> bool {
    let path = names::shown(folder, top);
    let index_entry = command::query(top, &["ls-files", "--stage", "--", &path]);
    index_entry.is_some_and(|entry| entry.starts_with(SUBMODULE_MODE))
        && top.join(".gitmodules").is_file()
}

fn is_ignored(top: &Path, folder: &Path) -> bool {
    command::query(top, &["check-ignore", "--", &names::shown(folder, top)]).is_some()
}

/// Returns the public address and the commit of a clone, unless it was cloned from a local path.
fn cloned_from(top: &Path) -> Option<Remote> {
    let mut remote = Remote {
        url: command::query(top, &["config", "remote.origin.url"])?,
        rev: command::query(top, &["rev-parse", "HEAD"])?,
    };
    if remote.local_path().is_some() {
        return None;
    }
    remote.url = remote.public_url();
    Some(remote)
}
