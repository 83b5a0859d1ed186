//! Works out a submission's score on one problem, from its tests and the problem's groups.
//!
//! How the scores of several problems become a grade is in `gradebook/grades.rs`.

use std::collections::HashMap;

use crate::course::{Acceptance, Aggregate, Group, Part};
use crate::gradebook::GroupResult;
use crate::judge::run::test_result::TestResult;
use crate::verdict::Verdict;

/// Returns a score from 0 to 100: the share of the points if the problem has any, and else the share
/// of the tests.
pub fn score(points: Option<f64>, max_points: Option<f64>, passed: usize, total: usize) -> f64 {
    let share = match (points, max_points) {
        (Some(points), Some(max)) if max > 0.0 => (points / max).clamp(0.0, 1.0),
        _ => passed as f64 / total.max(1) as f64,
    };
    (share * 10_000.0).round() / 100.0
}

/// Returns the points for these results, which are given by test name. With them come the results
/// of the groups that hold tests themselves, in order.
pub fn points<'a>(
    root: &Group,
    tests: impl Iterator<Item = (&'a str, &'a TestResult)>,
) -> (f64, Vec<GroupResult>) {
    let mut scorer = Scorer {
        tests: tests.collect(),
        groups: Vec::new(),
    };
    let total = scorer.score_group(root);
    (rounded(total.points), scorer.groups)
}

struct Scorer<'a> {
    tests: HashMap<&'a str, &'a TestResult>,
    groups: Vec<GroupResult>,
}

/// How one test or group did.
struct PartScore {
    is_accepted: bool,
    /// The verdict of the first failing test.
    verdict: Verdict,
    points: f64,
}

impl Scorer<'_> {
    fn verdict_of(&self, test: &str) -> Verdict {
        self.tests
            .get(test)
            .map_or(Verdict::Skip, |result| result.verdict)
    }

    fn score_test(&self, name: &str, full_points: f64, failed_points: f64) -> PartScore {
        let verdict = self.verdict_of(name);
        if verdict != Verdict::Ac {
            return PartScore {
                is_accepted: false,
                verdict,
                points: failed_points,
            };
        }
        let awarded_by_checker = self.tests.get(name).and_then(|result| result.points);
        PartScore {
            is_accepted: true,
            verdict,
            points: awarded_by_checker.unwrap_or(full_points),
        }
    }

    fn score_group(&mut self, group: &Group) -> PartScore {
        // A group is listed before those inside it, though they are scored first.
        let position = self.groups.len();
        let mut parts = Vec::new();
        for part in &group.parts {
            parts.push(match part {
                Part::Group(inner) => self.score_group(inner),
                Part::Test { name, points } => self.score_test(name, *points, group.failed_points),
            });
        }
        let added: Vec<Verdict> = group
            .added
            .iter()
            .map(|test| self.verdict_of(test))
            .collect();
        let meets_requirements = group
            .requires
            .iter()
            .all(|test| self.verdict_of(test) == Verdict::Ac);

        let verdicts = || {
            parts
                .iter()
                .map(|part| part.verdict)
                .chain(added.iter().copied())
        };
        let mut verdict = Verdict::of_all(verdicts());
        if verdict == Verdict::Ac
            && (!meets_requirements || verdicts().any(|verdict| verdict == Verdict::Skip))
        {
            verdict = Verdict::Skip;
        }

        if group.stops_at_failure
            && let Some(first_failure) = parts.iter().position(|part| !part.is_accepted)
        {
            parts.truncate(first_failure + 1);
        }
        let is_accepted = match group.acceptance {
            Acceptance::All => parts.iter().all(|part| part.is_accepted),
            Acceptance::Any => parts.is_empty() || parts.iter().any(|part| part.is_accepted),
            Acceptance::Always => true,
        };
        let mut points = 0.0;
        if is_accepted && meets_requirements {
            points = aggregate(group, verdict, &parts);
        }

        // A test that was added to the author's has no points of its own. Failing it costs an equal
        // share of the group's.
        let failed_added = added
            .iter()
            .filter(|verdict| **verdict != Verdict::Ac)
            .count();
        let test_count = (group.parts.len() + added.len()).max(1);
        points -= points * failed_added as f64 / test_count as f64;

        if group.own_tests().next().is_some() {
            let result = GroupResult {
                name: group.name.clone(),
                verdict,
                points: rounded(points),
                max_points: group.max,
            };
            self.groups.insert(position, result);
        }
        PartScore {
            is_accepted,
            verdict,
            points,
        }
    }
}

fn aggregate(group: &Group, verdict: Verdict, parts: &[PartScore]) -> f64 {
    match group.aggregate {
        Aggregate::PassFail if verdict == Verdict::Ac => group.max.unwrap_or(0.0),
        Aggregate::PassFail => 0.0,
        aggregate => {
            let points: Vec<_> = parts.iter().map(|part| part.points).collect();
            aggregate.of(&points)
        }
    }
}

/// Rounds points, so that thirds which add up to a whole give the whole.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

#[test]
fn the_score_is_the_share_of_the_points_or_else_of_the_tests() {
    for (points, max_points, passed, total, expected) in [
        (None, None, 1, 3, 33.33),
        (None, None, 0, 0, 0.0),
        (Some(30.0), Some(120.0), 3, 3, 25.0),
        (Some(130.0), Some(120.0), 0, 3, 100.0),
        (Some(-1.0), Some(120.0), 3, 3, 0.0),
        (Some(0.0), Some(0.0), 1, 2, 50.0),
    ] {
        assert_eq!(
            score(points, max_points, passed, total),
            expected,
            "{points:?}"
        );
    }
}

#[test]
fn each_way_of_scoring_gives_its_points() {
    use Acceptance::*;
    use Aggregate::*;
    // Three tests worth 1, 2 and 4, of which those marked `+` pass and those with no mark were not run.
    for (aggregate, acceptance, stops_at_failure, requires, marks, expected) in [
        (PassFail, All, false, None, "+++", 10.0),
        (PassFail, Always, false, None, "++-", 0.0),
        (PassFail, Always, false, None, "++", 0.0),
        (Sum, All, true, None, "+-+", 0.0),
        (PassFail, All, false, Some("missing"), "+++", 0.0),
        (Sum, Always, false, None, "-++", 6.0),
        (Sum, Always, false, Some("0"), "-++", 0.0),
        (Sum, Always, true, None, "+-+", 1.0),
        (Sum, All, false, None, "+-+", 0.0),
        (Sum, Any, false, None, "--+", 4.0),
        (Average, Always, false, None, "+-+", 1.666667),
        (Min, Always, false, None, "+++", 1.0),
        (Max, Always, false, None, "++-", 2.0),
    ] {
        let names = ["0", "1", "2"];
        let parts = names
            .iter()
            .zip([1.0, 2.0, 4.0])
            .map(|(name, points)| Part::Test {
                name: name.to_string(),
                points,
            });
        let requires = requires.into_iter().map(str::to_owned).collect();
        let group = Group {
            parts: parts.collect(),
            aggregate,
            acceptance,
            stops_at_failure,
            requires,
            max: Some(10.0),
            ..Group::default()
        };
        let results: Vec<_> = marks
            .chars()
            .map(|mark| {
                TestResult::unmeasured(if mark == '+' {
                    Verdict::Ac
                } else {
                    Verdict::Wa
                })
            })
            .collect();
        assert_eq!(
            points(&group, names.into_iter().zip(&results)).0,
            expected,
            "{aggregate:?} {acceptance:?} {marks}"
        );
    }
}

#[test]
fn a_group_that_passed_only_what_was_run_or_lacks_what_it_requires_is_skipped() {
    let passed = TestResult::unmeasured(Verdict::Ac);
    for (tests, requires, verdict) in [
        (&["a"][..], "a", Verdict::Ac),
        (&["a", "b"], "a", Verdict::Skip),
        (&["a"], "b", Verdict::Skip),
    ] {
        let parts = tests
            .iter()
            .map(|name| Part::Test {
                name: name.to_string(),
                points: 0.0,
            })
            .collect();
        let group = Group {
            parts,
            requires: [requires.to_owned()].into_iter().collect(),
            ..Group::default()
        };
        assert_eq!(
            points(&group, [("a", &passed)].into_iter()).1[0].verdict,
            verdict,
            "{tests:?} {requires}"
        );
    }
}
