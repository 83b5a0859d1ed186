//! Guesses which lists, lines and columns a count describes.

use super::document::{Document, Place, distinct, remove};
use super::spans::{Span, Structure};

/// One way in which a count's items are written down.
#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Lines(Span),
    Tokens {
        line: usize,
        start: usize,
        width: usize,
    },
    Characters(Place),
    /// A line that says how many of the items there are of each kind.
    Tally(usize),
}

/// A count, and all that has one item for each that it counts.
#[derive(PartialEq)]
pub struct Axis {
    pub count: Place,
    pub items: usize,
    pub carriers: Vec<Carrier>,
}

/// Returns the lists and strings after a count that have `value` items, each in one line.
pub fn lists(document: &Document, (head, token): Place, value: usize) -> Vec<Carrier> {
    let mut carriers = Vec::new();
    for (line, tokens) in document.lines.iter().enumerate().skip(head) {
        let start = if line == head { token + 1 } else { 0 };
        let length = tokens.len() - start;
        if let Some(width) = [1, 2].into_iter().find(|width| length == value * width) {
            carriers.push(Carrier::Tokens { line, start, width });
        } else if length == value - 1 && length > 1 {
            carriers.push(Carrier::Tokens {
                line,
                start,
                width: 1,
            });
        } else if length == 1 && tokens[start].chars().count() == value {
            carriers.push(Carrier::Characters((line, start)));
        }
    }
    carriers
}

impl Carrier {
    pub fn line(&self) -> usize {
        match *self {
            Self::Lines(Span { start: line, .. })
            | Self::Tokens { line, .. }
            | Self::Characters((line, _))
            | Self::Tally(line) => line,
        }
    }

    pub fn remove(&self, document: &mut Document, gone: &[bool]) {
        match *self {
            Self::Lines(span) => remove(
                &mut document.lines,
                span.start,
                span.width,
                &gone[..span.items],
            ),
            Self::Tokens { line, start, width } => {
                remove(&mut document.lines[line], start, width, gone)
            }
            Self::Characters((line, token)) => {
                let mut cells: Vec<char> = document.lines[line][token].chars().collect();
                remove(&mut cells, 0, 1, gone);
                document.set((line, token), String::from_iter(cells));
            }
            Self::Tally(line) => {
                let mut items = gone.iter();
                for token in 0..document.lines[line].len() {
                    let of_kind = items
                        .by_ref()
                        .take(document.count((line, token)).unwrap_or(0));
                    document.lower((line, token), of_kind.filter(|&&gone| gone).count());
                }
            }
        }
    }
}

/// Returns the guesses at what each count counts, from the likeliest.
pub fn axes(document: &Document) -> Vec<Axis> {
    let shape = Structure::of(document);
    let inline =
        (0..document.lines.len()).filter_map(|line| Some(((line, 0), document.count((line, 0))?)));
    let inline = inline
        .filter(|&((line, _), value)| value > 0 && document.lines[line].len() == value + 1)
        .take(40);
    let mut axes = Vec::new();
    for (count, value) in distinct(shape.counts.iter().copied().chain(inline)) {
        let lists = lists(document, count, value);
        let spans: Vec<Span> = shape
            .spans
            .iter()
            .copied()
            .filter(|span| span.count == count)
            .collect();
        let adjacent = lists
            .chunk_by(|a, b| a.line() + 1 == b.line())
            .next()
            .unwrap_or_default();
        let mut sets = vec![
            lists.clone(),
            adjacent.to_vec(),
            lists.iter().copied().take(1).collect(),
        ];
        if let Some(line) = lists
            .first()
            .map(|list| list.line() + 1)
            .filter(|&line| line < document.lines.len())
        {
            let sum: Option<usize> = (0..document.lines[line].len())
                .map(|token| document.count((line, token)))
                .sum();
            if sum.is_some_and(|sum| sum == value || sum + 1 == value) {
                sets.push(vec![lists[0], Carrier::Tally(line)]);
            }
        }
        for span in &spans {
            let rows = Carrier::Lines(*span);
            let inside = lists
                .iter()
                .copied()
                .filter(|list| span.lines().contains(&list.line()));
            sets.push(lists.iter().copied().chain([rows]).collect());
            sets.push(inside.chain([rows]).collect());
            sets.push(vec![rows]);
            // Two grids or lists of one size, one after the other.
            let twin = Span {
                start: span.lines().end,
                fits: false,
                ..*span
            };
            if twin.lines().end <= document.lines.len() {
                sets.push(vec![Carrier::Lines(twin), rows]);
                sets.push(
                    lists
                        .iter()
                        .copied()
                        .chain([Carrier::Lines(twin), rows])
                        .collect(),
                );
            }
        }
        // The columns of a grid whose rows another count counts.
        for span in shape
            .spans
            .iter()
            .filter(|span| span.count.0 == count.0 && span.count != count)
        {
            sets.push(
                lists
                    .iter()
                    .copied()
                    .filter(|list| span.lines().contains(&list.line()))
                    .collect(),
            );
        }
        let sets = distinct(sets)
            .into_iter()
            .filter(|carriers| !carriers.is_empty());
        axes.extend(sets.map(|carriers| Axis {
            count,
            items: value,
            carriers,
        }));
    }
    // Ruling a guess out takes dozens of runs, so the likely ones make the input smaller first.
    axes.sort_by_key(|axis| {
        axis.carriers
            .iter()
            .any(|carrier| matches!(carrier, Carrier::Lines(span) if !span.fits))
    });
    axes
}
