//! Asks git what a branch has changed, and how the files were before.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command::{self, GitError, allow_failure, git, into_line};
use crate::course::repository_top;
use crate::error::{Error, Result};
use crate::message;

/// The file mode that git gives a submodule.
pub const SUBMODULE_MODE: &str = "160000";

/// The difference between a work tree and its merge base with another commit.
pub struct GitChange {
    pub top: PathBuf,
    base: String,
    /// The absolute paths that differ. A renamed file counts under both names, and an untracked file
    /// counts too.
    pub paths: Vec<PathBuf>,
    /// Those of them that the base has as submodules, each with its commit there.
    pub submodules: Vec<(PathBuf, String)>,
}

impl GitChange {
    pub fn since(reference: &str, root: &Path) -> Result<Self> {
        let top = repository_top(root).ok_or_else(|| Error::Usage(message::no_repository(root)))?;
        let mut change = Self {
            top: top.to_owned(),
            base: merge_base(top, reference)?,
            paths: Vec::new(),
            submodules: Vec::new(),
        };

        let options = "diff --raw -z --no-abbrev --no-renames --no-relative --no-ext-diff --ignore-submodules=none";
        let mut arguments: Vec<&str> = options.split(' ').collect();
        arguments.extend([&change.base, "--"]);
        let listing = git(top, &arguments)?;
        let fields: Vec<&[u8]> = listing.split(|&byte| byte == 0).collect();
        for [header, path] in fields.as_chunks().0 {
            let path = top.join(OsStr::from_bytes(path));
            let header = String::from_utf8_lossy(header);
            let words: Vec<&str> = header.trim_start_matches(':').split(' ').collect();
            if let [SUBMODULE_MODE, _new_mode, old_commit, ..] = words[..] {
                change
                    .submodules
                    .push((path.clone(), old_commit.to_owned()));
            }
            change.paths.push(path);
        }

        let untracked = git(top, &["ls-files", "-z", "--others", "--exclude-standard"])?;
        for path in untracked
            .split(|&byte| byte == 0)
            .filter(|path| !path.is_empty())
        {
            // A nested repository is listed with a slash at its end.
            let path = path.strip_suffix(b"/").unwrap_or(path);
            change.paths.push(top.join(OsStr::from_bytes(path)));
        }
        Ok(change)
    }

    /// Writes the base's files into an empty folder. Its submodules stay empty.
    pub fn check_out_base(&self, folder: &Path) -> Result<()> {
        Ok(check_out(&self.top, &self.base, folder)?)
    }
}

/// Writes the files of a commit into an empty folder, and leaves the repository at `top` as it is.
pub fn check_out(top: &Path, commit: &str, folder: &Path) -> Result<(), GitError> {
    // A `.git` marks the repository's top, which the problems' links may not leave.
    let index_folder = folder.join(".git");
    fs::create_dir_all(&index_folder)?;

    let mut git = Command::new("git");
    for setting in [
        "core.hooksPath=/dev/null",
        "core.fsmonitor=false",
        "core.sparseCheckout=false",
        "core.splitIndex=false",
    ] {
        git.args(["-c", setting]);
    }
    git.args([
        "read-tree",
        "--reset",
        "-u",
        "--no-recurse-submodules",
        commit,
    ])
    .current_dir(folder)
    .env("GIT_DIR", top.join(".git"))
    .env("GIT_WORK_TREE", folder)
    .env("GIT_INDEX_FILE", index_folder.join("index"));
    command::run(&mut git).map(drop)
}

/// Returns the folders that were committed as links to repositories of their own, and whose files no
/// clone can get. `git add` makes such a link of any folder that holds a `.git`.
pub fn stray_links(top: &Path) -> Vec<PathBuf> {
    let index = command::query(top, &["ls-files", "--stage", "-z"]).unwrap_or_default();
    let declared = command::query(
        top,
        &[
            "config",
            "-z",
            "--file",
            ".gitmodules",
            "--get-regexp",
            r"\.path$",
        ],
    )
    .unwrap_or_default();
    let is_declared = |path: &str| {
        declared.split('\0').any(|entry| {
            entry
                .split_once('\n')
                .is_some_and(|(_, value)| value == path)
        })
    };

    let mut links = Vec::new();
    for entry in index.split('\0') {
        if entry.starts_with(SUBMODULE_MODE)
            && let Some((_, path)) = entry.split_once('\t')
            && !is_declared(path)
        {
            links.push(top.join(path));
        }
    }
    links
}

/// Returns the latest commit that `reference` and `HEAD` have in common.
fn merge_base(top: &Path, reference: &str) -> Result<String> {
    let is_shallow = command::is_shallow(top)?;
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
