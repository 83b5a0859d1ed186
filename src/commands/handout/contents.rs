//! What a hand-out holds.

use std::collections::BTreeMap;

use crate::course::Problem;
use crate::files::blob::Blob;

/// The content of each file, by its path.
pub type FileMap = BTreeMap<String, Blob>;

/// A problem as students get it.
pub struct HandedProblem {
    pub problem: Problem,
    /// The path of its folder in the hand-out.
    pub folder: String,
    /// The original's programs and included files that come with it.
    pub necessities: Vec<String>,
    pub has_statement: bool,
}
