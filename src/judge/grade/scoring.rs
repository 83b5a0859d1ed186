//! Adds up a submission's points over a problem's groups.

use std::collections::HashMap;

use crate::course::{Acceptance, Aggregate, Group, Part};
use crate::gradebook::GroupResult;
use crate::judge::run::test_result::TestResult;
use crate::verdict::Verdict;

struct Scorer<'a> {
    tests: HashMap<&'a str, &'a TestResult>,
    groups: Vec<GroupResult>,
}

struct Score {
    is_accepted: bool,
    /// The verdict of the first failing test.
    verdict: Verdict,
    points: f64,
}

/// Returns the points for these results by test name, and in order the groups that hold tests themselves.
pub fn points<'a>(
    root: &Group,
    tests: impl Iterator<Item = (&'a str, &'a TestResult)>,
) -> (f64, Vec<GroupResult>) {
    let mut scorer = Scorer {
        tests: tests.collect(),
        groups: Vec::new(),
    };
    (rounded(scorer.group(root).points), scorer.groups)
}

impl Scorer<'_> {
    fn verdict(&self, test: &str) -> Verdict {
        self.tests
            .get(test)
            .map_or(Verdict::Skip, |result| result.verdict)
    }

    fn part(&mut self, part: &Part, group: &Group) -> Score {
        match part {
            Part::Group(inner) => self.group(inner),
            Part::Test { name, points } => {
                let verdict = self.verdict(name);
                let awarded = self
                    .tests
                    .get(name.as_str())
                    .and_then(|result| result.points);
                let is_accepted = verdict == Verdict::Ac;
                Score {
                    is_accepted,
                    verdict,
                    points: if is_accepted {
                        awarded.unwrap_or(*points)
                    } else {
                        group.failed_points
                    },
                }
            }
        }
    }

    fn group(&mut self, group: &Group) -> Score {
        let place = self.groups.len();
        let mut parts: Vec<Score> = group
            .parts
            .iter()
            .map(|part| self.part(part, group))
            .collect();
        let added: Vec<Verdict> = group.added.iter().map(|test| self.verdict(test)).collect();
        let verdicts = || {
            parts
                .iter()
                .map(|part| part.verdict)
                .chain(added.iter().copied())
        };
        let is_met = group
            .requires
            .iter()
            .all(|test| self.verdict(test) == Verdict::Ac);
        let verdict = match Verdict::of_all(verdicts()) {
            Verdict::Ac if !is_met || verdicts().any(|verdict| verdict == Verdict::Skip) => {
                Verdict::Skip
            }
            verdict => verdict,
        };
        if group.stops_at_failure
            && let Some(failure) = parts.iter().position(|part| !part.is_accepted)
        {
            parts.truncate(failure + 1);
        }
        let is_accepted = match group.acceptance {
            Acceptance::All => parts.iter().all(|part| part.is_accepted),
            Acceptance::Any => parts.is_empty() || parts.iter().any(|part| part.is_accepted),
            Acceptance::Always => true,
        };
        let points = match group.aggregate {
            _ if !is_met || !is_accepted => 0.0,
            Aggregate::PassFail if verdict == Verdict::Ac => group.max.unwrap_or(0.0),
            Aggregate::PassFail => 0.0,
            aggregate => aggregate.of(&parts.iter().map(|part| part.points).collect::<Vec<_>>()),
        };
        let missed = added
            .iter()
            .filter(|verdict| **verdict != Verdict::Ac)
            .count();
        let points =
            points - points * missed as f64 / (group.parts.len() + added.len()).max(1) as f64;
        if group.own_tests().next().is_some() {
            let result = GroupResult {
                name: group.name.clone(),
                verdict,
                points: rounded(points),
                max_points: group.max,
            };
            self.groups.insert(place, result);
        }
        Score {
            is_accepted,
            verdict,
            points,
        }
    }
}

/// Rounds points, so that thirds which add up to a whole give the whole.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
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
                TestResult::bare(if mark == '+' {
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
    let passed = TestResult::bare(Verdict::Ac);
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
