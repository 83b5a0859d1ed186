//! The one folder that a program may write, empty at the start of every run.

use std::cell::Cell;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::text::units::MIB;

/// What the smallest file or folder counts as, so that many empty ones reach the limit too.
const MIN_ENTRY_SIZE: u64 = 4096;

pub struct Scratch {
    path: PathBuf,
    handle: File,
    /// The size of the files that we put there.
    placed_size: u64,
    was_empty: Cell<bool>,
}

impl Scratch {
    pub fn at(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            handle: File::open(path)?,
            placed_size: 0,
            was_empty: Cell::new(true),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts files into the folder. `files` has their names and sizes, and `bundle` has their
    /// contents end to end.
    pub fn place(&mut self, files: &[(String, u64)], bundle: Option<File>) -> io::Result<()> {
        self.placed_size = 0;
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
                let mut content = (&bundle).take(*length);
                io::copy(&mut content, &mut create(&self.path.join(name))?)?;
            }
        }
        self.placed_size = self.written(u64::MAX);
        Ok(())
    }

    /// Returns the bytes that the program has added. Counting stops once `enough` is passed.
    pub fn written(&self, enough: u64) -> u64 {
        let is_empty = fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none());
        self.was_empty.set(is_empty);
        if is_empty {
            return 0;
        }

        let mut total: u64 = 0;
        for entry in WalkDir::new(&self.path).min_depth(1) {
            let size = match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) if metadata.is_file() => metadata.len().max(MIN_ENTRY_SIZE),
                Ok(_) => MIN_ENTRY_SIZE,
                Err(error) if error.io_error().is_some_and(is_gone) => 0,
                // A folder that is locked, or too deep to name, could hide anything.
                Err(_) => u64::MAX,
            };
            total = total.saturating_add(size);
            if total.saturating_sub(self.placed_size) > enough {
                break;
            }
        }
        total.saturating_sub(self.placed_size)
    }

    /// Returns whether it was empty when it was last measured, as it is at the end of every run.
    pub fn was_empty(&self) -> bool {
        self.was_empty.get()
    }

    /// Returns whether a lack of disk space may have caused the result of a run.
    pub fn may_have_run_out(&self, succeeded: bool) -> bool {
        if succeeded {
            // A program that ignores a failed write leaves the disk full.
            self.has_less_free_than(MIB) && self.written(0) > 0
        } else {
            // A compiler that fails removes what it wrote, which frees some room again.
            self.has_less_free_than(32 * MIB)
        }
    }

    fn has_less_free_than(&self, bytes: u64) -> bool {
        let Ok(disk) = rustix::fs::fstatvfs(&self.handle) else {
            return false;
        };
        let has_a_size = disk.f_blocks > 0;
        has_a_size && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes
    }

    /// Copies regular files only, so that no link that the program made is ever followed.
    pub fn copy_to(&self, destination: &Path) -> io::Result<()> {
        let entries = WalkDir::new(&self.path)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        for entry in entries {
            let entry = entry.map_err(io::Error::other)?;
            let relative = entry.path().strip_prefix(&self.path);
            let target = destination.join(relative.map_err(io::Error::other)?);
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
                reset_modes(&entry.path());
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

/// Creates a file that is executable from the start, because at `light` a linker may not change the
/// mode of its output.
fn create(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .write(true)
        .create(true)
        .truncate(true)
        .mode(0o755)
        .open(path)
}

/// Makes a folder and those below it accessible again, after a program took its own rights away.
fn reset_modes(folder: &Path) {
    super::system::reset_folder(folder);
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            reset_modes(&entry.path());
        }
    }
}
