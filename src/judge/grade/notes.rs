//! The notes on a result that follow from its tests alone.

use super::stopping::StopPolicy;
use super::test_runner::Tested;
use crate::course::{Call, Group, USUAL_FUNCTION};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::diagnosis::hints;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::attempt::Variant;
use crate::message::{self, Message};
use crate::sandbox::{Level, SHARED_MEMORY_FOLDER, Sandbox, TEMPORARY_FOLDER};
use crate::source::SourceShape;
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

/// The exceptions that Python and Java throw when a program reads past the end of its input.
const END_OF_INPUT_ERRORS: [&str; 6] = [
    "EOFError",
    "ValueError",
    "NoSuchElementException",
    "StopIteration",
    "NumberFormatException",
    "NullPointerException",
];

/// Returns the likely causes of a submission's first failure.
pub fn on_first_failure(
    programs: &ProblemPrograms,
    variant: &Variant,
    tests: &[Tested],
) -> Vec<Message> {
    let Some(failure) = tests.iter().find(|test| test.result.verdict.is_failure()) else {
        return Vec::new();
    };
    let solution = &variant.solution;
    let verdict = failure.result.verdict;
    let mut notes = Vec::new();

    let problem_gives_files =
        !solution.data.is_empty() || tests.iter().any(|test| !test.case.setup.files.is_empty());
    if let Some(evidence) = &failure.result.evidence
        && programs.problem.interactor.is_none()
        && !problem_gives_files
    {
        let printed_nothing = verdict == Verdict::Wa && evidence.actual.size == 0;
        notes.extend(
            solution
                .program
                .local_files
                .notes(&evidence.stderr, printed_nothing),
        );
    }
    notes.extend(hint(variant, failure));
    if let Some(call) = &programs.problem.rules.call {
        notes.extend(on_failed_call(call, variant, failure));
    }
    if matches!(verdict, Verdict::Re | Verdict::Wa) {
        notes.extend(on_restricted_feature(
            &solution.program.text,
            programs.session.sandbox,
        ));
    }
    notes
}

fn hint(variant: &Variant, failure: &Tested) -> Option<Message> {
    if let Some(evidence) = &failure.result.evidence
        && evidence.hint.is_some()
    {
        return evidence.hint.clone();
    }
    if crashed_after_answering(failure) {
        return Some(message::crashed_after_answer());
    }
    if failure.result.verdict == Verdict::Wa {
        return hints::on_encoding(variant.source.content(), variant.solution.language()?);
    }
    None
}

/// Returns a note for a function that gave no value, or whose file reads an input.
fn on_failed_call(call: &Call, variant: &Variant, failure: &Tested) -> Option<Message> {
    let evidence = failure.result.evidence.as_ref()?;
    let family = variant.solution.language()?.family;
    let ran_out_of_input = END_OF_INPUT_ERRORS
        .iter()
        .any(|error| evidence.stderr.contains(error));
    if ran_out_of_input && SourceShape::of(&variant.solution.program.text, family).reads {
        return Some(message::reads_beside_function());
    }

    let gave_nothing = [message::returned_nothing(""), message::returns_no_value("")];
    if !gave_nothing.iter().any(|why| evidence.why.involves(why)) {
        return None;
    }
    let is_list = |content: &Blob| content.head(1).is_ok_and(|start| start == b"[");
    if !evidence.stderr.is_empty() {
        Some(message::printing_is_no_answer())
    } else if call.function != USUAL_FUNCTION
        && is_list(&failure.case.input)
        && is_list(&failure.case.answer)
    {
        Some(message::may_be_in_place())
    } else {
        None
    }
}

/// Returns whether a program printed the right answer and then ran out of input. That happens when
/// a file holds two solutions, one after the other.
fn crashed_after_answering(failure: &Tested) -> bool {
    let Some(evidence) = &failure.result.evidence else {
        return false;
    };
    let ran_out_of_input = END_OF_INPUT_ERRORS
        .iter()
        .any(|error| evidence.stderr.contains(error));
    let output = &evidence.actual;
    if failure.result.verdict != Verdict::Re
        || !ran_out_of_input
        || output.size == 0
        || !output.complete
    {
        return false;
    }
    let answer = failure.case.answer.head(output.size + 2);
    answer.is_ok_and(|answer| answer.trim_ascii_end() == output.text.trim_end().as_bytes())
}

/// Returns a note if the source seems to use something that this sandbox refuses.
fn on_restricted_feature(source: &str, sandbox: &Sandbox) -> Option<Message> {
    for (pattern, folder) in RESTRICTED {
        if !source.contains(pattern) {
            continue;
        }
        let feature = pattern.trim_matches(['.', '(']);
        match folder {
            Some(folder) if !sandbox.lends(folder) => {
                return Some(message::sandbox_closes(feature, folder));
            }
            None if sandbox.level() != Level::None => {
                return Some(message::sandbox_refuses(feature));
            }
            _ => {}
        }
    }
    None
}

/// Returns what a reader of the score alone would get wrong.
pub fn on_score(
    tests: &[Tested],
    scoring: Option<&Group>,
    stop_policy: StopPolicy,
) -> Vec<Message> {
    let mut notes = Vec::new();
    let skipped = tests
        .iter()
        .filter(|test| test.result.verdict == Verdict::Skip)
        .count();
    if skipped > 0 && stop_policy == StopPolicy::FirstFailure {
        notes.push(message::skipped_after_failure(skipped));
    } else if skipped > 0 && scoring.is_none_or(|root| root.max.is_none()) {
        notes.push(message::skipped_after_timeouts(skipped));
    }
    if let Some(root) = scoring {
        notes.extend(on_unscored_failures(tests, root));
    }
    notes
}

/// Returns a note that names the failed tests which cost no points.
fn on_unscored_failures(tests: &[Tested], root: &Group) -> Option<Message> {
    let failed: Vec<&Case> = tests
        .iter()
        .filter(|test| test.result.verdict.is_failure())
        .map(|test| test.case)
        .collect();
    if failed.is_empty() {
        return None;
    }
    let scored = root.counted_tests();
    let mut unscored = failed.clone();
    unscored.retain(|case| !scored.contains(case.name.as_str()));
    // A failed sample is worth naming only if nothing else explains the verdict.
    if unscored.len() < failed.len() {
        unscored.retain(|case| !case.is_sample());
    }
    if unscored.is_empty() {
        return None;
    }
    let test_names: Vec<_> = unscored.iter().map(|case| case.name.as_str()).collect();
    Some(message::failures_cost_nothing(names::some_of(&test_names)))
}
