//! Follows a program's imports to its other files, with one file here for each language.

pub mod by_language;
pub mod c;
pub mod for_build;
pub mod java;
pub mod node;
pub mod python;
pub mod rust;
pub mod search;
pub mod siblings;
pub mod source_files;
