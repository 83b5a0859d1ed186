//! Decides what one `grade` covers, and by which policy.
//!
//! A [`GradePlan`] follows from the flags alone. A [`Scope`] is what that plan leaves of the files
//! that discovery found.

mod audience;
mod changes;
mod grade_plan;
mod outside_paths;
mod scope;
mod shard;

pub use audience::Audience;
pub use changes::problems_changed_since;
pub use grade_plan::{GradePlan, GradeRequest};
pub use scope::Scope;
pub use shard::Share;
