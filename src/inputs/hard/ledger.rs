//! What one run of a validator read and checked. `header/banrye/ledger.h` writes it.

use serde::Deserialize;

use super::plan::SiteId;

/// What each condition that fails at all adds to [`Ledger::faults`]. The share of its checks that
/// fail is added too, in thousandths.
pub const FAULT: u64 = 1_000_000;
/// The length of a text whose pattern sets no limit.
pub const ENDLESS: i64 = 1_000_000_000;

#[derive(Clone, Default, Deserialize)]
pub struct Ledger {
    pub end: Ending,
    /// How many values were read.
    pub steps: u64,
    pub bytes: u64,
    pub faults: u64,
    /// The index of the site that was read last before the first failed condition.
    pub blamed: usize,
    /// How many values in lists are not those of their tapes.
    pub deviations: u64,
    /// Whether the validator numbered cases.
    pub has_cases: bool,
    /// The sites, in the order in which each was first read.
    pub sites: Vec<Site>,
    pub trace: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Accepted,
    Rejected,
    TooLarge,
    #[default]
    Crashed,
}

/// One call in the validator's code that reads.
#[derive(Clone, Deserialize)]
pub struct Site {
    #[serde(rename = "key")]
    pub id: SiteId,
    pub kind: Kind,
    pub name: String,
    /// The printable characters that a text's pattern allows.
    pub alphabet: String,
    /// A number is counted in units of its last decimal.
    pub decimals: u32,
    pub count: usize,
    pub first_line: u64,
    /// Whether its bounds change within a stretch.
    pub varies: bool,
    pub reached_low: bool,
    pub reached_high: bool,
    /// Its first stretches, of which there is at least one.
    pub stretches: Vec<Stretch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Number,
    Word,
    Line,
    /// It asks whether the input ends here.
    End,
    /// It asks whether the line ends here.
    LineEnd,
}

impl Kind {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Word | Self::Line)
    }
}

/// The values that a site read with no earlier size read in between, such as one case's list. The
/// bounds are those of the first value, and a text counts by its length.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Stretch {
    pub count: usize,
    pub lines: usize,
    pub low: i64,
    pub high: i64,
    pub first: i64,
}

#[derive(Clone, Deserialize)]
pub struct Reading {
    /// The index of its site.
    pub site: usize,
    pub line: u64,
    pub low: i64,
    pub high: i64,
    pub value: i64,
    pub text: String,
}

impl Ledger {
    pub fn is_accepted(&self) -> bool {
        self.end == Ending::Accepted
    }

    /// Returns how much work the input is to read, in bytes. Each value costs as much as four more.
    pub fn cost(&self) -> u64 {
        self.bytes + 4 * self.steps
    }

    pub fn site(&self, id: SiteId) -> Option<&Site> {
        self.sites.iter().find(|site| site.id == id)
    }

    /// Returns the traced steps of one site.
    pub fn steps_of(&self, id: SiteId) -> impl Iterator<Item = &Reading> {
        self.trace
            .iter()
            .filter(move |step| self.id_of(step) == Some(id))
    }

    pub fn id_of(&self, step: &Reading) -> Option<SiteId> {
        Some(self.sites.get(step.site)?.id)
    }

    /// Returns the value of the size `id` that governs stretch `index` of `site`.
    pub fn size_for(&self, id: SiteId, site: &Site, index: usize) -> Option<i64> {
        let sizes = &self.site(id)?.stretches;
        Some(sizes[index * sizes.len() / site.stretches.len()].first)
    }
}

impl Site {
    /// Returns what the validator calls its values, without the number of the first.
    pub fn plain_name(&self) -> Option<&str> {
        let is_index = |letter: char| letter.is_ascii_digit() || "_[] ".contains(letter);
        Some(if self.count > 1 {
            self.name.trim_end_matches(is_index)
        } else {
            &self.name
        })
        .filter(|name| !name.is_empty())
    }

    /// Returns one of its values as the input has it.
    pub fn written(&self, value: i64) -> String {
        let (unit, places) = (10_u64.pow(self.decimals), self.decimals as usize);
        let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
        if places == 0 {
            value.to_string()
        } else {
            format!("{sign}{}.{:0places$}", size / unit, size % unit)
        }
    }
}
