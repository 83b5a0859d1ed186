//! Grades one submission on all of a problem's tests, spread over the cores.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::explanation::explain;
use super::follow_up::optional;
use super::stopping::{StopPolicy, Stopping};
use super::{follow_up, notes, summary};
use crate::cache::Key;
use crate::course::{Problem, Source};
use crate::discovery::Submission;
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::gradebook::SubmissionResult;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::result_cache::{CachePolicy, ResultCache};
use crate::judge::run::execute::transcribe;
use crate::judge::run::fallback::Fallback;
use crate::judge::run::hints;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::run::test_result::TestResult;
use crate::judge::run::verdicts::run_and_judge;
use crate::judge::session::Session;
use crate::judge::suite::subtasks;
use crate::judge::suite::test_set::TestSet;
use crate::judge::vetting::vetter::Vetter;
use crate::message;
use crate::program::CompileError;
use crate::text::names;
use crate::text::units::{KIB, millis};
use crate::threads::memo::lock;
use crate::verdict::Verdict;

/// A failing input of up to this many bytes is explained.
const SMALL: u64 = 256;

#[derive(Clone, Copy)]
pub struct GradeOptions {
    pub stop_policy: StopPolicy,
    pub cache_policy: CachePolicy,
    /// Whether the hard tests are left out.
    pub is_quick: bool,
}

/// What came of grading a submission.
pub enum Grading {
    Done(Box<SubmissionResult>),
    /// A tool of this name, which its language needs, is not installed.
    MissingTool(String),
}

/// Returns a submission ready to run, or else what has come of grading it on `cases` already.
pub fn prepare_submission(
    session: &Session,
    problem: &Problem,
    submission: &Submission,
    cases: &[Case],
) -> Result<Result<Prepared, Grading>> {
    let (source, unrun) = (&submission.source, || {
        summary::unrun(problem, submission, cases)
    });
    let result = match prepare(session, problem, source, Purpose::Submission) {
        Ok(Preparation::Ready(solution)) => return Ok(Ok(solution)),
        Ok(Preparation::MissingTool(tool)) => return Ok(Err(Grading::MissingTool(tool))),
        Ok(Preparation::Rejected(error)) => {
            let language = session
                .course
                .languages
                .named(&source.language)
                .map(AsRef::as_ref);
            let hint = match (&error, language) {
                (CompileError::Refused(messages), Some(language)) => {
                    hints::on_compile_error(source, language, messages)
                }
                _ => None,
            };
            let notes = hint.into_iter().chain(submission.doubt.clone()).collect();
            SubmissionResult {
                notes,
                ..summary::compile_error(unrun(), &source.name, language, error)
            }
        }
        Err(Error::Machine(why)) => summary::machine_error(unrun(), why),
        Err(other) => return Err(other),
    };
    Ok(Err(Grading::Done(result.into())))
}

/// A problem that is ready for submissions.
pub struct Grader<'a> {
    helpers: &'a Helpers<'a>,
    tests: &'a TestSet,
    options: GradeOptions,
    pub vetter: Vetter<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(helpers: &'a Helpers<'a>, tests: &'a TestSet, options: GradeOptions) -> Self {
        Self {
            helpers,
            tests,
            options,
            vetter: Vetter::new(helpers, tests, options.cache_policy),
        }
    }

    /// Grades a submission. The machine's failure becomes its judge error, and costs no other.
    /// An error says that its file cannot be used, or that the problem cannot confirm its failure.
    pub fn grade_submission(&self, submission: &Submission) -> Result<Grading> {
        let (session, problem) = (self.helpers.session, self.helpers.problem);
        session.progress.working_on(&submission.path);
        let solution = match prepare_submission(session, problem, submission, &self.tests.cases)? {
            Ok(solution) => solution,
            Err(grading) => {
                session.progress.advance(1.0);
                return Ok(grading);
            }
        };
        let unrun = || summary::unrun(problem, submission, &self.tests.cases);
        match self.test_with_fallback(submission, &solution) {
            Err(Error::Machine(why)) => {
                Ok(Grading::Done(summary::machine_error(unrun(), why).into()))
            }
            result => Ok(Grading::Done(result?.into())),
        }
    }

    /// Returns the better of a submission's results in its own language and, where that is worth trying, in its fallback.
    fn test_with_fallback(
        &self,
        submission: &Submission,
        solution: &Prepared,
    ) -> Result<SubmissionResult> {
        let (mut usual, mendable) = self.test(submission, &submission.source, solution, 1.0)?;
        if mendable.is_empty() {
            return Ok(usual);
        }
        let Fallback {
            source,
            solution,
            titles: [title, other_title],
        } = match Fallback::of(self.helpers, submission)? {
            Ok(fallback) => fallback,
            Err(why) => {
                let on_pypy =
                    || follow_up::on_pypy(self.helpers, self.tests, &submission.source, &mendable);
                usual.notes.extend(if why.is_some() {
                    why
                } else {
                    optional(on_pypy())?
                });
                return Ok(usual);
            }
        };
        let (mut other, _) = self.test(submission, &source, &solution, 0.0)?;
        if other.score > usual.score || other.verdict == Verdict::Ac || other.has_judge_error() {
            other.notes.insert(
                0,
                message::fallback_counts(title, usual.verdict.code(), other_title),
            );
            return Ok(SubmissionResult {
                language: source.language,
                ..other
            });
        }
        usual
            .notes
            .push(message::fallback_fails(other_title, other.verdict.code()));
        Ok(usual)
    }

    /// Returns a solution's result, and the tests whose failure a fallback may mend. It is this `share` of the progress.
    fn test(
        &self,
        submission: &Submission,
        source: &Source,
        solution: &Prepared,
        share: f64,
    ) -> Result<(SubmissionResult, Vec<(Case, Verdict)>)> {
        let (helpers, cases) = (self.helpers, &self.tests.cases_for(solution));
        let mut result = summary::unrun(helpers.problem, submission, &self.tests.cases);
        let limits = self.tests.limits(helpers, solution);
        (result.time_limit_ms, result.memory_limit_kib) =
            (millis(limits.judged.time), limits.judged.memory / KIB);
        // The id keeps problems with equal rules from taking turns at one record.
        let key = Key::of(&(
            "results",
            self.tests.rules_key,
            &helpers.problem.id,
            solution.key,
            &solution.name,
        ));
        let cache = ResultCache::open(
            helpers.session.cache,
            key,
            self.options.cache_policy,
            limits.judged.time,
        );
        let results = self.run_all(solution, cases, limits, &cache, share);
        // This happens after an interrupt too, so that the next grading goes on from here.
        if let Err(Error::Machine(why)) = cache.save(cases) {
            helpers.warn(Diagnostic::new(helpers.session.cache.root(), why));
        }
        let (mut counted, mut left_out) = (Vec::new(), Vec::new());
        for (case, result) in cases.iter().zip(results?) {
            match result {
                Some(result) => counted.push((case, result)),
                None => left_out.push(case),
            }
        }
        if !left_out.is_empty() {
            self.vetter
                .require_enough(counted.iter().map(|(case, _)| *case), &left_out)?;
        }
        let scoring = subtasks::without(helpers.problem, self.tests.scoring.as_ref(), &left_out)?;
        let (scoring, left_out) = (scoring.as_deref(), left_out.len());

        let first = counted
            .iter()
            .position(|(_, test)| test.verdict.is_failure());
        let shown = summary::failures_to_show(&counted).map(|shown| Some(shown?.0.name.clone()));
        for (index, tested) in counted.iter_mut().enumerate() {
            if first == Some(index) || shown.iter().flatten().any(|name| *name == tested.0.name) {
                follow_up::explain_crash(helpers, source, tested)?;
            }
        }
        summary::add_tests(&mut result, &counted, scoring);
        let [failure, sample_failure] = summary::failures_to_show(&counted).map(|shown| {
            let Some((case, failed)) = shown else {
                return Ok(None);
            };
            let mut failure = summary::failure_of(helpers.problem, case, failed)?;
            if failed.verdict != Verdict::Je && helpers.problem.interactor.is_some() {
                failure.conversation = Some(
                    optional(transcribe(helpers, solution, case, limits))?.unwrap_or_default(),
                );
            }
            if failed.verdict == Verdict::Wa && case.size <= SMALL {
                failure.explanations = explain(helpers, case)?;
            }
            Ok::<_, Error>(Some(failure))
        });
        (result.failure, result.sample_failure) = (failure?, sample_failure?);
        let is_shown = |case: &Case| shown.iter().flatten().any(|name| *name == case.name);
        let has_failed_by_vote = counted
            .iter()
            .any(|(case, _)| case.vote.is_some() && is_shown(case));
        result.notes = Vec::from_iter(optional(follow_up::on_local_input(
            helpers, self.tests, solution, &counted,
        ))?);
        result.notes.extend(notes::on(
            helpers,
            source,
            solution,
            &counted,
            scoring,
            self.options.stop_policy,
        ));
        result
            .notes
            .extend(submission.doubt.clone().filter(|_| first.is_some()));
        result.notes.extend(optional(follow_up::on_speed(
            helpers, self.tests, solution, &counted,
        ))?);
        if self.vetter.may_leave_out() && helpers.problem.inverse.is_some() && result.is_weak_pass()
        {
            result.notes.extend(
                self.tests
                    .why_no_hard_tests
                    .as_ref()
                    .map(message::no_hard_tests),
            );
        }
        result.notes.extend(
            self.tests
                .vote
                .iter()
                .flat_map(|vote| vote.notes(solution.key, has_failed_by_vote)),
        );
        result
            .notes
            .extend((left_out > 0).then(|| message::doubtful_tests_not_counted(left_out)));
        let mendable = counted
            .iter()
            .filter(|(_, test)| Fallback::may_mend(test, result.time_limit_ms));
        let mendable = mendable
            .map(|(case, test)| (Case::clone(case), test.verdict))
            .collect();
        Ok((result, mendable))
    }

    /// Returns a result for each test, or `None` for one that does not count because it is in doubt.
    fn run_all(
        &self,
        solution: &Prepared,
        cases: &[Case],
        limits: RunLimits,
        cache: &ResultCache,
        share: f64,
    ) -> Result<Vec<Option<TestResult>>> {
        let scoring = self.tests.scoring.as_ref();
        let names = cases.iter().map(|case| case.name.as_str());
        let stopping = Mutex::new(Stopping::new(self.options.stop_policy, names, scoring));
        let results = Mutex::new(vec![Ok(None); cases.len()]);
        let next = AtomicUsize::new(0);
        (0..rayon::current_num_threads())
            .into_par_iter()
            .with_max_len(1)
            .try_for_each(|_| {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let Some(case) = cases.get(index) else {
                        return Ok(());
                    };
                    if !lock(&stopping).skips(index) {
                        let result =
                            cache.get_or_run(case, || self.run_one(solution, case, limits))?;
                        let counted = self.confirmed(case, result);
                        match &counted {
                            Ok(Some(result)) => lock(&stopping).record(index, result.verdict),
                            Err(Error::Interrupted) => return Err(Error::Interrupted),
                            _ => {}
                        }
                        lock(&results)[index] = counted;
                    }
                    self.helpers
                        .session
                        .progress
                        .advance(share / cases.len() as f64);
                }
            })?;
        // A test that ran ahead and is then skipped has no say, so not even its error depends on `-j`.
        let (results, stopping) = (std::mem::take(&mut *lock(&results)), lock(&stopping));
        let settle = |(index, result)| {
            if stopping.skips(index) {
                Ok(Some(TestResult::bare(Verdict::Skip)))
            } else {
                result
            }
        };
        results.into_iter().enumerate().map(settle).collect()
    }

    fn run_one(&self, solution: &Prepared, case: &Case, limits: RunLimits) -> Result<TestResult> {
        match run_and_judge(self.helpers, solution, case, limits) {
            Ok(result) => Ok(result.without_output()),
            Err(Error::Machine(why)) => Ok(TestResult::judge_error(
                Blame::Machine,
                message::judge_error(why),
            )),
            Err(Error::Problem(fault)) => {
                let place = names::shown(&fault.path, &self.helpers.session.course.root);
                Ok(TestResult::judge_error(
                    Blame::Problem,
                    message::judge_error(message::at(place, fault.why)),
                ))
            }
            Err(other) => Err(other),
        }
    }

    /// Returns the result if it counts. The machine's failure always does, since it says nothing of the test.
    fn confirmed(&self, case: &Case, result: TestResult) -> Result<Option<TestResult>> {
        let is_settled = !result.verdict.is_failure()
            || result.blame() == Some(Blame::Machine)
            || (result.verdict == Verdict::Je && !self.vetter.may_leave_out());
        Ok((is_settled || self.vetter.confirms(case, result.verdict)?).then_some(result))
    }
}
