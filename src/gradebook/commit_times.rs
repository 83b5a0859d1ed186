//! Asks git when each submission was committed, and says where git cannot tell.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::course::repository_top;
use crate::discovery::{Discovery, Submission};
use crate::error::Result;
use crate::files::archive;
use crate::files::blob::Blob;
use crate::git::history::{CommitTime, Histories};
use crate::message::{self, Message};

/// What git says of one submission.
pub struct Committed {
    /// The time of its latest file.
    pub time: Option<CommitTime>,
    /// Why no penalty can go by that, if none can.
    pub doubt: Option<Message>,
    /// Whether earlier versions of it may be missing too.
    pub lacks_history: bool,
}

/// What the repositories say of the submissions' files.
#[derive(Default)]
struct FileFacts<'a> {
    times: HashMap<&'a Path, CommitTime>,
    /// For each file whose repository does not give its whole history, why not.
    gaps: HashMap<&'a Path, Message>,
    /// Whether any file was ever committed. If none was, the work did not come in through git.
    is_git_used: bool,
}

/// Returns what git says of each submission that came in through it, by the submission's path.
pub fn of_submissions<'a>(
    found: &'a Discovery,
    root: &Path,
    histories: &Histories,
) -> Result<HashMap<&'a str, Committed>> {
    // An LMS's download was committed by the teacher, so its commit says nothing.
    let mut submissions: Vec<(&Submission, Vec<PathBuf>)> = found
        .submissions
        .iter()
        .filter(|submission| !found.receipts.contains_key(&submission.path))
        .map(|submission| (submission, files_on_disk(submission, root)))
        .collect();
    keep_own_files(&mut submissions);
    let facts = FileFacts::of(submissions.iter().flat_map(|(_, files)| files), histories)?;

    let mut committed = HashMap::new();
    for (submission, files) in &submissions {
        let found = match submission.committed {
            Some(time) => Some(Committed {
                time: Some(time),
                doubt: None,
                lacks_history: false,
            }),
            None => facts.about(&submission.path, files),
        };
        committed.extend(found.map(|found| (submission.path.as_str(), found)));
    }
    Ok(committed)
}

/// Returns a submission's files, or the archive that holds them.
fn files_on_disk(submission: &Submission, root: &Path) -> Vec<PathBuf> {
    let path = root.join(&submission.path);
    let on_disk = |content: &Blob| match content {
        Blob::Path(file) => file.canonicalize().ok(),
        _ => archive::above(&path).map(Path::to_owned),
    };
    let contents = submission.source.folder.files.values();
    contents.filter_map(on_disk).collect()
}

/// Drops the files that several members use. Such a file is the teacher's, as an archive of the whole
/// class is.
fn keep_own_files(submissions: &mut [(&Submission, Vec<PathBuf>)]) {
    let mut members_by_file: HashMap<PathBuf, HashSet<Option<String>>> = HashMap::new();
    for (submission, files) in &*submissions {
        for file in files {
            members_by_file
                .entry(file.clone())
                .or_default()
                .insert(submission.member.clone());
        }
    }
    for (_, files) in submissions {
        files.retain(|file| members_by_file[file].len() == 1);
    }
}

impl<'a> FileFacts<'a> {
    fn of(files: impl Iterator<Item = &'a PathBuf>, histories: &Histories) -> Result<Self> {
        let mut by_repository: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
        for file in files {
            if let Some(top) = repository_top(file) {
                by_repository.entry(top).or_default().push(file);
            }
        }

        let mut facts = Self::default();
        for (top, files) in by_repository {
            let gap = match histories.of(top)? {
                Ok(history) => {
                    facts.times.extend(history.times_of(&files)?);
                    let is_used = files.iter().any(|file| history.has(file));
                    facts.is_git_used |= is_used;
                    (is_used && history.is_shallow).then(message::history_is_shallow)
                }
                Err(why) => Some(message::history_unreadable(why)),
            };
            if let Some(why) = gap {
                facts
                    .gaps
                    .extend(files.into_iter().map(|file| (file, why.clone())));
            }
        }
        Ok(facts)
    }

    fn about(&self, path: &str, files: &[PathBuf]) -> Option<Committed> {
        if let Some(why) = files.iter().find_map(|file| self.gaps.get(file.as_path())) {
            return Some(Committed {
                time: None,
                doubt: Some(why.clone()),
                lacks_history: true,
            });
        }
        if files.is_empty() || !self.is_git_used {
            return None;
        }

        let times: Option<Vec<_>> = files
            .iter()
            .map(|file| self.times.get(file.as_path()).copied())
            .collect();
        let (time, doubt) = match times.and_then(|times| times.into_iter().max()) {
            None => (None, Some(message::at(path, message::not_committed()))),
            // One wrong clock must not make all the later work late.
            Some(time) if time.is_inherited && is_in_future(time) => {
                (None, Some(message::parent_in_future()))
            }
            time => (time, None),
        };
        Some(Committed {
            time,
            doubt,
            lacks_history: false,
        })
    }
}

fn is_in_future(time: CommitTime) -> bool {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    u64::try_from(time.seconds).is_ok_and(|seconds| seconds > now.as_secs())
}
