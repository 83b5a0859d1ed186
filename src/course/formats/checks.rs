//! Checks that a loaded problem, of any format, has all that judging needs.

use std::collections::BTreeSet;

use crate::course::problem::{AnswerSource, NO_INPUT, Problem};
use crate::course::source::Source;
use crate::course::test::{Input, LARGEST_TEST, Provenance, Test, Visibility};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::units::show_size;
use crate::text::{has_any, names};

/// Fails unless a verdict can be given on the problem, and adds to its warnings.
pub fn check(problem: &mut Problem) -> Result<(), Diagnostics> {
    let mut faults = Vec::new();
    if problem.needs_checker && problem.checkers.is_empty() && problem.interactor.is_none() {
        faults.push(Diagnostic::new(&problem.folder, message::lacks_checker()));
    }
    let gets_hard_tests = problem.wants_hard_tests() && !problem.validators.is_empty();
    if problem.tests.is_empty() && !problem.can_generate() && !gets_hard_tests {
        faults.push(Diagnostic::new(&problem.folder, message::no_tests()));
    }
    check_tests(problem, &mut faults);

    problem.warnings.extend(empty_files(problem));
    if let Some(warning) = uncounted_tests(problem) {
        problem.warnings.push(warning);
    }

    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults)
    }
}

fn check_tests(problem: &Problem, faults: &mut Diagnostics) {
    // If the author wrote answers for other tests of its visibility, a missing answer was forgotten
    // and is not meant for a vote.
    let answered_by_author: BTreeSet<Visibility> = problem
        .tests
        .iter()
        .filter(|test| test.provenance == Provenance::Authored && test.answer.is_some())
        .map(|test| test.visibility)
        .collect();
    let needs_written_answers = problem.references.is_empty() && problem.interactor.is_none();

    for test in &problem.tests {
        let is_for_vote = problem.answer_source() == AnswerSource::Vote
            && !answered_by_author.contains(&test.visibility);
        if test.answer.is_none() && needs_written_answers && !is_for_vote {
            faults.push(Diagnostic::new(&test.path, message::no_answer()));
        }

        let has_large_input = matches!(&test.input, Input::File(input) if is_too_large(input));
        if has_large_input || test.answer.as_ref().is_some_and(is_too_large) {
            let why = message::test_too_large(show_size(LARGEST_TEST));
            faults.push(Diagnostic::new(&test.path, why));
        }
    }
}

fn is_too_large(file: &Blob) -> bool {
    file.len().is_ok_and(|size| size > LARGEST_TEST)
}

/// Gives a problem that has no tests an empty input, if its reference reads nothing and it has no
/// validator.
pub fn add_empty_input(problem: &mut Problem) {
    let has_inputs =
        !problem.tests.is_empty() || problem.can_generate() || !problem.validators.is_empty();
    if has_inputs || !problem.references.first().is_some_and(reads_nothing) {
        return;
    }

    let input = Input::File(Blob::default());
    let path = problem.folder.clone();
    problem.tests.push(Test {
        provenance: Provenance::Unreviewed,
        ..Test::new(NO_INPUT.to_owned(), input, path, &problem.usual_setup)
    });
}

/// Returns whether a source has none of the words with which any language reads, like Hello World.
fn reads_nothing(source: &Source) -> bool {
    const READING_WORDS: &str = "stdin cin scan read get input open system.in cat import";

    let Ok(text) = text_file::read(source.content()) else {
        return false;
    };
    let text = text.to_lowercase();
    let is_binary = text.contains('\0');
    let has_own_header = text.contains("include \"");
    !is_binary && !has_own_header && !has_any(&text, READING_WORDS)
}

/// Returns a warning about the empty answers, and one about the empty inputs.
fn empty_files(problem: &Problem) -> Diagnostics {
    let mut warnings = Vec::new();
    if let tests @ [first, ..] = &problem.tests_without_output()[..] {
        let path = first.answer_path.as_ref().unwrap_or(&first.path);
        warnings.push(Diagnostic::new(path, message::empty_answers(tests.len())));
    }
    if let tests @ [first, ..] = &problem.tests_without_input()[..] {
        warnings.push(Diagnostic::new(
            &first.path,
            message::empty_inputs(tests.len()),
        ));
    }
    warnings
}

/// Returns a warning that names the secret tests on which no points depend.
fn uncounted_tests(problem: &Problem) -> Option<Diagnostic> {
    let root = problem.scoring.as_ref()?;
    let tests = problem.tests_with_seeds(problem.generated_tests);
    let mut uncounted: Vec<&str> = tests
        .iter()
        .filter(|test| test.visibility == Visibility::Secret)
        .map(|test| test.name.as_str())
        .collect();
    if problem.wants_hard_tests() && !problem.tells_subtask {
        uncounted.push("hard/largest");
    }

    let counted = root.counted_tests();
    let groups = root.all();
    uncounted.retain(|name| !counted.contains(name));
    uncounted.retain(|name| !groups.iter().any(|group| group.claims(name)));
    if uncounted.is_empty() {
        return None;
    }
    let why = message::uncounted_tests(uncounted.len(), names::some_of(&uncounted));
    Some(Diagnostic::new(&problem.folder, why))
}
