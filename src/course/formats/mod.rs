//! One loader for each way of laying a problem out, and the search for such folders.
//!
//! Which format a problem has is known only here. A loader says all that follows from it in the
//! problem's `Rules` and in its tests' `Setup`.

mod argument_bounds;
pub mod built_in;
mod catalogue;
mod checks;
mod entry;
mod extension;
mod extras;
pub mod handout;
mod heading;
mod kattis;
mod latex;
mod native;
mod packed_tests;
mod polygon;
mod problem_settings;
pub(super) mod saved;
mod saved_search;
mod search;
mod subtasks;
pub mod test_files;
mod testlib;
mod warnings;
mod yaml;

pub use argument_bounds::add_bounds;
pub use catalogue::Catalogue;
pub use checks::{add_empty_input, check};
pub use entry::Entry;
pub use extras::{ARGUMENTS_SUFFIX, FILES_SUFFIX};
pub use latex::latex_of;
pub use native::blank_problem;
pub use saved_search::{LEETCODE, PROGRAMMERS, SavedFolder, SavedFolders, is_saved_id};
pub use search::find;
pub use testlib::{HEADER as TESTLIB, add_own_header};
