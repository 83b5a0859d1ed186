//! Asks a problem's references about a test, and checks the references themselves on it.

use super::sanitizer::{Defect, DefectKind};
use super::{overflow, sanitizer};
use crate::course::{Budget, Source};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::case::Case;
use crate::judge::headroom::Headroom;
use crate::judge::helpers::Helpers;
use crate::judge::run::execute::{Run, run};
use crate::judge::run::limits::RunLimits;
use crate::judge::run::verdicts::judge;
use crate::judge::suite::test_set::TestSet;
use crate::message;
use crate::message::Message;
use crate::verdict::Verdict;

#[derive(Clone)]
pub enum Soundness {
    Sound(Headroom),
    Doubtful(Message),
    /// The reference that gave the answer has undefined behaviour on it.
    Unanswered(Message),
}

/// Returns whether a test's answer can be relied on: a reference gives it with no undefined behaviour,
/// and none that is free of it gives another.
pub fn consult(helpers: &Helpers, tests: &TestSet, case: &Case) -> Result<Soundness> {
    let may_leave_out = helpers.problem.rules.leaves_out_doubtful_tests();
    let (mut fit, mut is_confirmed, mut faults) = (Headroom::default(), false, Vec::new());
    let mut objection = None;
    for source in &helpers.problem.references {
        let Some(opinion) = opinion_of(helpers, tests, source, case)? else {
            continue;
        };
        // Once one sound reference agrees, the next that does need not be built again with sanitizers.
        let is_settled = is_confirmed && matches!(opinion, Soundness::Sound(_));
        let defect = if is_settled {
            None
        } else {
            defect_of(helpers, tests, source, case)?
        };
        if let Soundness::Sound(own) = opinion {
            fit = fit.or(own);
        }
        match (defect, opinion) {
            (Some(defect), _) => faults.push((
                source,
                message::reference_is_faulty(&source.name, defect.located()),
            )),
            (None, Soundness::Sound(_)) => is_confirmed = true,
            (None, Soundness::Doubtful(why) | Soundness::Unanswered(why)) => {
                _ = objection.get_or_insert(why)
            }
        }
    }
    if is_confirmed && objection.is_none() && (may_leave_out || faults.is_empty()) {
        faults.into_iter().for_each(|(source, why)| {
            helpers.warn(Diagnostic::new(
                source.path(),
                message::on_test(&case.name, why),
            ))
        });
        return Ok(Soundness::Sound(fit));
    }
    Ok(match faults.into_iter().next() {
        Some((_, why)) => Soundness::Unanswered(why),
        None => Soundness::Doubtful(objection.unwrap_or_else(message::no_reference_answers)),
    })
}

/// Returns a reference's first undefined behaviour on a test. A line that has it on a sample too is
/// taken to be harmless, since people wrote that answer, unless it is an overflow that decides this one.
pub fn defect_of(
    helpers: &Helpers,
    tests: &TestSet,
    source: &Source,
    case: &Case,
) -> Result<Option<Defect>> {
    let of = |case: &Case| -> Result<Vec<Defect>> {
        let defects = sanitizer::defects(helpers, source, case)?
            .into_iter()
            .flatten();
        Ok(defects
            .filter(|defect| matches!(defect.kind, DefectKind::Overflow | DefectKind::Undefined))
            .collect())
    };
    let defects = if case.is_sample() {
        Vec::new()
    } else {
        of(case)?
    };
    let mut usual = Vec::new();
    for sample in tests
        .cases
        .iter()
        .filter(|case| case.is_sample() && !defects.is_empty())
    {
        usual.extend(of(sample)?.into_iter().map(|defect| defect.place));
    }
    if let Some(defect) = defects.iter().find(|defect| !usual.contains(&defect.place)) {
        return Ok(Some(defect.clone()));
    }
    let Some(defect) = defects
        .into_iter()
        .find(|defect| defect.kind == DefectKind::Overflow)
    else {
        return Ok(None);
    };
    Ok(overflow::decides_answer(helpers, tests, source, case)?.then_some(defect))
}

/// Returns what one reference makes of a test. One that does not build here, or is a brute force
/// that runs into a limit, has no opinion.
fn opinion_of(
    helpers: &Helpers,
    tests: &TestSet,
    source: &Source,
    case: &Case,
) -> Result<Option<Soundness>> {
    let Ok(reference) = catch_problem(helpers.reference(source))? else {
        return Ok(None);
    };
    let (allowed, mut limits) = (
        tests.limits(helpers, &reference).judged,
        helpers.limits(&reference),
    );
    if case.is_hard() {
        // A brute force would take its whole time on each large input.
        limits.enforced.cpu = limits.enforced.cpu.min(allowed.time * 2);
    }
    // A run that ends over its judged time is made again alone, so other runs do not decide whether it has room.
    let halved = RunLimits {
        judged: Budget {
            time: allowed.time / 2,
            ..limits.judged
        },
        ..limits
    };
    let run = Run {
        limits,
        ..run(helpers, &reference, case, halved)?
    };
    let fit = Headroom::of(&run.outcome.usage, &allowed);
    Ok(
        match catch_problem(judge(helpers, &run, case))?.map(|result| result.verdict) {
            Ok(Verdict::Ac) => Some(Soundness::Sound(fit)),
            Ok(Verdict::Tle | Verdict::Mle | Verdict::Ole) => None,
            Ok(Verdict::Re) => Some(Soundness::Doubtful(message::reference_crashes(
                &source.name,
            ))),
            Err(fault) if !helpers.problem.rules.leaves_out_doubtful_tests() => {
                return Err(Error::Problem(fault));
            }
            _ => Some(Soundness::Doubtful(message::reference_rejected(
                &source.name,
            ))),
        },
    )
}
