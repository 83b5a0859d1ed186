//! Finds the programs that share the most rare passages, in a time that grows with their number.
//!
//! A passage weighs 1 if only two authors have it, and next to nothing if everybody has. The
//! similarity of two programs is the share of the lighter one's weight that the other has too.

use std::collections::{BTreeSet, HashMap};

use super::passages::PassageHash;

/// A program counts as having at least this weight. So one that is short, or is made of what
/// everybody writes, is like no other.
const MIN_WEIGHT: f64 = 80.0;
/// Each program is compared with at most this many others, which share the most with it.
const MAX_PARTNERS: usize = 20;
/// Among the programs that have a passage, each meets this many on either side. That is all of them
/// for a rare passage, and still links up a large group that shares everything.
const MAX_NEIGHBOURS: usize = 10;

pub struct RankedProgram {
    /// Programs are compared only with those of the same problem.
    pub problem: usize,
    /// All attempts of one author at one problem have the same number, and no other program has it.
    pub author: usize,
    /// Its passages in ascending order, each once.
    pub passages: Vec<PassageHash>,
}

pub struct Ranking<'a> {
    programs: &'a [RankedProgram],
    /// Each passage with the index of a program that has it. Those of one passage are together, and
    /// among them those of one problem.
    holders: Vec<(PassageHash, u32)>,
    /// The weight of each passage of each program, in the order of its passages.
    weights: Vec<Vec<f32>>,
}

impl<'a> Ranking<'a> {
    /// The programs must be sorted by problem, and then by author. A passage is rare among all of
    /// them, so a template that somebody uses for every problem weighs less.
    pub fn new(programs: &'a [RankedProgram]) -> Self {
        let mut holders = Vec::new();
        for (index, program) in (0..).zip(programs) {
            holders.extend(program.passages.iter().map(|&passage| (passage, index)));
        }
        holders.sort_unstable();

        let all_authors = programs.chunk_by(|a, b| a.author == b.author).count();
        let rarity = |authors: usize| ((all_authors + 1) as f32 / authors.max(2) as f32).ln();
        let author_of = |holder: &(PassageHash, u32)| programs[holder.1 as usize].author;
        let mut weights = vec![Vec::new(); programs.len()];
        for group in holders.chunk_by(|a, b| a.0 == b.0) {
            let authors = group.chunk_by(|a, b| author_of(a) == author_of(b)).count();
            let weight = rarity(authors) / rarity(2);
            for &(_, index) in group {
                weights[index as usize].push(weight);
            }
        }
        Self {
            programs,
            holders,
            weights,
        }
    }

    /// Returns the pairs of different authors' programs that are worth comparing.
    pub fn likely_pairs(&self) -> BTreeSet<[usize; 2]> {
        let mut pairs = BTreeSet::new();
        for index in 0..self.programs.len() {
            for partner in self.likely_partners(index) {
                pairs.insert([index.min(partner), index.max(partner)]);
            }
        }
        pairs
    }

    fn likely_partners(&self, index: usize) -> Vec<usize> {
        let program = &self.programs[index];
        let mut shared: HashMap<usize, f32> = HashMap::new();
        for (&passage, weight) in program.passages.iter().zip(&self.weights[index]) {
            let position = self
                .holders
                .partition_point(|holder| *holder < (passage, index as u32));
            let start = position.saturating_sub(MAX_NEIGHBOURS);
            let end = self.holders.len().min(position + MAX_NEIGHBOURS + 1);
            for &(other_passage, other) in &self.holders[start..end] {
                let other_program = &self.programs[other as usize];
                if other_passage == passage
                    && other_program.problem == program.problem
                    && other_program.author != program.author
                {
                    *shared.entry(other as usize).or_default() += weight;
                }
            }
        }

        let mut partners = Vec::from_iter(shared);
        partners.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        partners.truncate(MAX_PARTNERS);
        partners.into_iter().map(|(partner, _)| partner).collect()
    }

    /// Returns a number from 0 to 1.
    pub fn similarity(&self, [one, other]: [usize; 2]) -> f64 {
        let mut shared = 0.0;
        for (passage, &weight) in self.programs[one].passages.iter().zip(&self.weights[one]) {
            if self.programs[other].passages.binary_search(passage).is_ok() {
                shared += f64::from(weight);
            }
        }
        let total =
            |index: usize| -> f64 { self.weights[index].iter().copied().map(f64::from).sum() };
        shared / total(one).min(total(other)).max(MIN_WEIGHT)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    fn class(passages_of: impl Fn(u64) -> [Range<u64>; 2]) -> Vec<RankedProgram> {
        let program = |author: u64| RankedProgram {
            problem: 0,
            author: author as usize,
            passages: passages_of(author).into_iter().flatten().collect(),
        };
        (0..60).map(program).collect()
    }

    fn own(author: u64) -> Range<u64> {
        1000 * (author + 1)..1000 * (author + 1) + 200
    }

    #[test]
    fn what_everybody_has_counts_for_little_and_what_two_have_for_much() {
        let programs = class(|author| [0..900, own(if author == 47 { 3 } else { author })]);
        let ranking = Ranking::new(&programs);
        let mut pairs = ranking.likely_pairs();
        pairs.retain(|&pair| ranking.similarity(pair) > 0.1);
        assert_eq!(Vec::from_iter(pairs), [[3, 47]]);
        assert_eq!(ranking.similarity([3, 47]), 1.0);
    }

    #[test]
    fn everybody_in_a_large_group_with_one_program_is_in_a_pair() {
        let programs = class(|author| [0..0, own(if author % 3 == 0 { 0 } else { author })]);
        let paired: BTreeSet<_> = Ranking::new(&programs)
            .likely_pairs()
            .into_iter()
            .flatten()
            .collect();
        assert_eq!(paired, (0..60).step_by(3).collect());
    }
}
