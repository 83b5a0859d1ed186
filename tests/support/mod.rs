//! Runs the real binary on a course in a temporary folder.

mod machine;
mod run;

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub use machine::{SEARCH_PATH, has, is_full_matrix, skip};
pub use run::Run;

pub const BINARY: &str = env!("CARGO_BIN_EXE_banrye");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Shell scripts need no toolchain, so most tests use them as their programs.
pub const SUM: &str = "#!/bin/sh\nread a b\necho $((a + b))\n";
pub const DIFFERENCE: &str = "#!/bin/sh\nread a b\necho $((a - b))\n";

/// An empty course with a cache of its own.
pub struct Site {
    pub root: PathBuf,
    pub cache: PathBuf,
    /// Holds both, and anything that a test wants outside the course.
    pub top: PathBuf,
    _folder: tempfile::TempDir,
}

impl Site {
    pub fn new() -> Self {
        Self::under(&env::temp_dir())
    }

    pub fn under(parent: &Path) -> Self {
        let folder = tempfile::Builder::new()
            .prefix("site-")
            .tempdir_in(parent)
            .unwrap();
        let top = folder.path().canonicalize().unwrap();
        fs::create_dir(top.join("course")).unwrap();
        Self {
            root: top.join("course"),
            cache: top.join("cache"),
            top,
            _folder: folder,
        }
    }

    /// Makes this course use the cache that other tests fill too, so that a slow build is made once.
    /// It is for tests of verdicts. A test of what is cached, or of what runs, needs its own cache.
    pub fn with_shared_cache(mut self) -> Self {
        self.cache = machine::SHARED_CACHE.clone();
        self
    }

    /// Undoes [`Self::with_shared_cache`].
    pub fn with_own_cache(mut self) -> Self {
        self.cache = self.top.join("cache");
        self
    }

    /// With problem 1000, which adds two numbers: a sample and two more tests, and no programs.
    pub fn with_sum() -> Self {
        let site = Self::new();
        for (name, input, answer) in [
            ("sample/1", "1 2\n", "3\n"),
            ("2", "5 0\n", "5\n"),
            ("10", "20 22\n", "42\n"),
        ] {
            site.test("1000-sum", name, input, answer);
        }
        site
    }

    pub fn test(
        &self,
        problem: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) {
        self.write(&format!("problems/{problem}/tests/{name}.in"), input);
        self.write(&format!("problems/{problem}/tests/{name}.ans"), answer);
    }

    /// A file that starts with `#!` is made executable.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &content).unwrap();
        if content.as_ref().starts_with(b"#!") {
            fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        }
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The binary in the course's root, with no locale set.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(BINARY, arguments)
    }

    /// Returns any program in the binary's usual surroundings, so that it may start the binary.
    pub fn command_of(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&self.root)
            .env("BANRYE_CACHE_DIR", &self.cache)
            .env("PATH", &*SEARCH_PATH)
            .stdin(Stdio::null());
        for name in [
            "BANRYE_LOG",
            "LANG",
            "LC_ALL",
            "LC_MESSAGES",
            "CLICOLOR_FORCE",
            "CI",
            "JENKINS_URL",
            "TF_BUILD",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// Returns git in the course's root, with an author and none of the user's settings.
    pub fn git(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "init.defaultBranch=main",
        ]);
        command
            .args(arguments)
            .current_dir(&self.root)
            .env("GIT_CONFIG_GLOBAL", "/dev/null");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// `grade --json -` with further arguments.
    pub fn grade(&self, arguments: &[&str]) -> Run {
        self.run(&[&["grade", "--json", "-"], arguments].concat())
    }
}

/// Returns a zip whose entries are not compressed, so that a test can find and damage their bytes.
pub fn zip<N: AsRef<str>, C: AsRef<[u8]>>(entries: &[(N, C)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in entries {
        archive.start_file(name.as_ref(), options).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
