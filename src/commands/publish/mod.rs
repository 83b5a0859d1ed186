//! Writes the reports that `grade` and `merge` were asked for.

pub mod destination;
mod feedback;
pub mod flags;
mod github;
pub mod publisher;
