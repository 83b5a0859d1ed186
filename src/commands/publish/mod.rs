//! Writes the reports that `grade` and `merge` were asked for.

pub mod destination;
mod edits;
mod feedback;
pub mod flags;
mod github;
mod outcome;
pub mod publisher;
