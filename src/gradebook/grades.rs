//! Works out each member's grade for an assignment, from their attempts, their times and the
//! exceptions.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::finality::{Cause, Finality, Standing};
use super::member_terms::{DecisionKind, MemberTerms, TeacherDecision};
use super::merit::compare_merit;
use super::questions::{Question, Questions};
use super::submission::{HandedIn, SubmissionResult};
use crate::class::Person;
use crate::course::{Assignment, Exception, Weighted};
use crate::message::{self, Message};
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
    /// What has to be settled before every grade is final.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
}

impl GradedAssignment {
    pub fn without_grades(terms: Assignment) -> Self {
        Self {
            terms,
            grades: Vec::new(),
            questions: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MemberGrade {
    pub member: String,
    /// The student number.
    #[serde(default)]
    pub id: Option<String>,
    /// From 0 to 100, after weights, lateness and exceptions. There is none while it is not final.
    pub score: Option<f64>,
    /// The most days by which an attempt that counts is known to be late.
    pub late_days: u64,
    /// The reason of the exception that set the score, if one did.
    pub set_because: Option<String>,
    pub problems: Vec<ProblemGrade>,
    /// The exceptions about the member's files, partners, times and points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<TeacherDecision>,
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
    /// Why it is not final, where the cause is no file of the member's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Message>,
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

fn adjusted(score: f64, points: f64) -> f64 {
    round_score((score + points).clamp(0.0, FULL_SCORE))
}

/// One of a member's results for a problem, with how late it is.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    result: &'a SubmissionResult,
    /// Its score before any penalty.
    score: f64,
    lateness: Lateness,
}

impl Attempt<'_> {
    fn is_judged(&self) -> bool {
        !self.result.has_judge_error()
    }

    fn has_known_time(&self) -> bool {
        self.result.time_in_doubt.is_none()
    }

    /// Returns the most that it may earn. An attempt that could not be judged may be perfect, so it
    /// counts unless another is sure to be as good.
    fn best_case_score(&self) -> f64 {
        let score = if self.is_judged() {
            self.score
        } else {
            FULL_SCORE
        };
        self.lateness.apply_to(score)
    }

    /// Orders attempts from the worst to the best. Of two that are otherwise equal, the later is worse.
    fn compare(&self, other: &Self) -> Ordering {
        self.best_case_score()
            .total_cmp(&other.best_case_score())
            .then(self.is_judged().cmp(&other.is_judged()))
            .then(self.has_known_time().cmp(&other.has_known_time()))
            .then(compare_merit(self.result, other.result))
            .then(other.lateness.days.cmp(&self.lateness.days))
            .then(other.lateness.is_late.cmp(&self.lateness.is_late))
    }
}

impl MemberGrade {
    /// Returns a member's grade, and adds what keeps it from being final to the `questions`.
    pub fn of<'a>(
        person: &'a Person,
        terms: &MemberTerms<'a>,
        finality: &Finality<'a>,
        questions: &mut Questions,
    ) -> Self {
        let member = person.member.as_str();
        let fixed_score = terms.setting_score(None);
        let mut problems = Vec::new();
        for weighted in &terms.assignment.problems {
            let (part, causes) = ProblemGrade::of(weighted, terms, finality);
            if fixed_score.is_none() && part.score.is_none() && part.weight > 0.0 {
                for cause in causes {
                    questions.add(cause, member, &part.problem);
                }
            }
            problems.push(part);
        }

        let score = match fixed_score {
            Some(exception) => exception.score,
            None => weighted_mean(problems.iter().map(|part| (part.score, part.weight))),
        };
        let late_days = problems.iter().map(|part| part.late_days).max();
        Self {
            member: member.to_owned(),
            id: person.number.clone(),
            score: score.map(|score| adjusted(score, terms.adjustment(None))),
            late_days: late_days.unwrap_or(0),
            set_because: fixed_score.map(|exception| exception.reason.clone()),
            problems,
            decisions: terms.decisions(),
        }
    }

    /// Returns whether an exception has set the whole grade below full marks, or has taken points.
    pub fn is_lowered_by_hand(&self) -> bool {
        let takes_points = |decision: &TeacherDecision| matches!(decision.kind, DecisionKind::Adjust(points) if points < 0.0);
        (self.set_because.is_some() && self.score < Some(FULL_SCORE))
            || self.decisions.iter().any(takes_points)
    }

    /// Returns how many of the problems are in this state.
    pub fn count(&self, state: WorkState) -> usize {
        self.problems
            .iter()
            .filter(|part| part.state == state)
            .count()
    }
}

/// Returns the mean of scores that each have a weight. There is none if one that has any weight is
/// lacking, or if none has any.
pub(super) fn weighted_mean(parts: impl Iterator<Item = (Option<f64>, f64)>) -> Option<f64> {
    let mut total = 0.0;
    let mut total_weight = 0.0;
    for (score, weight) in parts {
        if weight > 0.0 {
            total += score? * weight;
            total_weight += weight;
        }
    }
    (total_weight > 0.0).then(|| round_score(total / total_weight))
}

impl ProblemGrade {
    /// Returns a member's grade on one problem, with all that keeps it from being final.
    fn of<'a>(
        weighted: &'a Weighted,
        member_terms: &MemberTerms<'a>,
        finality: &Finality<'a>,
    ) -> (Self, Vec<Cause<'a>>) {
        let member = member_terms.member;
        let terms = member_terms.assignment;
        let work = &finality.work;
        let problem = weighted.problem.as_str();
        let extension = member_terms.extension(problem);
        let extended_due = extension.as_ref().and_then(|exception| exception.due);

        // `max_by` takes the last of equals, so reversing makes the first one count.
        let results = work.attempts(Some(member), problem);
        let best = results
            .iter()
            .map(|result| Attempt {
                result,
                score: result.score_under(terms.scoring),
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
            extension,
            set_because: None,
            withheld: None,
        };
        let standing = best.map(|best| Standing {
            result: best.result,
            score: best.best_case_score(),
            // The teacher's own deadline settles any date in the worksheet.
            has_penalty: best.lateness.penalty > 0.0
                && member_terms.teachers_extension(problem).is_none(),
            may_have_penalty: terms.late_penalty > Some(0.0),
        });
        let causes = finality.causes(member, problem, standing);
        match (causes.first(), best) {
            (Some(Cause::File(file)), _) => grade.path = Some(file.path.clone()),
            (Some(Cause::Owner(_)), _) => grade.withheld = Some(message::may_be_unmatched()),
            (Some(Cause::Worksheet(hold)), _) => grade.withheld = Some(hold.why.clone()),
            (Some(Cause::Tests(_)), _) => grade.withheld = Some(message::tests_need_the_teacher()),
            (Some(Cause::Time(_)), _) => grade.withheld = Some(message::time_is_not_known()),
            (_, Some(best)) => grade.count_attempt(best),
            (_, None) => {
                grade.state = WorkState::Missing;
                grade.raw_score = Some(0.0);
                grade.score = Some(0.0);
            }
        }

        if let Some(exception) = member_terms.setting_score(Some(problem)) {
            grade.score = exception.score;
            grade.penalty = 0.0;
            grade.set_because = Some(exception.reason.clone());
        }
        grade.score = grade
            .score
            .map(|score| adjusted(score, member_terms.adjustment(Some(problem))));
        (grade, causes)
    }

    /// Makes `attempt` the one that counts. One that could not be judged leaves the problem ungraded.
    fn count_attempt(&mut self, attempt: Attempt) {
        let Attempt {
            result,
            score,
            lateness,
        } = attempt;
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
            self.raw_score = Some(score);
            self.score = Some(lateness.apply_to(score));
        }
    }
}
