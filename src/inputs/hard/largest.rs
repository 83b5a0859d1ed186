//! Finds the largest input that can be generated.

use std::ops::Range;

use super::generator::{GeneratedInput, InputGenerator};
use super::spec::{InputSpec, Shape, SizeCap, Target};
use crate::error::Result;
use crate::text::units::MIB;

pub const MAX_INPUT_BYTES: u64 = 24 * MIB;
/// If the sizes cannot be at their bounds, they start at this value and are raised from there.
const FIRST_CAP: i64 = 8;
/// A cap is multiplied by each of these in turn, for as long as that gives an input.
const GROWTH_FACTORS: [i64; 3] = [16, 4, 2];
/// How many inputs may be tried while the caps are raised.
const MAX_ATTEMPTS: usize = 24;

pub struct LargestInput {
    pub spec: InputSpec,
    pub generated: GeneratedInput,
}

impl LargestInput {
    /// Returns whether a size has reached its cap, although its bound is higher.
    fn is_limited_by(&self, cap: &SizeCap) -> bool {
        let Some(site) = self.generated.log.site(cap.site) else {
            return false;
        };
        site.first_value() >= cap.max && site.first_bounds().high > cap.max
    }
}

/// Returns an input with every size at its bound, or else as near to that as could be found.
pub fn find(generator: &InputGenerator) -> Result<Option<LargestInput>> {
    // Small values pass a limit on a sum, and low parameters pass a limit on a count of cells.
    for spec in [
        InputSpec::new(1, Target::High, Target::Middle, Shape::Random),
        InputSpec::new(2, Target::High, Target::Low, Shape::Lowest),
        InputSpec::new(3, Target::High, Target::Small(5), Shape::Distinct),
    ] {
        if let Some(largest) = attempt(generator, spec)? {
            return Ok(Some(largest));
        }
    }
    find_with_caps(generator)
}

fn find_with_caps(generator: &InputGenerator) -> Result<Option<LargestInput>> {
    let mut spec = InputSpec::new(1, Target::High, Target::Middle, Shape::Random);
    for field in &generator.model.fields {
        if generator.model.is_dimension(field) {
            spec.caps.push(SizeCap {
                site: field.id,
                max: FIRST_CAP,
            });
        }
    }
    let cap_count = spec.caps.len();
    let Some(best) = attempt(generator, spec)? else {
        return Ok(None);
    };

    // All caps rise together while they can, and then each rises alone.
    let mut search = CapSearch {
        generator,
        best,
        attempts: 0,
    };
    search.raise(0..cap_count)?;
    if cap_count > 1 {
        for index in 0..cap_count {
            search.raise(index..index + 1)?;
        }
    }

    let mut best = search.best;
    let mut caps = std::mem::take(&mut best.spec.caps);
    caps.retain(|cap| best.is_limited_by(cap));
    best.spec.caps = caps;
    Ok(Some(best))
}

struct CapSearch<'a> {
    generator: &'a InputGenerator<'a>,
    best: LargestInput,
    attempts: usize,
}

impl CapSearch<'_> {
    /// Raises the caps with these indexes together, as far as they go.
    fn raise(&mut self, indexes: Range<usize>) -> Result<()> {
        for factor in GROWTH_FACTORS {
            while self.attempts < MAX_ATTEMPTS && self.is_limited_by_any(indexes.clone()) {
                let mut spec = self.best.spec.clone();
                for cap in &mut spec.caps[indexes.clone()] {
                    cap.max = cap.max.saturating_mul(factor);
                }

                self.attempts += 1;
                match attempt(self.generator, spec)? {
                    Some(larger) => self.best = larger,
                    None => break,
                }
            }
        }
        Ok(())
    }

    fn is_limited_by_any(&self, indexes: Range<usize>) -> bool {
        self.best.spec.caps[indexes]
            .iter()
            .any(|cap| self.best.is_limited_by(cap))
    }
}

fn attempt(generator: &InputGenerator, spec: InputSpec) -> Result<Option<LargestInput>> {
    let generated = generator.generate(&spec, MAX_INPUT_BYTES)?;
    if !generated.log.is_accepted() {
        return Ok(None);
    }
    Ok(Some(LargestInput { spec, generated }))
}
