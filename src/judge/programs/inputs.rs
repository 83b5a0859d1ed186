//! Reads, generates and validates the inputs of tests.

use super::problem_programs::ProblemPrograms;
use crate::cache::Key;
use crate::course::layout::BOUNDS;
use crate::course::{Input, Source, Spacing, Test};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::judge::case::Case;
use crate::judge::diagnosis::{blame, crash};
use crate::message::{self, Message};
use crate::sandbox::End;
use crate::text::names;

/// A validator gets this many times its usual time on a hard test. It is compiled without
/// optimisation, and such a test may have millions of numbers.
const HARD_TEST_TIME_FACTOR: u32 = 6;

/// A validator's rejection of an input.
pub struct InvalidInput {
    pub validator: String,
    pub message: Message,
}

impl InvalidInput {
    /// Returns the rejection together with the name of the validator.
    pub fn described(self) -> Message {
        message::invalid_input(self.validator, self.message)
    }
}

/// Returns a test's input. A generated one is kept in the cache.
pub fn input_of(programs: &ProblemPrograms, test: &Test) -> Result<Blob> {
    match &test.input {
        Input::File(content) => read(test, content, true),
        Input::Generated {
            generator,
            arguments,
        } => {
            let key = Key::of(&("input", programs.helper(generator)?.key, arguments));
            programs
                .session
                .cache
                .data(key, || generate(programs, test))
        }
    }
}

/// Returns the answer in a test's file, if it has one.
pub fn written_answer(programs: &ProblemPrograms, test: &Test) -> Result<Option<Blob>> {
    let Some(answer) = &test.answer else {
        return Ok(None);
    };
    let has_checker = !programs.problem.checkers.is_empty();
    let adds_final_newline = has_checker && test.setup.comparison.spacing != Spacing::Exact;
    Ok(Some(read(test, answer, adds_final_newline)?))
}

/// Returns those of the wanted tests that have a written answer.
pub fn written_cases(
    programs: &ProblemPrograms,
    is_wanted: fn(&Test) -> bool,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for test in &programs.problem.tests {
        if is_wanted(test)
            && let Some(answer) = written_answer(programs, test)?
        {
            let case = Case::unanswered(test, input_of(programs, test)?)?;
            cases.push(case.with_answer(answer)?);
        }
    }
    Ok(cases)
}

fn read(test: &Test, content: &Blob, adds_final_newline: bool) -> Result<Blob> {
    let content = content
        .pinned()
        .map_err(|error| Error::Problem(Diagnostic::unreadable(&test.path, error)))?;
    if test.verbatim {
        return Ok(content);
    }
    Ok(text_file::tidy(&content, adds_final_newline)?)
}

/// Returns a test's input without the cache: a generated one is generated again.
pub fn generate(programs: &ProblemPrograms, test: &Test) -> Result<Blob> {
    let Input::Generated {
        generator,
        arguments,
    } = &test.input
    else {
        return input_of(programs, test);
    };
    let generator = programs.helper(generator)?;
    let invocation = programs.invocation(&generator, arguments, &Blob::default());
    let outcome = programs.call(&invocation)?;
    if blame::ended_well(programs.session, &generator, &outcome.usage) {
        return Ok(outcome.stdout);
    }

    let context = |why| match &arguments[..] {
        [seed] if !test.provenance.is_trusted() => message::failed_with_seed(seed, why),
        _ => message::failed_to_generate(&test.name, why),
    };
    Err(blame::helper_failure(
        programs.session,
        &generator,
        &outcome.usage,
        &invocation.limits,
        context,
    ))
}

/// Returns the first rejection of a test's input by the problem's validators, or else by its bounds.
pub fn validate(programs: &ProblemPrograms, case: &Case) -> Result<Option<InvalidInput>> {
    let problem = programs.problem;
    if let Some(bounds) = &problem.bounds
        && problem.validators.is_empty()
    {
        let objection = bounds.objection_to(&text_file::read(&case.input)?);
        return Ok(objection.map(|message| InvalidInput {
            validator: BOUNDS.to_owned(),
            message,
        }));
    }
    validate_with(programs, &problem.validators, case)
}

/// Returns whether every validator accepts a test's input. One that crashes or hangs does not.
pub fn is_valid(programs: &ProblemPrograms, case: &Case) -> Result<bool> {
    Ok(matches!(catch_problem(validate(programs, case))?, Ok(None)))
}

/// Returns the first rejection by these validators. Each checks the input once for each subtask
/// that the test is in.
pub fn validate_with(
    programs: &ProblemPrograms,
    validators: &[Source],
    case: &Case,
) -> Result<Option<InvalidInput>> {
    let subtask_names = &case.setup.validator_arguments.subtasks;
    let mut subtasks: Vec<_> = subtask_names
        .iter()
        .map(|name| Some(name.as_str()))
        .collect();
    if subtasks.is_empty() {
        subtasks.push(None);
    }
    for validator in validators {
        for &subtask in &subtasks {
            if let Some(rejection) = run_validator(programs, validator, case, subtask)? {
                return Ok(Some(rejection));
            }
        }
    }
    Ok(None)
}

/// Returns the arguments that tell a validator the subtask.
pub fn subtask_arguments(subtask: Option<&str>) -> Vec<String> {
    match subtask {
        Some(name) => vec!["--group".to_owned(), name.to_owned()],
        None => Vec::new(),
    }
}

/// Returns what a test passes to the validator whose file has this name.
fn validator_arguments(case: &Case, file_name: &str, subtask: Option<&str>) -> Vec<String> {
    let stated = &case.setup.validator_arguments;
    let stem = names::split_ending(file_name).0;
    let own = stated
        .by_name
        .get(file_name)
        .or_else(|| stated.by_name.get(stem));
    let mut arguments = own.unwrap_or(&stated.usual).clone();
    arguments.extend(subtask_arguments(subtask));
    arguments
}

fn run_validator(
    programs: &ProblemPrograms,
    source: &Source,
    case: &Case,
    subtask: Option<&str>,
) -> Result<Option<InvalidInput>> {
    let session = programs.session;
    let validator = programs.helper(source)?;
    let name = names::file_name(source.title());
    let arguments = validator_arguments(case, name, subtask);
    let mut invocation = programs.invocation(&validator, &arguments, &case.input);
    invocation.files = case.setup.files.clone();
    if case.is_hard() {
        invocation.limits.cpu *= HARD_TEST_TIME_FACTOR;
        invocation.limits.wall *= HARD_TEST_TIME_FACTOR;
    }

    let outcome = programs.call(&invocation)?;
    let usage = &outcome.usage;
    // Validators often reject by a failed assertion, which aborts them.
    let has_decided =
        usage.breach.is_none() && matches!(usage.end, End::Exit(_) | End::Signal(libc::SIGABRT));
    if !has_decided {
        let context = |why| message::failed_on_test(&case.name, why);
        return Err(blame::helper_failure(
            session,
            &validator,
            usage,
            &invocation.limits,
            context,
        ));
    }
    if usage.end == End::Exit(programs.problem.rules.protocol.accept)
        && !crash::threw(
            &validator.program,
            &usage.stderr_text(),
            &session.course.languages,
        )
    {
        return Ok(None);
    }

    blame::check_runtime_works(session, &validator, &invocation.limits)?;
    let mut why = message::printed(blame::error_line(&validator, &outcome)?);
    if let Some(subtask) = subtask {
        why = message::in_subtask(subtask, why);
    }
    Ok(Some(InvalidInput {
        validator: name.to_owned(),
        message: why,
    }))
}
