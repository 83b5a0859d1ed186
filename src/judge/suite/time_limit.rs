//! Derives a time limit from the author's solutions, for a problem that states none.

use std::time::Duration;

use rayon::prelude::*;

use crate::cache::Key;
use crate::course::{Expected, Solution, TimeRule};
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::programs::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::verdicts::Judge;
use crate::message;
use crate::verdict::Verdict;

/// One of the author's solutions that has to run within the limit.
struct TimedSolution {
    program: Prepared,
    must_pass: bool,
}

/// Returns the limit. It is cached, so that it does not move between one grading and the next.
/// `judging_key` covers all that decides a verdict, apart from the limit, the solution and the test.
pub fn derive(
    programs: &ProblemPrograms,
    rule: TimeRule,
    cases: &[Case],
    judging_key: Key,
) -> Result<Duration> {
    let cache = programs.session.cache;
    let built = programs
        .problem
        .solutions
        .par_iter()
        .with_max_len(1)
        .filter(|solution| solution.bounds_time)
        .map(|solution| build(programs, solution))
        .collect::<Result<Vec<_>>>()?;
    let solutions: Vec<_> = built.into_iter().flatten().collect();

    let program_keys: Vec<_> = solutions
        .iter()
        .map(|solution| solution.program.key)
        .collect();
    let case_keys: Vec<_> = cases.iter().map(Case::key).collect();
    let key = Key::of(&("time limit", judging_key, program_keys, case_keys));
    if let Some(limit) = cache.get(key) {
        return Ok(limit);
    }

    let judge = Judge::new(programs);
    let times = solutions
        .par_iter()
        .with_max_len(1)
        .map(|solution| slowest_run(&judge, solution, cases))
        .collect::<Result<Vec<_>>>()?;
    let has_accepted_solution = solutions
        .iter()
        .zip(&times)
        .any(|(solution, time)| solution.must_pass && time.is_some());
    if !has_accepted_solution {
        return Err(programs.fault(message::no_time_limit()));
    }
    let slowest = times.into_iter().flatten().max().unwrap_or_default();
    let limit = limit_for(slowest, rule);
    cache.put(key, &limit)?;
    Ok(limit)
}

/// Builds one of the author's solutions. One that does not build here is passed over.
fn build(programs: &ProblemPrograms, solution: &Solution) -> Result<Option<TimedSolution>> {
    let must_pass = solution.expected == Some(Expected::Accepted);
    match prepare(
        programs.session,
        programs.problem,
        &solution.source,
        Purpose::Submission,
    ) {
        Ok(Preparation::Ready(program)) => Ok(Some(TimedSolution { program, must_pass })),
        Ok(_) => Ok(None),
        Err(Error::Submission(skip)) => Err(Error::problem(
            solution.source.path(),
            message::unusable_file(skip.why),
        )),
        Err(other) => Err(other),
    }
}

/// Returns a solution's longest time, unless it times out, or should pass and does not.
fn slowest_run(
    judge: &Judge,
    solution: &TimedSolution,
    cases: &[Case],
) -> Result<Option<Duration>> {
    let problem = judge.programs.problem;
    let limits = RunLimits::of_solution(
        &problem.rules,
        TimeRule::PROVISIONAL,
        &solution.program.program,
    );
    let mut slowest_ms = 0;
    for case in cases {
        let result = judge.run_and_judge(&solution.program, case, limits)?;
        let has_passed = result.verdict == Verdict::Ac;
        if result.verdict == Verdict::Tle || (solution.must_pass && !has_passed) {
            return Ok(None);
        }
        // An interactive run that was cut short says nothing of the program's speed.
        if has_passed || problem.interactor.is_none() {
            slowest_ms = slowest_ms.max(result.cpu_ms);
        }
    }
    Ok(Some(Duration::from_millis(slowest_ms)))
}

fn limit_for(slowest: Duration, rule: TimeRule) -> Duration {
    let steps = slowest.mul_f64(rule.factor).div_duration_f64(rule.step);
    rule.step.mul_f64(steps.ceil().max(1.0))
}

#[test]
fn a_derived_limit_is_a_whole_number_of_steps_and_at_least_one() {
    for (slowest, factor, step, limit) in [
        (0, 5.0, 1000, 1000),
        (200, 5.0, 1000, 1000),
        (201, 5.0, 1000, 2000),
        (300, 2.0, 250, 750),
    ] {
        let rule = TimeRule {
            factor,
            step: Duration::from_millis(step),
        };
        assert_eq!(
            limit_for(Duration::from_millis(slowest), rule),
            Duration::from_millis(limit)
        );
    }
}
