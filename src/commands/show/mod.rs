//! The command `show`.

pub mod view;
use super::args::Choice;
use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::judge::{Forecaster, Helpers, input_named};
use crate::message;

pub fn problem(workspace: &Workspace, typed: &str) -> Result<Exit> {
    let course = &workspace.course;
    let id = course.library.resolve(typed)?;
    // Somebody else's problem is shown whatever it lacks, while a fault in the course's own is an error.
    let problem = match course.library.is_third_party(&id) {
        true => course
            .library
            .load_as_it_is(&id, &course.languages)
            .map_err(Error::Files)?,
        false => workspace.load(&id)?,
    };
    let forecast = Forecaster::new(course, &workspace.roll(&Choice::default())?).of_problem(&id)?;
    console::print(&view::problem(&problem, &forecast)?)?;
    Ok(Exit::Passed)
}

/// Prints a test's input as a program gets it.
pub fn input(workspace: &Workspace, typed: &str, name: &str) -> Result<Exit> {
    let problem = workspace.load(&workspace.course.library.resolve(typed)?)?;
    let (input, is_sample) = workspace.with_session(&[], |session| {
        input_named(&Helpers::new(session, &problem), name)
    })?;
    if workspace.hides_secrets && !is_sample {
        return Err(Error::Usage(message::test_is_secret(name)));
    }
    console::print_exactly(&input)?;
    Ok(Exit::Passed)
}
