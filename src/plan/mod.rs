//! Decides what one `grade` covers, and by which policy.
//!
//! A [`GradePlan`] follows from the flags alone. A [`Scope`] is what that plan leaves of the files
//! that discovery found.

mod audience;
mod base;
mod base_verdicts;
mod changes;
mod checkout;
mod grade_plan;
mod outside_paths;
mod scope;
mod shard;

pub use audience::{Audience, Occasion};
pub use base::Base;
pub use grade_plan::{GradePlan, GradeRequest};
pub use scope::Scope;
pub use shard::Share;
