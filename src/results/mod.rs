//! The results of a grading as data, in no language. Every report is made from them.

mod changes;
mod excerpt;
mod folders;
mod gradebook;
mod grades;
mod member_view;
mod private_view;
mod same_programs;
pub mod saved;
mod submission;
mod work;

pub use changes::{ResultChange, VerdictAndScore};
pub use excerpt::{Excerpt, token_at};
pub use folders::without_folders;
pub use gradebook::*;
pub use grades::{GradedAssignment, MemberGrade, ProblemGrade, WorkState};
pub use member_view::MemberView;
pub use private_view::PrivateViews;
pub use same_programs::{SamePrograms, same_programs};
pub use submission::*;
