//! Removes elements, lines and columns, and lowers the count that describes them.

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::dimensions::{Dimension, ItemList, guess_dimensions};
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::inputs::structure::list_edits::{count_marked, distinct};

pub fn remove_items(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(guess_dimensions, |shrinker, document, dimension| {
        shrinker.reduce_items(dimension.items, |removed| {
            candidates_without(document, dimension, removed)
        })
    })?;
    shrinker.for_each_guess(square_grids, remove_rows_and_columns)
}

/// Returns the document without the marked items. `rows` marks those of lists that have a line for
/// each item, and `columns` those of the other lists.
fn without<'a>(
    document: &Document<'a>,
    dimension: &Dimension,
    rows: &[bool],
    columns: &[bool],
) -> Document<'a> {
    let mut edited = document.clone();
    edited.lower_count(dimension.count, count_marked(rows));
    for list in &dimension.lists {
        match list {
            ItemList::Lines(_) => list.remove(&mut edited, rows),
            _ => list.remove(&mut edited, columns),
        }
    }
    edited
}

/// Returns the input without the marked items. Other numbers may be indexes of items and now be out
/// of range, so it also returns versions in which those are fixed.
fn candidates_without(document: &Document, dimension: &Dimension, removed: &[bool]) -> Vec<String> {
    let edited = without(document, dimension, removed, removed);
    let mut candidates = vec![edited.text()];

    let count_line = dimension.count.line;
    let items_left = dimension.items - count_marked(removed);
    let mut out_of_range = Vec::new();
    for position in edited.positions() {
        if position.line >= count_line
            && let Some(value) = edited.count(position)
            && value > items_left
            && value <= dimension.items
        {
            out_of_range.push(position);
        }
    }
    if out_of_range.is_empty() {
        return candidates;
    }

    if let Some(text) = renumber_permutation(dimension, document, &edited) {
        candidates.push(text);
    }

    // The numbers beside the count are lowered first, and then all of them.
    let mut clamped = edited;
    for &position in &out_of_range {
        if position.line == count_line {
            clamped.set(position, items_left);
        }
    }
    candidates.push(clamped.text());

    for &position in &out_of_range {
        clamped.set(position, items_left);
    }
    candidates.push(clamped.text());

    distinct(candidates)
}

/// An item that is a number. These sort by value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NumberItem {
    value: usize,
    position: TokenPosition,
}

/// If the items were a permutation `before` the removal, makes those that are left one again.
fn renumber_permutation(
    dimension: &Dimension,
    before: &Document,
    after: &Document,
) -> Option<String> {
    let old_items = sorted_items(before, dimension)?;
    let lowest = old_items.first()?.value;
    let is_consecutive = (lowest..)
        .zip(&old_items)
        .all(|(rank, item)| rank == item.value);
    if lowest > 1 || !is_consecutive {
        return None;
    }

    let mut renumbered = after.clone();
    for (rank, item) in (lowest..).zip(sorted_items(after, dimension)?) {
        renumbered.set(item.position, rank);
    }
    Some(renumbered.text())
}

/// Returns a dimension's items from the lowest, if they are all numbers.
fn sorted_items(document: &Document, dimension: &Dimension) -> Option<Vec<NumberItem>> {
    let first_line = dimension.lists[0].first_line();
    let positions = document
        .positions()
        .filter(|position| *position > dimension.count && position.line >= first_line)
        .take(document.count(dimension.count)?);

    let mut items = Vec::new();
    for position in positions {
        let value = document.count(position)?;
        items.push(NumberItem { value, position });
    }
    items.sort_unstable();
    Some(items)
}

/// Returns the dimensions that count both the rows and the columns of a grid.
fn square_grids(document: &Document) -> Vec<Dimension> {
    let mut dimensions = guess_dimensions(document);
    dimensions.retain(is_square_grid);
    dimensions
}

fn is_square_grid(dimension: &Dimension) -> bool {
    let side = dimension.items;
    let counts_rows = dimension
        .lists
        .iter()
        .any(|list| matches!(list, ItemList::Lines(block) if block.items == side));
    let has_list_in_each_row = dimension.lists.len() > side;
    counts_rows && has_list_in_each_row && side > 1
}

/// Removes some rows and as many columns from a square grid. They need not have the same indexes.
fn remove_rows_and_columns(
    shrinker: &mut Shrinker,
    document: &Document,
    grid: &Dimension,
) -> Result<()> {
    let side = grid.items;
    let cut = |row: usize, column: usize, size: usize| {
        let rows = mark_range(side, row, size);
        let columns = mark_range(side, column, size);
        without(document, grid, &rows, &columns).text()
    };

    let trial = |row| vec![cut(row, 0, 1), cut(row, side - 1, 1), cut(row, row, 1)];
    if !shrinker.is_plausible(side, trial)? {
        return Ok(());
    }

    // A large grid has very many candidates, so each is made only when its turn comes.
    let sizes = (1..=side.ilog2()).map(|halvings| side >> halvings);
    let candidates = sizes.flat_map(|size| {
        band_starts(side, size)
            .flat_map(move |row| band_starts(side, size).map(move |column| cut(row, column, size)))
    });
    shrinker.try_in_order(candidates)?;
    Ok(())
}

/// Returns where bands of `size` rows start, so that together they cover all `side` rows.
fn band_starts(side: usize, size: usize) -> impl Iterator<Item = usize> + Clone {
    let last = side - size;
    (0..last).step_by(size).chain([last])
}

/// Returns `count` marks, of which `size` are set from index `start` on.
fn mark_range(count: usize, start: usize, size: usize) -> Vec<bool> {
    (0..count)
        .map(|item| (start..start + size).contains(&item))
        .collect()
}
