//! How a command went, as its exit code tells.

/// The outcomes of a command, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    Failed = 1,
    Undone = 2,
}
