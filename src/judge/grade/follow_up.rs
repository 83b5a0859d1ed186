//! The notes on a result that take further runs. None of these runs changes a verdict.

use std::time::Duration;

use super::test_runner::Tested;
use crate::course::Source;
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::diagnosis::sanitizer::{self, DefectKind};
use crate::judge::programs::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::execute::{execute, execute_without_input_file};
use crate::judge::run::test_result::TestResult;
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::test_suite::TestSuite;
use crate::message::{self, Message};
use crate::text::units::{millis, show_time};
use crate::verdict::Verdict;

/// A pass is slow from this share of the time limit on.
const NEAR_LIMIT: f64 = 0.5;
/// From this share on, a pass is also slow if it takes `TIMES_THE_REFERENCE` as long as the reference.
const WORTH_COMPARING: f64 = 0.1;
const TIMES_THE_REFERENCE: f64 = 5.0;
/// A reference's time counts as at least this, since less is mostly the time to start it.
const MIN_REFERENCE_TIME: Duration = Duration::from_millis(5);
/// How many of a Python program's timeouts are tried on PyPy.
const TESTS_ON_PYPY: usize = 3;

/// Returns what a follow-up gave. If it failed, the verdict simply stands without it.
pub fn if_possible<T: Default>(follow_up: Result<T>) -> Result<T> {
    match follow_up {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        other => Ok(other.unwrap_or_default()),
    }
}

/// Adds the cause and the line to a crash that has none, by running it again with sanitizers.
pub fn explain_crash(
    programs: &ProblemPrograms,
    source: &Source,
    case: &Case,
    result: &mut TestResult,
) -> Result<()> {
    let Some(evidence) = &mut result.evidence else {
        return Ok(());
    };
    if result.verdict != Verdict::Re || evidence.line.is_some() {
        return Ok(());
    }
    // The last defect is the one that ended the program.
    let Some(defect) = if_possible(sanitizer::defects(programs, source, case))?.pop() else {
        return Ok(());
    };
    evidence.why = match defect.line {
        Some(line) if defect.kind == DefectKind::Abort => message::at_line(&evidence.why, line),
        _ => message::crash_explained(&evidence.why, defect.described()),
    };
    evidence.line = defect.line;
    Ok(())
}

/// Returns a note for a pass that was slow.
pub fn on_speed(
    programs: &ProblemPrograms,
    suite: &TestSuite,
    solution: &Prepared,
    tests: &[Tested],
) -> Result<Option<Message>> {
    if tests.iter().any(|test| test.result.verdict != Verdict::Ac) {
        return Ok(None);
    }
    let Some(slowest) = tests.iter().max_by_key(|test| test.result.cpu_ms) else {
        return Ok(None);
    };
    let case = slowest.case;
    let time = Duration::from_millis(slowest.result.cpu_ms);
    let limit = suite.limits(programs.problem, solution).judged.time;
    if slowest.result.is_close_to(limit) {
        // Its result has a stronger note already.
        return Ok(None);
    }
    if time >= limit.mul_f64(NEAR_LIMIT) {
        return Ok(Some(message::passed_near_limit(
            &case.name,
            show_time(time),
            show_time(limit),
        )));
    }
    if time < limit.mul_f64(WORTH_COMPARING) || programs.problem.references.is_empty() {
        return Ok(None);
    }

    let reference = programs.first_reference()?;
    let key = ("time", reference.key, case.key());
    let reference_ms = programs.session.cache.get_or_make(&key, || {
        let run = execute(programs, &reference, case, programs.limits(&reference))?;
        Ok(millis(run.outcome.usage.cpu.max(MIN_REFERENCE_TIME)))
    })?;
    let times_as_long = slowest.result.cpu_ms / reference_ms;
    let language_ratio = (language_slowness(solution) / language_slowness(&reference)).max(1.0);
    if (times_as_long as f64) < TIMES_THE_REFERENCE * language_ratio {
        return Ok(None);
    }
    Ok(Some(message::passed_slowly(
        &case.name,
        show_time(time),
        times_as_long,
    )))
}

/// Returns how much slower than C a program's language is on the same algorithm. Its allowance of
/// time understates that, so the allowance is squared.
fn language_slowness(program: &Prepared) -> f64 {
    let allowance = program.language().and_then(|language| language.time_factor);
    allowance.unwrap_or(1.0).powi(2)
}

/// Returns a note for a program that passes only because its input was also put into the file that
/// it opens, such as `input.txt`. An online judge would not do that.
pub fn on_local_input(
    judge: &Judge,
    suite: &TestSuite,
    solution: &Prepared,
    tests: &[Tested],
) -> Result<Option<Message>> {
    let programs = judge.programs;
    let Some(path) = solution.program.local_files.input() else {
        return Ok(None);
    };
    // This path is a common idiom among the programs that BOJ accepted.
    let is_standard_input = path.trim_start_matches("./") == "dev/stdin";
    if is_standard_input || programs.problem.interactor.is_some() || !solution.data.is_empty() {
        return Ok(None);
    }
    let passed = tests
        .iter()
        .filter(|test| test.result.verdict == Verdict::Ac && test.case.setup.files.is_empty());
    let Some(case) = passed.map(|test| test.case).min_by_key(|case| case.size) else {
        return Ok(None);
    };

    let key = (
        "needs its input file",
        suite.rules_key,
        solution.key,
        case.key(),
    );
    let needs_file = programs.session.cache.get_or_make(&key, || {
        let limits = suite.limits(programs.problem, solution);
        let run = execute_without_input_file(programs, solution, case, limits)?;
        Ok(judge.judge(&run, case)?.verdict.is_failure())
    })?;
    Ok(needs_file.then(|| message::opens_local_input(path)))
}

/// Returns a note on whether PyPy passes the tests on which a Python program timed out.
pub fn on_pypy(
    judge: &Judge,
    suite: &TestSuite,
    source: &Source,
    failed: &[(Case, Verdict)],
) -> Result<Option<Message>> {
    let programs = judge.programs;
    let timeouts: Vec<&Case> = failed
        .iter()
        .filter(|(_, verdict)| *verdict == Verdict::Tle)
        .map(|(case, _)| case)
        .take(TESTS_ON_PYPY)
        .collect();
    if source.language != "python" || timeouts.is_empty() {
        return Ok(None);
    }
    let source = Source {
        language: "pypy".to_owned(),
        ..source.clone()
    };
    let Preparation::Ready(solution) = prepare(
        programs.session,
        programs.problem,
        &source,
        Purpose::Submission,
    )?
    else {
        return Ok(Some(message::try_pypy()));
    };

    let test_keys: Vec<_> = timeouts
        .iter()
        .map(|case| (&case.name, case.key()))
        .collect();
    let key = ("on PyPy", suite.rules_key, solution.key, test_keys);
    let note = programs.session.cache.get_or_make(&key, || {
        let limits = suite.limits(programs.problem, &solution);
        let mut slowest_ms = 0;
        for case in timeouts.iter().rev() {
            let result = judge.run_and_judge(&solution, case, limits)?;
            if result.verdict != Verdict::Ac {
                return Ok(message::pypy_fails(&case.name, result.verdict.code()));
            }
            slowest_ms = slowest_ms.max(result.cpu_ms);
        }
        Ok(message::pypy_passes(show_time(Duration::from_millis(
            slowest_ms,
        ))))
    })?;
    Ok(Some(note))
}
