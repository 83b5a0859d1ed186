//! Grows one of a problem's own inputs, where none could be made from the validator.
//!
//! It repeats the items that a count describes, for as long as the validator accepts that.

use super::maker::Made;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::inputs::structure::axes::{Axis, Carrier, axes};
use crate::inputs::structure::document::Document;
use crate::message;
use crate::text::units::MIB;

/// A document takes some thirty times the memory of its text.
const LARGEST: usize = 3 * MIB as usize / 2;
const MOST_GUESSES: usize = 12;
/// How many counts of one input are raised.
const MOST_COUNTS: usize = 3;

/// Returns an input that is larger than `example`, if one can be found that `is_valid`.
/// Where the first number `counts_cases`, it is left alone.
pub fn grow(
    example: &str,
    counts_cases: bool,
    is_valid: &dyn Fn(Blob) -> Result<bool>,
) -> Result<Option<Made>> {
    let document = Document::parse(example);
    let mut guesses = axes(&document);
    guesses.retain(|axis| !(counts_cases && axis.count == (0, 0)));
    guesses.truncate(MOST_GUESSES);
    let mut raised: Vec<(&Axis, usize)> = Vec::new();
    for axis in &guesses {
        if raised.len() < MOST_COUNTS && raised.iter().all(|(other, _)| other.count != axis.count) {
            let attempt = |items| {
                grown(&document, &[&raised[..], &[(axis, items)]].concat())
                    .map(|text| is_valid(text.into()))
            };
            raised.extend(most_items(axis.items, attempt)?.map(|items| (axis, items)));
        }
    }
    let counts: Vec<String> = raised.iter().map(|(_, items)| items.to_string()).collect();
    let description = message::grown_from_example(counts.join(", "));
    let text = grown(&document, &raised).filter(|_| !raised.is_empty());
    Ok(text.map(|text| Made {
        name: "grown".to_owned(),
        input: text.into(),
        description,
        is_spare: false,
    }))
}

/// Returns the most items that are valid, if that is more than there are. A count that the validator
/// never objects to has no known bound, and is not raised.
fn most_items(
    items: usize,
    is_valid: impl Fn(usize) -> Option<Result<bool>>,
) -> Result<Option<usize>> {
    let (mut good, mut bad) = (items, items + 1);
    loop {
        match is_valid(bad).transpose()? {
            Some(true) => (good, bad) = (bad, 10_usize.pow(bad.ilog10() + 1)),
            Some(false) => break,
            None if is_valid(good + 1).transpose()? == Some(false) => {
                return Ok(Some(good).filter(|&good| good > items));
            }
            None => return Ok(None),
        }
    }
    // Bounds are round numbers, so each digit is settled in turn, and only the first two.
    let unit = 10_usize.pow(good.ilog10());
    for step in [unit, (unit / 10).max(1)] {
        while good + step < bad && is_valid(good + step).transpose()? == Some(true) {
            good += step;
        }
        bad = good + step;
    }
    Ok(Some(good).filter(|&good| good > items))
}

/// Returns the text with each axis at that many items, unless it would be too large.
fn grown(document: &Document, raised: &[(&Axis, usize)]) -> Option<String> {
    let mut document = document.clone();
    let mut carriers: Vec<_> = raised
        .iter()
        .flat_map(|&(axis, items)| axis.carriers.iter().map(move |it| (it, axis.items, items)))
        .collect();
    // Lines are repeated last, and from the bottom, so that the places of the rest stay put.
    carriers.sort_by_key(|(carrier, ..)| {
        (
            matches!(carrier, Carrier::Lines(_)),
            std::cmp::Reverse(carrier.line()),
        )
    });
    raised
        .iter()
        .for_each(|(axis, items)| document.set(axis.count, items));
    let mut room = LARGEST;
    for (carrier, before, after) in carriers {
        let more = after - before;
        match *carrier {
            Carrier::Lines(span) => {
                let size = |line: &Vec<_>| {
                    line.iter()
                        .map(|token: &std::borrow::Cow<str>| token.len() + 1)
                        .sum()
                };
                repeat(
                    &mut document.lines,
                    span.lines(),
                    more * span.width,
                    &mut room,
                    size,
                )?;
            }
            Carrier::Tokens { line, start, width } => {
                let end = document.lines[line].len();
                repeat(
                    &mut document.lines[line],
                    start..end,
                    more * width,
                    &mut room,
                    |token| token.len() + 1,
                )?;
            }
            Carrier::Characters((line, token)) => {
                let mut cells: Vec<char> = document.lines[line][token].chars().collect();
                repeat(&mut cells, 0..before, more, &mut room, |_| 1)?;
                document.set((line, token), String::from_iter(cells));
            }
            Carrier::Tally(_) => return None,
        }
    }
    Some(document.text())
}

/// Goes on with the items in `range` from their start for `more` items, if those fit the `room`.
fn repeat<T: Clone>(
    list: &mut Vec<T>,
    range: std::ops::Range<usize>,
    more: usize,
    room: &mut usize,
    size: impl Fn(&T) -> usize,
) -> Option<()> {
    let items = list.get(range.clone())?.iter().cycle().take(more);
    *room = items
        .clone()
        .try_fold(*room, |room, item| room.checked_sub(size(item)))?;
    let copies: Vec<T> = items.cloned().collect();
    list.splice(range.end..range.end, copies);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the first line of what grows from a grid, for a validator that takes `rows` by `columns`.
    fn first_line(rows: usize, columns: usize) -> Option<String> {
        let is_valid = |input: Blob| {
            let text = String::from_utf8(input.read()?).unwrap();
            let lines: Vec<_> = text.lines().collect();
            let sizes: Vec<usize> = lines[0]
                .split(' ')
                .map(|size| size.parse().unwrap())
                .collect();
            let is_whole =
                lines.len() == sizes[0] + 1 && lines[1..].iter().all(|line| line.len() == sizes[1]);
            Ok(is_whole && sizes[0] <= rows && sizes[1] <= columns)
        };
        let made = grow("2 5\n#...#\n..#..\n", false, &is_valid).unwrap()?;
        assert!(is_valid(made.input.clone()).unwrap());
        String::from_utf8(made.input.read().unwrap())
            .unwrap()
            .lines()
            .next()
            .map(str::to_owned)
    }

    #[test]
    fn each_count_grows_to_its_bound_and_one_without_a_bound_stays() {
        assert_eq!(first_line(250, 1000).as_deref(), Some("250 1000"));
        assert_eq!(first_line(usize::MAX, 30).as_deref(), Some("2 30"));
        assert_eq!(first_line(2, 5), None);
    }
}
