//! The order in which `stress` tries inputs.

use std::sync::atomic::AtomicUsize;

use super::probe::{InputFilter, Probed, Prober};
use crate::course::Problem;
use crate::inputs::shrink::stop::Result;
use crate::judge::Case;

/// How many generated inputs come before the large hard tests.
const EARLY_SEEDS: usize = 60;

/// The problem's tests from the smallest up, then one generated input after another. The large hard
/// tests come after the first of those, since a small failing input is worth more and costs less.
pub struct Inputs<'a> {
    pub prober: &'a Prober<'a>,
    pub tests: Vec<&'a Case>,
    pub large: Vec<&'a Case>,
    pub makes_inputs: bool,
    /// Each `--seed` has a million generator seeds to itself, all small enough for an `int`.
    pub first_seed: u64,
    pub end: usize,
    pub done: AtomicUsize,
}

enum Turn<'a> {
    Test(&'a Case),
    Seed(u64),
}

impl Inputs<'_> {
    fn turn(&self, index: usize) -> Turn<'_> {
        let Some(past) = index.checked_sub(self.tests.len()) else {
            return Turn::Test(self.tests[index]);
        };
        let early_seeds = if self.makes_inputs { EARLY_SEEDS } else { 0 };
        match past
            .checked_sub(early_seeds)
            .map(|later| self.large.get(later))
        {
            None => Turn::Seed(self.first_seed + past as u64),
            Some(Some(case)) => Turn::Test(case),
            Some(None) => Turn::Seed(self.first_seed + (past - self.large.len()) as u64),
        }
    }

    pub fn probe(&self, index: usize, filter: InputFilter) -> Result<Probed> {
        match self.turn(index) {
            Turn::Test(case) if !filter.passes(case) => Ok(None),
            Turn::Test(case) => self.prober.test(case),
            Turn::Seed(seed) => self.prober.seed(seed, filter),
        }
    }

    /// Returns an input's own name. Two seeds may give one input, which is then run under only one of theirs.
    pub fn name(&self, index: usize) -> String {
        match self.turn(index) {
            Turn::Test(case) => case.name.clone(),
            Turn::Seed(seed) => Problem::name_of_seed(seed),
        }
    }
}
