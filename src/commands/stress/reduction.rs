//! Keeps the smallest input that gives one kind of failure, and shrinks inputs towards it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::probe::{Counterexample, Prober};
use crate::cache::Key;
use crate::error::IoResult;
use crate::inputs::shrink;
use crate::inputs::shrink::stop::Result;
use crate::inputs::shrink::{Oracle, Shrinker};
use crate::judge::Case;
use crate::message;
use crate::text::units::{MIB, show_size};
use crate::threads::memo::lock;
use crate::verdict::Verdict;

pub const LARGEST_TO_SHRINK: u64 = 8 * MIB;

pub struct Reduction<'a> {
    prober: &'a Prober<'a>,
    /// The verdict, and for a crash its line.
    wanted: (Verdict, Option<u32>),
    /// The smallest so far, over all starting points.
    best: Mutex<Arc<Counterexample>>,
    /// The valid candidates whose results were used, as a measure of effort that `-j` does not change.
    used: Mutex<HashSet<Key>>,
    /// Whether each run has a runtime to start, which makes it far dearer than asking the reference.
    pub has_slow_runs: bool,
    /// The answers of the failing inputs so far, and how many starting points have been among those.
    answers: Mutex<(HashSet<Key>, usize)>,
}

impl<'a> Reduction<'a> {
    pub fn new(prober: &'a Prober<'a>, first: Arc<Counterexample>, has_slow_runs: bool) -> Self {
        Self {
            prober,
            wanted: (first.result.verdict, first.result.line()),
            best: Mutex::new(first),
            used: Mutex::default(),
            has_slow_runs,
            answers: Mutex::default(),
        }
    }

    pub fn is_wanted(&self, found: &Counterexample) -> bool {
        (found.result.verdict, found.result.line()) == self.wanted
    }

    /// Returns the only answer that is worth a dear run, where unrelated inputs have all failed with that one.
    /// A bound that is off by one fails like that, and nearly every edit changes the answer and so mends it.
    pub fn only_failing_answer(&self) -> Option<Key> {
        let (answers, starts) = &*lock(&self.answers);
        let is_narrow =
            self.has_slow_runs && self.wanted.0 == Verdict::Wa && answers.len() == 1 && *starts > 1;
        answers.iter().next().copied().filter(|_| is_narrow)
    }

    pub fn effort(&self) -> usize {
        lock(&self.used).len()
    }

    pub fn best(&self) -> Arc<Counterexample> {
        Arc::clone(&lock(&self.best))
    }

    pub fn size(&self) -> u64 {
        lock(&self.best).case.size
    }

    pub fn offer(&self, found: Arc<Counterexample>) {
        let complexity = |found: &Counterexample| {
            shrink::complexity(&found.case.input.head(1 << 20).unwrap_or_default()).1
        };
        lock(&self.answers)
            .0
            .extend(Key::of_content(&found.case.answer));
        let mut best = lock(&self.best);
        if found.case.size < best.case.size
            || (found.case.size == best.case.size && complexity(&found) < complexity(&best))
        {
            *best = found;
        }
        self.prober
            .helpers
            .session
            .progress
            .status(&message::shrinking(
                best.result.verdict.code(),
                show_size(best.case.size),
            ));
    }

    /// Shrinks one starting point, and returns the size that it comes to. Polishing is the costly part, so a later one
    /// gets it only if it has come close.
    pub fn shrink(&self, from: &Counterexample, is_first: bool) -> Result<u64> {
        let text = (from.case.size <= LARGEST_TO_SHRINK)
            .then(|| from.case.input.read())
            .transpose()?;
        let Some(text) = text.and_then(|bytes| String::from_utf8(bytes).ok()) else {
            return Ok(from.case.size);
        };
        let mut answers = lock(&self.answers);
        answers.0.insert(Key::of_content(&from.case.answer)?);
        answers.1 += 1;
        drop(answers);
        let oracle = ShrinkOracle {
            reduction: self,
            from: &from.case,
        };
        let mut shrinker = Shrinker::new(text, &oracle);
        shrink::cut(&mut shrinker)?;
        let close = if self.has_slow_runs {
            self.size()
        } else {
            self.size() * 5 / 4
        };
        if is_first || shrinker.best.len() as u64 <= close {
            shrink::polish(&mut shrinker)?;
        }
        Ok(shrinker.best.len() as u64)
    }
}

/// The oracle for the inputs that are made from one test. They keep its set-up.
struct ShrinkOracle<'a> {
    reduction: &'a Reduction<'a>,
    from: &'a Case,
}

impl ShrinkOracle<'_> {
    fn candidate(&self, input: &str) -> IoResult<Case> {
        self.from.derived("shrunk", input.to_owned().into())
    }
}

impl Oracle for ShrinkOracle<'_> {
    fn is_valid(&self, input: &str) -> Result<bool> {
        self.reduction.prober.is_valid(&self.candidate(input)?)
    }

    fn fails(&self, input: &str) -> Result<bool> {
        let found = self.reduction.prober.candidate(
            &self.candidate(input)?,
            self.reduction.wanted.0,
            self.reduction.only_failing_answer(),
        )?;
        Ok(found.is_some_and(|found| self.reduction.is_wanted(&found)))
    }

    fn considered(&self, input: &str, is_new_best: bool) {
        let (Ok(candidate), prober) = (self.candidate(input), self.reduction.prober) else {
            return;
        };
        if prober.was_valid(&candidate) {
            lock(&self.reduction.used).insert(candidate.key());
        }
        if is_new_best && let Some(found) = prober.take_failure(&candidate) {
            self.reduction.offer(found);
        }
    }
}
