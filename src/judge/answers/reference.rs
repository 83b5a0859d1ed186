//! The third step: gets a test's answer from the reference, or else from a vote.

use super::vote;
use crate::cache::Key;
use crate::course::Answers;
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::blame;
use crate::judge::run::checker_call::Ruling;
use crate::judge::run::execute::{Run, run};
use crate::judge::run::limits::RunLimits;
use crate::judge::run::prepare::Prepared;
use crate::message;
use crate::sandbox::Usage;

/// Returns whether the problem's answers come from running its reference. An interactor may need none.
pub fn needs_reference(helpers: &Helpers) -> bool {
    helpers.problem.interactor.is_none() || helpers.problem.rules.answers == Answers::InteractorLogs
}

/// Returns a new input as a test with its answer.
pub fn answered(helpers: &Helpers, case: Case) -> Result<Case> {
    if helpers.problem.is_voted() {
        return vote::decide(helpers, &case)?
            .ok_or_else(|| Error::problem(&helpers.problem.folder, message::no_majority()));
    }
    let answer = answer(helpers, &case)?;
    Ok(case.with_answer(answer)?)
}

/// Returns the reference's answer to a test. The reference runs exactly as a submission would.
pub fn answer(helpers: &Helpers, case: &Case) -> Result<Blob> {
    if !needs_reference(helpers) {
        return Ok(Blob::default());
    }
    let reference = helpers.first_reference()?;
    answer_within(helpers, &reference, case, helpers.limits(&reference))?.0
}

/// Returns one reference's answer or why it has none, with what its run used.
pub fn answer_within(
    helpers: &Helpers,
    reference: &Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<(Result<Blob>, Usage)> {
    let run = run(helpers, reference, case, limits)?;
    Ok((answer_of(helpers, &run, case), run.outcome.usage))
}

fn answer_of(helpers: &Helpers, run: &Run, case: &Case) -> Result<Blob> {
    let (reference, usage) = (run.solution, &run.outcome.usage);
    let occasion = |why| message::failed_on_test(&case.name, why);
    if !blame::ended_well(helpers.session, reference, usage) && !run.was_cut_short() {
        return Err(blame::helper_failure(
            helpers.session,
            reference,
            usage,
            &run.limits.enforced,
            occasion,
        ));
    }
    let Some(interaction) = &run.interaction else {
        return Ok(run.outcome.stdout.clone());
    };
    match interaction.call.ruling(helpers, &interaction.outcome)? {
        Ruling::Accepted { .. } if needs_reference(helpers) => interaction.call.log(),
        Ruling::Accepted { .. } => Ok(Blob::default()),
        Ruling::Rejected(rejection) => {
            Err(Error::problem(&reference.path, occasion(rejection.why)))
        }
    }
}

/// Returns the same as [`answer`], and keeps it in the cache.
pub fn cached_answer(helpers: &Helpers, case: &Case) -> Result<Blob> {
    if !needs_reference(helpers) {
        return Ok(Blob::default());
    }
    let interactor = helpers.keys_of(helpers.problem.interactor.as_slice())?;
    let key = Key::of(&(
        "answer",
        helpers.first_reference()?.key,
        interactor,
        case.key(),
    ));
    helpers.session.cache.data(key, || answer(helpers, case))
}
