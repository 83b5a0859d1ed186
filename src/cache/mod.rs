//! The disposable cache.
//!
//! Entries are named by a hash of all that went into them, appear atomically, and are checked when
//! read, so damage is a miss and never a wrong result.

mod key;
mod layout;
mod trim;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use key::{GRADER, Key};
pub use layout::Section;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
pub use trim::limit;

use crate::error::{Error, IoError, IoResult, Result};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;

pub struct Cache {
    root: PathBuf,
    /// Every grader that has the cache open shares this lock, and removing entries takes it alone.
    lock: fs::File,
    /// The bytes that this command has added.
    written: AtomicU64,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let root = layout::root()?;
        let create = || -> IoResult<Self> {
            fs::create_dir_all(&root)?;
            let lock = fs::File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(root.join(layout::LOCK))?;
            let cache = Self {
                root: root.canonicalize()?,
                lock,
                written: AtomicU64::new(0),
            };
            if cache.root.to_str().is_none() {
                return Err(IoError(message::path_not_utf8()));
            }
            for section in Section::ALL {
                fs::create_dir_all(cache.section(section))?;
            }
            if cache.lock.try_lock().is_ok() {
                atomic::sweep(&cache.section(Section::Scratch));
            }
            // Where a file system has no locks, entries are simply never removed.
            let _ = cache.lock.lock_shared();
            Ok(cache)
        };
        create().map_err(|error| Error::Machine(message::cache_unusable(&*root, error.0)))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn section(&self, section: Section) -> PathBuf {
        section.under(&self.root)
    }

    fn entry(&self, section: Section, key: Key) -> PathBuf {
        self.section(section).join(key.name() + layout::ENDING)
    }

    /// Returns the error to give when a write to the cache fails.
    pub fn unusable(&self, error: impl Into<IoError>) -> Error {
        Error::Machine(message::cache_unusable(self.root(), error.into().0))
    }

    /// Counts a new file towards the size limit.
    pub fn count(&self, bytes: u64) {
        self.written
            .fetch_add(bytes.next_multiple_of(4096), Relaxed);
    }

    /// Returns the record under `key`, if there is an intact one.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let bytes = fs::read(self.entry(Section::Records, key)).ok()?;
        let (body, check) = bytes.split_last_chunk::<32>()?;
        if key.seal(body) == *check {
            serde_json::from_slice(body).ok()
        } else {
            None
        }
    }

    pub fn put(&self, key: Key, value: &impl Serialize) -> Result<()> {
        let mut bytes = serde_json::to_vec(value).map_err(std::io::Error::from)?;
        let check = key.seal(&bytes);
        bytes.extend_from_slice(check.as_bytes());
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
        self.get(key).map_or_else(
            || make().and_then(|value| self.put(key, &value).map(|()| value)),
            Ok,
        )
    }

    /// Returns the data under `key`, which is made and stored first if it is missing or damaged.
    pub fn data(&self, key: Key, make: impl FnOnce() -> Result<Blob>) -> Result<Blob> {
        if let Some(blob) = self.get(key).and_then(|content| self.stored(content)) {
            return Ok(blob);
        }
        let (content, blob) = self.store(&make()?)?;
        self.put(key, &content)?;
        Ok(blob)
    }

    /// Stores data under the key of its content, and returns that key with the stored copy.
    pub fn store(&self, blob: &Blob) -> Result<(Key, Blob)> {
        let content = Key::of_content(blob)?;
        let path = self.entry(Section::Data, content);
        atomic::write(&path, blob).map_err(|error| self.unusable(error))?;
        self.count(blob.len()?);
        Ok((content, path.into()))
    }

    /// Returns the data with this content, if it is there and intact.
    pub fn stored(&self, content: Key) -> Option<Blob> {
        let blob = Blob::from(self.entry(Section::Data, content));
        Key::of_content(&blob)
            .is_ok_and(|found| found == content)
            .then_some(blob)
    }

    /// Returns a new folder for a build, which is removed again unless it is kept.
    pub fn build_folder(&self) -> Result<TempDir> {
        let mut builder = tempfile::Builder::new();
        let folder = builder
            .prefix("")
            .rand_bytes(16)
            .suffix(layout::ENDING)
            .tempdir_in(self.section(Section::Builds));
        folder.map_err(|error| self.unusable(error))
    }

    /// Returns the folder of fetched files under `key`, which `fill` makes first if it is missing.
    pub fn fetched(&self, key: Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let place = self.entry(Section::Fetched, key);
        if !place.is_dir() {
            let folder = self.scratch_folder()?;
            fill(folder.path())?;
            // Another grader may have been quicker.
            if let Some(error) = fs::rename(folder.path(), &place)
                .err()
                .filter(|_| !place.is_dir())
            {
                return Err(self.unusable(error));
            }
        }
        Ok(place)
    }

    /// Returns a temporary folder. If this grader is killed, the next one removes it.
    pub fn scratch_folder(&self) -> Result<TempDir> {
        let folder =
            TempDir::with_prefix_in(atomic::temporary_prefix(), self.section(Section::Scratch));
        folder.map_err(|error| self.unusable(error))
    }

    pub fn size(&self) -> u64 {
        trim::size(&self.root)
    }

    /// Brings the cache under `limit`, unless another grader has it open. Call it when the work is done.
    pub fn trim(&self, limit: u64) {
        trim::record(&self.root, self.written.swap(0, Relaxed), limit, || {
            self.lock.try_lock().is_ok()
        });
    }

    pub fn clear(&self) -> Result<()> {
        self.lock
            .try_lock()
            .map_err(|_| Error::Machine(message::cache_in_use()))?;
        trim::shrink_to(&self.root, None).map_err(|error| self.unusable(error))
    }
}
