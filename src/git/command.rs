//! Runs git, and asks it which files have changed.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::course::repository_top;
use crate::error::{Error, Result};
use crate::message;
use crate::text::names;

/// Why a step that uses git gave no result.
pub enum GitError {
    /// Git ran, and exited with an error.
    Failed { stderr: String },
    /// Git could not be started, or something other than git went wrong.
    Other(Error),
}

impl From<Error> for GitError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<io::Error> for GitError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.into())
    }
}

impl From<GitError> for Error {
    fn from(error: GitError) -> Self {
        match error {
            GitError::Failed { stderr } => Self::Machine(message::git_failed(stderr)),
            GitError::Other(error) => error,
        }
    }
}

/// Runs git in `folder`, and returns its output.
fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
    run(Command::new("git").args(arguments).current_dir(folder))
}

/// Runs git in a repository that may be a student's, whose settings must not start any program.
pub fn untrusted_git(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, GitError> {
    let mut command = Command::new("git");
    command
        .args(["-c", "core.fsmonitor=false"])
        .args(["-c", "log.showSignature=false"])
        .args(arguments)
        .env("GIT_ALLOW_PROTOCOL", "none")
        .current_dir(folder);
    run(&mut command)
}

/// Runs a prepared git command, and returns its output.
pub fn run(command: &mut Command) -> Result<Vec<u8>, GitError> {
    let output = command
        .stdin(Stdio::null())
        .output()
        .map_err(|error| Error::Machine(message::git_missing(error)))?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        return Err(GitError::Failed { stderr });
    }
    Ok(output.stdout)
}

/// Turns git's failure into `None`, for a command that may fail in the normal course of things.
pub fn allow_failure(result: Result<Vec<u8>, GitError>) -> Result<Option<Vec<u8>>> {
    match result {
        Ok(output) => Ok(Some(output)),
        Err(GitError::Failed { .. }) => Ok(None),
        Err(GitError::Other(error)) => Err(error),
    }
}

/// Returns the line that git prints, or `None` if git fails or is not installed.
pub fn query(folder: &Path, arguments: &[&str]) -> Option<String> {
    untrusted_git(folder, arguments).ok().map(into_line)
}

fn into_line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end().to_owned()
}

/// Returns the absolute NFC paths that differ between the work tree and its merge base with
/// `reference`. A renamed file counts under both names, and an untracked file counts too.
pub fn changed_paths(root: &Path, reference: &str) -> Result<Vec<PathBuf>> {
    let top = repository_top(root).ok_or_else(|| Error::Usage(message::no_repository(root)))?;
    let base = merge_base(top, reference)?;

    let changed = git(
        top,
        &[
            "diff",
            "--name-only",
            "-z",
            "--no-renames",
            "--no-relative",
            "--no-ext-diff",
            &base,
            "--",
        ],
    )?;
    let untracked = git(top, &["ls-files", "-z", "--others", "--exclude-standard"])?;

    let mut paths = Vec::new();
    for listing in [changed, untracked] {
        for path in listing.split(|&byte| byte == 0) {
            if !path.is_empty() {
                let absolute = top.join(OsStr::from_bytes(path));
                paths.push(PathBuf::from(names::of_path(absolute)));
            }
        }
    }
    Ok(paths)
}

/// Returns the latest commit that `reference` and `HEAD` have in common.
fn merge_base(top: &Path, reference: &str) -> Result<String> {
    let is_shallow = git(top, &["rev-parse", "--is-shallow-repository"])? == b"true\n";
    let missing_commit = |why| {
        if is_shallow {
            Error::Usage(message::shallow_clone(why))
        } else {
            Error::Usage(why)
        }
    };

    let revision = format!("{reference}^{{commit}}");
    let verify = [
        "rev-parse",
        "--verify",
        "--quiet",
        "--end-of-options",
        &revision,
    ];
    let Some(commit) = allow_failure(git(top, &verify))? else {
        return Err(missing_commit(message::unknown_commit(reference)));
    };

    let commit = into_line(commit);
    let Some(base) = allow_failure(git(top, &["merge-base", &commit, "HEAD"]))? else {
        return Err(missing_commit(message::no_common_ancestor(reference)));
    };
    Ok(into_line(base))
}
