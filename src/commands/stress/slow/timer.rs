//! Times a submission on inputs, remembers the slowest, and confirms its failures.
//!
//! A run that ends well is not judged, so the reference need not answer each input.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::cache::Key;
use crate::commands::stress::probe::{Counterexample, Prober};
use crate::commands::stress::search::SearchOptions;
use crate::error::{self, catch_problem};
use crate::inputs::patterns::{Pattern, Patterns, Scale};
use crate::inputs::shrink::stop::Result;
use crate::judge::{self, Case, JudgedRun, TestResult};
use crate::message;
use crate::sandbox::Breach;
use crate::text::units::{millis, show_size, show_time};
use crate::threads::memo::{Memo, lock};
use crate::verdict::Verdict;

/// How many of the slowest inputs are kept, in case the slowest of all proves to be invalid.
const KEPT_INPUTS: usize = 4;

/// What a run cost. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// Whether it timed out in its own language, so that `time` is that of the fallback.
    pub needs_fallback: bool,
    pub time: Duration,
}

#[derive(Clone)]
pub struct Timed {
    pub case: Case,
    pub cost: Cost,
    /// The problem's own tests have none.
    pub pattern: Option<Pattern>,
}

/// A confirmed failure, and the number of cases in its input if that is doubtfully high.
type ConfirmedFailure = (Arc<Counterexample>, Option<usize>);

pub struct Timer<'a> {
    pub prober: &'a Prober<'a>,
    template: &'a Case,
    deadline: Instant,
    max_tries: usize,
    tries: AtomicUsize,
    unconfirmed: AtomicUsize,
    /// The cost of each input that has been run, unless the run failed.
    costs: Memo<Key, Option<Cost>>,
    slowest: Mutex<Vec<Timed>>,
    failure: Mutex<Option<ConfirmedFailure>>,
}

impl<'a> Timer<'a> {
    /// Starts the budget.
    pub fn new(prober: &'a Prober<'a>, template: &'a Case, options: &SearchOptions) -> Self {
        Self {
            prober,
            template,
            deadline: Instant::now() + options.budget,
            max_tries: options.tries,
            tries: AtomicUsize::new(0),
            unconfirmed: AtomicUsize::new(0),
            costs: Memo::default(),
            slowest: Mutex::default(),
            failure: Mutex::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        let has_failure = lock(&self.failure).is_some();
        has_failure || self.tries() >= self.max_tries || Instant::now() >= self.deadline
    }

    pub fn tries(&self) -> usize {
        self.tries.load(Relaxed).min(self.max_tries)
    }

    /// Returns on how many inputs the submission failed, though that proved nothing.
    pub fn unconfirmed_count(&self) -> usize {
        self.unconfirmed.load(Relaxed)
    }

    pub fn failure(&self) -> Option<ConfirmedFailure> {
        lock(&self.failure).clone()
    }

    pub fn slowest_first(&self) -> Vec<Timed> {
        lock(&self.slowest).clone()
    }

    pub fn slowest_pattern(&self) -> Option<Pattern> {
        lock(&self.slowest)
            .iter()
            .find_map(|timed| timed.pattern.clone())
    }

    pub fn time_limit(&self) -> Duration {
        let prober = self.prober;
        let solution = &prober.built.usual.solution;
        prober
            .suite
            .limits(prober.programs.problem, solution)
            .judged
            .time
    }

    pub fn time_test(&self, case: &Case) -> Result<()> {
        if self.take_turn() {
            self.time(case, None)?;
        }
        Ok(())
    }

    /// Returns what a pattern costs, unless it gives no input, the run fails, or the search is over.
    pub fn time_pattern(
        &self,
        patterns: &Patterns,
        pattern: &Pattern,
        scale: Scale,
    ) -> Result<Option<Cost>> {
        if !self.take_turn() {
            return Ok(None);
        }
        match self.make(patterns, pattern, scale)? {
            Some(case) => self.time(&case, Some(pattern)),
            None => Ok(None),
        }
    }

    pub fn make(
        &self,
        patterns: &Patterns,
        pattern: &Pattern,
        scale: Scale,
    ) -> error::Result<Option<Case>> {
        let Some(made) = patterns.make(pattern, scale)? else {
            return Ok(None);
        };
        let mut case = self.template.with_input(&self.template.name, made.input)?;
        case.description = Some(made.description);
        Ok(Some(case))
    }

    /// Returns an input with its answer, if it is valid and the submission passes it.
    pub fn check(&self, timed: &Timed) -> Result<Option<Case>> {
        if self.confirm_failure(&timed.case, timed.pattern.as_ref())? {
            return Ok(None);
        }
        if timed.pattern.is_none() {
            return Ok(Some(timed.case.clone()));
        }
        if !self.prober.was_valid(&timed.case) {
            return Ok(None);
        }
        Ok(catch_problem(self.prober.answer(timed.case.clone()))?.ok())
    }

    /// Runs the submission, and returns what that cost unless it fails.
    pub fn run(&self, case: &Case) -> error::Result<Option<Cost>> {
        let prober = self.prober;
        let mut case = case.clone();
        if prober.programs.problem.interactor.is_some() && !case.has_answer() {
            let Ok(answered) = catch_problem(prober.answer(case))? else {
                return Ok(None);
            };
            case = answered;
        }

        let attempt = prober.built.attempt(|variant| {
            let run = prober.execute(&variant.solution, &case)?;
            let usage = &run.outcome.usage;
            let verdict = if usage.cpu > run.limits.judged.time || usage.breach == Some(Breach::Cpu)
            {
                Verdict::Tle
            } else if usage.succeeded() && usage.memory <= run.limits.judged.memory {
                Verdict::Ac
            } else {
                Verdict::Re
            };
            let result = TestResult {
                cpu_ms: millis(usage.cpu),
                ..TestResult::unmeasured(verdict)
            };
            Ok(JudgedRun::new(&run, result))
        })?;
        let cost = Cost {
            needs_fallback: attempt.variant.is_fallback,
            time: attempt.result.outcome.usage.cpu,
        };
        Ok((attempt.result.result.verdict == Verdict::Ac).then_some(cost))
    }

    /// Counts one more try, unless the search is over.
    fn take_turn(&self) -> bool {
        !self.is_over() && self.tries.fetch_add(1, Relaxed) < self.max_tries
    }

    fn time(&self, case: &Case, pattern: Option<&Pattern>) -> Result<Option<Cost>> {
        let cost = self.costs.try_get(case.input_key, || -> Result<_> {
            let cost = self.run(case)?;
            if cost.is_none() && self.failure().is_none() {
                // It is counted first, so that it is reported even after Ctrl-C.
                self.unconfirmed.fetch_add(1, Relaxed);
                let progress = self.prober.programs.session.progress;
                progress.status(&message::checking_failure(show_size(case.size)));
                if pattern.is_none() || self.has_quick_reference(case)? {
                    self.confirm_failure(case, pattern)?;
                }
            }
            Ok(cost)
        })?;
        if let Some(cost) = cost {
            self.remember(Timed {
                case: case.clone(),
                cost,
                pattern: pattern.cloned(),
            });
        }
        Ok(cost)
    }

    /// Returns whether a reference ends within half of its time limit. Without that no timeout counts,
    /// and waiting for a slow reference's answer would take many times the budget.
    fn has_quick_reference(&self, case: &Case) -> error::Result<bool> {
        let programs = self.prober.programs;
        for source in &programs.problem.references {
            let Ok(reference) = catch_problem(programs.reference(source))? else {
                continue;
            };
            let mut limits = self.prober.suite.limits(programs.problem, &reference);
            limits.enforced.cpu /= 2;
            if judge::execute(programs, &reference, case, limits)?
                .outcome
                .usage
                .breach
                .is_none()
            {
                return Ok(true);
            }
        }
        Ok(programs.problem.references.is_empty())
    }

    /// Judges the submission on an input as `grade` would, and returns whether it fails.
    fn confirm_failure(&self, case: &Case, pattern: Option<&Pattern>) -> Result<bool> {
        let found = match pattern {
            Some(_) => self.prober.try_candidate(case, Verdict::Tle, None)?,
            None => self.prober.try_test(case)?,
        };
        let Some(found) = found else {
            return Ok(false);
        };
        lock(&self.failure).get_or_insert((found, pattern.and_then(Pattern::doubtful_case_count)));
        Ok(true)
    }

    fn remember(&self, timed: Timed) {
        let mut slowest = lock(&self.slowest);
        // A pattern may give the same input as a hard test, and says more about it.
        slowest.retain(|known| known.case.input_key != timed.case.input_key);
        slowest.push(timed);
        slowest.sort_by_key(|timed| Reverse(timed.cost));
        slowest.truncate(KEPT_INPUTS);

        let status = message::slowest_so_far(self.tries(), show_time(slowest[0].cost.time));
        self.prober.programs.session.progress.status(&status);
    }
}
