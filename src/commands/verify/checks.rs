//! Checks that a problem is sound: valid inputs, fresh answers, and solutions that get their labels.

use super::finding::{Finding, Status};
use super::solutions;
use super::weaknesses::{self, SEEDS_PER_GENERATOR};
use crate::cache::Key;
use crate::commands::regen::review::{self, State};
use crate::course::{Problem, Source, Test};
use crate::error::{Error, Result, catch_problem};
use crate::judge::{self, Answerer, Case, Coverage, Judge, ProblemPrograms, TestSuite, Warnings};
use crate::message::{self, Message};
use crate::text::names;
use crate::text::units::{show_size, show_time};
use crate::threads::parallel;

/// Adds to `findings` as it goes, so that they outlast a fault that ends the checks.
pub fn check_all(programs: &ProblemPrograms, findings: &mut Vec<Finding>) -> Result<()> {
    let problem = programs.problem;
    check_folder(problem, findings);
    check_inputs(programs, findings)?;
    if problem.references.is_empty() {
        findings.push(Status::Warning.because(message::lacks_reference()));
    } else if problem.interactor.is_none() {
        check_answers(programs, findings)?;
    }

    let answerer = Answerer::new(programs);
    let warnings = Warnings::default();
    let suite = TestSuite::make(&answerer, &warnings, Coverage::FULL)?;
    if suite.cases.is_empty() {
        add_remarks(&warnings, findings);
        return Err(programs.fault(message::no_tests()));
    }
    if problem.rules.time_rule.is_some() {
        let limit = show_time(suite.time_limit);
        findings.push(Status::Passed.because(message::derived_time_limit(limit)));
    }
    check_made_tests(programs, &suite, findings)?;
    for why in weaknesses::find(programs, &suite.cases)? {
        findings.push(Status::Warning.because(why));
    }
    findings.extend(solutions::check_all(&answerer, &suite, &warnings)?);

    add_remarks(&warnings, findings);
    for fault in warnings.faults() {
        findings.push(Status::Failed.because(fault.why));
    }
    Ok(())
}

fn add_remarks(warnings: &Warnings, findings: &mut Vec<Finding>) {
    for remark in warnings.remarks() {
        findings.push(Status::Warning.because(message::with_help(remark.why)));
    }
}

/// Reports what was noticed when the problem was loaded.
fn check_folder(problem: &Problem, findings: &mut Vec<Finding>) {
    if problem.statement.is_empty() {
        findings.push(Status::Warning.because(message::lacks_statement()));
    }
    for warning in &problem.warnings {
        let file = names::shown(&warning.path, &problem.folder);
        let why = if file == "." {
            warning.why.clone()
        } else {
            message::at(file, &warning.why)
        };
        findings.push(Status::Warning.because(message::with_help(why)));
    }
    for why in &problem.unsupported {
        findings.push(Status::Warning.because(why.clone()));
    }
}

/// Checks that the tests and the generators' inputs are valid, and that invalid ones are rejected.
fn check_inputs(programs: &ProblemPrograms, findings: &mut Vec<Finding>) -> Result<()> {
    let problem = programs.problem;
    let validators = usable_validators(programs, findings)?;
    let seeds = problem
        .generated_tests
        .max(SEEDS_PER_GENERATOR * problem.generators.len() as u64);
    let tests = problem.tests_with_seeds(seeds);
    let faults = parallel::try_map(&tests, |test| fault_of_input(programs, &validators, test))?;
    let are_all_valid = faults.iter().all(Option::is_none);
    for why in faults.into_iter().flatten() {
        findings.push(Status::Failed.because(why));
    }
    if validators.is_empty() {
        findings.push(Status::Warning.because(message::lacks_validator()));
        return Ok(());
    }
    if are_all_valid {
        findings.push(Status::Passed.because(message::inputs_valid(tests.len())));
    }

    // A validator that cannot run here may be the one that would reject an invalid input.
    let status_if_accepted = if validators.len() == problem.validators.len() {
        Status::Failed
    } else {
        Status::Warning
    };
    let mut rejected = 0;
    for test in &problem.invalid_inputs {
        match fault_of_input(programs, &validators, test)? {
            Some(_) => rejected += 1,
            None => findings
                .push(status_if_accepted.because(message::invalid_input_accepted(&test.name))),
        }
    }
    if rejected > 0 {
        findings.push(Status::Passed.because(message::invalid_inputs_rejected(rejected)));
    }
    Ok(())
}

/// Returns the validators that build. In some formats one that does not is only a warning.
fn usable_validators(
    programs: &ProblemPrograms,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Source>> {
    let mut validators = Vec::new();
    for validator in &programs.problem.validators {
        match catch_problem(programs.helper(validator))? {
            Ok(_) => validators.push(validator.clone()),
            Err(fault) if programs.problem.rules.optional_programs => {
                findings
                    .push(Status::Warning.because(message::not_run(&validator.name, fault.why)));
            }
            Err(fault) => return Err(Error::Problem(fault)),
        }
    }
    Ok(validators)
}

fn fault_of_input(
    programs: &ProblemPrograms,
    validators: &[Source],
    test: &Test,
) -> Result<Option<Message>> {
    let case = Case::unanswered(test, judge::input_of(programs, test)?)?;
    if let Some(generator) = test.generator()
        && Key::of_content(&judge::generate(programs, test)?)? != case.input_key
    {
        return Ok(Some(message::generator_varies(&generator.name, &test.name)));
    }
    let rejection = judge::validate_with(programs, validators, &case)?;
    Ok(rejection.map(|rejection| message::input_not_valid(&test.name, rejection.message)))
}

/// Checks that the answer files are what the reference gives.
fn check_answers(programs: &ProblemPrograms, findings: &mut Vec<Finding>) -> Result<()> {
    let review = review::review(programs)?;
    let mut missing = 0;
    for change in &review.changes {
        match change.state {
            State::Missing => missing += 1,
            State::Stale => {
                findings.push(Status::Failed.because(message::stale_answer(&change.test)))
            }
            State::SampleDisagrees => {
                findings.push(Status::Failed.because(message::sample_disagrees(&change.test)))
            }
        }
    }
    if missing == review.changes.len() {
        findings.push(Status::Passed.because(message::answers_fresh(review.checked - missing)));
    }
    if missing > 0 {
        findings.push(Status::Warning.because(message::answers_missing(missing)));
    }
    Ok(())
}

/// Checks that the hard tests are valid, and that no reference has undefined behaviour on a hard or
/// generated test.
fn check_made_tests(
    programs: &ProblemPrograms,
    suite: &TestSuite,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    let is_made =
        |case: &&Case| !case.provenance.is_trusted() && (case.is_hard() || !case.is_extra);
    let made: Vec<&Case> = suite.cases.iter().filter(is_made).collect();
    let rejections = parallel::try_map(&made, |case| judge::validate(programs, case))?;

    let mut valid = Vec::new();
    let mut invalid_hard = Vec::new();
    for (case, rejection) in made.into_iter().zip(rejections) {
        match rejection {
            None => valid.push(case),
            Some(rejection) if case.is_hard() => invalid_hard.push((&case.name, rejection.message)),
            // `check_inputs` has reported an invalid generated input.
            Some(_) => {}
        }
    }
    let hard_sizes: Vec<u64> = valid
        .iter()
        .filter(|case| case.is_hard())
        .map(|case| case.size)
        .collect();
    if let Some((name, why)) = invalid_hard.first() {
        findings.push(Status::Warning.because(message::hard_tests_invalid(
            invalid_hard.len(),
            *name,
            why,
        )));
    } else if let Some(&largest) = hard_sizes.iter().max() {
        findings.push(Status::Passed.because(message::hard_tests_made(
            hard_sizes.len(),
            show_size(largest),
        )));
    }

    let judge = Judge::new(programs);
    for reference in &programs.problem.references {
        if let Some(why) = first_defect(&judge, suite, reference, &valid)? {
            findings.push(Status::Failed.because(why));
        }
    }
    Ok(())
}

fn first_defect(
    judge: &Judge,
    suite: &TestSuite,
    reference: &Source,
    cases: &[&Case],
) -> Result<Option<Message>> {
    let first = parallel::find_first(cases.iter(), |case| {
        judge::defect_of(judge, suite, reference, case)
    })?;
    let Some((index, defect)) = first else {
        return Ok(None);
    };
    let why = message::reference_is_faulty(&reference.name, defect.described());
    Ok(Some(message::on_test(&cases[index].name, why)))
}
