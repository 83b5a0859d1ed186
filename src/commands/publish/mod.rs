//! Writes the reports that `grade` and `merge` were asked for.

pub mod destination;
pub mod feedback;
pub mod flags;
pub mod publisher;
