//! What this machine offers the tests, and how much of it they use.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use rustix::process::{Pid, test_kill_process};

/// Leaves the test, saying so, unless every tool is installed. Under `.ci/run`, a missing one fails it.
#[macro_export]
macro_rules! needs {
    ($($tool:expr),+) => {
        if ![$($tool),+].into_iter().all($crate::support::has) {
            return;
        }
    };
}

pub fn has(tool: &str) -> bool {
    let installed =
        env::split_paths(&env::var_os("PATH").unwrap()).any(|folder| folder.join(tool).is_file());
    if !installed {
        let required = env::var("BANRYE_REQUIRED_TOOLS").unwrap_or_default();
        assert!(
            !required.split(' ').any(|name| name == tool),
            "`{tool}` is required, but not installed"
        );
        skip(&format!("`{tool}` is not installed"));
    }
    installed
}

/// Says that a test is skipped, past the harness's capture of output.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}

/// Leaves the test, saying so, unless every language and sandbox setting is to be tried.
#[macro_export]
macro_rules! needs_full_matrix {
    () => {
        if !$crate::support::is_full_matrix() {
            $crate::support::skip("it is part of the full matrix, which `.ci/run` tries");
            return;
        }
    };
}

pub fn is_full_matrix() -> bool {
    env::var_os("BANRYE_FULL_MATRIX").is_some_and(|value| value == "1")
}

/// The `PATH` with version managers' shims last. One takes 0.1 s to start, in every command.
pub static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    folders.sort_by_key(|folder| folder.ends_with("shims"));
    env::join_paths(folders).unwrap()
});

/// A cache that starts empty in each run of the tests. It is named after the process that runs
/// them, so that it is also one cache where each test has a process of its own.
pub static SHARED_CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let caches = Path::new(env!("CARGO_TARGET_TMPDIR")).join("caches");
    for earlier in fs::read_dir(&caches).into_iter().flatten().flatten() {
        let owner = earlier.file_name().to_string_lossy().parse().ok();
        let is_in_use = owner
            .and_then(Pid::from_raw)
            .is_some_and(|pid| test_kill_process(pid).is_ok());
        if !is_in_use {
            // Another test's process may be removing it too.
            let _ = fs::remove_dir_all(earlier.path());
        }
    }
    caches.join(std::os::unix::process::parent_id().to_string())
});
