//! What one hard input is to be like, in terms that fit any problem.

use super::plan::SiteId;

#[derive(Clone)]
pub struct Blueprint {
    pub seed: u64,
    pub cases: usize,
    /// The height of each size and of each text's length, of each other leading number, and the exceptions.
    pub sizes: Height,
    pub leaders: Height,
    pub heights: Vec<(SiteId, Height)>,
    /// The sizes that are held below their bounds, since no larger input could be made.
    pub caps: Vec<(SiteId, i64)>,
    pub shape: Shape,
}

/// Where in its range a number is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    Low,
    Middle,
    High,
    /// Anywhere, with a liking for notable values.
    Any,
    /// Within this much of 0, or of the bound that is nearest to 0.
    Small(i64),
    Near(i64),
}

/// How the values of lists are arranged. A list that cannot have the shape is random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Random,
    Highest,
    Lowest,
    Extremes,
    Equal,
    Ascending,
    Descending,
    /// Lists that rise and fall in turn, so that of two items neither is ahead in all of them.
    Opposed,
    Distinct,
    /// A few small values, each many times.
    Few,
    /// Values of all magnitudes.
    Notable,
    Periodic,
    /// A list that rises and falls again, or a text that reads the same backwards.
    Mirrored,
    Path,
    Star,
    /// As many edges as can be among as few vertices as can be.
    Dense,
    /// Pairs that reach from one end of their range to the other.
    Widest,
    /// Cells that all hold the symbol of this rank.
    Filled(usize),
    /// The same, but for one cell of each other symbol.
    Lone(usize),
    /// The same, but for about one cell in five.
    Mostly(usize),
    /// One corridor of that symbol, which winds through the whole grid.
    Winding(usize),
    /// Each list has a shape of its own.
    Mixed,
}

impl Blueprint {
    pub fn new(seed: u64, sizes: Height, leaders: Height, shape: Shape) -> Self {
        Self {
            seed,
            cases: 1,
            sizes,
            leaders,
            heights: Vec::new(),
            caps: Vec::new(),
            shape,
        }
    }

    pub fn height_of(&self, id: SiteId, is_size: bool) -> Height {
        let usual = if is_size { self.sizes } else { self.leaders };
        self.heights
            .iter()
            .find(|(site, _)| *site == id)
            .map_or(usual, |(_, height)| *height)
    }

    pub fn cap_of(&self, id: SiteId) -> i64 {
        self.caps
            .iter()
            .find(|(site, _)| *site == id)
            .map_or(i64::MAX, |(_, cap)| *cap)
    }
}

impl Height {
    /// Returns a number at this height between two bounds.
    pub fn between(self, low: i64, high: i64, random: &mut super::random::Random) -> i64 {
        let high = high.max(low);
        let start = 0.clamp(low, high);
        match self {
            Self::Low => low,
            Self::Middle => low.midpoint(high),
            Self::High => high,
            Self::Any => random.notable(low, high),
            Self::Small(reach) => random.between(
                start.saturating_sub(reach).max(low),
                start.saturating_add(reach).min(high),
            ),
            Self::Near(value) => value.clamp(low, high),
        }
    }
}

impl Shape {
    pub fn is_of_cells(self) -> bool {
        matches!(
            self,
            Self::Filled(_) | Self::Lone(_) | Self::Mostly(_) | Self::Winding(_)
        )
    }

    pub fn is_of_pairs(self) -> bool {
        matches!(self, Self::Path | Self::Star | Self::Dense | Self::Widest)
    }

    /// Returns what a test of this shape is called.
    pub fn name(self) -> String {
        format!("{self:?}")
            .to_lowercase()
            .replace('(', "-")
            .replace(')', "")
    }
}
