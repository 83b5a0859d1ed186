//! Says what is wrong when a submission's function cannot be called with a test's arguments.
//!
//! Such a test has one JSON argument on each line of its input, and a JSON value as its answer.

use std::path::Path;

use serde::de::IgnoredAny;

use crate::course::{Input, Problem};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::values::{text_of, type_of};
use crate::message::{self, Message};
use crate::program::COMPLAINT;
use crate::text;
use crate::text::units::MIB;

/// No more than this of a test is read in order to check or describe it.
const MAX_TEST_SIZE: u64 = 64 * MIB;
const MAX_PARAMETERS_SHOWN: usize = 16;

/// Fails with the problem's error unless each line of the test's input is a JSON value. The answer
/// must be one too, unless it is for a checker to read.
pub fn check_test(problem: &Problem, case: &Case) -> Result<()> {
    if case.size <= MAX_TEST_SIZE {
        for (index, line) in text_of(&case.input)?.lines().enumerate() {
            if !line.trim().is_empty()
                && let Some(error) = json_error(line)
            {
                let why = message::argument_not_json(&case.name, index + 1, error);
                return Err(Error::problem(path_of(problem, case), why));
            }
        }
    }
    if case.has_answer()
        && problem.checkers.is_empty()
        && let Some(error) = json_error(&text_of(&case.answer)?)
    {
        let why = message::answer_not_json(&case.name, error);
        return Err(Error::problem(path_of(problem, case), why));
    }
    Ok(())
}

fn json_error(text: &str) -> Option<String> {
    let error = serde_json::from_str::<IgnoredAny>(text).err()?;
    Some(error.to_string().replace("line 1 ", ""))
}

fn path_of<'a>(problem: &'a Problem, case: &Case) -> &'a Path {
    match problem.tests.iter().find(|test| test.name == case.name) {
        Some(test) => &test.path,
        None => &problem.folder,
    }
}

/// Splits the error of our driver, if there is one, from the end of a run's standard error. Returns
/// what the program itself printed, and the fields of that error.
pub fn split_driver_error(stderr: &str) -> (&str, Option<Vec<&str>>) {
    match stderr.trim_end().rsplit_once(&format!("{COMPLAINT}\t")) {
        Some((before, fields)) if !fields.contains('\n') => {
            (before.trim_end(), Some(fields.split('\t').collect()))
        }
        _ => (stderr, None),
    }
}

/// Returns why the driver could not call the `function`, from the `fields` of its error.
pub fn describe_driver_error(
    problem: &Problem,
    function: &str,
    fields: &[&str],
    case: &Case,
) -> Result<Message> {
    let field = |index: usize| text::clip(fields.get(index).unwrap_or(&""), 1, 60);
    let why = match fields.first().copied() {
        Some("count") => {
            check_argument_count(problem, case, &field(1))?;
            message::wrong_parameter_count(function, field(1))
        }
        Some("argument") => message::argument_does_not_fit(field(1), field(2)),
        Some("value") => message::returns_no_value(field(1)),
        _ => message::lacks_function(function),
    };
    let expected = signature(function, &case.input, Some(&case.answer));
    Ok(message::wrong_signature(why, expected))
}

/// Fails with the problem's error if the function's `parameter_count` suits another test but not
/// this one. Then it is this test that is wrong, and not the function.
fn check_argument_count(problem: &Problem, case: &Case, parameter_count: &str) -> Result<()> {
    let argument_count = arguments(&case.input).len();
    if argument_count.to_string() == parameter_count {
        return Ok(());
    }
    for other in &problem.tests {
        if other.name != case.name
            && let Input::File(input) = &other.input
            && arguments(input).len().to_string() == parameter_count
        {
            let why = message::argument_counts_differ(
                &case.name,
                argument_count,
                &other.name,
                parameter_count,
            );
            return Err(Error::problem(path_of(problem, case), why));
        }
    }
    Ok(())
}

/// Returns the message for a source that lacks the `function`, with the signature that it needs.
pub fn missing_function(function: &str, problem: &Problem) -> Message {
    let why = message::lacks_function(function);
    for test in &problem.tests {
        if let Input::File(input) = &test.input {
            return message::wrong_signature(why, signature(function, input, test.answer.as_ref()));
        }
    }
    why
}

/// Returns the signature that a test implies, such as `int solution(int[], string)`.
fn signature(function: &str, input: &Blob, answer: Option<&Blob>) -> String {
    let parameters: Vec<_> = arguments(input)
        .iter()
        .take(MAX_PARAMETERS_SHOWN)
        .map(|line| type_of(line))
        .collect();
    let parameters = parameters.join(", ");
    match answer {
        Some(answer) => format!("`{} {function}({parameters})`", type_of(&start_of(answer))),
        None => format!("`{function}({parameters})`"),
    }
}

fn arguments(input: &Blob) -> Vec<String> {
    start_of(input)
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect()
}

fn start_of(content: &Blob) -> String {
    let bytes = content.head(MAX_TEST_SIZE).unwrap_or_default();
    text::decode(&bytes).into_owned()
}
