//! Tries inputs on one submission, each input once, until a deadline.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::cache::Key;
use crate::course::{AnswerSource, Input, Problem, Provenance, Test};
use crate::error::{self, Error, catch_problem};
use crate::inputs::arguments;
use crate::inputs::shrink::stop::{Result, Stop};
use crate::judge::{
    self, Answerer, BuiltSubmission, Case, Judge, JudgedRun, Prepared, ProblemPrograms, Run,
    TestResult, TestSuite, Vetter,
};
use crate::message;
use crate::text::units::KIB;
use crate::threads::interrupt;
use crate::threads::memo::{Memo, lock};
use crate::verdict::Verdict;

/// The search gives up after this many unusable seeds, if none has been usable.
const MAX_BAD_SEEDS: usize = 50;
/// A failing input above this size is not kept once it has been used, or they would fill the memory.
const MAX_KEPT_SIZE: u64 = 16 * KIB;

/// A valid input on which the submission fails.
pub struct Counterexample {
    pub case: Case,
    pub result: TestResult,
}

/// What trying an input gives: a counterexample, or nothing.
pub type Probed = Option<Arc<Counterexample>>;

/// Says which inputs are worth running the submission on.
#[derive(Clone, Copy)]
pub struct InputFilter {
    pub max_size: u64,
    /// The key of the answer that they must have, if any.
    pub answer: Option<Key>,
}

impl InputFilter {
    pub const ANY: Self = Self {
        max_size: u64::MAX,
        answer: None,
    };

    pub fn up_to(max_size: u64) -> Self {
        Self {
            max_size,
            answer: None,
        }
    }

    pub fn passes(self, case: &Case) -> bool {
        let has_answer = |wanted| Key::of_content(&case.answer).is_ok_and(|key| key == wanted);
        case.size <= self.max_size && self.answer.is_none_or(has_answer)
    }
}

/// Adds up the time that one program's runs take, over all threads.
#[derive(Default)]
struct Stopwatch {
    microseconds: AtomicU64,
}

impl Stopwatch {
    fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.microseconds
            .fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        result
    }

    fn total(&self) -> u64 {
        self.microseconds.load(Relaxed)
    }
}

pub struct Prober<'a> {
    pub programs: &'a ProblemPrograms<'a>,
    answerer: &'a Answerer<'a>,
    judge: Judge<'a>,
    vetter: &'a Vetter<'a>,
    pub suite: &'a TestSuite,
    pub built: &'a BuiltSubmission<'a>,
    deadline: Instant,
    /// Whether each of the shrinker's candidates is valid.
    validity: Memo<Key, bool>,
    results: Memo<Key, Arc<Mutex<Probed>>>,
    answer_time: Stopwatch,
    submission_time: Stopwatch,
    unusable: AtomicUsize,
    judged: AtomicUsize,
}

impl<'a> Prober<'a> {
    pub fn new(
        answerer: &'a Answerer<'a>,
        vetter: &'a Vetter<'a>,
        suite: &'a TestSuite,
        built: &'a BuiltSubmission<'a>,
        deadline: Instant,
    ) -> Self {
        Self {
            programs: answerer.programs,
            answerer,
            judge: Judge::new(answerer.programs),
            vetter,
            suite,
            built,
            deadline,
            validity: Memo::default(),
            results: Memo::default(),
            answer_time: Stopwatch::default(),
            submission_time: Stopwatch::default(),
            unusable: AtomicUsize::new(0),
            judged: AtomicUsize::new(0),
        }
    }

    /// Returns how many generated inputs the validator or the reference would not take.
    pub fn unusable_count(&self) -> usize {
        self.unusable.load(Relaxed)
    }

    /// Returns on how many different tests and generated inputs the submission has been judged.
    pub fn judged_count(&self) -> usize {
        self.judged.load(Relaxed)
    }

    /// Tries one of the problem's tests.
    pub fn try_test(&self, case: &Case) -> Result<Probed> {
        self.check_deadline()?;
        self.once(case.key(), || {
            match catch_problem(self.result_on(case, None))? {
                Ok(result) => self.confirm(case.clone(), result),
                Err(_)
                    if self.vetter.may_leave_out()
                        && !self.vetter.confirms(case, Verdict::Je)? =>
                {
                    Ok(None)
                }
                Err(fault) => Err(Error::Problem(fault)),
            }
        })
    }

    /// Returns the test that a generator gives for a seed, or else the bounds.
    fn test_for_seed(&self, seed: u64) -> Option<Test> {
        let problem = self.programs.problem;
        problem.seeded_test(seed).or_else(|| {
            let input =
                Input::File(arguments::seeded_input(problem.bounds.as_ref()?, seed)?.into());
            Some(Test {
                provenance: Provenance::Hard,
                ..Test::new(
                    Problem::name_of_seed(seed),
                    input,
                    problem.folder.clone(),
                    &problem.usual_setup,
                )
            })
        })
    }

    /// Tries the input of a seed, if it passes the `filter`.
    pub fn try_seed(&self, seed: u64, filter: InputFilter) -> Result<Probed> {
        self.check_deadline()?;
        let Some(test) = self.test_for_seed(seed) else {
            return Ok(None);
        };
        let Some(input) = self.skip_bad_seed(judge::generate(self.programs, &test))? else {
            return Ok(None);
        };
        if input.len()? > filter.max_size {
            return Ok(None);
        }

        let case = Case::unanswered(&test, input)?;
        self.once(case.key(), || {
            let Some(case) = self.skip_bad_seed(self.answer(case))? else {
                return Ok(None);
            };
            if !filter.passes(&case) {
                return Ok(None);
            }
            match self.skip_bad_seed(self.result_on(&case, None))? {
                Some(result) => self.confirm(case, result),
                None => Ok(None),
            }
        })
    }

    /// Tries one of the shrinker's candidates, which has no answer yet. The search is for the
    /// `wanted` verdict, and perhaps only for inputs with one `answer`.
    pub fn try_candidate(
        &self,
        candidate: &Case,
        wanted: Verdict,
        answer: Option<Key>,
    ) -> Result<Probed> {
        // The validator goes first. It rejects most candidates, and the others may hang on those.
        if !self.is_valid(candidate)? {
            return Ok(None);
        }
        let filter = InputFilter {
            answer,
            ..InputFilter::ANY
        };
        self.once(candidate.key(), || {
            let probed = catch_problem(self.judge_candidate(candidate, wanted, filter))?;
            // If one of the problem's programs fails on a candidate, it is simply no use.
            Ok(probed.unwrap_or(None))
        })
    }

    pub fn is_valid(&self, candidate: &Case) -> Result<bool> {
        self.check_deadline()?;
        Ok(self.validity.try_get(candidate.key(), || {
            judge::is_valid(self.programs, candidate)
        })?)
    }

    /// Returns whether a candidate has been found valid, without running anything.
    pub fn was_valid(&self, candidate: &Case) -> bool {
        self.validity.peek(&candidate.key()) == Some(true)
    }

    /// Returns the failure that was found on a candidate, and forgets it if it is large.
    pub fn take_failure(&self, candidate: &Case) -> Probed {
        let slot = self.results.peek(&candidate.key())?;
        let mut slot = lock(&slot);
        if slot.as_ref()?.case.size > MAX_KEPT_SIZE {
            slot.take()
        } else {
            slot.clone()
        }
    }

    fn check_deadline(&self) -> Result<()> {
        interrupt::check()?;
        if Instant::now() >= self.deadline {
            return Err(Stop::OutOfTime);
        }
        Ok(())
    }

    /// Does `work` unless the input with this key has been tried before.
    fn once(&self, key: Key, work: impl FnOnce() -> error::Result<Probed>) -> Result<Probed> {
        let slot = self
            .results
            .try_get(key, || work().map(|found| Arc::new(Mutex::new(found))))?;
        Ok(lock(&slot).clone())
    }

    pub fn answer(&self, case: Case) -> error::Result<Case> {
        self.answer_time.time(|| self.answerer.answer(case))
    }

    pub fn execute<'s>(&self, solution: &'s Prepared, case: &Case) -> error::Result<Run<'s>> {
        let limits = self.suite.limits(self.programs.problem, solution);
        self.submission_time
            .time(|| judge::execute(self.programs, solution, case, limits))
    }

    /// Returns the submission's result on a test. If it has run on it already, that is `earlier_run`.
    fn result_on(&self, case: &Case, earlier_run: Option<&Run>) -> error::Result<TestResult> {
        let judge = |run: &Run| Ok(JudgedRun::new(run, self.judge.judge(run, case)?));
        let attempt = self.built.attempt(|variant| match earlier_run {
            Some(run) if !variant.is_fallback => judge(run),
            _ => judge(&self.execute(&variant.solution, case)?),
        })?;
        Ok(attempt.result.result)
    }

    /// Returns the counterexample that a result is, if it is one. Tests and generated inputs are
    /// nearly always valid, so they are vetted only after a failure.
    fn confirm(&self, case: Case, result: TestResult) -> error::Result<Probed> {
        self.judged.fetch_add(1, Relaxed);
        if !result.verdict.is_failure() {
            return Ok(None);
        }
        if !self.vetter.confirms(&case, result.verdict)? {
            self.unusable.fetch_add(1, Relaxed);
            return Ok(None);
        }
        Ok(Some(Arc::new(Counterexample { case, result })))
    }

    /// Passes over a seed on which a borrowed problem's program fails, or on which the voters disagree.
    fn skip_bad_seed<T>(&self, result: error::Result<T>) -> error::Result<Option<T>> {
        let fault = match catch_problem(result)? {
            Ok(value) => return Ok(Some(value)),
            Err(fault) => fault,
        };
        let earlier_bad_seeds = self.unusable.fetch_add(1, Relaxed);
        let no_seed_has_worked = self.judged_count() <= self.programs.problem.tests.len();
        let is_hopeless = earlier_bad_seeds >= MAX_BAD_SEEDS && no_seed_has_worked;
        let has_no_generator = self.programs.problem.generators.is_empty();
        let may_skip =
            self.vetter.may_leave_out() || has_no_generator || fault.why == message::no_majority();
        if is_hopeless || !may_skip {
            return Err(Error::Problem(fault));
        }
        Ok(None)
    }

    fn judge_candidate(
        &self,
        candidate: &Case,
        wanted: Verdict,
        filter: InputFilter,
    ) -> error::Result<Probed> {
        // A crash shows without an answer. So if the submission is cheaper than the reference, it
        // goes first, and the reference is spared wherever it does not crash.
        let is_cheaper = self.submission_time.total() < self.answer_time.total();
        let mut early_run = None;
        if wanted == Verdict::Re && is_cheaper && self.programs.problem.interactor.is_none() {
            let run = self.execute(&self.built.usual.solution, candidate)?;
            if run.outcome.usage.succeeded() {
                return Ok(None);
            }
            early_run = Some(run);
        }

        let case = self.answer(candidate.clone())?;
        if !filter.passes(&case) {
            return Ok(None);
        }
        let result = self.result_on(&case, early_run.as_ref())?;
        if !result.verdict.is_failure() {
            return Ok(None);
        }
        if self.needs_vetting(result.verdict)?
            && self.vetter.doubt(&case, result.verdict)?.is_some()
        {
            return Ok(None);
        }
        Ok(Some(Arc::new(Counterexample { case, result })))
    }

    /// Returns whether vetting could cast any doubt on a candidate that is valid, and that the first
    /// reference has just answered.
    fn needs_vetting(&self, verdict: Verdict) -> error::Result<bool> {
        let has_other_references = self.programs.problem.references.len() > 1;
        let is_over_limit = matches!(verdict, Verdict::Tle | Verdict::Mle);
        if has_other_references || is_over_limit || self.vetter.may_leave_out() {
            return Ok(true);
        }
        if self.answerer.source == AnswerSource::Vote {
            return Ok(false);
        }
        let reference = self.programs.first_reference()?;
        Ok(reference
            .language()
            .is_some_and(|language| !language.sanitize.is_empty()))
    }
}
