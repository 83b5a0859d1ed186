//! Compares a problem's answer files with its reference's output, and rewrites them.

use std::path::PathBuf;

use crate::course::{Test, Visibility};
use crate::error::{Error, IoResult, Result, catch_problem};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::gradebook::Excerpt;
use crate::judge::{Case, Helpers, Ruling};
use crate::threads::parallel;
use crate::{judge, message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Missing,
    Stale,
    /// People wrote a sample's answer, so it is the reference that is wrong.
    SampleDisagrees,
}

/// An answer file that the reference does not bear out.
pub struct Change {
    pub test: String,
    pub visibility: Visibility,
    pub state: State,
    /// The file, if it is ours to write.
    pub path: Option<PathBuf>,
    pub old: Excerpt,
    pub new: Excerpt,
    content: Blob,
}

pub struct Review {
    pub checked: usize,
    pub changes: Vec<Change>,
}

/// Runs the reference on every test that is a file. It writes nothing.
pub fn review(helpers: &Helpers) -> Result<Review> {
    helpers.first_reference()?;
    let tests: Vec<_> = helpers
        .problem
        .tests
        .iter()
        .filter(|test| test.generator().is_none())
        .collect();
    let changes = parallel::try_map(&tests, |test| review_test(helpers, test))?
        .into_iter()
        .flatten()
        .collect();
    Ok(Review {
        checked: tests.len(),
        changes,
    })
}

fn review_test(helpers: &Helpers, test: &Test) -> Result<Option<Change>> {
    let case = Case::unanswered(test, judge::input_of(helpers, test)?)?;
    let output = judge::answer(helpers, &case)?;
    let (mut state, mut old, mut new_at) = (State::Missing, Excerpt::default(), None);
    if let Some(answer) = judge::written_answer(helpers, test)? {
        // A checker may well give up on a stale answer, which is for the next check to tell.
        let difference = match catch_problem(judge::check(
            helpers,
            &case.clone().with_answer(answer.clone())?,
            &output,
        ))? {
            Ok(Ruling::Accepted { .. }) => return Ok(None),
            Ok(Ruling::Rejected(rejection)) => rejection.difference,
            Err(_) => None,
        };
        state = if case.is_sample() {
            State::SampleDisagrees
        } else {
            State::Stale
        };
        old = Excerpt::of(&answer, difference.map(|difference| difference.expected))?;
        new_at = difference.map(|difference| difference.actual);
    } else if test.answer_path.is_none() {
        return Ok(None);
    }
    if let Ruling::Rejected(rejection) =
        judge::check(helpers, &case.with_answer(output.clone())?, &output)?
    {
        let why = message::checker_rejects_reference(&test.name, rejection.why);
        return Err(Error::problem(&helpers.first_reference()?.path, why));
    }
    let (visibility, path, new) = (
        test.visibility,
        test.answer_path.clone(),
        Excerpt::of(&output, new_at)?,
    );
    Ok(Some(Change {
        test: test.name.clone(),
        visibility,
        state,
        path,
        old,
        new,
        content: output,
    }))
}

impl Review {
    pub fn can_be_written(&self) -> bool {
        self.changes
            .iter()
            .all(|change| change.state != State::SampleDisagrees && change.path.is_some())
    }

    /// Writes every file in full beside its place, and only then replaces any.
    pub fn write(&self) -> IoResult<()> {
        let files = self
            .changes
            .iter()
            .filter_map(|change| Some(atomic::stage(change.path.as_ref()?, &change.content)));
        files
            .collect::<IoResult<Vec<_>>>()?
            .into_iter()
            .try_for_each(atomic::Staged::replace)
    }
}
