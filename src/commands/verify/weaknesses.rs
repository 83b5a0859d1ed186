//! Looks for what makes a problem's tests weaker than they seem: programs that check nothing, and
//! bounds that no test reaches.

use std::collections::HashSet;

use crate::cache::Key;
use crate::course::{Expected, Problem, Source};
use crate::error::{Result, catch_problem};
use crate::files::blob::Blob;
use crate::inputs::hard::{CallSite, ENDLESS, Kind};
use crate::judge::{self, Case, ProblemPrograms, Ruling};
use crate::message::{self, Message};
use crate::threads::parallel;

/// This is no valid input or output of any problem.
const JUNK: &str = "?junk? -987654321987654321987654321 \x01\n\n#junk\n";
/// On how many tests a checker is given junk.
const TESTS_WITH_JUNK: usize = 3;
/// With how many seeds each generator is tried.
pub const SEEDS_PER_GENERATOR: u64 = 10;
/// The bounds that a validator has where it states none: for a number, and for a text's length.
const UNSTATED_NUMBER_BOUNDS: [i64; 4] = [i32::MIN as i64, i32::MAX as i64, i64::MIN, i64::MAX];
const UNSTATED_LENGTH_BOUNDS: [i64; 2] = [0, ENDLESS];

/// Returns a warning for each weakness.
pub fn find(programs: &ProblemPrograms, cases: &[Case]) -> Result<Vec<Message>> {
    let mut weaknesses = Vec::new();
    weaknesses.extend(checker_accepts_junk(programs, cases)?);
    weaknesses.extend(validators_accept_junk(programs, cases)?);
    weaknesses.extend(generators_that_ignore_seeds(programs)?);
    weaknesses.extend(unreached_bounds(programs, cases)?);
    weaknesses.extend(judge::dominant_answer(programs.problem, cases).map(message::with_help));
    weaknesses
        .extend(hard_tests_with_one_solution(programs.problem, cases).map(message::with_help));
    Ok(weaknesses)
}

/// Only a second right solution shows that the validator allows no input which the statement forbids.
fn hard_tests_with_one_solution(problem: &Problem, cases: &[Case]) -> Option<Message> {
    let accepted = problem
        .solutions
        .iter()
        .filter(|solution| solution.expected == Some(Expected::Accepted));
    let right_programs: HashSet<_> = accepted
        .map(|solution| &solution.source)
        .chain(&problem.references)
        .map(Source::path)
        .collect();
    (right_programs.len() == 1 && cases.iter().any(Case::is_hard))
        .then(message::only_reference_tried)
}

fn junk() -> Blob {
    JUNK.to_owned().into()
}

fn checker_accepts_junk(programs: &ProblemPrograms, cases: &[Case]) -> Result<Option<Message>> {
    let Some(checker) = programs.problem.checkers.first() else {
        return Ok(None);
    };
    if programs.problem.interactor.is_some() {
        return Ok(None);
    }
    for case in cases.iter().take(TESTS_WITH_JUNK) {
        // A checker that crashes on junk passes nobody by that, so only an acceptance matters.
        if let Ok(Ruling::Accepted { points }) =
            catch_problem(judge::check(programs, case, &junk()))?
            && points.is_none_or(|points| points > 0.0)
        {
            return Ok(Some(message::checker_accepts_junk(
                checker.title(),
                &case.name,
            )));
        }
    }
    Ok(None)
}

/// Returns a warning if all validators accept junk. One of several may well check only a part.
fn validators_accept_junk(programs: &ProblemPrograms, cases: &[Case]) -> Result<Option<Message>> {
    let validators = &programs.problem.validators;
    let Some(case) = cases.first() else {
        return Ok(None);
    };
    if validators.is_empty() || !judge::is_valid(programs, &case.with_input("junk", junk())?)? {
        return Ok(None);
    }
    let names: Vec<_> = validators.iter().map(Source::title).collect();
    Ok(Some(message::validator_accepts_junk(names.join(", "))))
}

fn generators_that_ignore_seeds(programs: &ProblemPrograms) -> Result<Vec<Message>> {
    let problem = programs.problem;
    let mut warnings = Vec::new();
    // The generators take turns at the seeds, which count from 1.
    for (first_seed, generator) in (1..).zip(&problem.generators) {
        let seeds = (first_seed..)
            .step_by(problem.generators.len())
            .take(SEEDS_PER_GENERATOR as usize);
        let tests: Vec<_> = seeds.map_while(|seed| problem.seeded_test(seed)).collect();
        let inputs = parallel::try_map(&tests, |test| -> Result<Key> {
            Ok(Key::of_content(&judge::input_of(programs, test)?)?)
        })?;
        let distinct: HashSet<Key> = inputs.into_iter().collect();
        if distinct.len() == 1 {
            warnings.push(message::generator_ignores_seed(
                generator.title(),
                SEEDS_PER_GENERATOR,
            ));
        }
    }
    Ok(warnings)
}

#[derive(Clone, Copy)]
enum Bound {
    Lower,
    Upper,
}

impl Bound {
    /// Returns this bound as one read had it, each time that it changed.
    fn values(self, read: &CallSite) -> impl Iterator<Item = i64> {
        read.stretches.iter().map(move |stretch| match self {
            Self::Lower => stretch.low,
            Self::Upper => stretch.high,
        })
    }

    fn is_reached(self, read: &CallSite) -> bool {
        match self {
            Self::Lower => read.reached_low,
            Self::Upper => read.reached_high,
        }
    }
}

fn unreached_bounds(programs: &ProblemPrograms, cases: &[Case]) -> Result<Vec<Message>> {
    let run_logs = judge::run_logs(programs, cases)?;
    // Our header may lack something that the validator needs, and then it knows nothing of that test.
    if !run_logs.iter().all(|log| log.is_accepted()) {
        return Ok(Vec::new());
    }
    let all_reads: Vec<&CallSite> = run_logs.iter().flat_map(|log| &log.sites).collect();
    let mut seen = HashSet::new();
    let distinct_reads = all_reads.iter().filter(|read| seen.insert(read.id));

    let mut warnings = Vec::new();
    for (index, read) in distinct_reads.enumerate() {
        let name = match read.plain_name() {
            Some(name) => message::site_named(name),
            None => message::unnamed_value(index + 1),
        };
        let (name, unstated) = match read.kind {
            Kind::Number => (name, &UNSTATED_NUMBER_BOUNDS[..]),
            Kind::Word | Kind::Line => (message::length_of(name), &UNSTATED_LENGTH_BOUNDS[..]),
            Kind::End | Kind::LineEnd => continue,
        };
        let in_each_test: Vec<&CallSite> = all_reads
            .iter()
            .copied()
            .filter(|other| other.id == read.id)
            .collect();
        if let Some(value) = unreached(Bound::Lower, &in_each_test, unstated) {
            warnings.push(message::lower_bound_unreached(&name, value));
        }
        if let Some(value) = unreached(Bound::Upper, &in_each_test, unstated) {
            warnings.push(message::upper_bound_unreached(&name, value));
        }
    }
    Ok(warnings)
}

/// Returns the value of a stated bound of one of the validator's reads, if no test reaches it.
fn unreached(bound: Bound, in_each_test: &[&CallSite], unstated: &[i64]) -> Option<Message> {
    let first = in_each_test.first()?;
    let value = bound.values(first).next()?;
    if unstated.contains(&value) || in_each_test.iter().any(|read| bound.is_reached(read)) {
        return None;
    }
    let is_constant = in_each_test
        .iter()
        .all(|read| !read.varies && bound.values(read).all(|other| other == value));
    Some(if is_constant {
        message::site_named(first.written(value))
    } else {
        message::bound_varies()
    })
}
