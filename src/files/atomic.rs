//! Writes a file so that a reader sees all of it or none of it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::process::{Pid, test_kill_process};
use tempfile::TempPath;

use super::blob::Blob;
use crate::error::{IoError, IoResult};
use crate::message;

/// How the name of a temporary file starts. The id of the process that made it follows.
const PREFIX: &str = ".banrye-unfinished-";

/// Content written beside its destination, which it has not yet replaced.
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

pub fn stage(destination: &Path, content: &Blob) -> IoResult<Staged> {
    let attempt = || -> IoResult<Staged> {
        let folder = destination.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let file = tempfile::Builder::new()
            .prefix(&temporary_prefix())
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        content.write_to(file.as_file())?;
        if let Ok(old) = destination.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Staged {
            temporary: file.into_temp_path(),
            destination: destination.to_owned(),
        })
    };
    attempt().map_err(|error| IoError(message::cannot_write(destination, error.0)))
}

impl Staged {
    /// Moves the content into place, and fails if the destination exists.
    pub fn create(self) -> IoResult<()> {
        let moved = self.temporary.persist_noclobber(&self.destination);
        moved.map_err(|failed| IoError(message::cannot_write(&*self.destination, failed.error)))
    }

    pub fn replace(self) -> IoResult<()> {
        let moved = self.temporary.persist(&self.destination);
        moved.map_err(|failed| IoError(message::cannot_write(&*self.destination, failed.error)))
    }
}

pub fn write(destination: &Path, content: &Blob) -> IoResult<()> {
    stage(destination, content)?.replace()
}

/// Returns how the names of this process's temporary files start.
pub fn temporary_prefix() -> String {
    format!("{PREFIX}{}-", std::process::id())
}

/// Removes `path` if it is a temporary file or folder of a grader that was killed.
pub fn remove_if_abandoned(path: &Path) {
    let name = path
        .file_name()
        .and_then(|name| name.to_str()?.strip_prefix(PREFIX)?.split_once('-'));
    let owner = name.and_then(|(owner, _)| Pid::from_raw(owner.parse().ok()?));
    if owner.is_some_and(|owner| test_kill_process(owner) == Err(rustix::io::Errno::SRCH)) {
        let _left_for_later = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}

/// Removes from `folder` what graders that were killed left there.
pub fn sweep(folder: &Path) {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .for_each(|entry| remove_if_abandoned(&entry.path()));
}
