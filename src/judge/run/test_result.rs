//! One solution's result on one test.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::{CLOSE_TO_LIMIT, OVERTIME};
use crate::cache::Key;
use crate::error::Blame;
use crate::files::blob::Blob;
use crate::gradebook::Excerpt;
use crate::message::Message;
use crate::text::units::millis;
use crate::verdict::Verdict;

#[derive(Clone, Serialize, Deserialize)]
pub struct TestResult {
    pub verdict: Verdict,
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// The points that a checker awarded.
    pub points: Option<f64>,
    /// The key of the output, if it was checked and is not large.
    pub output_key: Option<Key>,
    /// What shows a failure. A pass has none.
    pub evidence: Option<Box<Evidence>>,
    /// Whether the machine may have affected how the run ended.
    #[serde(skip)]
    pub is_disturbed: bool,
    #[serde(skip)]
    pub is_cached: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Evidence {
    pub why: Message,
    /// Whose fault it is, for a judge error.
    pub blame: Option<Blame>,
    /// The line of the source at which it crashed.
    pub line: Option<u32>,
    pub hint: Option<Message>,
    /// Whether its runtime refused a recursion as too deep.
    pub hit_recursion_limit: bool,
    /// The output around the first difference.
    pub actual: Excerpt,
    pub stderr: String,
    /// The offset in the answer of the first difference.
    pub expected_at: Option<u64>,
    /// All that the run printed.
    #[serde(skip)]
    pub output: Blob,
}

impl TestResult {
    /// Returns a result with nothing measured.
    pub fn unmeasured(verdict: Verdict) -> Self {
        Self {
            verdict,
            cpu_ms: 0,
            wall_ms: 0,
            memory_kib: 0,
            points: None,
            output_key: None,
            evidence: None,
            is_disturbed: false,
            is_cached: false,
        }
    }

    pub fn judge_error(blame: Blame, why: Message) -> Self {
        let evidence = Evidence {
            why,
            blame: Some(blame),
            line: None,
            hint: None,
            hit_recursion_limit: false,
            actual: Excerpt::default(),
            stderr: String::new(),
            expected_at: None,
            output: Blob::default(),
        };
        Self {
            evidence: Some(Box::new(evidence)),
            ..Self::unmeasured(Verdict::Je)
        }
    }

    /// Returns whether its time is so near the limit that another run might get another verdict.
    pub fn is_close_to(&self, time_limit: Duration) -> bool {
        let close_times =
            millis(time_limit.mul_f64(CLOSE_TO_LIMIT))..millis(time_limit.mul_f64(OVERTIME));
        close_times.contains(&self.cpu_ms)
    }

    pub fn blame(&self) -> Option<Blame> {
        self.evidence.as_ref()?.blame
    }

    pub fn line(&self) -> Option<u32> {
        self.evidence.as_ref()?.line
    }

    /// Returns whether the test might pass on another runtime of the same language. A program that
    /// timed out while sleeping would do so on any.
    pub fn may_pass_on_fallback(&self, time_limit_ms: u64) -> bool {
        let hit_recursion_limit = self
            .evidence
            .as_ref()
            .is_some_and(|evidence| evidence.hit_recursion_limit);
        hit_recursion_limit || (self.verdict == Verdict::Tle && self.cpu_ms >= time_limit_ms)
    }

    /// Drops the whole output, since keeping it for every test would take too much space.
    #[must_use]
    pub fn without_output(mut self) -> Self {
        if let Some(evidence) = &mut self.evidence {
            evidence.output = Blob::default();
        }
        self
    }
}
