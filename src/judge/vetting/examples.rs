//! Suspects a statement whose examples nobody can pass, before anybody is blamed for failing them.

use std::collections::HashSet;

use crate::course::Problem;
use crate::error::{Error, Result, catch_problem};
use crate::gradebook::SubmissionResult;
use crate::judge::programs::prepare::{Preparation, Purpose, prepare};
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::test_suite::TestSuite;
use crate::message;
use crate::verdict::Verdict;

/// One member who fails an example is simply wrong.
const MIN_MEMBERS: usize = 2;

/// Fails if the site has accepted solutions of a problem, and none of them passes any example as we
/// read it. The site then does something that we do not, such as supply a class of its own.
pub fn check_accepted_solutions(judge: &Judge, suite: &TestSuite) -> Result<()> {
    let programs = judge.programs;
    let problem = programs.problem;
    let mut first_fault = None;
    for source in &problem.references {
        let reference = match catch_problem(programs.reference(source))? {
            Ok(reference) => reference,
            Err(fault) => {
                let built = prepare(programs.session, problem, source, Purpose::Reference)?;
                if !matches!(built, Preparation::MissingTool(_)) {
                    first_fault.get_or_insert((source.path(), fault.why));
                }
                continue;
            }
        };

        for sample in suite.samples() {
            let key = (
                "passes its example",
                suite.rules_key,
                reference.key,
                sample.key(),
            );
            let failure = programs.session.cache.get_or_make(&key, || {
                let limits = suite.limits(problem, &reference);
                // Where several answers are right, another one is an error that says nothing against it.
                let result = catch_problem(judge.run_and_judge(&reference, sample, limits))?;
                Ok(result
                    .ok()
                    .and_then(|result| result.evidence)
                    .map(|evidence| evidence.why))
            })?;
            match failure {
                None => return Ok(()),
                Some(why) => first_fault.get_or_insert((source.path(), why)),
            };
        }
    }
    match first_fault {
        Some((path, why)) => Err(Error::problem(path, message::accepted_solution_fails(why))),
        None => Ok(()),
    }
}

/// Withholds the grades on a copied function without a reference, if every member fails one example.
pub fn doubt_example_that_all_fail(problem: &Problem, results: &mut [SubmissionResult]) {
    let is_copied = problem
        .rules
        .call
        .as_ref()
        .is_some_and(|call| !call.parameters.is_empty());
    let has_run = |result: &&SubmissionResult| !result.tests.is_empty();
    let members: HashSet<_> = results
        .iter()
        .filter(has_run)
        .filter_map(|result| result.member.as_ref())
        .collect();
    if !is_copied || !problem.references.is_empty() || members.len() < MIN_MEMBERS {
        return;
    }

    let fails = |result: &SubmissionResult, name: &str| {
        let mut tests = result.tests.iter();
        tests.any(|test| {
            test.sample && test.name == name && matches!(test.verdict, Verdict::Wa | Verdict::Re)
        })
    };
    let all_fail = |name: &&String| {
        results
            .iter()
            .filter(has_run)
            .all(|result| fails(result, name))
    };
    let Some(name) = problem.tests.iter().map(|test| &test.name).find(all_fail) else {
        return;
    };

    let why = message::all_fail_example(name);
    for result in results.iter_mut().filter(|result| !result.tests.is_empty()) {
        result.notes.insert(0, why.clone());
        result.unsettled.get_or_insert(why.clone());
    }
}
