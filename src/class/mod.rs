//! Reads what an LMS says of a class: the file names in its download, and its roster.

pub mod lms;
pub mod roster;
