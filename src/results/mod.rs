//! The results of a grading as data, in no language. Every report is made from them.

mod excerpt;
mod gradebook;
mod member_view;
pub mod saved;

pub use excerpt::{Excerpt, token_at};
pub use gradebook::*;
pub use member_view::MemberView;
