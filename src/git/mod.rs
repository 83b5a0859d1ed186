//! Runs git: to list changed files, to date commits, and to fetch problems.

pub mod change;
mod command;
mod contents;
mod fetch;
pub mod history;
mod portable;

pub use fetch::fetch;
pub use portable::portable;
