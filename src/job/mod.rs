//! Does only part of a grading, puts the parts together again, and turns the whole into grades.

mod changes;
mod fetch;
mod git;
mod grading;
mod history;
mod merge;
mod outside_paths;
mod portable;
mod roster;
mod scope;
mod shard;
mod times;

pub use changes::{keep_changed_since, problems_changed_since};
pub use fetch::fetch;
pub use grading::{add_grades, equal_weights};
pub use merge::merge;
pub use outside_paths::account_for_the_rest;
pub use portable::portable;
pub use roster::{Filled, Roster};
pub use scope::Job;
pub use shard::{Share, keep_share};
pub use times::add_times;
