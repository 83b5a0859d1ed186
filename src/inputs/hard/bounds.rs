//! Holds the lowest and the highest value that something may have.

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    /// Returns the narrowest bounds that hold all the values, if there are any.
    pub fn around(values: &[i64]) -> Option<Self> {
        Some(Self::new(*values.iter().min()?, *values.iter().max()?))
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Returns the distance between the two ends.
    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    pub fn value_count(self) -> u64 {
        self.width().saturating_add(1)
    }

    /// Returns the narrowest bounds that hold both these and the `other`.
    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Returns the part of these bounds that is at most `distance` away from `centre`.
    pub fn near(self, centre: i64, distance: i64) -> Self {
        Self {
            low: centre.saturating_sub(distance).max(self.low),
            high: centre.saturating_add(distance).min(self.high),
        }
    }

    /// Returns bounds that hold at least `low`, even if these ends are the wrong way round.
    pub fn non_empty(self) -> Self {
        Self::new(self.low, self.high.max(self.low))
    }
}
