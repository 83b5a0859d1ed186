//! What one run of a validator with our header is asked to do. `header/banrye/plan.h` reads it.

use std::io::{BufWriter, Write};

use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::sandbox::spool;

/// The name by which the header knows a call that reads. It holds within one build.
pub type SiteId = i64;

/// The share that stands for the whole of a range.
pub const WHOLE: i64 = 1 << 32;
pub const MARKS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// Checks a given input.
    Read,
    /// Chooses values and goes on past failed conditions, to learn how an input is laid out.
    #[default]
    Survey,
    /// Makes an input.
    Make,
}

#[derive(Default)]
pub struct Plan {
    pub mode: Mode,
    pub seed: u64,
    /// A number without a tape is drawn from 1 to this much more, or from its whole range if this is 0.
    pub spread: i64,
    /// How many times the run may go back and draw again.
    pub patience: i64,
    pub most_bytes: u64,
    /// How many of the first steps to report one by one.
    pub traced: i64,
    /// Numbers that the validator's conditions may be bounded by.
    pub marks: [i64; MARKS],
    pub tapes: Vec<Tape>,
}

/// The values for one call that reads, in order.
#[derive(Clone)]
pub struct Tape {
    pub site: SiteId,
    pub meaning: Meaning,
    pub entries: Entries,
    /// The entry at which it goes on after its last.
    pub loop_from: usize,
}

#[derive(Clone)]
pub enum Entries {
    /// Each is brought within the bounds of its read.
    Numbers(Vec<i64>),
    /// Each is a place in the range of its read, from 0 to [`WHOLE`].
    Shares(Vec<i64>),
    Words(Words),
}

/// What a value is to the input's layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    /// It is one of many.
    #[default]
    Value,
    /// It is read once in a case. If it fails a condition, the nearest value that passes is sought.
    Leader,
    /// It says how many values follow, or how large they may be.
    Size,
}

/// Texts in one buffer, since a list may have a million.
#[derive(Clone, Default)]
pub struct Words {
    starts: Vec<i64>,
    bytes: Vec<u8>,
}

impl Words {
    pub fn push(&mut self, word: &[u8]) {
        self.starts.push(self.bytes.len() as i64);
        self.bytes.extend_from_slice(word);
        self.bytes.push(0);
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn get(&self, index: usize) -> &[u8] {
        let end = self
            .starts
            .get(index + 1)
            .map_or(self.bytes.len(), |&start| start as usize);
        &self.bytes[self.starts[index] as usize..end - 1]
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Words {
    fn from_iter<I: IntoIterator<Item = T>>(words: I) -> Self {
        let mut all = Self::default();
        words.into_iter().for_each(|word| all.push(word.as_ref()));
        all
    }
}

impl Tape {
    pub fn new(site: SiteId, meaning: Meaning, entries: Entries) -> Self {
        Self {
            site,
            meaning,
            entries,
            loop_from: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.parts().1.len()
    }

    /// Returns the same tape, which now repeats only its last entry.
    #[must_use]
    pub fn held(self) -> Self {
        Self {
            loop_from: self.len().saturating_sub(1),
            ..self
        }
    }

    fn parts(&self) -> (i64, &[i64], &[u8]) {
        match &self.entries {
            Entries::Numbers(numbers) => (0, numbers, &[]),
            Entries::Shares(shares) => (1, shares, &[]),
            Entries::Words(words) => (2, &words.starts, &words.bytes),
        }
    }
}

impl Plan {
    /// Returns the plan as the validator's standard input. An input to be read comes after it.
    pub fn encode(self, input: &Blob) -> IoResult<Blob> {
        let mut out = BufWriter::new(spool::empty()?);
        let write = |out: &mut BufWriter<_>, words: &[i64]| {
            words
                .iter()
                .try_for_each(|word| out.write_all(&word.to_ne_bytes()))
        };
        let tapes: Vec<_> = self.tapes.iter().filter(|tape| tape.len() > 0).collect();
        write(
            &mut out,
            &[
                self.mode as i64,
                self.seed as i64,
                self.spread,
                self.patience,
                self.most_bytes as i64,
                self.traced,
            ],
        )?;
        write(&mut out, &self.marks)?;
        write(&mut out, &[tapes.len() as i64])?;
        for tape in tapes {
            let (kind, numbers, text) = tape.parts();
            let padded = text.len().div_ceil(8);
            write(
                &mut out,
                &[
                    tape.site,
                    kind,
                    tape.meaning as i64,
                    numbers.len() as i64,
                    tape.loop_from as i64,
                    padded as i64,
                ],
            )?;
            write(&mut out, numbers)?;
            out.write_all(text)?;
            out.write_all(&[0; 8][..padded * 8 - text.len()])?;
        }
        input.write_to(&mut out)?;
        Blob::from_file(out.into_inner().map_err(|error| error.into_error())?)
    }
}
