//! Runs the real binary on a course in a temporary folder.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_banrye");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Shell scripts need no toolchain, so most tests use them as their programs.
pub const SUM: &str = "#!/bin/sh\nread a b\necho $((a + b))\n";
pub const DIFFERENCE: &str = "#!/bin/sh\nread a b\necho $((a - b))\n";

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
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .current_dir(&self.root)
            .env("BANRYE_CACHE_DIR", &self.cache)
            .stdin(Stdio::null());
        for name in [
            "LANG",
            "LC_ALL",
            "LC_MESSAGES",
            "CLICOLOR_FORCE",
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

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the grader writes only UTF-8");
        let run = Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert_ne!(run.code, Some(101), "the grader panicked\n{run}");
        run
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    /// Asserts that each of `parts` is on standard output or standard error.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.stdout.contains(part) || self.stderr.contains(part),
                "`{part}` is missing\n{self}"
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }

    /// The item of a list in the JSON whose path ends in `ending`.
    #[track_caller]
    pub fn item(&self, list: &str, ending: &str) -> Value {
        let json = self.json();
        let found = json[list]
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["path"].as_str().unwrap().ends_with(ending));
        found
            .unwrap_or_else(|| panic!("`{ending}` is not in `{list}`\n{self}"))
            .clone()
    }

    #[track_caller]
    pub fn result(&self, ending: &str) -> Value {
        self.item("results", ending)
    }

    #[track_caller]
    pub fn gives(self, ending: &str, verdict: &str) -> Self {
        let result = self.result(ending);
        assert_eq!(
            result["verdict"], verdict,
            "{ending}: {}\n{result:#}\n{}",
            result["message"], self.stderr
        );
        self
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "exit: {:?}\n--- stdout\n{}--- stderr\n{}",
            self.code, self.stdout, self.stderr
        )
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
