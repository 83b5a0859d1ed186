//! Indexes each member's work: the attempts that were graded, and the files that were not.

use std::collections::HashMap;

use super::merit::compare_merit;
use super::submission::SubmissionResult;
use crate::error::skip::{SkipCode, Skipped};

type AttemptsByProblem<'a> = HashMap<&'a str, Vec<&'a SubmissionResult>>;

pub struct WorkIndex<'a> {
    /// By member. `None` has the results that are nobody's.
    attempts: HashMap<Option<&'a str>, AttemptsByProblem<'a>>,
    ungraded_files: HashMap<&'a str, Vec<&'a Skipped>>,
}

impl<'a> WorkIndex<'a> {
    pub fn of(results: &'a [SubmissionResult], skipped: &'a [Skipped]) -> Self {
        let mut attempts: HashMap<_, AttemptsByProblem> = HashMap::new();
        for result in results {
            for member in result.rows() {
                let by_problem = attempts.entry(member).or_default();
                by_problem.entry(&result.problem).or_default().push(result);
            }
        }

        let mut ungraded_files: HashMap<&str, Vec<&Skipped>> = HashMap::new();
        for file in skipped.iter().filter(|file| file.handed_in) {
            for member in file.owners() {
                ungraded_files.entry(member).or_default().push(file);
            }
        }
        // The codes are ordered so that a source comes before a PDF, which says less.
        for files in ungraded_files.values_mut() {
            files.sort_by_key(|file| file.code);
        }

        Self {
            attempts,
            ungraded_files,
        }
    }

    pub fn attempts(&self, member: Option<&'a str>, problem: &str) -> &[&'a SubmissionResult] {
        self.attempts
            .get(&member)
            .and_then(|by_problem| by_problem.get(problem))
            .map_or(&[], Vec::as_slice)
    }

    /// Returns the first of the best attempts.
    pub fn best(&self, member: Option<&'a str>, problem: &str) -> Option<&'a SubmissionResult> {
        self.attempts(member, problem)
            .iter()
            .rev()
            .copied()
            .max_by(|a, b| compare_merit(a, b))
    }

    /// Returns what a member submitted that was not graded.
    pub fn ungraded_files(&self, member: &str) -> &[&'a Skipped] {
        self.ungraded_files.get(member).map_or(&[], Vec::as_slice)
    }

    /// Returns whether a member submitted anything, graded or not.
    pub fn has_any(&self, member: &'a str) -> bool {
        self.has_results(member) || self.ungraded_files.contains_key(member)
    }

    pub fn has_results(&self, member: &'a str) -> bool {
        self.attempts.contains_key(&Some(member))
    }

    /// Returns a member's ungraded file that is for a problem, or else one that may be.
    pub fn ungraded_for(&self, member: &'a str, problem: &str) -> Option<&'a Skipped> {
        let files = self.ungraded_files(member);
        if let Some(file) = files
            .iter()
            .find(|file| probable_problem(file) == Some(problem))
        {
            return Some(file);
        }

        let has_results = self.has_results(member);
        files.iter().copied().find(|file| match file.code {
            // If it is all that they submitted, they may have given it the wrong name.
            SkipCode::OtherProblem => !has_results,
            _ if probable_problem(file).is_some() => false,
            SkipCode::RefusedArchive | SkipCode::Unreadable => true,
            SkipCode::OtherJudge => false,
            _ => !has_results,
        })
    }
}

fn probable_problem(file: &Skipped) -> Option<&str> {
    file.problem.as_deref().or(file.likely.as_deref())
}
