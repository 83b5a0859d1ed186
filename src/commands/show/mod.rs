//! The command `show`.

mod bounds;
pub mod view;

use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::discovery::{Finder, Selection, Voters};
use crate::error::{Error, Result};
use crate::judge::{
    self, Answerer, Case, Coverage, Forecaster, ProblemPrograms, TestSuite, Warnings,
};
use crate::message;
use crate::text::names;

/// The name that stands for a small made input, whichever test that is.
pub const SMALL_TEST: &str = "small";
/// An input of about this many bytes shows the format, and is still easy to follow.
const SMALL_SIZE: u64 = 30;

/// Prints a problem's statement, limits and samples.
pub fn problem(workspace: &Workspace, typed_id: &str) -> Result<Exit> {
    let course = &workspace.course;
    let id = course.library.resolve(typed_id)?;
    // A catalogue's problem is shown whatever it lacks, while a fault in the course's own is an error.
    let problem = if course.library.is_third_party(&id) {
        course
            .library
            .load_as_it_is(&id, &course.languages)
            .map_err(Error::Files)?
    } else {
        workspace.load(&id)?
    };

    let finder = Finder::new(course);
    let voters = Voters::new(&finder, &Selection::default());
    let forecast = Forecaster::new(course, &voters).of_problem(&id)?;
    console::print(&view::problem(&problem, &forecast, &course.root)?)?;
    Ok(Exit::Passed)
}

/// Prints a test's input as a program gets it.
pub fn input(workspace: &Workspace, typed_id: &str, test_name: &str) -> Result<Exit> {
    let problem = workspace.load(&workspace.course.library.resolve(typed_id)?)?;
    let case = workspace.with_session(&[], |session| {
        find_test(&ProblemPrograms::new(session, &problem), test_name)
    })?;
    if !workspace
        .audience
        .sees_test(&problem, case.visibility, case.provenance)
    {
        return Err(Error::Usage(message::test_is_secret(test_name)));
    }
    console::print_exactly(&case.input)?;
    Ok(Exit::Passed)
}

/// Returns the test of this name. The whole suite is made only if it is not a listed or seeded one.
fn find_test(programs: &ProblemPrograms, name: &str) -> Result<Case> {
    let tests = programs
        .problem
        .tests_with_seeds(programs.problem.generated_tests);
    if let Some(test) = tests.iter().find(|test| test.name == name) {
        return Ok(Case::unanswered(test, judge::input_of(programs, test)?)?);
    }

    let suite = TestSuite::make(
        &Answerer::new(programs),
        &Warnings::default(),
        Coverage::FULL,
    )?;
    if let Some(case) = suite.cases.iter().find(|case| case.name == name) {
        return Ok(case.clone());
    }
    if let Some(case) = numbered_test(&suite.cases, name) {
        return Ok(case.clone());
    }
    let made = suite.cases.iter().filter(|case| case.is_unreviewed());
    if name == SMALL_TEST
        && let Some(case) = made
            .chain(&suite.leads.cases)
            .min_by_key(|case| case.size.abs_diff(SMALL_SIZE))
    {
        return Ok(case.clone());
    }
    let known = suite.cases.iter().map(|case| case.name.as_str());
    let suggestion = names::nearest(name, known).unwrap_or_default();
    Err(Error::Usage(message::no_such_test(name, suggestion)))
}

/// Returns the secret test that a student's page calls by a name such as `#3`.
fn numbered_test<'a>(cases: &'a [Case], name: &str) -> Option<&'a Case> {
    let number: usize = name.strip_prefix('#')?.parse().ok()?;
    let mut secret_cases = cases.iter().filter(|case| !case.is_sample());
    secret_cases.nth(number.checked_sub(1)?)
}
