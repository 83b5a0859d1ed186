//! One submission's result, with its tests and the evidence for its failure.

use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;
use crate::course::ScoringRule;
use crate::discovery::MatchRule;
use crate::error::Blame;
use crate::message::Message;
use crate::moment::Moment;
use crate::sandbox::TranscriptLine;
use crate::text;
use crate::text::localized::Localized;
use crate::verdict::Verdict;

/// One submission's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SubmissionResult {
    pub path: String,
    /// The paths of its other files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    pub member: Option<String>,
    /// The other members whose work it is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<String>,
    pub problem: String,
    /// How its problem was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<MatchRule>,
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
    /// Why it did not pass. It describes the first failing test, whereas `failure` is the smallest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<Message>,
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
    /// Whether a test ended so near the time limit that another machine may judge it differently.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub near_limit: bool,
    /// Why its tests can give no final grade, as when their answers are from a vote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unsettled: Option<Message>,
    /// The message behind each of the `notes`.
    #[serde(default, rename = "notes_why", skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Message>,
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
    /// The source, cut if it is very long. A binary has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Its other source files, as far as there is room for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_sources: Vec<ShownSource>,
    /// When it was handed in, under `-a`, where anything says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandedIn>,
    /// Why git cannot give the time that a penalty would need.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_in_doubt: Option<Message>,
    /// Whether it is an earlier version, which git had at the deadline. Its failure changes no exit
    /// code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_deadline: bool,
    /// Under `--changed-since`, whether it is unchanged and did not pass before either. Its failure
    /// changes no exit code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub old_failure: bool,
    /// Whether it fails only tests that anybody can get, as those of a public catalogue.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fails_published_tests: bool,
    /// A hash that is equal for programs that differ only in comments, spacing and names. A short
    /// program has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likeness: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ShownSource {
    /// Its name without any folder.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct HandedIn {
    pub source: TimeSource,
    /// Canvas's download has no time, only a mark for late work.
    pub time: Option<Moment>,
    pub marked_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TimeSource {
    Download,
    Worksheet,
    Git,
    Exception,
}

impl HandedIn {
    pub fn at(time: Moment, source: TimeSource) -> Self {
        Self {
            source,
            time: Some(time),
            marked_late: false,
        }
    }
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

/// One test's result. Members see all of it, even for a secret test.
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
    pub why: Message,
    /// The line of the source at which it crashed on this test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Whether the answer is from the members' vote.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub voted: bool,
    /// What the comparison forgives.
    #[serde(default)]
    pub leniency: Leniency,
    /// All of the input, where `input` is only a part of it, and it is UTF-8 of at most 64 KiB.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole_input: Option<String>,
    /// For an interactive problem, what was said when the test was run again. It is empty if that
    /// run passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conversation: Option<Vec<TranscriptLine>>,
    /// The message behind `input_description`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_why: Option<Message>,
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
    #[serde(
        default,
        skip_serializing_if = "is_monolingual",
        serialize_with = "without_colour"
    )]
    #[cfg_attr(test, schemars(with = "Localized<String>"))]
    pub explanations: Localized<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Leniency {
    /// The absolute and the relative tolerance.
    pub tolerance: Option<(f64, f64)>,
    pub ignores_case: bool,
    /// Whether line breaks may stand anywhere.
    pub ignores_lines: bool,
    /// Whether the texts are JSON values.
    pub as_value: bool,
    /// Whether a checker decides, so that any output may be right.
    pub has_checker: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TestFile {
    pub name: String,
    pub content: Excerpt,
}

pub(super) fn is_monolingual(text: &Localized<String>) -> bool {
    !text.has_both()
}

fn without_colour<S: serde::Serializer>(
    texts: &Localized<String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    texts
        .filter_map(|coloured| Some(text::without_colour(coloured)))
        .serialize(serializer)
}

impl Failure {
    /// Returns the whole input byte for byte, if the failure holds it.
    pub fn exact_input(&self) -> Option<&str> {
        if let Some(whole_input) = &self.whole_input {
            return Some(whole_input);
        }
        let is_exact = self.input.complete && self.input.text.len() as u64 == self.input.size;
        is_exact.then_some(&self.input.text)
    }

    /// Returns whether members may see it while tests are secret. They may not see a judge error,
    /// which quotes the problem's programs.
    pub fn is_public(&self) -> bool {
        self.sample && self.verdict != Verdict::Je
    }
}

impl SubmissionResult {
    pub fn owners(&self) -> impl Iterator<Item = &String> {
        self.member.iter().chain(&self.partners)
    }

    /// Returns the rows of a report that it belongs in: its member's or nobody's, and its partners'.
    pub fn rows(&self) -> impl Iterator<Item = Option<&str>> {
        let partners = self.partners.iter().map(|partner| Some(partner.as_str()));
        [self.member.as_deref()].into_iter().chain(partners)
    }

    /// Returns all of its sources, with a line break between each two.
    pub fn whole_text(&self) -> String {
        let others = self.other_sources.iter().map(|file| file.text.as_str());
        Vec::from_iter(self.source.as_deref().into_iter().chain(others)).join("\n")
    }

    /// Returns its score in an assignment, before any penalty.
    pub fn score_under(&self, rule: ScoringRule) -> f64 {
        let is_full = self.verdict == Verdict::Ac && self.score >= 100.0;
        if rule == ScoringRule::AllOrNothing && !is_full {
            return 0.0;
        }
        self.score
    }

    pub fn max_cpu_ms(&self) -> u64 {
        self.tests.iter().map(|test| test.cpu_ms).max().unwrap_or(0)
    }

    pub fn max_memory_kib(&self) -> u64 {
        self.tests
            .iter()
            .map(|test| test.memory_kib)
            .max()
            .unwrap_or(0)
    }

    /// Returns whether it passed tests other than those that the problem's author chose.
    pub fn is_weak_pass(&self) -> bool {
        self.verdict == Verdict::Ac && self.basis != Basis::Committed
    }

    /// Returns whether it does not pass, and that is a reason for a check to fail.
    pub fn fails_check(&self) -> bool {
        let is_excused = self.old_failure || (self.at_deadline && !self.has_judge_error());
        self.verdict != Verdict::Ac && !is_excused
    }

    /// Returns the fault of the machine that kept it from being judged, if there was one.
    pub fn machine_fault(&self) -> Option<&Message> {
        if self.blame != Some(Blame::Machine) {
            return None;
        }
        self.failure
            .as_ref()
            .map(|failure| &failure.why)
            .or(self.why.as_ref())
    }

    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.tests.iter().any(|test| test.verdict == Verdict::Je)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Returns a result with these fields, and with defaults for the others.
    pub fn result(fields: Value) -> SubmissionResult {
        let mut all = json!({
            "path": "a", "member": null, "problem": "p", "language": "c",
            "passed": 0, "total": 1, "score": 0, "cached": false, "tests": [],
        });
        for (name, value) in fields.as_object().unwrap() {
            all[name] = value.clone();
        }
        serde_json::from_value(all).unwrap()
    }

    #[test]
    fn a_submission_costs_what_its_heaviest_tests_do() {
        let test = |cpu_ms, memory_kib| {
            json!({
                "name": "t", "sample": false, "verdict": "AC",
                "cpu_ms": cpu_ms, "wall_ms": 0, "memory_kib": memory_kib,
            })
        };
        let result = result(json!({ "verdict": "AC", "tests": [test(7, 20), test(3, 50)] }));

        assert_eq!(result.max_cpu_ms(), 7);
        assert_eq!(result.max_memory_kib(), 50);
    }

    #[test]
    fn an_input_is_exact_only_if_its_excerpt_lost_nothing() {
        let failure = |size: u64, complete: bool| -> Failure {
            let excerpt =
                json!({ "text": "1\n", "first_line": 1, "size": size, "complete": complete });
            let fields = json!({
                "test": "t", "sample": true, "verdict": "WA", "why": crate::message::printed(""),
                "stderr": "", "input": excerpt, "expected": excerpt, "actual": excerpt,
            });
            serde_json::from_value(fields).unwrap()
        };

        assert_eq!(failure(2, true).exact_input(), Some("1\n"));
        assert_eq!(failure(3, true).exact_input(), None);
        assert_eq!(failure(2, false).exact_input(), None);
    }
}
