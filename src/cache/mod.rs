//! Keeps records, data and builds between commands. All of it can be made again.
//!
//! An entry is named by a hash of all that went into it, appears atomically, and is checked when it
//! is read. So a damaged entry is a miss, and never a wrong result.

mod key;
mod layout;
mod trim;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use key::{GRADER, Key};
pub use layout::{Section, path_from_env};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
pub use trim::limit;

use crate::error::{Error, IoError, IoResult, Result};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;

/// A file takes up whole blocks on disk.
const BLOCK_SIZE: u64 = 4096;

pub struct Cache {
    root: PathBuf,
    /// Every open cache holds this lock shared. Removing entries needs it exclusively.
    lock: fs::File,
    /// The bytes that this command has added.
    written: AtomicU64,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let root = layout::root()?;
        Self::open_at(&root)
            .map_err(|error| Error::Machine(message::cache_unusable(&*root, error.0)))
    }

    fn open_at(root: &Path) -> IoResult<Self> {
        fs::create_dir_all(root)?;
        let lock = fs::File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(root.join(layout::LOCK_FILE))?;

        let root = root.canonicalize()?;
        if root.to_str().is_none() {
            return Err(IoError(message::path_not_utf8()));
        }
        for section in Section::ALL {
            fs::create_dir_all(section.under(&root))?;
        }

        if lock.try_lock().is_ok() {
            atomic::sweep(&Section::Scratch.under(&root));
        }
        // On a file system without locks, entries are simply never removed.
        let _ = lock.lock_shared();
        Ok(Self {
            root,
            lock,
            written: AtomicU64::new(0),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn section(&self, section: Section) -> PathBuf {
        section.under(&self.root)
    }

    fn entry(&self, section: Section, key: Key) -> PathBuf {
        self.section(section)
            .join(key.name() + layout::ENTRY_SUFFIX)
    }

    /// Returns the error to give when a write to the cache fails.
    pub fn unusable(&self, error: impl Into<IoError>) -> Error {
        Error::Machine(message::cache_unusable(self.root(), error.into().0))
    }

    /// Counts a new file towards the size limit.
    pub fn count(&self, bytes: u64) {
        let on_disk = bytes.next_multiple_of(BLOCK_SIZE);
        self.written.fetch_add(on_disk, Relaxed);
    }

    /// Returns the record under `key`, if there is an intact one.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let bytes = fs::read(self.entry(Section::Records, key)).ok()?;
        let (body, checksum) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        if key.checksum(body) != *checksum {
            return None;
        }
        serde_json::from_slice(body).ok()
    }

    /// Stores a record under `key`, as JSON followed by a checksum.
    pub fn put(&self, key: Key, value: &impl Serialize) -> Result<()> {
        let mut bytes = serde_json::to_vec(value).map_err(std::io::Error::from)?;
        let checksum = key.checksum(&bytes);
        bytes.extend_from_slice(checksum.as_bytes());

        self.count(bytes.len() as u64);
        atomic::write(&self.entry(Section::Records, key), &bytes.into())
            .map_err(|error| self.unusable(error))
    }

    /// Returns the record under the key of `parts`, which is made and stored first if it is missing.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        parts: &impl Serialize,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let key = Key::of(&(GRADER, parts));
        if let Some(value) = self.get(key) {
            return Ok(value);
        }

        let value = make()?;
        self.put(key, &value)?;
        Ok(value)
    }

    /// Returns the data under `key`, which is made and stored first if it is missing or damaged.
    pub fn data(&self, key: Key, make: impl FnOnce() -> Result<Blob>) -> Result<Blob> {
        if let Some(content_key) = self.get(key)
            && let Some(blob) = self.stored(content_key)
        {
            return Ok(blob);
        }

        let (content_key, blob) = self.store(&make()?)?;
        self.put(key, &content_key)?;
        Ok(blob)
    }

    /// Stores data under the key of its content, and returns that key with the stored copy.
    pub fn store(&self, blob: &Blob) -> Result<(Key, Blob)> {
        let content_key = Key::of_content(blob)?;
        let path = self.entry(Section::Data, content_key);
        atomic::write(&path, blob).map_err(|error| self.unusable(error))?;
        self.count(blob.len()?);
        Ok((content_key, path.into()))
    }

    /// Returns the data with this content, if it is there and intact.
    pub fn stored(&self, content_key: Key) -> Option<Blob> {
        let blob = Blob::from(self.entry(Section::Data, content_key));
        let is_intact = Key::of_content(&blob).ok()? == content_key;
        is_intact.then_some(blob)
    }

    /// Returns a new folder for a build, which is removed again unless it is kept.
    pub fn build_folder(&self) -> Result<TempDir> {
        tempfile::Builder::new()
            .prefix("")
            .rand_bytes(16)
            .suffix(layout::ENTRY_SUFFIX)
            .tempdir_in(self.section(Section::Builds))
            .map_err(|error| self.unusable(error))
    }

    /// Returns the folder of fetched files under `key`, which `fill` makes first if it is missing.
    pub fn fetched(&self, key: Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let path = self.entry(Section::Fetched, key);
        if path.is_dir() {
            return Ok(path);
        }

        let folder = self.scratch_folder()?;
        fill(folder.path())?;
        // The rename also fails if another grader was quicker, which is fine.
        if let Err(error) = fs::rename(folder.path(), &path)
            && !path.is_dir()
        {
            return Err(self.unusable(error));
        }
        Ok(path)
    }

    /// Returns a temporary folder. If this grader is killed, the next one removes it.
    pub fn scratch_folder(&self) -> Result<TempDir> {
        TempDir::with_prefix_in(atomic::temporary_prefix(), self.section(Section::Scratch))
            .map_err(|error| self.unusable(error))
    }

    pub fn size(&self) -> u64 {
        trim::size(&self.root)
    }

    /// Brings the cache under `limit`, unless another grader has it open. Call this when the work
    /// is done.
    pub fn trim(&self, limit: u64) {
        let written = self.written.swap(0, Relaxed);
        let try_lock = || self.lock.try_lock().is_ok();
        trim::log_and_trim(&self.root, written, limit, try_lock);
    }

    pub fn clear(&self) -> Result<()> {
        self.lock
            .try_lock()
            .map_err(|_| Error::Machine(message::cache_in_use()))?;
        trim::clear(&self.root).map_err(|error| self.unusable(error))
    }
}
