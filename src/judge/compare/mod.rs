//! Compares an output with an answer where there is no checker.

pub mod difference;
pub mod texts;
pub mod values;
