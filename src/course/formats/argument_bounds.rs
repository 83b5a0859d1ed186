//! Gives a function's problem the bounds of its arguments, from its statement or from `bounds.txt`.

use std::sync::Arc;

use crate::bounds::ArgumentBounds;
use crate::bounds::kind::{Example, arguments_in};
use crate::course::problem::{Problem, StatedBounds};
use crate::course::source::LARGEST_SOURCE;
use crate::course::test::{Input, Visibility};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::text_file;
use crate::message;
use crate::text::units::show_size;

/// Reads the bounds of a problem that has all its samples. Hard tests are then made from them, unless
/// its author has written secret tests or has said otherwise.
pub fn add_bounds(problem: &mut Problem) -> Result<(), Diagnostics> {
    // A problem that calls no function may have a file of that name for its own programs.
    let Some(call) = &problem.rules.call else {
        return Ok(());
    };
    let names = &call.parameters;
    let bounds = match &problem.stated_bounds {
        None => None,
        Some(StatedBounds::InStatement {
            story, conditions, ..
        }) => ArgumentBounds::of_statement(names, &examples_of(problem), story, conditions),
        Some(StatedBounds::InFile { path, content }) => {
            if content.len().is_ok_and(|size| size > LARGEST_SOURCE) {
                return Err(vec![Diagnostic::new(
                    path,
                    message::file_too_large(show_size(LARGEST_SOURCE)),
                )]);
            }
            let text = text_file::read(content)
                .map_err(|error| vec![Diagnostic::unreadable(path, error)])?;
            let bounds = ArgumentBounds::of_file(names, &examples_of(problem), &text).map_err(
                |mistakes| {
                    let in_file = |(line, why)| Diagnostic::new(path, why).at_line(line);
                    mistakes.into_iter().map(in_file).collect::<Diagnostics>()
                },
            )?;
            Some(bounds)
        }
    };

    if bounds.is_some() && !problem.has_own_tests() {
        problem.hard_tests.get_or_insert(true);
    }
    problem.bounds = bounds.map(Arc::new);
    Ok(())
}

fn examples_of(problem: &Problem) -> Vec<Example> {
    let mut examples = Vec::new();
    for test in problem
        .tests
        .iter()
        .filter(|test| test.visibility == Visibility::Sample)
    {
        if let Input::File(input) = &test.input {
            let text = text_file::read(input).unwrap_or_default();
            examples.push(arguments_in(&text).unwrap_or_default());
        }
    }
    examples
}
