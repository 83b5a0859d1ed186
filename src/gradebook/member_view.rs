//! What members may see of a gradebook while tests are secret.
//!
//! The gradebook, its results and its skipped files are built anew with no `..`, so a new field of
//! theirs does not compile until somebody has decided here who may see it. A `ProblemInfo`, a
//! `TestSummary` and a sample's `Failure` are shown whole, and so must hold nothing secret.

use super::book::Gradebook;
use super::grades::GradedAssignment;
use super::submission::SubmissionResult;
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::message;
use crate::message::Message;
use crate::verdict::Verdict;

/// A gradebook with the names, verdicts, times and memory of secret tests, but none of their data.
pub struct MemberView(Gradebook);

impl MemberView {
    pub fn of(book: &Gradebook) -> Self {
        Self(Gradebook {
            schema: book.schema,
            sandbox: book.sandbox,
            results: book.results.iter().map(public_result).collect(),
            skipped: book.skipped.iter().map(public_skipped_file).collect(),
            problems: book.problems.clone(),
            errors: book.errors.iter().map(Diagnostic::public).collect(),
            warnings: book.warnings.iter().map(Diagnostic::public).collect(),
            shard: book.shard.clone(),
            people: book.people.clone(),
            doubts: book.doubts.clone(),
            lms_facts: book.lms_facts.clone(),
            is_selection: book.is_selection,
            assignment: book.assignment.as_ref().map(without_reasons),
            changes: book.changes.clone(),
            changed: book.changed.clone(),
            similar: Vec::new(),
            term: book.term.clone(),
        })
    }

    /// Returns the same view, with the failures on tests that are published anyway.
    pub fn with_published_tests(book: &Gradebook) -> Self {
        let mut view = Self::of(book);
        for (shown, whole) in view.0.results.iter_mut().zip(&book.results) {
            if whole.fails_published_tests {
                shown.why.clone_from(&whole.why);
                shown.line = whole.line;
                shown.notes.clone_from(&whole.notes);
                shown.failure.clone_from(&whole.failure);
                shown.sample_failure.clone_from(&whole.sample_failure);
            }
        }
        view
    }

    pub fn gradebook(&self) -> &Gradebook {
        &self.0
    }
}

fn public_skipped_file(file: &Skipped) -> Skipped {
    Skipped {
        path: file.path.clone(),
        code: file.code,
        why: file.why.public(),
        member: file.member.clone(),
        partners: file.partners.clone(),
        is_document: file.is_document,
        problem: file.problem.clone(),
        likely: file.likely.clone(),
        part_of: file.part_of.clone(),
        handed_in: file.handed_in,
        named: file.named,
    }
}

/// Returns an assignment without the reasons for its exceptions, which are private to one member.
fn without_reasons(assignment: &GradedAssignment) -> GradedAssignment {
    let hide = |reason: &mut String| *reason = "…".to_owned();

    let mut assignment = assignment.clone();
    for exception in &mut assignment.terms.exceptions {
        hide(&mut exception.reason);
    }
    for question in &mut assignment.questions {
        question.why = question.why.public();
    }
    for grade in &mut assignment.grades {
        for decision in &mut grade.decisions {
            hide(&mut decision.reason);
        }
        if let Some(reason) = &mut grade.set_because {
            hide(reason);
        }
        for part in &mut grade.problems {
            if let Some(reason) = &mut part.set_because {
                hide(reason);
            }
            if let Some(extension) = &mut part.extension {
                hide(&mut extension.reason);
            }
        }
    }
    assignment
}

/// Returns what members may see of a result. A program or a checker can put a test's input into its
/// message, so the message is hidden along with the data.
pub(super) fn public_result(result: &SubmissionResult) -> SubmissionResult {
    let first_failure = result.tests.iter().find(|test| test.verdict.is_failure());
    let mut line = None;
    let why = if result.verdict == Verdict::Je {
        result.why.as_ref().map(Message::public)
    } else if let Some(test) = first_failure
        && !test.sample
    {
        Some(message::secret_test(&test.name, test.verdict.code()))
    } else {
        line = result.line;
        result.why.clone()
    };
    let failure = [&result.failure, &result.sample_failure]
        .into_iter()
        .flatten()
        .find(|failure| failure.is_public());

    SubmissionResult {
        path: result.path.clone(),
        files: result.files.clone(),
        member: result.member.clone(),
        partners: result.partners.clone(),
        problem: result.problem.clone(),
        rule: result.rule,
        language: result.language.clone(),
        verdict: result.verdict,
        blame: result.blame,
        passed: result.passed,
        total: result.total,
        score: result.score,
        points: result.points,
        max_points: result.max_points,
        minimises: result.minimises,
        groups: result.groups.clone(),
        cached: result.cached,
        why,
        line,
        time_limit_ms: result.time_limit_ms,
        memory_limit_kib: result.memory_limit_kib,
        basis: result.basis,
        near_limit: result.near_limit,
        unsettled: result.unsettled.as_ref().map(Message::public),
        notes: result.notes.iter().map(Message::public).collect(),
        tests: result.tests.clone(),
        compiler_output: result.compiler_output.clone(),
        failure: failure.cloned(),
        sample_failure: None,
        source: result.source.clone(),
        other_sources: result.other_sources.clone(),
        handed_in: result.handed_in,
        time_in_doubt: result.time_in_doubt.as_ref().map(Message::public),
        at_deadline: result.at_deadline,
        old_failure: result.old_failure,
        fails_published_tests: result.fails_published_tests,
        likeness: None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::message::Locale;

    fn test(name: &str, is_sample: bool, verdict: &str) -> Value {
        json!({
            "name": name, "sample": is_sample, "verdict": verdict,
            "cpu_ms": 1, "wall_ms": 1, "memory_kib": 1,
        })
    }

    /// Returns a failure that holds `text` in every field that can hold a test's data.
    fn failure(verdict: &str, is_sample: bool, text: &str) -> Value {
        let excerpt = json!({ "text": text, "first_line": 1, "size": 6, "complete": true });
        json!({
            "test": "t", "sample": is_sample, "verdict": verdict,
            "why": message::printed(text), "stderr": text, "explanations": { "en": text },
            "input": excerpt, "expected": excerpt, "actual": excerpt,
        })
    }

    /// Returns what members see of a result with one sample and one secret test.
    fn shown(sample: &str, secret: &str, why: Message, failures: &[Value]) -> SubmissionResult {
        let verdict = if sample == "AC" { secret } else { sample };
        let fields = json!({
            "path": "a.py", "member": "ant", "problem": "p", "language": "python",
            "verdict": verdict, "passed": 0, "total": 2, "score": 0.0, "cached": false,
            "why": why, "line": 7,
            "tests": [test("sample/1", true, sample), test("2", false, secret)],
            "failure": failures.first(), "sample_failure": failures.get(1),
        });
        let shown = public_result(&serde_json::from_value(fields).unwrap());

        assert!(!format!("{shown:?}").contains("SECRET"), "{shown:?}");
        assert_eq!(shown.tests.len(), 2);
        shown
    }

    #[track_caller]
    fn assert_says(shown: &SubmissionResult, start: &str) {
        let sentence = shown.why.as_ref().unwrap().cause_in(Locale::En);
        assert!(sentence.starts_with(start), "{shown:?}");
    }

    #[test]
    fn a_failing_sample_is_shown() {
        let beside_secret = [failure("WA", false, "SECRET"), failure("WA", true, "open")];
        let alone = [failure("RE", true, "open")];
        for shown in [
            shown("WA", "WA", message::printed("open"), &beside_secret),
            shown("RE", "AC", message::printed("open"), &alone),
        ] {
            assert_says(&shown, "open");
            assert!(shown.failure.is_some());
            assert_eq!(shown.line, Some(7));
        }
    }

    #[test]
    fn nothing_of_a_secret_test_is_shown() {
        let failures = [failure("RE", false, "SECRET")];
        let shown = shown("AC", "RE", message::printed("SECRET"), &failures);

        assert_says(&shown, "test 2: RE; this test is secret");
        assert!(shown.failure.is_none());
        assert_eq!(shown.line, None);
    }

    #[test]
    fn nothing_of_the_problems_programs_is_shown() {
        let why = message::at("checker.py", message::printed("SECRET"));
        let shown = shown("JE", "JE", why, &[failure("JE", true, "SECRET")]);

        assert_says(&shown, "checker.py: [hidden");
        assert!(shown.failure.is_none());
        assert_eq!(shown.line, None);
    }
}
