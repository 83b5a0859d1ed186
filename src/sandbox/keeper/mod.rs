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
#[cfg(not(target_os = "linux"))]
mod macos;
mod sample;
mod scratch;
mod spawn;
mod stderr;
mod system;
mod watch;

use std::ffi::OsStr;
use std::fs::File;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use scratch::Scratch;
use spawn::Launch;
use system::Confinement;
use watch::Watcher;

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
    if let Err(error) = ward(&socket) {
        let _ = channel::send(&socket, &Ready::Err(error.into()), &[]);
    }
}

fn ward(socket: &UnixStream) -> IoResult<()> {
    // Out of the terminal's reach: Ctrl-C is the grader's to handle, and programs get no tty.
    rustix::process::setsid()?;
    let Some((setup, _)) = channel::receive::<KeeperSetup>(socket)? else {
        return Ok(());
    };
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    let home = tempfile::Builder::new()
        .prefix("banrye-")
        .permissions(private)
        .tempdir_in(&setup.temporary);
    let home = home.map_err(|error| IoError(message::no_temporary_folder(error)))?;
    system::before_fork(NAME, setup.level)?;
    // SAFETY: this process has one thread.
    match unsafe { libc::fork() } {
        -1 => Err(IoError(message::cannot_start_process(
            std::io::Error::last_os_error(),
        ))),
        0 => {
            // The folder is the warden's to remove.
            serve(socket, &setup, &home.keep())
        }
        _ => {
            let _ = rustix::io::retry_on_intr(|| {
                rustix::process::wait(rustix::process::WaitOptions::empty())
            });
            let _ = Scratch::at(home.path()).and_then(|scratch| scratch.wipe());
            Ok(())
        }
    }
}

fn serve(socket: &UnixStream, setup: &KeeperSetup, home: &Path) -> IoResult<()> {
    let folder = home.join("work");
    std::fs::create_dir(&folder).map_err(|error| IoError(message::no_scratch_folder(error)))?;
    let mut keeper = Keeper {
        watcher: Watcher::new(socket)?,
        confinement: match setup.level {
            Level::None => None,
            _ => Some(Confinement::set_up(setup, home, &folder)?),
        },
        scratch: Scratch::at(&folder)?,
    };
    channel::send(socket, &Ready::Ok(()), &[])?;
    while let Some((order, descriptors)) = channel::receive(socket)? {
        let Order::Run(request) = order else { continue };
        let usage = keeper.run(&request, descriptors).map_err(Into::into);
        // A folder that the program left empty needs only its mode and times back, which the reply need not wait for.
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
        let mut descriptors = descriptors.into_iter().map(File::from);
        let (stdin, stdout) = descriptors
            .next()
            .zip(descriptors.next())
            .ok_or(rustix::io::Errno::MFILE)?;
        let placed = self.scratch.place(&request.files, descriptors.next());
        placed.map_err(|error| IoError(message::no_scratch_folder(error)))?;
        let (errors, stderr) = std::io::pipe()?;
        let launch = Launch {
            command: &request.command,
            limits: &request.limits,
            streams: [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()],
        };
        let started = std::time::Instant::now();
        let child = spawn::patiently(|| match &mut self.confinement {
            Some(confinement) => confinement.spawn(&launch),
            None => spawn::unconfined(&launch, self.scratch.path(), system::die_with_parent),
        })?;
        drop((stdin, stderr));
        let usage = self.watcher.watch(
            child,
            started,
            &request.limits,
            (&stdout, errors),
            &self.scratch,
        )?;
        if usage.breach.is_none() && self.scratch.may_have_run_out(usage.succeeded()) {
            return Err(IoError(message::temporary_disk_full()));
        }
        if let Some(destination) = request.keep.as_ref().filter(|_| usage.breach.is_none()) {
            let kept = self.scratch.copy_to(destination);
            kept.map_err(|error| IoError(message::cannot_write(&**destination, error)))?;
        }
        Ok(usage)
    }
}
