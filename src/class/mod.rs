//! The class as a list of people, read from a class list, an LMS's download or the settings.

pub mod doubt;
pub mod download;
pub mod gradescope;
pub mod lms;
mod people;
mod person;
pub mod roster;

pub use people::{Class, MemberId};
pub use person::{Person, STUDENT_NUMBER_DIGITS};
