//! What can go wrong, sorted by who is to blame.

mod io_error;
pub mod skip;

use std::path::{Path, PathBuf};

pub use io_error::{IoError, IoResult};
use serde::{Deserialize, Serialize};
use skip::Skip;

use crate::message;
use crate::message::Message;
use crate::text::names;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why work could not be done. A submission's own failure is a verdict, and not an error.
#[derive(Clone, Debug)]
pub enum Error {
    /// A member's file cannot be used. Only that submission is affected.
    Submission(Skip),
    /// One of a problem's files or programs is at fault. Only that problem is affected.
    Problem(Diagnostic),
    /// The machine or a toolchain is at fault. Nothing that it touched is cached.
    Machine(Message),
    /// The command line asks for something that cannot be done.
    Usage(Message),
    /// There are mistakes in the settings, or in files that the command line names.
    Files(Vec<Diagnostic>),
    Interrupted,
}

/// Whose fault a judge error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Blame {
    Problem,
    Machine,
}

impl Error {
    pub fn problem(path: impl Into<PathBuf>, why: Message) -> Self {
        Self::Problem(Diagnostic::new(path, why))
    }

    pub fn file(path: impl Into<PathBuf>, why: Message) -> Self {
        Self::Files(vec![Diagnostic::new(path, why)])
    }
}

/// Separates a problem's fault, which the caller wants to handle, from any other error.
pub fn catch_problem<T>(result: Result<T>) -> Result<Result<T, Diagnostic>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Error::Problem(fault)) => Ok(Err(fault)),
        Err(other) => Err(other),
    }
}

impl From<IoError> for Error {
    fn from(error: IoError) -> Self {
        Self::Machine(error.0)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Machine(error.into())
    }
}

impl From<rustix::io::Errno> for Error {
    fn from(error: rustix::io::Errno) -> Self {
        std::io::Error::from(error).into()
    }
}

/// A mistake in a file: where it is, and what it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnostic {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub why: Message,
}

/// Mistakes in the user's files, gathered so that all can be shown together.
pub type Diagnostics = Vec<Diagnostic>;

impl Diagnostic {
    pub fn new(path: impl Into<PathBuf>, why: Message) -> Self {
        Self {
            path: path.into(),
            line: None,
            why,
        }
    }

    pub fn unreadable(path: impl Into<PathBuf>, error: impl Into<IoError>) -> Self {
        Self::new(path, message::unreadable(error.into().0))
    }

    #[must_use]
    pub fn at_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    /// Returns the same diagnostic, with its path shortened where it lies under `root`.
    #[must_use]
    pub fn relative_to(&self, root: &Path) -> Self {
        Self {
            path: names::shown(&self.path, root).into(),
            ..self.clone()
        }
    }

    /// Returns the same diagnostic as members may see it.
    #[must_use]
    pub fn public(&self) -> Self {
        Self {
            path: self.path.clone(),
            line: self.line,
            why: self.why.public(),
        }
    }
}
