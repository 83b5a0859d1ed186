//! What every start of a program has in common, and the start that confines nothing.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::error::IoResult;
use crate::sandbox::invocation::{Command, Limits, OPEN_FILES};

pub struct Launch<'a> {
    pub command: &'a Command,
    pub limits: &'a Limits,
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

    /// Returns the resource limits of a run. Memory has none, since those turn an excess into a crash, and stop
    /// runtimes that reserve much and touch little. CPU time has one only as a backstop, since it fires early.
    pub fn resource_limits(&self) -> [(Resource, Rlimit); 5] {
        [
            (Resource::Stack, self.limits.stack),
            (Resource::Fsize, self.limits.output + 1),
            (Resource::Cpu, self.limits.cpu.as_secs() * 2 + 3),
            (Resource::Nofile, OPEN_FILES),
            (Resource::Core, 0),
        ]
        .map(|(resource, wanted)| {
            let ceiling = getrlimit(resource).maximum;
            let current = Some(ceiling.map_or(wanted, |ceiling| wanted.min(ceiling)));
            // A program may raise its own stack limit, as many do, since the stack counts as memory.
            (
                resource,
                Rlimit {
                    current,
                    maximum: if resource == Resource::Stack {
                        ceiling
                    } else {
                        current
                    },
                },
            )
        })
    }
}

pub fn unconfined(launch: &Launch, scratch: &Path, die_with_parent: fn()) -> IoResult<Child> {
    let (program, arguments) = launch
        .command
        .arguments
        .split_first()
        .ok_or(rustix::io::Errno::INVAL)?;
    let [stdin, stdout, stderr] = launch.streams.map(|stream| stream.try_clone_to_owned());
    let mut command = std::process::Command::new(program);
    command
        .args(arguments)
        .env_clear()
        .envs(launch.environment(scratch));
    command
        .current_dir(scratch.join(&launch.command.folder))
        .process_group(0)
        .stdin(stdin?)
        .stdout(stdout?)
        .stderr(stderr?);
    let limits = launch.resource_limits();
    let prepare = move || {
        die_with_parent();
        limits
            .into_iter()
            .try_for_each(|(resource, limit)| Ok(setrlimit(resource, limit)?))
    };
    // SAFETY: the closure only makes system calls.
    unsafe { command.pre_exec(prepare) };
    Ok(match command.spawn() {
        Ok(child) => Child::Running(Pid::from_child(&child)),
        Err(error) => Child::Refused(error.raw_os_error().unwrap_or(libc::EINVAL)),
    })
}

/// Tries again while the file is busy: a process that the grader forked while it wrote the
/// program holds it open for a moment.
pub fn patiently(mut spawn: impl FnMut() -> IoResult<Child>) -> IoResult<Child> {
    for _ in 0..200 {
        match spawn()? {
            Child::Refused(libc::ETXTBSY) => std::thread::sleep(Duration::from_millis(5)),
            child => return Ok(child),
        }
    }
    Err(io::Error::from_raw_os_error(libc::ETXTBSY).into())
}
