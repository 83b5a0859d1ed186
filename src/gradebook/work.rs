//! Each member's work on each problem: the attempts that were graded, and the files that were not.

use std::collections::HashMap;

use super::submission::SubmissionResult;
use crate::error::skip::{SkipCode, Skipped};

pub struct Work<'a> {
    results: HashMap<Option<&'a str>, HashMap<&'a str, Vec<&'a SubmissionResult>>>,
    files: HashMap<&'a str, Vec<&'a Skipped>>,
}

impl<'a> Work<'a> {
    pub fn of(results: &'a [SubmissionResult], skipped: &'a [Skipped]) -> Self {
        let mut work = Self {
            results: HashMap::new(),
            files: HashMap::new(),
        };
        for graded in results {
            work.results
                .entry(graded.member.as_deref())
                .or_default()
                .entry(&graded.problem)
                .or_default()
                .push(graded);
        }
        for file in skipped.iter().filter(|file| file.handed_in) {
            file.member
                .iter()
                .for_each(|member| work.files.entry(member).or_default().push(file));
        }
        // Of a source and a PDF, the source says more.
        work.files
            .values_mut()
            .for_each(|files| files.sort_by_key(|file| file.code));
        work
    }

    pub fn attempts(&self, member: Option<&'a str>, problem: &str) -> &[&'a SubmissionResult] {
        self.results
            .get(&member)
            .and_then(|own| own.get(problem))
            .map_or(&[], Vec::as_slice)
    }

    /// Returns the first of the best attempts.
    pub fn best(&self, member: Option<&'a str>, problem: &str) -> Option<&'a SubmissionResult> {
        self.attempts(member, problem)
            .iter()
            .rev()
            .copied()
            .max_by(|a, b| a.by_merit(b))
    }

    /// Returns what a member handed in that was not graded.
    pub fn files(&self, member: &str) -> &[&'a Skipped] {
        self.files.get(member).map_or(&[], Vec::as_slice)
    }

    pub fn has_any(&self, member: &'a str) -> bool {
        self.results.contains_key(&Some(member)) || self.files.contains_key(member)
    }

    /// Returns the one of a member's ungraded files that is for a problem, or else one that may be.
    pub fn ungraded(&self, member: &'a str, id: &str) -> Option<&'a Skipped> {
        let has_results = self.results.contains_key(&Some(member));
        let is_for_it = |file: &&&Skipped| {
            file.problem
                .as_ref()
                .or(file.likely.as_ref())
                .is_some_and(|problem| problem == id)
        };
        let may_be_for_it = |file: &&&Skipped| match file.code {
            SkipCode::OtherProblem => !has_results,
            _ if file.problem.is_some() || file.likely.is_some() => false,
            SkipCode::RefusedArchive | SkipCode::Unreadable => true,
            SkipCode::OtherJudge => false,
            _ => !has_results,
        };
        let files = self.files(member);
        files
            .iter()
            .find(is_for_it)
            .or_else(|| files.iter().find(may_be_for_it))
            .copied()
    }
}
