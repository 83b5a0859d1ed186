//! Does only part of a grading, and puts the parts together again.

mod changes;
mod git;
mod merge;
mod scope;
mod shard;

pub use changes::keep_changed_since;
pub use merge::merge;
pub use scope::Job;
pub use shard::{Share, keep_share};
