//! Runs git.

use std::ffi::OsStr;
use std::io;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};
use crate::message;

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
pub fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
    run(Command::new("git").args(arguments).current_dir(folder))
}

/// Runs git in a repository that may be a student's, whose settings must not start any program.
pub fn untrusted_git(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, GitError> {
    run(&mut untrusted(folder, arguments))
}

/// Does the same as [`untrusted_git`], with a text on git's standard input.
pub fn untrusted_git_with_input(
    folder: &Path,
    arguments: &[&str],
    input: &str,
) -> Result<Vec<u8>, GitError> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    output_of(untrusted(folder, arguments).stdin(file))
}

fn untrusted(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new("git");
    command
        .args(["-c", "core.fsmonitor=false"])
        .args(["-c", "log.showSignature=false"])
        .args(arguments)
        .env("GIT_ALLOW_PROTOCOL", "none")
        .current_dir(folder);
    command
}

/// Runs a prepared git command, and returns its output.
pub fn run(command: &mut Command) -> Result<Vec<u8>, GitError> {
    output_of(command.stdin(Stdio::null()))
}

fn output_of(command: &mut Command) -> Result<Vec<u8>, GitError> {
    let output = command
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

/// Returns whether a clone lacks its oldest commits.
pub fn is_shallow(top: &Path) -> Result<bool, GitError> {
    Ok(untrusted_git(top, &["rev-parse", "--is-shallow-repository"])? == b"true\n")
}

pub fn into_line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end().to_owned()
}
