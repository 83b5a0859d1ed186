//! Grades submissions on a whole test suite, and adds up their scores.

pub mod batch;
pub mod explanation;
pub mod follow_up;
pub mod forecast;
pub mod grader;
pub mod notes;
pub mod scoring;
pub mod stopping;
pub mod summary;
