//! Holds what has been learnt about a validator's inputs.

use std::collections::BTreeSet;

use super::bounds::Bounds;
use super::constraint::{Constraint, SiteConstraint};
use super::literals::{Literals, PRINTABLE};
use super::plan::{Meaning, SiteId};
use super::run_log::{CallSite, ENDLESS, Kind, RunLog};

/// A pattern that allows this many characters leaves the real check to the validator's own code.
const MIN_OPEN_ALPHABET_SIZE: usize = 90;
const MAX_EXAMPLE_WORDS: usize = 500;
/// A text with no stated limit may be this long, even if those in the examples are shorter.
const ASSUMED_TEXT_LENGTH: usize = 8;

#[derive(Clone, Default)]
pub struct InputModel {
    /// One for each call site, in the order in which they first read.
    pub fields: Vec<Field>,
    pub cases: Cases,
    pub constraints: Vec<SiteConstraint>,
    pub literals: Literals,
}

/// What is known about one call site, from all the runs that reached it.
#[derive(Clone)]
pub struct Field {
    pub id: SiteId,
    pub kind: Kind,
    pub meaning: Meaning,
    pub is_once_per_case: bool,
    /// The widest bounds that it has had. For a text they bound the length.
    pub bounds: Bounds,
    /// Whether its bounds were the same at every read.
    pub has_fixed_bounds: bool,
    /// The characters to make a text of.
    pub alphabet: Vec<u8>,
    /// Whether its pattern allows nearly any character.
    pub has_open_pattern: bool,
    /// The texts that it read in the examples, which are the problem's own inputs.
    pub example_words: Vec<String>,
}

/// How an input says where its cases end.
#[derive(Clone, Default)]
pub enum Cases {
    /// It has one case, or goes on until the end of the file.
    #[default]
    Unmarked,
    /// This call site reads the number of cases.
    Counted(SiteId),
    /// A line with these values follows the last case.
    EndedBy(Vec<SiteSentinel>),
}

#[derive(Clone)]
pub struct SiteSentinel {
    pub site: SiteId,
    pub sentinel: Sentinel,
}

/// A value that ends an input, such as `0` or `END`.
#[derive(Clone)]
pub enum Sentinel {
    Number(i64),
    Word(String),
}

impl InputModel {
    /// Adds the call sites of one more run, and widens the bounds of those that are known.
    pub fn record(&mut self, log: &RunLog) {
        for site in &log.sites {
            if self.field(site.id).is_none() {
                self.fields.push(Field::new(site));
            }

            let field = self.field_mut(site.id);
            for stretch in &site.stretches {
                if site.varies || stretch.bounds() != field.bounds {
                    field.has_fixed_bounds = false;
                }
                field.bounds = field.bounds.union(stretch.bounds());
            }
        }
    }

    /// Records a run that read one of the problem's own inputs, and keeps its texts.
    pub fn record_example(&mut self, example: &RunLog) {
        self.record(example);
        for field in &mut self.fields {
            if field.kind.is_text() {
                field.record_example_words(example);
            }
        }
    }

    pub fn field(&self, id: SiteId) -> Option<&Field> {
        self.fields.iter().find(|field| field.id == id)
    }

    pub fn field_mut(&mut self, id: SiteId) -> &mut Field {
        self.fields
            .iter_mut()
            .find(|field| field.id == id)
            .expect("a call site that was recorded")
    }

    pub fn add_constraint(&mut self, site: SiteId, constraint: Constraint) {
        self.constraints.push(SiteConstraint { site, constraint });
    }

    /// Returns the constraints on a call site, in the order in which they were learnt.
    pub fn constraints_on(&self, site: SiteId) -> impl Iterator<Item = &Constraint> {
        self.constraints
            .iter()
            .filter(move |entry| entry.site == site)
            .map(|entry| &entry.constraint)
    }

    /// Returns a field's meaning. A number that any constraint uses as a size is one.
    pub fn meaning_of(&self, field: &Field) -> Meaning {
        let is_used_as_size = self
            .constraints
            .iter()
            .any(|entry| entry.constraint.size() == Some(field.id));
        if is_used_as_size {
            Meaning::Size
        } else {
            field.meaning
        }
    }

    pub fn counts_cases(&self, site: SiteId) -> bool {
        matches!(self.cases, Cases::Counted(count) if count == site)
    }

    /// Returns whether an input can have several cases.
    pub fn has_cases(&self) -> bool {
        !matches!(self.cases, Cases::Unmarked)
            || self.fields.iter().any(|field| field.kind == Kind::End)
    }

    /// Returns the value that a call site reads after the last case, if it reads one.
    pub fn sentinel(&self, site: SiteId) -> Option<&Sentinel> {
        let Cases::EndedBy(line) = &self.cases else {
            return None;
        };
        let entry = line.iter().find(|entry| entry.site == site)?;
        Some(&entry.sentinel)
    }

    /// Returns how many reads a field makes in an input of one case, if a case has one value of it.
    pub fn reads_for_single_value(&self, site: SiteId) -> usize {
        if self.sentinel(site).is_some() { 2 } else { 1 }
    }

    /// Returns whether a field decides how large a case is. A size does, and so does a text whose
    /// length is free.
    pub fn is_dimension(&self, field: &Field) -> bool {
        match field.kind {
            Kind::Number => self.meaning_of(field) == Meaning::Size && !self.counts_cases(field.id),
            Kind::Word | Kind::Line => {
                field.has_fixed_bounds
                    && field.bounds.low < field.bounds.high
                    && !self.constraints_on(field.id).any(Constraint::fixes_length)
            }
            Kind::End | Kind::LineEnd => false,
        }
    }

    /// Returns the lengths that a text may have, given those that its pattern allows.
    pub fn text_lengths(&self, field: &Field, by_pattern: Bounds) -> Bounds {
        let mut lengths = by_pattern;
        if lengths.high >= ENDLESS {
            lengths.high = field.longest_example_word().max(ASSUMED_TEXT_LENGTH) as i64;
        }
        for constraint in self.constraints_on(field.id) {
            if let Constraint::LengthWithin(learnt) = *constraint {
                lengths = learnt;
            }
        }

        lengths.low = lengths.low.max(1);
        lengths.non_empty()
    }

    /// Returns the characters that a text may have. The latest constraint on them counts.
    pub fn letters_of<'a>(&'a self, field: &'a Field) -> &'a [u8] {
        let mut letters = &field.alphabet;
        for constraint in self.constraints_on(field.id) {
            if let Constraint::Letters(learnt) = constraint {
                letters = learnt;
            }
        }
        letters
    }
}

impl Field {
    fn new(site: &CallSite) -> Self {
        let has_open_pattern = site.alphabet.len() >= MIN_OPEN_ALPHABET_SIZE;
        let alphabet = if has_open_pattern || site.alphabet.is_empty() {
            (b'a'..=b'z').collect()
        } else {
            site.alphabet.clone().into_bytes()
        };

        Self {
            id: site.id,
            kind: site.kind,
            meaning: Meaning::Element,
            is_once_per_case: false,
            bounds: site.first_bounds(),
            has_fixed_bounds: true,
            alphabet,
            has_open_pattern,
            example_words: Vec::new(),
        }
    }

    fn record_example_words(&mut self, example: &RunLog) {
        for step in example.steps_of(self.id) {
            let is_whole = step.text.len() as i64 == step.value && !step.text.is_empty();
            let has_room = self.example_words.len() < MAX_EXAMPLE_WORDS;
            if is_whole && has_room && !self.example_words.contains(&step.text) {
                self.example_words.push(step.text.clone());
            }
        }

        if self.has_open_pattern && !self.example_words.is_empty() {
            self.alphabet = self.example_letters();
        }
    }

    fn longest_example_word(&self) -> usize {
        self.example_words
            .iter()
            .map(String::len)
            .max()
            .unwrap_or(0)
    }

    /// Returns the printable characters of its texts in the examples, or else its alphabet.
    pub fn example_letters(&self) -> Vec<u8> {
        let letters: BTreeSet<u8> = self
            .example_words
            .iter()
            .flat_map(|word| word.bytes())
            .filter(|byte| PRINTABLE.contains(byte))
            .collect();
        if letters.is_empty() {
            self.alphabet.clone()
        } else {
            Vec::from_iter(letters)
        }
    }
}
