//! The whole of a grading's results. With its reasons put into words, it is the JSON report.

use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;
use crate::base::error::{Blame, Diagnostic};
use crate::base::{localized::Localized, names, skip::Skipped, text, verdict::Verdict};
use crate::reason::Reason;
use crate::sandbox::Level;

pub const SCHEMA: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
pub struct Gradebook {
    pub schema: u32,
    pub sandbox: Level,
    pub results: Vec<SubmissionResult>,
    pub skipped: Vec<Skipped>,
    #[serde(default)]
    pub members: Vec<String>,
    #[serde(default)]
    pub problems: Vec<ProblemInfo>,
    #[serde(default)]
    pub errors: Vec<Diagnostic>,
    #[serde(default)]
    pub warnings: Vec<Diagnostic>,
    pub shard: Option<Shard>,
}

impl Gradebook {
    pub fn new(sandbox: Level) -> Self {
        let (results, skipped, members, problems, errors, warnings) = Default::default();
        Self { schema: SCHEMA, sandbox, results, skipped, members, problems, errors, warnings, shard: None }
    }

    /// Adds the results of another part of the same job.
    pub fn absorb(&mut self, part: Self) {
        // The whole is only as contained as its least contained part.
        self.sandbox = self.sandbox.min(part.sandbox);
        self.results.extend(part.results);
        self.skipped.extend(part.skipped);
        self.members.extend(part.members);
        self.problems.extend(part.problems);
        self.errors.extend(part.errors);
        self.warnings.extend(part.warnings);
    }

    /// Sorts every list, and drops what several parts of the job each said.
    pub fn put_in_order(&mut self) {
        // Only a part that graded a problem knows of its hard tests.
        self.problems
            .sort_by(|a, b| names::natural(&a.id, &b.id).then(b.hard_tests.is_some().cmp(&a.hard_tests.is_some())));
        self.problems.dedup_by(|a, b| a.id == b.id);
        self.members.sort_by(|a, b| names::natural(a, b));
        self.members.dedup();
        self.results.sort_by(|a, b| a.path.cmp(&b.path));
        self.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        for faults in [&mut self.errors, &mut self.warnings] {
            faults.sort();
            faults.dedup();
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shard {
    /// Its number, from 1.
    pub index: usize,
    pub count: usize,
    /// A name that is the same in all shards of one job.
    pub job: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ProblemInfo {
    pub id: String,
    /// The title in each language, where they differ.
    #[serde(default, skip_serializing_if = "serves_both")]
    pub titles: Localized<String>,
    /// Whether `stress` can make inputs for it.
    #[serde(default)]
    pub has_generator: bool,
    /// How far its hard tests reach, for a problem that is to have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hard_tests: Option<HardReach>,
    /// The statement in each language, where they differ.
    #[serde(default, skip_serializing_if = "serves_both")]
    pub statements: Localized<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum HardReach {
    /// Some have every size at the validator's bound.
    Largest,
    /// All are smaller than that.
    Smaller,
    /// None could be made.
    None,
    /// `--quick` left them out.
    Skipped,
}

/// One submission's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SubmissionResult {
    pub path: String,
    /// The paths of its other files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    pub member: Option<String>,
    pub problem: String,
    pub language: String,
    pub verdict: Verdict,
    /// Whose fault it is, where it or any of its tests is `JE`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blame: Option<Blame>,
    pub passed: usize,
    pub total: usize,
    /// The score, from 0 to 100.
    pub score: f64,
    /// The points, for a problem that has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_points: Option<f64>,
    /// Whether fewer points are better.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub minimises: bool,
    /// The scored groups of tests, for a problem that has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// Whether every test's result comes from an earlier grading.
    pub cached: bool,
    /// Why it did not pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
    /// The line of the source at which it failed to compile, or crashed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The limits, with the language's allowances.
    #[serde(default)]
    pub time_limit_ms: u64,
    #[serde(default)]
    pub memory_limit_kib: u64,
    #[serde(default)]
    pub basis: Basis,
    /// The reason behind each of the `notes`.
    #[serde(default, rename = "notes_why", skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Reason>,
    pub tests: Vec<TestSummary>,
    /// The compiler's first messages, for `CE`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compiler_output: Option<String>,
    /// The failing test with the smallest input.
    #[serde(default, skip_serializing)]
    pub failure: Option<Failure>,
    /// The smallest failing sample, where `failure` is not one that members may see.
    #[serde(default, skip_serializing)]
    pub sample_failure: Option<Failure>,
    /// The source, cut if it is very long; none for a binary.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: Option<f64>,
}

/// What a pass rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// Tests that the problem's author chose.
    #[default]
    Committed,
    /// Samples, and generated or hard tests, which are not the original judge's.
    Generated,
    /// Samples, and at most some tests that were added later.
    Samples,
    /// Tests whose answers are those on which the members' programs agree.
    Vote,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TestSummary {
    pub name: String,
    #[serde(default)]
    pub sample: bool,
    pub verdict: Verdict,
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Failure {
    pub test: String,
    #[serde(default)]
    pub sample: bool,
    pub verdict: Verdict,
    pub why: Reason,
    /// The reason behind `input_description`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_why: Option<Reason>,
    /// The test's arguments, and the first of the files in its working folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<TestFile>,
    pub input: Excerpt,
    pub expected: Excerpt,
    pub actual: Excerpt,
    pub stderr: String,
    /// What the problem's `explain` program says of the input in each language, where they differ.
    #[serde(default, skip_serializing_if = "serves_both", serialize_with = "without_colour")]
    #[cfg_attr(test, schemars(with = "Localized<String>"))]
    pub explanations: Localized<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TestFile {
    pub name: String,
    pub content: Excerpt,
}

fn serves_both(text: &Localized<String>) -> bool {
    !text.has_both()
}

fn without_colour<S: serde::Serializer>(texts: &Localized<String>, serializer: S) -> Result<S::Ok, S::Error> {
    texts.filter_map(|one| Some(text::without_colour(one))).serialize(serializer)
}

impl Failure {
    /// Returns whether members may see it while tests are secret. A judge error quotes the problem's programs.
    pub fn is_public(&self) -> bool {
        self.sample && self.verdict != Verdict::Je
    }
}

impl SubmissionResult {
    pub fn most_cpu_ms(&self) -> u64 {
        self.tests.iter().map(|test| test.cpu_ms).max().unwrap_or(0)
    }

    pub fn most_memory_kib(&self) -> u64 {
        self.tests.iter().map(|test| test.memory_kib).max().unwrap_or(0)
    }

    pub fn is_weak_pass(&self) -> bool {
        self.verdict == Verdict::Ac && self.basis != Basis::Committed
    }

    /// Orders a member's attempts at one problem from the worst to the best.
    pub fn by_merit(&self, other: &Self) -> Ordering {
        let merit = |result: &Self| {
            let is_accepted = result.verdict == Verdict::Ac;
            // An attempt that could not be judged may be better than any that is short of perfect.
            let standing = match result.has_judge_error() {
                true => 1,
                false => {
                    2 * u8::from(
                        is_accepted
                            && result.score >= 100.0
                            && (result.points.is_none() || result.max_points.is_some()),
                    )
                }
            };
            let points = result.points.map(|points| if result.minimises { -points } else { points });
            (standing, result.minimises && is_accepted, points, result.score, is_accepted, Reverse(result.verdict))
        };
        merit(self).partial_cmp(&merit(other)).unwrap_or(Ordering::Equal)
    }

    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.tests.iter().any(|test| test.verdict == Verdict::Je)
    }
}
