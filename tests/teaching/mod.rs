//! A teacher's and a leader's job: assignments, deadlines, feedback, grades for an LMS and regrading.

mod assignments;
mod class_lists;
mod classes;
pub mod copying;
mod deadlines;
mod decisions;
mod downloads;
mod feedback;
mod fixture;
mod handouts;
mod homework;
mod lms;
mod partners;
mod people;
mod placing;
mod regrading;
mod rosters;
mod rules;
mod term;
mod truth;
