//! What members may see of a gradebook while tests are secret.
//!
//! Each value is built anew from the fields that are allowed, with no `..`, so a field that is
//! added to the gradebook does not compile until somebody has decided here who may see it.

use super::book::Gradebook;
use super::grades::GradedAssignment;
use super::submission::SubmissionResult;
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::message;
use crate::verdict::Verdict;

/// A gradebook with the names, verdicts, times and memory of secret tests, and nothing that they hold.
pub struct MemberView(Gradebook);

impl MemberView {
    pub fn of(book: &Gradebook) -> Self {
        let skipped = |file: &Skipped| Skipped {
            path: file.path.clone(),
            code: file.code,
            why: file.why.public(),
            member: file.member.clone(),
            problem: file.problem.clone(),
            likely: file.likely.clone(),
            part_of: file.part_of.clone(),
            handed_in: file.handed_in,
            named: file.named,
        };
        Self(Gradebook {
            schema: book.schema,
            sandbox: book.sandbox,
            results: book.results.iter().map(allowed).collect(),
            skipped: book.skipped.iter().map(skipped).collect(),
            members: book.members.clone(),
            problems: book.problems.clone(),
            errors: book.errors.iter().map(Diagnostic::public).collect(),
            warnings: book.warnings.iter().map(Diagnostic::public).collect(),
            shard: book.shard.clone(),
            students: book.students.clone(),
            is_selection: book.is_selection,
            assignment: book.assignment.as_ref().map(without_reasons),
            changes: book.changes.clone(),
        })
    }

    pub fn gradebook(&self) -> &Gradebook {
        &self.0
    }
}

/// Returns an assignment without the reasons for its exceptions, which are each one member's affair.
fn without_reasons(assignment: &GradedAssignment) -> GradedAssignment {
    let (mut assignment, hide) = (assignment.clone(), |reason: &mut String| {
        *reason = "…".to_owned()
    });
    assignment
        .terms
        .exceptions
        .iter_mut()
        .for_each(|exception| hide(&mut exception.reason));
    for grade in &mut assignment.grades {
        grade.set_because.iter_mut().for_each(hide);
        for part in &mut grade.problems {
            part.set_because
                .iter_mut()
                .chain(part.extension.as_mut().map(|it| &mut it.reason))
                .for_each(hide);
        }
    }
    assignment
}

/// Returns what members may see of a result. A program or a checker can put the input into its message, so messages go
/// with the data.
pub(super) fn allowed(result: &SubmissionResult) -> SubmissionResult {
    let (why, line) = match result.tests.iter().find(|test| test.verdict.is_failure()) {
        _ if result.verdict == Verdict::Je => {
            (result.why.as_ref().map(message::Message::public), None)
        }
        Some(test) if !test.sample => (
            Some(message::secret_test(&test.name, test.verdict.code())),
            None,
        ),
        _ => (result.why.clone(), result.line),
    };
    let mut failures = result.failure.iter().chain(&result.sample_failure);
    SubmissionResult {
        path: result.path.clone(),
        files: result.files.clone(),
        member: result.member.clone(),
        problem: result.problem.clone(),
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
        notes: result.notes.iter().map(message::Message::public).collect(),
        tests: result.tests.clone(),
        compiler_output: result.compiler_output.clone(),
        failure: failures.find(|failure| failure.is_public()).cloned(),
        sample_failure: None,
        source: result.source.clone(),
        handed_in: result.handed_in,
        likeness: None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::message::Locale;

    /// Returns a result whose tests are a sample and a secret one with these verdicts, and that shows `failures`.
    fn result(
        verdicts: [&str; 2],
        why: message::Message,
        failures: &[(&str, bool)],
    ) -> SubmissionResult {
        let test = |name, sample, verdict| json!({ "name": name, "sample": sample, "verdict": verdict, "cpu_ms": 1, "wall_ms": 1, "memory_kib": 1 });
        let failure = |&(verdict, sample): &(&str, bool)| {
            let text = if sample && verdict != "JE" {
                "open"
            } else {
                "SECRET"
            };
            let excerpt = json!({ "text": text, "first_line": 1, "size": 6, "complete": true });
            json!({ "test": "t", "sample": sample, "verdict": verdict, "why": message::printed(text), "stderr": text,
                "input": excerpt, "expected": excerpt, "actual": excerpt, "explanations": { "en": text } })
        };
        let verdict = verdicts.into_iter().find(|verdict| *verdict != "AC");
        let fields = json!({
            "path": "a.py", "member": "ant", "problem": "p", "language": "python", "verdict": verdict, "passed": 0,
            "total": 2, "score": 0.0, "cached": false, "why": why, "line": 7,
            "tests": [test("sample/1", true, verdicts[0]), test("2", false, verdicts[1])],
            "failure": failures.first().map(failure), "sample_failure": failures.get(1).map(failure),
        });
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn a_sample_is_shown_and_nothing_of_a_secret_test_or_of_the_problems_programs() {
        let (open, secret) = (message::printed("open"), message::printed("SECRET"));
        for (full, says, shows_failure, line) in [
            (
                result(["WA", "WA"], open.clone(), &[("WA", false), ("WA", true)]),
                "open",
                true,
                Some(7),
            ),
            (
                result(["RE", "AC"], open, &[("RE", true)]),
                "open",
                true,
                Some(7),
            ),
            (
                result(["AC", "RE"], secret.clone(), &[("RE", false)]),
                "test 2: RE; this test is secret",
                false,
                None,
            ),
            (
                result(
                    ["JE", "JE"],
                    message::at("checker.py", secret),
                    &[("JE", true)],
                ),
                "checker.py: [hidden",
                false,
                None,
            ),
        ] {
            let shown = allowed(&full);
            assert!(!format!("{shown:?}").contains("SECRET"), "{shown:?}");
            assert!(
                shown
                    .why
                    .as_ref()
                    .unwrap()
                    .cause_in(Locale::En)
                    .starts_with(says),
                "{shown:?}"
            );
            assert_eq!(
                (shown.failure.is_some(), shown.line, shown.tests.len()),
                (shows_failure, line, 2)
            );
        }
    }
}
