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

/// Content in a temporary file beside its destination, which it has not yet replaced.
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

pub fn stage(destination: &Path, content: &Blob) -> IoResult<Staged> {
    let temporary = write_beside(destination, content)
        .map_err(|error| IoError(message::cannot_write(destination, error.0)))?;
    Ok(Staged {
        temporary,
        destination: destination.to_owned(),
    })
}

fn write_beside(destination: &Path, content: &Blob) -> IoResult<TempPath> {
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
    Ok(file.into_temp_path())
}

impl Staged {
    /// Moves the content into place, and fails if the destination exists.
    pub fn create(self) -> IoResult<()> {
        self.temporary
            .persist_noclobber(&self.destination)
            .map_err(|failed| IoError(message::cannot_write(&*self.destination, failed.error)))
    }

    /// Moves the content into place, over the destination if that exists.
    pub fn replace(self) -> IoResult<()> {
        self.temporary
            .persist(&self.destination)
            .map_err(|failed| IoError(message::cannot_write(&*self.destination, failed.error)))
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
    let Some(owner) = owner_of(path) else {
        return;
    };
    let is_dead = test_kill_process(owner) == Err(rustix::io::Errno::SRCH);
    if is_dead {
        // If this fails, a later command tries again.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}

/// Returns the process that made a temporary file, or `None` for any other file.
fn owner_of(path: &Path) -> Option<Pid> {
    let name = path.file_name()?.to_str()?;
    let (pid, _) = name.strip_prefix(PREFIX)?.split_once('-')?;
    Pid::from_raw(pid.parse().ok()?)
}

/// Removes the temporary files that killed graders left in `folder`.
pub fn sweep(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        remove_if_abandoned(&entry.path());
    }
}
