//! Compares a problem's answer files with its reference's output, and rewrites them.

use std::path::PathBuf;

use crate::course::{Test, Visibility};
use crate::error::{Error, IoResult, Result, catch_problem};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::gradebook::Excerpt;
use crate::judge::{self, Case, ProblemPrograms, Ruling};
use crate::message;
use crate::threads::parallel;

/// What is wrong with an answer file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Missing,
    Stale,
    /// People wrote a sample's answer, so it is the reference that is wrong.
    SampleDisagrees,
}

/// An answer file that is missing, or that the reference does not agree with.
pub struct Change {
    pub test: String,
    pub visibility: Visibility,
    pub state: State,
    /// The file, if it is the course's own to write.
    pub path: Option<PathBuf>,
    pub old: Excerpt,
    pub new: Excerpt,
    content: Blob,
}

pub struct Review {
    /// How many tests were checked.
    pub checked: usize,
    pub changes: Vec<Change>,
}

/// Runs the reference on every test that is a file. It writes nothing.
pub fn review(programs: &ProblemPrograms) -> Result<Review> {
    // A reference that does not build is an error even if there is no test.
    programs.first_reference()?;
    let tests: Vec<_> = programs
        .problem
        .tests
        .iter()
        .filter(|test| test.generator().is_none())
        .collect();
    let changes = parallel::try_map(&tests, |test| review_test(programs, test))?;
    Ok(Review {
        checked: tests.len(),
        changes: changes.into_iter().flatten().collect(),
    })
}

fn review_test(programs: &ProblemPrograms, test: &Test) -> Result<Option<Change>> {
    let case = Case::unanswered(test, judge::input_of(programs, test)?)?;
    let output = judge::reference_answer(programs, &case)?;

    let mut state = State::Missing;
    let mut old = Excerpt::default();
    let mut difference = None;
    if let Some(answer) = judge::written_answer(programs, test)? {
        let written_case = case.clone().with_answer(answer.clone())?;
        match catch_problem(judge::check(programs, &written_case, &output))? {
            Ok(Ruling::Accepted { .. }) => return Ok(None),
            Ok(Ruling::Rejected(rejection)) => difference = rejection.difference,
            // A checker may well fail on a stale answer. If it is broken, the next check tells.
            Err(_) => {}
        }
        state = if case.is_sample() {
            State::SampleDisagrees
        } else {
            State::Stale
        };
        old = Excerpt::of(&answer, difference.map(|difference| difference.expected))?;
    } else if test.answer_path.is_none() {
        return Ok(None);
    }

    let new_case = case.with_answer(output.clone())?;
    if let Some(why) = judge::check(programs, &new_case, &output)?.objection() {
        let reference = programs.first_reference()?;
        return Err(Error::problem(
            &reference.path,
            message::checker_rejects_reference(&test.name, why),
        ));
    }
    Ok(Some(Change {
        test: test.name.clone(),
        visibility: test.visibility,
        state,
        path: test.answer_path.clone(),
        old,
        new: Excerpt::of(&output, difference.map(|difference| difference.actual))?,
        content: output,
    }))
}

impl Review {
    pub fn can_be_written(&self) -> bool {
        self.changes
            .iter()
            .all(|change| change.state != State::SampleDisagrees && change.path.is_some())
    }

    /// Writes every new file in full beside the old one, and only then replaces any.
    pub fn write(&self) -> IoResult<()> {
        let mut staged = Vec::new();
        for change in &self.changes {
            if let Some(path) = &change.path {
                staged.push(atomic::stage(path, &change.content)?);
            }
        }
        for file in staged {
            file.replace()?;
        }
        Ok(())
    }
}
