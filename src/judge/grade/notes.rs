//! The remarks that go with a submission's result.

use super::stopping::StopPolicy;
use crate::course::{Group, Source};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::hints;
use crate::judge::run::prepare::Prepared;
use crate::judge::run::test_result::TestResult;
use crate::message;
use crate::message::Message;
use crate::sandbox::{Level, SHARED_MEMORY_FOLDER, Sandbox, TEMPORARY_FOLDER};
use crate::text::names;
use crate::verdict::Verdict;

/// What a source may use that the sandbox can refuse, each with the folder that it needs, if any.
const RESTRICTED: [(&str, Option<&str>); 11] = [
    ("tmpfile(", Some(TEMPORARY_FOLDER)),
    ("/tmp/", Some(TEMPORARY_FOLDER)),
    ("multiprocessing", Some(SHARED_MEMORY_FOLDER)),
    ("ProcessPoolExecutor", Some(SHARED_MEMORY_FOLDER)),
    ("sem_open(", Some(SHARED_MEMORY_FOLDER)),
    ("shm_open(", Some(SHARED_MEMORY_FOLDER)),
    ("socket(", None),
    ("Socket(", None),
    (".Manager(", None),
    ("memfd_create(", None),
    ("shmget(", None),
];

pub fn on(
    helpers: &Helpers,
    source: &Source,
    solution: &Prepared,
    tests: &[(&Case, TestResult)],
    scoring: Option<&Group>,
    stop_policy: StopPolicy,
) -> Vec<Message> {
    let problem = helpers.problem;
    let first_failure = tests.iter().find(|(_, result)| result.verdict.is_failure());
    let has_own_files =
        !solution.data.is_empty() || tests.iter().any(|(case, _)| !case.setup.files.is_empty());
    let mut notes = Vec::new();
    if let Some((case, result)) = first_failure {
        let evidence = result.evidence.as_ref();
        if let Some(evidence) = evidence.filter(|_| problem.interactor.is_none() && !has_own_files)
        {
            notes = solution.program.local_files.notes(
                &evidence.stderr,
                result.verdict == Verdict::Wa && evidence.actual.size == 0,
            );
        }
        let on_encoding = || {
            hints::on_encoding(
                source.content(),
                solution
                    .program
                    .language
                    .as_ref()
                    .filter(|_| result.verdict == Verdict::Wa)?,
            )
        };
        notes.extend(
            evidence
                .and_then(|evidence| evidence.hint.clone())
                .or_else(|| hint(case, result))
                .or_else(on_encoding),
        );
        if matches!(result.verdict, Verdict::Re | Verdict::Wa) {
            notes.extend(refusal(&solution.program.text, helpers.session.sandbox));
        }
    }
    notes.extend(on_score(tests, scoring, stop_policy));
    notes
}

/// Returns a hint for a failure that is common among solutions that an online judge accepted.
fn hint(case: &Case, result: &TestResult) -> Option<Message> {
    let actual = &result.evidence.as_ref()?.actual;
    let printed_the_answer = || {
        let is_it = |answer: Vec<u8>| answer.trim_ascii_end() == actual.text.trim_end().as_bytes();
        actual.size > 0 && actual.complete && case.answer.head(actual.size + 2).is_ok_and(is_it)
    };
    // A second program fails for want of input, while any other crash has a cause of its own.
    let stderr = &result.evidence.as_ref()?.stderr;
    let ran_out = [
        "EOFError",
        "ValueError",
        "NoSuchElementException",
        "StopIteration",
        "NumberFormatException",
        "NullPointerException",
    ]
    .iter()
    .any(|sign| stderr.contains(sign));
    (result.verdict == Verdict::Re && ran_out && printed_the_answer())
        .then(message::crashed_after_answer)
}

fn refusal(source: &str, sandbox: &Sandbox) -> Option<Message> {
    RESTRICTED
        .into_iter()
        .filter(|(mark, _)| source.contains(mark))
        .find_map(|(mark, folder)| {
            let feature = mark.trim_matches(['.', '(']);
            match folder {
                Some(folder) => {
                    (!sandbox.lends(folder)).then(|| message::sandbox_closes(feature, folder))
                }
                None => (sandbox.level() != Level::None).then(|| message::sandbox_refuses(feature)),
            }
        })
}

/// Returns what a reader of the score alone would get wrong.
fn on_score(
    tests: &[(&Case, TestResult)],
    scoring: Option<&Group>,
    stop_policy: StopPolicy,
) -> Vec<Message> {
    let skipped = tests
        .iter()
        .filter(|(_, result)| result.verdict == Verdict::Skip)
        .count();
    let mut notes = Vec::new();
    if skipped > 0 && stop_policy == StopPolicy::FirstFailure {
        notes.push(message::skipped_after_failure(skipped));
    } else if skipped > 0 && scoring.is_none_or(|root| root.max.is_none()) {
        notes.push(message::skipped_after_timeouts(skipped));
    }
    let failed = || {
        tests
            .iter()
            .filter(|(_, result)| result.verdict.is_failure())
            .map(|(case, _)| case)
    };
    if let Some(counted) = scoring
        .filter(|_| failed().next().is_some())
        .map(Group::counted_tests)
    {
        let is_free = |case: &&&Case| !counted.contains(case.name.as_str());
        // A failed sample is worth a word only where nothing else explains the verdict.
        let is_all = failed().all(|case| is_free(&case));
        let free = failed().filter(|case| is_free(case) && (is_all || !case.is_sample()));
        let free: Vec<_> = free.map(|case| case.name.as_str()).collect();
        notes.extend(
            (!free.is_empty()).then(|| message::failures_cost_nothing(names::some_of(&free))),
        );
    }
    notes
}
