//! Guesses the structure of an input from its text alone, so that it can be shrunk or grown.
//!
//! Inputs in this field are counts followed by lists, rows or grids. A guess may be wrong, since the
//! problem's validator has the last word on whatever is made from it.

pub mod axes;
pub mod document;
pub mod spans;
