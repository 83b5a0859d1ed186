//! Looks for an input on which a submission fails, and makes it small.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::probe::{Counterexample, InputFilter, Prober};
use super::reduction::{LARGEST_TO_SHRINK, Reduction};
use super::sequence::Inputs;
use crate::error::{Error, catch_problem};
use crate::inputs::shrink::stop::{Result, Stop};
use crate::judge::{CachePolicy, Case, Coverage, Helpers, Prepared, TestSet, Vetter};
use crate::message::Message;
use crate::text::names;
use crate::text::units::show_size;
use crate::threads::parallel;
use crate::{error, judge, message};

/// An input of this many bytes is as good as any, and no other starting point is tried.
const TINY: u64 = 24;
/// Before an input of more bytes than this is shrunk, a few of the next inputs are searched for a smaller one.
const LARGE: u64 = 2048;
const LOOK_AHEAD: usize = 40;
/// How many further starting points in a row may bring nothing smaller.
const PATIENCE: usize = 6;
/// The runs to spend on further starting points: for a native program, and for one with a runtime to start.
const EFFORT: [usize; 2] = [4000, 250];

pub struct SearchOptions {
    pub seed: u64,
    pub tries: usize,
    pub budget: Duration,
}

#[derive(Default)]
pub struct Search {
    /// The inputs tried up to the first failure, or in all.
    pub tries: usize,
    pub complete: bool,
    pub found: Option<Arc<Counterexample>>,
    /// The name and size of the first failing input.
    pub first: Option<(String, u64)>,
    pub notes: Vec<Message>,
}

/// Searches and shrinks. `on_first` gets the first counterexample as soon as it is confirmed.
pub fn stress(
    helpers: &Helpers,
    solution: &Prepared,
    fallback: Option<&Prepared>,
    plan: &SearchOptions,
    on_first: impl FnOnce(&Counterexample),
) -> error::Result<Search> {
    let problem = helpers.problem;
    let voices = problem
        .is_voted()
        .then(|| judge::electorate(helpers))
        .transpose()?;
    let shortfall = voices.and_then(judge::shortfall);
    let makes_inputs = problem.can_generate() && shortfall.is_none();
    let (tests, (obstacle, built)) = rayon::join(
        || {
            TestSet::make(
                helpers,
                Coverage {
                    seeds: false,
                    cheap_seeds: false,
                    hard: true,
                },
            )
        },
        || {
            let build = || {
                if makes_inputs {
                    build_generators(helpers)
                } else {
                    Ok(())
                }
            };
            rayon::join(|| obstacle(helpers, shortfall.as_ref()), build)
        },
    );
    let (tests, obstacle, ()) = (tests?, obstacle?, built?);
    let vetter = Vetter::new(helpers, &tests, CachePolicy::Off);
    if !problem.references.is_empty() && (problem.can_generate() || obstacle.is_none()) {
        vetter.hold_reference_to_samples()?;
    }
    let mut by_size = Vec::from_iter(&tests.cases);
    by_size.sort_by_key(|case| case.size);

    // The budget is for the search, so it starts once everything is built.
    let mut prober = Prober::new(
        helpers,
        &vetter,
        solution,
        tests.limits(helpers, solution),
        Instant::now() + plan.budget,
    );
    prober.fallback = fallback.map(|solution| (solution, tests.limits(helpers, solution)));
    let end = if makes_inputs {
        plan.tries
    } else {
        plan.tries.min(by_size.len())
    };
    let first_seed = (u128::from(plan.seed.wrapping_sub(1)) * 1_000_000 % 2_000_000_011) as u64 + 1;
    let (large, small) = by_size
        .into_iter()
        .partition(|case| case.is_hard() && case.size > LARGE);
    let inputs = Inputs {
        prober: &prober,
        tests: small,
        large,
        makes_inputs,
        first_seed,
        end,
        done: AtomicUsize::new(0),
    };
    let mut search = Search::default();
    search.complete = match search.run(&inputs, solution, obstacle, on_first) {
        Ok(()) => true,
        Err(Stop::OutOfTime | Stop::Error(Error::Interrupted)) => false,
        // A generator that fails on a later seed takes nothing from what was found before.
        Err(Stop::Error(Error::Problem(fault))) if search.found.is_some() => {
            search.notes.push(message::search_cut_short(
                names::of_file(&fault.path),
                fault.why,
            ));
            true
        }
        Err(Stop::Error(error)) => return Err(error),
    };

    let (unusable, judged) = (prober.unusable.load(Relaxed), prober.judged.load(Relaxed));
    if let Some(found) = &search.found {
        search.notes.extend(
            voices
                .filter(|_| found.case.vote.is_some())
                .map(message::answer_is_voted),
        );
        return Ok(search);
    }
    if !makes_inputs
        && !tests.cases.iter().any(Case::is_hard)
        && search.complete
        && end < plan.tries
    {
        let why = shortfall
            .filter(|_| problem.can_generate())
            .unwrap_or_else(message::cannot_make_inputs);
        return Err(Error::problem(&problem.folder, why));
    }
    if unusable > 0 && problem.is_voted() {
        search.notes.push(message::inputs_undecided(unusable));
    } else if unusable > 0 {
        let graded = TestSet::make(
            helpers,
            Coverage {
                seeds: true,
                cheap_seeds: false,
                hard: true,
            },
        )?;
        Vetter::new(helpers, &graded, CachePolicy::Off).require_mostly_sound()?;
        search.notes.push(message::inputs_in_doubt(unusable));
    } else if judged < search.tries / 2 {
        search.notes.push(message::generator_repeats(judged));
    }
    Ok(search)
}

fn build_generators(helpers: &Helpers) -> error::Result<()> {
    let (generators, reference) = rayon::join(
        || {
            helpers
                .problem
                .generators
                .par_iter()
                .map(|source| helpers.get(source).map(drop))
                .collect::<Vec<_>>()
        },
        || {
            if helpers.problem.is_voted() {
                Ok(())
            } else {
                helpers.first_reference().map(drop)
            }
        },
    );
    [reference].into_iter().chain(generators).collect()
}

/// Returns why inputs cannot be made up for this problem, if they cannot.
fn obstacle(helpers: &Helpers, shortfall: Option<&Message>) -> error::Result<Option<Message>> {
    let problem = helpers.problem;
    if !problem.rules.takes_new_inputs {
        return Ok(Some(message::takes_no_new_inputs()));
    }
    for validator in &problem.validators {
        if let Err(fault) = catch_problem(helpers.get(validator))? {
            return Ok(Some(message::validator_unusable(fault.why)));
        }
    }
    Ok(match problem.validators.is_empty() {
        true => Some(message::no_validator_to_shrink()),
        false if !problem.can_answer() => Some(message::no_reference_to_shrink()),
        false => shortfall.cloned(),
    })
}

impl Search {
    fn run(
        &mut self,
        inputs: &Inputs,
        solution: &Prepared,
        obstacle: Option<Message>,
        on_first: impl FnOnce(&Counterexample),
    ) -> Result<()> {
        let first = parallel::find_first(0..inputs.end, |index| -> Result<_> {
            let found = inputs.probe(index, InputFilter::ANY)?;
            let tried = inputs.done.fetch_add(1, Relaxed) + 1;
            inputs
                .prober
                .helpers
                .session
                .progress
                .status(&message::inputs_tried(tried));
            Ok(found)
        });
        self.tries = inputs.done.load(Relaxed);
        let Some((index, first)) = first? else {
            return Ok(());
        };
        self.tries = index + 1;
        self.first = Some((inputs.name(index), first.case.size));
        let first_size = first.case.size;
        let described = first
            .case
            .description
            .as_ref()
            .map(|input| message::first_input_has(&first.case.name, input));
        if obstacle.is_none() || inputs.makes_inputs {
            on_first(&first);
        }
        let is_slow = !solution.starts_at_once();
        let (reduction, effort) = (
            Reduction::new(inputs.prober, first, is_slow),
            EFFORT[usize::from(is_slow)],
        );
        let finished = match &obstacle {
            Some(why) => {
                self.notes.push(message::not_shrunk(why));
                pick_smallest(inputs, &reduction, self.tries, effort / 2)
            }
            None => shrink_from_several(inputs, &reduction, self.tries, effort),
        };
        let too_large =
            message::not_shrunk(message::too_large_to_shrink(show_size(LARGEST_TO_SHRINK)));
        self.notes.extend(
            (obstacle.is_none() && reduction.size() > LARGEST_TO_SHRINK).then_some(too_large),
        );
        // An input that is shown as it was found has its description beside it.
        self.notes
            .extend(described.filter(|_| reduction.size() < first_size));
        self.found = Some(reduction.best());
        finished
    }
}

/// Goes on through the inputs, running only those smaller than the best so far.
fn pick_smallest(
    inputs: &Inputs,
    reduction: &Reduction,
    mut next: usize,
    more: usize,
) -> Result<()> {
    let end = inputs.end.min(next + more);
    while let Some((skipped, found)) = parallel::find_first(next..end, |index| {
        inputs.probe(
            index,
            InputFilter::up_to(reduction.size().saturating_sub(1)),
        )
    })? {
        reduction.offer(found);
        next += skipped + 1;
    }
    Ok(())
}

/// Shrinks several failing inputs, since one may get stuck where no single edit keeps its failure.
fn shrink_from_several(
    inputs: &Inputs,
    reduction: &Reduction,
    mut next: usize,
    effort: usize,
) -> Result<()> {
    let wanted = |index, filter| {
        Ok(inputs
            .probe(index, filter)?
            .filter(|found| reduction.is_wanted(found)))
    };
    let near = inputs.end.min(next + LOOK_AHEAD);
    while reduction.size() > LARGE {
        match parallel::find_first(next..near, |index| {
            wanted(index, InputFilter::up_to(reduction.size() / 2))
        }) {
            Ok(Some((skipped, found))) => {
                next += skipped + 1;
                reduction.offer(found);
            }
            Ok(None) | Err(Stop::Error(Error::Problem(_))) => break,
            Err(stop) => return Err(stop),
        }
    }
    reduction.shrink(&reduction.best(), true)?;
    let (start, end) = (next, inputs.end.min(next + effort));
    let mut fruitless = 0;
    while reduction.size() > TINY
        && fruitless < PATIENCE
        && reduction.effort() + (next - start) < effort
    {
        let filter = InputFilter {
            largest: (reduction.size() * 8).max(1024),
            answer: reduction.only_failing_answer(),
        };
        let Some((skipped, found)) =
            parallel::find_first(next..end, |index| wanted(index, filter))?
        else {
            break;
        };
        next += skipped + 1;
        let before = reduction.size();
        reduction.offer(Arc::clone(&found));
        // One that ends far above the best says more for the best than one that comes close.
        let is_far = reduction.shrink(&found, false)? > before * 9 / 8;
        fruitless = if reduction.size() < before {
            0
        } else {
            fruitless + 1 + usize::from(is_far && reduction.has_slow_runs)
        };
    }
    Ok(())
}
