//! Asks a problem's references whether a test's answer is right, and checks them with sanitizers.

use super::overflow;
use crate::course::Source;
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::case::Case;
use crate::judge::diagnosis::sanitizer::{self, Defect, DefectKind};
use crate::judge::headroom::Headroom;
use crate::judge::run::execute::execute;
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::test_suite::TestSuite;
use crate::judge::warnings::Warnings;
use crate::message::{self, Message};
use crate::verdict::Verdict;

/// Whether a failure on a test can be believed.
#[derive(Clone)]
pub enum Soundness {
    Sound(Headroom),
    /// The input is invalid, or the references disagree about its answer.
    Doubtful(Message),
    /// A reference has undefined behaviour on it, so its answer may be wrong.
    FaultyReference(Message),
}

/// What one reference makes of a test.
enum Opinion {
    Agrees(Headroom),
    Objects(Message),
    Crashes,
    /// It does not build here, or it is a brute force that exceeds a limit.
    None,
}

/// Returns whether a test's answer can be relied on. It can if a reference gives it without
/// undefined behaviour, and no other that is free of that gives a different one.
pub fn consult(
    judge: &Judge,
    suite: &TestSuite,
    warnings: &Warnings,
    case: &Case,
) -> Result<Soundness> {
    let problem = judge.programs.problem;
    let mut headroom = Headroom::default();
    let mut is_confirmed = false;
    let mut objections = Vec::new();
    let mut faults = Vec::new();
    for source in &problem.references {
        let objection = match opinion_of(judge, suite, source, case)? {
            Opinion::None => continue,
            // The input may be one that only the validator allows, whatever the others make of it.
            Opinion::Crashes if case.is_hard() => {
                return Ok(Soundness::Doubtful(message::reference_crashes(
                    &source.name,
                )));
            }
            Opinion::Crashes => Some(message::reference_crashes(&source.name)),
            Opinion::Objects(why) => Some(why),
            Opinion::Agrees(own_headroom) => {
                headroom = headroom.or(own_headroom);
                None
            }
        };
        // Once a clean reference agrees, another that agrees need not be built with sanitizers.
        if is_confirmed && objection.is_none() {
            continue;
        }
        if let Some(defect) = defect_of(judge, suite, source, case)? {
            faults.push((
                source,
                message::reference_is_faulty(&source.name, defect.described()),
            ));
        } else if let Some(why) = objection {
            objections.push(why);
        } else {
            is_confirmed = true;
        }
    }

    // An extension may have saved a wrong file. That says nothing against an example which another passes.
    if is_confirmed && case.is_sample() && problem.has_unchecked_samples {
        return Ok(Soundness::Sound(headroom));
    }

    let tolerates_faults = faults.is_empty() || problem.rules.leaves_out_doubtful_tests();
    if is_confirmed && objections.is_empty() && tolerates_faults {
        for (source, why) in faults {
            warnings.add_fault(Diagnostic::new(
                source.path(),
                message::on_test(&case.name, why),
            ));
        }
        return Ok(Soundness::Sound(headroom));
    }
    if let Some((_, why)) = faults.into_iter().next() {
        return Ok(Soundness::FaultyReference(why));
    }
    let why = objections
        .into_iter()
        .next()
        .unwrap_or_else(message::no_reference_answers);
    Ok(Soundness::Doubtful(why))
}

/// Returns a reference's first undefined behaviour on a test.
///
/// People wrote the samples' answers, so a defect that a sample has too is taken to be harmless.
/// The exception is an overflow on which this test's answer depends.
pub fn defect_of(
    judge: &Judge,
    suite: &TestSuite,
    reference: &Source,
    case: &Case,
) -> Result<Option<Defect>> {
    if case.is_sample() {
        return Ok(None);
    }
    let defects_on = |case: &Case| -> Result<Vec<Defect>> {
        let mut defects = sanitizer::defects(judge.programs, reference, case)?;
        defects.retain(Defect::may_change_output);
        Ok(defects)
    };
    let defects = defects_on(case)?;
    if defects.is_empty() {
        return Ok(None);
    }

    let mut harmless_places = Vec::new();
    for sample in suite.samples() {
        harmless_places.extend(defects_on(sample)?.into_iter().map(|defect| defect.place));
    }
    if let Some(defect) = defects
        .iter()
        .find(|defect| !harmless_places.contains(&defect.place))
    {
        return Ok(Some(defect.clone()));
    }
    match defects
        .into_iter()
        .find(|defect| defect.kind == DefectKind::Overflow)
    {
        Some(defect) if overflow::decides_answer(judge, suite, reference, case)? => {
            Ok(Some(defect))
        }
        _ => Ok(None),
    }
}

fn opinion_of(judge: &Judge, suite: &TestSuite, source: &Source, case: &Case) -> Result<Opinion> {
    let programs = judge.programs;
    let Ok(reference) = catch_problem(programs.reference(source))? else {
        return Ok(Opinion::None);
    };
    let allowed = suite.limits(programs.problem, &reference).judged;
    let mut limits = programs.limits(&reference);
    if case.is_hard() {
        // A brute force would use up its whole time on each large input.
        limits.enforced.cpu = limits.enforced.cpu.min(allowed.time * 2);
    }

    // A run that ends over its judged time is repeated alone. Halving that time while it runs keeps
    // other runs from deciding whether the reference has headroom.
    let mut halved = limits;
    halved.judged.time = allowed.time / 2;
    let mut run = execute(programs, &reference, case, halved)?;
    run.limits = limits;

    let verdict = catch_problem(judge.judge(&run, case))?.map(|result| result.verdict);
    Ok(match verdict {
        Ok(Verdict::Ac) => Opinion::Agrees(Headroom::of(&run.outcome.usage, &allowed)),
        Ok(Verdict::Tle | Verdict::Mle | Verdict::Ole) => Opinion::None,
        Ok(Verdict::Re) => Opinion::Crashes,
        Err(fault) if !programs.problem.rules.leaves_out_doubtful_tests() => {
            return Err(Error::Problem(fault));
        }
        _ => Opinion::Objects(message::reference_rejected(&source.name)),
    })
}
