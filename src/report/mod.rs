//! Puts results into words. Each format is a function that returns text. None prints or runs
//! anything.

pub mod actions;
mod advice;
mod comparisons;
pub mod csv;
pub mod escape;
pub mod feedback;
pub mod grades;
mod grid;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod phrases;
mod questions;
mod quotes;
pub mod recognise;
mod term;
pub mod terminal;
pub mod translate;
