//! Joins an LMS's roster with a gradebook: its students go in, and their grades come out.

mod enrolment;
mod fill;
mod matching;

pub use enrolment::enrol;
pub use fill::{FilledRoster, filled};
