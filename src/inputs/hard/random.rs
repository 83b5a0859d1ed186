//! Random numbers that are the same on every machine and in every version.

pub struct Random(u64);

impl Random {
    /// Starts one of the independent streams of a seed.
    pub fn new(seed: u64, stream: usize) -> Self {
        Self(
            Self(seed)
                .next()
                .wrapping_add(Self(!(stream as u64)).next()),
        )
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Returns a number from `low` to `high`, both included, or `low` if there is none.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let drawn = self.next();
        let span = high.max(low).abs_diff(low).checked_add(1);
        low.wrapping_add_unsigned(span.map_or(drawn, |span| drawn % span))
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

    /// Returns a number of any magnitude, and often one beside a bound, a power of two or a power of ten.
    pub fn notable(&mut self, low: i64, high: i64) -> i64 {
        let bits = 64
            - low
                .unsigned_abs()
                .max(high.unsigned_abs())
                .leading_zeros()
                .max(1);
        let (power, near) = (1_i64 << self.below(bits as usize), self.between(-1, 1));
        let magnitude = match self.below(10) {
            0 => return low.saturating_add(self.between(0, 2)).min(high),
            1 => return high.saturating_sub(self.between(0, 2)).max(low),
            2 => power + near,
            3 => 10_i64.pow(power.ilog10()) + near,
            4..7 => self.between(power / 2, power.saturating_mul(2)),
            _ => return self.between(low, high),
        };
        let value = if low < 0 && self.one_in(2) {
            -magnitude
        } else {
            magnitude
        };
        if (low..=high).contains(&value) {
            value
        } else {
            self.between(low, high)
        }
    }
}

#[test]
fn every_draw_is_within_its_bounds_however_wide_they_are() {
    let mut random = Random::new(1, 0);
    for (low, high) in [
        (0, 0),
        (-1, 1),
        (5, 9),
        (i64::MIN, i64::MAX),
        (i64::MAX - 1, i64::MAX),
        (i64::MIN, -7),
    ] {
        for _ in 0..500 {
            assert!((low..=high).contains(&random.between(low, high)));
            assert!((low..=high).contains(&random.notable(low, high)));
        }
    }
}
