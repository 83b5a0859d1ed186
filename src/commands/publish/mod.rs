//! Writes the reports that `grade` and `merge` were asked for.

pub mod destination;
pub mod edits;
mod feedback;
pub mod flags;
mod github;
mod outcome;
pub mod publisher;
