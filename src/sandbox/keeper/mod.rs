//! The helper process that starts, watches and cleans up after programs.
//!
//! ```text
//! grader ──socket── warden ──fork── keeper ──vfork── program ── its children
//! ```
//!
//! The warden is this binary, freshly executed under another name. It makes a temporary folder
//! and, at `full`, the namespaces; then it only waits, to remove the folder. The keeper is its
//! fork, and process 1 of the pid namespace. It builds the confinement once and serves requests
//! until the socket closes, which is also how it learns that the grader was killed.
//!
//! The kernel reports a parent's size as its child's peak memory, so the keeper stays small: it
//! never holds a program's input or output. A program and all that it starts stay in one process
//! group, which is killed and reaped before the keeper replies.

mod gauge;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod sample;
mod scratch;
mod spawn;
mod stderr;
mod system;
mod totals;
mod watch;

use std::ffi::OsStr;
use std::fs::{File, Permissions};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::io::{Errno, retry_on_intr};
use rustix::process::WaitOptions;
use scratch::Scratch;
use spawn::Launch;
use stderr::Stderr;
use system::Confinement;
use watch::{Outputs, Watcher};

use super::channel;
use super::channel::{KeeperSetup, Order, Ready, Reply, Request};
use super::invocation::Usage;
use super::level::Level;
use crate::error::{IoError, IoResult};
use crate::message;

/// The name under which the binary acts as a keeper.
pub const NAME: &str = "judge-keeper";

pub fn is_called_as(name: &OsStr) -> bool {
    name == NAME
}

/// Runs the warden from start to end. The socket is its standard input.
pub fn main() {
    system::close_inherited();
    let Ok(socket) = std::io::stdin().as_fd().try_clone_to_owned() else {
        return;
    };
    let socket = UnixStream::from(socket);
    if let Err(error) = run_warden(&socket) {
        let _ = channel::send(&socket, &Ready::Err(error.into()), &[]);
    }
}

fn run_warden(socket: &UnixStream) -> IoResult<()> {
    // A new session has no terminal: Ctrl-C is the grader's to handle, and programs get no tty.
    rustix::process::setsid()?;
    let Some((setup, _)) = channel::receive::<KeeperSetup>(socket)? else {
        return Ok(());
    };
    let home = tempfile::Builder::new()
        .prefix("banrye-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(&setup.temporary)
        .map_err(|error| IoError(message::no_temporary_folder(error)))?;
    system::before_fork(NAME, setup.level)?;

    // SAFETY: this process has one thread.
    let child = unsafe { libc::fork() };
    if child == -1 {
        let error = std::io::Error::last_os_error();
        return Err(IoError(message::cannot_start_process(error)));
    }
    if child == 0 {
        // The folder is kept, because it is the warden's to remove.
        return run_keeper(socket, &setup, &home.keep());
    }

    let _ = retry_on_intr(|| rustix::process::wait(WaitOptions::empty()));
    if let Ok(folder) = Scratch::at(home.path()) {
        let _ = folder.wipe();
    }
    Ok(())
}

/// Sets the sandbox up, and serves requests until the socket closes.
fn run_keeper(socket: &UnixStream, setup: &KeeperSetup, home: &Path) -> IoResult<()> {
    let folder = home.join("work");
    std::fs::create_dir(&folder).map_err(|error| IoError(message::no_scratch_folder(error)))?;
    let mut keeper = Keeper {
        watcher: Watcher::new(socket)?,
        confinement: match setup.level {
            Level::None => None,
            Level::Light | Level::Full => Some(Confinement::set_up(setup, home, &folder)?),
        },
        scratch: Scratch::at(&folder)?,
    };
    channel::send(socket, &Ready::Ok(()), &[])?;

    while let Some((order, descriptors)) = channel::receive(socket)? {
        let Order::Run(request) = order else { continue };
        let usage = keeper.run(&request, descriptors).map_err(Into::into);

        // A folder that the program left empty needs only its mode and times back, and the reply
        // need not wait for that.
        let is_empty = usage.is_ok() && keeper.scratch.was_empty();
        let reusable = is_empty || keeper.scratch.wipe().is_ok();
        channel::send(socket, &Reply { usage, reusable }, &[])?;
        if is_empty {
            system::reset_folder(keeper.scratch.path());
        }
    }
    Ok(())
}

struct Keeper<'a> {
    watcher: Watcher<'a>,
    confinement: Option<Confinement>,
    scratch: Scratch,
}

impl Keeper<'_> {
    fn run(&mut self, request: &Request, descriptors: Vec<OwnedFd>) -> IoResult<Usage> {
        // The kernel drops descriptors on the way if this process may open no more.
        let mut descriptors = descriptors.into_iter().map(File::from);
        let stdin = descriptors.next().ok_or(Errno::MFILE)?;
        let stdout = descriptors.next().ok_or(Errno::MFILE)?;
        self.scratch
            .place(&request.files, descriptors.next())
            .map_err(|error| IoError(message::no_scratch_folder(error)))?;

        let (stderr_reader, stderr_writer) = std::io::pipe()?;
        let launch = Launch {
            command: &request.command,
            limits: &request.limits,
            streams: [stdin.as_fd(), stdout.as_fd(), stderr_writer.as_fd()],
        };
        let started = std::time::Instant::now();
        let child = spawn::retry_while_busy(|| match &mut self.confinement {
            Some(confinement) => confinement.spawn(&launch),
            None => spawn::unconfined(&launch, self.scratch.path(), system::die_with_parent),
        })?;
        drop(stdin);
        drop(stderr_writer);

        let outputs = Outputs {
            stdout: &stdout,
            stderr: Stderr::new(stderr_reader)?,
            scratch: &self.scratch,
        };
        let usage = self
            .watcher
            .watch(child, started, &request.limits, outputs)?;
        if usage.breach.is_some() {
            return Ok(usage);
        }

        if self.scratch.may_have_run_out(usage.succeeded()) {
            return Err(IoError(message::temporary_disk_full()));
        }
        if let Some(destination) = &request.keep {
            // The folder's own name differs for each run, and would make one fault look like many.
            let place = destination.parent().unwrap_or(destination);
            self.scratch
                .copy_to(destination)
                .map_err(|error| IoError(message::cache_unusable(place, error)))?;
        }
        Ok(usage)
    }
}
