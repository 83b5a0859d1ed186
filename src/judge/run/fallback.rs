//! Tries a solution in its language's fallback, as a Python program on PyPy.

use super::prepare::{Preparation, Prepared, Purpose, prepare};
use super::test_result::TestResult;
use crate::course::Source;
use crate::discovery::Submission;
use crate::error::Result;
use crate::judge::helpers::Helpers;
use crate::message;
use crate::message::Message;
use crate::verdict::Verdict;

/// A submission as its fallback runs it.
pub struct Fallback {
    pub source: Source,
    pub solution: Prepared,
    /// The titles of the usual language and of this one.
    pub titles: [String; 2],
}

impl Fallback {
    /// Returns whether a failure under this time limit is one that another runtime may not have.
    pub fn may_mend(result: &TestResult, time_limit_ms: u64) -> bool {
        let is_too_deep = result
            .evidence
            .as_ref()
            .is_some_and(|evidence| evidence.is_too_deep);
        // A program that sleeps does so anywhere.
        is_too_deep || (result.verdict == Verdict::Tle && result.cpu_ms >= time_limit_ms)
    }

    /// Returns the submission's fallback if it has one, or what to say where the course's own cannot be had.
    pub fn of(helpers: &Helpers, submission: &Submission) -> Result<Result<Self, Option<Message>>> {
        let languages = &helpers.session.course.languages;
        let usual = languages
            .named(&submission.source.language)
            .filter(|_| submission.may_fall_back);
        let other =
            usual.and_then(|usual| languages.named(usual.fallback_under(&helpers.problem.rules)?));
        let Some((usual, other)) = usual.zip(other) else {
            return Ok(Err(None));
        };
        let source = Source {
            language: other.name.clone(),
            ..submission.source.clone()
        };
        Ok(
            match prepare(
                helpers.session,
                helpers.problem,
                &source,
                Purpose::Submission,
            )? {
                Preparation::Ready(solution) => Ok(Self {
                    source,
                    solution,
                    titles: [usual.title.clone(), other.title.clone()],
                }),
                Preparation::Rejected(_) => Err(Some(message::fallback_fails(
                    &other.title,
                    Verdict::Ce.code(),
                ))),
                Preparation::MissingTool(tool) => Err(usual
                    .fallback
                    .is_some()
                    .then(|| message::fallback_missing(&other.title, tool))),
            },
        )
    }
}
