//! Works out each member's grade on an assignment, from their attempts, their times and the exceptions.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::submission::{HandedIn, SubmissionResult};
use super::work::Work;
use crate::course::{Assignment, Exception, Weighted};
use crate::error::skip::{SkipCode, Skipped};
use crate::moment::Moment;
use crate::verdict::Verdict;

/// An assignment with its grades.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GradedAssignment {
    #[serde(flatten)]
    pub terms: Assignment,
    /// One for each member. A shard has none.
    pub grades: Vec<MemberGrade>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MemberGrade {
    pub member: String,
    /// From 0 to 100, after weights, lateness and exceptions. There is none while work that counts is not graded.
    pub score: Option<f64>,
    /// The most days by which an attempt that counts is known to be late.
    pub late_days: u64,
    /// The reason of the exception that set the score, if one did.
    pub set_because: Option<String>,
    pub problems: Vec<ProblemGrade>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ProblemGrade {
    pub problem: String,
    pub weight: f64,
    pub state: WorkState,
    /// The attempt that counts, or the file that was not graded.
    pub path: Option<String>,
    pub attempts: usize,
    pub handed_in: Option<HandedIn>,
    pub late: bool,
    pub late_days: u64,
    /// The percent of `raw_score` that lateness costs.
    pub penalty: f64,
    pub raw_score: Option<f64>,
    /// From 0 to 100, after lateness and exceptions.
    pub score: Option<f64>,
    /// The exceptions that moved its deadline and that set its score.
    pub extension: Option<Exception>,
    pub set_because: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WorkState {
    Solved,
    Failed,
    Missing,
    NotGraded,
}

/// How late one attempt is.
#[derive(Clone, Copy, Default)]
struct Lateness {
    is_late: bool,
    days: u64,
    penalty: f64,
}

impl Lateness {
    fn of(handed_in: Option<HandedIn>, terms: &Assignment, extension: Option<Moment>) -> Self {
        match handed_in
            .and_then(|it| it.time)
            .zip(extension.or(terms.due))
        {
            Some((time, due)) => {
                let days = time.days_after(due);
                Self {
                    is_late: days > 0,
                    days,
                    penalty: (days as f64 * terms.late_penalty.unwrap_or(0.0)).min(100.0),
                }
            }
            // An LMS's mark goes by its own deadline, which knows of no extension here.
            None => Self {
                is_late: extension.is_none() && handed_in.is_some_and(|it| it.marked_late),
                ..Self::default()
            },
        }
    }

    fn applied_to(self, score: f64) -> f64 {
        rounded(score * (100.0 - self.penalty) / 100.0)
    }
}

fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}

impl MemberGrade {
    /// Returns a member's grade. The exceptions in `terms` call members by their names in the gradebook.
    pub fn of<'a>(member: &'a str, terms: &Assignment, work: &Work<'a>) -> Self {
        let exceptions: Vec<_> = terms
            .exceptions
            .iter()
            .filter(|exception| exception.member == member)
            .collect();
        let graded = |weighted| ProblemGrade::of(member, weighted, terms, &exceptions, work);
        let problems: Vec<_> = terms.problems.iter().map(graded).collect();
        let counting = || problems.iter().filter(|part| part.weight > 0.0);
        let sum: Option<f64> = counting().map(|part| Some(part.score? * part.weight)).sum();
        let earned = sum.map(|sum| rounded(sum / counting().map(|part| part.weight).sum::<f64>()));
        let set = exceptions
            .iter()
            .find(|exception| exception.problem.is_none() && exception.score.is_some());
        Self {
            member: member.to_owned(),
            score: set.map_or(earned, |exception| exception.score),
            late_days: problems
                .iter()
                .map(|part| part.late_days)
                .max()
                .unwrap_or(0),
            set_because: set.map(|exception| exception.reason.clone()),
            problems,
        }
    }

    pub fn count(&self, state: WorkState) -> usize {
        self.problems
            .iter()
            .filter(|part| part.state == state)
            .count()
    }
}

impl ProblemGrade {
    fn of<'a>(
        member: &'a str,
        Weighted { problem, weight }: &Weighted,
        terms: &Assignment,
        exceptions: &[&Exception],
        work: &Work<'a>,
    ) -> Self {
        let about = |scope: Option<&'_ String>| {
            Vec::from_iter(
                exceptions
                    .iter()
                    .copied()
                    .filter(|exception| exception.problem.as_ref() == scope),
            )
        };
        let (own, general) = (about(Some(problem)), about(None));
        let extension = own
            .iter()
            .chain(&general)
            .copied()
            .find(|exception| exception.due.is_some());
        let set = own.iter().find(|exception| exception.score.is_some());
        let lateness = |graded: &SubmissionResult| {
            Lateness::of(graded.handed_in, terms, extension.and_then(|it| it.due))
        };
        // An attempt that could not be judged may be perfect, and counts unless another is sure to be as good.
        let worth = |graded: &SubmissionResult| {
            let (is_judged, late) = (!graded.has_judge_error(), lateness(graded));
            (
                late.applied_to(if is_judged { graded.score } else { 100.0 }),
                is_judged,
            )
        };
        let attempts = work.attempts(Some(member), problem);
        let best = attempts.iter().rev().copied().max_by(|a, b| {
            let promptness = |graded| Reverse((lateness(graded).days, lateness(graded).is_late));
            let ((one, is_judged), (other, is_other_judged)) = (worth(a), worth(b));
            let by_worth = one.total_cmp(&other).then(is_judged.cmp(&is_other_judged));
            by_worth
                .then(a.by_merit(b))
                .then(promptness(a).cmp(&promptness(b)))
        });
        let ungraded = match best {
            Some(graded) if worth(graded) == (100.0, true) => None,
            Some(_) => work
                .files(member)
                .iter()
                .copied()
                .find(|file| is_unjudged_attempt(file, problem)),
            None => work
                .ungraded(member, problem)
                .or_else(|| work.files(member).iter().copied().find(is_astray)),
        };
        let counted = best.filter(|_| ungraded.is_none());
        let (state, raw_score) = match counted {
            None if ungraded.is_none() => (WorkState::Missing, Some(0.0)),
            Some(graded) if !graded.has_judge_error() => (
                if graded.verdict == Verdict::Ac {
                    WorkState::Solved
                } else {
                    WorkState::Failed
                },
                Some(graded.score),
            ),
            _ => (WorkState::NotGraded, None),
        };
        let late = counted.map(lateness).unwrap_or_default();
        Self {
            problem: problem.clone(),
            weight: *weight,
            state,
            path: ungraded
                .map(|file| &file.path)
                .or(counted.map(|graded| &graded.path))
                .cloned(),
            attempts: attempts.len(),
            handed_in: counted.and_then(|graded| graded.handed_in),
            late: late.is_late,
            late_days: late.days,
            penalty: if set.is_some() { 0.0 } else { late.penalty },
            raw_score,
            score: set.map_or(raw_score.map(|score| late.applied_to(score)), |exception| {
                exception.score
            }),
            extension: extension.cloned(),
            set_because: set.map(|exception| exception.reason.clone()),
        }
    }
}

/// Returns whether a file may be a better attempt at `problem` than those that were graded, and went ungraded through
/// no fault of its own.
fn is_unjudged_attempt(file: &Skipped, problem: &str) -> bool {
    (file.is_blameless() || matches!(file.code, SkipCode::RefusedArchive | SkipCode::Unreadable))
        && file.problem.as_deref() == Some(problem)
}

/// Returns whether a file is work whose problem is not known, and so may be for any that has no other.
fn is_astray(file: &&Skipped) -> bool {
    use SkipCode::{AmbiguousProblem, NoEntryPoint, NotSource, TooLarge, UnknownProblem};
    matches!(
        file.code,
        UnknownProblem | AmbiguousProblem | NoEntryPoint | NotSource | TooLarge
    ) && file.likely.is_none()
        && file.problem.is_none()
}
