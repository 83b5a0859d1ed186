//! Keeps one solution's results on one problem, so that grading again costs only what changed.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, SystemTime};

use super::case::Case;
use super::run::limits::OVERTIME;
use super::run::test_result::TestResult;
use crate::cache::{Cache, Key};
use crate::error::Result;
use crate::text::units::millis;
use crate::threads::memo::lock;
use crate::verdict::Verdict;

/// From this share of the time limit on, another run might well get another verdict.
const CLOSE: f64 = 0.8;

/// The number that tells this grading's results from earlier ones. Only the earlier are used, so
/// whether a result is cached never depends on which of two equal submissions came first.
static GRADING: LazyLock<u64> = LazyLock::new(|| {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| time.as_nanos() as u64)
});

/// How the cache is used for results. Builds and generated tests are always kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CachePolicy {
    Off,
    /// Everything runs, and its results are kept.
    Refresh,
    Reuse,
}

pub struct ResultCache<'a> {
    cache: &'a Cache,
    key: Key,
    policy: CachePolicy,
    time_limit: Duration,
    /// The results of earlier gradings by test, each with the number of its grading.
    earlier: HashMap<Key, (u64, TestResult)>,
    /// The results of this grading. One that is not to be kept is `None`, and replaces any that was.
    fresh: Mutex<HashMap<Key, Option<TestResult>>>,
}

impl<'a> ResultCache<'a> {
    /// Opens the results under `key`, which must cover all that decides them but the tests.
    pub fn open(cache: &'a Cache, key: Key, policy: CachePolicy, time_limit: Duration) -> Self {
        let stored: Option<Vec<(Key, (u64, TestResult))>> = (policy == CachePolicy::Reuse)
            .then(|| cache.get(key))
            .flatten();
        let earlier = stored
            .into_iter()
            .flatten()
            .filter(|(_, (grading, _))| *grading != *GRADING)
            .collect();
        Self {
            cache,
            key,
            policy,
            time_limit,
            earlier,
            fresh: Mutex::default(),
        }
    }

    pub fn get_or_run(
        &self,
        case: &Case,
        run: impl FnOnce() -> Result<TestResult>,
    ) -> Result<TestResult> {
        let key = case.key();
        if let Some((_, result)) = self.earlier.get(&key) {
            return Ok(TestResult {
                is_cached: true,
                ..result.clone()
            });
        }
        let result = run()?;
        lock(&self.fresh).insert(
            key,
            is_lasting(&result, self.time_limit).then(|| result.clone()),
        );
        Ok(result)
    }

    /// Stores the results on the tests that the problem has now.
    pub fn save(&self, cases: &[Case]) -> Result<()> {
        let fresh = lock(&self.fresh);
        if self.policy == CachePolicy::Off || fresh.is_empty() {
            return Ok(());
        }
        let entry = |key: Key| match fresh.get(&key) {
            Some(result) => Some((key, (*GRADING, result.as_ref()?))),
            None => self
                .earlier
                .get(&key)
                .map(|(grading, result)| (key, (*grading, result))),
        };
        self.cache.put(
            self.key,
            &cases
                .iter()
                .map(Case::key)
                .filter_map(entry)
                .collect::<Vec<_>>(),
        )
    }
}

/// Returns whether another run would surely give the same verdict.
fn is_lasting(result: &TestResult, time_limit: Duration) -> bool {
    let [close, overtime] = [CLOSE, OVERTIME].map(|share| millis(time_limit.mul_f64(share)));
    result.verdict != Verdict::Je
        && !result.is_disturbed
        && !(close..overtime).contains(&result.cpu_ms)
}

#[test]
fn a_judge_error_a_disturbed_run_and_a_close_time_do_not_last() {
    use Verdict::{Ac, Je, Tle, Wa};
    for (verdict, cpu_ms, is_disturbed, lasts) in [
        (Ac, 799, false, true),
        (Ac, 800, false, false),
        (Wa, 0, false, true),
        (Tle, 1249, false, false),
        (Tle, 1250, false, true),
        (Tle, 0, true, false),
        (Je, 0, false, false),
    ] {
        let result = TestResult {
            cpu_ms,
            is_disturbed,
            ..TestResult::bare(verdict)
        };
        assert_eq!(
            is_lasting(&result, Duration::from_secs(1)),
            lasts,
            "{verdict:?} at {cpu_ms} ms"
        );
    }
}
