//! Ranks a member's attempts at one problem.

use std::cmp::{Ordering, Reverse};

use super::submission::SubmissionResult;
use crate::verdict::Verdict;

/// The first thing by which attempts are ranked. The worst comes first.
#[derive(PartialEq, PartialOrd)]
enum Tier {
    Imperfect,
    /// An attempt that could not be judged may be better than any that is short of perfect.
    NotJudged,
    Perfect,
}

/// What attempts are ranked by. The fields are compared in order, and greater is better.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    tier: Tier,
    /// Where fewer points are better, a failure's 0 must not beat an accepted attempt.
    is_accepted_minimum: bool,
    /// The points, negated where fewer are better.
    points: Option<f64>,
    score: f64,
    is_accepted: bool,
    verdict: Reverse<Verdict>,
}

/// Orders a member's attempts at one problem from the worst to the best.
pub fn compare_merit(a: &SubmissionResult, b: &SubmissionResult) -> Ordering {
    merit(a).partial_cmp(&merit(b)).unwrap_or(Ordering::Equal)
}

fn merit(result: &SubmissionResult) -> Merit {
    let is_accepted = result.verdict == Verdict::Ac;
    // Points that have no maximum can always be beaten.
    let is_unbounded = result.points.is_some() && result.max_points.is_none();
    let tier = if result.has_judge_error() {
        Tier::NotJudged
    } else if is_accepted && result.score >= 100.0 && !is_unbounded {
        Tier::Perfect
    } else {
        Tier::Imperfect
    };

    Merit {
        tier,
        is_accepted_minimum: result.minimises && is_accepted,
        points: result
            .points
            .map(|points| if result.minimises { -points } else { points }),
        score: result.score,
        is_accepted,
        verdict: Reverse(result.verdict),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::gradebook::submission::tests::result;

    fn plain(verdict: &str, score: u32) -> SubmissionResult {
        result(json!({ "verdict": verdict, "score": score }))
    }

    fn scored(verdict: &str, points: u32) -> SubmissionResult {
        result(json!({ "verdict": verdict, "score": points, "points": points, "max_points": 100 }))
    }

    fn maximising(verdict: &str, points: u32) -> SubmissionResult {
        result(json!({ "verdict": verdict, "score": 100, "points": points }))
    }

    fn minimising(verdict: &str, points: u32) -> SubmissionResult {
        result(json!({ "verdict": verdict, "score": 100, "points": points, "minimises": true }))
    }

    #[test]
    fn attempts_rank_by_what_they_earn_and_only_a_perfect_one_beats_one_that_was_not_judged() {
        for worst_first in [
            vec![
                plain("WA", 10),
                plain("TLE", 50),
                plain("WA", 100),
                plain("JE", 0),
                plain("AC", 100),
            ],
            vec![
                scored("AC", 30),
                scored("WA", 60),
                scored("AC", 60),
                scored("WA", 100),
                plain("JE", 0),
                scored("AC", 100),
            ],
            vec![maximising("AC", 5), maximising("WA", 9), plain("JE", 0)],
            vec![
                minimising("WA", 0),
                minimising("AC", 9),
                minimising("AC", 5),
            ],
        ] {
            for pair in worst_first.windows(2) {
                assert_eq!(
                    compare_merit(&pair[0], &pair[1]),
                    Ordering::Less,
                    "{pair:?}"
                );
            }
        }
    }
}
