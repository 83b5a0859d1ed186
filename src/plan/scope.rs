//! What is to be graded.

use crate::discovery::Discovery;

pub struct Job {
    pub found: Discovery,
    /// Problems that get a column, and are checked, even with no submission.
    pub assigned: Vec<String>,
}
