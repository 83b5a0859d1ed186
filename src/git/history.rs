//! Reads when each file of a repository was committed, and how it was at an earlier time.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{GitError, is_shallow, untrusted_git};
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
    "--find-renames",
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

#[derive(Clone, Default)]
struct Commit {
    hash: Arc<str>,
    /// Its place in the log, in which every commit comes after its parents.
    number: usize,
    time: CommitTime,
    is_merge: bool,
}

/// What one commit did to one path.
struct Version {
    commit: Commit,
    state: FileState,
}

enum FileState {
    /// `written` is when this content was committed. A file that is only moved keeps its time.
    Content {
        hash: String,
        written: CommitTime,
    },
    MovedTo(String),
    /// It is deleted, or is no regular file.
    Gone,
}

/// A file as it was at an earlier time.
#[derive(Clone)]
pub struct PastFile {
    pub written: CommitTime,
    pub commit: Arc<str>,
    /// Its content, unless the file has that now too.
    pub other_content: Option<Blob>,
}

pub struct History {
    top: PathBuf,
    /// The versions of each path, from the oldest.
    versions: BTreeMap<String, Vec<Version>>,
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
            versions: BTreeMap::new(),
            is_shallow: is_shallow(top)?,
        };
        history.add_log(&untrusted_git(top, &LOG_ARGUMENTS)?);
        Ok(history)
    }

    /// Reads the log, from its oldest commit on.
    fn add_log(&mut self, log: &[u8]) {
        let mut seconds_by_commit: HashMap<Arc<str>, i64> = HashMap::new();
        let mut commit = Commit::default();

        let mut fields = log.split(|&byte| byte == 0);
        while let Some(field) = fields.next() {
            let field = String::from_utf8_lossy(field);
            let words: Vec<&str> = field.split_whitespace().collect();
            match words[..] {
                // A changed file. Its path is the next field. A rename has the old path before that.
                [old_mode, mode, _old_hash, hash, status] if old_mode.starts_with(':') => {
                    let mut next_path =
                        || names::of_path(OsStr::from_bytes(fields.next().unwrap_or_default()));
                    let old_path = status.starts_with('R').then(&mut next_path);
                    let hash = mode.starts_with(REGULAR_FILE).then_some(hash);
                    self.add_change(&commit, old_path, next_path(), hash);
                }
                [hash, claimed, ref parents @ ..] => {
                    let claimed = claimed.parse().unwrap_or(0);
                    let times = parents
                        .iter()
                        .filter_map(|&parent| seconds_by_commit.get(parent));
                    let seconds = times.fold(claimed, |latest, &time| time.max(latest));
                    commit = Commit {
                        hash: hash.into(),
                        number: seconds_by_commit.len(),
                        time: CommitTime {
                            seconds,
                            is_inherited: seconds > claimed,
                        },
                        is_merge: parents.len() > 1,
                    };
                    seconds_by_commit.insert(Arc::clone(&commit.hash), seconds);
                }
                _ => {}
            }
        }
    }

    /// Adds that a commit gave `path` the content with this hash, or deleted it.
    fn add_change(
        &mut self,
        commit: &Commit,
        old_path: Option<String>,
        path: String,
        hash: Option<&str>,
    ) {
        // A merge repeats what its branch did earlier, and may bring in a stale copy of other work.
        let is_repeated = hash.is_none_or(|hash| self.first_written(&path, hash).is_some());
        if commit.is_merge && is_repeated {
            return;
        }

        let mut state = FileState::Gone;
        if let Some(hash) = hash {
            let written = old_path
                .as_ref()
                .and_then(|old| self.first_written(old, hash));
            state = FileState::Content {
                hash: hash.to_owned(),
                written: written.unwrap_or(commit.time),
            };
        }
        let mut add = |path, state| {
            let version = Version {
                commit: commit.clone(),
                state,
            };
            self.versions.entry(path).or_default().push(version);
        };
        if let Some(old_path) = old_path {
            add(old_path, FileState::MovedTo(path.clone()));
        }
        add(path, state);
    }

    fn first_written(&self, path: &str, wanted: &str) -> Option<CommitTime> {
        let times = self
            .versions
            .get(path)?
            .iter()
            .filter_map(|version| match &version.state {
                FileState::Content { hash, written } if hash == wanted => Some(*written),
                _ => None,
            });
        times.min()
    }

    /// Returns where the file that a commit left at `path` has been moved since.
    fn latest_path<'a>(&'a self, mut path: &'a str, mut commit: &'a Commit) -> &'a str {
        loop {
            let mut later = self.versions[path]
                .iter()
                .filter(|version| version.commit.number > commit.number);
            match later.find(|version| !matches!(version.state, FileState::Content { .. })) {
                Some(Version {
                    state: FileState::MovedTo(new_path),
                    commit: moving,
                }) => {
                    path = new_path;
                    commit = moving;
                }
                _ => return path,
            }
        }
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

    /// Returns the wanted files as they were at a Unix time, by their absolute paths. One that has
    /// been moved since is at its new path, and also at its old one if that has another file name.
    pub fn files_at(
        &self,
        seconds: i64,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<HashMap<PathBuf, PastFile>> {
        let mut files = HashMap::new();
        let mut hashes = HashMap::new();
        for (path, versions) in &self.versions {
            let earlier = versions
                .iter()
                .filter(|version| version.commit.time.seconds <= seconds);
            let Some(Version {
                commit,
                state: FileState::Content { hash, written },
            }) = earlier.max_by_key(|version| version.commit.time.seconds)
            else {
                continue;
            };
            let past = PastFile {
                written: self.first_written(path, hash).unwrap_or(*written),
                commit: Arc::clone(&commit.hash),
                other_content: None,
            };

            let mut paths = vec![self.latest_path(path, commit)];
            if names::file_name(paths[0]) != names::file_name(path) {
                paths.push(path);
            }
            for file in paths
                .into_iter()
                .map(|path| self.top.join(path))
                .filter(|file| is_wanted(file))
            {
                files.insert(file.clone(), past.clone());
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
