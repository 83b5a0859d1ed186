//! Runs an attempt at a problem: in the submission's own language, and then if need be in that
//! language's fallback, as a Python program that times out is tried on PyPy.
//!
//! `grade`, `run` and `stress` all go through [`BuiltSubmission::attempt`].

use std::sync::Arc;

use super::execute::Run;
use super::limits::RunLimits;
use super::test_result::TestResult;
use crate::course::Source;
use crate::discovery::Submission;
use crate::error::Result;
use crate::judge::programs::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message::{self, Message};
use crate::sandbox::Outcome;
use crate::text::units::millis;
use crate::threads::memo::Memo;
use crate::verdict::Verdict;

/// A submission that is ready to run. Its fallback is built when it is first needed.
pub struct BuiltSubmission<'a> {
    programs: &'a ProblemPrograms<'a>,
    pub submission: &'a Submission,
    pub usual: Arc<Variant>,
    fallback: Memo<(), Fallback>,
}

/// A submission as it is built in one language.
pub struct Variant {
    pub source: Source,
    pub solution: Prepared,
    pub is_fallback: bool,
}

#[derive(Clone)]
enum Fallback {
    /// The language has none, or the user chose the language.
    None,
    /// There is one, but it is not installed or does not compile the source.
    Unusable(Message),
    Ready {
        variant: Arc<Variant>,
        usual_title: String,
        title: String,
    },
}

/// What a command gets from running one variant: the result of one test, or of all of them.
pub trait AttemptResult {
    fn verdict(&self) -> Verdict;
    fn may_pass_on_fallback(&self) -> bool;
    /// Returns whether the fallback's result counts in place of this one.
    fn gives_way_to(&self, fallback: &Self) -> bool;
}

/// The result that counts, with the variant that gave it.
pub struct Attempt<T> {
    pub result: T,
    pub variant: Arc<Variant>,
    pub fallback: FallbackUse,
}

/// What part the fallback had in an attempt. Each message says so to the member.
pub enum FallbackUse {
    NotNeeded,
    /// It might have helped, but there is none.
    Lacking,
    /// It could not be built, or it did no better.
    Failed(Message),
    Counted(Message),
}

impl<'a> BuiltSubmission<'a> {
    pub fn new(
        programs: &'a ProblemPrograms<'a>,
        submission: &'a Submission,
        solution: Prepared,
    ) -> Self {
        let usual = Variant {
            source: submission.source.clone(),
            solution,
            is_fallback: false,
        };
        Self {
            programs,
            submission,
            usual: Arc::new(usual),
            fallback: Memo::default(),
        }
    }

    /// Calls `run` on the submission, and again on its fallback if that may do better.
    pub fn attempt<T: AttemptResult>(
        &self,
        run: impl Fn(&Variant) -> Result<T>,
    ) -> Result<Attempt<T>> {
        let mut attempt = Attempt {
            result: run(&self.usual)?,
            variant: Arc::clone(&self.usual),
            fallback: FallbackUse::NotNeeded,
        };
        if !attempt.result.may_pass_on_fallback() {
            return Ok(attempt);
        }

        match self.fallback.try_get((), || self.build_fallback())? {
            Fallback::None => attempt.fallback = FallbackUse::Lacking,
            Fallback::Unusable(why) => attempt.fallback = FallbackUse::Failed(why),
            Fallback::Ready {
                variant,
                usual_title,
                title,
            } => {
                let result = run(&variant)?;
                if attempt.result.gives_way_to(&result) {
                    let note = message::fallback_counts(
                        usual_title,
                        attempt.result.verdict().code(),
                        title,
                    );
                    return Ok(Attempt {
                        result,
                        variant,
                        fallback: FallbackUse::Counted(note),
                    });
                }
                let note = message::fallback_fails(title, result.verdict().code());
                attempt.fallback = FallbackUse::Failed(note);
            }
        }
        Ok(attempt)
    }

    /// Builds the fallback now, so that no attempt has to wait for that.
    pub fn build_fallback_ahead(&self) -> Result<()> {
        self.fallback.try_get((), || self.build_fallback())?;
        Ok(())
    }

    fn build_fallback(&self) -> Result<Fallback> {
        let session = self.programs.session;
        let problem = self.programs.problem;
        if !self.submission.may_fall_back {
            return Ok(Fallback::None);
        }
        let Some(usual) = session.language_of(&self.usual.source) else {
            return Ok(Fallback::None);
        };
        let name = usual.fallback_under(&problem.rules);
        let Some(language) = name.and_then(|name| session.course.languages.named(name)) else {
            return Ok(Fallback::None);
        };

        let source = Source {
            language: language.name.clone(),
            ..self.usual.source.clone()
        };
        Ok(
            match prepare(session, problem, &source, Purpose::Submission)? {
                Preparation::Ready(solution) => Fallback::Ready {
                    variant: Arc::new(Variant {
                        source,
                        solution,
                        is_fallback: true,
                    }),
                    usual_title: usual.title.clone(),
                    title: language.title.clone(),
                },
                Preparation::Rejected(_) => {
                    Fallback::Unusable(message::fallback_fails(&language.title, Verdict::Ce.code()))
                }
                // A missing fallback is worth a note only if the course's own settings ask for it.
                Preparation::MissingTool(tool) if usual.fallback.is_some() => {
                    Fallback::Unusable(message::fallback_missing(&language.title, tool))
                }
                Preparation::MissingTool(_) => Fallback::None,
            },
        )
    }
}

/// One run with its verdict.
pub struct JudgedRun {
    pub result: TestResult,
    pub outcome: Outcome,
    limits: RunLimits,
}

impl JudgedRun {
    pub fn new(run: &Run, result: TestResult) -> Self {
        Self {
            result,
            outcome: run.outcome.clone(),
            limits: run.limits,
        }
    }
}

impl AttemptResult for JudgedRun {
    fn verdict(&self) -> Verdict {
        self.result.verdict
    }

    fn may_pass_on_fallback(&self) -> bool {
        self.result
            .may_pass_on_fallback(millis(self.limits.judged.time))
    }

    /// On a single test the fallback always counts: a wrong answer there says more than a timeout.
    fn gives_way_to(&self, _fallback: &Self) -> bool {
        true
    }
}
