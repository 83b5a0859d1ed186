//! Builds one solution, runs it on one test, and gives the verdict.

pub mod blame;
pub mod calls;
pub mod checker;
pub mod checker_call;
pub mod crash;
pub mod execute;
pub mod fallback;
pub mod hints;
pub mod limits;
pub mod prepare;
pub mod test_result;
pub mod verdicts;
