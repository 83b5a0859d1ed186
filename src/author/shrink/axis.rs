//! Removes elements, lines and columns, lowering the count that describes them.

use super::document::{Document, Place, distinct, marked, remove};
use super::shape::{Shape, Span};
use super::shrinker::Shrinker;
use crate::author::stop::Result;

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

/// A count, and all that must lose an item when it goes down by one.
#[derive(PartialEq)]
struct Axis {
    count: Place,
    items: usize,
    carriers: Vec<Carrier>,
}

pub fn drop_counted(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(axes, |shrinker, document, axis| {
        shrinker.take_away(axis.items, |gone| axis.without(document, gone, gone))
    })?;
    shrinker.for_each_guess(squares, drop_row_and_column)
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
            carriers.push(Carrier::Tokens { line, start, width: 1 });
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
            Self::Lines(span) => remove(&mut document.lines, span.start, span.width, &gone[..span.items]),
            Self::Tokens { line, start, width } => remove(&mut document.lines[line], start, width, gone),
            Self::Characters((line, token)) => {
                let mut cells: Vec<char> = document.lines[line][token].chars().collect();
                remove(&mut cells, 0, 1, gone);
                document.set((line, token), String::from_iter(cells));
            }
            Self::Tally(line) => {
                let mut items = gone.iter();
                for token in 0..document.lines[line].len() {
                    let of_kind = items.by_ref().take(document.count((line, token)).unwrap_or(0));
                    document.lower((line, token), of_kind.filter(|&&gone| gone).count());
                }
            }
        }
    }
}

fn axes(document: &Document) -> Vec<Axis> {
    let shape = Shape::of(document);
    let inline = (0..document.lines.len()).filter_map(|line| Some(((line, 0), document.count((line, 0))?)));
    let inline = inline.filter(|&((line, _), value)| value > 0 && document.lines[line].len() == value + 1).take(40);
    let mut axes = Vec::new();
    for (count, value) in distinct(shape.counts.iter().copied().chain(inline)) {
        let lists = lists(document, count, value);
        let spans: Vec<Span> = shape.spans.iter().copied().filter(|span| span.count == count).collect();
        let adjacent = lists.chunk_by(|a, b| a.line() + 1 == b.line()).next().unwrap_or_default();
        let mut sets = vec![lists.clone(), adjacent.to_vec(), lists.iter().copied().take(1).collect()];
        if let Some(line) = lists.first().map(|list| list.line() + 1).filter(|&line| line < document.lines.len()) {
            let sum: Option<usize> = (0..document.lines[line].len()).map(|token| document.count((line, token))).sum();
            if sum.is_some_and(|sum| sum == value || sum + 1 == value) {
                sets.push(vec![lists[0], Carrier::Tally(line)]);
            }
        }
        for span in &spans {
            let rows = Carrier::Lines(*span);
            let inside = lists.iter().copied().filter(|list| span.lines().contains(&list.line()));
            sets.push(lists.iter().copied().chain([rows]).collect());
            sets.push(inside.chain([rows]).collect());
            sets.push(vec![rows]);
            // Two grids or lists of one size, one after the other.
            let twin = Span { start: span.lines().end, fits: false, ..*span };
            if twin.lines().end <= document.lines.len() {
                sets.push(vec![Carrier::Lines(twin), rows]);
                sets.push(lists.iter().copied().chain([Carrier::Lines(twin), rows]).collect());
            }
        }
        // The columns of a grid whose rows another count counts.
        for span in shape.spans.iter().filter(|span| span.count.0 == count.0 && span.count != count) {
            sets.push(lists.iter().copied().filter(|list| span.lines().contains(&list.line())).collect());
        }
        let sets = distinct(sets).into_iter().filter(|carriers| !carriers.is_empty());
        axes.extend(sets.map(|carriers| Axis { count, items: value, carriers }));
    }
    // Ruling a guess out takes dozens of runs, so the likely ones make the input smaller first.
    axes.sort_by_key(|axis| axis.carriers.iter().any(|carrier| matches!(carrier, Carrier::Lines(span) if !span.fits)));
    axes
}

impl Axis {
    /// Returns candidates without those items: one as it is, and others with the numbers that may refer to the items
    /// brought into range.
    fn without(&self, document: &Document, rows: &[bool], columns: &[bool]) -> Vec<String> {
        let mut plain = document.clone();
        plain.lower(self.count, marked(rows));
        // Lines come last among the carriers, and the later span first, so places stay put.
        for carrier in &self.carriers {
            carrier.remove(&mut plain, if matches!(carrier, Carrier::Lines(_)) { rows } else { columns });
        }
        let left = self.items - marked(rows);
        let refers = |place: &Place| {
            place.0 >= self.count.0 && plain.count(*place).is_some_and(|value| value > left && value <= self.items)
        };
        let stale: Vec<Place> = plain.places().filter(refers).collect();
        let clamped = |only_head: bool| {
            let mut clamped = plain.clone();
            stale
                .iter()
                .filter(|place| !only_head || place.0 == self.count.0)
                .for_each(|&place| clamped.set(place, left));
            clamped.text()
        };
        let mut texts = vec![plain.text()];
        if !stale.is_empty() {
            texts.extend(self.renumbered(document, &plain));
            texts.extend([clamped(true), clamped(false)]);
        }
        distinct(texts)
    }

    /// Returns what is left of the items as a permutation again, if they were one.
    fn renumbered(&self, before: &Document, after: &Document) -> Option<String> {
        let numbers = |document: &Document| {
            let places: Vec<Place> =
                document.places().filter(|place| *place > self.count && place.0 >= self.carriers[0].line()).collect();
            let places = &places[..places.len().min(document.count(self.count)?)];
            let mut numbers =
                places.iter().map(|&place| Some((document.count(place)?, place))).collect::<Option<Vec<_>>>()?;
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
}

fn squares(document: &Document) -> Vec<Axis> {
    let is_square = |axis: &Axis| {
        let rows =
            axis.carriers.iter().any(|carrier| matches!(carrier, Carrier::Lines(span) if span.items == axis.items));
        rows && axis.carriers.len() > axis.items && axis.items > 1
    };
    axes(document).into_iter().filter(is_square).collect()
}

/// Drops a row and a column from a square grid. They need not have the same number.
fn drop_row_and_column(shrinker: &mut Shrinker, document: &Document, axis: &Axis) -> Result<()> {
    let block = |start: usize, size: usize| {
        (0..axis.items).map(|item| (start..start + size).contains(&item)).collect::<Vec<_>>()
    };
    let cut = |row, column, size| axis.without(document, &block(row, size), &block(column, size)).swap_remove(0);
    if !shrinker.is_plausible(axis.items, |row| vec![cut(row, 0, 1), cut(row, axis.items - 1, 1), cut(row, row, 1)])? {
        return Ok(());
    }
    let sizes = std::iter::successors(Some(axis.items / 2), |size| Some(size / 2)).take_while(|&size| size > 0);
    let candidates = sizes.flat_map(|size| {
        let starts = (0..axis.items - size).step_by(size).chain([axis.items - size]);
        starts.clone().flat_map(move |row| starts.clone().map(move |column| ((), cut(row, column, size))))
    });
    shrinker.take_first(candidates).map(drop)
}
