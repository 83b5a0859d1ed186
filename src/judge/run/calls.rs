//! Says what is wrong where a function cannot be called, and checks that a test is fit for a call.

use std::path::PathBuf;

use serde::de::IgnoredAny;

use crate::course::{Input, Problem, Test};
use crate::error::{Error, IoResult, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::values::type_of;
use crate::message::Message;
use crate::program::COMPLAINT;
use crate::{message, text};

/// A test is read whole in order to be checked or described, unless it is larger than this.
const LARGEST: u64 = 64 << 20;

pub fn text_of(content: &Blob) -> IoResult<String> {
    Ok(String::from_utf8_lossy(&content.read()?).into_owned())
}

/// Fails unless each line of the test's input is a JSON value, and its answer is one too, where that is compared.
pub fn check_test(problem: &Problem, case: &Case) -> Result<()> {
    let path = || path_of(problem, case);
    let flaw = |text: &str| {
        Some(
            serde_json::from_str::<IgnoredAny>(text)
                .err()?
                .to_string()
                .replace("line 1 ", ""),
        )
    };
    let input = if case.size > LARGEST {
        String::new()
    } else {
        text_of(&case.input)?
    };
    let mut lines = (1_usize..)
        .zip(input.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    if let Some((number, why)) = lines.find_map(|(number, line)| Some((number, flaw(line)?))) {
        return Err(Error::problem(
            path(),
            message::argument_not_json(&case.name, number, why),
        ));
    }
    match flaw(&text_of(&case.answer)?).filter(|_| problem.checkers.is_empty()) {
        Some(why) => Err(Error::problem(
            path(),
            message::answer_not_json(&case.name, why),
        )),
        None => Ok(()),
    }
}

fn path_of<'a>(problem: &'a Problem, case: &Case) -> &'a PathBuf {
    problem
        .tests
        .iter()
        .find(|test| test.name == case.name)
        .map_or(&problem.folder, |test| &test.path)
}

/// Fails if another test has as many arguments as a function has `parameters`, since it is then this one that is wrong.
fn check_count(problem: &Problem, case: &Case, parameters: &str) -> Result<()> {
    let count = |input: &Blob| arguments(input).len();
    let fits = |test: &&Test| matches!(&test.input, Input::File(input) if count(input).to_string() == parameters);
    match problem
        .tests
        .iter()
        .filter(|test| test.name != case.name)
        .find(fits)
    {
        Some(other) if count(&case.input).to_string() != parameters => {
            let why = message::argument_counts_differ(
                &case.name,
                count(&case.input),
                &other.name,
                parameters,
            );
            Err(Error::problem(path_of(problem, case), why))
        }
        _ => Ok(()),
    }
}

fn arguments(input: &Blob) -> Vec<String> {
    let head = input.head(LARGEST).unwrap_or_default();
    text::decode(&head)
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect()
}

/// Returns standard error without the driver's complaint, and the words of that if there is one.
pub fn split_complaint(stderr: &str) -> (&str, Option<Vec<&str>>) {
    match stderr
        .trim_end()
        .rsplit_once(&format!("{COMPLAINT}\t"))
        .filter(|(_, words)| !words.contains('\n'))
    {
        Some((before, words)) => (before.trim_end(), Some(words.split('\t').collect())),
        None => (stderr, None),
    }
}

/// Returns why the driver could not call the `function` with a test's arguments.
pub fn complaint(
    problem: &Problem,
    function: &str,
    words: &[&str],
    case: &Case,
) -> Result<Message> {
    let word = |at: usize| text::clip(words.get(at).unwrap_or(&""), 1, 60);
    let why = match words.first().copied() {
        Some("count") => {
            check_count(problem, case, &word(1))?;
            message::wrong_parameter_count(function, word(1))
        }
        Some("argument") => message::argument_does_not_fit(word(1), word(2)),
        Some("value") => message::returns_no_value(word(1)),
        _ => message::lacks_function(function),
    };
    Ok(message::wrong_signature(
        why,
        signature(function, &case.input, Some(&case.answer)),
    ))
}

/// Returns why a source that has no such `function` is not built.
pub fn lacks(function: &str, problem: &Problem) -> Message {
    let of_file = |test: &Test| match &test.input {
        Input::File(input) => Some(signature(function, input, test.answer.as_ref())),
        Input::Generated { .. } => None,
    };
    let why = message::lacks_function(function);
    problem.tests.iter().find_map(of_file).map_or_else(
        || why.clone(),
        |signature| message::wrong_signature(&why, signature),
    )
}

/// Returns the signature that a test implies, such as `int solution(int[], string)`.
fn signature(function: &str, input: &Blob, answer: Option<&Blob>) -> String {
    let read =
        |content: &Blob| text::decode(&content.head(LARGEST).unwrap_or_default()).into_owned();
    let parameters: Vec<_> = arguments(input)
        .iter()
        .take(16)
        .map(|line| type_of(line))
        .collect();
    let result = answer
        .map(|answer| type_of(&read(answer)) + " ")
        .unwrap_or_default();
    format!("`{result}{function}({})`", parameters.join(", "))
}
