//! The results of a grading as data, in no language. Every report is made from them.

mod add_grades;
mod book;
mod changes;
mod excerpt;
mod finality;
mod grades;
mod lms_facts;
mod local_paths;
mod member_terms;
mod member_view;
mod merge;
mod merit;
mod private_view;
mod questions;
pub mod roster;
mod same_programs;
pub mod saved;
mod submission;
mod submission_times;
mod work;

pub use add_grades::{add_grades, equal_weights};
pub use book::*;
pub use changes::{ResultChange, VerdictAndScore};
pub use excerpt::{Excerpt, token_at};
pub use grades::{GradedAssignment, MemberGrade, ProblemGrade, WorkState};
pub use lms_facts::LmsFacts;
pub use local_paths::with_short_paths;
pub use member_terms::{DecisionKind, TeacherDecision};
pub use member_view::MemberView;
pub use merge::merge;
pub use private_view::PrivateViews;
pub use questions::Question;
pub use same_programs::{SamePrograms, same_programs};
pub use submission::*;
pub use submission_times::add_times;
pub use work::WorkIndex;
