//! Fills a list of texts, or one text.

use std::collections::HashSet;

use super::cells;
use super::list::ValueList;
use crate::inputs::hard::blueprint::{Height, Shape};
use crate::inputs::hard::ledger::Stretch;
use crate::inputs::hard::model::Constraint;
use crate::inputs::hard::plan::{Entries, Words};
use crate::inputs::hard::random::Random;

/// A tape holds no more than this many characters. An input with more is too large anyway.
const MOST_CHARACTERS: usize = 12 << 20;
/// A longer text repeats its start, which spares memory and hides no slow loop.
const LONGEST_DRAWN: usize = 1 << 20;
const BRACKETS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

/// Returns the texts of a list, and whether they have its shape.
pub fn entries(list: &mut ValueList) -> (Option<Entries>, bool) {
    let letters = list
        .conditions()
        .filter_map(|it| {
            if let Constraint::Letters(letters) = it {
                Some(letters)
            } else {
                None
            }
        })
        .last();
    let mut symbols = letters.unwrap_or(&list.field.alphabet).clone();
    // An open cell is mostly a dot, and a space is never what a text is made of.
    symbols.sort_by_key(|&symbol| (symbol == b' ', symbol != b'.', symbol));
    let (mut words, mut is_shaped, mut room) = (Words::default(), true, MOST_CHARACTERS);
    for (index, stretch) in list.stretches() {
        if room > 0 {
            is_shaped &= of_stretch(list, index, stretch, &symbols, &mut |word| {
                words.push(word);
                room = room.saturating_sub(word.len());
                room > 0
            });
        }
    }
    (Some(Entries::Words(words)), is_shaped)
}

/// Gives each text of a stretch to `take` until that refuses more, and returns whether they have the list's shape.
fn of_stretch(
    list: &mut ValueList,
    index: usize,
    stretch: Stretch,
    symbols: &[u8],
    take: &mut dyn FnMut(&[u8]) -> bool,
) -> bool {
    let size = list.conditions().find_map(|it| {
        if let Constraint::Length(size) = *it {
            list.size(size, index)
        } else {
            None
        }
    });
    let (low, high) = size.map_or_else(
        || list.model.lengths(list.field, stretch.low, stretch.high),
        |size| (size.max(1), size.max(1)),
    );
    let high = if low < high {
        high.min(list.blueprint.cap_of(list.field.id)).max(low)
    } else {
        high
    };
    let known = list
        .conditions()
        .filter_map(|it| {
            if let Constraint::Words(known) = it {
                Some(known)
            } else {
                None
            }
        })
        .last();
    let (is_alike, is_balanced) = (
        list.has(&Constraint::Alike),
        list.has(&Constraint::Balanced),
    );
    let must_differ =
        list.has(&Constraint::Distinct) || (list.shape == Shape::Distinct && stretch.count > 1);
    let is_sorted = list.has(&Constraint::Ascending);
    let is_plain = known.is_none() && !is_alike && !is_balanced;
    let is_grid = low == high
        && stretch.count.saturating_mul(low as usize) <= MOST_CHARACTERS.min(4 * LONGEST_DRAWN);
    if is_grid && is_plain && !must_differ && !is_sorted {
        let (mut cells, is_shaped) = cells::grid(list, index, symbols, stretch.count, low as usize);
        cells
            .chunks_mut(low as usize)
            .all(|row| take(without_stray_spaces(row, symbols[0])));
        return is_shaped;
    }

    let height = list.blueprint.height_of(list.field.id, true);
    let (mut seen, mut sorted, mut is_shaped) = (HashSet::new(), Vec::new(), is_plain);
    for _ in 0..stretch.count {
        let mut word = Vec::new();
        for attempt in 0..if must_differ { 20 } else { 1 } {
            // Long lists of texts also have short ones, unless they are to be all alike.
            let varies = attempt > 0
                || (stretch.count > 1
                    && height == Height::High
                    && matches!(list.shape, Shape::Few | Shape::Notable));
            let height = if varies && attempt % 2 == 0 {
                Height::Any
            } else {
                height
            };
            let length =
                (height.between(low, high, &mut list.random) as usize).min(MOST_CHARACTERS);
            word = match known {
                Some(known) => known_word(known, list).into(),
                None if is_alike => alike(
                    list.random.pick(&list.field.words).as_str(),
                    &mut list.random,
                ),
                None if is_balanced => balanced(symbols, length, list.shape, &mut list.random),
                None if attempt > 0 => {
                    is_shaped &= matches!(list.shape, Shape::Random | Shape::Distinct);
                    (0..length).map(|_| *list.random.pick(symbols)).collect()
                }
                None => {
                    let (start, has_shape) =
                        cells::grid(list, index, symbols, 1, length.min(LONGEST_DRAWN));
                    is_shaped &= has_shape || must_differ;
                    start.into_iter().cycle().take(length).collect()
                }
            };
            if is_plain {
                without_stray_spaces(&mut word, symbols[0]);
            }
            if !must_differ
                || seen.insert(
                    blake3::hash(&word).as_bytes()[..8]
                        .try_into()
                        .map(u64::from_ne_bytes)
                        .ok(),
                )
            {
                break;
            }
        }
        if is_sorted {
            sorted.push(word);
        } else if !take(&word) {
            break;
        }
    }
    sorted.sort_unstable();
    sorted.iter().all(|word| take(word));
    is_shaped || list.shape == Shape::Random
}

/// Replaces the spaces at a text's ends and after another, which test a program's reading and not its method.
fn without_stray_spaces(text: &mut [u8], letter: u8) -> &[u8] {
    for at in 0..text.len() {
        if text[at] == b' ' && (at == 0 || at + 1 == text.len() || text[at - 1] == b' ') {
            text[at] = letter;
        }
    }
    text
}

/// Returns one of the known words. Under a shape of cells, those of one first letter are the commonest.
fn known_word<'a>(known: &'a [String], list: &mut ValueList) -> &'a str {
    let word = list.random.pick(known);
    match list.shape {
        Shape::Mostly(rank) if !list.random.one_in(4) => &known[rank % known.len()],
        _ => word,
    }
}

/// Returns a text with other digits and letters where `example` has digits and letters.
fn alike(example: &str, random: &mut Random) -> Vec<u8> {
    let mut other = |first: u8, last: u8| random.between(first.into(), last.into()) as u8;
    let mut previous = b' ';
    let replace = |byte: u8| match (
        std::mem::replace(&mut previous, byte).is_ascii_digit(),
        byte,
    ) {
        // A number's first digit does not grow, which keeps most numbers in their range.
        (false, b'1'..=b'9') => other(b'1', byte),
        (true, b'0'..=b'9') => other(b'0', b'9'),
        (_, b'a'..=b'z') => other(b'a', b'z'),
        (_, b'A'..=b'Z') => other(b'A', b'Z'),
        _ => byte,
    };
    example.bytes().map(replace).collect()
}

/// Returns brackets that are all closed: nested if the shape is sorted, side by side if it is periodic.
fn balanced(symbols: &[u8], length: usize, shape: Shape, random: &mut Random) -> Vec<u8> {
    let kinds: Vec<_> = BRACKETS
        .into_iter()
        .filter(|pair| symbols.contains(&pair[0]))
        .collect();
    let (mut text, mut open, mut left) = (Vec::new(), Vec::new(), (length / 2).max(1));
    while left > 0 && !kinds.is_empty() {
        let closes = !open.is_empty()
            && shape != Shape::Ascending
            && (shape == Shape::Periodic || random.one_in(2));
        if closes {
            text.extend(open.pop());
        } else {
            let [opening, closing] = *random.pick(&kinds);
            text.push(opening);
            open.push(closing);
            left -= 1;
        }
    }
    text.extend(open.into_iter().rev());
    text
}

#[test]
fn a_text_that_is_made_like_another_keeps_its_form() {
    let random = &mut Random::new(1, 0);
    let made: HashSet<_> = (0..50)
        .map(|_| String::from_utf8(alike("Ab-07:25", random)).unwrap())
        .collect();
    let form = regex_lite::Regex::new(r"^[A-Z][a-z]-0\d:[12]\d$").unwrap();
    assert!(
        made.len() > 40 && made.iter().all(|text| form.is_match(text)),
        "{made:?}"
    );
}
