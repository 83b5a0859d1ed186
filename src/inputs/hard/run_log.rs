//! Holds what one run of a validator read and checked. `header/banrye/run_log.h` writes it as JSON.

use serde::Deserialize;

use super::bounds::Bounds;
use super::plan::SiteId;

/// What a check adds to [`RunLog::penalty`] if it ever fails.
pub const FAILED_CHECK_PENALTY: u64 = 1_000_000;
/// The highest length of a text whose pattern sets no limit.
pub const ENDLESS: i64 = 1_000_000_000;
/// Parsing a value is about as much work as reading this many bytes.
const COST_PER_VALUE: u64 = 4;

#[derive(Clone, Default, Deserialize)]
pub struct RunLog {
    pub end: Ending,
    /// How many values were read. Reading one value is a step.
    pub steps: u64,
    pub bytes: u64,
    /// How badly the checks went. Each check that ever failed adds [`FAILED_CHECK_PENALTY`], and
    /// also how often it failed, in thousandths.
    pub penalty: u64,
    /// The index of the call site that read last before the first failed check.
    pub blamed_site: usize,
    /// How many values in lists differ from the plan.
    pub deviations: u64,
    /// Whether the validator called `setTestCase`.
    pub has_cases: bool,
    /// The call sites, in the order in which they first read.
    pub sites: Vec<CallSite>,
    /// The first steps, if the plan asked for them.
    pub trace: Vec<TracedStep>,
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

/// One call in the validator's code that reads, such as `inf.readInt(1, 100, "n")`.
#[derive(Clone, Deserialize)]
pub struct CallSite {
    pub id: SiteId,
    pub kind: Kind,
    pub name: String,
    /// The printable characters that a text's pattern allows.
    pub alphabet: String,
    /// How many digits a number has after its point. Its values and bounds are scaled to integers.
    pub decimals: u32,
    /// How many values it read.
    pub count: usize,
    pub first_line: u64,
    /// Whether its bounds change within a stretch.
    pub varies: bool,
    pub reached_low: bool,
    pub reached_high: bool,
    /// Its first stretches. There is at least one.
    pub stretches: Vec<Stretch>,
}

/// What a call site reads.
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

/// Consecutive values of one call site, such as the list of one case. A new stretch begins whenever
/// an earlier size is read again.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Stretch {
    pub count: usize,
    /// How many lines the values are on.
    pub lines: usize,
    /// The bounds of the first value, and that value. For a text these are lengths.
    pub low: i64,
    pub high: i64,
    pub first: i64,
}

impl Stretch {
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.low, self.high)
    }
}

/// One value that was read.
#[derive(Clone, Deserialize)]
pub struct TracedStep {
    /// The index of its call site.
    pub site: usize,
    pub line: u64,
    pub low: i64,
    pub high: i64,
    /// The number, or the length of the text.
    pub value: i64,
    /// The text, which is cut short if it is very long.
    pub text: String,
}

impl RunLog {
    pub fn is_accepted(&self) -> bool {
        self.end == Ending::Accepted
    }

    /// Returns how much work the input is to read, in bytes.
    pub fn cost(&self) -> u64 {
        self.bytes + COST_PER_VALUE * self.steps
    }

    pub fn site(&self, id: SiteId) -> Option<&CallSite> {
        self.sites.iter().find(|site| site.id == id)
    }

    /// Returns the traced steps of one call site.
    pub fn steps_of(&self, id: SiteId) -> impl Iterator<Item = &TracedStep> {
        self.trace
            .iter()
            .filter(move |step| self.sites.get(step.site).is_some_and(|site| site.id == id))
    }

    /// Returns the value that a `size` had when a `list` read the stretch with this index.
    pub fn size_for(&self, size: SiteId, list: &CallSite, stretch_index: usize) -> Option<i64> {
        let sizes = &self.site(size)?.stretches;
        let index = stretch_index * sizes.len() / list.stretches.len();
        Some(sizes[index].first)
    }
}

impl CallSite {
    pub fn first_value(&self) -> i64 {
        self.stretches[0].first
    }

    pub fn first_bounds(&self) -> Bounds {
        self.stretches[0].bounds()
    }

    /// Returns what the validator calls its values. For a list that starts with `a[1]`, that is
    /// `a`.
    pub fn plain_name(&self) -> Option<&str> {
        let mut name = self.name.as_str();
        if self.count > 1 {
            name = name.trim_end_matches(|letter: char| {
                letter.is_ascii_digit() || "_[] ".contains(letter)
            });
        }
        if name.is_empty() { None } else { Some(name) }
    }

    /// Returns one of its values as it is written in the input.
    pub fn written(&self, value: i64) -> String {
        if self.decimals == 0 {
            return value.to_string();
        }

        let scale = 10_u64.pow(self.decimals);
        let sign = if value < 0 { "-" } else { "" };
        let whole = value.unsigned_abs() / scale;
        let fraction = value.unsigned_abs() % scale;
        let width = self.decimals as usize;
        format!("{sign}{whole}.{fraction:0width$}")
    }
}
