//! Makes test inputs larger or smaller, with no code for any one problem.

pub mod hard;
pub mod shrink;
pub mod structure;
