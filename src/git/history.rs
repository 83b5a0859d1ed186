//! Reads when each file of a repository was committed, and how it was at an earlier time.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{GitError, untrusted_git};
use super::contents;
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::message::Message;
use crate::text::names;
use crate::threads::memo::Memo;

const LOG_ARGUMENTS: [&str; 16] = [
    "log",
    "--reverse",
    "--topo-order",
    "--root",
    "--raw",
    "-z",
    "--no-abbrev",
    "--find-renames=100%",
    "--diff-merges=first-parent",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--format=%H %ct %P",
    // A repository may have no commit yet, and it may have a file called `HEAD`.
    "--ignore-missing",
    "HEAD",
    "--",
];

/// The file modes of regular files start with this.
const REGULAR_FILE: &str = "100";

/// When a commit was made. It is never earlier than any of its parents.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CommitTime {
    /// The Unix time.
    pub seconds: i64,
    /// Whether this is a parent's time, since the commit claims an earlier one.
    pub is_inherited: bool,
}

/// What one commit did to one path.
struct Version {
    commit: Arc<str>,
    time: CommitTime,
    /// The hash of its content. There is none once it is deleted, or is no regular file.
    hash: Option<String>,
    /// When that content was committed. A file that is only renamed keeps its time.
    written: CommitTime,
}

/// A file as it was at an earlier time.
pub struct PastFile {
    pub written: CommitTime,
    pub commit: Arc<str>,
    /// Its content, unless the file has that now too.
    pub other_content: Option<Blob>,
}

pub struct History {
    top: PathBuf,
    /// The versions of each path, from the oldest.
    versions: HashMap<String, Vec<Version>>,
    /// Whether the clone lacks the oldest commits.
    pub is_shallow: bool,
}

/// The history of each repository, which is read when it is first asked for.
#[derive(Default)]
pub struct Histories(Memo<PathBuf, Result<Arc<History>, Message>>);

impl Histories {
    /// Returns the history of the repository at `top`, or why git cannot give it.
    pub fn of(&self, top: &Path) -> Result<Result<Arc<History>, Message>> {
        self.0.try_get(top.to_owned(), || {
            match History::read(top).map_err(Error::from) {
                Ok(history) => Ok(Ok(Arc::new(history))),
                Err(Error::Machine(why)) => Ok(Err(why)),
                Err(other) => Err(other),
            }
        })
    }
}

impl History {
    fn read(top: &Path) -> Result<Self, GitError> {
        let mut history = Self {
            top: top.to_owned(),
            versions: HashMap::new(),
            is_shallow: untrusted_git(top, &["rev-parse", "--is-shallow-repository"])? == b"true\n",
        };
        history.add_log(&untrusted_git(top, &LOG_ARGUMENTS)?);
        Ok(history)
    }

    /// Reads the log, from its oldest commit on.
    fn add_log(&mut self, log: &[u8]) {
        let mut seconds_by_commit: HashMap<Arc<str>, i64> = HashMap::new();
        let mut commit: Arc<str> = Arc::default();
        let mut time = CommitTime::default();

        let mut fields = log.split(|&byte| byte == 0);
        while let Some(field) = fields.next() {
            let field = String::from_utf8_lossy(field);
            let words: Vec<&str> = field.split_whitespace().collect();
            match words[..] {
                // A changed file. Its path is the next field. A rename has the old path before that.
                [old_mode, mode, _old_hash, hash, status] if old_mode.starts_with(':') => {
                    let mut next_path =
                        || names::of_path(OsStr::from_bytes(fields.next().unwrap_or_default()));
                    let version = |hash, written| Version {
                        commit: Arc::clone(&commit),
                        time,
                        hash,
                        written,
                    };

                    let mut written = time;
                    if status.starts_with('R') {
                        let old_path = next_path();
                        written = self.first_written(&old_path, hash).unwrap_or(time);
                        self.versions
                            .entry(old_path)
                            .or_default()
                            .push(version(None, time));
                    }
                    let hash = mode.starts_with(REGULAR_FILE).then(|| hash.to_owned());
                    self.versions
                        .entry(next_path())
                        .or_default()
                        .push(version(hash, written));
                }
                [hash, claimed, ref parents @ ..] => {
                    let claimed = claimed.parse().unwrap_or(0);
                    let parents = parents
                        .iter()
                        .filter_map(|&parent| seconds_by_commit.get(parent));
                    let seconds = parents.fold(claimed, |latest, &parent| parent.max(latest));
                    commit = hash.into();
                    time = CommitTime {
                        seconds,
                        is_inherited: seconds > claimed,
                    };
                    seconds_by_commit.insert(Arc::clone(&commit), seconds);
                }
                _ => {}
            }
        }
    }

    fn first_written(&self, path: &str, hash: &str) -> Option<CommitTime> {
        let versions = self.versions.get(path)?.iter();
        versions
            .filter(|version| version.hash.as_deref() == Some(hash))
            .map(|version| version.written)
            .min()
    }

    /// Returns whether a file was ever committed, with any content.
    pub fn has(&self, file: &Path) -> bool {
        self.versions.contains_key(&names::shown(file, &self.top))
    }

    /// Returns when each of the `files` first had its present content. One that is not committed as
    /// it is has no time.
    pub fn times_of<'a>(&self, files: &[&'a Path]) -> Result<HashMap<&'a Path, CommitTime>> {
        let mut times = HashMap::new();
        for (file, hash) in contents::hashes(&self.top, files)? {
            if let Some(time) = self.first_written(&names::shown(file, &self.top), &hash) {
                times.entry(file).or_insert(time);
            }
        }
        Ok(times)
    }

    /// Returns the wanted files as they were at a Unix time, by their absolute paths.
    pub fn files_at(
        &self,
        seconds: i64,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<HashMap<PathBuf, PastFile>> {
        let mut files = HashMap::new();
        let mut hashes = HashMap::new();
        for (path, versions) in &self.versions {
            let file = self.top.join(path);
            let earlier = versions
                .iter()
                .filter(|version| version.time.seconds <= seconds);
            if let Some(version) = earlier.max_by_key(|version| version.time.seconds)
                && let Some(hash) = &version.hash
                && is_wanted(&file)
            {
                let past = PastFile {
                    written: self.first_written(path, hash).unwrap_or(version.written),
                    commit: Arc::clone(&version.commit),
                    other_content: None,
                };
                files.insert(file.clone(), past);
                hashes.insert(file, hash.as_str());
            }
        }

        let on_disk: Vec<&Path> = files
            .keys()
            .map(PathBuf::as_path)
            .filter(|file| file.is_file())
            .collect();
        for (file, hash) in contents::hashes(&self.top, &on_disk)? {
            if hashes.get(file) == Some(&hash.as_str()) {
                hashes.remove(file);
            }
        }

        let sources = contents::sources(&self.top, hashes.values().copied())?;
        for (file, hash) in hashes {
            match (sources.get(hash), files.get_mut(&file)) {
                (Some(content), Some(past)) => past.other_content = Some(content.clone()),
                _ => _ = files.remove(&file),
            }
        }
        Ok(files)
    }
}
