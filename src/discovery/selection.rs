//! What the user asked to have graded.

use std::path::PathBuf;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// Absolute paths. With none, `submissions/` is searched, or else the course's root.
    pub paths: Vec<PathBuf>,
    /// If there is just one, files that name no problem are taken to be for it.
    pub problems: Vec<String>,
    pub members: Vec<String>,
    pub language: Option<String>,
    /// Whether a named file that is for no known problem is a submission too. Its problem's id is
    /// then empty.
    pub takes_any_program: bool,
}
