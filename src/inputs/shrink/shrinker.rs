//! The best input so far, and the ways in which the passes propose simpler ones.

use super::complexity::complexity;
use super::stop::Result;
use crate::inputs::structure::document::Document;
use crate::threads::parallel;

/// How many single removals are tried on the validator before a guess is given up.
const TRIAL_CUTS: usize = 8;

/// Judges candidates. An error ends the shrinking, and leaves the best so far.
pub trait Oracle: Sync {
    fn is_valid(&self, input: &str) -> Result<bool>;
    /// Returns whether it is valid, and fails as the original does.
    fn fails(&self, input: &str) -> Result<bool>;
    /// Takes note of a candidate whose result was used. The calls come in a fixed order.
    fn considered(&self, input: &str, is_new_best: bool);
}

pub struct Shrinker<'a> {
    pub best: String,
    pub(super) oracle: &'a dyn Oracle,
}

impl<'a> Shrinker<'a> {
    pub fn new(input: String, oracle: &'a dyn Oracle) -> Self {
        Self {
            best: input,
            oracle,
        }
    }

    pub(super) fn until_stuck(&mut self, round: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            let before = self.best.clone();
            round(self)?;
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// Applies `work` to each of the guesses about the input, which are made anew after a change.
    pub(super) fn for_each_guess<G>(
        &mut self,
        guess: impl Fn(&Document) -> Vec<G>,
        work: impl Fn(&mut Self, &Document, &G) -> Result<()>,
    ) -> Result<()> {
        let mut done = 0;
        loop {
            let text = self.best.clone();
            let document = Document::parse(&text);
            for guess in guess(&document).iter().skip(done) {
                done += 1;
                work(self, &document, guess)?;
                if self.best != text {
                    break;
                }
            }
            if self.best == text {
                return Ok(());
            }
        }
    }

    /// Takes the first candidate that is simpler and still fails, and gives the tag that it came with.
    pub(super) fn take_first<T: Send>(
        &mut self,
        candidates: impl Iterator<Item = (T, String)> + Clone + Send,
    ) -> Result<Option<T>> {
        let limit = complexity(self.best.as_bytes());
        let simpler = candidates
            .filter(|(_, text)| text.len() < limit.0 || complexity(text.as_bytes()) < limit);
        let oracle = self.oracle;
        let found = parallel::find_first(simpler.clone(), |(tag, text)| {
            oracle
                .fails(&text)
                .map(|fails| fails.then_some((tag, text)))
        })?;
        let passed_over = found.as_ref().map_or(usize::MAX, |(index, _)| *index);
        simpler
            .take(passed_over)
            .for_each(|(_, text)| oracle.considered(&text, false));
        Ok(found.map(|(_, (tag, text))| {
            oracle.considered(&text, true);
            self.best = text;
            tag
        }))
    }

    pub(super) fn take(&mut self, candidate: String) -> Result<bool> {
        Ok(self.take_first([((), candidate)].into_iter())?.is_some())
    }

    /// Returns whether the validator accepts any of a few of the `count` candidates that `make` gives.
    pub(super) fn is_plausible(
        &self,
        count: usize,
        make: impl Fn(usize) -> Vec<String> + Sync,
    ) -> Result<bool> {
        let picks = (0..count).rev().step_by(count.div_ceil(TRIAL_CUTS).max(1));
        let oracle = self.oracle;
        Ok(parallel::find_first(picks.flat_map(&make), |text| {
            oracle.is_valid(&text).map(|is| is.then_some(()))
        })?
        .is_some())
    }

    /// Takes as many of `count` items away as it can: in large blocks first, then one by one.
    /// `without` gives the ways to write the input without the items that are marked.
    pub(super) fn take_away(
        &mut self,
        count: usize,
        without: impl Fn(&[bool]) -> Vec<String> + Sync,
    ) -> Result<()> {
        let mut gone = vec![false; count];
        let also = |gone: &[bool], block: &[usize]| {
            let mut gone = gone.to_vec();
            block.iter().for_each(|&item| gone[item] = true);
            gone
        };
        // Some counts must stay even, so a pair is tried beside each single item.
        let trial = |item: usize| {
            [
                without(&also(&gone, &[item])),
                without(&also(&gone, &[item, item.saturating_sub(1)])),
            ]
            .concat()
        };
        if count > TRIAL_CUTS && !self.is_plausible(count, trial)? {
            return Ok(());
        }
        // From the end, where taking an item moves no other.
        let mut left: Vec<usize> = (0..count).rev().collect();
        let mut size = count.next_power_of_two();
        while size > 0 {
            let mut from = 0;
            loop {
                let blocks = (from..).step_by(size).zip(left[from..].chunks(size));
                let candidates = blocks.flat_map(|(start, block)| {
                    without(&also(&gone, block))
                        .into_iter()
                        .map(move |text| (start, text))
                });
                let Some(start) = self.take_first(candidates)? else {
                    break;
                };
                left.drain(start..left.len().min(start + size))
                    .for_each(|item| gone[item] = true);
                from = start;
            }
            size /= 2;
        }
        Ok(())
    }
}
