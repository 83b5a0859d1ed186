//! Compares a grading with an earlier one.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::grades::GradedAssignment;
use super::submission::SubmissionResult;
use super::work::Work;
use crate::text::names;
use crate::verdict::Verdict;

/// One thing that is not as it was.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ResultChange {
    pub member: Option<String>,
    /// There is none where it is the assignment's grade that changed.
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
    /// It is empty where the test was not run.
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
}

/// What one grading has to compare.
pub struct Snapshot<'a> {
    pub results: &'a [SubmissionResult],
    pub assignment: Option<&'a GradedAssignment>,
}

type Counted<'a> = HashMap<(Option<&'a str>, &'a str), &'a SubmissionResult>;

impl<'a> Snapshot<'a> {
    /// Returns the attempt that counts, for each member and problem.
    fn counted(&self) -> Counted<'a> {
        let work = Work::of(self.results, &[]);
        let parts = self
            .assignment
            .iter()
            .flat_map(|assignment| &assignment.grades)
            .flat_map(|grade| &grade.problems);
        let chosen: HashSet<_> = parts.filter_map(|part| part.path.as_ref()).collect();
        let counted = |graded: &'a SubmissionResult| {
            let (member, problem) = (graded.member.as_deref(), graded.problem.as_str());
            let attempts = work.attempts(member, problem).iter().copied();
            Some((
                (member, problem),
                attempts
                    .into_iter()
                    .find(|it| chosen.contains(&it.path))
                    .or(work.best(member, problem))?,
            ))
        };
        self.results.iter().filter_map(counted).collect()
    }

    /// Returns what has changed since `old`, among the members and problems that this grading `covers`.
    pub fn changes_since(
        &self,
        old: &Self,
        covers: impl Fn(Option<&str>, &str) -> bool,
    ) -> Vec<ResultChange> {
        let (before, after) = (old.counted(), self.counted());
        let gone = before
            .keys()
            .filter(|(member, problem)| covers(*member, problem));
        let of_result = |key: &(Option<&str>, &str)| {
            let [before, after] = [&before, &after].map(|side| side.get(key).copied());
            ResultChange {
                member: key.0.map(str::to_owned),
                problem: Some(key.1.to_owned()),
                before: before.map(standing).unwrap_or_default(),
                after: after.map(standing).unwrap_or_default(),
                test: before
                    .zip(after)
                    .and_then(|(before, after)| changed_test(before, after)),
            }
        };
        let mut changes: Vec<_> = BTreeSet::from_iter(gone.chain(after.keys()))
            .into_iter()
            .map(of_result)
            .collect();
        if let Some((old, new)) = old
            .assignment
            .zip(self.assignment)
            .filter(|(old, new)| old.terms.name == new.terms.name)
        {
            let scores: HashMap<_, _> = old
                .grades
                .iter()
                .map(|grade| (&grade.member, grade.score))
                .collect();
            changes.extend(new.grades.iter().map(|grade| ResultChange {
                member: Some(grade.member.clone()),
                problem: None,
                before: VerdictAndScore {
                    verdict: None,
                    score: scores.get(&grade.member).copied().flatten(),
                },
                after: VerdictAndScore {
                    verdict: None,
                    score: grade.score,
                },
                test: None,
            }));
        }
        changes.retain(|change| change.before != change.after);
        changes.sort_by(|a, b| {
            names::natural(
                a.member.as_deref().unwrap_or(""),
                b.member.as_deref().unwrap_or(""),
            )
        });
        changes
    }
}

fn standing(graded: &SubmissionResult) -> VerdictAndScore {
    VerdictAndScore {
        verdict: Some(graded.verdict),
        score: (!graded.has_judge_error()).then_some(graded.score),
    }
}

/// Returns the first test that differs, and rather one that fails on either side than one that only came or went.
fn changed_test(before: &SubmissionResult, after: &SubmissionResult) -> Option<TestChange> {
    let [old, new] = [before, after].map(|graded| {
        let run = graded
            .tests
            .iter()
            .filter(|test| test.verdict != Verdict::Skip);
        run.map(|test| (&test.name, test.verdict))
            .collect::<HashMap<_, _>>()
    });
    let names = after
        .tests
        .iter()
        .chain(&before.tests)
        .map(|test| &test.name);
    let changed = names
        .map(|name| TestChange {
            name: name.clone(),
            before: old.get(name).copied(),
            after: new.get(name).copied(),
        })
        .filter(|test| test.before != test.after);
    changed.min_by_key(|test| {
        !test
            .before
            .into_iter()
            .chain(test.after)
            .any(Verdict::is_failure)
    })
}
