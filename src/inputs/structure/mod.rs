//! Guesses the structure of an input from its text alone, so that it can be shrunk or enlarged.
//!
//! A problem's input is mostly counts, each followed by a list, some rows or a grid. A guess may be
//! wrong. That does no harm, because the problem's validator checks every input that is made from
//! it.

pub mod dimensions;
pub mod document;
pub mod line_blocks;
pub mod list_edits;
