//! Lists the constraints that may explain why a validator rejected an input, from the weakest.

use std::collections::BTreeSet;

use super::bounds::Bounds;
use super::constraint::{Constraint, PairRule, Quota, SiteConstraint};
use super::fill::{MAX_SYMBOLS, partner_of};
use super::literals::CHARACTER_CLASSES;
use super::model::{Field, InputModel};
use super::plan::{Meaning, SiteId};
use super::run_log::{CallSite, Kind, RunLog};

const PAIR_RULES: [PairRule; 5] = [
    PairRule::Unequal,
    PairRule::Distinct,
    PairRule::SimpleGraph,
    PairRule::ConnectedGraph,
    PairRule::RootedGraph,
];
const MAX_PRIME: i64 = 5000;

// How many literals from the validator's source are tried in each role.
const MAX_UPPER_BOUNDS: usize = 6;
const MAX_LENGTHS: usize = 4;
const MAX_ALPHABETS: usize = 3;
const MAX_BANNED_CHARACTERS: usize = 4;
const MAX_SYMBOL_CAPS: usize = 2;

/// A larger number in the source is not tried as the length of a text.
const MAX_GUESSED_LENGTH: i64 = 100;
/// A number in the source may cap the count of a symbol if it is in this range.
const LIKELY_SYMBOL_CAPS: Bounds = Bounds::new(3, 30);
/// A symbol that occurs more often than this in an example is not taken to be counted.
const MAX_RARE_SYMBOL_COUNT: usize = 20;

/// Constraints that are tried together, because one check of the validator may cover them all.
pub type ConstraintGuess = Vec<SiteConstraint>;

/// Returns the guesses for a dry run that failed.
pub fn guess_constraints(
    model: &InputModel,
    failure: &RunLog,
    examples: &[RunLog],
) -> Vec<ConstraintGuess> {
    // The lists that were read just before the failed check come first.
    let split = (failure.blamed_site + 1).min(failure.sites.len());
    let (before, after) = failure.sites.split_at(split);

    let mut guesses = Vec::new();
    for site in before.iter().rev().chain(after) {
        let Some(field) = model.field(site.id) else {
            continue;
        };
        if model.meaning_of(field) != Meaning::Element {
            continue;
        }

        let guesser = ListGuesser {
            model,
            failure,
            examples,
            field,
            site,
            guesses: Vec::new(),
        };
        for constraints in guesser.into_guesses() {
            let guess = not_yet_learnt(model, site.id, constraints);
            if !guess.is_empty() && !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
    }

    // A rule for pairs is weaker than the same rule for one of their numbers, so it goes first.
    guesses.sort_by_key(|guess| {
        !matches!(
            guess[0].constraint,
            Constraint::Pairs(_) | Constraint::OrderedPairs
        )
    });
    guesses
}

fn not_yet_learnt(
    model: &InputModel,
    site: SiteId,
    constraints: Vec<Constraint>,
) -> ConstraintGuess {
    constraints
        .into_iter()
        .map(|constraint| SiteConstraint { site, constraint })
        .filter(|entry| !model.constraints.contains(entry))
        .collect()
}

/// The fewest and the most cells that hold a symbol in any example.
#[derive(Clone, Copy)]
struct SeenCount {
    symbol: i64,
    min: usize,
    max: usize,
}

impl SeenCount {
    fn constraint(&self) -> Constraint {
        symbol_count(
            self.symbol,
            Quota::Between {
                min: self.min,
                max: self.max,
            },
        )
    }
}

fn symbol_count(symbol: i64, quota: Quota) -> Constraint {
    Constraint::SymbolCount { symbol, quota }
}

/// Collects the guesses for one list.
struct ListGuesser<'a> {
    model: &'a InputModel,
    failure: &'a RunLog,
    examples: &'a [RunLog],
    field: &'a Field,
    site: &'a CallSite,
    guesses: Vec<Vec<Constraint>>,
}

impl<'a> ListGuesser<'a> {
    fn into_guesses(mut self) -> Vec<Vec<Constraint>> {
        match self.site.kind {
            Kind::Number => self.guess_for_numbers(),
            Kind::Word | Kind::Line => self.guess_for_texts(),
            Kind::End | Kind::LineEnd => {}
        }
        self.guesses
    }

    fn add(&mut self, constraint: Constraint) {
        self.guesses.push(vec![constraint]);
    }

    fn add_together(&mut self, constraints: impl IntoIterator<Item = Constraint>) {
        self.guesses.push(Vec::from_iter(constraints));
    }

    fn guess_for_numbers(&mut self) {
        let stretch = self.site.stretches[0];
        let bounds = stretch.bounds();

        if partner_of(self.model, self.failure, self.site).is_some() {
            self.add(Constraint::OrderedPairs);
            for rule in PAIR_RULES {
                self.add(Constraint::Pairs(rule));
                self.add_together([Constraint::Pairs(rule), Constraint::OrderedPairs]);
            }
        }

        self.add(Constraint::NonZero);
        self.add(Constraint::Distinct);
        self.add(Constraint::Ascending);
        self.add(Constraint::Descending);
        // With three values, a parity would ban a symbol that may only have to be rare.
        if bounds.value_count() != 3 {
            self.add(Constraint::Parity(0));
            self.add(Constraint::Parity(1));
        }
        self.add_together([Constraint::Distinct, Constraint::Ascending]);
        self.add_together([Constraint::Distinct, Constraint::Descending]);

        for parameter in self.earlier_parameters() {
            self.add(Constraint::AtMost(parameter));
        }
        self.guess_source_lists();

        if self.field.has_fixed_bounds && bounds.value_count() <= MAX_SYMBOLS as u64 {
            self.guess_for_grid(&Vec::from_iter(bounds.low..=bounds.high));
        } else if stretch.count > stretch.lines && stretch.lines > 1 {
            self.add(Constraint::Symmetric);
        }

        self.guess_narrower_bounds(bounds);
        self.guess_allowed_numbers(bounds);
    }

    fn guess_narrower_bounds(&mut self, bounds: Bounds) {
        for low in [1, 2] {
            if low > bounds.low {
                self.add(Constraint::Within(Bounds::new(low, bounds.high)));
            }
        }

        let literals = &self.model.literals.numbers;
        let highs = literals
            .iter()
            .filter(|&&high| high > bounds.low && high < bounds.high);
        for &high in highs.take(MAX_UPPER_BOUNDS) {
            for low in [-high, 0, 1] {
                self.add(Constraint::Within(Bounds::new(low.max(bounds.low), high)));
            }
        }
    }

    /// Guesses that the numbers are primes, are those in the source, or are like those in the
    /// examples.
    fn guess_allowed_numbers(&mut self, bounds: Bounds) {
        let primes = (bounds.low.max(2)..=bounds.high.min(MAX_PRIME))
            .filter(|&number| is_prime(number))
            .collect();

        let mut in_source = self.model.literals.numbers.clone();
        in_source.extend([0, 1]);
        in_source.retain(|&number| bounds.contains(number));

        let mut in_examples = Vec::new();
        for example in self.examples {
            in_examples.extend(example.steps_of(self.site.id).map(|step| step.value));
        }
        let example_bounds = Bounds::around(&in_examples);

        for numbers in [primes, in_source, in_examples] {
            let sorted = BTreeSet::from_iter(numbers);
            if sorted.len() > 1 {
                self.add(Constraint::OneOf(Vec::from_iter(sorted)));
            }
        }
        if let Some(bounds) = example_bounds {
            self.add(Constraint::Within(bounds));
        }
    }

    fn guess_for_texts(&mut self) {
        let field = self.field;
        let literals = &self.model.literals;

        for parameter in self.earlier_parameters() {
            self.add(Constraint::LengthIs(parameter));
        }
        self.add(Constraint::Distinct);
        self.add(Constraint::Ascending);

        if field.has_open_pattern {
            self.guess_alphabets();
        }
        if self.site.alphabet.contains(['(', '[', '{']) {
            self.add(Constraint::Balanced);
        }
        self.guess_letter_counts();
        // If the pattern lists the letters, using fewer of them is a last resort.
        if !field.has_open_pattern {
            self.guess_alphabets();
        }

        self.guess_source_lists();
        self.guess_lengths();

        if !field.example_words.is_empty() {
            self.add(Constraint::LikeExamples);
            self.add_together([Constraint::LikeExamples, Constraint::Distinct]);
            self.add(Constraint::OneOfWords(field.example_words.clone()));
        }
        if !literals.words.is_empty() {
            self.add(Constraint::OneOfWords(literals.words.clone()));
        }
    }

    fn guess_alphabets(&mut self) {
        let literals = &self.model.literals;
        let mut alphabets = vec![literals.characters.clone(), self.field.example_letters()];
        for class in CHARACTER_CLASSES {
            alphabets.push(class.collect());
        }
        for word in literals.words.iter().take(MAX_ALPHABETS) {
            alphabets.push(word.clone().into_bytes());
        }

        for mut letters in alphabets {
            letters.retain(|&letter| self.site.alphabet.contains(char::from(letter)));
            if letters.len() > 1 && letters != self.field.alphabet {
                self.add(Constraint::Letters(letters));
            }
        }
    }

    /// Treats texts of a few letters as a grid. In other texts, a letter can only be banned.
    fn guess_letter_counts(&mut self) {
        let letters = self.model.letters_of(self.field);
        if letters.len() <= MAX_SYMBOLS {
            let symbols: Vec<i64> = letters.iter().map(|&letter| letter.into()).collect();
            self.guess_for_grid(&symbols);
            return;
        }

        for &letter in self
            .model
            .literals
            .characters
            .iter()
            .take(MAX_BANNED_CHARACTERS)
        {
            self.add(symbol_count(letter.into(), Quota::exactly(0)));
        }
    }

    fn guess_lengths(&mut self) {
        let literals = &self.model.literals.numbers;
        let lengths = literals
            .iter()
            .filter(|&&length| length <= MAX_GUESSED_LENGTH);
        for &length in lengths.take(MAX_LENGTHS) {
            self.add(Constraint::LengthWithin(Bounds::new(1, length)));
            self.add(Constraint::LengthWithin(Bounds::new(length, length)));
        }

        let words = &self.field.example_words;
        let example_lengths: Vec<i64> = words.iter().map(|word| word.len() as i64).collect();
        if let Some(bounds) = Bounds::around(&example_lengths) {
            self.add(Constraint::LengthWithin(bounds));
        }
    }

    /// Guesses that the values come from a list that starts on an earlier line.
    fn guess_source_lists(&mut self) {
        for other in self.earlier_sites() {
            let is_earlier_list = other.count > 1 && other.first_line < self.site.first_line;
            if is_earlier_list && other.kind.is_text() == self.site.kind.is_text() {
                self.add(Constraint::Among(other.id));
            }
        }
    }

    fn guess_for_grid(&mut self, symbols: &[i64]) {
        for &symbol in symbols {
            self.add(Constraint::FirstAndLast(symbol));
        }
        self.add(Constraint::Symmetric);
        for &symbol in symbols {
            self.add(Constraint::Border(symbol));
        }

        // The examples seldom have as many of a symbol as the validator allows, so its own numbers
        // are tried before theirs.
        self.guess_symbol_caps(symbols);
        let seen_counts: Vec<SeenCount> = symbols
            .iter()
            .filter_map(|&symbol| self.seen_count(symbol))
            .collect();
        for seen in &seen_counts {
            if seen.max <= MAX_RARE_SYMBOL_COUNT {
                self.add(seen.constraint());
            }
        }

        for &symbol in symbols {
            for parameter in self.earlier_parameters() {
                self.add(symbol_count(symbol, Quota::Size(parameter)));
            }
            for count in [1, 2, 0] {
                self.add(symbol_count(symbol, Quota::exactly(count)));
            }
        }

        // One check may count several symbols. Those may be the ones whose counts never change in
        // the examples, the letters, or all but the first two, which are the floor and the wall.
        let unchanging = seen_counts.iter().filter(|seen| seen.min == seen.max);
        self.add_together(unchanging.map(SeenCount::constraint));

        let exactly_once = |symbol: &i64| symbol_count(*symbol, Quota::exactly(1));
        let letters = symbols
            .iter()
            .filter(|&&symbol| (symbol as u8).is_ascii_alphabetic());
        self.add_together(letters.map(exactly_once));
        self.add_together(symbols.iter().skip(2).map(exactly_once));
    }

    fn guess_symbol_caps(&mut self, symbols: &[i64]) {
        let literals = &self.model.literals.numbers;
        let caps = literals
            .iter()
            .filter(|&&cap| LIKELY_SYMBOL_CAPS.contains(cap));
        for &cap in caps.take(MAX_SYMBOL_CAPS) {
            let cap = cap as usize;
            for &symbol in symbols {
                if self.seen_count(symbol).is_none_or(|seen| seen.max <= cap) {
                    self.add(symbol_count(symbol, Quota::Capped(cap)));
                }
            }
        }
    }

    /// Counts a symbol in the examples, if there are any.
    fn seen_count(&self, symbol: i64) -> Option<SeenCount> {
        let counts: Vec<usize> = self
            .examples
            .iter()
            .map(|example| self.count_in(example, symbol))
            .collect();
        Some(SeenCount {
            symbol,
            min: *counts.iter().min()?,
            max: *counts.iter().max()?,
        })
    }

    fn count_in(&self, example: &RunLog, symbol: i64) -> usize {
        let mut count = 0;
        for step in example.steps_of(self.site.id) {
            if self.site.kind != Kind::Number {
                count += step
                    .text
                    .bytes()
                    .filter(|&byte| i64::from(byte) == symbol)
                    .count();
            } else if step.value == symbol {
                count += 1;
            }
        }
        count
    }

    fn earlier_sites(&self) -> impl Iterator<Item = &'a CallSite> + use<'a> {
        let id = self.site.id;
        self.failure
            .sites
            .iter()
            .take_while(move |site| site.id != id)
    }

    /// Returns the sizes and the parameters that are read before the list.
    fn earlier_parameters(&self) -> Vec<SiteId> {
        let mut parameters = Vec::new();
        for site in self.earlier_sites() {
            if site.kind == Kind::Number
                && let Some(field) = self.model.field(site.id)
                && field.meaning != Meaning::Element
                && !self.model.counts_cases(site.id)
            {
                parameters.push(site.id);
            }
        }
        parameters
    }
}

/// Returns whether a number of at least 2 is prime.
fn is_prime(number: i64) -> bool {
    (2..=number.isqrt()).all(|divisor| number % divisor != 0)
}
