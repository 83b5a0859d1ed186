//! A problem's tests with their inputs and answers made, and the time limit that holds for them.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::answer::{cached_answer, needs_reference};
use super::inputs::{input_of, written_answer};
use super::{case::Case, helpers::Helpers, limits::RunLimits, prepare::Prepared, time_limit};
use crate::base::error::{Diagnostic, Error, Result, catch_problem};
use crate::base::{names, parallel};
use crate::cache::{GRADER, Key};
use crate::course::{DoubtfulTests, Test};
use crate::reason;

pub struct TestSet {
    pub cases: Vec<Case>,
    pub time_limit: Duration,
    /// A key that covers all that decides a verdict, apart from the solution and the test.
    pub rules_key: Key,
}

impl TestSet {
    /// Makes the problem's tests, and one for each seed from 1 to `seeds`.
    pub fn make(helpers: &Helpers, seeds: u64) -> Result<Self> {
        let (problem, sandbox) = (helpers.problem, helpers.session.sandbox);
        let tests = problem.tests_with_seeds(seeds);
        build_ahead(helpers, &tests)?;
        let cases = cases_of(helpers, &tests)?;
        let is_compared = problem.checkers.is_empty() && problem.interactor.is_none();
        let is_blank = |case: &Case| case.answer.len().is_ok_and(|size| size == 0);
        if is_compared && tests.iter().any(|test| test.answer.is_none()) && cases.iter().all(is_blank) {
            return Err(Error::problem(&helpers.first_reference()?.path, reason::prints_nothing()));
        }
        let key_of = |source| Ok(helpers.get(source)?.key);
        let checkers = problem.checkers.iter().map(key_of).collect::<Result<Vec<_>>>()?;
        let interactor = problem.interactor.as_ref().map(key_of).transpose()?;
        // A script is taken to have thrown by the patterns of any language.
        let uncaught: Vec<_> =
            helpers.session.course.languages.all().iter().map(|language| &language.uncaught).collect();
        let machine = (GRADER, sandbox.level(), sandbox.ceilings());
        let judging = Key::of(&(machine, &problem.rules, checkers, interactor, uncaught));
        let time_limit = match problem.rules.time_rule {
            Some(rule) => time_limit::derive(helpers, rule, &cases, judging)?,
            None => problem.rules.budget.time,
        };
        Ok(Self { cases, time_limit, rules_key: Key::of(&(judging, time_limit)) })
    }

    pub fn limits(&self, helpers: &Helpers, solution: &Prepared) -> RunLimits {
        RunLimits::of_solution(&helpers.problem.rules, self.time_limit, &solution.program)
    }
}

/// Builds side by side the programs that every test would otherwise wait for in turn.
fn build_ahead(helpers: &Helpers, tests: &[Test]) -> Result<()> {
    let problem = helpers.problem;
    // A generator that serves only one dispensable test is not worth failing for.
    let (own, seeded) = tests.split_at(problem.tests.len());
    let generators = own.iter().filter(|test| !is_dispensable(helpers, test)).chain(seeded).filter_map(Test::generator);
    let mut needed: Vec<_> = generators.chain(&problem.checkers).chain(&problem.interactor).collect();
    let mut seen = HashSet::new();
    needed.retain(|source| seen.insert(&source.name));
    let lacks_answers = tests.iter().any(|test| test.answer.is_none()) && needs_reference(helpers);
    let (built, reference) = rayon::join(
        || needed.par_iter().with_max_len(1).map(|source| helpers.get(source).map(drop)).collect::<Vec<_>>(),
        || lacks_answers.then(|| helpers.first_reference().map(drop)),
    );
    reference.into_iter().chain(built).collect()
}

/// Returns whether the problem can do without a test that cannot be made.
fn is_dispensable(helpers: &Helpers, test: &Test) -> bool {
    helpers.problem.rules.doubtful_tests == DoubtfulTests::AreLeftOut && !test.provenance.is_trusted()
}

fn cases_of(helpers: &Helpers, tests: &[Test]) -> Result<Vec<Case>> {
    let is_fatal = |test: &Test, case: &Result<Case>| case.is_err() && !is_dispensable(helpers, test);
    let made = parallel::map_until(tests, |test| case_of(helpers, test), is_fatal);
    let (mut cases, mut faults, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (test, case) in tests.iter().zip(made) {
        match catch_problem(case)? {
            Ok(case) if seen.insert(case.input_key) || test.provenance.is_trusted() => cases.push(case),
            Ok(_repeated) => {}
            Err(fault) if is_dispensable(helpers, test) => faults.push(fault),
            // It is the course that added a trusted test to somebody else's problem, so the course is told.
            Err(fault)
                if helpers.problem.rules.doubtful_tests == DoubtfulTests::AreLeftOut && fault.path != test.path =>
            {
                let program = names::of_path(fault.path.file_name().unwrap_or_default());
                return Err(Error::problem(&test.path, reason::at(program, fault.why)));
            }
            Err(fault) => return Err(Error::Problem(fault)),
        }
    }
    if let Some(first) = faults.first() {
        // With most of its tests gone, a pass would mean too little.
        if faults.len() > tests.len() / 2 {
            return Err(Error::Problem(first.clone()));
        }
        helpers.warn(Diagnostic { why: reason::tests_left_out(faults.len(), &first.why), ..first.clone() });
    }
    Ok(cases)
}

fn case_of(helpers: &Helpers, test: &Test) -> Result<Case> {
    let case = Case::unanswered(test, input_of(helpers, test)?)?;
    let answer = written_answer(helpers, test)?.map_or_else(|| cached_answer(helpers, &case), Ok)?;
    Ok(case.with_answer(answer)?)
}
