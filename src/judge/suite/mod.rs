//! Decides which tests a problem has, and makes their inputs and answers.

pub mod cases;
pub mod disputed;
pub mod hard_answers;
pub mod hard_inputs;
pub mod hard_tests;
pub mod leads;
pub mod plan;
pub mod subtasks;
pub mod test_suite;
pub mod time_limit;
