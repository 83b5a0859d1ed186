//! Enlarges one of a problem's own inputs, for when the validator gave no large input.
//!
//! It repeats the items that a count describes, for as long as the validator accepts that.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::generator::HardInput;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::inputs::structure::dimensions::{Dimension, ItemList, guess_dimensions};
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::message;
use crate::text::units::MIB;

/// This is low because a document takes some thirty times the memory of its text.
const MAX_ADDED_BYTES: usize = 3 * MIB as usize / 2;
const MAX_GUESSES: usize = 12;
const MAX_RAISED_COUNTS: usize = 3;

/// A dimension, and how many items it is to have.
#[derive(Clone, Copy)]
struct Resize<'a> {
    dimension: &'a Dimension,
    items: usize,
}

/// What came of trying one number of items.
#[derive(PartialEq)]
enum SizeVerdict {
    Valid,
    Invalid,
    /// The input would be too large, or its items cannot be repeated.
    NotBuilt,
}

/// Returns an input that is larger than `example` and `is_valid`, if one can be found. If the first
/// number `counts_cases`, it is left alone.
pub fn enlarge_example(
    example: &str,
    counts_cases: bool,
    is_valid: &dyn Fn(Blob) -> Result<bool>,
) -> Result<Option<HardInput>> {
    let document = Document::parse(example);
    let mut dimensions = guess_dimensions(&document);
    if counts_cases {
        dimensions.retain(|dimension| dimension.count != TokenPosition::FIRST);
    }
    dimensions.truncate(MAX_GUESSES);

    let mut resizes: Vec<Resize> = Vec::new();
    for dimension in &dimensions {
        let is_raised = resizes
            .iter()
            .any(|resize| resize.dimension.count == dimension.count);
        if is_raised || resizes.len() == MAX_RAISED_COUNTS {
            continue;
        }

        let try_items = |items| {
            let mut tried = resizes.clone();
            tried.push(Resize { dimension, items });
            judge_size(&document, &tried, is_valid)
        };
        if let Some(items) = find_bound(dimension.items, try_items)?
            && items > dimension.items
        {
            resizes.push(Resize { dimension, items });
        }
    }

    if resizes.is_empty() {
        return Ok(None);
    }
    let Some(text) = resized(&document, &resizes) else {
        return Ok(None);
    };
    let counts: Vec<String> = resizes
        .iter()
        .map(|resize| resize.items.to_string())
        .collect();
    Ok(Some(HardInput {
        name: "grown".to_owned(),
        input: text.into(),
        description: message::grown_from_example(counts.join(", ")),
        is_spare: false,
    }))
}

fn judge_size(
    document: &Document,
    resizes: &[Resize],
    is_valid: &dyn Fn(Blob) -> Result<bool>,
) -> Result<SizeVerdict> {
    let Some(text) = resized(document, resizes) else {
        return Ok(SizeVerdict::NotBuilt);
    };
    if is_valid(text.into())? {
        Ok(SizeVerdict::Valid)
    } else {
        Ok(SizeVerdict::Invalid)
    }
}

/// Returns the most items that are valid, given that `start` items are. A count that the validator
/// never rejects has no known bound.
fn find_bound(
    start: usize,
    try_items: impl Fn(usize) -> Result<SizeVerdict>,
) -> Result<Option<usize>> {
    // One more item is tried first, and then each power of ten.
    let mut valid = start;
    let mut ceiling = start + 1;
    loop {
        match try_items(ceiling)? {
            SizeVerdict::Valid => {
                valid = ceiling;
                ceiling = 10_usize.pow(ceiling.ilog10() + 1);
            }
            SizeVerdict::Invalid => break,
            SizeVerdict::NotBuilt => {
                return match try_items(valid + 1)? {
                    SizeVerdict::Invalid => Ok(Some(valid)),
                    SizeVerdict::Valid | SizeVerdict::NotBuilt => Ok(None),
                };
            }
        }
    }

    // Bounds are round numbers, so only the first two digits are searched for.
    let first_digit_step = 10_usize.pow(valid.ilog10());
    let second_digit_step = (first_digit_step / 10).max(1);
    for step in [first_digit_step, second_digit_step] {
        while valid + step < ceiling && try_items(valid + step)? == SizeVerdict::Valid {
            valid += step;
        }
        ceiling = valid + step;
    }
    Ok(Some(valid))
}

/// One list, and how many items it has and gains.
struct Extension {
    list: ItemList,
    old_items: usize,
    added_items: usize,
}

/// Returns the text with each dimension at its new size, if that can be built.
fn resized(document: &Document, resizes: &[Resize]) -> Option<String> {
    let mut document = document.clone();
    let mut extensions = Vec::new();
    for &Resize { dimension, items } in resizes {
        document.set(dimension.count, items);
        for &list in &dimension.lists {
            extensions.push(Extension {
                list,
                old_items: dimension.items,
                added_items: items - dimension.items,
            });
        }
    }

    // Lines are repeated last, and from the bottom up, so that the other lists stay in place.
    extensions.sort_by_key(|extension| {
        let adds_lines = matches!(extension.list, ItemList::Lines(_));
        (adds_lines, Reverse(extension.list.first_line()))
    });

    let mut room = MAX_ADDED_BYTES;
    for extension in &extensions {
        room = extend(&mut document, extension, room)?;
    }
    Some(document.text())
}

/// Lengthens one list if that adds at most `room` bytes, and returns the room that is left.
fn extend(document: &mut Document, extension: &Extension, room: usize) -> Option<usize> {
    let added = extension.added_items;
    let token_size = |token: &Cow<str>| token.len() + 1;

    match extension.list {
        ItemList::Lines(block) => {
            let line_size = |line: &Vec<Cow<str>>| line.iter().map(token_size).sum();
            let added_lines = added * block.lines_per_item;
            repeat(
                &mut document.lines,
                block.lines(),
                added_lines,
                room,
                line_size,
            )
        }
        ItemList::Tokens {
            line,
            start,
            tokens_per_item,
        } => {
            let tokens = &mut document.lines[line];
            let range = start..tokens.len();
            repeat(tokens, range, added * tokens_per_item, room, token_size)
        }
        ItemList::Characters(position) => {
            let mut characters: Vec<char> = document.token(position).chars().collect();
            let room = repeat(&mut characters, 0..extension.old_items, added, room, |_| 1)?;
            document.set(position, String::from_iter(characters));
            Some(room)
        }
        ItemList::Tally { .. } => None,
    }
}

/// Inserts `count` elements after `range`, by cycling through those in it. Returns the room that is
/// left, or `None` if they do not fit.
fn repeat<T: Clone>(
    list: &mut Vec<T>,
    range: Range<usize>,
    count: usize,
    mut room: usize,
    size_of: impl Fn(&T) -> usize,
) -> Option<usize> {
    let elements = list.get(range.clone())?.iter().cycle().take(count);
    for element in elements.clone() {
        room = room.checked_sub(size_of(element))?;
    }

    let copies: Vec<T> = elements.cloned().collect();
    list.splice(range.end..range.end, copies);
    Some(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Validates a grid that may have up to that many rows and columns.
    fn is_valid_grid(input: &Blob, max_rows: usize, max_columns: usize) -> bool {
        let text = String::from_utf8(input.read().unwrap()).unwrap();
        let (sizes, grid) = text.split_once('\n').unwrap();
        let (rows, columns) = sizes.split_once(' ').unwrap();
        let rows: usize = rows.parse().unwrap();
        let columns: usize = columns.parse().unwrap();

        let is_whole = grid.lines().count() == rows && grid.lines().all(|row| row.len() == columns);
        is_whole && rows <= max_rows && columns <= max_columns
    }

    /// Enlarges a small grid, and returns the first line of the result.
    fn enlarged_sizes(max_rows: usize, max_columns: usize) -> Option<String> {
        let is_valid = |input: Blob| Ok(is_valid_grid(&input, max_rows, max_columns));
        let enlarged = enlarge_example("2 5\n#...#\n..#..\n", false, &is_valid).unwrap()?;
        assert!(is_valid_grid(&enlarged.input, max_rows, max_columns));

        let text = String::from_utf8(enlarged.input.read().unwrap()).unwrap();
        text.lines().next().map(str::to_owned)
    }

    #[test]
    fn each_count_grows_to_its_bound_and_one_without_a_bound_stays() {
        assert_eq!(enlarged_sizes(250, 1000).as_deref(), Some("250 1000"));
        assert_eq!(enlarged_sizes(usize::MAX, 30).as_deref(), Some("2 30"));
        assert_eq!(enlarged_sizes(2, 5), None);
    }
}
