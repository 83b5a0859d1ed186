//! Draws random numbers that are the same on every machine and in every version.

use super::bounds::Bounds;

/// A SplitMix64 generator.
pub struct Random {
    state: u64,
}

impl Random {
    /// Starts one of the independent streams of a seed.
    pub fn new(seed: u64, stream: usize) -> Self {
        let scramble = |state: u64| Self { state }.next();
        Self {
            state: scramble(seed).wrapping_add(scramble(!(stream as u64))),
        }
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Returns a number from `low` to `high`, both included, or `low` if there is none.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let drawn = self.next();
        let offset = match high.max(low).abs_diff(low).checked_add(1) {
            Some(value_count) => drawn % value_count,
            None => drawn,
        };
        low.wrapping_add_unsigned(offset)
    }

    pub fn within(&mut self, bounds: Bounds) -> i64 {
        self.between(bounds.low, bounds.high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count.max(1) as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Returns a number of any magnitude. It is often next to a bound, a power of two or a power of
    /// ten.
    pub fn notable(&mut self, bounds: Bounds) -> i64 {
        let Bounds { low, high } = bounds;
        let max_magnitude = low.unsigned_abs().max(high.unsigned_abs());
        // The sign bit is never used.
        let bit_count = u64::BITS - max_magnitude.leading_zeros().max(1);
        let power_of_two = 1_i64 << self.below(bit_count as usize);
        let offset = self.between(-1, 1);

        let magnitude = match self.below(10) {
            0 => return low.saturating_add(self.between(0, 2)).min(high),
            1 => return high.saturating_sub(self.between(0, 2)).max(low),
            2 => power_of_two + offset,
            3 => 10_i64.pow(power_of_two.ilog10()) + offset,
            4..7 => self.between(power_of_two / 2, power_of_two.saturating_mul(2)),
            _ => return self.within(bounds),
        };

        let is_negative = low < 0 && self.one_in(2);
        let value = if is_negative { -magnitude } else { magnitude };
        if bounds.contains(value) {
            value
        } else {
            self.within(bounds)
        }
    }
}

#[test]
fn every_draw_is_within_its_bounds_however_wide_they_are() {
    let mut random = Random::new(1, 0);
    for bounds in [
        Bounds::new(0, 0),
        Bounds::new(-1, 1),
        Bounds::new(5, 9),
        Bounds::new(i64::MIN, i64::MAX),
        Bounds::new(i64::MAX - 1, i64::MAX),
        Bounds::new(i64::MIN, -7),
    ] {
        for _ in 0..500 {
            assert!(bounds.contains(random.within(bounds)));
            assert!(bounds.contains(random.notable(bounds)));
        }
    }
}
