//! Makes the inputs and answers of a problem's listed and generated tests.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::hard_inputs;
use crate::cache::Key;
use crate::course::Test;
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::answers::reference::{cached_answer, needs_reference};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::{input_of, written_answer};
use crate::judge::run::execute::run;
use crate::message;
use crate::text::names;
use crate::text::units::KIB;
use crate::threads::parallel;

/// An input is cheap up to this size, if the reference answers it in this time.
const CHEAP_SIZE: u64 = 16 * KIB;
const CHEAP_TIME: Duration = Duration::from_millis(50);

/// Builds side by side the programs that every test would otherwise wait for in turn.
pub fn build_ahead(helpers: &Helpers, tests: &[Test], wants_hard_tests: bool) -> Result<()> {
    let problem = helpers.problem;
    // A generator that serves only one dispensable test is not worth failing for.
    let (own, seeded) = tests.split_at(problem.tests.len().min(tests.len()));
    let generators = own
        .iter()
        .filter(|test| !is_dispensable(helpers, test))
        .chain(seeded)
        .filter_map(Test::generator);
    let mut needed: Vec<_> = generators
        .chain(&problem.checkers)
        .chain(&problem.interactor)
        .collect();
    let mut seen = HashSet::new();
    needed.retain(|source| seen.insert(&source.name));
    let has_reference = !problem.is_voted();
    let lacks_answers =
        tests.iter().any(|test| test.answer.is_none()) && needs_reference(helpers) && has_reference;
    let (built, (reference, _judged_later)) = rayon::join(
        || {
            needed
                .par_iter()
                .with_max_len(1)
                .map(|source| helpers.get(source).map(drop))
                .collect::<Vec<_>>()
        },
        || {
            rayon::join(
                || {
                    (lacks_answers || (wants_hard_tests && has_reference))
                        .then(|| helpers.first_reference().map(drop))
                },
                || wants_hard_tests.then(|| hard_inputs::inverse(helpers)),
            )
        },
    );
    reference
        .filter(|_| lacks_answers)
        .into_iter()
        .chain(built)
        .collect()
}

/// Returns the tests of further seeds, if the generators and the reference take next to no time on those so far.
pub fn extra_cases(helpers: &Helpers, cases: &[Case]) -> Result<Vec<Case>> {
    let problem = helpers.problem;
    let seeded = || {
        cases
            .iter()
            .filter(|case| problem.tests.iter().all(|test| test.name != case.name))
    };
    let Some(largest) = seeded()
        .max_by_key(|case| case.size)
        .filter(|_| problem.cheap_tests > problem.generated_tests)
    else {
        return Ok(Vec::new());
    };
    let reference = helpers.first_reference()?;
    let generators = problem
        .generators
        .iter()
        .map(|source| helpers.get(source))
        .collect::<Result<Vec<_>>>()?;
    if largest.size > CHEAP_SIZE
        || !generators
            .iter()
            .chain([&reference])
            .all(|program| program.starts_at_once())
    {
        return Ok(Vec::new());
    }
    let is_quick = || {
        Ok(
            run(helpers, &reference, largest, helpers.limits(&reference))?
                .outcome
                .usage
                .cpu
                <= CHEAP_TIME,
        )
    };
    if !helpers
        .session
        .cache
        .get_or_make(&("quick", reference.key, largest.key()), is_quick)?
    {
        return Ok(Vec::new());
    }
    let tests: Vec<_> = (problem.generated_tests + 1..=problem.cheap_tests)
        .map_while(|seed| problem.seeded_test(seed))
        .collect();
    let made = parallel::try_map(&tests, |test| catch_problem(case_of(helpers, test)))?;
    let mut seen: HashSet<Key> = cases.iter().map(|case| case.input_key).collect();
    let mut extra: Vec<Case> = made
        .into_iter()
        .flatten()
        .filter(|case| seen.insert(case.input_key))
        .collect();
    extra.iter_mut().for_each(|case| case.is_extra = true);
    Ok(extra)
}

/// Returns whether the problem can do without a test that cannot be made.
fn is_dispensable(helpers: &Helpers, test: &Test) -> bool {
    helpers.problem.rules.leaves_out_doubtful_tests() && !test.provenance.is_trusted()
}

/// Returns the tests with their inputs and answers, without repeats and without those that the problem can spare.
pub fn cases_of(helpers: &Helpers, tests: &[Test]) -> Result<Vec<Case>> {
    let is_fatal =
        |test: &Test, case: &Result<Case>| case.is_err() && !is_dispensable(helpers, test);
    let made = parallel::map_until(tests, |test| case_of(helpers, test), is_fatal);
    let (mut cases, mut faults, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (test, case) in tests.iter().zip(made) {
        match catch_problem(case)? {
            Ok(case) if seen.insert(case.input_key) || test.provenance.is_trusted() => {
                cases.push(case)
            }
            Ok(_repeated) => {}
            Err(fault) if is_dispensable(helpers, test) => faults.push(fault),
            // It is the course that added a trusted test to somebody else's problem, so the course is told.
            Err(fault)
                if helpers.problem.rules.leaves_out_doubtful_tests() && fault.path != test.path =>
            {
                let program = names::of_file(&fault.path);
                return Err(Error::problem(&test.path, message::at(program, fault.why)));
            }
            Err(fault) => return Err(Error::Problem(fault)),
        }
    }
    if let Some(first) = faults.first() {
        // With most of its tests gone, a pass would mean too little.
        if faults.len() > tests.len() / 2 {
            return Err(Error::Problem(first.clone()));
        }
        helpers.warn(Diagnostic {
            why: message::tests_left_out(faults.len(), &first.why),
            ..first.clone()
        });
    }
    Ok(cases)
}

fn case_of(helpers: &Helpers, test: &Test) -> Result<Case> {
    let case = Case::unanswered(test, input_of(helpers, test)?)?;
    let answer = match written_answer(helpers, test)? {
        Some(answer) => answer,
        None if helpers.problem.is_voted() => return Ok(case),
        None => cached_answer(helpers, &case)?,
    };
    Ok(case.with_answer(answer)?)
}
