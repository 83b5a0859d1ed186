//! Splits the names in a path into words and numbers. The searches for a file's member and for its
//! problem both use this.

pub mod known_names;
pub mod parsed_name;
pub mod vocabulary;
pub mod words;
