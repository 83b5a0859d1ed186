//! The order in which `stress` tries inputs.

use super::probe::{InputFilter, Probed, Prober};
use crate::course::Problem;
use crate::inputs::shrink::stop::Result;
use crate::judge::Case;

/// How many generated inputs come before the large hard tests.
const EARLY_SEEDS: usize = 60;

/// The problem's tests from the smallest up, and then one generated input after another. The large
/// hard tests come only after the first generated inputs, since a small failing input is more
/// useful and costs less.
pub struct InputSequence<'a> {
    pub prober: &'a Prober<'a>,
    pub tests: Vec<&'a Case>,
    pub large_tests: Vec<&'a Case>,
    pub can_generate: bool,
    pub first_seed: u64,
    /// How many inputs may be tried.
    pub len: usize,
}

enum Item<'a> {
    Test(&'a Case),
    Seed(u64),
}

impl InputSequence<'_> {
    fn item(&self, mut index: usize) -> Item<'_> {
        if index < self.tests.len() {
            return Item::Test(self.tests[index]);
        }
        index -= self.tests.len();

        let early_seeds = if self.can_generate { EARLY_SEEDS } else { 0 };
        if index < early_seeds {
            return Item::Seed(self.first_seed + index as u64);
        }
        match self.large_tests.get(index - early_seeds) {
            Some(case) => Item::Test(case),
            None => Item::Seed(self.first_seed + (index - self.large_tests.len()) as u64),
        }
    }

    /// Tries the input at this index, if it passes the filter.
    pub fn probe(&self, index: usize, filter: InputFilter) -> Result<Probed> {
        match self.item(index) {
            Item::Test(case) if !filter.passes(case) => Ok(None),
            Item::Test(case) => self.prober.try_test(case),
            Item::Seed(seed) => self.prober.try_seed(seed, filter),
        }
    }

    /// Returns the name of the input at this index. Its result may have another, since two seeds
    /// that give the same input share one run.
    pub fn name(&self, index: usize) -> String {
        match self.item(index) {
            Item::Test(case) => case.name.clone(),
            Item::Seed(seed) => Problem::name_of_seed(seed),
        }
    }
}
