//! Gets the answers to hard inputs from the references, within a budget of time.

use std::time::Duration;

use rayon::prelude::*;

use crate::course::AnswerSource;
use crate::error::{Diagnostic, Diagnostics, Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::judge::answers::answerer::Answerer;
use crate::judge::answers::reference::answer_of_run;
use crate::judge::case::Case;
use crate::judge::programs::inputs::{is_valid, validate};
use crate::judge::programs::prepare::Prepared;
use crate::judge::run::execute::execute;
use crate::judge::run::limits::RunLimits;
use crate::message;
use crate::text::names;
use crate::text::units::{KIB, MIB};

const MAX_ANSWER_SIZE: u64 = 32 * MIB;
/// All answers together may take this many times the time limit, or `MIN_BUDGET` if that is more.
const BUDGET_IN_TIME_LIMITS: u32 = 6;
const MIN_BUDGET: Duration = Duration::from_secs(10);
/// A reference that has exceeded a limit this often gets only a short try at each further input.
const MAX_TIMEOUTS: usize = 2;
/// A short try is this fraction of the time limit, but long enough for the program to start.
const SHORT_TRY_DIVISOR: u32 = 20;
const NATIVE_START: Duration = Duration::from_millis(50);
const RUNTIME_START: Duration = Duration::from_millis(400);
/// How many inputs are answered in parallel. It is fixed, so that `-j` does not decide which are
/// left out.
const BATCH_SIZE: usize = 4;
/// A site's own tests seldom reach its bounds, and it states no time limit. So an input from the bounds
/// is kept only if a reference answers it in this fraction of the limit.
const BOUNDS_TIME_DIVISOR: u32 = 10;
/// Above this size, a reference may crash on a valid input because the site never gave it one so large.
const MAX_TELLING_SIZE: u64 = 2 * KIB;

pub enum HardAnswer {
    /// It is empty where the answers are left to a vote.
    Given(Blob),
    InvalidInput,
    /// No reference gave one within the limits.
    Missing,
}

/// What came of asking the references about one input.
struct Reply {
    answer: HardAnswer,
    /// The time that the answer took, without its language's allowance.
    spent: Duration,
    /// The indices of the references that exceeded a limit.
    too_slow: Vec<usize>,
    crashes: Diagnostics,
}

/// The references, with what they have used so far.
struct Panel<'a> {
    answerer: &'a Answerer<'a>,
    time_limit: Duration,
    remaining_budget: Duration,
    /// How often each reference has exceeded a limit.
    timeouts: Vec<usize>,
}

/// Returns an answer for each of the `cases`, and the first crash of each reference that has one.
pub fn answer_all(
    answerer: &Answerer,
    cases: &[Case],
    time_limit: Duration,
) -> Result<(Vec<HardAnswer>, Diagnostics)> {
    let problem = answerer.programs.problem;
    let time_limit = if problem.rests_on_bounds() {
        time_limit / BOUNDS_TIME_DIVISOR
    } else {
        time_limit
    };
    let mut panel = Panel {
        answerer,
        time_limit,
        remaining_budget: (time_limit * BUDGET_IN_TIME_LIMITS).max(MIN_BUDGET),
        timeouts: vec![0; problem.references.len()],
    };
    let mut answers = Vec::new();
    let mut crashes = Vec::new();
    for batch in cases.chunks(BATCH_SIZE) {
        let replies: Vec<_> = batch
            .par_iter()
            .with_max_len(1)
            .map(|case| panel.ask(case))
            .collect();
        for reply in replies {
            let reply = reply?;
            panel.remaining_budget = panel.remaining_budget.saturating_sub(reply.spent);
            for index in reply.too_slow {
                panel.timeouts[index] += 1;
            }
            crashes.extend(reply.crashes);
            answers.push(reply.answer);
        }
    }
    crashes.sort_by(|a, b| a.path.cmp(&b.path));
    crashes.dedup_by(|a, b| a.path == b.path);
    Ok((answers, crashes))
}

impl Panel<'_> {
    /// Gets an answer from the first reference that gives one within the limits.
    ///
    /// The real validator is slow to build, and a borrowed problem's tests are vetted before a failure
    /// counts. So there it is asked only when a reference crashes.
    fn ask(&self, case: &Case) -> Result<Reply> {
        let programs = self.answerer.programs;
        let problem = programs.problem;
        let rests_on_bounds = problem.rests_on_bounds();
        let is_own_problem = !problem.rules.leaves_out_doubtful_tests() && !rests_on_bounds;
        let mut reply = Reply {
            answer: HardAnswer::Missing,
            spent: Duration::ZERO,
            too_slow: Vec::new(),
            crashes: Vec::new(),
        };
        if is_own_problem && validate(programs, case)?.is_some() {
            reply.answer = HardAnswer::InvalidInput;
            return Ok(reply);
        }
        if self.answerer.source == AnswerSource::Vote {
            reply.answer = HardAnswer::Given(Blob::default());
            return Ok(reply);
        }

        for (index, source) in problem.references.iter().enumerate() {
            let Ok(reference) = catch_problem(programs.reference(source))? else {
                continue;
            };
            let allowed =
                RunLimits::of_solution(&problem.rules, self.time_limit, &reference.program).judged;
            let mut limits = programs.limits(&reference);
            limits.enforced.cpu = self.time_for(index, &reference, allowed.time);
            limits.enforced.output = allowed.output.min(MAX_ANSWER_SIZE);

            let run = execute(programs, &reference, case, limits)?;
            let usage = &run.outcome.usage;
            match catch_problem(answer_of_run(programs, &run, case))? {
                // A function that falls off its end has met an input that its author ruled out.
                Ok(answer) if rests_on_bounds && answer.head(5)?.trim_ascii_end() == b"null" => {
                    let why = message::reference_crashes(&source.name);
                    reply.crashes.push(Diagnostic::new(source.path(), why));
                    break;
                }
                Ok(answer) => {
                    reply.answer = HardAnswer::Given(answer);
                    reply.spent = self
                        .time_limit
                        .mul_f64(usage.cpu.div_duration_f64(allowed.time));
                    break;
                }
                Err(_) if usage.breach.is_some() => reply.too_slow.push(index),
                Err(crash) if rests_on_bounds => {
                    reply
                        .crashes
                        .extend((case.size <= MAX_TELLING_SIZE).then_some(crash));
                    break;
                }
                Err(crash) if is_own_problem => {
                    return Err(Error::Problem(with_description(crash, case)));
                }
                Err(crash) if is_valid(programs, case)? => {
                    reply.crashes.push(with_description(crash, case))
                }
                Err(_) => {
                    reply.answer = HardAnswer::InvalidInput;
                    break;
                }
            }
        }
        Ok(reply)
    }

    /// Returns the time that the reference with this index gets: its whole limit, or a short try.
    fn time_for(&self, index: usize, reference: &Prepared, limit: Duration) -> Duration {
        if !self.remaining_budget.is_zero() && self.timeouts[index] < MAX_TIMEOUTS {
            return limit;
        }
        let start = if reference.is_native() {
            NATIVE_START
        } else {
            RUNTIME_START
        };
        (limit / SHORT_TRY_DIVISOR).max(start).min(limit)
    }
}

/// Adds to a reference's crash on a hard test what that test's input is.
fn with_description(crash: Diagnostic, case: &Case) -> Diagnostic {
    let reference = names::of_file(&crash.path);
    let input = case.description.clone().unwrap_or_else(message::hidden);
    Diagnostic {
        why: message::faulty_reference(reference, crash.why, input),
        ..crash
    }
}
