//! The exit codes.

/// The outcomes of a command, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    /// A submission failed, or a check of a problem did.
    Failed = 1,
    /// Some of the work could not be done.
    Error = 2,
}

impl Exit {
    pub fn failed_if(has_failed: bool) -> Self {
        if has_failed {
            Self::Failed
        } else {
            Self::Passed
        }
    }
}
