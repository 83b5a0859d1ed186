//! Fills a grid, or one row, with a few symbols.

use std::collections::BTreeMap;

use super::list::ValueList;
use super::sequences;
use crate::inputs::hard::blueprint::Shape;
use crate::inputs::hard::model::{Constraint, Quota};

/// Numbers of a wider range are quantities, and not kinds of cell.
pub const MOST_SYMBOLS: usize = 12;

pub fn is_their_condition(condition: &Constraint) -> bool {
    matches!(
        condition,
        Constraint::Border(_) | Constraint::Ends(_) | Constraint::Rare(..) | Constraint::Symmetric
    )
}

/// Returns the cells of stretch `index` row by row, and whether they have the list's shape.
pub fn grid<T>(
    list: &mut ValueList,
    index: usize,
    symbols: &[T],
    rows: usize,
    columns: usize,
) -> (Vec<T>, bool)
where
    T: Copy + PartialEq + Into<i64>,
{
    let symbol = |value: i64| {
        symbols
            .iter()
            .copied()
            .find(|symbol| (*symbol).into() == value)
    };
    let is_rare = |it: &T| {
        list.conditions()
            .any(|rule| matches!(*rule, Constraint::Rare(rare, _) if rare == (*it).into()))
    };
    let common: Vec<T> = symbols.iter().copied().filter(|it| !is_rare(it)).collect();
    let (mut cells, is_shaped) = background(
        list,
        if common.is_empty() { symbols } else { &common },
        rows,
        columns,
    );

    let is_outer = |at: usize| {
        [0, rows - 1].contains(&(at / columns)) || [0, columns - 1].contains(&(at % columns))
    };
    let mut taken = vec![false; cells.len()];
    let (first, last) = (0, cells.len() - 1);
    for condition in list.conditions() {
        let (value, is_held): (i64, &dyn Fn(usize) -> bool) = match *condition {
            Constraint::Border(value) => (value, &is_outer),
            Constraint::Ends(value) => (value, &|at| at == first || at == last),
            _ => continue,
        };
        for at in (0..cells.len()).filter(|&at| is_held(at)) {
            (cells[at], taken[at]) = (symbol(value).unwrap_or(cells[at]), true);
        }
    }
    // In an even grid, the first two rare cells are as far apart as they can be.
    let mut corners = vec![
        taken.iter().rposition(|taken| !taken),
        taken.iter().position(|taken| !taken),
    ];
    corners.retain(|_| matches!(list.shape, Shape::Filled(_) | Shape::Winding(_)));
    // A later quota for a symbol replaces an earlier one.
    let rare = |it: &Constraint| {
        if let Constraint::Rare(value, quota) = *it {
            Some((value, quota))
        } else {
            None
        }
    };
    for (value, quota) in list
        .conditions()
        .filter_map(rare)
        .collect::<BTreeMap<_, _>>()
    {
        let count = match quota {
            Quota::Between(least, most) => least + list.random.below(most + 1 - least),
            Quota::Capped(most) => most.min(cells.len() / 4).max(1),
            Quota::Size(size) => list.size(size, index).unwrap_or(1).max(0) as usize,
        };
        for _ in 0..count.min(cells.len()) {
            let start = corners
                .pop()
                .flatten()
                .unwrap_or_else(|| list.random.below(cells.len()));
            let Some(at) = (start..cells.len()).chain(0..start).find(|&at| !taken[at]) else {
                break;
            };
            (cells[at], taken[at]) = (symbol(value).unwrap_or(cells[at]), true);
        }
    }
    if list.has(&Constraint::Symmetric) {
        mirror(&mut cells, rows, symbols[0]);
    }
    (cells, is_shaped)
}

/// Makes a square the same on both sides of its diagonal, which holds `zero`.
pub fn mirror<T: Copy>(cells: &mut [T], rows: usize, zero: T) {
    for row in (0..rows).filter({
        let size = cells.len();
        move |_| rows * rows == size
    }) {
        (0..row).for_each(|column| cells[row * rows + column] = cells[column * rows + row]);
        cells[row * rows + row] = zero;
    }
}

fn background<T: Copy + PartialEq>(
    list: &mut ValueList,
    symbols: &[T],
    rows: usize,
    columns: usize,
) -> (Vec<T>, bool) {
    let (count, random) = (rows * columns, &mut list.random);
    let (Shape::Filled(rank) | Shape::Lone(rank) | Shape::Mostly(rank) | Shape::Winding(rank)) =
        list.shape
    else {
        return of_numbers(list, symbols, count);
    };
    let (usual, other) = (
        symbols[rank % symbols.len()],
        symbols[usize::from(rank == 0) % symbols.len()],
    );
    let mut cells = vec![usual; count];
    match list.shape {
        Shape::Lone(_) => {
            let places = [0, count - 1]
                .into_iter()
                .chain(std::iter::repeat_with(|| random.below(count)));
            let others = symbols
                .iter()
                .filter(|symbol| **symbol != usual)
                .take(MOST_SYMBOLS);
            places
                .skip(usize::from(symbols.len() == 2 && rows == 1))
                .zip(others)
                .for_each(|(at, symbol)| cells[at] = *symbol);
        }
        Shape::Mostly(_) => cells.iter_mut().for_each(|cell| {
            *cell = if random.one_in(4) {
                *random.pick(symbols)
            } else {
                usual
            }
        }),
        Shape::Winding(_) => {
            let margin = usize::from(
                list.conditions()
                    .any(|it| matches!(it, Constraint::Border(_))),
            );
            for (turn, row) in (margin + 1..rows.saturating_sub(margin + 1))
                .step_by(2)
                .enumerate()
            {
                let gap = if turn % 2 == 0 {
                    columns.saturating_sub(margin + 1)
                } else {
                    margin
                };
                (0..columns)
                    .filter(|&column| column != gap)
                    .for_each(|column| cells[row * columns + column] = other);
            }
        }
        _ => {}
    }
    // Of many letters, one serves as well as another.
    let ranks = if symbols.len() > MOST_SYMBOLS {
        1
    } else {
        symbols.len()
    };
    (
        cells,
        rank < ranks && (rows > 2 || !matches!(list.shape, Shape::Winding(_))),
    )
}

/// Returns cells that are arranged as a list of numbers would be.
fn of_numbers<T: Copy>(list: &mut ValueList, symbols: &[T], count: usize) -> (Vec<T>, bool) {
    let (last, random) = (symbols.len() as i64 - 1, &mut list.random);
    let (ranks, is_shaped) = match list.shape {
        Shape::Few => (
            sequences::shaped(
                count,
                0,
                last.min(random.between(1, 2)),
                Shape::Random,
                random,
            )
            .0,
            last > 2,
        ),
        Shape::Mirrored => {
            let (half, _) = sequences::shaped(count.div_ceil(2), 0, last, Shape::Random, random);
            (
                (0..count).map(|at| half[at.min(count - 1 - at)]).collect(),
                false,
            )
        }
        shape => sequences::shaped(count, 0, last, shape, random),
    };
    let is_shaped = is_shaped || (list.shape == Shape::Mirrored && list.field.kind.is_text());
    (
        ranks
            .into_iter()
            .map(|rank| symbols[rank as usize])
            .collect(),
        is_shaped && list.shape != Shape::Notable,
    )
}
