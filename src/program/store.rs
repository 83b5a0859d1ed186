//! Keeps builds in the cache.
//!
//! Each build has a folder of its own that only a finished record names, so graders that share a
//! cache need no lock, and a half-written build is never used.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cache::{Cache, GRADER, Key, Section};
use crate::course::Folder;
use crate::error::{IoError, Result};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::threads::memo::Memo;

/// Why a source did not build.
#[derive(Clone)]
pub enum CompileError {
    /// The compiler said no, with these messages.
    Refused(String),
    /// We did, as when the compiler passed a limit.
    Stopped(Message),
}

pub type Stored = Result<PathBuf, CompileError>;

#[derive(Serialize, Deserialize)]
enum Record {
    Built {
        folder: String,
        content: Key,
    },
    /// A build outlives the grader that made it, but a failure may have been that grader's doing.
    Refused {
        messages: String,
        grader: String,
    },
}

pub struct Store<'a> {
    cache: &'a Cache,
    known: Memo<Key, Stored>,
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

    /// Returns the folder built under `key`, which `fill` makes if the cache has none that is intact.
    /// A failure lasts only as long as this command, since its cause may be gone by the next.
    pub fn get(
        &self,
        key: Key,
        fill: impl FnOnce(&Path) -> Result<Option<CompileError>>,
    ) -> Result<Stored> {
        self.known.try_get(key, || {
            let section = self.cache.section(Section::Builds);
            match self.cache.get(key) {
                Some(Record::Built { folder, content })
                    if content_of(&section.join(&folder)) == Some(content) =>
                {
                    return Ok(Ok(section.join(folder)));
                }
                Some(Record::Refused { messages, grader }) if grader == GRADER => {
                    return Ok(Err(CompileError::Refused(messages)));
                }
                _ => {}
            }
            let folder = self.cache.build_folder()?;
            if let Some(error) = fill(folder.path())? {
                return Ok(Err(error));
            }
            let content = content_of(folder.path())
                .ok_or_else(|| self.cache.unusable(IoError(message::build_unreadable())))?;
            let folder = folder.keep();
            let files = walkdir::WalkDir::new(&folder).into_iter().flatten();
            files.for_each(|file| {
                self.cache
                    .count(file.metadata().map_or(0, |found| found.len()))
            });
            self.cache.put(
                key,
                &Record::Built {
                    folder: names::shown(&folder, &section),
                    content,
                },
            )?;
            Ok(Ok(folder))
        })
    }

    /// Keeps a failure for later commands. It is for an attempt that another has made good, such as
    /// one in too old a standard, so it never becomes a verdict by itself.
    pub fn keep_failure(&self, key: Key) -> Result<()> {
        match self.known.peek(&key) {
            Some(Err(CompileError::Refused(messages))) => self.cache.put(
                key,
                &Record::Refused {
                    messages,
                    grader: GRADER.to_owned(),
                },
            ),
            _ => Ok(()),
        }
    }

    /// Returns a folder that holds `files` as they are.
    pub fn copy(&self, key: Key, files: &[(String, Blob)]) -> Result<PathBuf> {
        let stored = self.get(key, |folder| {
            for (name, content) in files {
                atomic::write(&folder.join(name), content)
                    .map_err(|error| self.cache.unusable(error))?;
                std::fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o755))?;
            }
            Ok(None)
        });
        stored?.map_err(|_| self.cache.unusable(IoError(message::build_unreadable())))
    }
}

fn content_of(folder: &Path) -> Option<Key> {
    let built = Folder::read(folder, folder).ok()?;
    let runs = |name: &&String| {
        folder
            .join(name)
            .metadata()
            .is_ok_and(|file| file.permissions().mode() & 0o100 != 0)
    };
    Some(Key::of(&(
        built.key().ok()?,
        built.files.keys().filter(runs).count(),
    )))
}
