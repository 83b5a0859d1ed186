//! Does only part of a grading, puts the parts together again, and turns the whole into grades.

mod changes;
mod fetch;
mod git;
mod history;
mod leftovers;
mod marking;
mod merge;
mod portable;
mod roster;
mod scope;
mod shard;
mod times;

pub use changes::{keep_changed_since, problems_changed_since};
pub use fetch::fetch;
pub use leftovers::mind_the_rest;
pub use marking::{equal_weights, mark};
pub use merge::merge;
pub use portable::portable;
pub use roster::{Filled, Roster};
pub use scope::Job;
pub use shard::{Share, keep_share};
pub use times::add_times;
