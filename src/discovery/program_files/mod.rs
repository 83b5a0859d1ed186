//! Works out which files make up each program, and which sources are only parts of another.

pub mod file_index;
pub mod file_sets;
pub mod roles;
