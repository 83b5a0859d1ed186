//! A course with a home, a temporary folder and a grader of its own, under one [`Setting`].

use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};

use super::setting::{Setting, unavailable};
use crate::support::{BINARY, Run, SEARCH_PATH, Site, has};

pub struct Stage {
    pub site: Site,
    pub setting: Setting,
    pub binary: PathBuf,
    /// A command that prepares something, and then executes the grader given as its arguments.
    launcher: Vec<String>,
}

impl Stage {
    pub fn new(setting: Setting) -> Self {
        Self::under(&env::temp_dir(), setting)
    }

    /// Problem 1000 has one test, which adds two numbers.
    pub fn under(parent: &Path, setting: Setting) -> Self {
        // Shown only if the test fails, where the last one names the culprit.
        println!("{setting:?}");
        let site = Site::under(parent);
        site.test("1000-sum", "1", "20 22\n", "42\n");
        for folder in ["home", "tmp", "outside"] {
            fs::create_dir(site.top.join(folder)).unwrap();
        }
        // The build folder may be closed to other users. A copy is made by another process, since
        // a file that this one holds open for writing cannot be executed.
        let binary = site.top.join("banrye");
        if fs::hard_link(BINARY, &binary).is_err() {
            Run::of(Command::new("cp").arg(BINARY).arg(&binary)).exits(0);
        }
        Self {
            site,
            setting,
            binary,
            launcher: Vec::new(),
        }
    }

    /// A path beside the course, as text.
    pub fn path(&self, name: &str) -> String {
        self.site.top.join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file beside the course, and gives its path.
    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        self.site.write(&self.path(name), content);
        self.path(name)
    }

    pub fn hand_in(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.site.write(&format!("submissions/ant/{name}"), content);
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn limit(&self, limits: &str) {
        self.site.write("problems/1000-sum/problem.toml", limits);
    }

    /// From now on, `script` runs first, in the process that then becomes the grader.
    pub fn launch_after(&mut self, script: &str) {
        self.launcher = ["sh", "-c", &format!("set -e\n{script}\nexec \"$@\""), "sh"]
            .map(String::from)
            .into();
    }

    /// The same, as root of new user and mount namespaces. False if there are none to be had.
    pub fn launch_in_namespaces_after(&mut self, script: &str) -> bool {
        if !has("unshare") {
            return false;
        }
        self.launch_after(script);
        self.launcher
            .splice(..0, ["unshare", "-Urm"].map(String::from));
        let trial = Run::of(&mut self.bare_command(&["--version"]));
        if trial.code != Some(0) {
            unavailable(&format!(
                "a user namespace cannot be prepared: {}",
                trial.stderr.trim()
            ));
        }
        trial.code == Some(0)
    }

    /// A command of the setting's user, who is given all the stage's files so that only the
    /// sandbox stands between a program and them.
    pub fn as_user(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        if let Some(user) = self.setting.user {
            let entries = walkdir::WalkDir::new(&self.site.top).into_iter().flatten();
            for entry in entries.filter(|entry| entry.path() != self.binary) {
                // An earlier grading's temporary folder may be vanishing.
                let _ = lchown(entry.path(), Some(user), Some(user));
            }
            command.uid(user).gid(user);
        }
        command
    }

    fn bare_command(&self, arguments: &[&str]) -> Command {
        let launcher = self.launcher.iter().map(String::as_str);
        let words: Vec<_> = launcher
            .chain(self.binary.to_str())
            .chain(arguments.iter().copied())
            .collect();
        let mut command = self.as_user(words[0]);
        command
            .args(&words[1..])
            .current_dir(&self.site.root)
            .stdin(Stdio::null())
            .env_clear();
        command
            .env("PATH", &*SEARCH_PATH)
            .env("BANRYE_CACHE_DIR", &self.site.cache);
        command
            .env("HOME", self.path("home"))
            .env("TMPDIR", self.path("tmp"));
        command.envs(
            self.setting
                .landlock
                .map(|version| ("BANRYE_LANDLOCK_ABI", version.to_string())),
        );
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.bare_command(&[&["--sandbox", self.setting.level], arguments].concat())
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn grading(&self, arguments: &[&str]) -> Command {
        self.command(&[&["grade", "--all-tests", "--json", "-"], arguments].concat())
    }

    pub fn grade(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.grading(arguments))
    }

    /// The living processes of this stage's submissions, known by their path in its own cache.
    pub fn running(&self) -> Vec<Pid> {
        let cache = self.site.cache.as_os_str().as_encoded_bytes();
        let entries = fs::read_dir("/proc").unwrap().flatten();
        let own = entries.filter(|entry| {
            fs::read(entry.path().join("cmdline")).is_ok_and(|line| line.starts_with(cache))
        });
        own.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
            .collect()
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.running()
            .into_iter()
            .for_each(|pid| _ = kill_process(pid, Signal::KILL));
    }
}

/// Waits for something that must happen soon, with room for a very busy machine.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(30),
            "it never happened that {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}
