//! Sequences of numbers in each shape.

use crate::inputs::hard::blueprint::{Height, Shape};
use crate::inputs::hard::random::Random;

/// Returns `count` numbers from `low` to `high`, and whether they have the shape.
pub fn shaped(
    count: usize,
    low: i64,
    high: i64,
    shape: Shape,
    random: &mut Random,
) -> (Vec<i64>, bool) {
    let reach = random.between(1, 9);
    let period: Vec<i64> = (0..random.between(2, 3))
        .map(|_| random.between(low, high))
        .collect();
    let mut draw = |index: usize| match shape {
        Shape::Highest => high,
        Shape::Lowest => low,
        Shape::Extremes => *random.pick(&[low, high]),
        Shape::Equal => period[0],
        Shape::Few => Height::Small(reach).between(low, high, random),
        Shape::Notable => random.notable(low, high),
        Shape::Periodic => period[index % period.len()],
        _ => random.between(low, high),
    };
    let has_room = high.abs_diff(low) >= count as u64 - 1;
    match shape {
        Shape::Distinct | Shape::Ascending | Shape::Descending | Shape::Mirrored if has_room => {
            distinct(count, low, high, shape, random)
        }
        _ => {
            let mut numbers: Vec<i64> = (0..count).map(&mut draw).collect();
            sort(&mut numbers, shape);
            let is_of_numbers = !shape.is_of_cells() && !shape.is_of_pairs();
            (numbers, is_of_numbers && shape != Shape::Distinct)
        }
    }
}

/// Returns numbers that all differ, as far as there are enough, and whether they have the shape.
pub fn distinct(
    count: usize,
    low: i64,
    high: i64,
    shape: Shape,
    random: &mut Random,
) -> (Vec<i64>, bool) {
    let (length, whole) = (count as i128, i128::from(high) - i128::from(low) + 1);
    let (start, span) = match shape {
        Shape::Highest => (i128::from(high) + 1 - length, length),
        Shape::Lowest => (low.into(), length),
        Shape::Few => ((-length).min(i128::from(high) + 1 - 2 * length), 2 * length),
        _ => (low.into(), whole),
    };
    let (start, span) = (start.max(low.into()), span.min(whole));
    // One number is drawn from each of `count` equal stretches.
    let edge = |index: i128| start + span * index / length;
    let draw = |index| {
        random.between(
            edge(index) as i64,
            (edge(index + 1) - 1).max(edge(index)) as i64,
        )
    };
    let mut numbers: Vec<i64> = (0..length).map(draw).collect();
    random.shuffle(&mut numbers);
    sort(&mut numbers, shape);
    use Shape::*;
    (
        numbers,
        matches!(
            shape,
            Random | Highest | Lowest | Distinct | Ascending | Descending | Mirrored
        ),
    )
}

pub fn sort(numbers: &mut [i64], shape: Shape) {
    let middle = numbers.len() / 2;
    let (rising, falling) = match shape {
        Shape::Ascending => numbers.split_at_mut(numbers.len()),
        Shape::Descending => numbers.split_at_mut(0),
        Shape::Mirrored => numbers.split_at_mut(middle),
        _ => return,
    };
    rising.sort_unstable();
    falling.sort_unstable_by(|a, b| b.cmp(a));
}

#[test]
fn a_list_has_the_shape_that_it_is_said_to_have_and_stays_within_its_bounds() {
    use std::collections::HashSet;
    let random = &mut Random::new(3, 0);
    for (count, low, high) in [
        (1, 5, 5),
        (7, 1, 7),
        (50, 0, 3),
        (50, -9, 999),
        (9, i64::MIN, i64::MAX),
    ] {
        for shape in super::MIXED {
            for (must_differ, (numbers, is_shaped)) in [
                (false, shaped(count, low, high, shape, random)),
                (true, distinct(count, low, high, shape, random)),
            ] {
                let different = numbers.iter().collect::<HashSet<_>>().len();
                assert!(
                    numbers.len() == count && numbers.iter().all(|it| (low..=high).contains(it)),
                    "{numbers:?}"
                );
                assert!(
                    !must_differ || different == count || high == 3,
                    "{shape:?} {numbers:?}"
                );
                let holds = match shape {
                    Shape::Equal => different == 1,
                    Shape::Distinct => different == count || must_differ,
                    Shape::Ascending => numbers.is_sorted(),
                    Shape::Descending => numbers.iter().rev().is_sorted(),
                    _ => true,
                };
                assert!(holds || !is_shaped, "{shape:?} {numbers:?}");
            }
        }
    }
}
