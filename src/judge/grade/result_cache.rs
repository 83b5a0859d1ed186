//! Keeps one solution's results on one problem, so that grading again costs only what changed.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::cache::{Cache, Key};
use crate::error::Result;
use crate::judge::case::Case;
use crate::judge::run::test_result::TestResult;
use crate::threads::memo::lock;
use crate::verdict::Verdict;

/// The number that tells this command's results from earlier ones. Only earlier ones are reused, so
/// whether a result is cached never depends on which of two equal submissions was graded first.
static THIS_COMMAND: LazyLock<u64> = LazyLock::new(|| {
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

#[derive(Clone, Serialize, Deserialize)]
struct StoredResult {
    test: Key,
    /// The number of the command that ran the test.
    command: u64,
    result: TestResult,
}

pub struct ResultCache<'a> {
    cache: &'a Cache,
    key: Key,
    policy: CachePolicy,
    time_limit: Duration,
    /// The results of earlier commands, by test.
    earlier: HashMap<Key, StoredResult>,
    /// The results of this command. `None` stands for one that is not to be kept.
    fresh: Mutex<HashMap<Key, Option<TestResult>>>,
}

impl<'a> ResultCache<'a> {
    /// Opens the results under `key`, which must cover all that decides them but the tests.
    pub fn open(cache: &'a Cache, key: Key, policy: CachePolicy, time_limit: Duration) -> Self {
        let mut earlier = HashMap::new();
        if policy == CachePolicy::Reuse {
            for stored in cache.get::<Vec<StoredResult>>(key).unwrap_or_default() {
                if stored.command != *THIS_COMMAND {
                    earlier.insert(stored.test, stored);
                }
            }
        }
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
        let test = case.key();
        if let Some(stored) = self.earlier.get(&test) {
            return Ok(TestResult {
                is_cached: true,
                ..stored.result.clone()
            });
        }
        let result = run()?;
        let kept = is_repeatable(&result, self.time_limit).then(|| result.clone());
        lock(&self.fresh).insert(test, kept);
        Ok(result)
    }

    /// Stores the results on the tests that the problem has now.
    pub fn save(&self, cases: &[Case]) -> Result<()> {
        let fresh = lock(&self.fresh);
        if self.policy == CachePolicy::Off || fresh.is_empty() {
            return Ok(());
        }
        let mut results = Vec::new();
        for test in cases.iter().map(Case::key) {
            match fresh.get(&test) {
                Some(Some(result)) => results.push(StoredResult {
                    test,
                    command: *THIS_COMMAND,
                    result: result.clone(),
                }),
                Some(None) => {}
                None => results.extend(self.earlier.get(&test).cloned()),
            }
        }
        self.cache.put(self.key, &results)
    }
}

/// Returns whether another run would surely give the same verdict.
fn is_repeatable(result: &TestResult, time_limit: Duration) -> bool {
    result.verdict != Verdict::Je && !result.is_disturbed && !result.is_close_to(time_limit)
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
            ..TestResult::unmeasured(verdict)
        };
        assert_eq!(
            is_repeatable(&result, Duration::from_secs(1)),
            lasts,
            "{verdict:?} at {cpu_ms} ms"
        );
    }
}
