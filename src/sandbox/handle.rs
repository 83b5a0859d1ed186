//! The grader's end of one keeper.

use std::fs::File;
use std::io::{ErrorKind, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::event::{PollFd, PollFlags, poll};
use serde::de::DeserializeOwned;

use super::channel::{KeeperSetup, Order, Ready, Reply, Request};
use super::invocation::{Invocation, Usage};
use super::{channel, keeper, spool};
use crate::error::{Error, IoError, Result};
use crate::message;
use crate::threads::interrupt;

const READ_BUFFER_SIZE: usize = 64 * 1024;

pub struct KeeperHandle {
    process: Child,
    socket: UnixStream,
    reusable: bool,
}

impl KeeperHandle {
    /// Starts a keeper, and waits until it has set its sandbox up.
    pub fn start(setup: &KeeperSetup) -> Result<Self> {
        let (socket, keeper_socket) = UnixStream::pair()?;
        let process = Command::new(std::env::current_exe()?)
            .arg0(keeper::NAME)
            .env_clear()
            .current_dir("/")
            .stdin(OwnedFd::from(keeper_socket))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| Error::Machine(message::cannot_start_process(error)))?;
        let mut handle = Self {
            process,
            socket,
            reusable: false,
        };

        channel::send(&handle.socket, setup, &[])?;
        handle.receive::<Ready>()?.map_err(IoError::from)?;
        handle.reusable = true;
        Ok(handle)
    }

    /// Starts a run. [`Self::finish`] waits for its end.
    pub fn begin(
        &mut self,
        invocation: &Invocation,
        stdin: impl AsFd,
        stdout: impl AsFd,
    ) -> Result<()> {
        let mut descriptors = vec![stdin.as_fd(), stdout.as_fd()];
        let mut files = Vec::new();
        let bundle;
        if !invocation.files.is_empty() {
            bundle = spool::empty()?;
            for (name, content) in &invocation.files {
                let size = content.write_to(&bundle)?;
                files.push((name.clone(), size));
            }
            descriptors.push(bundle.as_fd());
        }

        let request = Request {
            command: invocation.command.clone(),
            limits: invocation.limits,
            files,
            keep: invocation.keep.clone(),
        };
        self.reusable = false;
        self.send(&Order::Run(Box::new(request)), &descriptors)
    }

    pub fn stop(&self) -> Result<()> {
        self.send(&Order::Stop, &[])
    }

    pub fn hang_up_when_idle(&self, input: impl AsFd) -> Result<()> {
        self.send(&Order::HangUpWhenIdle, &[input.as_fd()])
    }

    pub fn finish(&mut self) -> Result<Usage> {
        let reply: Reply = self.receive()?;
        self.reusable = reply.reusable;
        Ok(reply.usage.map_err(IoError::from)?)
    }

    pub fn is_reusable(&self) -> bool {
        self.reusable
    }

    /// Copies what the program writes to `pipe` into `file` until its run ends, and returns how
    /// many bytes that was. The run is stopped once there are more than `limit`.
    pub fn copy_output(&self, mut pipe: PipeReader, mut file: &File, limit: u64) -> Result<u64> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        let mut buffer = vec![0; READ_BUFFER_SIZE];
        let mut total = 0;
        loop {
            let has_ended = first_readable(&[self.socket.as_fd(), pipe.as_fd()])? == 0;
            while total <= limit {
                match pipe.read(&mut buffer) {
                    Ok(0) => return Ok(total),
                    Ok(count) => {
                        file.write_all(&buffer[..count])?;
                        total += count as u64;
                    }
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    Err(error) => return Err(error.into()),
                }
            }

            if total > limit {
                self.stop()?;
                return Ok(total);
            }
            if has_ended {
                return Ok(total);
            }
        }
    }

    /// Waits until this keeper's run or the other's ends, and returns whether this one's has.
    pub fn ends_before(&self, other: &Self) -> Result<bool> {
        Ok(first_readable(&[self.socket.as_fd(), other.socket.as_fd()])? == 0)
    }

    fn send(&self, order: &Order, descriptors: &[BorrowedFd]) -> Result<()> {
        channel::send(&self.socket, order, descriptors).map_err(|_| keeper_died())
    }

    fn receive<T: DeserializeOwned>(&self) -> Result<T> {
        // Unlike the read that follows, this wait ends at Ctrl-C.
        first_readable(&[self.socket.as_fd()])?;
        match channel::receive(&self.socket) {
            Ok(Some((message, _))) => Ok(message),
            Ok(None) | Err(_) => Err(keeper_died()),
        }
    }
}

fn keeper_died() -> Error {
    Error::Machine(message::keeper_died())
}

/// Waits until one of `descriptors` can be read, and returns its index. Ctrl-C is an error.
fn first_readable(descriptors: &[BorrowedFd]) -> Result<usize> {
    loop {
        let mut watched: Vec<_> = descriptors
            .iter()
            .copied()
            .chain(interrupt::signal_pipe())
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
        interrupt::check()?;

        let ready = watched[..descriptors.len()]
            .iter()
            .position(|fd| !fd.revents().is_empty());
        if let Some(index) = ready {
            return Ok(index);
        }
    }
}

impl Drop for KeeperHandle {
    /// Closes the socket, upon which the keeper kills its program, wipes its folder and exits.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // An idle keeper is not waited for: it runs nothing, and tearing namespaces down is slow.
        if !self.reusable {
            let _ = self.process.wait();
        }
    }
}
