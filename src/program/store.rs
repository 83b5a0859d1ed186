//! Keeps builds in the cache.
//!
//! Each build has a folder of its own that only a finished record names, so graders that share a
//! cache need no lock, and a half-written build is never used.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::cache::{Cache, GRADER, Key, Section};
use crate::course::Folder;
use crate::error::{Error, IoError, Result};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::threads::memo::Memo;

/// Why a source did not build.
#[derive(Clone)]
pub enum CompileError {
    /// The compiler rejected the source, with these messages.
    Refused(String),
    /// The grader ended the build, as when the compiler exceeded a limit.
    Stopped(Message),
    /// The grader refused the source for what stands on this line of its main file.
    StoppedAt(u32, Message),
}

/// What a build made, or why the source did not build.
pub type Compiled<T> = Result<T, CompileError>;

/// The folder of a build, and how this command came by it.
#[derive(Clone)]
pub struct StoredBuild {
    pub folder: PathBuf,
    pub origin: BuildOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildOrigin {
    /// A compiler or a build script made it just now.
    Compiled,
    /// Its files were copied just now, since they need no compiler.
    Copied,
    /// This command had made it already, as for another file with the same content.
    ThisCommand,
    /// An earlier command left it in the cache.
    Cache,
    /// It is a part of this binary.
    BuiltIn,
}

#[derive(Serialize, Deserialize)]
enum Record {
    Built {
        folder: String,
        content: Key,
    },
    /// A build is good for any version of the grader, but a failure may be one version's doing.
    Refused {
        messages: String,
        grader: String,
    },
}

pub struct Store<'a> {
    cache: &'a Cache,
    /// The builds that this command has asked for.
    known: Memo<Key, Compiled<StoredBuild>>,
}

impl<'a> Store<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self {
            cache,
            known: Memo::default(),
        }
    }

    pub fn has(&self, key: Key) -> bool {
        self.cache.get::<Record>(key).is_some()
    }

    /// Returns the folder built under `key`. If the cache has no intact one, `build` fills a new one.
    ///
    /// A failure lasts only as long as this command, since its cause may be gone by the next.
    pub fn get(
        &self,
        key: Key,
        build: impl FnOnce(&Path) -> Result<Option<CompileError>>,
    ) -> Result<Compiled<StoredBuild>> {
        let mut is_first_request = false;
        let mut stored = self.known.try_get(key, || {
            is_first_request = true;
            self.load_or_build(key, build)
        })?;

        if !is_first_request
            && let Ok(stored) = &mut stored
            && stored.origin == BuildOrigin::Compiled
        {
            stored.origin = BuildOrigin::ThisCommand;
        }
        Ok(stored)
    }

    fn load_or_build(
        &self,
        key: Key,
        build: impl FnOnce(&Path) -> Result<Option<CompileError>>,
    ) -> Result<Compiled<StoredBuild>> {
        if let Some(cached) = self.load(key) {
            return Ok(cached);
        }

        let folder = self.cache.build_folder()?;
        if let Some(error) = build(folder.path())? {
            return Ok(Err(error));
        }
        Ok(Ok(StoredBuild {
            folder: self.save(key, folder)?,
            origin: BuildOrigin::Compiled,
        }))
    }

    fn load(&self, key: Key) -> Option<Compiled<StoredBuild>> {
        match self.cache.get(key)? {
            Record::Built { folder, content } => {
                let folder = self.cache.section(Section::Builds).join(folder);
                let is_intact = content_key(&folder)? == content;
                let origin = BuildOrigin::Cache;
                is_intact.then_some(Ok(StoredBuild { folder, origin }))
            }
            Record::Refused { messages, grader } => {
                (grader == GRADER).then_some(Err(CompileError::Refused(messages)))
            }
        }
    }

    fn save(&self, key: Key, folder: TempDir) -> Result<PathBuf> {
        let content = content_key(folder.path()).ok_or_else(|| self.unreadable_build())?;
        let folder = folder.keep();
        for file in walkdir::WalkDir::new(&folder).into_iter().flatten() {
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            self.cache.count(size);
        }

        let record = Record::Built {
            folder: names::shown(&folder, &self.cache.section(Section::Builds)),
            content,
        };
        self.cache.put(key, &record)?;
        Ok(folder)
    }

    fn unreadable_build(&self) -> Error {
        self.cache.unusable(IoError(message::build_unreadable()))
    }

    /// Keeps a failure for later commands. This is only for an attempt after which another
    /// succeeded, such as one in too old a standard, so a kept failure never becomes a verdict.
    pub fn keep_failure(&self, key: Key) -> Result<()> {
        if let Some(Err(CompileError::Refused(messages))) = self.known.peek(&key) {
            let grader = GRADER.to_owned();
            self.cache.put(key, &Record::Refused { messages, grader })?;
        }
        Ok(())
    }

    /// Returns a folder that holds `files` as they are.
    pub fn copy(&self, key: Key, files: &[(String, Blob)]) -> Result<StoredBuild> {
        let stored = self.get(key, |folder| {
            for (name, content) in files {
                let path = folder.join(name);
                atomic::write(&path, content).map_err(|error| self.cache.unusable(error))?;
                std::fs::set_permissions(path, PermissionsExt::from_mode(0o755))?;
            }
            Ok(None)
        })?;

        let mut stored = stored.map_err(|_| self.unreadable_build())?;
        if stored.origin == BuildOrigin::Compiled {
            stored.origin = BuildOrigin::Copied;
        }
        Ok(stored)
    }
}

/// Returns a key that covers the files of a build, and how many of them are executable.
fn content_key(folder: &Path) -> Option<Key> {
    const OWNER_MAY_EXECUTE: u32 = 0o100;

    let built = Folder::read(folder, folder).ok()?;
    let executable_count = built
        .files
        .keys()
        .filter_map(|name| folder.join(name).metadata().ok())
        .filter(|metadata| metadata.permissions().mode() & OWNER_MAY_EXECUTE != 0)
        .count();
    Some(Key::of(&(built.key().ok()?, executable_count)))
}
