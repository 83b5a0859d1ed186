//! Does only part of a grading, puts the parts together again, and turns the whole into grades.

mod changes;
mod outside_paths;
mod scope;
mod shard;

pub use changes::{keep_changed_since, problems_changed_since};
pub use outside_paths::account_for_the_rest;
pub use scope::Job;
pub use shard::{Share, keep_share};
