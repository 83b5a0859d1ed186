//! Finds a program that lies under one problem's name, though it is the answer to another.
//!
//! A student may pack all their programs into an archive or a folder that is named after the first
//! problem. Each then looks like one more attempt at it, and the other problems look missing.

use std::collections::{HashMap, HashSet};

use super::found::Discovery;
use super::scan::candidate::MatchRule;
use super::submission::Submission;
use crate::message::Message;

/// Returns the programs of those who have several for one of the `problems`, and none for another.
pub fn find(found: &Discovery, problems: &[String]) -> Vec<Submission> {
    let counts = count_attempts(found);
    let is_spare = |submission: &&Submission| {
        let Some(member) = &submission.member else {
            return false;
        };
        let count_for = |problem: &String| counts.get(&(member, problem)).copied().unwrap_or(0);
        let is_settled = matches!(submission.rule, MatchRule::Exception | MatchRule::Samples);
        !is_settled
            && count_for(&submission.problem) > 1
            && problems.iter().any(|problem| count_for(problem) == 0)
    };
    found.submissions.iter().filter(is_spare).cloned().collect()
}

/// Moves each of the `spare` programs to the one problem whose samples it passes, if its member has
/// no program for that problem. The `outcomes` are in the order of the programs.
pub fn move_to_missing_problems(
    found: &mut Discovery,
    spare: &[Submission],
    outcomes: Vec<Result<String, Message>>,
) {
    let attempted: HashSet<_> = count_attempts(found).into_keys().collect();
    let mut problem_by_path = HashMap::new();
    for (submission, outcome) in spare.iter().zip(outcomes) {
        if let Ok(problem) = outcome
            && let Some(member) = &submission.member
            && !attempted.contains(&(member, &problem))
        {
            problem_by_path.insert(&submission.path, problem);
        }
    }

    for submission in &mut found.submissions {
        if let Some(problem) = problem_by_path.get(&submission.path) {
            submission.place(problem.clone(), MatchRule::Samples);
        }
    }
    for file in &mut found.skipped {
        if let Some(problem) = file
            .part_of
            .as_ref()
            .and_then(|path| problem_by_path.get(path))
        {
            file.problem = Some(problem.clone());
        }
    }
}

/// Returns how many programs each member has today for each problem.
fn count_attempts(found: &Discovery) -> HashMap<(&String, &String), usize> {
    let mut counts = HashMap::new();
    for submission in &found.submissions {
        if submission.committed.is_some() {
            continue;
        }
        for member in submission.owners() {
            *counts.entry((member, &submission.problem)).or_default() += 1;
        }
    }
    counts
}
