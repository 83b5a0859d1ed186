//! Gets a test's answer by running a reference solution, exactly as a submission would run.

use crate::cache::Key;
use crate::course::{Answers, Problem};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::checker_call::Ruling;
use crate::judge::diagnosis::blame;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::execute::{Run, execute};
use crate::message;

/// Returns whether the problem's tests need answers at all. Most interactors need none.
pub fn needs_answers(problem: &Problem) -> bool {
    problem.interactor.is_none() || problem.rules.answers == Answers::InteractorLogs
}

/// Returns the first reference's answer to a test.
pub fn reference_answer(programs: &ProblemPrograms, case: &Case) -> Result<Blob> {
    if !needs_answers(programs.problem) {
        return Ok(Blob::default());
    }
    let reference = programs.first_reference()?;
    let run = execute(programs, &reference, case, programs.limits(&reference))?;
    answer_of_run(programs, &run, case)
}

/// Returns the same as [`reference_answer`], and keeps it in the cache.
pub fn cached_reference_answer(programs: &ProblemPrograms, case: &Case) -> Result<Blob> {
    if !needs_answers(programs.problem) {
        return Ok(Blob::default());
    }
    let interactor = programs.helper_keys(programs.problem.interactor.as_slice())?;
    let reference = programs.first_reference()?;
    let key = Key::of(&("answer", reference.key, interactor, case.key()));
    programs
        .session
        .cache
        .data(key, || reference_answer(programs, case))
}

/// Returns the answer that a reference's run gave. If the run failed, that is an error.
pub fn answer_of_run(programs: &ProblemPrograms, run: &Run, case: &Case) -> Result<Blob> {
    let session = programs.session;
    let reference = run.solution;
    let usage = &run.outcome.usage;
    let context = |why| message::failed_on_test(&case.name, why);
    if !blame::ended_well(session, reference, usage) && !run.was_cut_short() {
        return Err(blame::helper_failure(
            session,
            reference,
            usage,
            &run.limits.enforced,
            context,
        ));
    }

    let Some(interaction) = &run.interaction else {
        return Ok(run.outcome.stdout.clone());
    };
    match interaction.call.ruling(programs, &interaction.outcome)? {
        Ruling::Accepted { .. } if needs_answers(programs.problem) => interaction.call.log(),
        Ruling::Accepted { .. } => Ok(Blob::default()),
        Ruling::Rejected(rejection) => Err(Error::problem(&reference.path, context(rejection.why))),
    }
}
