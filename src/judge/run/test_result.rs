//! One solution's result on one test.

use serde::{Deserialize, Serialize};

use crate::error::Blame;
use crate::files::blob::Blob;
use crate::gradebook::Excerpt;
use crate::message::Message;
use crate::verdict::Verdict;

#[derive(Clone, Serialize, Deserialize)]
pub struct TestResult {
    pub verdict: Verdict,
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// The points that a checker awarded.
    pub points: Option<f64>,
    /// What shows a failure. A pass has none.
    pub evidence: Option<Box<Evidence>>,
    /// Whether the machine may have had a hand in how it ended.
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
    pub is_too_deep: bool,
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
    pub fn bare(verdict: Verdict) -> Self {
        let (cpu_ms, wall_ms, memory_kib) = (0, 0, 0);
        Self {
            verdict,
            cpu_ms,
            wall_ms,
            memory_kib,
            points: None,
            evidence: None,
            is_disturbed: false,
            is_cached: false,
        }
    }

    pub fn judge_error(blame: Blame, why: Message) -> Self {
        let (line, actual, stderr, expected_at, output) = Default::default();
        let evidence = Evidence {
            why,
            blame: Some(blame),
            hint: None,
            is_too_deep: false,
            line,
            actual,
            stderr,
            expected_at,
            output,
        };
        Self {
            evidence: Some(evidence.into()),
            ..Self::bare(Verdict::Je)
        }
    }

    pub fn blame(&self) -> Option<Blame> {
        self.evidence.as_ref()?.blame
    }

    pub fn line(&self) -> Option<u32> {
        self.evidence.as_ref()?.line
    }

    /// Returns the same without the whole output, of which a submission's tests would hold too much.
    #[must_use]
    pub fn without_output(mut self) -> Self {
        if let Some(evidence) = &mut self.evidence {
            evidence.output = Blob::default();
        }
        self
    }
}
