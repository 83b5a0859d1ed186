//! Guesses which numbers are counts, and which runs of lines each could be counting.

use std::collections::BTreeSet;

use super::document::{Document, Place};

/// A line of counts has no more tokens than this.
pub const HEAD_WIDTH: usize = 6;
const MOST_HEADS: usize = 40;
/// How many later places a count's lines may start at, besides the next line.
const LATER_STARTS: usize = 4;

/// Lines that a count may be counting: `items` of them, or groups of `width`.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub count: Place,
    pub start: usize,
    pub items: usize,
    pub width: usize,
    /// Whether it starts and ends where the lines change shape, as a right guess mostly does.
    pub fits: bool,
}

impl Span {
    pub fn lines(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.items * self.width
    }
}

pub struct Structure {
    /// Where a part of the input may begin, in order.
    pub heads: Vec<usize>,
    pub counts: Vec<(Place, usize)>,
    pub spans: Vec<Span>,
}

impl Structure {
    pub fn of(document: &Document) -> Self {
        let total = document.lines.len();
        // Lines of one list have as many tokens each, and rows of one grid as many cells.
        let shape = |line: usize| match &document.lines[line][..] {
            [only] if only.len() > 3 && document.count((line, 0)).is_none() => (1, only.len()),
            tokens => (tokens.len(), 0),
        };
        let changes = (1..total).filter(|&line| shape(line) != shape(line - 1));
        let mut pending: BTreeSet<usize> = changes.take(MOST_HEADS / 2).chain([0, 1]).collect();
        let mut guess = Self {
            heads: Vec::new(),
            counts: Vec::new(),
            spans: Vec::new(),
        };
        while let Some(head) = pending
            .pop_first()
            .filter(|&head| head < total && guess.heads.len() < MOST_HEADS)
        {
            guess.heads.push(head);
            let width = document.lines[head].len();
            for token in 0..if width <= HEAD_WIDTH { width } else { 1 } {
                let Some(value) = document.count((head, token)).filter(|&value| value > 0) else {
                    continue;
                };
                guess.counts.push(((head, token), value));
                let later = pending
                    .range(head + 2..)
                    .take(LATER_STARTS)
                    .copied()
                    .collect::<Vec<_>>();
                // A tree has one edge fewer than it has vertices.
                for (items, width) in [(value, 1), (value - 1, 1), (value, 2)] {
                    let Some(last_start) = total.checked_sub(items * width).filter(|_| items > 0)
                    else {
                        continue;
                    };
                    let starts = [head + 1]
                        .into_iter()
                        .chain(later.iter().copied())
                        .chain([last_start]);
                    for start in super::document::distinct(starts)
                        .into_iter()
                        .filter(|start| (head + 1..=last_start).contains(start))
                    {
                        let end = start + items * width;
                        let fits = [start, end]
                            .iter()
                            .all(|&at| at == head + 1 || at == total || shape(at) != shape(at - 1));
                        let span = Span {
                            count: (head, token),
                            start,
                            items,
                            width,
                            fits,
                        };
                        let is_regular = span
                            .lines()
                            .skip(width)
                            .all(|line| shape(line) == shape(line - width));
                        if is_regular
                            || (items == value && (start == head + 1 || start == last_start))
                        {
                            pending.insert(span.lines().end);
                            guess.spans.push(span);
                        }
                    }
                }
            }
        }
        guess
    }
}
