//! Derives a time limit that a problem does not state from its own solutions.

use std::time::Duration;

use rayon::prelude::*;

use crate::cache::Key;
use crate::course::{Expected, Solution, TimeRule};
use crate::error::{Error, Result};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::run::verdicts::run_and_judge;
use crate::message;
use crate::verdict::Verdict;

/// Returns the limit. It is kept in the cache, so that it does not move between one grading and the next.
/// `judging` covers all that decides a verdict, apart from that limit, the solution and the test.
pub fn derive(helpers: &Helpers, rule: TimeRule, cases: &[Case], judging: Key) -> Result<Duration> {
    let (session, problem) = (helpers.session, helpers.problem);
    let build = |solution: &Solution| match prepare(
        session,
        problem,
        &solution.source,
        Purpose::Submission,
    ) {
        Ok(Preparation::Ready(prepared)) => Ok(Some((
            prepared,
            solution.expected == Some(Expected::Accepted),
        ))),
        Ok(_) => Ok(None),
        Err(Error::Submission(skip)) => Err(Error::problem(
            solution.source.path(),
            message::unusable_file(skip.why),
        )),
        Err(other) => Err(other),
    };
    let bounding = problem
        .solutions
        .par_iter()
        .with_max_len(1)
        .filter(|solution| solution.bounds_time);
    let solutions: Vec<_> = bounding
        .map(build)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    let programs: Vec<_> = solutions.iter().map(|(prepared, _)| prepared.key).collect();
    let key = Key::of(&(
        "time limit",
        judging,
        programs,
        cases.iter().map(Case::key).collect::<Vec<_>>(),
    ));
    if let Some(limit) = session.cache.get(key) {
        return Ok(limit);
    }

    let time = |(prepared, is_accepted): &(Prepared, bool)| {
        Ok(slowest_run(helpers, prepared, *is_accepted, cases)?
            .map(|slowest| (slowest, *is_accepted)))
    };
    let times = solutions
        .par_iter()
        .with_max_len(1)
        .map(time)
        .collect::<Result<Vec<_>>>()?;
    if !times.iter().flatten().any(|(_, is_accepted)| *is_accepted) {
        return Err(Error::problem(&problem.folder, message::no_time_limit()));
    }
    let limit = limit_for(
        times
            .iter()
            .flatten()
            .map(|(slowest, _)| *slowest)
            .max()
            .unwrap_or_default(),
        rule,
    );
    session.cache.put(key, &limit)?;
    Ok(limit)
}

/// Returns a solution's longest time, unless it does not end or should pass and does not.
fn slowest_run(
    helpers: &Helpers,
    solution: &Prepared,
    must_pass: bool,
    cases: &[Case],
) -> Result<Option<Duration>> {
    let limits = RunLimits::of_solution(
        &helpers.problem.rules,
        TimeRule::PROVISIONAL,
        &solution.program,
    );
    let mut slowest = 0;
    for case in cases {
        let result = run_and_judge(helpers, solution, case, limits)?;
        if result.verdict == Verdict::Tle || (must_pass && result.verdict != Verdict::Ac) {
            return Ok(None);
        }
        // An interactive run that was cut short says nothing of the program's speed.
        if result.verdict == Verdict::Ac || helpers.problem.interactor.is_none() {
            slowest = result.cpu_ms.max(slowest);
        }
    }
    Ok(Some(Duration::from_millis(slowest)))
}

fn limit_for(slowest: Duration, rule: TimeRule) -> Duration {
    rule.step.mul_f64(
        slowest
            .mul_f64(rule.factor)
            .div_duration_f64(rule.step)
            .ceil()
            .max(1.0),
    )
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
