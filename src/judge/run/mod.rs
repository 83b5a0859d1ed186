//! Runs one solution on one test, and gives the verdict.

pub mod attempt;
pub mod execute;
pub mod limits;
pub mod test_result;
pub mod verdicts;
