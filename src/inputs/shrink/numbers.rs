//! Brings an input's numbers closer to zero.

use std::collections::BTreeMap;

use super::shrinker::{Shrinker, TaggedInput};
use super::stop::Result;
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::inputs::structure::list_edits::distinct;

/// An input with more numbers than this has them lowered only in chunks, and not one by one.
const MAX_NUMBERS_LOWERED_ALONE: usize = 300;
/// What all numbers are divided by at once, from the boldest attempt.
const DIVISORS: [i128; 3] = [1_000_000, 1000, 10];
/// Every value from 0 to this is tried before a binary search begins.
const MAX_SMALL_VALUE: i128 = 3;

#[derive(Clone, Copy)]
struct Number {
    position: TokenPosition,
    value: i128,
}

pub fn lower_numbers(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(
        |_| vec![0, 1],
        |shrinker, document, &target| replace_in_chunks(shrinker, document, target),
    )?;
    scale_down(shrinker)?;
    shrinker.for_each_guess(groups_to_lower, |shrinker, document, positions| {
        lower_group(shrinker, document, positions)
    })
}

fn numbers_in(document: &Document) -> Vec<Number> {
    let mut numbers = Vec::new();
    for position in document.positions() {
        if let Some(value) = document.integer(position) {
            numbers.push(Number { position, value });
        }
    }
    numbers
}

/// Replaces as many numbers as it can with `target`.
fn replace_in_chunks(shrinker: &mut Shrinker, document: &Document, target: i128) -> Result<()> {
    let mut numbers = numbers_in(document);
    numbers.retain(|number| !(0..=target).contains(&number.value));

    shrinker.reduce_items(numbers.len(), |replaced| {
        let mut edited = document.clone();
        for (number, &is_replaced) in numbers.iter().zip(replaced) {
            if is_replaced {
                edited.set(number.position, target);
            }
        }
        vec![edited.text()]
    })
}

/// Lowers all positive numbers below the first line at once, in ways that keep their order.
fn scale_down(shrinker: &mut Shrinker) -> Result<()> {
    let text = shrinker.best.clone();
    let document = Document::parse(&text);
    let mut numbers = numbers_in(&document);
    numbers.retain(|number| number.position.line > 0 && number.value > 0);

    let mut sorted: Vec<i128> = numbers.iter().map(|number| number.value).collect();
    sorted.sort_unstable();
    sorted.dedup();
    let rank = |value| sorted.partition_point(|&other| other <= value) as i128;

    let mut candidates = vec![map_numbers(&document, &numbers, rank)];
    for divisor in DIVISORS {
        candidates.push(map_numbers(&document, &numbers, |value| {
            (value / divisor).max(1)
        }));
    }
    shrinker.try_in_order(candidates.into_iter())?;
    Ok(())
}

fn map_numbers(
    document: &Document,
    numbers: &[Number],
    new_value: impl Fn(i128) -> i128,
) -> String {
    let mut edited = document.clone();
    for number in numbers {
        edited.set(number.position, new_value(number.value));
    }
    edited.text()
}

/// Returns each group of equal numbers, and then each number alone. The groups come first because
/// the failure may depend on the numbers being equal.
fn groups_to_lower(document: &Document) -> Vec<Vec<TokenPosition>> {
    let numbers = numbers_in(document);
    if numbers.len() > MAX_NUMBERS_LOWERED_ALONE {
        return Vec::new();
    }

    let mut by_value: BTreeMap<i128, Vec<TokenPosition>> = BTreeMap::new();
    for number in &numbers {
        by_value
            .entry(number.value)
            .or_default()
            .push(number.position);
    }

    let mut groups: Vec<_> = by_value
        .into_values()
        .filter(|group| group.len() > 1)
        .collect();
    for number in &numbers {
        groups.push(vec![number.position]);
    }
    groups
}

/// Lowers a group of equal numbers together.
fn lower_group(
    shrinker: &mut Shrinker,
    document: &Document,
    positions: &[TokenPosition],
) -> Result<()> {
    let value = match document.integer(positions[0]) {
        None | Some(0) => return Ok(()),
        Some(value) => value,
    };
    let magnitude = value.abs();
    if value < 0 && shrinker.try_one(with_value(document, positions, magnitude))? {
        return Ok(());
    }

    let with_magnitude =
        |magnitude: i128| with_value(document, positions, magnitude * value.signum());
    let candidates = smaller_magnitudes(magnitude)
        .into_iter()
        .map(|smaller| TaggedInput {
            tag: smaller,
            text: with_magnitude(smaller),
        });
    let Some(mut high) = shrinker.try_tagged(candidates)? else {
        return Ok(());
    };

    // Many bugs start at a threshold, as an overflow does, and a binary search finds it.
    let mut low = MAX_SMALL_VALUE;
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if shrinker.try_one(with_magnitude(middle))? {
            high = middle;
        } else {
            low = middle;
        }
    }
    Ok(())
}

/// Returns the values to try in place of a positive number.
fn smaller_magnitudes(magnitude: i128) -> Vec<i128> {
    let mut values = Vec::from_iter(0..=MAX_SMALL_VALUE);
    values.extend([
        magnitude % 10,
        magnitude % 100,
        magnitude / 10,
        magnitude / 2,
        magnitude - 1,
    ]);
    values.retain(|&value| value < magnitude);
    distinct(values)
}

fn with_value(document: &Document, positions: &[TokenPosition], value: i128) -> String {
    let mut edited = document.clone();
    for &position in positions {
        edited.set(position, value);
    }
    edited.text()
}
