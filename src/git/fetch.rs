//! Fetches problems from a git repository into the cache.
//!
//! The settings that name the repository may come from a stranger's pull request. So the address
//! reaches only git's own transports, and nothing in the repository can start a hook, a filter or
//! another fetch.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command;
use super::command::{GitError, allow_failure};
use crate::cache::{Cache, Key};
use crate::course::layout::COURSE_SETTINGS;
use crate::course::{Remote, repository_top};
use crate::error::{Error, Result};
use crate::threads::interrupt;
use crate::{message, text};

const SETTINGS: [&str; 7] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.sparseCheckout=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=60",
];

/// These override the repository's own attributes, so each file comes out exactly as committed.
const ATTRIBUTES: &str = "* -filter -text -ident -working-tree-encoding\n";

/// These are set when we run inside a git hook, and would aim our commands at the user's
/// repository.
const INHERITED_VARIABLES: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
];

/// Git tries each of these suffixes on a local path.
const REPOSITORY_SUFFIXES: [&str; 4] = ["", ".git", "/.git", ".git/.git"];

/// A revision of this many hexadecimal digits or more is a commit. Any other is a tag.
const MIN_HASH_LENGTH: usize = 7;

/// How many characters of git's error are shown.
const MAX_ERROR_WIDTH: usize = 300;

enum Checkout {
    Done,
    NoSuchRevision,
}

/// Returns the folder with the files of `remote`. If they are not in the cache yet, it calls
/// `announce` and fetches them.
pub fn fetch(
    cache: &Cache,
    root: &Path,
    remote: &Remote,
    announce: impl FnOnce(),
) -> Result<PathBuf> {
    let settings_error = |why| Error::file(root.join(COURSE_SETTINGS), why);
    let local_path = remote.local_path().map(|path| root.join(path));
    let source = match &local_path {
        Some(path) => path.to_string_lossy().into_owned(),
        None => remote.url.clone(),
    };

    cache.fetched(Key::of(&(&source, &remote.rev)), |folder| {
        // A repository that was committed into the course has a stranger's git settings.
        if local_path.is_some() && is_inside_course(&source, root) {
            return Err(settings_error(message::git_inside_course(&remote.url)));
        }

        announce();
        match check_out(folder, &source, &remote.rev) {
            Ok(Checkout::Done) => Ok(()),
            Ok(Checkout::NoSuchRevision) => {
                let why = message::no_such_revision(&remote.rev, remote.public_url());
                Err(settings_error(why))
            }
            Err(GitError::Failed { stderr }) => {
                interrupt::check()?;
                let stderr = stderr.replace(&remote.url, &remote.public_url());
                let stderr = text::clip(&stderr, 1, MAX_ERROR_WIDTH);
                let why = message::cannot_fetch(remote.public_url(), stderr);
                Err(settings_error(why))
            }
            Err(GitError::Other(error)) => Err(error),
        }
    })
}

/// Returns whether git could resolve the local path `source` to a place in the course's repository.
fn is_inside_course(source: &str, root: &Path) -> bool {
    let top = repository_top(root).unwrap_or(root);
    REPOSITORY_SUFFIXES.iter().any(|suffix| {
        Path::new(&format!("{source}{suffix}"))
            .canonicalize()
            .is_ok_and(|real_path| real_path.starts_with(top))
    })
}

/// Fills `folder` with the files that `source` has at the revision `rev`.
fn check_out(folder: &Path, source: &str, rev: &str) -> Result<Checkout, GitError> {
    isolated_git(folder, &["init", "--quiet", "--template="])?;
    let commit = fetch_revision(folder, source, rev)?;
    let verify = ["rev-parse", "--verify", "--quiet", &commit];
    if allow_failure(isolated_git(folder, &verify))?.is_none() {
        return Ok(Checkout::NoSuchRevision);
    }

    let git_folder = folder.join(".git");
    fs::create_dir_all(git_folder.join("info"))?;
    fs::write(git_folder.join("info/attributes"), ATTRIBUTES)?;
    let read_tree = [
        "read-tree",
        "--reset",
        "-u",
        "--no-recurse-submodules",
        &commit,
    ];
    let result = isolated_git(folder, &read_tree);

    // An empty `.git` still marks the repository's top, which the problems' links may not leave.
    fs::remove_dir_all(&git_folder)?;
    fs::create_dir(&git_folder)?;
    result?;
    Ok(Checkout::Done)
}

/// Fetches `rev`, and returns the name that its commit has in `folder` if it exists.
fn fetch_revision(folder: &Path, source: &str, rev: &str) -> Result<String, GitError> {
    let git_fetch = |options: &[&str], refspec: &str| {
        let mut arguments = vec!["fetch", "--quiet", "--no-recurse-submodules"];
        arguments.extend(options);
        arguments.extend(["--", source, refspec]);
        isolated_git(folder, &arguments)
    };

    let is_hash = rev.len() >= MIN_HASH_LENGTH && rev.bytes().all(|byte| byte.is_ascii_hexdigit());
    let name = if is_hash {
        rev.to_owned()
    } else {
        format!("refs/tags/{rev}")
    };
    if allow_failure(git_fetch(&["--depth=1", "--no-tags"], &name))?.is_some() {
        return Ok("FETCH_HEAD^{commit}".to_owned());
    }

    // Some servers give only whole branches, and none gives a commit by an abbreviated hash.
    interrupt::check()?;
    git_fetch(&["--tags"], "refs/heads/*:refs/remotes/source/*")?;
    Ok(format!("{name}^{{commit}}"))
}

/// Runs git in `folder` without hooks, prompts, or any link to the user's own repository.
fn isolated_git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
    let mut git = Command::new("git");
    for setting in SETTINGS {
        git.args(["-c", setting]);
    }
    git.args(arguments)
        .current_dir(folder)
        .env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file")
        .env("GIT_TERMINAL_PROMPT", "0")
        .env("GIT_NO_LAZY_FETCH", "1");
    for name in INHERITED_VARIABLES {
        git.env_remove(name);
    }
    command::run(&mut git)
}
