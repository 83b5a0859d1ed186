//! Reads, generates and validates the inputs of tests.

use super::case::Case;
use super::helpers::Helpers;
use super::run::{blame, crash};
use crate::cache::Key;
use crate::course::{Input, Source, Spacing, Test};
use crate::error::{Diagnostic, Error, IoResult, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::message::Message;
use crate::sandbox::{End, Invocation};
use crate::text::names;

/// A validator's refusal of an input.
pub struct InvalidInput {
    pub validator: String,
    pub message: Message,
}

/// Returns a test's input. A generated one is kept in the cache.
pub fn input_of(helpers: &Helpers, test: &Test) -> Result<Blob> {
    match &test.input {
        Input::File(content) => read(test, content, true),
        Input::Generated {
            generator,
            arguments,
        } => {
            let key = Key::of(&("input", helpers.get(generator)?.key, arguments));
            helpers.session.cache.data(key, || generate(helpers, test))
        }
    }
}

/// Returns the answer in a test's file, if it has one.
pub fn written_answer(helpers: &Helpers, test: &Test) -> Result<Option<Blob>> {
    let ends_line =
        test.setup.comparison.spacing != Spacing::Exact && !helpers.problem.checkers.is_empty();
    test.answer
        .as_ref()
        .map(|answer| read(test, answer, ends_line))
        .transpose()
}

fn read(test: &Test, content: &Blob, ends_line: bool) -> Result<Blob> {
    let content = content
        .pinned()
        .map_err(|error| Error::Problem(Diagnostic::unreadable(&test.path, error)))?;
    let tidied: IoResult<_> = if test.verbatim {
        Ok(content)
    } else {
        text_file::tidy(&content, ends_line)
    };
    Ok(tidied?)
}

/// Returns a test's input as its generator makes it now, or as its file holds it.
pub fn generate(helpers: &Helpers, test: &Test) -> Result<Blob> {
    let Input::Generated {
        generator,
        arguments,
    } = &test.input
    else {
        return input_of(helpers, test);
    };
    let generator = helpers.get(generator)?;
    let invocation = helpers.invocation(&generator, arguments, &Blob::default());
    let outcome = helpers.call(&invocation)?;
    if !blame::ended_well(helpers.session, &generator, &outcome.usage) {
        let occasion = |why| match &arguments[..] {
            [seed] if !test.provenance.is_trusted() => message::failed_with_seed(seed, why),
            _ => message::failed_to_generate(&test.name, why),
        };
        return Err(blame::helper_failure(
            helpers.session,
            &generator,
            &outcome.usage,
            &invocation.limits,
            occasion,
        ));
    }
    Ok(outcome.stdout)
}

/// Returns the first objection of the problem's validators to a test's input.
pub fn validate(helpers: &Helpers, case: &Case) -> Result<Option<InvalidInput>> {
    validate_with(helpers, &helpers.problem.validators, case)
}

pub fn validate_with(
    helpers: &Helpers,
    validators: &[Source],
    case: &Case,
) -> Result<Option<InvalidInput>> {
    let subtasks = case
        .setup
        .validator_arguments
        .subtasks
        .iter()
        .map(|name| Some(name.as_str()));
    let subtasks: Vec<_> = subtasks
        .chain(
            case.setup
                .validator_arguments
                .subtasks
                .is_empty()
                .then_some(None),
        )
        .collect();
    let mut questions = validators
        .iter()
        .flat_map(|validator| subtasks.iter().map(move |subtask| (validator, *subtask)));
    questions
        .find_map(|(validator, subtask)| ask(helpers, validator, case, subtask).transpose())
        .transpose()
}

/// Returns the arguments that tell a validator the subtask.
pub fn subtask_arguments(subtask: Option<&str>) -> Vec<String> {
    subtask
        .into_iter()
        .flat_map(|name| ["--group", name])
        .map(str::to_owned)
        .collect()
}

fn ask(
    helpers: &Helpers,
    source: &Source,
    case: &Case,
    subtask: Option<&str>,
) -> Result<Option<InvalidInput>> {
    let (validator, name) = (helpers.get(source)?, names::file_name(source.title()));
    let given = &case.setup.validator_arguments;
    let arguments = [name, names::split_ending(name).0]
        .into_iter()
        .find_map(|key| given.by_name.get(key));
    let arguments = [
        arguments.unwrap_or(&given.usual).clone(),
        subtask_arguments(subtask),
    ]
    .concat();
    let invocation = helpers.invocation(&validator, &arguments, &case.input);
    let mut invocation = Invocation {
        files: case.setup.files.clone(),
        ..invocation
    };
    if case.is_hard() {
        // Validators are built to start quickly, and not to get through millions of numbers.
        (invocation.limits.cpu, invocation.limits.wall) =
            (invocation.limits.cpu * 6, invocation.limits.wall * 6);
    }
    let outcome = helpers.call(&invocation)?;
    let threw = || {
        crash::threw(
            &validator.program,
            &outcome.usage.stderr_text(),
            &helpers.session.course.languages,
        )
    };
    match (outcome.usage.breach, outcome.usage.end) {
        (None, End::Exit(code)) if code == helpers.problem.rules.protocol.accept && !threw() => {
            Ok(None)
        }
        // Validators often reject by a failed assertion.
        (None, End::Exit(_) | End::Signal(libc::SIGABRT)) => {
            blame::confirm_runtime(helpers.session, &validator, &invocation.limits)?;
            let said = message::printed(blame::error_line(&validator, &outcome)?);
            let message = subtask.map_or_else(
                || said.clone(),
                |subtask| message::in_subtask(subtask, &said),
            );
            Ok(Some(InvalidInput {
                validator: name.to_owned(),
                message,
            }))
        }
        _ => {
            let occasion = |why| message::failed_on_test(&case.name, why);
            Err(blame::helper_failure(
                helpers.session,
                &validator,
                &outcome.usage,
                &invocation.limits,
                occasion,
            ))
        }
    }
}

/// Returns those of the wanted tests whose answers people wrote.
pub fn written_cases(helpers: &Helpers, is_wanted: fn(&Test) -> bool) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for test in helpers.problem.tests.iter().filter(|test| is_wanted(test)) {
        if let Some(answer) = written_answer(helpers, test)? {
            cases.push(Case::unanswered(test, input_of(helpers, test)?)?.with_answer(answer)?);
        }
    }
    Ok(cases)
}
