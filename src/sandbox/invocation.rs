//! What to run, and the facts of how it went. Judging those facts is for the caller.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::files::blob::Blob;

/// The processes and threads that one run may have at a time.
pub const MAX_TASKS: usize = 1024;
pub const MAX_OPEN_FILES: u64 = 1024;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    /// The first is the program's absolute path.
    pub arguments: Vec<String>,
    /// All of its environment, except `HOME` and `TMPDIR`, which name the scratch folder.
    pub environment: Vec<(String, String)>,
    /// What it may read and execute, besides the system's programs and libraries.
    pub readable: Vec<PathBuf>,
    /// Where it starts, under the scratch folder.
    pub folder: String,
}

/// The points at which a run is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Standard output and files together.
    pub output: u64,
    /// Whether anybody will read its peak memory. If not, the run is sampled only as often as these
    /// limits need, which saves a fifth of a core on a compiler.
    pub needs_peak_memory: bool,
}

#[derive(Clone, Debug)]
pub struct Invocation {
    pub command: Command,
    pub limits: Limits,
    pub stdin: Blob,
    /// Put into the scratch folder first. A name that ends in `/` is a folder.
    pub files: Vec<(String, Blob)>,
    /// Where to copy the scratch folder's regular files afterwards, dot files excepted.
    pub keep: Option<PathBuf>,
    /// Whether it may open its standard output by name, as `/dev/stdout`. If it does, the run is
    /// repeated with a pipe.
    pub may_reopen_output: bool,
}

impl Invocation {
    pub fn new(command: Command, limits: Limits) -> Self {
        Self {
            command,
            limits,
            stdin: Blob::default(),
            files: Vec::new(),
            keep: None,
            may_reopen_output: false,
        }
    }
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    Signal(i32),
    /// The system refused to execute the file, with this error number.
    NotStarted(i32),
}

/// The limit that a run exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breach {
    Cpu,
    Wall,
    Memory,
    Output,
    Tasks,
}

/// How a run ended, and what it used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub end: End,
    /// The limit that was exceeded, whether the run was stopped for it or ended first.
    pub breach: Option<Breach>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The part of `wall` spent waiting for a core or for the disk, or stopped by a signal.
    pub delayed: Duration,
    /// Whether the sandbox itself stood still for a while, as when all processes are stopped.
    pub stalled: bool,
    pub memory: u64,
    /// The most that it had allocated, touched or not, while it had one thread.
    pub reserved: u64,
    /// The bytes that it left in files and, unless that is a pipe, on standard output.
    pub written: u64,
    /// Whether it was still waiting for input when that was closed on it.
    pub hung_up: bool,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
}

impl Usage {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exit(0) && self.breach.is_none()
    }

    /// Returns whether the machine may have affected how the run ended.
    pub fn is_disturbed(&self) -> bool {
        match self.breach {
            Some(Breach::Wall) => self.stalled || self.delayed > self.wall / 10,
            Some(_) => false,
            None => matches!(self.end, End::Signal(libc::SIGKILL | libc::SIGTERM)),
        }
    }

    pub fn stderr_text(&self) -> String {
        String::from_utf8_lossy(&self.stderr).into_owned()
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub usage: Usage,
    pub stdout: Blob,
}
