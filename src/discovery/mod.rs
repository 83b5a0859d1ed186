//! Finds the submissions: which files are programs, whose they are, and for which problem.

mod archive_paths;
mod deadlines;
mod explain;
mod files;
mod finder;
mod found;
mod member;
mod path_words;
mod problem;
mod program_files;
mod scan;
mod selection;
mod skipped_files;
pub mod spare_attempts;
mod stages;
mod submission;
mod voters;

pub use deadlines::EarlierSearch;
pub use finder::Finder;
pub use found::Discovery;
pub use member::Guess;
pub use scan::candidate::MatchRule;
pub use scan::walk::usual_area;
pub use selection::Selection;
pub use stages::{ClassFacts, discover};
pub use submission::Submission;
pub use voters::{QUORUM, Voter, Voters};
