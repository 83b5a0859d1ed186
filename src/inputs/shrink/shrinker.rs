//! Keeps the best input so far, and tries the candidates that the passes propose.

use super::complexity::complexity;
use super::stop::Result;
use crate::inputs::structure::document::Document;
use crate::threads::parallel;

/// How many single removals the validator may reject before a guess is given up.
const TRIAL_REMOVALS: usize = 8;

/// Judges candidates. An error ends the shrinking, and leaves the best input so far.
pub trait Oracle: Sync {
    fn is_valid(&self, input: &str) -> Result<bool>;

    /// Returns whether an input is valid, and fails as the original does.
    fn fails(&self, input: &str) -> Result<bool>;

    /// Takes note of a candidate whose result was used. The calls come in a fixed order.
    fn considered(&self, input: &str, is_new_best: bool);
}

/// A candidate, with a tag that tells the pass which of its edits made it.
pub struct TaggedInput<T> {
    pub tag: T,
    pub text: String,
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

    /// Repeats `round` until it no longer changes the input.
    pub(super) fn repeat_until_stuck(
        &mut self,
        round: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        loop {
            let before = self.best.clone();
            round(self)?;
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// Applies `work` to each guess about the input. When the input changes, the guesses are made
    /// again, and as many of them are skipped as have been tried.
    pub(super) fn for_each_guess<G>(
        &mut self,
        make_guesses: impl Fn(&Document) -> Vec<G>,
        work: impl Fn(&mut Self, &Document, &G) -> Result<()>,
    ) -> Result<()> {
        let mut tried = 0;
        loop {
            let text = self.best.clone();
            let document = Document::parse(&text);

            for guess in make_guesses(&document).iter().skip(tried) {
                tried += 1;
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

    /// Keeps a candidate if it is simpler and still fails. Returns whether it was kept.
    pub(super) fn try_one(&mut self, candidate: String) -> Result<bool> {
        self.try_in_order(std::iter::once(candidate))
    }

    /// Keeps the first candidate that is simpler and still fails. Returns whether there was one.
    pub(super) fn try_in_order(
        &mut self,
        candidates: impl Iterator<Item = String> + Clone + Send,
    ) -> Result<bool> {
        let tagged = candidates.map(|text| TaggedInput { tag: (), text });
        Ok(self.try_tagged(tagged)?.is_some())
    }

    /// Keeps the first candidate that is simpler and still fails, and returns its tag.
    pub(super) fn try_tagged<T: Send>(
        &mut self,
        candidates: impl Iterator<Item = TaggedInput<T>> + Clone + Send,
    ) -> Result<Option<T>> {
        let oracle = self.oracle;
        let limit = complexity(self.best.as_bytes());
        let simpler = candidates.filter(|candidate| {
            candidate.text.len() < limit.length || complexity(candidate.text.as_bytes()) < limit
        });

        let found = parallel::find_first(simpler.clone(), |candidate| -> Result<_> {
            Ok(oracle.fails(&candidate.text)?.then_some(candidate))
        })?;

        // Other threads may have tried later candidates, but only those up to the first failure
        // count.
        let rejected_count = match &found {
            Some((index, _)) => *index,
            None => usize::MAX,
        };
        for candidate in simpler.take(rejected_count) {
            oracle.considered(&candidate.text, false);
        }

        let Some((_, kept)) = found else {
            return Ok(None);
        };
        oracle.considered(&kept.text, true);
        self.best = kept.text;
        Ok(Some(kept.tag))
    }

    /// Tests a guess cheaply. It picks a few of the `count` items, and returns whether the
    /// validator accepts any of the candidates for them.
    pub(super) fn is_plausible(
        &self,
        count: usize,
        candidates_for: impl Fn(usize) -> Vec<String> + Sync,
    ) -> Result<bool> {
        let oracle = self.oracle;
        let step = count.div_ceil(TRIAL_REMOVALS).max(1);
        let candidates = (0..count).rev().step_by(step).flat_map(&candidates_for);

        let valid = parallel::find_first(candidates, |text| -> Result<_> {
            Ok(oracle.is_valid(&text)?.then_some(text))
        })?;
        Ok(valid.is_some())
    }

    /// Edits as many of `count` items as it can: in large chunks first, and at last one by one.
    ///
    /// `render` gets a mark for each item. It returns the ways to write the input with the marked
    /// items removed or simplified.
    pub(super) fn reduce_items(
        &mut self,
        count: usize,
        render: impl Fn(&[bool]) -> Vec<String> + Sync,
    ) -> Result<()> {
        let mut marks = vec![false; count];

        // Some counts must stay even, so a pair is tried beside each single item.
        let trial = |item: usize| {
            let mut candidates = render(&also_marking(&marks, &[item]));
            candidates.extend(render(&also_marking(
                &marks,
                &[item, item.saturating_sub(1)],
            )));
            candidates
        };
        if count > TRIAL_REMOVALS && !self.is_plausible(count, trial)? {
            return Ok(());
        }

        // The last items go first, because removing them moves no others.
        let mut remaining: Vec<usize> = (0..count).rev().collect();
        let mut chunk_size = count.next_power_of_two();
        while chunk_size > 0 {
            let mut from = 0;
            while let Some(skipped) =
                self.try_chunks(&remaining[from..], chunk_size, &marks, &render)?
            {
                from += skipped;
                let end = remaining.len().min(from + chunk_size);
                for item in remaining.drain(from..end) {
                    marks[item] = true;
                }
            }
            chunk_size /= 2;
        }
        Ok(())
    }

    /// Tries marking each chunk of `items` in turn. Returns the index at which the first chunk that
    /// worked starts.
    fn try_chunks(
        &mut self,
        items: &[usize],
        chunk_size: usize,
        marks: &[bool],
        render: &(impl Fn(&[bool]) -> Vec<String> + Sync),
    ) -> Result<Option<usize>> {
        let candidates = items
            .chunks(chunk_size)
            .enumerate()
            .flat_map(|(index, chunk)| {
                let tag = index * chunk_size;
                let texts = render(&also_marking(marks, chunk));
                texts.into_iter().map(move |text| TaggedInput { tag, text })
            });
        self.try_tagged(candidates)
    }
}

fn also_marking(marks: &[bool], items: &[usize]) -> Vec<bool> {
    let mut marks = marks.to_vec();
    for &item in items {
        marks[item] = true;
    }
    marks
}
