//! Removes elements, lines and columns, lowering the count that describes them.

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::axes::{Axis, Carrier, axes};
use crate::inputs::structure::document::{Document, Place, distinct, marked};

pub fn drop_counted(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(axes, |shrinker, document, axis| {
        shrinker.take_away(axis.items, |gone| without(axis, document, gone, gone))
    })?;
    shrinker.for_each_guess(squares, drop_row_and_column)
}

/// Returns candidates without those items: one as it is, and others with the numbers that may refer to the items
/// brought into range.
fn without(axis: &Axis, document: &Document, rows: &[bool], columns: &[bool]) -> Vec<String> {
    let mut plain = document.clone();
    plain.lower(axis.count, marked(rows));
    // Lines come last among the carriers, and the later span first, so places stay put.
    for carrier in &axis.carriers {
        carrier.remove(
            &mut plain,
            if matches!(carrier, Carrier::Lines(_)) {
                rows
            } else {
                columns
            },
        );
    }
    let left = axis.items - marked(rows);
    let refers = |place: &Place| {
        place.0 >= axis.count.0
            && plain
                .count(*place)
                .is_some_and(|value| value > left && value <= axis.items)
    };
    let stale: Vec<Place> = plain.places().filter(refers).collect();
    let clamped = |only_head: bool| {
        let mut clamped = plain.clone();
        stale
            .iter()
            .filter(|place| !only_head || place.0 == axis.count.0)
            .for_each(|&place| clamped.set(place, left));
        clamped.text()
    };
    let mut texts = vec![plain.text()];
    if !stale.is_empty() {
        texts.extend(renumbered(axis, document, &plain));
        texts.extend([clamped(true), clamped(false)]);
    }
    distinct(texts)
}

/// Returns what is left of the items as a permutation again, if they were one.
fn renumbered(axis: &Axis, before: &Document, after: &Document) -> Option<String> {
    let numbers = |document: &Document| {
        let places: Vec<Place> = document
            .places()
            .filter(|place| *place > axis.count && place.0 >= axis.carriers[0].line())
            .collect();
        let places = &places[..places.len().min(document.count(axis.count)?)];
        let mut numbers = places
            .iter()
            .map(|&place| Some((document.count(place)?, place)))
            .collect::<Option<Vec<_>>>()?;
        numbers.sort_unstable();
        Some(numbers)
    };
    let old = numbers(before)?;
    let first = old.first()?.0;
    let is_permutation = first <= 1 && (first..).zip(&old).all(|(rank, (value, _))| rank == *value);
    let mut renumbered = after.clone();
    (first..)
        .zip(numbers(after).filter(|_| is_permutation)?)
        .for_each(|(rank, (_, place))| renumbered.set(place, rank));
    Some(renumbered.text())
}

fn squares(document: &Document) -> Vec<Axis> {
    let is_square = |axis: &Axis| {
        let rows = axis
            .carriers
            .iter()
            .any(|carrier| matches!(carrier, Carrier::Lines(span) if span.items == axis.items));
        rows && axis.carriers.len() > axis.items && axis.items > 1
    };
    axes(document).into_iter().filter(is_square).collect()
}

/// Drops a row and a column from a square grid. They need not have the same number.
fn drop_row_and_column(shrinker: &mut Shrinker, document: &Document, axis: &Axis) -> Result<()> {
    let block = |start: usize, size: usize| {
        (0..axis.items)
            .map(|item| (start..start + size).contains(&item))
            .collect::<Vec<_>>()
    };
    let cut = |row, column, size| {
        without(axis, document, &block(row, size), &block(column, size)).swap_remove(0)
    };
    if !shrinker.is_plausible(axis.items, |row| {
        vec![
            cut(row, 0, 1),
            cut(row, axis.items - 1, 1),
            cut(row, row, 1),
        ]
    })? {
        return Ok(());
    }
    let sizes = std::iter::successors(Some(axis.items / 2), |size| Some(size / 2))
        .take_while(|&size| size > 0);
    let candidates = sizes.flat_map(|size| {
        let starts = (0..axis.items - size)
            .step_by(size)
            .chain([axis.items - size]);
        starts.clone().flat_map(move |row| {
            starts
                .clone()
                .map(move |column| ((), cut(row, column, size)))
        })
    });
    shrinker.take_first(candidates).map(drop)
}
