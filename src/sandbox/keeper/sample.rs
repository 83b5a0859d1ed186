//! What the system layers report of a running program.

use std::time::Duration;

/// What a process group is using now.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// Allocated, whether touched or not.
    pub reserved: u64,
    pub tasks: usize,
    /// The size of the files that are deleted but still open.
    pub unlinked: u64,
    /// Whether it has ever had children or shared memory, which can come and go between samples.
    pub changes_fast: bool,
}

/// Why a process group is not using a core.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Asleep,
    /// It waits for the disk, or a signal has stopped it.
    Blocked,
    /// It could run, but every core is busy.
    Core,
}
