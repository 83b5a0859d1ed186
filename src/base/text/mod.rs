//! Reads, examines and shows text.

mod saved;
mod shown;
mod words;

pub use saved::*;
pub use shown::*;
pub use words::*;
