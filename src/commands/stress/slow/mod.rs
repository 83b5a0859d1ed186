//! `stress --slow`: searches for the valid input on which a submission is slowest.
//!
//! The problem's tests are timed first. Then `evolution` varies the patterns of the hard tests, and
//! keeps those that cost more. Each run goes through the `timer`, which ends the search at the first
//! failure that is confirmed. If there is none, `growth` measures the slowest pattern at several sizes.

mod evolution;
mod growth;
mod timer;

use std::time::{Duration, Instant};

pub use growth::Measurement;
use timer::{Timed, Timer};

use super::probe::Prober;
use super::search::{Search, SearchOptions, doubts_on_bounds};
use crate::course::{HARD, Input, Problem, Provenance, Test};
use crate::error::{self, Error};
use crate::files::blob::Blob;
use crate::inputs::patterns::Patterns;
use crate::inputs::shrink::stop::{Result, Stop};
use crate::judge::{
    self, Answerer, BuiltSubmission, CachePolicy, Case, Coverage, ProblemPrograms, TestSuite,
    Vetter, Warnings,
};
use crate::message::{self, Message};
use crate::threads::parallel;

/// The budget limits the search. Confirming and measuring what it found may take this much longer.
const TIME_TO_FINISH: Duration = Duration::from_secs(3600);

/// The input on which a submission took longest without failing.
pub struct Slowest {
    /// It has its answer if it has been checked, which only Ctrl-C prevents.
    pub case: Case,
    pub time: Duration,
    pub time_limit: Duration,
    /// The times on the slowest pattern, from its smallest size.
    pub growth: Vec<Measurement>,
}

pub fn search(
    programs: &ProblemPrograms,
    built: &BuiltSubmission,
    warnings: &Warnings,
    options: &SearchOptions,
) -> error::Result<(Search, Option<Slowest>)> {
    let problem = programs.problem;
    built.build_fallback_ahead()?;
    let answerer = Answerer::new(programs);
    let suite = TestSuite::make(&answerer, warnings, Coverage::FULL)?;
    let vetter = Vetter::new(&answerer, &suite, warnings, CachePolicy::Off);
    let obstacle = obstacle(&answerer)?;
    if obstacle.is_none() {
        vetter.check_reference_on_samples()?;
    }

    let template = template(problem)?;
    judge::with_input_space(programs, &template, |space| {
        let patterns = match obstacle {
            Some(why) => Err(why),
            None => space.map(Patterns::new),
        };
        let last_moment = Instant::now() + options.budget + TIME_TO_FINISH;
        let prober = Prober::new(&answerer, &vetter, &suite, built, last_moment);
        let timer = Timer::new(&prober, &template, options);

        let mut slowest = None;
        let mut search = Search::default();
        match run(&timer, patterns.as_ref().ok(), options.seed, &mut slowest) {
            Ok(()) => search.complete = true,
            Err(Stop::OutOfTime | Stop::Error(Error::Interrupted)) => {}
            Err(Stop::Error(error)) => return Err(error),
        }
        if !search.complete && slowest.is_none() {
            slowest = timer
                .slowest_first()
                .first()
                .map(|timed| unchecked(&timer, timed));
        }

        search.tries = timer.tries();
        search
            .notes
            .extend(patterns.err().map(message::only_tests_timed));
        if let Some((found, doubtful_case_count)) = timer.failure() {
            let leads = doubts_on_bounds(problem, &suite);
            search.is_lead = found.case.is_hard() && !leads.doubts.is_empty();
            if search.is_lead {
                search.notes.push(message::stress_found_lead());
                search.notes.push(leads.what_to_check(&problem.id));
            }
            search
                .notes
                .extend(doubtful_case_count.map(message::check_case_count));
            search.first = Some((found.case.name.clone(), found.case.size));
            search.found = Some(found);
            search.complete = true;
            return Ok((search, None));
        }
        if timer.unconfirmed_count() > 0 {
            search
                .notes
                .push(message::failures_not_confirmed(timer.unconfirmed_count()));
        }
        search.is_lead = slowest
            .as_ref()
            .is_some_and(|slowest| slowest.case.is_hard())
            && !doubts_on_bounds(problem, &suite).doubts.is_empty();
        if search.is_lead {
            search.notes.push(message::bounds_in_doubt());
        }
        Ok((search, slowest))
    })
}

/// Returns why the problem can take no new inputs, if it cannot.
fn obstacle(answerer: &Answerer) -> error::Result<Option<Message>> {
    let problem = answerer.programs.problem;
    if !problem.rules.takes_new_inputs {
        return Ok(Some(message::takes_no_new_inputs()));
    }
    if !problem.can_answer() {
        return Ok(Some(message::no_reference_to_shrink()));
    }
    answerer.lack_of_voters()
}

/// Returns a test with no input, which has the set-up of all the inputs that the search makes.
fn template(problem: &Problem) -> error::Result<Case> {
    let mut test = Test::new(
        format!("{HARD}/slow"),
        Input::File(Blob::default()),
        problem.folder.clone(),
        &problem.usual_setup,
    );
    test.provenance = Provenance::Hard;
    Ok(Case::unanswered(&test, Blob::default())?)
}

/// Searches, and fills in `slowest` as it goes, so that it outlasts Ctrl-C.
fn run(
    timer: &Timer,
    patterns: Option<&Patterns>,
    seed: u64,
    slowest: &mut Option<Slowest>,
) -> Result<()> {
    let prober = timer.prober;
    let mut tests = prober.suite.cases_for(&prober.built.usual.solution);
    tests.retain(|case| !case.is_extra);
    tests.sort_by_key(|case| std::cmp::Reverse(case.size));
    parallel::try_map(&tests, |case| timer.time_test(case))?;
    if let Some(patterns) = patterns {
        evolution::evolve(timer, patterns, seed)?;
    }

    for timed in timer.slowest_first() {
        if timer.failure().is_some() {
            break;
        }
        let Some(case) = timer.check(&timed)? else {
            continue;
        };
        let slowest = slowest.insert(Slowest {
            case,
            ..unchecked(timer, &timed)
        });
        if let Some(patterns) = patterns
            && let Some(pattern) = timed.pattern.or_else(|| timer.slowest_pattern())
        {
            slowest.growth = growth::measure(timer, patterns, &pattern)?;
        }
        break;
    }
    Ok(())
}

fn unchecked(timer: &Timer, timed: &Timed) -> Slowest {
    Slowest {
        case: timed.case.clone(),
        time: timed.cost.time,
        time_limit: timer.time_limit(),
        growth: Vec::new(),
    }
}
