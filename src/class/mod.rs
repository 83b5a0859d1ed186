//! Reads what an LMS says about a class: the file names in its download, and its roster.

pub mod download;
pub mod lms;
pub mod roster;
