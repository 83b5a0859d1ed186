//! How a command went, as its exit code tells.

use crate::verdict::Verdict;

/// The outcomes of a command, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    Failed = 1,
    Undone = 2,
}

impl Exit {
    /// Returns the outcome for a program that could not be run, which is its own failure only after a compile error.
    pub fn of_unbuilt(verdict: Verdict) -> Self {
        if verdict == Verdict::Ce {
            Self::Failed
        } else {
            Self::Undone
        }
    }
}
