//! Lets the user name a file inside an archive, by the path that reports give it.

use std::path::Path;

use super::found::Discovery;
use super::scan::file::ScannedFile;
use super::selection::Selection;
use crate::course::Course;
use crate::error::{Error, Result};
use crate::files::archive;
use crate::message;
use crate::text::names;

/// The named paths such as `class.zip/ant/sum.py`, as reports show them.
pub struct ArchivePaths(Vec<InnerPath>);

struct InnerPath {
    archive: String,
    whole: String,
}

impl ArchivePaths {
    /// Returns the selection with each such path replaced by its archive, and those paths.
    pub fn split_off(selection: &Selection, course: &Course) -> (Selection, Self) {
        let mut paths = Vec::new();
        let mut inner = Vec::new();
        for path in &selection.paths {
            let archive = archive::above(path);
            if let Some(archive) = archive {
                let shown = names::shown(
                    &super::scan::tree_top::resolve_parent_dirs(archive),
                    &course.root,
                );
                inner.push(InnerPath {
                    whole: format!("{shown}/{}", names::shown(path, archive)),
                    archive: shown,
                });
            }
            let on_disk = archive.map_or(path.clone(), Path::to_owned);
            if !paths.contains(&on_disk) {
                paths.push(on_disk);
            }
        }
        (
            Selection {
                paths,
                ..selection.clone()
            },
            Self(inner),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Marks the files that were named. Fails if a path is not in its archive.
    pub fn mark(&self, files: &mut [ScannedFile]) -> Result<()> {
        for path in &self.0 {
            if !files
                .iter()
                .any(|file| names::is_within(&file.location.path, &path.whole))
            {
                return Err(Error::file(&path.whole, message::not_in_archive()));
            }
            for file in files
                .iter_mut()
                .filter(|file| file.location.path == path.whole)
            {
                file.is_named = true;
            }
        }
        Ok(())
    }

    /// Leaves out the rest of those archives.
    pub fn keep_only_theirs(&self, found: &mut Discovery) {
        let is_kept = |path: &str| {
            let is_named = |inner: &InnerPath| names::is_within(path, &inner.whole);
            self.0.iter().any(is_named)
                || !self
                    .0
                    .iter()
                    .any(|inner| names::is_within(path, &inner.archive))
        };
        found
            .submissions
            .retain(|submission| is_kept(&submission.path));
        found
            .undecided
            .retain(|submission| is_kept(&submission.path));
        found.skipped.retain(|file| is_kept(&file.path));
    }
}
