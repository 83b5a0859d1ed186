//! Finds the submissions: which files are programs, whose they are, and for which problem.

mod accounts;
mod claims;
mod content;
mod download_names;
mod downloads;
mod file_sets;
mod found;
mod ignore;
mod label;
mod links;
mod lms;
mod member_of;
mod mix_ups;
mod plain_download;
mod problem_of;
mod programs;
mod roles;
mod roll;
mod scan;
mod search;
mod selection;
mod stock;
mod submission;
mod vocabulary;
mod words;

pub use found::Rule;
pub use lms::{Receipt, Student, System};
pub use member_of::Guess;
pub use roll::{QUORUM, Roll, Voter};
pub use scan::usual_area;
pub use search::{Discovery, discover};
pub use selection::Selection;
pub use submission::Submission;
