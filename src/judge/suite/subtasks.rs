//! Puts generated and hard tests into the subtasks that they belong to.

use std::borrow::Cow;

use crate::course::expectation::covering;
use crate::course::{Group, HARD, Problem};
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::validate;
use crate::message;

/// Returns the problem's groups with those tests in them. A test that a subtask claims joins it
/// unless the validator, told the subtask, rejects it.
pub fn scoring(helpers: &Helpers, cases: &[Case], skips_hard: bool) -> Result<Option<Group>> {
    let problem = helpers.problem;
    let Some(stated) = &problem.scoring else {
        return Ok(None);
    };
    let mut root = stated.clone();
    for group in stated.subtasks() {
        for pattern in &group.claimed {
            let text = pattern.glob().glob();
            if !(skips_hard && text.starts_with(HARD))
                && cases
                    .iter()
                    .all(|case| covering(pattern, &case.name).is_none())
            {
                return Err(Error::problem(
                    &problem.folder,
                    message::pattern_matches_no_test(text, &group.name),
                ));
            }
        }
        for case in cases.iter().filter(|case| !case.provenance.is_trusted()) {
            let is_its_own = case.is_hard()
                && case
                    .setup
                    .validator_arguments
                    .subtasks
                    .contains(&group.name);
            let is_claimed = !is_its_own && group.claims(&case.name);
            if is_its_own
                || is_claimed
                    && (!problem.tells_subtask || is_valid_for(helpers, case, &group.name)?)
            {
                root.admit(&group.name, &case.name);
            }
        }
    }
    let awaits_tests = |group: &&Group| {
        group.parts.is_empty() && (problem.tells_subtask || !group.claimed.is_empty())
    };
    match root.subtasks().find(awaits_tests) {
        Some(empty) => Err(Error::problem(
            &problem.folder,
            message::subtask_has_no_tests(&empty.name),
        )),
        None => Ok(Some(root.clone())),
    }
}

/// Returns the groups without the tests that were left out for one solution.
pub fn without<'a>(
    problem: &Problem,
    root: Option<&'a Group>,
    left_out: &[&Case],
) -> Result<Option<Cow<'a, Group>>> {
    let Some(whole) = root.filter(|_| !left_out.is_empty()) else {
        return Ok(root.map(Cow::Borrowed));
    };
    let mut root = whole.clone();
    dismiss(
        problem,
        Some(&mut root),
        left_out.iter().map(|case| case.name.as_str()),
    )?;
    Ok(Some(Cow::Owned(root)))
}

/// Takes tests out of their groups, and fails if that leaves a subtask with none.
pub fn dismiss<'a>(
    problem: &Problem,
    root: Option<&mut Group>,
    tests: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let mut tests = tests.peekable();
    let Some(root) = root.filter(|_| tests.peek().is_some()) else {
        return Ok(());
    };
    tests.for_each(|name| root.dismiss(name));
    match root.subtasks().find(|group| group.parts.is_empty()) {
        Some(empty) => Err(Error::problem(
            &problem.folder,
            message::subtask_has_no_tests(&empty.name),
        )),
        None => Ok(()),
    }
}

fn is_valid_for(helpers: &Helpers, case: &Case, subtask: &str) -> Result<bool> {
    let case = case.within(subtask)?;

    let key = (
        "valid for a subtask",
        helpers.keys_of(&helpers.problem.validators)?,
        case.key(),
    );
    helpers
        .session
        .cache
        .get_or_make(&key, || Ok(validate(helpers, &case)?.is_none()))
}
