//! A member's program for one problem.

use super::scan::found::Rule;
use crate::course::Source;
use crate::error::skip::{Skip, Skipped};
use crate::message::Message;

#[derive(Clone)]
pub struct Submission {
    /// The path of its main file, as reports show it.
    pub path: String,
    /// The paths of its other files.
    pub files: Vec<String>,
    pub member: Option<String>,
    pub problem: String,
    pub rule: Rule,
    pub source: Source,
    /// Whether the user named this very file.
    pub named: bool,
    /// Whether it may be tried in its language's fallback, which it may not if the user chose the language.
    pub may_fall_back: bool,
    /// Why it does not look like a program, where it is graded all the same.
    pub doubt: Option<Message>,
}

impl Submission {
    /// Returns a source that nobody handed in, such as one of the author's solutions, as a submission.
    pub fn bare(path: &str, problem: &str, source: Source) -> Self {
        let (files, member, named, may_fall_back, doubt) = Default::default();
        Self {
            path: path.to_owned(),
            files,
            member,
            problem: problem.to_owned(),
            rule: Rule::Given,
            source,
            named,
            may_fall_back,
            doubt,
        }
    }

    /// Returns its entry among the files that were not graded.
    pub fn skipped(&self, skip: Skip) -> Skipped {
        let (member, problem) = (self.member.clone(), Some(self.problem.clone()));
        Skipped {
            member,
            problem,
            handed_in: true,
            ..skip.of(&self.path, self.named)
        }
    }
}
