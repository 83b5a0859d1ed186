//! Draws a sequence of numbers in a given shape.

use super::list::Filled;
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::random::Random;
use crate::inputs::hard::spec::{Shape, Target};

/// How far from 0 the values of [`Shape::Few`] may go.
const FEW_DISTANCES: Bounds = Bounds::new(1, 9);
const PERIOD_LENGTHS: Bounds = Bounds::new(2, 3);

/// Returns `count` numbers within the bounds.
pub fn shaped(count: usize, bounds: Bounds, shape: Shape, random: &mut Random) -> Filled<Vec<i64>> {
    // These are drawn for every shape. Drawing them only when needed would change the inputs.
    let few_distance = random.within(FEW_DISTANCES);
    let period_length = random.within(PERIOD_LENGTHS);
    let period: Vec<i64> = (0..period_length).map(|_| random.within(bounds)).collect();

    let has_enough_values = bounds.width() >= count as u64 - 1;
    let prefers_distinct = matches!(
        shape,
        Shape::Distinct | Shape::Ascending | Shape::Descending | Shape::Mirrored | Shape::Parallel
    );
    if prefers_distinct && has_enough_values {
        return distinct(count, bounds, shape, random);
    }

    let mut numbers = Vec::with_capacity(count);
    for index in 0..count {
        numbers.push(match shape {
            Shape::Highest => bounds.high,
            Shape::Lowest => bounds.low,
            Shape::Extremes => *random.pick(&[bounds.low, bounds.high]),
            Shape::Equal => period[0],
            Shape::Few => Target::Small(few_distance).choose(bounds, random),
            Shape::Notable => random.notable(bounds),
            Shape::Periodic => period[index % period.len()],
            _ => random.within(bounds),
        });
    }
    sort(&mut numbers, shape);

    Filled {
        values: numbers,
        has_shape: !shape.is_for_grids() && !shape.is_for_pairs() && shape != Shape::Distinct,
    }
}

/// Returns `count` numbers within the bounds. They all differ if the bounds hold enough numbers.
pub fn distinct(
    count: usize,
    bounds: Bounds,
    shape: Shape,
    random: &mut Random,
) -> Filled<Vec<i64>> {
    let wanted = count as i128;
    let low = i128::from(bounds.low);
    let end = i128::from(bounds.high) + 1;

    // The numbers come from a window of the range, which the shape places.
    let window_size = match shape {
        Shape::Highest | Shape::Lowest => wanted,
        Shape::Few => 2 * wanted,
        _ => end - low,
    };
    let window_start = match shape {
        Shape::Highest => end - window_size,
        Shape::Few => (-wanted).min(end - window_size),
        _ => low,
    };
    let window_size = window_size.min(end - low);
    let window_start = window_start.max(low);

    // The window is cut into `count` equal parts, and one number is drawn from each.
    let part_start = |index: i128| window_start + window_size * index / wanted;
    let mut numbers = Vec::with_capacity(count);
    for index in 0..wanted {
        let first = part_start(index);
        let last = (part_start(index + 1) - 1).max(first);
        numbers.push(random.between(first as i64, last as i64));
    }
    random.shuffle(&mut numbers);
    sort(&mut numbers, shape);

    let has_shape = matches!(
        shape,
        Shape::Random
            | Shape::Highest
            | Shape::Lowest
            | Shape::Distinct
            | Shape::Ascending
            | Shape::Descending
            | Shape::Mirrored
    );
    Filled {
        values: numbers,
        has_shape,
    }
}

/// Sorts the numbers if the shape is an order.
pub fn sort(numbers: &mut [i64], shape: Shape) {
    let rising_count = match shape {
        Shape::Ascending => numbers.len(),
        Shape::Descending | Shape::Parallel => 0,
        Shape::Mirrored => numbers.len() / 2,
        _ => return,
    };
    let (rising, falling) = numbers.split_at_mut(rising_count);
    rising.sort_unstable();
    falling.sort_unstable_by(|left, right| right.cmp(left));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::inputs::hard::fill::MIXED_SHAPES;

    fn different_count(numbers: &[i64]) -> usize {
        numbers.iter().collect::<HashSet<_>>().len()
    }

    fn assert_is_sound(filled: &Filled<Vec<i64>>, count: usize, bounds: Bounds, shape: Shape) {
        let numbers = &filled.values;
        assert_eq!(numbers.len(), count);
        assert!(
            numbers.iter().all(|&number| bounds.contains(number)),
            "{numbers:?}"
        );

        let has_shape = match shape {
            Shape::Equal => different_count(numbers) == 1,
            Shape::Ascending => numbers.is_sorted(),
            Shape::Descending => numbers.iter().rev().is_sorted(),
            _ => true,
        };
        assert!(has_shape || !filled.has_shape, "{shape:?} {numbers:?}");
    }

    #[test]
    fn a_list_has_the_shape_that_it_is_said_to_have_and_stays_within_its_bounds() {
        let random = &mut Random::new(3, 0);
        for (count, bounds) in [
            (1, Bounds::new(5, 5)),
            (7, Bounds::new(1, 7)),
            (50, Bounds::new(0, 3)),
            (50, Bounds::new(-9, 999)),
            (9, Bounds::new(i64::MIN, i64::MAX)),
        ] {
            for shape in MIXED_SHAPES {
                let filled = shaped(count, bounds, shape, random);
                assert_is_sound(&filled, count, bounds, shape);
                if shape == Shape::Distinct && filled.has_shape {
                    assert_eq!(different_count(&filled.values), count);
                }

                let filled = distinct(count, bounds, shape, random);
                assert_is_sound(&filled, count, bounds, shape);
                if bounds.value_count() >= count as u64 {
                    assert_eq!(different_count(&filled.values), count, "{shape:?}");
                }
            }
        }
    }
}
