//! Runs the voters' programs: on the tests with written answers, which admit them to the vote, and then on each input.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cache::{GRADER, Key};
use crate::course::Visibility;
use crate::discovery::Voter;
use crate::error::{Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::headroom::Headroom;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::written_cases;
use crate::judge::run::blame;
use crate::judge::run::checker::check;
use crate::judge::run::checker_call::Ruling;
use crate::judge::run::execute::run;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::prepare::{Preparation, Prepared, Purpose, prepare};

/// What one program made of an input.
#[derive(Clone)]
pub enum Ballot {
    Answer(Output),
    Crash,
    /// It passed a limit.
    Overrun,
}

#[derive(Clone)]
pub struct Output {
    pub content: Blob,
    pub key: Key,
    pub fit: Headroom,
}

/// A ballot as the cache holds it.
#[derive(Serialize, Deserialize)]
enum Stored {
    Answer(Key, Headroom),
    Crash,
    Overrun,
}

/// Returns the program of the voter at this `place` on the roll, unless it does not build here or is known to be wrong.
pub fn admitted(helpers: &Helpers, place: usize, voter: &Voter) -> Result<Option<Arc<Prepared>>> {
    helpers.admitted.try_get(place, || {
        let program = match prepare(
            helpers.session,
            helpers.problem,
            &voter.source,
            Purpose::Submission,
        ) {
            Ok(Preparation::Ready(program)) => program,
            Ok(_) | Err(Error::Submission(_)) => return Ok(None),
            Err(other) => return Err(other),
        };
        for case in written_cases(helpers, |it| {
            it.visibility == Visibility::Sample || it.provenance.is_trusted()
        })? {
            match cast(helpers, &program, &case)? {
                Ballot::Answer(output) if accepts(helpers, &case, &output)? => {}
                // A slow program may still be right on small inputs.
                Ballot::Overrun if !case.is_sample() => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(Arc::new(program)))
    })
}

/// Returns what a program makes of a test's input, within the limits of a submission.
pub fn cast(helpers: &Helpers, program: &Prepared, case: &Case) -> Result<Ballot> {
    ballot(helpers, program, case, false)
}

/// Returns what a program makes of a test's input, given as much time and memory as a reference.
pub fn cast_patiently(helpers: &Helpers, program: &Prepared, case: &Case) -> Result<Ballot> {
    match cast(helpers, program, case)? {
        Ballot::Overrun => ballot(helpers, program, case, true),
        prompt => Ok(prompt),
    }
}

fn ballot(helpers: &Helpers, program: &Prepared, case: &Case, is_patient: bool) -> Result<Ballot> {
    let (session, rules) = (helpers.session, &helpers.problem.rules);
    let key = Key::of(&(
        "ballot",
        GRADER,
        session.sandbox.level(),
        rules,
        program.key,
        case.question_key(),
        is_patient,
    ));
    let restored = |stored| match stored {
        Stored::Answer(key, fit) => Some(Ballot::Answer(Output {
            content: session.cache.stored(key)?,
            key,
            fit,
        })),
        Stored::Crash => Some(Ballot::Crash),
        Stored::Overrun => Some(Ballot::Overrun),
    };
    if let Some(ballot) = session.cache.get(key).and_then(restored) {
        return Ok(ballot);
    }
    let usual = RunLimits::of_solution(rules, rules.budget.time, &program.program);
    let limits = if is_patient {
        RunLimits::of_helper(rules, &program.program)
    } else {
        usual
    };
    let outcome = run(helpers, program, case, limits)?.outcome;
    let (ballot, stored) = if outcome.usage.breach.is_some() {
        (Ballot::Overrun, Stored::Overrun)
    } else if blame::ended_well(session, program, &outcome.usage) {
        let ((key, content), fit) = (
            session.cache.store(&outcome.stdout)?,
            Headroom::of(&outcome.usage, &usual.judged),
        );
        (
            Ballot::Answer(Output { content, key, fit }),
            Stored::Answer(key, fit),
        )
    } else {
        blame::rule_out_machine(session, program, &outcome.usage, &limits.enforced)?;
        (Ballot::Crash, Stored::Crash)
    };
    if !outcome.usage.is_disturbed() {
        session.cache.put(key, &stored)?;
    }
    Ok(ballot)
}

/// Returns whether an output is right by the problem's own comparison, if the test's answer is.
pub fn accepts(helpers: &Helpers, case: &Case, output: &Output) -> Result<bool> {
    // A checker gives up where the output is better than the answer, which is no agreement either.
    let ask = || {
        Ok(matches!(
            catch_problem(check(helpers, case, &output.content))?,
            Ok(Ruling::Accepted { .. })
        ))
    };
    if helpers.problem.checkers.is_empty() {
        return ask();
    }
    let checkers = helpers.keys_of(&helpers.problem.checkers)?;
    let key = (
        "accepts",
        &helpers.problem.rules,
        checkers,
        case.key(),
        output.key,
    );
    helpers.session.cache.get_or_make(&key, ask)
}
