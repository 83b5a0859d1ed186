//! What the user asked to have graded.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::found::Discovery;
use crate::class::{Class, Person};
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
    /// Whether grades are given, so that every file of a member may be their work on these problems.
    pub gives_grades: bool,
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
    pub fn resolve(selection: &Selection, class: &Class, people: &[Person]) -> Result<Self> {
        let mut chosen = Vec::new();
        for typed in &selection.members {
            let typed = names::nfc(typed);
            let shown_so = people.iter().find(|person| person.member == typed);
            let Some(person) = shown_so.or_else(|| Some(&people[class.find(&typed)?.0])) else {
                let why = match names::nearest(
                    &typed,
                    people.iter().map(|person| person.member.as_str()),
                ) {
                    Some(nearest) => message::mistyped_member(&typed, nearest),
                    None => message::unknown_member(&typed),
                };
                return Err(Error::Usage(why));
            };
            chosen.push(person.member.clone());
        }
        Ok(Self(chosen))
    }

    /// Leaves out what is not the chosen members'. A doubt that concerns one of them stays.
    pub fn narrow(&self, found: &mut Discovery) {
        if self.0.is_empty() {
            return;
        }
        let is_chosen = |member: &String| self.0.contains(member);
        found
            .submissions
            .retain(|submission| submission.owners().any(is_chosen));
        found
            .undecided
            .retain(|submission| submission.owners().any(is_chosen));
        found
            .skipped
            .retain(|file| file.owners().any(is_chosen) || (file.named && file.member.is_none()));

        let with_work = found.members_with_work();
        (found.people, found.co_owners) = std::mem::take(&mut found.people)
            .into_iter()
            .partition(|person| is_chosen(&person.member));
        found
            .co_owners
            .retain(|person| with_work.contains(&person.member));
        for doubt in &mut found.doubts {
            doubt.candidates.retain(is_chosen);
        }
        found
            .doubts
            .retain(|doubt| doubt.may_be_anyones || !doubt.candidates.is_empty());
        found.warnings.retain(|warning| {
            let mut kept = found.submissions.iter();
            kept.any(|submission| warning.path == Path::new(&submission.path))
        });
    }
}
