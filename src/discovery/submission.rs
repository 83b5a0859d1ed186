//! A member's program for one problem.

use std::collections::HashMap;

use super::scan::candidate::MatchRule;
use crate::course::Source;
use crate::error::skip::{Skip, Skipped};
use crate::git::history::CommitTime;
use crate::message::Message;

#[derive(Clone)]
pub struct Submission {
    /// The path of its main file, as reports show it.
    pub path: String,
    /// The paths of its other files.
    pub files: Vec<String>,
    pub member: Option<String>,
    /// The other members whose work it is.
    pub partners: Vec<String>,
    /// Who those would be on each problem on which they differ, should the samples place it there.
    pub partners_by_problem: HashMap<String, Vec<String>>,
    pub problem: String,
    pub rule: MatchRule,
    pub source: Source,
    /// Whether the user named this very file.
    pub named: bool,
    /// Whether it may be tried in its language's fallback. It may not if the user chose the language.
    pub may_fall_back: bool,
    /// Why it does not look like a program, if it is graded all the same.
    pub doubt: Option<Message>,
    /// When it was committed, if it is a version that git had at the deadline.
    pub committed: Option<CommitTime>,
}

impl Submission {
    /// Makes a submission of a source that no member submitted, such as an author's solution.
    pub fn bare(path: &str, problem: &str, source: Source) -> Self {
        Self {
            path: path.to_owned(),
            files: Vec::new(),
            member: None,
            partners: Vec::new(),
            partners_by_problem: HashMap::new(),
            problem: problem.to_owned(),
            rule: MatchRule::Given,
            source,
            named: false,
            may_fall_back: false,
            doubt: None,
            committed: None,
        }
    }

    pub fn owners(&self) -> impl Iterator<Item = &String> {
        self.member.iter().chain(&self.partners)
    }

    /// Gives a problem to a program that had none, or another one.
    pub fn place(&mut self, problem: String, rule: MatchRule) {
        if let Some(partners) = self.partners_by_problem.remove(&problem) {
            self.partners = partners;
        }
        self.problem = problem;
        self.rule = rule;
        // Whether it lacks a `main` was judged for no problem, and a driver may be what it needs.
        self.doubt = None;
    }

    /// Returns its entry among the files that were not graded.
    pub fn skipped(&self, skip: Skip) -> Skipped {
        Skipped {
            member: self.member.clone(),
            partners: self.partners.clone(),
            problem: Some(self.problem.clone()),
            handed_in: true,
            ..skip.of(&self.path, self.named)
        }
    }
}
