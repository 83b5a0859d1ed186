//! The messages between the grader and a keeper, and the socket that carries them.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::invocation::{Command, Limits, Usage};
use super::level::{Level, Places};
use crate::error::IoError;
use crate::message;

/// A message comes with at most three descriptors.
const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(3));
/// A message starts with its length, as a `u32`.
const LENGTH_SIZE: usize = size_of::<u32>();

/// The first message. The keeper answers with a [`Ready`].
#[derive(Clone, Serialize, Deserialize)]
pub struct KeeperSetup {
    pub level: Level,
    pub places: Places,
    pub temporary: PathBuf,
    /// Use no Landlock feature newer than this, as an older kernel would.
    pub max_landlock_version: Option<i32>,
}

impl KeeperSetup {
    pub fn new(level: Level, places: &Places) -> Self {
        let temporary = std::env::temp_dir();
        let max_landlock_version = std::env::var("BANRYE_LANDLOCK_ABI")
            .ok()
            .and_then(|version| version.parse().ok());
        Self {
            level,
            places: places.clone(),
            temporary: temporary.canonicalize().unwrap_or(temporary),
            max_landlock_version,
        }
    }
}

pub type Ready = Result<(), KeeperError>;

/// A keeper's error on its way to the grader. It travels as JSON, because a message can only be
/// read back from a format that describes itself.
#[derive(Serialize, Deserialize)]
pub struct KeeperError(String);

impl From<IoError> for KeeperError {
    fn from(error: IoError) -> Self {
        Self(serde_json::to_string(&error.0).unwrap_or_default())
    }
}

impl From<KeeperError> for IoError {
    fn from(error: KeeperError) -> Self {
        Self(serde_json::from_str(&error.0).unwrap_or_else(|_| message::keeper_died()))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run(Box<Request>),
    /// Ends the run now. It is ignored if the run has already ended.
    Stop,
    /// Comes with the last write end of the program's input, which the keeper closes once the
    /// program is idle. It is ignored if the run has already ended.
    HangUpWhenIdle,
}

/// An order to run a program. It comes with the descriptors of standard input and standard output.
/// If there are `files`, a third descriptor has their contents end to end.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub command: Command,
    pub limits: Limits,
    /// The name and the size of each.
    pub files: Vec<(String, u64)>,
    pub keep: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    /// An error is the machine's or ours, never the program's.
    pub usage: Result<Usage, KeeperError>,
    /// False if the keeper could not wipe its scratch folder.
    pub reusable: bool,
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; LENGTH_SIZE]).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - LENGTH_SIZE).map_err(io::Error::other)?;
    bytes[..LENGTH_SIZE].copy_from_slice(&length.to_le_bytes());

    let mut sent = 0;
    if !descriptors.is_empty() {
        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(descriptors));
        let data = [IoSlice::new(&bytes)];
        sent = retry_on_intr(|| {
            rustix::net::sendmsg(socket, &data, &mut control, SendFlags::empty())
        })?;
    }
    socket.write_all(&bytes[sent..])
}

/// Returns the next message with its descriptors, or `None` once the other side has gone.
pub fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
    let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut length = [0; LENGTH_SIZE];
    let mut data = [IoSliceMut::new(&mut length)];
    let first_part = retry_on_intr(|| {
        rustix::net::recvmsg(socket, &mut data, &mut control, RecvFlags::empty())
    })?;
    if first_part.bytes == 0 {
        return Ok(None);
    }

    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            descriptors.extend(received);
        }
    }
    for descriptor in &descriptors {
        fcntl_setfd(descriptor, FdFlags::CLOEXEC)?;
    }

    socket.read_exact(&mut length[first_part.bytes..])?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut bytes)?;
    let message = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
    Ok(Some((message, descriptors)))
}
