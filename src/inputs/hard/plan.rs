//! Holds what one run of a validator is asked to do, and encodes it for `header/banrye/plan.h`.

use std::io::{self, BufWriter, Write};

use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::sandbox::spool;

/// Identifies a call in the validator's code that reads. It is valid for one build only.
pub type SiteId = i64;

/// The fraction that stands for the top of a range.
pub const WHOLE_RANGE: i64 = 1 << 32;
/// The two answers for a call that asks whether the input or the line ends.
pub const GOES_ON: i64 = 0;
pub const ENDS_HERE: i64 = 1;
/// The header has a constant of the same name, and the two must be equal.
pub const LIKELY_BOUND_COUNT: usize = 4;
/// An encoded plan is a series of integers of this size, so texts are padded to a multiple of it.
const INTEGER_SIZE: usize = size_of::<i64>();

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// Checks a given input.
    Read,
    /// Chooses values and carries on past failed checks. It gives a log, but no input.
    #[default]
    DryRun,
    /// Chooses values and writes them as an input.
    Generate,
}

#[derive(Default)]
pub struct Plan {
    pub mode: Mode,
    pub seed: u64,
    /// A number that has no planned values is drawn from 1 to `1 + spread`. If this is 0, it is
    /// drawn from its whole range.
    pub spread: i64,
    /// How many times the run may go back and draw again after a failed check.
    pub max_retries: i64,
    pub max_bytes: u64,
    /// How many of the first steps the log reports one by one.
    pub traced_steps: i64,
    /// Numbers from the validator's source, which are tried when a check rejects a size.
    pub likely_bounds: [i64; LIKELY_BOUND_COUNT],
    pub values: Vec<PlannedValues>,
}

/// The values that one call site is to choose, in order.
#[derive(Clone)]
pub struct PlannedValues {
    pub site: SiteId,
    pub meaning: Meaning,
    pub entries: Entries,
    /// The index of the entry that follows the last one.
    pub loop_from: usize,
}

#[derive(Clone)]
pub enum Entries {
    /// Each is clamped to the bounds of its read.
    Numbers(Vec<i64>),
    /// Each is a position between the bounds of its read, from 0 to [`WHOLE_RANGE`].
    Fractions(Vec<i64>),
    Words(WordList),
}

/// The part that a value plays in an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    /// It is one of many, as in a list.
    #[default]
    Element,
    /// It is read once in a case. If it fails a check, the header seeks the nearest value that
    /// passes.
    Parameter,
    /// It is a parameter that says how many values follow, or how large they may be.
    Size,
}

/// Texts that share one buffer, because a list may have a million of them.
#[derive(Clone, Default)]
pub struct WordList {
    starts: Vec<i64>,
    /// The texts, each followed by a zero byte.
    bytes: Vec<u8>,
}

impl WordList {
    pub fn push(&mut self, word: &[u8]) {
        self.starts.push(self.bytes.len() as i64);
        self.bytes.extend_from_slice(word);
        self.bytes.push(0);
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn get(&self, index: usize) -> &[u8] {
        let start = self.starts[index] as usize;
        let next_start = match self.starts.get(index + 1) {
            Some(&next_start) => next_start as usize,
            None => self.bytes.len(),
        };
        &self.bytes[start..next_start - 1]
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for WordList {
    fn from_iter<I: IntoIterator<Item = T>>(words: I) -> Self {
        let mut list = Self::default();
        for word in words {
            list.push(word.as_ref());
        }
        list
    }
}

impl Entries {
    /// Returns the number of this variant in the header's enum of the same name.
    fn tag(&self) -> i64 {
        match self {
            Self::Numbers(_) => 0,
            Self::Fractions(_) => 1,
            Self::Words(_) => 2,
        }
    }

    /// Returns one integer for each entry. For a word, that is its offset in [`Self::text`].
    fn integers(&self) -> &[i64] {
        match self {
            Self::Numbers(integers) | Self::Fractions(integers) => integers,
            Self::Words(words) => &words.starts,
        }
    }

    fn text(&self) -> &[u8] {
        match self {
            Self::Numbers(_) | Self::Fractions(_) => &[],
            Self::Words(words) => &words.bytes,
        }
    }
}

impl PlannedValues {
    /// Returns values that start again from the first when they run out.
    pub fn new(site: SiteId, meaning: Meaning, entries: Entries) -> Self {
        Self {
            site,
            meaning,
            entries,
            loop_from: 0,
        }
    }

    pub fn elements(site: SiteId, entries: Entries) -> Self {
        Self::new(site, Meaning::Element, entries)
    }

    /// Returns the same values, which now repeat only the last when they run out.
    #[must_use]
    pub fn repeating_last(self) -> Self {
        Self {
            loop_from: self.len().saturating_sub(1),
            ..self
        }
    }

    fn len(&self) -> usize {
        self.entries.integers().len()
    }

    fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let text = self.entries.text();
        let padded_length = text.len().next_multiple_of(INTEGER_SIZE);
        let header = [
            self.site,
            self.entries.tag(),
            self.meaning as i64,
            self.len() as i64,
            self.loop_from as i64,
            (padded_length / INTEGER_SIZE) as i64,
        ];

        write_integers(out, &header)?;
        write_integers(out, self.entries.integers())?;
        out.write_all(text)?;
        out.write_all(&[0; INTEGER_SIZE][..padded_length - text.len()])
    }
}

impl Plan {
    /// Returns the plan as the validator's standard input.
    pub fn encode(self) -> IoResult<Blob> {
        self.encode_with_input(&Blob::default())
    }

    /// Returns the plan, followed by an input for the validator to read.
    pub fn encode_with_input(mut self, input: &Blob) -> IoResult<Blob> {
        self.values.retain(|values| values.len() > 0);
        let settings = [
            self.mode as i64,
            self.seed as i64,
            self.spread,
            self.max_retries,
            self.max_bytes as i64,
            self.traced_steps,
        ];

        let mut out = BufWriter::new(spool::empty()?);
        write_integers(&mut out, &settings)?;
        write_integers(&mut out, &self.likely_bounds)?;
        write_integers(&mut out, &[self.values.len() as i64])?;
        for values in &self.values {
            values.write_to(&mut out)?;
        }
        input.write_to(&mut out)?;

        let file = out.into_inner().map_err(|error| error.into_error())?;
        Blob::from_file(file)
    }
}

fn write_integers(out: &mut impl Write, integers: &[i64]) -> io::Result<()> {
    for integer in integers {
        out.write_all(&integer.to_ne_bytes())?;
    }
    Ok(())
}
