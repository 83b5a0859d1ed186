//! A file that discovery has found, and what is learnt about it on the way.

use super::content::Clues;
use crate::base::{blob::Blob, skip::Skip};

/// Where a file or folder lies.
pub struct Place {
    /// The path as reports show it.
    pub path: String,
    /// The part of the path that may tell whose it is and what it is for.
    pub inner: String,
    /// Whether `inner` starts below a folder called `submissions`.
    pub handed_in: bool,
}

impl Place {
    /// Returns the part of the path below a folder called `submissions`.
    fn below_submissions(&self) -> Option<&str> {
        let nested =
            || self.inner.strip_prefix("submissions/").or(self.inner.split_once("/submissions/").map(|parts| parts.1));
        self.handed_in.then_some(self.inner.as_str()).or_else(nested)
    }

    pub fn is_handed_in(&self) -> bool {
        self.below_submissions().is_some()
    }

    /// Returns the member in `submissions/<member>/…`.
    pub fn handed_in_by(&self) -> Option<&str> {
        self.below_submissions()?.split_once('/').map(|(member, _)| member)
    }

    /// Returns the path from the root, or for what lies outside it, from the top of its own tree.
    pub fn for_layouts(&self) -> &str {
        if self.path.starts_with('/') { &self.inner } else { &self.path }
    }
}

pub struct Found {
    pub place: Place,
    pub content: Blob,
    /// Where it really lies, if it is a link.
    pub target: Option<Place>,
    /// Whether the user named this very file.
    pub named: bool,
    /// Which of the user's paths it came from.
    pub argument: Option<usize>,
}

/// A file that is a program, with what is known of it so far.
pub struct Candidate {
    pub file: Found,
    pub language: String,
    pub clues: Clues,
    pub problem: Result<String, Skip>,
    pub member: Option<String>,
}
