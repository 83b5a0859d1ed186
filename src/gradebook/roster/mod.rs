//! Joins a roster with a gradebook: its students go in, and their grades come out.

mod enrolment;
mod fill;

pub use enrolment::enrol;
pub use fill::{FilledRoster, GradeConflict, Replacing, filled};
