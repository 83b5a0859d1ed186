//! Says what a result rests on, where that is less than tests which a person wrote.

use std::collections::BTreeSet;

use super::test_runner::Tested;
use crate::course::layout::PROBLEM_SETTINGS;
use crate::course::{GENERATED, HARD, Problem};
use crate::judge::case::Case;
use crate::message::{self, Message};
use crate::text::names;
use crate::verdict::Verdict;

/// With more failing tests than this, a note offers to dispute their whole folder.
const MAX_DISPUTED_NAMES: usize = 4;

/// Returns the notes for a program that fails only tests which nobody has reviewed: what those rest
/// on, and how to dispute them.
pub fn of_failure(problem: &Problem, tests: &[Tested]) -> Vec<Message> {
    let failed: Vec<&Tested> = tests
        .iter()
        .filter(|test| test.result.verdict.is_failure())
        .collect();
    let is_disputable =
        |test: &&Tested| test.case.is_unreviewed() && test.result.verdict != Verdict::Je;
    if failed.is_empty() || !failed.iter().all(is_disputable) {
        return Vec::new();
    }

    let mut notes = Vec::new();
    if failed.iter().all(|test| test.case.is_hard()) {
        notes.push(if problem.rests_on_bounds() {
            message::rests_on_bounds(&problem.id)
        } else {
            message::rests_on_validator()
        });
    }
    let is_against_reference = |test: &&Tested| {
        matches!(test.result.verdict, Verdict::Wa | Verdict::Pe)
            && !has_written_answer(problem, test.case)
    };
    if let [reference] = &problem.references[..]
        && failed.iter().all(is_against_reference)
    {
        notes.push(message::rests_on_lone_reference(reference.title()));
    }
    if !notes.is_empty() {
        notes.push(message::how_to_dispute(entries_for(problem, &failed)));
    }
    notes
}

fn has_written_answer(problem: &Problem, case: &Case) -> bool {
    let mut tests = problem.tests.iter();
    tests.any(|test| test.name == case.name && test.answer.is_some())
}

/// Returns the entries of the setting `disputed_tests` that cover these tests, as TOML has them.
fn entries_for(problem: &Problem, failed: &[&Tested]) -> String {
    let mut entries = BTreeSet::new();
    for test in failed {
        let name = test.case.name.as_str();
        let folder = [HARD, GENERATED]
            .into_iter()
            .find(|folder| failed.len() > MAX_DISPUTED_NAMES && names::is_within(name, folder));
        let entry = format!("{}/{}", problem.id, folder.unwrap_or(name));
        entries.insert(serde_json::Value::from(entry).to_string());
    }
    Vec::from_iter(entries).join(", ")
}

/// Returns whether a program fails, and nothing that shows its failures is a secret.
pub fn fails_only_published(problem: &Problem, tests: &[Tested]) -> bool {
    let mut failed = tests
        .iter()
        .filter(|test| test.result.verdict.is_failure())
        .peekable();
    failed.peek().is_some()
        && failed.all(|test| {
            test.result.verdict != Verdict::Je && problem.publishes(test.case.provenance)
        })
}

/// Returns why a result can give no final grade, if it cannot.
pub fn why_unsettled(problem: &Problem, tests: &[Tested]) -> Option<Message> {
    if tests.iter().any(|test| test.case.vote.is_some()) {
        return Some(message::vote_gives_no_grade());
    }

    if problem.rests_on_members_files {
        return Some(message::rests_on_members_files());
    }

    let has_failed = tests.iter().any(|test| test.result.verdict.is_failure());
    if let Some(warning) = problem
        .warnings
        .iter()
        .find(|warning| has_failed && may_decide_verdicts(&warning.why))
    {
        return Some(message::at(
            names::of_file(&warning.path),
            message::with_help(&warning.why),
        ));
    }

    // With a reference, `verify` and `regen` tell whether an empty file is meant.
    if !problem.references.is_empty() {
        return None;
    }
    let suspects = [
        problem.tests_without_input(),
        problem.tests_without_output(),
    ]
    .concat();
    let is_suspect = |test: &&Tested| {
        suspects
            .iter()
            .any(|suspect| suspect.name == test.case.name)
    };
    let mut failed = tests.iter().filter(|test| test.result.verdict.is_failure());
    let test = failed.find(is_suspect)?;
    Some(message::fails_an_empty_test(&test.case.name))
}

/// Returns whether a warning is about an unused file that was probably meant to judge the outputs.
fn may_decide_verdicts(warning: &Message) -> bool {
    [
        message::unused_program("checker"),
        message::unused_program("interactor"),
        message::misnamed(PROBLEM_SETTINGS),
        message::validator_not_asked_for(),
    ]
    .contains(warning)
}
