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

pub struct Handle {
    process: Child,
    socket: UnixStream,
    reusable: bool,
}

impl Handle {
    pub fn start(setup: &KeeperSetup) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = Command::new(std::env::current_exe()?)
            .arg0(keeper::NAME)
            .env_clear()
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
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
        handle.next::<Ready>()?.map_err(IoError::from)?;
        handle.reusable = true;
        Ok(handle)
    }

    pub fn begin(
        &mut self,
        invocation: &Invocation,
        stdin: impl AsFd,
        stdout: impl AsFd,
    ) -> Result<()> {
        let mut descriptors = vec![stdin.as_fd(), stdout.as_fd()];
        let mut files = Vec::new();
        let bundle = (!invocation.files.is_empty())
            .then(spool::empty)
            .transpose()?;
        if let Some(bundle) = &bundle {
            for (name, content) in &invocation.files {
                files.push((name.clone(), content.write_to(bundle)?));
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
        channel::send(&self.socket, &Order::Run(Box::new(request)), &descriptors)
            .map_err(|_| keeper_died())
    }

    pub fn stop(&self) -> Result<()> {
        channel::send(&self.socket, &Order::Stop, &[]).map_err(|_| keeper_died())
    }

    pub fn hang_up_when_idle(&self, input: impl AsFd) -> Result<()> {
        channel::send(&self.socket, &Order::HangUpWhenIdle, &[input.as_fd()])
            .map_err(|_| keeper_died())
    }

    pub fn finish(&mut self) -> Result<Usage> {
        let reply: Reply = self.next()?;
        self.reusable = reply.reusable;
        Ok(reply.usage.map_err(IoError::from)?)
    }

    pub fn is_reusable(&self) -> bool {
        self.reusable
    }

    /// Copies what the program prints into `stdout` until its run ends, and returns how many
    /// bytes that was. Past `most` of them, the run is stopped.
    pub fn drain(&self, mut printed: PipeReader, mut stdout: &File, most: u64) -> Result<u64> {
        rustix::io::ioctl_fionbio(&printed, true)?;
        let (mut buffer, mut total) = (vec![0; 1 << 16], 0);
        loop {
            let has_ended = first_readable(&[self.socket.as_fd(), printed.as_fd()])? == 0;
            while total <= most {
                match printed.read(&mut buffer) {
                    Ok(0) => return Ok(total),
                    Ok(count) => {
                        stdout.write_all(&buffer[..count])?;
                        total += count as u64;
                    }
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    Err(error) => return Err(error.into()),
                }
            }
            if total > most {
                return self.stop().map(|()| total);
            }
            if has_ended {
                return Ok(total);
            }
        }
    }

    /// Waits until one of `handles` has something to say, and returns its index.
    pub fn first_ready(handles: &[&Self]) -> Result<usize> {
        first_readable(
            &handles
                .iter()
                .map(|handle| handle.socket.as_fd())
                .collect::<Vec<_>>(),
        )
    }

    fn next<T: DeserializeOwned>(&self) -> Result<T> {
        Self::first_ready(&[self])?;
        Ok(channel::receive(&self.socket)
            .ok()
            .flatten()
            .ok_or_else(keeper_died)?
            .0)
    }
}

fn keeper_died() -> Error {
    Error::Machine(message::keeper_died())
}

fn first_readable(descriptors: &[BorrowedFd]) -> Result<usize> {
    loop {
        let watched = descriptors.iter().copied().chain(interrupt::signal_pipe());
        let mut watched: Vec<_> = watched
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
        interrupt::check()?;
        if let Some(index) = watched[..descriptors.len()]
            .iter()
            .position(|fd| !fd.revents().is_empty())
        {
            return Ok(index);
        }
    }
}

impl Drop for Handle {
    /// Closes the socket, upon which the keeper kills its program, wipes its folder and exits.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // An idle keeper runs nothing, and tearing namespaces down is slow: do not wait for it.
        if !self.reusable {
            let _ = self.process.wait();
        }
    }
}
