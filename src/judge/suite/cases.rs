//! Makes the inputs and answers of a problem's listed tests, and of those from seeds.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::plan::SuitePlan;
use crate::cache::Key;
use crate::course::{Problem, Source, Test};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::answers::answerer::Answerer;
use crate::judge::answers::reference::needs_answers;
use crate::judge::case::Case;
use crate::judge::programs::inputs::{input_of, written_answer};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::execute::execute;
use crate::judge::warnings::Warnings;
use crate::message;
use crate::text::names;
use crate::text::units::KIB;
use crate::threads::parallel;

/// An input is cheap up to this size, if the reference answers it in this time.
const CHEAP_SIZE: u64 = 16 * KIB;
const CHEAP_TIME: Duration = Duration::from_millis(50);

/// A program that the tests would wait for.
enum Needed<'a> {
    Helper(&'a Source),
    Reference,
}

/// Builds the problem's programs in parallel, and fails if it cannot be graded without one of them.
pub fn build_ahead(answerer: &Answerer, plan: &SuitePlan) -> Result<()> {
    let programs = answerer.programs;
    let problem = programs.problem;
    let needs_reference = plan.lacks_answers() && needs_answers(problem);
    let required = required_helpers(problem, plan);

    // Helpers take longest to compile, so they go first.
    let mut queue: Vec<_> = required.iter().copied().map(Needed::Helper).collect();
    if plan.has_hard_tests {
        queue.extend(problem.reversible_validator.iter().map(Needed::Helper));
    }
    if needs_reference || plan.has_hard_tests {
        queue.push(Needed::Reference);
    }
    let generators = plan.listed.iter().filter_map(Test::generator);
    queue.extend(generators.map(Needed::Helper));

    queue.into_iter().par_bridge().try_for_each(|needed| {
        // A program's failure to build is remembered, and is dealt with by whoever needs it.
        match needed {
            Needed::Helper(source) => catch_problem(programs.helper(source)).map(drop),
            Needed::Reference => catch_problem(answerer.build_reference()).map(drop),
        }
    })?;

    if needs_reference {
        answerer.build_reference()?;
    }
    for source in required {
        programs.helper(source)?;
    }
    Ok(())
}

/// Returns the generators, checkers and interactor without which the problem cannot be graded.
fn required_helpers<'a>(problem: &'a Problem, plan: &'a SuitePlan) -> Vec<&'a Source> {
    let listed = plan
        .listed
        .iter()
        .filter(|test| !may_be_left_out(problem, test));
    let mut helpers: Vec<_> = listed
        .chain(&plan.seeded)
        .filter_map(Test::generator)
        .collect();
    helpers.extend(&problem.checkers);
    helpers.extend(&problem.interactor);
    let mut seen = HashSet::new();
    helpers.retain(|source| seen.insert(&source.name));
    helpers
}

/// Returns whether the problem can do without a test that cannot be made.
fn may_be_left_out(problem: &Problem, test: &Test) -> bool {
    problem.rules.leaves_out_doubtful_tests() && !test.provenance.is_trusted()
}

/// Returns the planned tests with their inputs and answers. An unreviewed test is left out if it
/// repeats an earlier input.
pub fn make(answerer: &Answerer, warnings: &Warnings, plan: &SuitePlan) -> Result<Vec<Case>> {
    let problem = answerer.programs.problem;
    let tests: Vec<&Test> = plan.tests().collect();
    let is_fatal =
        |test: &&Test, case: &Result<Case>| case.is_err() && !may_be_left_out(problem, test);
    let made = parallel::map_until(&tests, |test| make_one(answerer, test), is_fatal);

    let mut cases = Vec::new();
    let mut faults = Vec::new();
    let mut seen_inputs = HashSet::new();
    for (test, case) in tests.iter().zip(made) {
        match catch_problem(case)? {
            Ok(case) => {
                if seen_inputs.insert(case.input_key) || test.provenance.is_trusted() {
                    cases.push(case);
                }
            }
            Err(fault) if may_be_left_out(problem, test) => faults.push(fault),
            // The course added this test to somebody else's problem, so the error names the
            // course's own file.
            Err(fault) if problem.rules.leaves_out_doubtful_tests() && fault.path != test.path => {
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
        let why = message::tests_left_out(faults.len(), &first.why);
        warnings.add_fault(Diagnostic {
            why,
            ..first.clone()
        });
    }
    Ok(cases)
}

fn make_one(answerer: &Answerer, test: &Test) -> Result<Case> {
    let case = Case::unanswered(test, input_of(answerer.programs, test)?)?;
    match written_answer(answerer.programs, test)? {
        Some(answer) => Ok(case.with_answer(answer)?),
        None => answerer.answer_unless_voted(case),
    }
}

/// Returns the tests of further seeds, if those among `cases` took next to no time to make.
pub fn make_extra(answerer: &Answerer, cases: &[Case]) -> Result<Vec<Case>> {
    let problem = answerer.programs.problem;
    if problem.cheap_tests <= problem.generated_tests || !are_seeds_cheap(answerer.programs, cases)?
    {
        return Ok(Vec::new());
    }
    let seeds = problem.generated_tests + 1..=problem.cheap_tests;
    let tests: Vec<_> = seeds.map_while(|seed| problem.seeded_test(seed)).collect();
    let made = parallel::try_map(&tests, |test| catch_problem(make_one(answerer, test)))?;

    let mut seen_inputs: HashSet<Key> = cases.iter().map(|case| case.input_key).collect();
    let mut extra = Vec::new();
    for mut case in made.into_iter().flatten() {
        if seen_inputs.insert(case.input_key) {
            case.is_extra = true;
            extra.push(case);
        }
    }
    Ok(extra)
}

/// Returns whether the generators and the reference are native programs, and the largest seeded
/// test is small and quick to answer.
fn are_seeds_cheap(programs: &ProblemPrograms, cases: &[Case]) -> Result<bool> {
    let problem = programs.problem;
    let is_seeded = |case: &&Case| problem.tests.iter().all(|test| test.name != case.name);
    let Some(largest) = cases.iter().filter(is_seeded).max_by_key(|case| case.size) else {
        return Ok(false);
    };

    let reference = programs.first_reference()?;
    let mut are_all_native = reference.is_native();
    for generator in &problem.generators {
        are_all_native &= programs.helper(generator)?.is_native();
    }
    if largest.size > CHEAP_SIZE || !are_all_native {
        return Ok(false);
    }
    let key = ("quick", reference.key, largest.key());
    programs.session.cache.get_or_make(&key, || {
        let run = execute(programs, &reference, largest, programs.limits(&reference))?;
        Ok(run.outcome.usage.cpu <= CHEAP_TIME)
    })
}
