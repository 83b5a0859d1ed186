//! Names a folder of problems in a way that holds in a fresh clone of the course.

use std::path::Path;

use super::command;
use crate::course::formats::Catalogue;
use crate::course::{Origin, Remote, repository_top};
use crate::text::names;

/// Returns the entry of `problems` that stands for `folder` on any machine, if there is one.
pub fn portable(root: &Path, folder: &Path) -> Option<Origin> {
    let top = repository_top(root).unwrap_or(root);
    let own_top = repository_top(folder).filter(|own| *own != top);
    let is_submodule = |own: &Path| {
        command::ask(top, &["ls-files", "--stage", "--", &names::shown(own, top)])
            .is_some_and(|it| it.starts_with("160000"))
            && top.join(".gitmodules").is_file()
    };
    let is_ignored =
        || command::ask(top, &["check-ignore", "--", &names::shown(folder, top)]).is_some();
    if folder.starts_with(top) && own_top.map_or_else(|| !is_ignored(), is_submodule) {
        return Some(Origin::Folder(names::relative(folder, root)));
    }
    let is_catalogue = Catalogue::at(folder).is_some();
    let cloned = own_top
        .filter(|own| *own == folder || is_catalogue)
        .and_then(|own| {
            let url = command::ask(own, &["config", "remote.origin.url"])?;
            let remote = Remote {
                url,
                rev: command::ask(own, &["rev-parse", "HEAD"])?,
            };
            remote.local_path().is_none().then(|| Remote {
                url: remote.public_url(),
                ..remote.clone()
            })
        });
    cloned
        .or_else(|| is_catalogue.then(Remote::catalogue))
        .map(Origin::Git)
}
