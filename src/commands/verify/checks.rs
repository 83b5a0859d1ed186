//! Checks that a problem is sound: valid inputs, fresh answers, and solutions that get their labels.

use rayon::prelude::*;

use super::finding::{Finding, Status};
use super::solutions::{hold_to_label, with_time};
use super::weaknesses;
use super::weaknesses::SEEDS_EACH;
use crate::cache::Key;
use crate::commands::regen::review;
use crate::commands::regen::review::State;
use crate::course::{Expected, Solution, Source, Test};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::{
    CachePolicy, Case, Coverage, GradeOptions, Grader, Helpers, StopPolicy, TestSet,
};
use crate::message::Message;
use crate::text::names;
use crate::text::units::{show_size, show_time};
use crate::threads::parallel;
use crate::{judge, message};

/// Adds to `findings` as it goes, so that they outlast a fault that ends the checks.
pub fn verify(helpers: &Helpers, findings: &mut Vec<Finding>) -> Result<()> {
    let problem = helpers.problem;
    if problem.statement.is_empty() {
        findings.push(Status::Warning.because(message::lacks_statement()));
    }
    let located = |fault: &Diagnostic| match names::shown(&fault.path, &problem.folder) {
        place if place == "." => message::with_help(&fault.why),
        place => message::with_help(message::at(place, &fault.why)),
    };
    let warnings = problem
        .warnings
        .iter()
        .map(located)
        .chain(problem.unsupported.iter().cloned());
    findings.extend(warnings.map(|why| Status::Warning.because(why)));
    check_inputs(helpers, findings)?;
    if problem.references.is_empty() {
        findings.push(Status::Warning.because(message::lacks_reference()));
    } else if problem.interactor.is_none() {
        check_answers(helpers, findings)?;
    }

    let tests = TestSet::make(
        helpers,
        Coverage {
            seeds: true,
            cheap_seeds: true,
            hard: true,
        },
    )?;
    let remarks = || {
        helpers
            .remarks()
            .into_iter()
            .map(|remark| Status::Warning.because(message::with_help(remark.why)))
    };
    if tests.cases.is_empty() {
        findings.extend(remarks());
        return Err(Error::problem(&problem.folder, message::no_tests()));
    }
    if problem.rules.time_rule.is_some() {
        findings
            .push(Status::Passed.because(message::derived_time_limit(show_time(tests.time_limit))));
    }
    check_made_tests(helpers, &tests, findings)?;
    findings.extend(
        weaknesses::find(helpers, &tests.cases)?
            .into_iter()
            .map(|why| Status::Warning.because(why)),
    );
    let is_unlisted = |source: &&Source| {
        problem
            .solutions
            .iter()
            .all(|known| known.source.path() != source.path())
    };
    let references = problem.references.iter().filter(is_unlisted);
    let references =
        references.map(|source| Solution::expecting(source.clone(), Expected::Accepted));
    let solutions: Vec<_> = references
        .chain(problem.solutions.iter().cloned())
        .collect();
    helpers.session.progress.expect(solutions.len());
    let graders = [StopPolicy::FirstFailure, StopPolicy::ThirdTimeout].map(|stop_policy| {
        Grader::new(
            helpers,
            &tests,
            GradeOptions {
                stop_policy,
                cache_policy: CachePolicy::Off,
                is_quick: false,
            },
        )
    });
    let held = solutions.par_iter().with_max_len(1).map(|solution| {
        let needs_all = solution.alternative.is_some()
            || !solution.demands.is_empty()
            || problem.scoring.is_some();
        let (finding, result) = hold_to_label(helpers, &graders[usize::from(needs_all)], solution)?;
        Ok(match result {
            Some(result) => with_time(finding, &result),
            None => vec![finding],
        })
    });
    findings.extend(held.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    findings.extend(remarks());
    findings.extend(
        helpers
            .warnings()
            .into_iter()
            .map(|fault| Status::Failed.because(fault.why)),
    );
    Ok(())
}

fn check_inputs(helpers: &Helpers, findings: &mut Vec<Finding>) -> Result<()> {
    let problem = helpers.problem;
    let mut validators = Vec::new();
    for validator in &problem.validators {
        match catch_problem(helpers.get(validator))? {
            Ok(_) => validators.push(validator.clone()),
            Err(fault) if problem.rules.optional_programs => {
                findings
                    .push(Status::Warning.because(message::not_run(&validator.name, fault.why)));
            }
            Err(fault) => return Err(Error::Problem(fault)),
        }
    }
    let tests = problem.tests_with_seeds(
        problem
            .generated_tests
            .max(SEEDS_EACH * problem.generators.len() as u64),
    );
    let flaws = parallel::try_map(&tests, |test| flaw_of_input(helpers, &validators, test))?;
    let are_valid = flaws.iter().all(Option::is_none);
    findings.extend(
        flaws
            .into_iter()
            .flatten()
            .map(|why| Status::Failed.because(why)),
    );
    if validators.is_empty() {
        findings.push(Status::Warning.because(message::lacks_validator()));
        return Ok(());
    }
    findings.extend(are_valid.then(|| Status::Passed.because(message::inputs_valid(tests.len()))));

    let mut rejected = 0;
    for test in &problem.invalid_inputs {
        if flaw_of_input(helpers, &validators, test)?.is_some() {
            rejected += 1;
        } else {
            // A validator that cannot run here may be the one that would reject it.
            let status = if validators.len() == problem.validators.len() {
                Status::Failed
            } else {
                Status::Warning
            };
            findings.push(status.because(message::invalid_input_accepted(&test.name)));
        }
    }
    findings.extend(
        (rejected > 0).then(|| Status::Passed.because(message::invalid_inputs_rejected(rejected))),
    );
    Ok(())
}

/// Checks that the hard tests are valid, and that no reference has undefined behaviour on a test that was made.
fn check_made_tests(helpers: &Helpers, tests: &TestSet, findings: &mut Vec<Finding>) -> Result<()> {
    let made: Vec<&Case> = tests
        .cases
        .iter()
        .filter(|case| !case.provenance.is_trusted() && (case.is_hard() || !case.is_extra))
        .collect();
    let objections = parallel::try_map(&made, |case| judge::validate(helpers, case))?;
    let hard = || {
        made.iter()
            .zip(&objections)
            .filter(|(case, _)| case.is_hard())
    };
    let invalid: Vec<_> = hard()
        .filter_map(|(case, objection)| Some((&case.name, &objection.as_ref()?.message)))
        .collect();
    if let Some(&(test, why)) = invalid.first() {
        findings.push(Status::Warning.because(message::hard_tests_invalid(
            invalid.len(),
            test,
            why,
        )));
    } else if let Some(largest) = hard().map(|(case, _)| case.size).max() {
        findings.push(
            Status::Passed.because(message::hard_tests_made(hard().count(), show_size(largest))),
        );
    }
    let valid: Vec<&Case> = made
        .iter()
        .zip(&objections)
        .filter(|(_, objection)| objection.is_none())
        .map(|(case, _)| *case)
        .collect();
    for source in &helpers.problem.references {
        let defect = |case: &&Case| {
            Ok(judge::defect_of(helpers, tests, source, case)?
                .map(|defect| (case.name.clone(), defect)))
        };
        let defects: Vec<Result<_>> =
            parallel::map_until(&valid, defect, |_, found| !matches!(found, Ok(None)));
        if let Some((test, defect)) = defects.into_iter().last().transpose()?.flatten() {
            findings.push(Status::Failed.because(message::on_test(
                test,
                message::reference_is_faulty(&source.name, defect.located()),
            )));
        }
    }
    Ok(())
}

fn flaw_of_input(helpers: &Helpers, validators: &[Source], test: &Test) -> Result<Option<Message>> {
    let case = Case::unanswered(test, judge::input_of(helpers, test)?)?;
    if let Some(generator) = test.generator()
        && Key::of_content(&judge::generate(helpers, test)?)? != case.input_key
    {
        return Ok(Some(message::generator_varies(&generator.name, &test.name)));
    }
    let objection = judge::validate_with(helpers, validators, &case)?;
    Ok(objection.map(|objection| message::input_not_valid(&test.name, objection.message)))
}

fn check_answers(helpers: &Helpers, findings: &mut Vec<Finding>) -> Result<()> {
    let review = review::review(helpers)?;
    let missing = review
        .changes
        .iter()
        .filter(|change| change.state == State::Missing)
        .count();
    findings.extend(
        review
            .changes
            .iter()
            .filter_map(|change| match change.state {
                State::Missing => None,
                State::Stale => Some(Status::Failed.because(message::stale_answer(&change.test))),
                State::SampleDisagrees => {
                    Some(Status::Failed.because(message::sample_disagrees(&change.test)))
                }
            }),
    );
    if missing == review.changes.len() {
        findings.push(Status::Passed.because(message::answers_fresh(review.checked - missing)));
    }
    findings
        .extend((missing > 0).then(|| Status::Warning.because(message::answers_missing(missing))));
    Ok(())
}
