//! Puts generated and hard tests into the subtasks that they belong to.

use crate::course::expectation::covering;
use crate::course::{Group, HARD, Problem};
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::programs::inputs::validate;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message;

/// Returns the problem's groups with the generated and hard tests added, if it has groups.
pub fn assign_tests(
    programs: &ProblemPrograms,
    cases: &[Case],
    omits_hard_tests: bool,
) -> Result<Option<Group>> {
    let problem = programs.problem;
    let Some(stated) = &problem.scoring else {
        return Ok(None);
    };
    let mut root = stated.clone();
    for subtask in stated.subtasks() {
        check_patterns(programs, subtask, cases, omits_hard_tests)?;
        for case in cases {
            if !case.provenance.is_trusted() && belongs_to(programs, case, subtask)? {
                root.admit(&subtask.name, &case.name);
            }
        }
    }

    for subtask in root.subtasks() {
        let expects_tests = problem.tells_subtask || !subtask.claimed.is_empty();
        if expects_tests && subtask.parts.is_empty() {
            return Err(programs.fault(message::subtask_has_no_tests(&subtask.name)));
        }
    }
    Ok(Some(root))
}

/// Fails if one of the patterns by which a subtask names its tests matches none.
fn check_patterns(
    programs: &ProblemPrograms,
    subtask: &Group,
    cases: &[Case],
    omits_hard_tests: bool,
) -> Result<()> {
    for pattern in &subtask.claimed {
        let text = pattern.glob().glob();
        if omits_hard_tests && text.starts_with(HARD) {
            continue;
        }
        if cases
            .iter()
            .all(|case| covering(pattern, &case.name).is_none())
        {
            return Err(programs.fault(message::pattern_matches_no_test(text, &subtask.name)));
        }
    }
    Ok(())
}

/// Returns whether a test was made for a subtask, or matches one of its patterns. If the validators
/// tell the subtasks apart, they must accept a matching test for this one.
fn belongs_to(programs: &ProblemPrograms, case: &Case, subtask: &Group) -> Result<bool> {
    if case.is_hard()
        && case
            .setup
            .validator_arguments
            .subtasks
            .contains(&subtask.name)
    {
        return Ok(true);
    }
    if !subtask.claims(&case.name) {
        return Ok(false);
    }
    if !programs.problem.tells_subtask {
        return Ok(true);
    }
    let case = case.in_subtask(&subtask.name)?;
    let validators = programs.helper_keys(&programs.problem.validators)?;
    let key = ("valid for a subtask", validators, case.key());
    programs
        .session
        .cache
        .get_or_make(&key, || Ok(validate(programs, &case)?.is_none()))
}

/// Takes the tests with these names out of their groups, and fails if that leaves a subtask empty.
pub fn remove_tests(problem: &Problem, root: &mut Group, names: &[&str]) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    for name in names {
        root.dismiss(name);
    }
    match root.subtasks().find(|subtask| subtask.parts.is_empty()) {
        Some(empty) => Err(Error::problem(
            &problem.folder,
            message::subtask_has_no_tests(&empty.name),
        )),
        None => Ok(()),
    }
}
