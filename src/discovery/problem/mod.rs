//! Tells which problem a file is for. A wrong match is worse than none.

pub mod assigned;
mod conflict;
mod matcher;
mod other_judges;
mod parsed_path;
mod saved;
pub mod skips;
mod statistics;
mod text_ids;
mod titles;

pub use matcher::ProblemMatcher;
pub use parsed_path::ParsedPath;
