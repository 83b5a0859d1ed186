//! Says why a search for a counterexample ended before it was done.

use crate::error::{Error, IoError};

pub type Result<T> = std::result::Result<T, Stop>;

pub enum Stop {
    /// The budget is spent.
    OutOfTime,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<IoError> for Stop {
    fn from(error: IoError) -> Self {
        Self::Error(error.into())
    }
}
