//! Works out each member's grade for an assignment, from their attempts, their times and the
//! exceptions.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::merit::compare_merit;
use super::submission::{HandedIn, SubmissionResult};
use super::work::WorkIndex;
use crate::course::{Assignment, Exception, Weighted};
use crate::error::skip::{SkipCode, Skipped};
use crate::moment::Moment;
use crate::verdict::Verdict;

const FULL_SCORE: f64 = 100.0;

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
    /// From 0 to 100, after weights, lateness and exceptions. There is none while work that counts
    /// is not graded.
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
    /// The percent of the score that it costs.
    penalty: f64,
}

impl Lateness {
    fn of(handed_in: Option<HandedIn>, terms: &Assignment, extension: Option<Moment>) -> Self {
        let Some(handed_in) = handed_in else {
            return Self::default();
        };
        if let Some(time) = handed_in.time
            && let Some(due) = extension.or(terms.due)
        {
            let days = time.days_after(due);
            let penalty = days as f64 * terms.late_penalty.unwrap_or(0.0);
            return Self {
                is_late: days > 0,
                days,
                penalty: penalty.min(100.0),
            };
        }

        // An LMS marks work as late by its own deadline, and knows nothing of an extension here.
        Self {
            is_late: handed_in.marked_late && extension.is_none(),
            ..Self::default()
        }
    }

    fn apply_to(self, score: f64) -> f64 {
        round_score(score * (100.0 - self.penalty) / 100.0)
    }
}

/// Rounds to two decimals.
fn round_score(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}

/// One of a member's results for a problem, with how late it is.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    result: &'a SubmissionResult,
    lateness: Lateness,
}

impl Attempt<'_> {
    fn is_judged(&self) -> bool {
        !self.result.has_judge_error()
    }

    /// Returns the most that it may earn. An attempt that could not be judged may be perfect, so it
    /// counts unless another is sure to be as good.
    fn best_case_score(&self) -> f64 {
        let score = if self.is_judged() {
            self.result.score
        } else {
            FULL_SCORE
        };
        self.lateness.apply_to(score)
    }

    fn is_perfect(&self) -> bool {
        self.is_judged() && self.best_case_score() == FULL_SCORE
    }

    /// Orders attempts from the worst to the best. Of two that are otherwise equal, the later is worse.
    fn compare(&self, other: &Self) -> Ordering {
        self.best_case_score()
            .total_cmp(&other.best_case_score())
            .then(self.is_judged().cmp(&other.is_judged()))
            .then(compare_merit(self.result, other.result))
            .then(other.lateness.days.cmp(&self.lateness.days))
            .then(other.lateness.is_late.cmp(&self.lateness.is_late))
    }
}

impl MemberGrade {
    /// Returns a member's grade. The exceptions in `terms` must use the gradebook's names for members.
    pub fn of<'a>(member: &'a str, terms: &Assignment, work: &WorkIndex<'a>) -> Self {
        let exceptions = MemberExceptions(
            terms
                .exceptions
                .iter()
                .filter(|exception| exception.member == member)
                .collect(),
        );
        let problems: Vec<_> = terms
            .problems
            .iter()
            .map(|weighted| ProblemGrade::of(member, weighted, terms, &exceptions, work))
            .collect();

        let fixed_score = exceptions.setting_score(None);
        let score = match fixed_score {
            Some(exception) => exception.score,
            None => weighted_average(&problems),
        };
        let late_days = problems.iter().map(|part| part.late_days).max();
        Self {
            member: member.to_owned(),
            score,
            late_days: late_days.unwrap_or(0),
            set_because: fixed_score.map(|exception| exception.reason.clone()),
            problems,
        }
    }

    /// Returns how many of the problems are in this state.
    pub fn count(&self, state: WorkState) -> usize {
        self.problems
            .iter()
            .filter(|part| part.state == state)
            .count()
    }
}

/// Returns `None` if a problem that has any weight has no score.
fn weighted_average(problems: &[ProblemGrade]) -> Option<f64> {
    let mut total = 0.0;
    let mut total_weight = 0.0;
    for part in problems {
        if part.weight > 0.0 {
            total += part.score? * part.weight;
            total_weight += part.weight;
        }
    }
    Some(round_score(total / total_weight))
}

/// One member's exceptions. Each is for one problem, or with `None` for the whole assignment.
struct MemberExceptions<'a>(Vec<&'a Exception>);

impl<'a> MemberExceptions<'a> {
    fn about(&self, problem: Option<&str>) -> impl Iterator<Item = &'a Exception> {
        self.0
            .iter()
            .copied()
            .filter(move |exception| exception.problem.as_deref() == problem)
    }

    fn setting_score(&self, problem: Option<&str>) -> Option<&'a Exception> {
        self.about(problem)
            .find(|exception| exception.score.is_some())
    }

    /// Returns the problem's own extension, or else the whole assignment's.
    fn extending(&self, problem: &str) -> Option<&'a Exception> {
        self.about(Some(problem))
            .chain(self.about(None))
            .find(|exception| exception.due.is_some())
    }
}

impl ProblemGrade {
    fn of<'a>(
        member: &'a str,
        weighted: &Weighted,
        terms: &Assignment,
        exceptions: &MemberExceptions,
        work: &WorkIndex<'a>,
    ) -> Self {
        let problem = weighted.problem.as_str();
        let extension = exceptions.extending(problem);
        let extended_due = extension.and_then(|exception| exception.due);

        // `max_by` takes the last of equals, so reversing makes the first one count.
        let results = work.attempts(Some(member), problem);
        let best = results
            .iter()
            .map(|result| Attempt {
                result,
                lateness: Lateness::of(result.handed_in, terms, extended_due),
            })
            .rev()
            .max_by(Attempt::compare);

        let mut grade = Self {
            problem: problem.to_owned(),
            weight: weighted.weight,
            state: WorkState::NotGraded,
            path: None,
            attempts: results.len(),
            handed_in: None,
            late: false,
            late_days: 0,
            penalty: 0.0,
            raw_score: None,
            score: None,
            extension: extension.cloned(),
            set_because: None,
        };
        if let Some(file) = file_that_withholds_grade(member, problem, best, work) {
            grade.path = Some(file.path.clone());
        } else if let Some(best) = best {
            grade.count_attempt(best);
        } else {
            grade.state = WorkState::Missing;
            grade.raw_score = Some(0.0);
            grade.score = Some(0.0);
        }

        if let Some(exception) = exceptions.setting_score(Some(problem)) {
            grade.score = exception.score;
            grade.penalty = 0.0;
            grade.set_because = Some(exception.reason.clone());
        }
        grade
    }

    /// Makes `attempt` the one that counts. One that could not be judged leaves the problem ungraded.
    fn count_attempt(&mut self, attempt: Attempt) {
        let Attempt { result, lateness } = attempt;
        self.path = Some(result.path.clone());
        self.handed_in = result.handed_in;
        self.late = lateness.is_late;
        self.late_days = lateness.days;
        self.penalty = lateness.penalty;

        if attempt.is_judged() {
            self.state = if result.verdict == Verdict::Ac {
                WorkState::Solved
            } else {
                WorkState::Failed
            };
            self.raw_score = Some(result.score);
            self.score = Some(lateness.apply_to(result.score));
        }
    }
}

/// Returns a file that was not graded and may be worth more than the member's `best` attempt.
fn file_that_withholds_grade<'a>(
    member: &'a str,
    problem: &str,
    best: Option<Attempt>,
    work: &WorkIndex<'a>,
) -> Option<&'a Skipped> {
    let mut files = work.ungraded_files(member).iter().copied();
    match best {
        Some(best) if best.is_perfect() => None,
        Some(_) => files.find(|file| is_unjudged_attempt(file, problem)),
        None => work
            .ungraded_for(member, problem)
            .or_else(|| files.find(|file| may_be_for_any_problem(file))),
    }
}

/// Returns whether a file is for `problem`, and went ungraded through no fault of its own.
fn is_unjudged_attempt(file: &Skipped, problem: &str) -> bool {
    let could_not_be_read = matches!(file.code, SkipCode::RefusedArchive | SkipCode::Unreadable);
    (file.is_blameless() || could_not_be_read) && file.problem.as_deref() == Some(problem)
}

/// Returns whether a file is work whose problem is not known. It may then be for any problem that
/// has no other attempt.
fn may_be_for_any_problem(file: &Skipped) -> bool {
    let may_be_work = matches!(
        file.code,
        SkipCode::UnknownProblem
            | SkipCode::AmbiguousProblem
            | SkipCode::NoEntryPoint
            | SkipCode::NotSource
            | SkipCode::TooLarge
    );
    may_be_work && file.likely.is_none() && file.problem.is_none()
}
