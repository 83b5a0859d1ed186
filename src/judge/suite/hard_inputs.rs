//! Runs a problem's validator backwards, to get the inputs of its hard tests.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::course::{Input, Provenance, Test, Visibility};
use crate::error::{Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::inputs::hard;
use crate::inputs::hard::{HardSet, Inverse, Ledger};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::{input_of, subtask_arguments, validate};
use crate::judge::run::prepare::Prepared;
use crate::message;
use crate::sandbox::{End, Limits};
use crate::text::names;
use crate::text::units::{KIB, millis};
use crate::threads::parallel;

const MOST_EXAMPLES: usize = 12;
const EXAMPLE_SEEDS: u64 = 10;
const LARGEST_EXAMPLE: u64 = 64 * KIB;
/// The time that one run of the validator may take, and all of them together. Only a validator that
/// solves the problem by brute force comes near either.
const LONGEST_RUN: Duration = Duration::from_secs(15);
const LONGEST_IN_ALL: Duration = Duration::from_secs(30);

/// Returns a few small inputs of the problem, which show what its texts are like.
pub fn examples(helpers: &Helpers) -> Result<Vec<Blob>> {
    if helpers.problem.validators.is_empty() {
        return Ok(Vec::new());
    }
    let mut tests = helpers.problem.tests_with_seeds(EXAMPLE_SEEDS);
    // Saving a counterexample does not change the hard tests.
    tests.retain(|test| test.provenance != Provenance::Added);
    let is_seeded = |test: &Test| matches!(&test.input, Input::Generated { arguments, .. } if !arguments.is_empty());
    tests.retain(|test| test.generator().is_none() || is_seeded(test));
    tests.sort_by_key(|test| (test.visibility != Visibility::Sample, !is_seeded(test)));
    let mut examples = Vec::new();
    for test in tests.iter().take(MOST_EXAMPLES) {
        let input = catch_problem(input_of(helpers, test))?.ok();
        examples
            .extend(input.filter(|input| input.len().is_ok_and(|size| size <= LARGEST_EXAMPLE)));
    }
    Ok(examples)
}

/// Returns the validator as it is built with our header, if it can be.
pub fn inverse(helpers: &Helpers) -> Result<Arc<Prepared>> {
    let source = helpers.problem.inverse.as_ref();
    helpers.get(source.ok_or_else(|| {
        Error::problem(&helpers.problem.folder, message::no_validator_to_reverse())
    })?)
}

/// Does `work` with a way to run `validator`, on inputs with the set-up of the test `like`.
fn with_inverse<T>(
    helpers: &Helpers,
    validator: &Prepared,
    like: &Case,
    work: impl FnOnce(&Inverse) -> Result<T>,
) -> Result<T> {
    let given = &like.setup.validator_arguments;
    let arguments = [
        given.usual.clone(),
        subtask_arguments(given.subtasks.first().map(String::as_str)),
    ]
    .concat();
    let spent = AtomicU64::new(0);
    let run = |plan: Blob| {
        if spent.load(Relaxed) > millis(LONGEST_IN_ALL) {
            return Ok((Blob::default(), false));
        }
        let mut invocation = helpers.invocation(validator, &arguments, &plan);
        invocation
            .command
            .environment
            .push((hard::PLAN_VARIABLE.to_owned(), "1".to_owned()));
        invocation.limits = Limits {
            cpu: LONGEST_RUN,
            wall: LONGEST_RUN * 2,
            ..invocation.limits
        };
        let outcome = helpers.call(&invocation)?;
        if outcome.usage.is_disturbed() {
            return Err(Error::Machine(message::at(
                &validator.name,
                message::killed_from_outside(),
            )));
        }
        spent.fetch_add(millis(outcome.usage.cpu), Relaxed);
        let accepts = outcome.usage.breach.is_none()
            && outcome.usage.end == End::Exit(helpers.problem.rules.protocol.accept);
        Ok((outcome.stdout, accepts))
    };
    work(&Inverse(&run))
}

/// Returns what the validator reads in each of some tests, if it can be built with our header.
pub fn ledgers(helpers: &Helpers, cases: &[Case]) -> Result<Vec<Ledger>> {
    let Ok(validator) = catch_problem(inverse(helpers))? else {
        return Ok(Vec::new());
    };
    parallel::try_map(cases, |case| {
        with_inverse(helpers, &validator, case, |inverse| {
            inverse.read(&case.input, 0)
        })
    })
}

/// Returns the hard inputs that have the set-up of the test `like`.
pub fn make(helpers: &Helpers, examples: &[Blob], like: &Case) -> Result<HardSet> {
    let mut set = match catch_problem(inverse(helpers))? {
        Ok(validator) => with_inverse(helpers, &validator, like, |inverse| {
            hard::make(inverse, &validator.program.text, examples)
        })?,
        Err(_) => HardSet::default(),
    };
    let largest = set
        .made
        .iter()
        .map(|made| made.input.len())
        .try_fold(0, |most, size| size.map(|size| size.max(most)))?;
    let is_valid = |input| {
        Ok(matches!(
            catch_problem(validate(helpers, &like.derived("grown", input)?))?,
            Ok(None)
        ))
    };
    // Growing needs the real validator, which is slow to build, so it is kept for where little else came.
    let may_grow =
        !set.reaches_bounds && largest <= LARGEST_EXAMPLE && !helpers.problem.validators.is_empty();
    let mut texts = examples
        .iter()
        .filter(|_| may_grow)
        .map(Blob::read)
        .collect::<Result<Vec<_>, _>>()?;
    texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
    for text in texts
        .iter()
        .filter_map(|text| str::from_utf8(text).ok())
        .take(3)
    {
        if let Some(made) = hard::grow(text, set.counts_cases, &is_valid)? {
            set.made.insert(0, made);
            break;
        }
    }
    Ok(set)
}

/// Returns why a problem has got no hard inputs.
pub fn why_none(helpers: &Helpers) -> Result<message::Message> {
    let Some(source) = &helpers.problem.inverse else {
        return Ok(message::no_validator_to_reverse());
    };
    let name = names::file_name(&source.name);
    Ok(match catch_problem(inverse(helpers))? {
        Ok(_) => message::conditions_not_met(name),
        Err(fault) => message::validator_not_reversible(name, fault.why),
    })
}
