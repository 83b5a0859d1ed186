//! Runs git, and asks it which files have changed.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Error, Result};
use crate::message;
use crate::text::names;

/// Runs git, and returns its output, or what it said on failing.
fn git(folder: &Path, arguments: &[&str]) -> Result<Result<Vec<u8>, String>> {
    run(Command::new("git").args(arguments).current_dir(folder))
}

/// Does the same as [`git`] in a repository that may be a student's, whose settings must start no program.
pub fn untrusted_git(
    folder: &Path,
    arguments: &[impl AsRef<OsStr>],
) -> Result<Result<Vec<u8>, String>> {
    let mut command = Command::new("git");
    command
        .args([
            "-c",
            "core.fsmonitor=false",
            "-c",
            "log.showSignature=false",
        ])
        .env("GIT_ALLOW_PROTOCOL", "none");
    run(command.args(arguments).current_dir(folder))
}

pub fn run(command: &mut Command) -> Result<Result<Vec<u8>, String>> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| Error::Machine(message::git_missing(error)))?;
    let complaint = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    Ok(if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(complaint)
    })
}

/// Returns the line that git prints, unless it fails or is not installed.
pub fn ask(folder: &Path, arguments: &[&str]) -> Option<String> {
    untrusted_git(folder, arguments).ok()?.ok().map(line)
}

fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end().to_owned()
}

/// Returns the absolute NFC paths that differ between the work tree and its merge base with `reference`.
/// A rename counts under both names, and a file that is not yet added counts too.
pub fn changed_paths(root: &Path, reference: &str) -> Result<Vec<PathBuf>> {
    let top = crate::course::repository_top(root)
        .ok_or_else(|| Error::Usage(message::no_repository(root)))?;
    let failed = |said| Error::Machine(message::git_failed(said));
    let is_shallow =
        git(top, &["rev-parse", "--is-shallow-repository"])?.map_err(failed)? == b"true\n";
    let lacking = |why| {
        Error::Usage(if is_shallow {
            message::shallow_clone(why)
        } else {
            why
        })
    };
    let commit = git(
        top,
        &[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{reference}^{{commit}}"),
        ],
    )?;
    let commit = commit
        .map(line)
        .map_err(|_| lacking(message::unknown_commit(reference)))?;
    let base = git(top, &["merge-base", &commit, "HEAD"])?.map(line);
    let base = base.map_err(|_| lacking(message::no_common_ancestor(reference)))?;
    let mut paths = Vec::new();
    let diff = [
        "diff",
        "--name-only",
        "-z",
        "--no-renames",
        "--no-relative",
        "--no-ext-diff",
        &base,
        "--",
    ];
    for arguments in [
        &diff[..],
        &["ls-files", "-z", "--others", "--exclude-standard"],
    ] {
        let listing = git(top, arguments)?.map_err(failed)?;
        let listed = listing
            .split(|&byte| byte == 0)
            .filter(|path| !path.is_empty());
        paths.extend(
            listed.map(|path| PathBuf::from(names::of_path(top.join(OsStr::from_bytes(path))))),
        );
    }
    Ok(paths)
}
