//! Runs a little more once a submission has its verdict, to say more of it. None of this changes a verdict.

use std::time::Duration;

use crate::course::Source;
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::execute::{run, run_as_on_a_judge};
use crate::judge::run::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::run::test_result::TestResult;
use crate::judge::run::verdicts::{judge, run_and_judge};
use crate::judge::suite::test_set::TestSet;
use crate::judge::vetting::sanitizer;
use crate::message;
use crate::message::Message;
use crate::text::units::{millis, show_time};
use crate::verdict::Verdict;

/// A pass is slow from this share of the time limit on.
const NEAR_LIMIT: f64 = 0.5;
/// From this share on, it is also slow if it takes this many times as long as the reference.
const WORTH_COMPARING: f64 = 0.1;
const TIMES_THE_REFERENCE: f64 = 5.0;
/// A reference's time counts as at least this, since less is mostly its start.
const LEAST_TIME: Duration = Duration::from_millis(5);

type Tested<'a> = (&'a Case, TestResult);

/// Returns what `look` gives. If the problem or the machine fails it, the verdict simply stands without.
pub fn optional<T>(look: Result<Option<T>>) -> Result<Option<T>> {
    look.or_else(|error| {
        if matches!(error, Error::Interrupted) {
            Err(error)
        } else {
            Ok(None)
        }
    })
}

/// Adds the cause and the line to a crash that the program itself said nothing about.
pub fn explain_crash(
    helpers: &Helpers,
    source: &Source,
    (case, result): &mut Tested,
) -> Result<()> {
    let Some(evidence) = result
        .evidence
        .as_mut()
        .filter(|it| result.verdict == Verdict::Re && it.line.is_none())
    else {
        return Ok(());
    };
    // The last defect is the one that ended it.
    if let Some(defect) =
        optional(sanitizer::defects(helpers, source, case))?.and_then(|mut defects| defects.pop())
    {
        evidence.why = match defect
            .line
            .filter(|_| defect.kind == sanitizer::DefectKind::Abort)
        {
            Some(line) => message::at_line(&evidence.why, line),
            None => message::crash_explained(&evidence.why, defect.located()),
        };
        evidence.line = defect.line;
    }
    Ok(())
}

/// Returns a note for a pass that was slow.
pub fn on_speed(
    helpers: &Helpers,
    tests: &TestSet,
    solution: &Prepared,
    results: &[Tested],
) -> Result<Option<Message>> {
    let passed = results
        .iter()
        .all(|(_, result)| result.verdict == Verdict::Ac);
    let Some((case, slowest)) = results
        .iter()
        .max_by_key(|(_, result)| result.cpu_ms)
        .filter(|_| passed)
    else {
        return Ok(None);
    };
    let (time, limit) = (
        Duration::from_millis(slowest.cpu_ms),
        tests.limits(helpers, solution).judged.time,
    );
    if time >= limit.mul_f64(NEAR_LIMIT) {
        return Ok(Some(message::passed_near_limit(
            &case.name,
            show_time(time),
            show_time(limit),
        )));
    }
    if time < limit.mul_f64(WORTH_COMPARING) || helpers.problem.references.is_empty() {
        return Ok(None);
    }
    let reference = helpers.first_reference()?;
    let measure = || {
        Ok(millis(
            run(helpers, &reference, case, helpers.limits(&reference))?
                .outcome
                .usage
                .cpu
                .max(LEAST_TIME),
        ))
    };
    let times = slowest.cpu_ms
        / helpers
            .session
            .cache
            .get_or_make(&("time", reference.key, case.key()), measure)?;
    // A language's allowance understates how much slower it is on the same method, so it counts squared.
    let factor = |program: &Prepared| {
        program
            .program
            .language
            .as_ref()
            .and_then(|it| it.time_factor)
            .unwrap_or(1.0)
            .powi(2)
    };
    let is_slow =
        times as f64 >= TIMES_THE_REFERENCE * (factor(solution) / factor(&reference)).max(1.0);
    Ok(is_slow.then(|| message::passed_slowly(&case.name, show_time(time), times)))
}

/// Returns a note for a program that passes a test only because its input was also put where it opens a file.
pub fn on_local_input(
    helpers: &Helpers,
    tests: &TestSet,
    solution: &Prepared,
    results: &[Tested],
) -> Result<Option<Message>> {
    let is_served = |case: &Case| {
        helpers.problem.interactor.is_none()
            && solution.data.is_empty()
            && case.setup.files.is_empty()
    };
    let passed = results
        .iter()
        .filter(|(case, result)| result.verdict == Verdict::Ac && is_served(case));
    let Some((path, (case, _))) = solution
        .program
        .local_files
        .input()
        .zip(passed.min_by_key(|(case, _)| case.size))
    else {
        return Ok(None);
    };
    let needs_it = || {
        Ok(judge(
            helpers,
            &run_as_on_a_judge(helpers, solution, case, tests.limits(helpers, solution))?,
            case,
        )?
        .verdict
        .is_failure())
    };
    let needs_it = helpers.session.cache.get_or_make(
        &(
            "needs its input file",
            tests.rules_key,
            solution.key,
            case.key(),
        ),
        needs_it,
    )?;
    Ok(needs_it.then(|| message::opens_local_input(path)))
}

/// Returns whether PyPy passes the tests on which a Python program timed out, if it is installed.
pub fn on_pypy(
    helpers: &Helpers,
    tests: &TestSet,
    source: &Source,
    failed: &[(Case, Verdict)],
) -> Result<Option<Message>> {
    let timeouts = Vec::from_iter(
        failed
            .iter()
            .filter(|(_, verdict)| *verdict == Verdict::Tle)
            .map(|(case, _)| case)
            .take(3),
    );
    if source.language != "python" || timeouts.is_empty() {
        return Ok(None);
    }
    let source = Source {
        language: "pypy".to_owned(),
        ..source.clone()
    };
    let Preparation::Ready(solution) = prepare(
        helpers.session,
        helpers.problem,
        &source,
        Purpose::Submission,
    )?
    else {
        return Ok(Some(message::try_pypy()));
    };
    let try_all = || {
        let mut slowest = 0;
        for case in timeouts.iter().rev() {
            let result = run_and_judge(helpers, &solution, case, tests.limits(helpers, &solution))?;
            if result.verdict != Verdict::Ac {
                return Ok(message::pypy_fails(&case.name, result.verdict.code()));
            }
            slowest = slowest.max(result.cpu_ms);
        }
        Ok(message::pypy_passes(show_time(Duration::from_millis(
            slowest,
        ))))
    };
    let cases: Vec<_> = timeouts
        .iter()
        .map(|case| (&case.name, case.key()))
        .collect();
    helpers
        .session
        .cache
        .get_or_make(&("on PyPy", tests.rules_key, solution.key, cases), try_all)
        .map(Some)
}
