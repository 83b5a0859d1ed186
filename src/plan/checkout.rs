//! Finds where a folder of problems is in the base of a change.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::course::folder::list_folder;
use crate::error::{Error, Result};
use crate::git::change::{self, GitChange};
use crate::message;

/// The base's files in a scratch folder.
pub struct Checkout<'a> {
    pub change: &'a GitChange,
    pub folder: &'a Path,
}

impl Checkout<'_> {
    /// Returns where a path of the work tree is in the checkout, unless it is outside the repository.
    pub fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.folder.join(path.strip_prefix(&self.change.top).ok()?))
    }

    /// Returns the folder that holds a place of problems as the base has it.
    ///
    /// The checkout lacks what git does not track, and the files of submodules. No change can have
    /// touched an ignored file, so those come from the work tree.
    pub fn place(&self, place: PathBuf) -> Result<PathBuf> {
        let place = without_parent_dirs(&place);
        let Some(copy) = self.copy_of(&place) else {
            return Ok(place);
        };

        let overlaps = |path: &Path| path.starts_with(&place) || place.starts_with(path);
        let is_touched = self.change.paths.iter().any(|path| overlaps(path));
        if !is_touched && list_folder(&copy).next().is_none() {
            return Ok(place);
        }

        for (submodule, commit) in &self.change.submodules {
            if overlaps(submodule)
                && let Some(folder) = self.copy_of(submodule)
            {
                change::check_out(submodule, commit, &folder).map_err(|_| {
                    Error::file(submodule, message::base_of_submodule_missing(commit))
                })?;
            }
        }
        if copy.symlink_metadata().is_err() {
            fs::create_dir_all(&copy)?;
        }
        // A link may lead out of the checkout, where nothing may be written.
        if copy
            .canonicalize()
            .is_ok_and(|real| real.starts_with(self.folder))
        {
            self.add_untouched_files(&place)?;
        }
        Ok(copy)
    }

    fn add_untouched_files(&self, place: &Path) -> Result<()> {
        let changed: HashSet<&Path> = self.change.paths.iter().map(PathBuf::as_path).collect();
        if place.ancestors().any(|above| changed.contains(above)) {
            return Ok(());
        }
        let entries = WalkDir::new(place).into_iter();
        for entry in entries
            .filter_entry(|entry| entry.file_name() != ".git" && !changed.contains(entry.path()))
            .flatten()
        {
            if entry.file_type().is_file()
                && let Some(copy) = self.copy_of(entry.path())
                && copy.symlink_metadata().is_err()
            {
                fs::create_dir_all(copy.parent().unwrap_or(self.folder))?;
                fs::copy(entry.path(), copy)?;
            }
        }
        Ok(())
    }
}

/// Resolves each `..` by the names alone, since the folders may exist only in the base.
fn without_parent_dirs(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            name => resolved.push(name),
        }
    }
    resolved
}
