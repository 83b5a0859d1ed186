//! Compares a grading with an earlier one.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::grades::GradedAssignment;
use super::submission::SubmissionResult;
use super::work::WorkIndex;
use crate::text::names;
use crate::verdict::Verdict;

/// One result or grade that has changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ResultChange {
    pub member: Option<String>,
    /// There is none if the change is to the assignment's grade.
    pub problem: Option<String>,
    pub before: VerdictAndScore,
    pub after: VerdictAndScore,
    /// The first test whose verdict changed.
    pub test: Option<TestChange>,
}

/// A result or a grade. Its fields are empty where there was none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct VerdictAndScore {
    pub verdict: Option<Verdict>,
    pub score: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TestChange {
    pub name: String,
    /// There is none where the test was not run.
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
}

/// The parts of one grading that are compared.
pub struct Snapshot<'a> {
    pub results: &'a [SubmissionResult],
    pub assignment: Option<&'a GradedAssignment>,
}

/// The attempt that counts, by its member and its problem.
type CountedAttempts<'a> = HashMap<(Option<&'a str>, &'a str), &'a SubmissionResult>;

impl<'a> Snapshot<'a> {
    /// Returns what has changed since `old`. A result that is gone counts only if this grading
    /// `covers` its member and problem.
    pub fn changes_since(
        &self,
        old: &Self,
        covers: impl Fn(Option<&str>, &str) -> bool,
    ) -> Vec<ResultChange> {
        let old_attempts = old.counted_attempts();
        let new_attempts = self.counted_attempts();
        let mut keys: BTreeSet<_> = new_attempts.keys().copied().collect();
        for &(member, problem) in old_attempts.keys() {
            if covers(member, problem) {
                keys.insert((member, problem));
            }
        }

        let mut changes = Vec::new();
        for (member, problem) in keys {
            let before = old_attempts.get(&(member, problem)).copied();
            let after = new_attempts.get(&(member, problem)).copied();
            let test = match (before, after) {
                (Some(before), Some(after)) => first_changed_test(before, after),
                _ => None,
            };
            changes.push(ResultChange {
                member: member.map(str::to_owned),
                problem: Some(problem.to_owned()),
                before: before.map(VerdictAndScore::of_result).unwrap_or_default(),
                after: after.map(VerdictAndScore::of_result).unwrap_or_default(),
                test,
            });
        }
        if let Some(before) = old.assignment
            && let Some(after) = self.assignment
            && before.terms.name == after.terms.name
        {
            changes.extend(compare_grades(before, after));
        }

        changes.retain(|change| change.before != change.after);
        changes.sort_by(|a, b| {
            let first = a.member.as_deref().unwrap_or_default();
            let second = b.member.as_deref().unwrap_or_default();
            names::natural(first, second)
        });
        changes
    }

    /// Returns the attempts that the assignment's grades count, and elsewhere the best ones.
    fn counted_attempts(&self) -> CountedAttempts<'a> {
        let mut graded_paths = HashSet::new();
        if let Some(assignment) = self.assignment {
            for grade in &assignment.grades {
                graded_paths.extend(grade.problems.iter().filter_map(|part| part.path.as_ref()));
            }
        }

        let work = WorkIndex::of(self.results, &[]);
        let mut counted = CountedAttempts::new();
        for result in self.results {
            let member = result.member.as_deref();
            let problem = result.problem.as_str();
            let in_grade = work
                .attempts(member, problem)
                .iter()
                .copied()
                .find(|attempt| graded_paths.contains(&attempt.path));
            if let Some(attempt) = in_grade.or_else(|| work.best(member, problem)) {
                counted.insert((member, problem), attempt);
            }
        }
        counted
    }
}

impl VerdictAndScore {
    fn of_result(result: &SubmissionResult) -> Self {
        Self {
            verdict: Some(result.verdict),
            score: (!result.has_judge_error()).then_some(result.score),
        }
    }

    fn of_grade(score: Option<f64>) -> Self {
        Self {
            verdict: None,
            score,
        }
    }
}

/// Returns each member's new grade beside their old one, whether the two differ or not.
fn compare_grades(before: &GradedAssignment, after: &GradedAssignment) -> Vec<ResultChange> {
    let old_scores: HashMap<_, _> = before
        .grades
        .iter()
        .map(|grade| (&grade.member, grade.score))
        .collect();

    let mut changes = Vec::new();
    for grade in &after.grades {
        let old_score = old_scores.get(&grade.member).copied().flatten();
        changes.push(ResultChange {
            member: Some(grade.member.clone()),
            problem: None,
            before: VerdictAndScore::of_grade(old_score),
            after: VerdictAndScore::of_grade(grade.score),
            test: None,
        });
    }
    changes
}

/// Returns the first test whose verdict differs. One that fails on either side is preferred to a
/// passing one that was only added or removed.
fn first_changed_test(before: &SubmissionResult, after: &SubmissionResult) -> Option<TestChange> {
    let old_verdicts = verdicts_by_test(before);
    let new_verdicts = verdicts_by_test(after);

    let mut first_change = None;
    for test in after.tests.iter().chain(&before.tests) {
        let change = TestChange {
            name: test.name.clone(),
            before: old_verdicts.get(&test.name).copied(),
            after: new_verdicts.get(&test.name).copied(),
        };
        if change.before == change.after {
            continue;
        }
        if change.before.is_some_and(Verdict::is_failure)
            || change.after.is_some_and(Verdict::is_failure)
        {
            return Some(change);
        }
        first_change.get_or_insert(change);
    }
    first_change
}

/// Returns the verdict of each test that was run, by the test's name.
fn verdicts_by_test(result: &SubmissionResult) -> HashMap<&String, Verdict> {
    result
        .tests
        .iter()
        .filter(|test| test.verdict != Verdict::Skip)
        .map(|test| (&test.name, test.verdict))
        .collect()
}
