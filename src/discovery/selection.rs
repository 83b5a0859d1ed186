//! What the user asked to have graded.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::course::Course;
use crate::error::{Error, Result};
use crate::message;
use crate::text::names;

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

/// The ids of the problems that `-p` or an assignment chose. With none, every problem is wanted.
pub struct WantedProblems(pub HashSet<String>);

impl WantedProblems {
    pub fn resolve(course: &Course, selection: &Selection) -> Result<Self> {
        let mut ids = HashSet::new();
        for typed in &selection.problems {
            ids.insert(course.library.resolve(typed)?);
        }
        Ok(Self(ids))
    }

    pub fn includes(&self, id: &str) -> bool {
        self.0.is_empty() || self.0.contains(id)
    }

    /// Returns the problem for files that name none, which exists if exactly one is wanted.
    pub fn given(&self) -> Option<&str> {
        if self.0.len() != 1 {
            return None;
        }
        self.0.iter().next().map(String::as_str)
    }
}

/// The members that `-m` chose. With none, everybody is chosen.
pub struct ChosenMembers(Vec<String>);

impl ChosenMembers {
    pub fn resolve(selection: &Selection, members: &[String]) -> Result<Self> {
        let chosen: Vec<String> = selection
            .members
            .iter()
            .map(|member| names::nfc(member))
            .collect();
        if let Some(unknown) = chosen.iter().find(|member| !members.contains(member)) {
            let why = match names::nearest(unknown, members.iter().map(String::as_str)) {
                Some(nearest) => message::mistyped_member(unknown, nearest),
                None => message::unknown_member(unknown),
            };
            return Err(Error::Usage(why));
        }
        Ok(Self(chosen))
    }

    pub fn is_everybody(&self) -> bool {
        self.0.is_empty()
    }

    pub fn includes(&self, member: Option<&String>) -> bool {
        self.is_everybody() || member.is_some_and(|member| self.0.contains(member))
    }
}
