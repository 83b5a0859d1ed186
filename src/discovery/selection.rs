//! What the user asked to have graded.

use std::path::PathBuf;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// Absolute paths. None at all means `submissions/`, else the root.
    pub paths: Vec<PathBuf>,
    /// Files that name no problem are taken to be for this one, if there is just one.
    pub problems: Vec<String>,
    pub members: Vec<String>,
    pub language: Option<String>,
    /// Whether a named file that is for no known problem is a submission too, with an empty id for its problem.
    pub takes_any_program: bool,
}
