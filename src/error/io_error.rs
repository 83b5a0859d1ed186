//! A failure to read or write, before anybody is blamed for it.

use crate::message::Message;

/// A failure to read or write. The machine is blamed, unless the caller knows whose file it was.
#[derive(Debug)]
pub struct IoError(pub Message);

pub type IoResult<T> = Result<T, IoError>;

impl From<std::io::Error> for IoError {
    fn from(error: std::io::Error) -> Self {
        Self(error.into())
    }
}

impl From<rustix::io::Errno> for IoError {
    fn from(error: rustix::io::Errno) -> Self {
        std::io::Error::from(error).into()
    }
}
