//! Looks for an input on which a submission fails, and makes it small.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::probe::{Counterexample, InputFilter, Prober};
use super::reduction::{MAX_SHRINKABLE_SIZE, Reduction};
use super::sequence::InputSequence;
use crate::course::{AnswerSource, Problem};
use crate::error::{self, Error, catch_problem};
use crate::inputs::shrink::stop::{Result, Stop};
use crate::judge::{
    Answerer, BuiltSubmission, CachePolicy, Coverage, Leads, ProblemPrograms, Seeds, TestSuite,
    Vetter, Warnings,
};
use crate::message::{self, Message};
use crate::text::names;
use crate::text::units::show_size;
use crate::threads::parallel;

/// An input of this many bytes is as good as any, and no other starting point is tried.
const TINY_SIZE: u64 = 24;
/// Before a larger input than this is shrunk, the next `LOOK_AHEAD` are searched for a smaller one.
const LARGE_SIZE: u64 = 2048;
const LOOK_AHEAD: usize = 40;
/// How many further starting points in a row may bring nothing smaller.
const MAX_FRUITLESS_STARTS: usize = 6;
/// The runs to spend on further starting points, for a native program and for one with a runtime.
const NATIVE_EFFORT: usize = 4000;
const RUNTIME_EFFORT: usize = 250;

pub struct SearchOptions {
    pub seed: u64,
    pub tries: usize,
    pub budget: Duration,
}

#[derive(Default)]
pub struct Search {
    /// The inputs tried up to the first failure, or in all.
    pub tries: usize,
    /// Whether it ended by itself, and not by the budget or by Ctrl-C.
    pub complete: bool,
    pub found: Option<Arc<Counterexample>>,
    /// The name and size of the first failing input.
    pub first: Option<(String, u64)>,
    /// Whether an input from the bounds may be invalid, and so is only a lead.
    has_unsure_bounds: bool,
    pub is_lead: bool,
    pub notes: Vec<Message>,
}

/// What a problem gives to search with.
struct Preparations {
    suite: TestSuite,
    can_generate: bool,
    lack_of_voters: Option<Message>,
    /// Why a failing input cannot be shrunk, if it cannot.
    why_no_shrinking: Option<Message>,
}

/// Searches and shrinks. `on_first` gets the first counterexample as soon as it is confirmed.
pub fn search(
    programs: &ProblemPrograms,
    built: &BuiltSubmission,
    warnings: &Warnings,
    options: &SearchOptions,
    on_first: impl FnOnce(&Counterexample),
) -> error::Result<Search> {
    let problem = programs.problem;
    built.build_fallback_ahead()?;
    let answerer = Answerer::new(programs);
    let ready = prepare(&answerer, warnings)?;
    let vetter = Vetter::new(&answerer, &ready.suite, warnings, CachePolicy::Off);
    if problem.can_generate() || ready.why_no_shrinking.is_none() {
        vetter.check_reference_on_samples()?;
    }

    // The budget is for the search, so it starts once everything is built.
    let deadline = Instant::now() + options.budget;
    let prober = Prober::new(&answerer, &vetter, &ready.suite, built, deadline);
    let inputs = sequence(&prober, &ready, options);
    let leads = doubts_on_bounds(problem, &ready.suite);
    let mut search = Search {
        has_unsure_bounds: !leads.doubts.is_empty() && problem.generators.is_empty(),
        ..Search::default()
    };
    let has_slow_runs = !built.usual.solution.is_native();
    match search.run(
        &inputs,
        has_slow_runs,
        ready.why_no_shrinking.as_ref(),
        on_first,
    ) {
        Ok(()) => search.complete = true,
        Err(Stop::OutOfTime | Stop::Error(Error::Interrupted)) => {}
        // A generator that fails on a later seed takes nothing from what was found before.
        Err(Stop::Error(Error::Problem(fault))) if search.found.is_some() => {
            search.notes.push(message::search_cut_short(
                names::of_file(&fault.path),
                fault.why,
            ));
            search.complete = true;
        }
        Err(Stop::Error(error)) => return Err(error),
    }

    if search.is_lead {
        search.notes.extend([
            message::stress_found_lead(),
            leads.what_to_check(&problem.id),
        ]);
    }
    if let Some(found) = &search.found {
        if found.case.vote.is_some() {
            search
                .notes
                .extend(answerer.votes()?.map(message::answer_is_voted));
        }
        return Ok(search);
    }
    let has_run_out = search.complete && inputs.len < options.tries;
    if has_run_out && !ready.can_generate && !ready.suite.has_hard_tests() {
        let why = match &ready.lack_of_voters {
            Some(why) if problem.can_generate() || problem.bounds.is_some() => why.clone(),
            _ => message::cannot_make_inputs(),
        };
        return Err(programs.fault(why));
    }
    search
        .notes
        .extend(caveat(&answerer, warnings, &prober, search.tries)?);
    Ok(search)
}

/// Returns why an input within a function's bounds may be invalid. It has no doubts if none may be.
pub fn doubts_on_bounds(problem: &Problem, suite: &TestSuite) -> Leads {
    let mut doubts = problem.doubts_on_bounds();
    if doubts.is_empty() {
        doubts.clone_from(&suite.leads.doubts);
    }
    Leads {
        cases: Vec::new(),
        doubts,
    }
}

/// Makes the tests, and builds the problem's programs beside that.
fn prepare(answerer: &Answerer, warnings: &Warnings) -> error::Result<Preparations> {
    let programs = answerer.programs;
    let lack_of_voters = answerer.lack_of_voters()?;
    let problem = programs.problem;
    let has_inputs = problem.can_generate() || (problem.bounds.is_some() && problem.can_answer());
    let can_generate = has_inputs && lack_of_voters.is_none();
    let coverage = Coverage {
        seeds: Seeds::None,
        hard_tests: true,
    };

    let make_suite = || TestSuite::make(answerer, warnings, coverage);
    let build_validators = || why_no_shrinking(programs, lack_of_voters.as_ref());
    let build_generators = || {
        if can_generate {
            build_generators(answerer)
        } else {
            Ok(())
        }
    };
    let (suite, (why_no_shrinking, generators)) = rayon::join(make_suite, || {
        rayon::join(build_validators, build_generators)
    });

    let suite = suite?;
    let why_no_shrinking = why_no_shrinking?;
    generators?;
    Ok(Preparations {
        suite,
        can_generate,
        lack_of_voters,
        why_no_shrinking,
    })
}

fn build_generators(answerer: &Answerer) -> error::Result<()> {
    let programs = answerer.programs;
    let build_all = || -> Vec<_> {
        programs
            .problem
            .generators
            .par_iter()
            .map(|source| programs.helper(source))
            .collect()
    };
    let (generators, reference) = rayon::join(build_all, || answerer.build_reference());
    reference?;
    for generator in generators {
        generator?;
    }
    Ok(())
}

/// Returns why the shrinker's inputs cannot be validated or answered, if they cannot.
fn why_no_shrinking(
    programs: &ProblemPrograms,
    lack_of_voters: Option<&Message>,
) -> error::Result<Option<Message>> {
    let problem = programs.problem;
    if !problem.rules.takes_new_inputs {
        return Ok(Some(message::takes_no_new_inputs()));
    }
    if let Err(fault) = catch_problem(programs.helper_keys(&problem.validators))? {
        return Ok(Some(message::validator_unusable(fault.why)));
    }
    // Without a generator, what is found within unsure bounds is a lead, and may be shrunk as one.
    let shrinks_leads = problem.bounds.is_some() && problem.generators.is_empty();
    if !problem.knows_valid_inputs() && !shrinks_leads {
        return Ok(Some(message::no_validator_to_shrink()));
    }
    if !problem.can_answer() {
        return Ok(Some(message::no_reference_to_shrink()));
    }
    Ok(lack_of_voters.cloned())
}

fn sequence<'a>(
    prober: &'a Prober<'a>,
    ready: &'a Preparations,
    options: &SearchOptions,
) -> InputSequence<'a> {
    let mut by_size: Vec<_> = ready.suite.cases.iter().collect();
    by_size.sort_by_key(|case| case.size);
    let len = if ready.can_generate {
        options.tries
    } else {
        options.tries.min(by_size.len())
    };
    let (large_tests, tests) = by_size
        .into_iter()
        .partition(|case| case.is_hard() && case.size > LARGE_SIZE);
    InputSequence {
        prober,
        tests,
        large_tests,
        can_generate: ready.can_generate,
        first_seed: first_seed(options.seed),
        len,
    }
}

/// Gives each `--seed` a million generator seeds to itself, all small enough for an `int`.
fn first_seed(seed: u64) -> u64 {
    let start = u128::from(seed.wrapping_sub(1)) * 1_000_000;
    (start % 2_000_000_011) as u64 + 1
}

/// Returns what weakens a search that found nothing. If most tests are in doubt, that is an error.
fn caveat(
    answerer: &Answerer,
    warnings: &Warnings,
    prober: &Prober,
    tries: usize,
) -> error::Result<Option<Message>> {
    let unusable = prober.unusable_count();
    if unusable > 0 && answerer.source == AnswerSource::Vote {
        return Ok(Some(message::inputs_undecided(unusable)));
    }
    if unusable > 0 {
        let coverage = Coverage {
            seeds: Seeds::Usual,
            hard_tests: true,
        };
        let suite = TestSuite::make(answerer, warnings, coverage)?;
        Vetter::new(answerer, &suite, warnings, CachePolicy::Off).require_mostly_sound()?;
        return Ok(Some(message::inputs_in_doubt(unusable)));
    }
    let judged = prober.judged_count();
    Ok((judged < tries / 2).then(|| message::generator_repeats(judged)))
}

impl Search {
    /// Fills itself in as it goes, so that what it has found outlasts a stop.
    fn run(
        &mut self,
        inputs: &InputSequence,
        has_slow_runs: bool,
        why_no_shrinking: Option<&Message>,
        on_first: impl FnOnce(&Counterexample),
    ) -> Result<()> {
        let Some(first) = self.find_first(inputs)? else {
            return Ok(());
        };
        // A real failure must not give way to a smaller input that may be invalid.
        self.is_lead = self.has_unsure_bounds && first.case.is_hard();
        if self.has_unsure_bounds && !self.is_lead {
            self.notes
                .push(message::not_shrunk(message::bounds_in_doubt()));
            self.found = Some(first);
            return Ok(());
        }
        if !self.is_lead && (why_no_shrinking.is_none() || inputs.can_generate) {
            on_first(&first);
        }

        let reduction = Reduction::new(inputs.prober, Arc::clone(&first), has_slow_runs);
        let effort = if has_slow_runs {
            RUNTIME_EFFORT
        } else {
            NATIVE_EFFORT
        };
        let outcome = match why_no_shrinking {
            Some(_) => pick_smallest(inputs, &reduction, self.tries, effort / 2),
            None => shrink_from_several(inputs, &reduction, self.tries, effort),
        };

        if let Some(why) = why_no_shrinking {
            self.notes.push(message::not_shrunk(why));
        } else if reduction.best_size() > MAX_SHRINKABLE_SIZE {
            let why = message::too_large_to_shrink(show_size(MAX_SHRINKABLE_SIZE));
            self.notes.push(message::not_shrunk(why));
        }
        // An input that is shown as it was found has its description beside it already.
        if let Some(description) = &first.case.description
            && reduction.best_size() < first.case.size
        {
            self.notes
                .push(message::first_input_has(&first.case.name, description));
        }
        self.found = Some(reduction.best());
        outcome
    }

    fn find_first(&mut self, inputs: &InputSequence) -> Result<Option<Arc<Counterexample>>> {
        let progress = inputs.prober.programs.session.progress;
        let tried = AtomicUsize::new(0);
        let first = parallel::find_first(0..inputs.len, |index| -> Result<_> {
            let found = inputs.probe(index, InputFilter::ANY)?;
            progress.status(&message::inputs_tried(tried.fetch_add(1, Relaxed) + 1));
            Ok(found)
        });
        self.tries = tried.into_inner();

        let Some((index, first)) = first? else {
            return Ok(None);
        };
        self.tries = index + 1;
        self.first = Some((inputs.name(index), first.case.size));
        Ok(Some(first))
    }
}

/// Goes on through `count` inputs from `next`, running only those smaller than the best so far.
fn pick_smallest(
    inputs: &InputSequence,
    reduction: &Reduction,
    mut next: usize,
    count: usize,
) -> Result<()> {
    let end = inputs.len.min(next + count);
    let probe_smaller = |index| {
        inputs.probe(
            index,
            InputFilter::up_to(reduction.best_size().saturating_sub(1)),
        )
    };
    while let Some((skipped, found)) = parallel::find_first(next..end, probe_smaller)? {
        reduction.offer(found);
        next += skipped + 1;
    }
    Ok(())
}

/// Shrinks several failing inputs, since one may get stuck where no single edit keeps its failure.
fn shrink_from_several(
    inputs: &InputSequence,
    reduction: &Reduction,
    mut next: usize,
    effort: usize,
) -> Result<()> {
    let probe_same_failure = |index, filter| {
        let found = inputs.probe(index, filter)?;
        Ok(found.filter(|found| reduction.is_same_failure(found)))
    };

    // A large input is slow to shrink, so one of half its size is worth a short search.
    let look_ahead_end = inputs.len.min(next + LOOK_AHEAD);
    while reduction.best_size() > LARGE_SIZE {
        let filter = InputFilter::up_to(reduction.best_size() / 2);
        match parallel::find_first(next..look_ahead_end, |index| {
            probe_same_failure(index, filter)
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

    let start = next;
    let end = inputs.len.min(next + effort);
    let mut fruitless = 0;
    while reduction.best_size() > TINY_SIZE
        && fruitless < MAX_FRUITLESS_STARTS
        && reduction.effort() + (next - start) < effort
    {
        let size_before = reduction.best_size();
        let filter = InputFilter {
            max_size: (size_before * 8).max(1024),
            answer: reduction.only_failing_answer(),
        };
        let Some((skipped, found)) =
            parallel::find_first(next..end, |index| probe_same_failure(index, filter))?
        else {
            break;
        };
        next += skipped + 1;
        reduction.offer(Arc::clone(&found));
        let shrunk_size = reduction.shrink(&found, false)?;

        if reduction.best_size() < size_before {
            fruitless = 0;
        } else if reduction.has_slow_runs && shrunk_size > size_before * 9 / 8 {
            // A start that ends far above the best is a stronger sign that nothing smaller exists.
            fruitless += 2;
        } else {
            fruitless += 1;
        }
    }
    Ok(())
}
