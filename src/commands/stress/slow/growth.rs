//! Measures how the time of a submission grows with the size of an input, beside the reference's.

use std::time::Duration;

use super::timer::Timer;
use crate::course::AnswerSource;
use crate::error::Result;
use crate::inputs::patterns::{Pattern, Patterns, Scale};
use crate::judge::{self, Case};

const DIVISORS: [i64; 4] = [8, 4, 2, 1];

pub struct Measurement {
    pub case: Case,
    pub time: Duration,
    /// Where the answers come from a vote, there is no reference.
    pub reference_time: Option<Duration>,
}

/// Returns the times on a pattern, with its sizes doubling up to the full ones. Runs take turns, so
/// that none slows another.
pub fn measure(timer: &Timer, patterns: &Patterns, pattern: &Pattern) -> Result<Vec<Measurement>> {
    let mut measurements: Vec<Measurement> = Vec::new();
    for divisor in DIVISORS {
        let Some(case) = timer.make(patterns, pattern, Scale { divisor, floor: 1 })? else {
            continue;
        };
        let is_repeat = measurements
            .last()
            .is_some_and(|last| last.case.input_key == case.input_key);
        if !is_repeat && let Some(cost) = timer.run(&case)? {
            measurements.push(Measurement {
                time: cost.time,
                reference_time: reference_time(timer, &case)?,
                case,
            });
        }
    }
    Ok(measurements)
}

fn reference_time(timer: &Timer, case: &Case) -> Result<Option<Duration>> {
    let programs = timer.prober.programs;
    if programs.problem.answer_source() == AnswerSource::Vote {
        return Ok(None);
    }
    let reference = programs.first_reference()?;
    let usage = judge::execute(programs, &reference, case, programs.limits(&reference))?
        .outcome
        .usage;
    Ok(usage.succeeded().then_some(usage.cpu))
}
