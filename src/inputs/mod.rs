//! Makes test inputs larger or smaller, with no code for any one problem.

pub mod arguments;
pub mod hard;
pub mod patterns;
pub mod shrink;
pub mod space;
pub mod structure;
