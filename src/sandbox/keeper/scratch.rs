//! The one folder that a program may write, empty at the start of every run.

use std::cell::Cell;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::text::units::MIB;

/// What the smallest file or folder counts as, so that many empty ones reach the limit too.
const ENTRY: u64 = 4096;

pub struct Scratch {
    path: PathBuf,
    handle: File,
    /// The size of the files that we put there.
    given: u64,
    was_empty: Cell<bool>,
}

impl Scratch {
    pub fn at(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            handle: File::open(path)?,
            given: 0,
            was_empty: Cell::new(true),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn place(&mut self, files: &[(String, u64)], bundle: Option<File>) -> io::Result<()> {
        self.given = 0;
        let Some(mut bundle) = bundle else {
            return Ok(());
        };
        bundle.rewind()?;
        for (name, length) in files {
            if name.starts_with('/') || name.split('/').any(|part| part == "..") {
                return Err(io::Error::other(format!("`{name}` leaves the folder")));
            }
            fs::create_dir_all(self.path.join(crate::text::names::folder(name)))?;
            if !name.ends_with('/') {
                io::copy(
                    &mut (&bundle).take(*length),
                    &mut create(&self.path.join(name))?,
                )?;
            }
        }
        self.given = self.written(u64::MAX);
        Ok(())
    }

    /// Returns the bytes that the program has added; counting stops once `enough` is passed.
    pub fn written(&self, enough: u64) -> u64 {
        self.was_empty
            .set(fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none()));
        if self.was_empty() {
            return 0;
        }
        let mut total: u64 = 0;
        for entry in WalkDir::new(&self.path).min_depth(1) {
            let size = match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) if metadata.is_file() => metadata.len().max(ENTRY),
                Ok(_) => ENTRY,
                Err(error) if error.io_error().is_some_and(is_gone) => 0,
                // A folder that is locked, or too deep to name, could hide anything.
                Err(_) => u64::MAX,
            };
            total = total.saturating_add(size);
            if total.saturating_sub(self.given) > enough {
                break;
            }
        }
        total.saturating_sub(self.given)
    }

    /// Returns whether it was empty when it was last measured, as it is at the end of every run.
    pub fn was_empty(&self) -> bool {
        self.was_empty.get()
    }

    /// Returns whether a lack of disk space may be behind the result of a run. A compiler that fails removes what it
    /// wrote, while a program that ignores a failed write leaves it there.
    pub fn may_have_run_out(&self, succeeded: bool) -> bool {
        let has_less_than = |bytes| {
            rustix::fs::fstatvfs(&self.handle).is_ok_and(|disk| {
                disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes
            })
        };
        if succeeded {
            has_less_than(MIB) && self.written(0) > 0
        } else {
            has_less_than(32 * MIB)
        }
    }

    /// Copies regular files only, so that no link of the program's making is ever followed.
    pub fn copy_to(&self, destination: &Path) -> io::Result<()> {
        let entries = WalkDir::new(&self.path).min_depth(1).into_iter();
        for entry in
            entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let entry = entry.map_err(io::Error::other)?;
            let target = destination.join(
                entry
                    .path()
                    .strip_prefix(&self.path)
                    .map_err(io::Error::other)?,
            );
            if entry.file_type().is_dir() {
                fs::create_dir_all(target)?;
            } else if entry.file_type().is_file() {
                io::copy(&mut File::open(entry.path())?, &mut create(&target)?)?;
            }
        }
        Ok(())
    }

    pub fn wipe(&self) -> io::Result<()> {
        super::system::reset_folder(&self.path);
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
            } else if fs::remove_dir_all(entry.path()).is_err() {
                unlock(&entry.path());
                fs::remove_dir_all(entry.path())?;
            }
        }
        Ok(())
    }
}

fn is_gone(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

/// Creates a file that is executable from the start, since at `light` a linker may not change its output's mode.
fn create(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .write(true)
        .create(true)
        .truncate(true)
        .mode(0o755)
        .open(path)
}

fn unlock(folder: &Path) {
    super::system::reset_folder(folder);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}
