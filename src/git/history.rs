//! Finds when each file of a repository was first committed with its present content.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::command::{GitError, allow_failure, untrusted_git};
use crate::course::LARGEST_SOURCE;
use crate::text::names;

/// How many paths one call of git gets.
const BATCH_SIZE: usize = 200;

const LOG_ARGUMENTS: [&str; 14] = [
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
    "--format=%ct %P",
    "HEAD",
];

/// One content of one path.
#[derive(PartialEq, Eq, Hash)]
struct FileVersion {
    path: String,
    hash: String,
}

/// The Unix time at which each version first appeared. It is `None` where a shallow clone cuts the
/// history off before that.
type FirstCommits = HashMap<FileVersion, Option<i64>>;

/// A file to look for in the history, and the place of the bytes to look for.
struct Lookup<'a> {
    file: &'a Path,
    content_path: PathBuf,
}

/// Returns the Unix time at which each of the `files` under `top` first had its present content.
/// Files for which git does not know that are left out.
pub fn commit_times<'a>(
    top: &Path,
    files: &[&'a Path],
) -> Result<HashMap<&'a Path, i64>, GitError> {
    let shallow_answer = untrusted_git(top, &["rev-parse", "--is-shallow-repository"]);
    let is_shallow = allow_failure(shallow_answer)?.is_some_and(|answer| answer == b"true\n");
    let first_commits = parse_log(&untrusted_git(top, &LOG_ARGUMENTS)?, is_shallow);

    // Git may have stored a file with LF that has CRLF here, so such a file is looked up both ways.
    let copies = tempfile::tempdir()?;
    let mut lookups = Vec::new();
    for (index, &file) in files.iter().enumerate() {
        lookups.push(Lookup {
            file,
            content_path: file.to_owned(),
        });
        if let Some(converted) = with_crlf_converted(file) {
            let content_path = copies.path().join(index.to_string());
            fs::write(&content_path, converted)?;
            lookups.push(Lookup { file, content_path });
        }
    }

    let mut times = HashMap::new();
    for batch in lookups.chunks(BATCH_SIZE) {
        let hashes = hash_contents(top, batch)?;
        for (lookup, hash) in batch.iter().zip(hashes.lines()) {
            let version = FileVersion {
                path: names::shown(lookup.file, top),
                hash: hash.to_owned(),
            };
            if let Some(time) = first_commits.get(&version).copied().flatten() {
                times.entry(lookup.file).or_insert(time);
            }
        }
    }
    Ok(times)
}

/// Returns a file's content with LF for each CRLF. Returns `None` if it has no CRLF, is too large
/// to be a source, or cannot be read.
fn with_crlf_converted(file: &Path) -> Option<Vec<u8>> {
    if file.metadata().ok()?.len() > LARGEST_SOURCE {
        return None;
    }
    let bytes = fs::read(file).ok()?;
    let converted: Vec<u8> = (0..bytes.len())
        .filter(|&index| !bytes[index..].starts_with(b"\r\n"))
        .map(|index| bytes[index])
        .collect();
    (converted != bytes).then_some(converted)
}

/// Returns git's hash of each content, one on each line.
fn hash_contents(top: &Path, lookups: &[Lookup]) -> Result<String, GitError> {
    let mut arguments = ["hash-object", "--no-filters", "--"]
        .map(OsStr::new)
        .to_vec();
    arguments.extend(lookups.iter().map(|lookup| lookup.content_path.as_os_str()));
    let output = untrusted_git(top, &arguments)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// Reads the log, from its oldest commit on. A file that is only renamed keeps its time.
fn parse_log(log: &[u8], is_shallow: bool) -> FirstCommits {
    let mut first_commits = FirstCommits::new();
    let mut commit_time = None;
    let mut fields = log.split(|&byte| byte == 0);
    while let Some(field) = fields.next() {
        let field = String::from_utf8_lossy(field);
        let words: Vec<&str> = field.split_whitespace().collect();
        match words[..] {
            // A changed file. Its path is the next field. A rename has the old path before that.
            [old_mode, _new_mode, _old_hash, hash, status] if old_mode.starts_with(':') => {
                let mut next_version = || {
                    let path = OsStr::from_bytes(fields.next().unwrap_or_default());
                    FileVersion {
                        path: names::of_path(path),
                        hash: hash.to_owned(),
                    }
                };

                let mut time = commit_time;
                if status.starts_with('R')
                    && let Some(&earlier) = first_commits.get(&next_version())
                {
                    time = earlier;
                }
                let first = first_commits.entry(next_version()).or_insert(time);
                *first = time.min(*first);
            }
            // A commit. In a shallow clone, one with no parent stands for all the history before it.
            [time, ref parents @ ..] => {
                let is_cut_off = is_shallow && parents.is_empty();
                commit_time = if is_cut_off { None } else { time.parse().ok() };
            }
            [] => {}
        }
    }
    first_commits
}
