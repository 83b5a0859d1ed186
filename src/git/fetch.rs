//! Brings problems from a git repository into the cache.
//!
//! The settings that name it may be those of a stranger's pull request. So the address reaches only git's own
//! transports, and nothing that the repository holds can start a hook, a filter or another fetch.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command;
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
/// These outrank the repository's own attributes, so each file comes out exactly as it was committed.
const ATTRIBUTES: &str = "* -filter -text -ident -working-tree-encoding\n";
/// A hook of the user's repository sets these, and they would turn our commands on that repository.
const INHERITED: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
];

/// Returns the folder with the files of `remote`. If they are not in the cache yet, it calls `announce` and fetches them.
pub fn fetch(
    cache: &Cache,
    root: &Path,
    remote: &Remote,
    announce: impl FnOnce(),
) -> Result<PathBuf> {
    let failed = |why| Error::file(root.join(COURSE_SETTINGS), why);
    let local = remote.local_path().map(|path| root.join(path));
    let source = local.as_ref().map_or_else(
        || remote.url.clone(),
        |path| path.to_string_lossy().into_owned(),
    );
    cache.fetched(Key::of(&(&source, &remote.rev)), |folder| {
        let top = repository_top(root).unwrap_or(root);
        // Git tries these endings on a path. A repository that was committed into the course has a stranger's settings.
        let is_inside = |ending| {
            Path::new(&format!("{source}{ending}"))
                .canonicalize()
                .is_ok_and(|it| it.starts_with(top))
        };
        if local.is_some()
            && ["", ".git", "/.git", ".git/.git"]
                .into_iter()
                .any(is_inside)
        {
            return Err(failed(message::git_inside_course(&remote.url)));
        }
        announce();
        let said = match bring(folder, &source, &remote.rev)? {
            Ok(true) => return Ok(()),
            Ok(false) => {
                return Err(failed(message::no_such_revision(
                    &remote.rev,
                    remote.public_url(),
                )));
            }
            Err(said) => said.replace(&remote.url, &remote.public_url()),
        };
        interrupt::check()?;
        Err(failed(message::cannot_fetch(
            remote.public_url(),
            text::clip(&said, 1, 300),
        )))
    })
}

/// Fills `folder` with the files at `rev`, and returns whether there is such a revision, or else what git said.
fn bring(folder: &Path, source: &str, rev: &str) -> Result<Result<bool, String>> {
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        command
            .args(SETTINGS.iter().flat_map(|setting| ["-c", setting]))
            .args(arguments)
            .current_dir(folder);
        command
            .env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file")
            .env("GIT_TERMINAL_PROMPT", "0");
        command::run(
            INHERITED
                .iter()
                .fold(command.env("GIT_NO_LAZY_FETCH", "1"), |it, name| {
                    it.env_remove(name)
                }),
        )
    };
    let fetch = |options: &[&str], wanted: &str| {
        git(&[
            &["fetch", "--quiet", "--no-recurse-submodules"],
            options,
            &["--", source, wanted],
        ]
        .concat())
    };
    if let Err(said) = git(&["init", "--quiet", "--template="])? {
        return Ok(Err(said));
    }
    let is_commit = rev.len() >= 7 && rev.bytes().all(|byte| byte.is_ascii_hexdigit());
    let name = if is_commit {
        rev.to_owned()
    } else {
        format!("refs/tags/{rev}")
    };
    let mut commit = "FETCH_HEAD^{commit}".to_owned();
    if fetch(&["--depth=1", "--no-tags"], &name)?.is_err() {
        interrupt::check()?;
        // Some servers give only whole branches, and none gives a commit by the start of its hash.
        if let Err(said) = fetch(&["--tags"], "refs/heads/*:refs/remotes/source/*")? {
            return Ok(Err(said));
        }
        commit = format!("{name}^{{commit}}");
    }
    if git(&["rev-parse", "--verify", "--quiet", &commit])?.is_err() {
        return Ok(Ok(false));
    }
    let own = folder.join(".git");
    fs::create_dir_all(own.join("info"))?;
    fs::write(own.join("info/attributes"), ATTRIBUTES)?;
    let done = git(&[
        "read-tree",
        "--reset",
        "-u",
        "--no-recurse-submodules",
        &commit,
    ])?;
    // The empty folder still marks the top, which the problems' links may not leave.
    fs::remove_dir_all(&own)?;
    fs::create_dir(&own)?;
    Ok(done.map(|_| true))
}
