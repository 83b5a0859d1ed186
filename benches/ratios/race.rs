//! Times commands against each other: interleaved, so that all meet the same machine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// A folder to work in, with a cache of its own.
pub struct Track {
    pub root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Track {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new()
            .prefix("bench-")
            .tempdir()
            .expect("a temporary folder");
        Self {
            root: folder.path().to_owned(),
            _folder: folder,
        }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).expect("a folder");
        std::fs::write(path, content).expect("a file");
    }

    /// A shell command line, in which `banrye` is the binary under test.
    pub fn command(&self, line: &str) -> Command {
        let binary = Path::new(env!("CARGO_BIN_EXE_banrye"))
            .parent()
            .expect("a folder")
            .display();
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", line])
            .current_dir(&self.root)
            .stdin(Stdio::null());
        command.env(
            "PATH",
            format!("{binary}:{}", std::env::var("PATH").unwrap_or_default()),
        );
        command
            .env("BANRYE_CACHE_DIR", self.root.join(".cache"))
            .env_remove("LD_LIBRARY_PATH");
        command.env("XDG_CACHE_HOME", self.root.join(".peers"));
        command
    }

    /// Runs a line that must succeed, and gives its seconds.
    pub fn run(&self, line: &str) -> f64 {
        let start = Instant::now();
        let output = self.command(line).output().expect("a shell");
        let said = [output.stdout, output.stderr].concat();
        assert!(
            output.status.success(),
            "`{line}` failed:\n{}",
            String::from_utf8_lossy(&said)
        );
        start.elapsed().as_secs_f64()
    }

    /// The peak memory, in MiB, of the process that `line` starts. Needs GNU time.
    pub fn memory(&self, line: &str) -> f64 {
        self.run(&format!("/usr/bin/time --quiet -f %M -o .memory {line}"));
        let kibibytes =
            std::fs::read_to_string(self.root.join(".memory")).expect("what time wrote");
        kibibytes.trim().parse::<f64>().expect("a number") / 1024.0
    }

    /// The median seconds of each line over `rounds`.
    pub fn race<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        let rounds: Vec<_> = (0..rounds)
            .map(|_| lines.map(|line| self.run(line)))
            .collect();
        std::array::from_fn(|index| median(rounds.iter().map(|round| round[index])))
    }
}

pub fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Prints how many times `first` is `second`, with both in seconds.
pub fn ratio(what: &str, first: f64, second: f64) {
    println!(
        "  {what:<58} {:>7.2}×   ({first:.3} s / {second:.3} s)",
        first / second
    );
}
