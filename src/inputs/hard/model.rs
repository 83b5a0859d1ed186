//! What has been learnt of a validator's inputs.

use super::ledger::{ENDLESS, Kind, Ledger, Site};
use super::literals::Literals;
use super::plan::{Meaning, SiteId};

/// A pattern that allows this many characters leaves the choice to the validator's own code.
const OPEN: usize = 90;
const MOST_WORDS: usize = 500;

#[derive(Clone, Default)]
pub struct Model {
    /// The values that an input is made of, in the order in which they first come.
    pub fields: Vec<Field>,
    pub cases: Cases,
    /// What the validator demands beyond each value's own bounds.
    pub conditions: Vec<(SiteId, Constraint)>,
    pub literals: Literals,
}

/// What is known of a site from all the runs that have met it.
#[derive(Clone)]
pub struct Field {
    pub id: SiteId,
    pub kind: Kind,
    pub meaning: Meaning,
    /// Whether a case has one such value.
    pub is_single: bool,
    /// The widest bounds that it has had. A text counts by its length.
    pub low: i64,
    pub high: i64,
    /// Whether its bounds have never changed.
    pub is_fixed: bool,
    /// The characters to make a text of.
    pub alphabet: Vec<u8>,
    /// Whether its pattern allows nearly any character.
    pub is_open: bool,
    /// The texts that it has in the problem's own inputs.
    pub words: Vec<String>,
}

/// How an input says where its cases end.
#[derive(Clone, Default)]
pub enum Cases {
    /// It has one case, or goes on until the validator asks for its end.
    #[default]
    Unmarked,
    Counted(SiteId),
    /// It ends with a line of these values.
    Closed(Vec<(SiteId, Closing)>),
}

#[derive(Clone)]
pub enum Closing {
    Number(i64),
    Word(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constraint {
    Distinct,
    Ascending,
    Descending,
    NonZero,
    /// Each number leaves this remainder when it is halved.
    Parity(i64),
    Within(i64, i64),
    /// Each number is one of these, which are in order.
    OneOf(Vec<i64>),
    /// No number is above a size.
    AtMost(SiteId),
    /// Each value is one of those of an earlier list.
    Among(SiteId),
    /// The number and the one after it on each line go together in this way.
    Pairs(Pairing),
    /// The first of such a pair is the lower.
    Ordered,
    /// A grid's outer cells hold this symbol.
    Border(i64),
    /// The first and the last cell hold this symbol.
    Ends(i64),
    Rare(i64, Quota),
    Symmetric,
    /// Each text is as long as a size says.
    Length(SiteId),
    /// Each text has a length in this range.
    Long(i64, i64),
    Letters(Vec<u8>),
    /// Each text is one of these.
    Words(Vec<String>),
    /// Each text has digits, small letters and capitals where one of the problem's own has them.
    Alike,
    /// Each bracket is closed.
    Balanced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pairing {
    Different,
    /// No pair comes twice, as with points.
    Distinct,
    /// They are the edges of a graph with no loop and no double edge.
    Simple,
    Connected,
    /// They are also led away from the first vertex.
    Rooted,
}

/// How many cells hold a symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quota {
    Between(usize, usize),
    /// This many, or a quarter of the cells where that is fewer.
    Capped(usize),
    Size(SiteId),
}

impl Constraint {
    /// Returns the number that it makes a size of.
    pub fn size(&self) -> Option<SiteId> {
        match *self {
            Self::AtMost(id) | Self::Length(id) | Self::Rare(_, Quota::Size(id)) => Some(id),
            _ => None,
        }
    }
}

impl Model {
    /// Takes in the sites of one more run.
    pub fn note(&mut self, ledger: &Ledger) {
        for site in &ledger.sites {
            if self.field(site.id).is_none() {
                self.fields.push(Field::of(site));
            }
            let field = self.field_mut(site.id);
            for stretch in &site.stretches {
                field.is_fixed &=
                    !site.varies && (stretch.low, stretch.high) == (field.low, field.high);
                (field.low, field.high) =
                    (field.low.min(stretch.low), field.high.max(stretch.high));
            }
        }
    }

    /// Takes in the run that read one of the problem's own inputs.
    pub fn note_example(&mut self, example: &Ledger) {
        self.note(example);
        for field in self.fields.iter_mut().filter(|field| field.kind.is_text()) {
            for step in example.steps_of(field.id) {
                let is_whole = step.text.len() as i64 == step.value && !step.text.is_empty();
                if is_whole && field.words.len() < MOST_WORDS && !field.words.contains(&step.text) {
                    field.words.push(step.text.clone());
                }
            }
            if field.is_open && !field.words.is_empty() {
                field.alphabet = field.seen_letters();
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
            .expect("a site that was noted")
    }

    pub fn conditions_on(&self, id: SiteId) -> impl Iterator<Item = &Constraint> + Clone {
        self.conditions
            .iter()
            .filter(move |(site, _)| *site == id)
            .map(|(_, condition)| condition)
    }

    pub fn meaning_of(&self, field: &Field) -> Meaning {
        let is_made_a_size = self
            .conditions
            .iter()
            .any(|(_, condition)| condition.size() == Some(field.id));
        if is_made_a_size {
            Meaning::Size
        } else {
            field.meaning
        }
    }

    pub fn counts_cases(&self, id: SiteId) -> bool {
        matches!(self.cases, Cases::Counted(count) if count == id)
    }

    pub fn has_cases(&self) -> bool {
        !matches!(self.cases, Cases::Unmarked)
            || self.fields.iter().any(|field| field.kind == Kind::End)
    }

    pub fn closing(&self, id: SiteId) -> Option<&Closing> {
        let Cases::Closed(closings) = &self.cases else {
            return None;
        };
        closings
            .iter()
            .find(|(site, _)| *site == id)
            .map(|(_, closing)| closing)
    }

    /// Returns whether a field says how large an input is: a size, or a text whose length is free.
    pub fn is_dimension(&self, field: &Field) -> bool {
        let sets_length = |it: &Constraint| {
            matches!(
                it,
                Constraint::Length(_) | Constraint::Words(_) | Constraint::Alike
            )
        };
        match field.kind {
            Kind::Number => self.meaning_of(field) == Meaning::Size && !self.counts_cases(field.id),
            Kind::Word | Kind::Line => {
                field.is_fixed
                    && field.low < field.high
                    && !self.conditions_on(field.id).any(sets_length)
            }
            Kind::End | Kind::LineEnd => false,
        }
    }

    /// Returns the lengths that a text may have, where its pattern allows `low` to `high`.
    pub fn lengths(&self, field: &Field, low: i64, high: i64) -> (i64, i64) {
        let stated = self.conditions_on(field.id).filter_map(|it| {
            if let Constraint::Long(low, high) = *it {
                Some((low, high))
            } else {
                None
            }
        });
        // Where nothing states a limit, no text is longer than the problem's own.
        let seen = || {
            field
                .words
                .iter()
                .map(String::len)
                .max()
                .unwrap_or(0)
                .max(8) as i64
        };
        let (low, high) = stated
            .last()
            .unwrap_or_else(|| (low, if high < ENDLESS { high } else { seen() }));
        (low.max(1), high.max(low).max(1))
    }
}

impl Field {
    fn of(site: &Site) -> Self {
        let is_open = site.alphabet.len() >= OPEN;
        Self {
            id: site.id,
            kind: site.kind,
            meaning: Meaning::Value,
            is_single: false,
            low: site.stretches[0].low,
            high: site.stretches[0].high,
            is_fixed: true,
            alphabet: if is_open || site.alphabet.is_empty() {
                (b'a'..=b'z').collect()
            } else {
                site.alphabet.clone().into()
            },
            is_open,
            words: Vec::new(),
        }
    }

    /// Returns the printable characters of its texts in the problem's own inputs.
    pub fn seen_letters(&self) -> Vec<u8> {
        let seen: std::collections::BTreeSet<u8> =
            self.words.iter().flat_map(|word| word.bytes()).collect();
        let letters: Vec<u8> = seen
            .into_iter()
            .filter(|byte| (b' '..=b'~').contains(byte))
            .collect();
        if letters.is_empty() {
            self.alphabet.clone()
        } else {
            letters
        }
    }
}
