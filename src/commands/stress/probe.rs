//! Tries inputs on one submission, each input once, until a deadline.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::cache::Key;
use crate::error::{Error, catch_problem};
use crate::inputs::shrink::stop::{Result, Stop};
use crate::judge::{Case, Fallback, Helpers, Prepared, RunLimits, TestResult, Vetter};
use crate::text::units::{KIB, millis};
use crate::threads::interrupt;
use crate::threads::memo::{Memo, lock};
use crate::verdict::Verdict;
use crate::{error, judge, message};

/// Somebody else's problem is given up after this many bad seeds, unless some were good.
const BAD_SEEDS: usize = 50;
/// A failing input above this size is not kept once it has been used, or they would fill the memory.
const LARGEST_KEPT: u64 = 16 * KIB;

/// A valid input on which the submission fails.
pub struct Counterexample {
    pub case: Case,
    pub result: TestResult,
}

pub type Probed = Option<Arc<Counterexample>>;

/// Says which inputs are worth running the submission on.
#[derive(Clone, Copy)]
pub struct InputFilter {
    pub largest: u64,
    /// The key of the answer that they must have.
    pub answer: Option<Key>,
}

impl InputFilter {
    pub const ANY: Self = Self {
        largest: u64::MAX,
        answer: None,
    };

    pub fn up_to(largest: u64) -> Self {
        Self {
            largest,
            ..Self::ANY
        }
    }

    pub fn passes(self, case: &Case) -> bool {
        case.size <= self.largest
            && self
                .answer
                .is_none_or(|it| Key::of_content(&case.answer).ok() == Some(it))
    }
}

pub struct Prober<'a> {
    pub helpers: &'a Helpers<'a>,
    vetter: &'a Vetter<'a>,
    solution: &'a Prepared,
    limits: RunLimits,
    /// The same submission on another runtime, whose pass counts too.
    pub fallback: Option<(&'a Prepared, RunLimits)>,
    deadline: Instant,
    validity: Memo<Key, bool>,
    results: Memo<Key, Arc<Mutex<Probed>>>,
    /// The microseconds that the reference and the submission have taken so far.
    reference_cost: AtomicU64,
    solution_cost: AtomicU64,
    /// How many generated inputs the validator or the reference would not take.
    pub unusable: AtomicUsize,
    /// How many different tests and generated inputs the submission has been judged on.
    pub judged: AtomicUsize,
}

fn timed<T>(cost: &AtomicU64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    cost.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
    result
}

impl<'a> Prober<'a> {
    pub fn new(
        helpers: &'a Helpers<'a>,
        vetter: &'a Vetter<'a>,
        solution: &'a Prepared,
        limits: RunLimits,
        deadline: Instant,
    ) -> Self {
        let (validity, results, reference_cost, solution_cost, unusable, judged) =
            Default::default();
        Self {
            helpers,
            vetter,
            solution,
            limits,
            fallback: None,
            deadline,
            validity,
            results,
            reference_cost,
            solution_cost,
            unusable,
            judged,
        }
    }

    fn on_time(&self) -> Result<()> {
        interrupt::check()?;
        if Instant::now() < self.deadline {
            Ok(())
        } else {
            Err(Stop::OutOfTime)
        }
    }

    fn once(&self, key: Key, work: impl FnOnce() -> error::Result<Probed>) -> Result<Probed> {
        let kept = self
            .results
            .try_get(key, || work().map(|found| Arc::new(Mutex::new(found))))?;
        Ok(lock(&kept).clone())
    }

    fn answered(&self, case: Case) -> error::Result<Case> {
        timed(&self.reference_cost, || judge::answered(self.helpers, case))
    }

    fn result_on(&self, case: &Case) -> error::Result<TestResult> {
        let result = timed(&self.solution_cost, || {
            judge::run_and_judge(self.helpers, self.solution, case, self.limits)
        });
        self.with_fallback(case, result?)
    }

    fn with_fallback(&self, case: &Case, result: TestResult) -> error::Result<TestResult> {
        match self
            .fallback
            .filter(|_| Fallback::may_mend(&result, millis(self.limits.judged.time)))
        {
            Some((solution, limits)) => judge::run_and_judge(self.helpers, solution, case, limits),
            None => Ok(result),
        }
    }

    /// Returns the counterexample that a result is, if it is one. Tests and generated inputs are
    /// nearly always valid, so they are vetted only after a failure.
    fn confirmed(&self, case: Case, result: TestResult) -> error::Result<Probed> {
        self.judged.fetch_add(1, Relaxed);
        if result.verdict.is_failure() && !self.vetter.confirms(&case, result.verdict)? {
            self.unusable.fetch_add(1, Relaxed);
            return Ok(None);
        }
        Ok(result
            .verdict
            .is_failure()
            .then(|| Arc::new(Counterexample { case, result })))
    }

    pub fn test(&self, case: &Case) -> Result<Probed> {
        self.on_time()?;
        self.once(case.key(), || match catch_problem(self.result_on(case))? {
            Ok(result) => self.confirmed(case.clone(), result),
            Err(_)
                if self.vetter.may_leave_out() && !self.vetter.confirms(case, Verdict::Je)? =>
            {
                Ok(None)
            }
            Err(fault) => Err(Error::Problem(fault)),
        })
    }

    /// Tries the input of a seed, if it passes the `filter`.
    pub fn seed(&self, seed: u64, filter: InputFilter) -> Result<Probed> {
        self.on_time()?;
        let Some(test) = self.helpers.problem.seeded_test(seed) else {
            return Ok(None);
        };
        let Some(input) = self.tolerate(judge::generate(self.helpers, &test))? else {
            return Ok(None);
        };
        if input.len()? > filter.largest {
            return Ok(None);
        }
        let case = Case::unanswered(&test, input)?;
        self.once(case.key(), || {
            let Some(case) = self
                .tolerate(self.answered(case))?
                .filter(|case| filter.passes(case))
            else {
                return Ok(None);
            };
            self.tolerate(self.result_on(&case))?
                .map_or(Ok(None), |result| self.confirmed(case, result))
        })
    }

    /// Passes over a seed on which a program fails that the user cannot mend.
    fn tolerate<T>(&self, result: error::Result<T>) -> error::Result<Option<T>> {
        let Err(Error::Problem(fault)) = result else {
            return result.map(Some);
        };
        let is_hopeless = self.unusable.fetch_add(1, Relaxed) >= BAD_SEEDS
            && self.judged.load(Relaxed) <= self.helpers.problem.tests.len();
        let is_passed_over = self.vetter.may_leave_out() || fault.why == message::no_majority();
        if is_hopeless || !is_passed_over {
            Err(Error::Problem(fault))
        } else {
            Ok(None)
        }
    }

    pub fn is_valid(&self, candidate: &Case) -> Result<bool> {
        self.on_time()?;
        let ask = || {
            Ok::<_, Error>(matches!(
                catch_problem(judge::validate(self.helpers, candidate))?,
                Ok(None)
            ))
        };
        Ok(self.validity.try_get(candidate.key(), ask)?)
    }

    /// Tries an input of the shrinker's making, which has no answer yet.
    ///
    /// The validator goes first: it rejects most candidates, and the others may hang on those.
    /// A crash shows without an answer, so there the cheaper of the other two goes next.
    pub fn candidate(
        &self,
        candidate: &Case,
        wanted: Verdict,
        answer: Option<Key>,
    ) -> Result<Probed> {
        if !self.is_valid(candidate)? {
            return Ok(None);
        }
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        let attempt = || -> error::Result<Probed> {
            let is_cheaper = self.solution_cost.load(Relaxed) < self.reference_cost.load(Relaxed);
            let run = || {
                timed(&self.solution_cost, || {
                    judge::run(helpers, self.solution, candidate, self.limits)
                })
            };
            let early = (wanted == Verdict::Re && is_cheaper && problem.interactor.is_none())
                .then(run)
                .transpose()?;
            if early
                .as_ref()
                .is_some_and(|run| run.outcome.usage.succeeded())
            {
                return Ok(None);
            }
            let case = self.answered(candidate.clone())?;
            if !(InputFilter {
                answer,
                ..InputFilter::ANY
            })
            .passes(&case)
            {
                return Ok(None);
            }
            let result = match early {
                Some(run) => self.with_fallback(&case, judge::judge(helpers, &run, &case)?)?,
                None => self.result_on(&case)?,
            };
            // A lone reference has just given the answer, so only the clock, the sanitizers and the members are left to ask.
            let has_sanitizers = !problem.is_voted()
                && helpers
                    .first_reference()?
                    .program
                    .language
                    .as_ref()
                    .is_some_and(|it| !it.sanitize.is_empty());
            let is_over_a_limit = matches!(result.verdict, Verdict::Tle | Verdict::Mle);
            let needs_vetting = problem.references.len() > 1
                || is_over_a_limit
                || has_sanitizers
                || self.vetter.may_leave_out();
            let counts = result.verdict.is_failure()
                && !(needs_vetting && self.vetter.doubt(&case, result.verdict)?.is_some());
            Ok(counts.then(|| Arc::new(Counterexample { case, result })))
        };
        self.once(candidate.key(), || {
            Ok(catch_problem(attempt())?.unwrap_or(None))
        })
    }

    pub fn was_valid(&self, candidate: &Case) -> bool {
        self.validity.peek(&candidate.key()) == Some(true)
    }

    /// Returns the failure that was found on a candidate, and forgets it if it is large.
    pub fn take_failure(&self, candidate: &Case) -> Probed {
        let kept = self.results.peek(&candidate.key())?;
        let mut kept = lock(&kept);
        kept.take_if(|found| found.case.size > LARGEST_KEPT)
            .or_else(|| kept.clone())
    }
}
