//! Makes numbers smaller and cells plainer.

use std::collections::BTreeMap;

use super::complexity::rank;
use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::document::{Document, Place, distinct};

/// An input with more numbers than this has them lowered in blocks only.
const MOST_NUMBERS: usize = 300;

fn numbers(document: &Document) -> Vec<(Place, i128)> {
    document
        .places()
        .filter_map(|place| Some((place, document.integer(place)?)))
        .collect()
}

fn with(
    document: &Document,
    places: impl Iterator<Item = Place>,
    value: impl Fn(Place) -> i128,
) -> String {
    let mut edited = document.clone();
    places.for_each(|place| edited.set(place, value(place)));
    edited.text()
}

pub fn lower_numbers(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(
        |_| vec![0, 1],
        |shrinker, document, &plain| {
            let places: Vec<Place> = numbers(document)
                .into_iter()
                .filter(|(_, value)| !(0..=plain).contains(value))
                .map(|(place, _)| place)
                .collect();
            shrinker.take_away(places.len(), |lowered| {
                let chosen = places.iter().zip(lowered).filter(|(_, lowered)| **lowered);
                vec![with(document, chosen.map(|(place, _)| *place), |_| plain)]
            })
        },
    )?;
    lower_together(shrinker)?;
    // Equal numbers move as one first, since their being equal may be what matters.
    let groups = |document: &Document| {
        let all = numbers(document);
        let mut equal: BTreeMap<i128, Vec<Place>> = BTreeMap::new();
        all.iter()
            .for_each(|&(place, value)| equal.entry(value).or_default().push(place));
        let singles = all.iter().map(|&(place, _)| vec![place]);
        let groups = equal
            .into_values()
            .filter(|places| places.len() > 1)
            .chain(singles);
        groups.filter(|_| all.len() <= MOST_NUMBERS).collect()
    };
    shrinker.for_each_guess(groups, |shrinker, document, places: &Vec<Place>| {
        lower(shrinker, document, places)
    })
}

/// Keeps the order among the numbers after the first line, but not their size.
fn lower_together(shrinker: &mut Shrinker) -> Result<()> {
    let text = shrinker.best.clone();
    let document = Document::parse(&text);
    let body: BTreeMap<Place, i128> = numbers(&document)
        .into_iter()
        .filter(|((line, _), value)| *line > 0 && *value > 0)
        .collect();
    let mut sorted: Vec<i128> = body.values().copied().collect();
    sorted.sort_unstable();
    sorted.dedup();
    let ranked = with(&document, body.keys().copied(), |place| {
        sorted.partition_point(|&value| value <= body[&place]) as i128
    });
    let divided = [1_000_000, 1000, 10].map(|divisor| {
        with(&document, body.keys().copied(), |place| {
            (body[&place] / divisor).max(1)
        })
    });
    shrinker
        .take_first([ranked].into_iter().chain(divided).map(|text| ((), text)))
        .map(drop)
}

fn lower(shrinker: &mut Shrinker, document: &Document, places: &[Place]) -> Result<()> {
    let Some(value) = document.integer(places[0]).filter(|&value| value != 0) else {
        return Ok(());
    };
    let at = |size: i128| with(document, places.iter().copied(), |_| size * value.signum());
    let size = value.abs();
    if value < 0 && shrinker.take(at(-size))? {
        return Ok(());
    }
    let guesses = distinct([
        0,
        1,
        2,
        3,
        size % 10,
        size % 100,
        size / 10,
        size / 2,
        size - 1,
    ]);
    let guesses = guesses.iter().filter(|&&guess| guess < size);
    let Some(mut high) = shrinker.take_first(guesses.map(|&guess| (guess, at(guess))))? else {
        return Ok(());
    };
    // Many faults start at a threshold, such as an overflow's.
    let mut low = 3;
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if shrinker.take(at(middle))? {
            high = middle
        } else {
            low = middle
        }
    }
    Ok(())
}

/// Turns the characters of strings and grids into the plainest that the input has.
pub fn clear_cells(shrinker: &mut Shrinker) -> Result<()> {
    let cells = |document: &Document| -> Vec<(Place, usize, char)> {
        let is_string = |place: &Place| {
            document.integer(*place).is_none()
                || (place.0 > 0 && document.lines[place.0].len() == 1)
        };
        let strings = document.places().filter(is_string);
        strings
            .flat_map(|place| {
                document.lines[place.0][place.1]
                    .chars()
                    .enumerate()
                    .map(move |(index, cell)| (place, index, cell))
            })
            .collect()
    };
    let fillers = |document: &Document| {
        let mut present = distinct(cells(document).into_iter().map(|(.., cell)| cell));
        let usual = [
            ('a', present.iter().any(char::is_ascii_lowercase)),
            ('A', present.iter().all(char::is_ascii_uppercase)),
        ];
        present.extend(
            usual
                .into_iter()
                .filter_map(|(filler, fits)| fits.then_some(filler)),
        );
        present
            .into_iter()
            .min_by_key(|&cell| rank(cell))
            .into_iter()
            .collect()
    };
    shrinker.for_each_guess(fillers, |shrinker, document, &filler| {
        let others: Vec<_> = cells(document)
            .into_iter()
            .filter(|(.., cell)| rank(*cell) > rank(filler))
            .collect();
        shrinker.take_away(others.len(), |cleared| {
            let mut edited = document.clone();
            let chosen: Vec<_> = others
                .iter()
                .zip(cleared)
                .filter(|(_, cleared)| **cleared)
                .map(|(cell, _)| cell)
                .collect();
            for in_token in chosen.chunk_by(|a, b| a.0 == b.0) {
                let (line, token) = in_token[0].0;
                let mut text: Vec<char> = document.lines[line][token].chars().collect();
                in_token
                    .iter()
                    .for_each(|(_, index, _)| text[*index] = filler);
                edited.set((line, token), String::from_iter(text));
            }
            vec![edited.text()]
        })
    })
}
