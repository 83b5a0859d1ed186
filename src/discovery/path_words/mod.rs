//! Splits the names in a path into words and numbers. The searches for members and problems share this.

pub mod label;
pub mod vocabulary;
pub mod words;
