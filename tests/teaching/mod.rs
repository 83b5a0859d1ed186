//! A teacher's and a leader's job: assignments, deadlines, feedback, grades for an LMS and regrading.

mod assignments;
mod classes;
mod deadlines;
mod downloads;
mod feedback;
mod fixture;
mod regrading;
mod rosters;
