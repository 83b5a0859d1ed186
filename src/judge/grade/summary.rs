//! Sums a submission's tests up into its result in the gradebook. Nothing here runs a program.

use std::time::Duration;

use super::test_runner::Tested;
use super::{constant_output, scoring};
use crate::course::language::Language;
use crate::course::{Group, Problem, is_compiled};
use crate::discovery::Submission;
use crate::error::Blame;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::gradebook::{Basis, ShownSource, SubmissionResult, TestSummary};
use crate::judge::case::Case;
use crate::judge::diagnosis::crash;
use crate::judge::suite::plan::basis_of;
use crate::message::{self, Message};
use crate::program::CompileError;
use crate::text;
use crate::text::units::KIB;
use crate::verdict::Verdict;

/// A report holds no more than this of a source, a statement or an input.
pub const MAX_SHOWN_SIZE: u64 = 64 * KIB;

/// Returns the result of a submission that has not run. Until it is filled in, it is a judge error.
pub fn blank_result(
    problem: &Problem,
    submission: &Submission,
    cases: &[Case],
) -> SubmissionResult {
    let scoring = problem.scoring.as_ref();
    SubmissionResult {
        path: submission.path.clone(),
        member: submission.member.clone(),
        partners: submission.partners.clone(),
        problem: problem.id.clone(),
        rule: Some(submission.rule),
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
        near_limit: false,
        unsettled: None,
        notes: Vec::from_iter(submission.committed.map(|_| message::version_at_deadline())),
        files: submission.files.clone(),
        tests: Vec::new(),
        compiler_output: None,
        failure: None,
        sample_failure: None,
        source: shown_text(submission.source.content()),
        other_sources: Vec::new(),
        handed_in: None,
        time_in_doubt: None,
        at_deadline: submission.committed.is_some(),
        old_failure: false,
        fails_published_tests: false,
        likeness: None,
    }
}

fn basis_of_cases(cases: &[Case]) -> Basis {
    if cases.is_empty() {
        return Basis::Committed;
    }
    let origins: Vec<_> = cases
        .iter()
        .filter(|case| !case.is_sample())
        .map(|case| case.provenance)
        .collect();
    basis_of(&origins, cases.iter().any(|case| case.vote.is_some()))
}

/// Returns the result of a submission whose main file, called `file_name`, did not build.
pub fn compile_error(
    mut result: SubmissionResult,
    file_name: &str,
    language: Option<&Language>,
    error: CompileError,
) -> SubmissionResult {
    result.verdict = Verdict::Ce;
    match error {
        CompileError::Stopped(why) => result.why = Some(why),
        CompileError::StoppedAt(line, why) => {
            result.why = Some(why);
            result.line = Some(line);
        }
        CompileError::Refused(output) if output.trim().is_empty() => {
            result.why = Some(message::compiler_is_silent())
        }
        CompileError::Refused(output) => {
            result.why = Some(message::printed(crash::first_error(&output)));
            result.line = crash::source_line(&output, file_name, language);
            result.compiler_output = Some(text::clip(&output, 40, 200));
        }
    }
    result
}

pub fn machine_error(result: SubmissionResult, why: Message) -> SubmissionResult {
    SubmissionResult {
        verdict: Verdict::Je,
        blame: Some(Blame::Machine),
        why: Some(message::judge_error(why)),
        ..result
    }
}

/// Fills in the verdict, the score and the list of tests. The limits must be filled in already.
pub fn add_tests(result: &mut SubmissionResult, tests: &[Tested], scoring: Option<&Group>) {
    let results = || tests.iter().map(|test| &test.result);
    result.verdict = Verdict::of_all(results().map(|test| test.verdict));
    result.blame = results().find_map(|test| test.blame());
    result.total = tests.len();
    result.passed = results().filter(|test| test.verdict == Verdict::Ac).count();
    result.cached = results().all(|test| test.is_cached || test.verdict == Verdict::Skip);
    result.tests = tests.iter().map(summarize_test).collect();

    if let Some(root) = scoring {
        let by_name = tests
            .iter()
            .map(|test| (test.case.name.as_str(), &test.result));
        let (points, groups) = scoring::points(root, by_name);
        result.points = Some(points);
        result.groups = groups;
    }
    result.score = scoring::score(
        result.points,
        result.max_points,
        result.passed,
        result.total,
    );

    if scoring.is_none_or(|root| root.max.is_none())
        && result.passed > 0
        && let Some(why) = constant_output::reason_for_zero(tests)
    {
        result.score = 0.0;
        result.notes.push(why);
    }

    let time_limit = Duration::from_millis(result.time_limit_ms);
    let is_close = |test: &&Tested| {
        matches!(test.result.verdict, Verdict::Ac | Verdict::Tle)
            && test.result.is_close_to(time_limit)
    };
    if let Some(test) = tests.iter().find(is_close) {
        result.near_limit = true;
        result
            .notes
            .push(message::close_to_the_limit(&test.case.name));
    }

    for test in tests {
        if let Some(evidence) = &test.result.evidence {
            result.why = Some(message::on_test(&test.case.name, &evidence.why));
            result.line = evidence.line;
            break;
        }
    }
}

fn summarize_test(test: &Tested) -> TestSummary {
    TestSummary {
        name: test.case.name.clone(),
        sample: test.case.is_sample(),
        verdict: test.result.verdict,
        cpu_ms: test.result.cpu_ms,
        wall_ms: test.result.wall_ms,
        memory_kib: test.result.memory_kib,
    }
}

/// Returns those of some named texts that together fit into a report.
pub fn shown_sources(files: impl IntoIterator<Item = (String, String)>) -> Vec<ShownSource> {
    let mut room = MAX_SHOWN_SIZE as usize;
    let mut shown = Vec::new();
    for (path, text) in files {
        if let Some(left) = room.checked_sub(text.len()) {
            room = left;
            let name = text::names::file_name(&path).to_owned();
            shown.push(ShownSource { name, text });
        }
    }
    shown
}

/// Returns a source or a statement as reports hold it, unless it is a binary or cannot be read.
pub fn shown_text(content: &Blob) -> Option<String> {
    if is_compiled(content) {
        return None;
    }
    let head = content.head(MAX_SHOWN_SIZE).ok()?;
    let mut text = text_file::read(&head.into()).ok()?;
    if text.contains('\0') {
        return None;
    }
    if content.len().ok()? > MAX_SHOWN_SIZE {
        text += "\n…\n";
    }
    Some(text)
}

#[test]
fn a_shown_text_is_whole_up_to_its_limit_and_a_binary_is_not_shown() {
    let text = "a".repeat(MAX_SHOWN_SIZE as usize);
    assert_eq!(shown_text(&text.clone().into()).as_ref(), Some(&text));
    assert_eq!(shown_text(&format!("{text}b").into()), Some(text + "\n…\n"));
    assert_eq!(shown_text(&b"\x7fELF\x02\0\0\0".to_vec().into()), None);
}
