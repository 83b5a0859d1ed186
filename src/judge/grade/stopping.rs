//! Decides which of a failing submission's tests are skipped.
//!
//! Whether a test is skipped depends on the results of earlier tests alone, and a failure can only
//! cause more to be skipped. So the outcome is the same however many tests ran in parallel.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::course::Group;
use crate::verdict::Verdict;

const MAX_TIMEOUTS: usize = 3;
/// The number of the group that holds the tests which no scored group needs.
const UNSCORED: usize = 0;

/// When a failing submission's remaining tests are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// For each test, the numbers of the groups that need it.
    groups_by_test: Vec<Vec<usize>>,
    /// The groups that go on whatever happens, since each further test may earn points.
    never_stopped: BTreeSet<usize>,
    /// For each group, the failed tests that count towards stopping it.
    failures_by_group: HashMap<usize, BTreeSet<usize>>,
}

impl Stopping {
    pub fn new<'a>(
        mut policy: StopPolicy,
        tests: impl Iterator<Item = &'a str>,
        scoring: Option<&Group>,
    ) -> Self {
        // Without points the score is the share of tests that pass, so every test matters.
        let has_points = scoring.is_some_and(|root| root.max.is_some_and(|max| max > 0.0));
        if policy == StopPolicy::KeepScore && has_points {
            policy = StopPolicy::ThirdTimeout;
        }
        let groups = match scoring {
            Some(root) if policy == StopPolicy::ThirdTimeout => root.all(),
            _ => Vec::new(),
        };

        let mut groups_by_name = groups_that_need_each_test(&groups);
        let groups_by_test = tests
            .map(|name| groups_by_name.remove(name).unwrap_or(vec![UNSCORED]))
            .collect();
        let mut never_stopped = BTreeSet::new();
        for (number, group) in (1..).zip(&groups) {
            if !group.is_settled_by_a_failure() {
                never_stopped.insert(number);
            }
        }
        Self {
            policy,
            groups_by_test,
            never_stopped,
            failures_by_group: HashMap::new(),
        }
    }

    pub fn record(&mut self, test: usize, verdict: Verdict) {
        let counts = match self.policy {
            StopPolicy::FirstFailure => verdict.is_failure(),
            StopPolicy::ThirdTimeout => verdict == Verdict::Tle,
            StopPolicy::KeepScore | StopPolicy::AllTests => false,
        };
        if !counts {
            return;
        }
        for &group in &self.groups_by_test[test] {
            if !self.never_stopped.contains(&group) {
                self.failures_by_group
                    .entry(group)
                    .or_default()
                    .insert(test);
            }
        }
    }

    /// Returns whether a test is skipped, which it is once every group that needs it has stopped.
    pub fn skips(&self, test: usize) -> bool {
        self.groups_by_test[test]
            .iter()
            .all(|&group| self.has_stopped_before(group, test))
    }

    fn has_stopped_before(&self, group: usize, test: usize) -> bool {
        let Some(failures) = self.failures_by_group.get(&group) else {
            return false;
        };
        let limit = if self.policy == StopPolicy::FirstFailure {
            1
        } else {
            MAX_TIMEOUTS
        };
        failures.range(..test).take(limit).count() == limit
    }
}

/// Returns, by test name, the numbers of the groups that need the test. They count from 1.
fn groups_that_need_each_test<'a>(groups: &[&'a Group]) -> HashMap<&'a str, Vec<usize>> {
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
    for (number, group) in (1..).zip(groups) {
        for name in group
            .own_tests()
            .chain(group.added.iter().map(String::as_str))
        {
            by_name.entry(name).or_default().push(number);
        }
    }

    // A required test that is in a group is skipped only after that group has failed. One that is
    // in no group, such as a sample, is needed by the groups that require it.
    let in_a_group: BTreeSet<&str> = by_name.keys().copied().collect();
    for (number, group) in (1..).zip(groups) {
        for name in group.requires.iter() {
            if !in_a_group.contains(name.as_str()) {
                by_name.entry(name).or_default().push(number);
            }
        }
    }
    by_name
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::course::{Acceptance, Aggregate, Part};
    use crate::judge::grade::scoring;
    use crate::judge::run::test_result::TestResult;

    const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

    fn verdicts(marks: &str) -> Vec<Verdict> {
        let verdict = |mark| match mark {
            'W' => Verdict::Wa,
            'T' => Verdict::Tle,
            _ => Verdict::Ac,
        };
        marks.chars().map(verdict).collect()
    }

    /// Returns the verdicts after skipping, when the tests finish from the last to the first.
    fn stopped(
        policy: StopPolicy,
        mut verdicts: Vec<Verdict>,
        scoring: Option<&Group>,
    ) -> Vec<Verdict> {
        let mut stopping = Stopping::new(policy, NAMES.into_iter().take(verdicts.len()), scoring);
        for (test, verdict) in verdicts.iter().enumerate().rev() {
            stopping.record(test, *verdict);
        }
        for (test, verdict) in verdicts.iter_mut().enumerate() {
            if stopping.skips(test) {
                *verdict = Verdict::Skip;
            }
        }
        verdicts
    }

    #[test]
    fn each_policy_skips_from_its_own_point_on() {
        for (policy, marks, expected) in [
            (StopPolicy::FirstFailure, "..W.T", 3),
            (StopPolicy::ThirdTimeout, "TWT.WT..T", 6),
            (StopPolicy::ThirdTimeout, "WWWWTT..", 8),
            (StopPolicy::AllTests, "TTTT.", 5),
        ] {
            let after = stopped(policy, verdicts(marks), None);
            let kept = after
                .iter()
                .take_while(|verdict| **verdict != Verdict::Skip);
            assert_eq!(kept.count(), expected, "{marks}");
        }
    }

    /// Returns groups of these tests, with any way of scoring. Some require all earlier tests.
    fn any_group(tests: Range<usize>) -> impl Strategy<Value = Group> {
        let aggregates = select(vec![
            Aggregate::PassFail,
            Aggregate::Sum,
            Aggregate::Average,
            Aggregate::Min,
            Aggregate::Max,
        ]);
        let acceptances = select(vec![Acceptance::All, Acceptance::Any, Acceptance::Always]);
        let choices = (aggregates, acceptances, any::<bool>(), any::<bool>());
        choices.prop_map(
            move |(aggregate, acceptance, stops_at_failure, requires_earlier)| {
                let required = if requires_earlier {
                    &NAMES[..tests.start]
                } else {
                    &[]
                };
                let part = |name: &&str| Part::Test {
                    name: name.to_string(),
                    points: 1.0,
                };
                Group {
                    parts: NAMES[tests.clone()].iter().map(part).collect(),
                    aggregate,
                    acceptance,
                    stops_at_failure,
                    requires: required.iter().map(|name| name.to_string()).collect(),
                    max: Some(10.0),
                    ..Group::default()
                }
            },
        )
    }

    fn points(root: &Group, verdicts: Vec<Verdict>) -> f64 {
        let results: Vec<_> = verdicts.into_iter().map(TestResult::unmeasured).collect();
        scoring::points(root, NAMES.into_iter().zip(&results)).0
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(23),
            ..ProptestConfig::default()
        })]

        #[test]
        fn skipping_after_timeouts_never_costs_points(
            marks in "[.TT]{12}",
            first in (0..5usize).prop_flat_map(|ungrouped| any_group(ungrouped..7)),
            second in any_group(7..12),
        ) {
            let root = Group {
                parts: vec![Part::Group(first), Part::Group(second)],
                aggregate: Aggregate::Sum,
                acceptance: Acceptance::Always,
                ..Group::default()
            };
            let after = stopped(StopPolicy::ThirdTimeout, verdicts(&marks), Some(&root));
            prop_assert_eq!(points(&root, after), points(&root, verdicts(&marks)));
        }
    }
}
