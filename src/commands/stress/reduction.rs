//! Keeps the smallest input that gives one kind of failure, and shrinks inputs towards it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::probe::{Counterexample, Prober};
use crate::cache::Key;
use crate::error::IoResult;
use crate::inputs::shrink::stop::Result;
use crate::inputs::shrink::{self, Oracle, Shrinker};
use crate::judge::Case;
use crate::message;
use crate::text::units::{MIB, show_size};
use crate::threads::memo::lock;
use crate::verdict::Verdict;

pub const MAX_SHRINKABLE_SIZE: u64 = 8 * MIB;

pub struct Reduction<'a> {
    prober: &'a Prober<'a>,
    /// The failure to keep: its verdict, and for a crash its line.
    verdict: Verdict,
    line: Option<u32>,
    /// The smallest failing input so far, over all starting points.
    best: Mutex<Arc<Counterexample>>,
    /// The valid candidates whose results were used. Their number measures the effort in a way that
    /// `-j` does not change.
    used_candidates: Mutex<HashSet<Key>>,
    /// Whether each run has a runtime to start, which costs far more than asking the reference.
    pub has_slow_runs: bool,
    failures: Mutex<FailuresSeen>,
}

#[derive(Default)]
struct FailuresSeen {
    /// The right answers of the failing inputs so far.
    answers: HashSet<Key>,
    /// How many of those inputs were starting points, and so unrelated to each other.
    starting_points: usize,
}

impl<'a> Reduction<'a> {
    pub fn new(prober: &'a Prober<'a>, first: Arc<Counterexample>, has_slow_runs: bool) -> Self {
        Self {
            prober,
            verdict: first.result.verdict,
            line: first.result.line(),
            best: Mutex::new(first),
            used_candidates: Mutex::default(),
            has_slow_runs,
            failures: Mutex::default(),
        }
    }

    pub fn is_same_failure(&self, found: &Counterexample) -> bool {
        found.result.verdict == self.verdict && found.result.line() == self.line
    }

    /// Returns the answer that several unrelated failing inputs all have, if the runs are slow. Then
    /// only inputs with that answer are worth a run.
    ///
    /// An off-by-one bound fails like that: a program that allows 11 moves is wrong only where the
    /// answer is "impossible", and nearly every edit changes the answer.
    pub fn only_failing_answer(&self) -> Option<Key> {
        let failures = lock(&self.failures);
        let is_narrow = failures.answers.len() == 1 && failures.starting_points > 1;
        if !self.has_slow_runs || self.verdict != Verdict::Wa || !is_narrow {
            return None;
        }
        failures.answers.iter().next().copied()
    }

    pub fn effort(&self) -> usize {
        lock(&self.used_candidates).len()
    }

    pub fn best(&self) -> Arc<Counterexample> {
        Arc::clone(&lock(&self.best))
    }

    pub fn best_size(&self) -> u64 {
        lock(&self.best).case.size
    }

    /// Takes a counterexample as the best if it is smaller, or as small and simpler.
    pub fn offer(&self, found: Arc<Counterexample>) {
        if let Ok(answer) = Key::of_content(&found.case.answer) {
            lock(&self.failures).answers.insert(answer);
        }
        let complexity =
            |case: &Case| shrink::complexity(&case.input.head(MIB).unwrap_or_default()).ranks;
        let mut best = lock(&self.best);
        let is_as_small = found.case.size == best.case.size;
        if found.case.size < best.case.size
            || (is_as_small && complexity(&found.case) < complexity(&best.case))
        {
            *best = found;
        }
        let status = message::shrinking(best.result.verdict.code(), show_size(best.case.size));
        self.prober.programs.session.progress.status(&status);
    }

    /// Shrinks one starting point, and returns the size that it comes to.
    pub fn shrink(&self, start: &Counterexample, is_first: bool) -> Result<u64> {
        let case = &start.case;
        if case.size > MAX_SHRINKABLE_SIZE {
            return Ok(case.size);
        }
        let Ok(text) = String::from_utf8(case.input.read()?) else {
            return Ok(case.size);
        };
        self.note_starting_point(case)?;

        let oracle = ShrinkOracle {
            reduction: self,
            start: case,
        };
        let mut shrinker = Shrinker::new(text, &oracle);
        if let Some(bounds) = &self.prober.programs.problem.bounds {
            shrink::shrink_arguments(&mut shrinker, bounds)?;
            return Ok(shrinker.best.len() as u64);
        }

        shrink::remove_parts(&mut shrinker)?;
        // Simplifying is the costly part, so a later starting point gets it only if it has come close.
        let close_size = if self.has_slow_runs {
            self.best_size()
        } else {
            self.best_size() * 5 / 4
        };
        if is_first || shrinker.best.len() as u64 <= close_size {
            shrink::simplify(&mut shrinker)?;
        }
        Ok(shrinker.best.len() as u64)
    }

    fn note_starting_point(&self, case: &Case) -> IoResult<()> {
        let mut failures = lock(&self.failures);
        failures.answers.insert(Key::of_content(&case.answer)?);
        failures.starting_points += 1;
        Ok(())
    }
}

/// Answers the shrinker's questions about the inputs that it makes from one starting point.
struct ShrinkOracle<'a> {
    reduction: &'a Reduction<'a>,
    start: &'a Case,
}

impl ShrinkOracle<'_> {
    fn candidate(&self, input: &str) -> IoResult<Case> {
        self.start.with_input("shrunk", input.to_owned().into())
    }
}

impl Oracle for ShrinkOracle<'_> {
    fn is_valid(&self, input: &str) -> Result<bool> {
        self.reduction.prober.is_valid(&self.candidate(input)?)
    }

    fn fails(&self, input: &str) -> Result<bool> {
        let reduction = self.reduction;
        let candidate = self.candidate(input)?;
        let found = reduction.prober.try_candidate(
            &candidate,
            reduction.verdict,
            reduction.only_failing_answer(),
        )?;
        Ok(found.is_some_and(|found| reduction.is_same_failure(&found)))
    }

    fn considered(&self, input: &str, is_new_best: bool) {
        let Ok(candidate) = self.candidate(input) else {
            return;
        };
        let prober = self.reduction.prober;
        if prober.was_valid(&candidate) {
            lock(&self.reduction.used_candidates).insert(candidate.key());
        }
        if is_new_best && let Some(found) = prober.take_failure(&candidate) {
            self.reduction.offer(found);
        }
    }
}
