//! Gets the inputs of a problem's hard tests, from its bounds or by running its validator backwards.
//!
//! `inputs/hard` decides what the validator is asked. This file builds it and runs it.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::course::{Input, Provenance, Test, Visibility};
use crate::error::{Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::inputs::arguments::{self, ArgumentSpace};
use crate::inputs::hard::{self, HardSet, ReversibleValidator, RunLog, ValidatorOutput};
use crate::inputs::space::InputSpace;
use crate::judge::case::Case;
use crate::judge::programs::inputs::{input_of, is_valid, subtask_arguments};
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message::{self, Message};
use crate::sandbox::End;
use crate::text::names;
use crate::text::units::{KIB, millis};
use crate::threads::parallel;

const MAX_EXAMPLES: usize = 12;
const EXAMPLE_SEEDS: u64 = 10;
const MAX_EXAMPLE_SIZE: u64 = 64 * KIB;
/// How many of the largest examples are tried as the start of a grown input.
const EXAMPLES_TO_GROW: usize = 3;
/// The time that one run of the validator may take, and all of them together. Only a validator that
/// solves the problem by brute force comes near either.
const MAX_RUN_TIME: Duration = Duration::from_secs(15);
const MAX_TOTAL_TIME: Duration = Duration::from_secs(30);

/// Returns a few small inputs of the problem, which show what its inputs look like.
pub fn examples(programs: &ProblemPrograms) -> Result<Vec<Blob>> {
    if programs.problem.validators.is_empty() {
        return Ok(Vec::new());
    }
    let is_seeded = |test: &Test| matches!(&test.input, Input::Generated { arguments, .. } if !arguments.is_empty());
    let mut tests = programs.problem.tests_with_seeds(EXAMPLE_SEEDS);
    // Saving a counterexample must not change the hard tests.
    tests.retain(|test| test.provenance != Provenance::Added);
    tests.retain(|test| test.generator().is_none() || is_seeded(test));
    // The samples come first, then the seeded tests, then the other files.
    tests.sort_by_key(|test| (test.visibility != Visibility::Sample, !is_seeded(test)));

    let mut examples = Vec::new();
    for test in tests.iter().take(MAX_EXAMPLES) {
        if let Ok(input) = catch_problem(input_of(programs, test))?
            && input.len().is_ok_and(|size| size <= MAX_EXAMPLE_SIZE)
        {
            examples.push(input);
        }
    }
    Ok(examples)
}

/// Returns the validator built with the header that runs it backwards.
pub fn reversible_validator(programs: &ProblemPrograms) -> Result<Arc<Prepared>> {
    match &programs.problem.reversible_validator {
        Some(source) => programs.helper(source),
        None => Err(programs.fault(message::no_validator_to_reverse())),
    }
}

/// Gives `work` a way to run `validator` backwards, with the arguments of the test `template`. Once the
/// runs have taken `max_total_time`, all further ones fail.
fn with_reversible<T>(
    programs: &ProblemPrograms,
    validator: &Prepared,
    template: &Case,
    max_total_time: Duration,
    work: impl FnOnce(&ReversibleValidator) -> Result<T>,
) -> Result<T> {
    let stated = &template.setup.validator_arguments;
    let mut arguments = stated.usual.clone();
    arguments.extend(subtask_arguments(
        stated.subtasks.first().map(String::as_str),
    ));
    let acceptance = End::Exit(programs.problem.rules.protocol.accept);

    let spent_ms = AtomicU64::new(0);
    let run = |plan: Blob| {
        if Duration::from_millis(spent_ms.load(Relaxed)) > max_total_time {
            return Ok(ValidatorOutput::default());
        }
        let mut invocation = programs.invocation(validator, &arguments, &plan);
        invocation
            .command
            .environment
            .push((hard::PLAN_VARIABLE.to_owned(), "1".to_owned()));
        invocation.limits.cpu = MAX_RUN_TIME;
        invocation.limits.wall = MAX_RUN_TIME * 2;

        let outcome = programs.call(&invocation)?;
        if outcome.usage.is_disturbed() {
            return Err(Error::Machine(message::at(
                &validator.name,
                message::killed_from_outside(),
            )));
        }
        spent_ms.fetch_add(millis(outcome.usage.cpu), Relaxed);
        let is_accepted = outcome.usage.breach.is_none() && outcome.usage.end == acceptance;
        Ok(ValidatorOutput {
            stdout: outcome.stdout,
            is_accepted,
        })
    };
    work(&ReversibleValidator(&run))
}

/// Returns what the validator reads in each of some tests, or nothing if it is not reversible.
pub fn run_logs(programs: &ProblemPrograms, cases: &[Case]) -> Result<Vec<RunLog>> {
    let Ok(validator) = catch_problem(reversible_validator(programs))? else {
        return Ok(Vec::new());
    };
    parallel::try_map(cases, |case| {
        with_reversible(programs, &validator, case, MAX_TOTAL_TIME, |reversible| {
            reversible.read(&case.input, 0)
        })
    })
}

/// Returns hard inputs for tests with the set-up of `template`.
pub fn make(programs: &ProblemPrograms, examples: &[Blob], template: &Case) -> Result<HardSet> {
    if let Some(bounds) = programs.problem.bounds_for_inputs() {
        // Nobody could check a large lead by eye.
        return Ok(arguments::hard_set(
            bounds,
            programs.problem.knows_valid_inputs(),
        ));
    }

    let mut set = HardSet::default();
    if let Ok(validator) = catch_problem(reversible_validator(programs))? {
        let source = &validator.program.text;
        set = with_reversible(
            programs,
            &validator,
            template,
            MAX_TOTAL_TIME,
            |reversible| hard::generate(reversible, source, examples),
        )?;
    }

    // Growing an example needs the real validator, which is slow to build. So it is done only if
    // the reversible one gave nothing large.
    let mut largest = 0;
    for made in &set.inputs {
        largest = largest.max(made.input.len()?);
    }
    if !set.reaches_bounds && largest <= MAX_EXAMPLE_SIZE && !programs.problem.validators.is_empty()
    {
        add_grown_example(programs, examples, template, &mut set)?;
    }
    Ok(set)
}

/// Gives `work` all the inputs that the problem allows, or else why they cannot be made.
pub fn with_input_space<T>(
    programs: &ProblemPrograms,
    template: &Case,
    work: impl FnOnce(Result<&dyn InputSpace, Message>) -> Result<T>,
) -> Result<T> {
    if let Some(bounds) = programs.problem.bounds_for_inputs() {
        return work(Ok(&ArgumentSpace(bounds)));
    }
    let Ok(validator) = catch_problem(reversible_validator(programs))? else {
        return work(Err(why_none(programs)?));
    };
    let examples = examples(programs)?;
    with_reversible(
        programs,
        &validator,
        template,
        Duration::MAX,
        |reversible| match hard::space(reversible, &validator.program.text, &examples)? {
            Some(space) => work(Ok(&space)),
            None => work(Err(why_none(programs)?)),
        },
    )
}

fn add_grown_example(
    programs: &ProblemPrograms,
    examples: &[Blob],
    template: &Case,
    set: &mut HardSet,
) -> Result<()> {
    let mut texts = Vec::new();
    for example in examples {
        if let Ok(text) = String::from_utf8(example.read()?) {
            texts.push(text);
        }
    }
    texts.sort_by_key(|text| Reverse(text.len()));

    let accepts = |input| is_valid(programs, &template.with_input("grown", input)?);
    for text in texts.iter().take(EXAMPLES_TO_GROW) {
        if let Some(grown) = hard::enlarge_example(text, set.counts_cases, &accepts)? {
            set.inputs.insert(0, grown);
            break;
        }
    }
    Ok(())
}

/// Returns why no hard input could be made.
pub fn why_none(programs: &ProblemPrograms) -> Result<Message> {
    if programs.problem.bounds_for_inputs().is_some() {
        return Ok(message::no_input_within_bounds());
    }
    let Some(source) = &programs.problem.reversible_validator else {
        return Ok(message::no_validator_to_reverse());
    };
    let name = names::file_name(&source.name);
    Ok(match catch_problem(reversible_validator(programs))? {
        Ok(_) => message::conditions_not_met(name),
        Err(fault) => message::validator_not_reversible(name, fault.why),
    })
}
