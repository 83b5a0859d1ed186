//! What every start of a program has in common, and the start that confines nothing.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::error::IoResult;
use crate::sandbox::invocation::{Command, Limits, MAX_OPEN_FILES};

/// A program to start.
pub struct Launch<'a> {
    pub command: &'a Command,
    pub limits: &'a Limits,
    /// Standard input, output and error.
    pub streams: [BorrowedFd<'a>; 3],
}

pub enum Child {
    /// The leader of a new process group.
    Running(Pid),
    /// `execve` failed with this error number.
    Refused(i32),
}

impl Launch<'_> {
    pub fn environment<'a>(
        &'a self,
        scratch: &'a Path,
    ) -> impl Iterator<Item = (&'a str, &'a std::ffi::OsStr)> {
        let given = self
            .command
            .environment
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_ref()));
        given.chain(["HOME", "TMPDIR"].map(|name| (name, scratch.as_os_str())))
    }

    /// Returns the resource limits of a run.
    ///
    /// Memory has none, because such a limit turns an excess into a crash, and stops runtimes that
    /// reserve much and touch little. CPU time has one only as a backstop, because it fires early.
    pub fn resource_limits(&self) -> [(Resource, Rlimit); 5] {
        let wanted = [
            (Resource::Stack, self.limits.stack),
            (Resource::Fsize, self.limits.output + 1),
            (Resource::Cpu, self.limits.cpu.as_secs() * 2 + 3),
            (Resource::Nofile, MAX_OPEN_FILES),
            (Resource::Core, 0),
        ];
        wanted.map(|(resource, value)| (resource, closest_limit(resource, value)))
    }
}

/// Returns the limit that is closest to `wanted` under this process's own hard limit.
fn closest_limit(resource: Resource, wanted: u64) -> Rlimit {
    let hard_limit = getrlimit(resource).maximum;
    let current = Some(wanted.min(hard_limit.unwrap_or(u64::MAX)));
    // A program may raise its own stack limit, as many do, since the stack counts as memory.
    let maximum = if resource == Resource::Stack {
        hard_limit
    } else {
        current
    };
    Rlimit { current, maximum }
}

/// Starts a program with its resource limits, and with no other restriction.
pub fn unconfined(launch: &Launch, scratch: &Path, die_with_parent: fn()) -> IoResult<Child> {
    let Some((program, arguments)) = launch.command.arguments.split_first() else {
        return Err(rustix::io::Errno::INVAL.into());
    };
    let [stdin, stdout, stderr] = launch.streams;
    let mut command = std::process::Command::new(program);
    command
        .args(arguments)
        .env_clear()
        .envs(launch.environment(scratch))
        .current_dir(scratch.join(&launch.command.folder))
        .process_group(0)
        .stdin(stdin.try_clone_to_owned()?)
        .stdout(stdout.try_clone_to_owned()?)
        .stderr(stderr.try_clone_to_owned()?);

    let limits = launch.resource_limits();
    let prepare = move || {
        die_with_parent();
        for (resource, limit) in limits {
            setrlimit(resource, limit)?;
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls.
    unsafe { command.pre_exec(prepare) };

    Ok(match command.spawn() {
        Ok(child) => Child::Running(Pid::from_child(&child)),
        Err(error) => Child::Refused(error.raw_os_error().unwrap_or(libc::EINVAL)),
    })
}

/// Tries again while the program's file is busy. If the grader forked a process while it was
/// writing that file, the process holds it open for a moment.
pub fn retry_while_busy(mut spawn: impl FnMut() -> IoResult<Child>) -> IoResult<Child> {
    const MAX_ATTEMPTS: usize = 200;
    const PAUSE: Duration = Duration::from_millis(5);

    for _ in 0..MAX_ATTEMPTS {
        match spawn()? {
            Child::Refused(libc::ETXTBSY) => std::thread::sleep(PAUSE),
            child => return Ok(child),
        }
    }
    Err(io::Error::from_raw_os_error(libc::ETXTBSY).into())
}
