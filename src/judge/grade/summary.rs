//! Sums a submission's tests up into its line of the gradebook. Nothing here runs a program.

use super::scoring;
use crate::course::language::Language;
use crate::course::{Group, LetterCase, Problem, Provenance, Spacing};
use crate::discovery::Submission;
use crate::error::{Blame, IoResult};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::gradebook::{
    Basis, Excerpt, Failure, Leniency, SubmissionResult, TestFile, TestSummary,
};
use crate::judge::case::Case;
use crate::judge::run::crash;
use crate::judge::run::test_result::TestResult;
use crate::message::Message;
use crate::program::CompileError;
use crate::text::localized::Localized;
use crate::text::units::KIB;
use crate::verdict::Verdict;
use crate::{message, text};

const LONGEST_SHOWN: u64 = 64 * KIB;
/// How many of a test's files a failure shows.
const MOST_FILES: usize = 5;

/// Returns the line of a submission that has no verdict yet.
pub fn unrun(problem: &Problem, submission: &Submission, cases: &[Case]) -> SubmissionResult {
    let scoring = problem.scoring.as_ref();
    SubmissionResult {
        path: submission.path.clone(),
        member: submission.member.clone(),
        problem: problem.id.clone(),
        language: submission.source.language.clone(),
        verdict: Verdict::Je,
        blame: None,
        passed: 0,
        total: cases.len(),
        score: 0.0,
        points: scoring.map(|_| 0.0),
        max_points: scoring.and_then(|root| root.max),
        minimises: scoring.is_some_and(|root| root.minimises),
        groups: Vec::new(),
        cached: false,
        why: None,
        line: None,
        time_limit_ms: 0,
        memory_limit_kib: 0,
        basis: basis_of_cases(cases),
        notes: Vec::new(),
        files: submission.files.clone(),
        tests: Vec::new(),
        compiler_output: None,
        failure: None,
        sample_failure: None,
        source: shown_text(submission.source.content()),
        handed_in: None,
        likeness: None,
    }
}

/// Returns what a pass rests on, where its secret tests have these `origins`. Tests that were added to the author's do
/// not raise it.
pub fn basis(origins: &[Provenance], is_voted: bool) -> Basis {
    if is_voted {
        Basis::Vote
    } else if origins.contains(&Provenance::Authored) {
        Basis::Committed
    } else if origins.iter().all(|origin| *origin == Provenance::Added) {
        Basis::Samples
    } else {
        Basis::Generated
    }
}

fn basis_of_cases(cases: &[Case]) -> Basis {
    let origins = Vec::from_iter(
        cases
            .iter()
            .filter(|case| !case.is_sample())
            .map(|case| case.provenance),
    );
    if cases.is_empty() {
        Basis::Committed
    } else {
        basis(&origins, cases.iter().any(|case| case.vote.is_some()))
    }
}

/// Returns the line of a submission whose file, called `name`, did not build.
pub fn compile_error(
    unrun: SubmissionResult,
    name: &str,
    language: Option<&Language>,
    error: CompileError,
) -> SubmissionResult {
    let (why, messages) = match error {
        CompileError::Stopped(why) => (why, None),
        CompileError::Refused(messages) if messages.trim().is_empty() => {
            (message::compiler_is_silent(), None)
        }
        CompileError::Refused(messages) => (
            message::printed(crash::first_error(&messages)),
            Some(messages),
        ),
    };
    SubmissionResult {
        verdict: Verdict::Ce,
        why: Some(why),
        line: messages
            .as_ref()
            .and_then(|messages| crash::line(messages, name, language)),
        compiler_output: messages.map(|messages| text::clip(&messages, 40, 200)),
        ..unrun
    }
}

pub fn machine_error(unrun: SubmissionResult, why: Message) -> SubmissionResult {
    SubmissionResult {
        verdict: Verdict::Je,
        blame: Some(Blame::Machine),
        why: Some(message::judge_error(why)),
        ..unrun
    }
}

/// Fills in the verdict, the score and the list of tests.
pub fn add_tests(
    result: &mut SubmissionResult,
    tests: &[(&Case, TestResult)],
    scoring: Option<&Group>,
) {
    result.verdict = Verdict::of_all(tests.iter().map(|(_, test)| test.verdict));
    result.blame = tests.iter().find_map(|(_, test)| test.blame());
    result.total = tests.len();
    result.passed = tests
        .iter()
        .filter(|(_, test)| test.verdict == Verdict::Ac)
        .count();
    result.cached = tests
        .iter()
        .all(|(_, test)| test.is_cached || test.verdict == Verdict::Skip);
    let summary = |(case, test): &(&Case, TestResult)| {
        let &TestResult {
            verdict,
            cpu_ms,
            wall_ms,
            memory_kib,
            ..
        } = test;
        TestSummary {
            name: case.name.clone(),
            sample: case.is_sample(),
            verdict,
            cpu_ms,
            wall_ms,
            memory_kib,
        }
    };
    result.tests = tests.iter().map(summary).collect();
    if let Some(root) = scoring {
        let (points, groups) = scoring::points(
            root,
            tests.iter().map(|(case, test)| (case.name.as_str(), test)),
        );
        (result.points, result.groups) = (Some(points), groups);
    }
    result.score = score(
        result.points.zip(result.max_points),
        result.passed,
        result.total,
    );
    if let Some((case, evidence)) = tests
        .iter()
        .find_map(|(case, test)| Some((case, test.evidence.as_ref()?)))
    {
        (result.why, result.line) = (
            Some(message::on_test(&case.name, &evidence.why)),
            evidence.line,
        );
    }
}

/// Returns the share of the points where there are any, and else of the tests, from 0 to 100.
fn score(points: Option<(f64, f64)>, passed: usize, total: usize) -> f64 {
    let share = match points {
        Some((points, most)) if most > 0.0 => (points / most).clamp(0.0, 1.0),
        _ => passed as f64 / total.max(1) as f64,
    };
    (share * 10_000.0).round() / 100.0
}

/// Returns the failing test with the smallest input, and where that is not one for members to see,
/// the smallest failing sample. A judge error comes first, since somebody has to mend it.
pub fn failures_to_show<'a>(
    tests: &'a [(&'a Case, TestResult)],
) -> [Option<(&'a Case, &'a TestResult)>; 2] {
    let failures = || {
        tests
            .iter()
            .filter(|(_, test)| test.verdict.is_failure())
            .map(|(case, test)| (*case, test))
    };
    let is_public =
        |(case, test): &(&Case, &TestResult)| case.is_sample() && test.verdict != Verdict::Je;
    let smallest = failures().min_by_key(|(case, test)| (test.verdict != Verdict::Je, case.size));
    let is_enough = smallest.as_ref().is_none_or(is_public);
    [
        smallest,
        if is_enough {
            None
        } else {
            failures()
                .filter(is_public)
                .min_by_key(|(case, _)| case.size)
        },
    ]
}

/// Returns what shows a failure on a test.
pub fn failure_of(problem: &Problem, case: &Case, test: &TestResult) -> IoResult<Failure> {
    let evidence = test.evidence.as_deref();
    // After a judge error it may be just the test's files that cannot be read.
    let excerpt = |content: &Blob, offset| match Excerpt::of(content, offset) {
        Err(_) if test.verdict == Verdict::Je => Ok(Excerpt::default()),
        excerpt => excerpt,
    };
    let file = |(name, content): &(String, Blob)| {
        Ok(TestFile {
            name: name.clone(),
            content: excerpt(content, None)?,
        })
    };
    let (input, comparison) = (excerpt(&case.input, None)?, case.setup.comparison);
    let whole_input = (!input.complete && (1..=LONGEST_SHOWN).contains(&input.size))
        .then(|| case.input.read())
        .transpose()?;
    Ok(Failure {
        line: test.line(),
        voted: case.vote.is_some(),
        leniency: Leniency {
            tolerance: comparison
                .tolerance
                .map(|bound| (bound.absolute, bound.relative)),
            ignores_case: comparison.case != LetterCase::Matters,
            ignores_lines: !matches!(comparison.spacing, Spacing::Lines | Spacing::Exact),
            as_value: comparison.as_value,
            has_checker: !problem.checkers.is_empty(),
        },
        whole_input: whole_input.and_then(|bytes| String::from_utf8(bytes).ok()),
        conversation: None,
        test: case.name.clone(),
        sample: case.is_sample(),
        verdict: test.verdict,
        why: evidence.map_or_else(message::checker_rejects, |evidence| evidence.why.clone()),
        input_why: case.description.clone(),
        arguments: case.setup.arguments.clone(),
        files: case
            .setup
            .files
            .iter()
            .take(MOST_FILES)
            .map(file)
            .collect::<IoResult<_>>()?,
        input,
        expected: excerpt(
            &case.answer,
            evidence.and_then(|evidence| evidence.expected_at),
        )?,
        actual: evidence
            .map(|evidence| evidence.actual.clone())
            .unwrap_or_default(),
        stderr: evidence
            .map(|evidence| evidence.stderr.clone())
            .unwrap_or_default(),
        explanations: Localized::default(),
    })
}

/// Returns a source or a statement as reports hold it, unless it is a binary or cannot be read.
pub fn shown_text(content: &Blob) -> Option<String> {
    let mut text = text_file::read(&content.head(LONGEST_SHOWN).ok()?.into()).ok()?;
    if content.len().ok()? > LONGEST_SHOWN {
        text += "\n…\n";
    }
    (!text.contains('\0')).then_some(text)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::course::{Input, Test, Visibility};

    #[test]
    fn the_score_is_the_share_of_the_points_or_else_of_the_tests() {
        for (points, passed, total, expected) in [
            (None, 1, 3, 33.33),
            (None, 0, 0, 0.0),
            (Some((30.0, 120.0)), 3, 3, 25.0),
            (Some((130.0, 120.0)), 0, 3, 100.0),
            (Some((-1.0, 120.0)), 3, 3, 0.0),
            (Some((0.0, 0.0)), 1, 2, 50.0),
        ] {
            assert_eq!(score(points, passed, total), expected, "{points:?}");
        }
    }

    #[test]
    fn the_smallest_failure_is_shown_with_a_sample_beside_it_where_it_is_not_public() {
        use Verdict::{Ac, Je, Skip, Wa};
        let case = |name: &str, size: usize| {
            let visibility = if name.starts_with('s') {
                Visibility::Sample
            } else {
                Visibility::Secret
            };
            let test = Test::new(
                name.to_owned(),
                Input::File(Blob::default()),
                name.into(),
                &Arc::default(),
            );
            Case::unanswered(&Test { visibility, ..test }, vec![0; size].into()).unwrap()
        };
        let cases = [case("s9", 9), case("s5", 5), case("t1", 1), case("t7", 7)];
        for (verdicts, expected) in [
            ([Ac, Ac, Ac, Skip], [None, None]),
            ([Wa, Wa, Ac, Wa], [Some("s5"), None]),
            ([Wa, Wa, Wa, Wa], [Some("t1"), Some("s5")]),
            ([Ac, Ac, Wa, Je], [Some("t7"), None]),
            ([Wa, Je, Wa, Ac], [Some("s5"), Some("s9")]),
        ] {
            let tests: Vec<_> = cases.iter().zip(verdicts.map(TestResult::bare)).collect();
            assert_eq!(
                failures_to_show(&tests).map(|shown| Some(shown?.0.name.as_str())),
                expected,
                "{verdicts:?}"
            );
        }
    }

    #[test]
    fn only_the_authors_own_secret_tests_take_the_star_away() {
        use Provenance::{Added, Authored, Unreviewed};
        for (origins, expected) in [
            (&[][..], Basis::Samples),
            (&[Added], Basis::Samples),
            (&[Added, Unreviewed], Basis::Generated),
            (&[Unreviewed, Authored], Basis::Committed),
        ] {
            assert_eq!(
                [basis(origins, false), basis(origins, true)],
                [expected, Basis::Vote]
            );
        }
    }

    #[test]
    fn a_shown_text_is_whole_up_to_its_limit_and_a_binary_is_not_shown() {
        let text = "a".repeat(LONGEST_SHOWN as usize);
        assert_eq!(shown_text(&text.clone().into()).as_ref(), Some(&text));
        assert_eq!(shown_text(&format!("{text}b").into()), Some(text + "\n…\n"));
        assert_eq!(shown_text(&b"\x7fELF\x02\0\0\0".to_vec().into()), None);
    }
}
