//! Builds solutions and a problem's own programs, and calls its generators and validators.

pub mod binding;
pub mod inputs;
pub mod prepare;
pub mod problem_programs;
pub mod self_test;
mod source_rules;
