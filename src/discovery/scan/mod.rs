//! Lists the files under the given paths, and tells the programs from the other files.

pub mod archives;
pub mod candidate;
pub mod classify;
pub mod content;
pub mod file;
pub mod handouts;
pub mod ignore;
pub mod nearby;
pub mod tree_top;
pub mod walk;
