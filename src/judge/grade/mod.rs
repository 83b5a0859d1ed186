//! Grades submissions on a whole test suite, and adds up their scores.

pub mod batch;
pub mod constant_output;
pub mod explanation;
pub mod failure;
pub mod follow_up;
pub mod forecast;
pub mod grader;
pub mod grounds;
mod leads;
mod notes;
pub mod placement;
pub mod problem_info;
pub mod result_cache;
pub mod scoring;
pub mod stopping;
pub mod summary;
pub mod test_runner;
