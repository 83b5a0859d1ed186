//! Decides which of a failing submission's tests are skipped.
//!
//! A test is skipped or not by the results of earlier tests alone, and a failure only ever adds
//! to those skipped, so the outcome is the same however many tests ran ahead.

use std::collections::{BTreeSet, HashMap};

use crate::course::Group;
use crate::verdict::Verdict;

const TIMEOUTS: usize = 3;

/// When a failing submission's remaining tests are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopPolicy {
    FirstFailure,
    /// Timeouts are counted within each scored group, and no test is skipped that could earn points.
    ThirdTimeout,
    /// Tests are skipped as after the third timeout, but only where that cannot lower the score.
    KeepScore,
    AllTests,
}

pub struct Stopping {
    policy: StopPolicy,
    /// The groups that need each test. Those that no group needs share group 0.
    groups: Vec<Vec<usize>>,
    /// The groups that go on whatever happens.
    unstoppable: BTreeSet<usize>,
    /// The tests that count towards stopping each group.
    strikes: HashMap<usize, BTreeSet<usize>>,
}

impl Stopping {
    pub fn new<'a>(
        policy: StopPolicy,
        tests: impl Iterator<Item = &'a str>,
        scoring: Option<&Group>,
    ) -> Self {
        let policy = match policy {
            StopPolicy::KeepScore
                if scoring.is_some_and(|root| root.max.is_some_and(|most| most > 0.0)) =>
            {
                StopPolicy::ThirdTimeout
            }
            other => other,
        };
        let scored = match scoring {
            Some(root) if policy == StopPolicy::ThirdTimeout => root.all(),
            _ => Vec::new(),
        };
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (number, group) in (1..).zip(&scored) {
            let tests = group
                .own_tests()
                .chain(group.added.iter().map(String::as_str));
            tests.for_each(|name| by_name.entry(name).or_default().push(number));
        }
        // A required test that lies in a group is skipped only after that group has failed. One that
        // lies in none, such as a sample, is needed by the groups that require it.
        let in_a_group: BTreeSet<&str> = by_name.keys().copied().collect();
        for (number, group) in (1..).zip(&scored) {
            let loose = group
                .requires
                .iter()
                .filter(|name| !in_a_group.contains(name.as_str()));
            loose.for_each(|name| by_name.entry(name).or_default().push(number));
        }
        let unstoppable = (1..)
            .zip(&scored)
            .filter(|(_, group)| !group.is_settled_by_a_failure());
        Self {
            policy,
            groups: tests
                .map(|name| by_name.remove(name).unwrap_or(vec![0]))
                .collect(),
            unstoppable: unstoppable.map(|(number, _)| number).collect(),
            strikes: HashMap::new(),
        }
    }

    pub fn record(&mut self, test: usize, verdict: Verdict) {
        let is_strike = match self.policy {
            StopPolicy::FirstFailure => verdict.is_failure(),
            StopPolicy::ThirdTimeout => verdict == Verdict::Tle,
            StopPolicy::KeepScore | StopPolicy::AllTests => false,
        };
        if is_strike {
            for &group in self.groups[test]
                .iter()
                .filter(|group| !self.unstoppable.contains(group))
            {
                self.strikes.entry(group).or_default().insert(test);
            }
        }
    }

    /// Returns whether a test is skipped. One that several groups share is needed while any goes on.
    pub fn skips(&self, test: usize) -> bool {
        let allowed = if self.policy == StopPolicy::FirstFailure {
            1
        } else {
            TIMEOUTS
        };
        let has_stopped = |group| {
            self.strikes
                .get(group)
                .is_some_and(|strikes| strikes.range(..test).nth(allowed - 1).is_some())
        };
        self.groups[test].iter().all(has_stopped)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::course::{Acceptance, Aggregate, Part};
    use crate::judge::grade::scoring;
    use crate::judge::run::test_result::TestResult;

    const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

    fn verdicts(marks: &str) -> Vec<Verdict> {
        marks
            .chars()
            .map(|mark| [Verdict::Ac, Verdict::Wa, Verdict::Tle][".WT".find(mark).unwrap()])
            .collect()
    }

    /// Returns the verdicts after skipping, when the tests finish from the last to the first.
    fn stopped(policy: StopPolicy, verdicts: &[Verdict], scoring: Option<&Group>) -> Vec<Verdict> {
        let mut stopping = Stopping::new(policy, NAMES.into_iter().take(verdicts.len()), scoring);
        verdicts
            .iter()
            .enumerate()
            .rev()
            .for_each(|(test, verdict)| stopping.record(test, *verdict));
        verdicts
            .iter()
            .enumerate()
            .map(|(test, verdict)| {
                if stopping.skips(test) {
                    Verdict::Skip
                } else {
                    *verdict
                }
            })
            .collect()
    }

    #[test]
    fn each_policy_skips_from_its_own_point_on() {
        for (policy, marks, kept) in [
            (StopPolicy::FirstFailure, "..W.T", 3),
            (StopPolicy::ThirdTimeout, "TWT.WT..T", 6),
            (StopPolicy::ThirdTimeout, "WWWWTT..", 8),
            (StopPolicy::AllTests, "TTTT.", 5),
        ] {
            let after = stopped(policy, &verdicts(marks), None);
            assert_eq!(
                after
                    .iter()
                    .position(|verdict| *verdict == Verdict::Skip)
                    .unwrap_or(marks.len()),
                kept,
                "{marks}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(23), ..ProptestConfig::default() })]

        #[test]
        fn skipping_after_timeouts_never_costs_points(
            marks in "[.TT]{12}",
            shapes in prop::collection::vec((0..5usize, 0..3usize, any::<bool>(), any::<bool>()), 2),
            loose in 0..5usize,
        ) {
            let aggregates = [Aggregate::PassFail, Aggregate::Sum, Aggregate::Average, Aggregate::Min, Aggregate::Max];
            let acceptances = [Acceptance::All, Acceptance::Any, Acceptance::Always];
            let groups = shapes.iter().zip([loose..7, 7..12]).map(|(&(aggregate, acceptance, stops, requires), own)| Part::Group(Group {
                parts: NAMES[own.clone()].iter().map(|name| Part::Test { name: name.to_string(), points: 1.0 }).collect(),
                aggregate: aggregates[aggregate],
                acceptance: acceptances[acceptance],
                stops_at_failure: stops,
                requires: NAMES[..if requires { own.start } else { 0 }].iter().map(|name| name.to_string()).collect(),
                max: Some(10.0),
                ..Group::default()
            }));
            let root = Group { parts: groups.collect(), aggregate: Aggregate::Sum, acceptance: Acceptance::Always, ..Group::default() };
            let points = |verdicts: Vec<Verdict>| {
                let results: Vec<_> = verdicts.into_iter().map(TestResult::bare).collect();
                scoring::points(&root, NAMES.into_iter().zip(&results)).0
            };
            let all = verdicts(&marks);
            prop_assert_eq!(points(stopped(StopPolicy::ThirdTimeout, &all, Some(&root))), points(all));
        }
    }
}
