//! Fills a grid, or one row, with a few symbols.

use std::collections::BTreeMap;

use super::list::{Filled, ValueList};
use super::sequences;
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::constraint::{Constraint, Quota};
use crate::inputs::hard::random::Random;
use crate::inputs::hard::spec::Shape;

/// Numbers that have more values than this are quantities, and not kinds of cell.
pub const MAX_SYMBOLS: usize = 12;
/// Under [`Shape::Mostly`], one value in this many is random.
pub const MOSTLY_ONE_IN: usize = 4;
/// A symbol with a capped count fills no more than one cell in this many.
const CAPPED_ONE_IN: usize = 4;
/// A corridor needs a row on each side of a wall to make a turn.
const MIN_WINDING_ROWS: usize = 3;

/// What a cell holds: a number, or a character's code.
pub trait CellSymbol: Copy + PartialEq + Into<i64> {}

impl CellSymbol for i64 {}
impl CellSymbol for u8 {}

#[derive(Clone, Copy)]
pub struct GridSize {
    pub rows: usize,
    pub columns: usize,
}

impl GridSize {
    fn cell_count(self) -> usize {
        self.rows * self.columns
    }

    fn is_on_border(self, cell: usize) -> bool {
        let row = cell / self.columns;
        let column = cell % self.columns;
        row == 0 || row == self.rows - 1 || column == 0 || column == self.columns - 1
    }
}

/// Returns the cells of one stretch, row by row. It draws the shape first, and then overwrites the
/// cells that the constraints decide.
pub fn fill<T: CellSymbol>(
    list: &mut ValueList,
    stretch_index: usize,
    symbols: &[T],
    size: GridSize,
) -> Filled<Vec<T>> {
    let quotas = quotas_of(list);
    let mut free_symbols = symbols.to_vec();
    free_symbols.retain(|&symbol| !quotas.contains_key(&symbol.into()));
    if free_symbols.is_empty() {
        free_symbols = symbols.to_vec();
    }
    let mut background = draw_shape(list, &free_symbols, size);
    if list.shape == Shape::Apart {
        background.has_shape =
            quotas.len() > 1 && quotas.values().any(|quota| quota.allows_several());
    }

    let mut canvas = Canvas {
        symbols,
        is_fixed: vec![false; background.values.len()],
        cells: background.values,
    };
    canvas.fix_edges(list, size);
    canvas.place_counted_symbols(list, stretch_index, &quotas);
    if list.has(&Constraint::Symmetric) {
        make_symmetric(&mut canvas.cells, size.rows, symbols[0]);
    }

    Filled {
        values: canvas.cells,
        has_shape: background.has_shape,
    }
}

/// Returns the quota of each symbol that has one. A later quota replaces an earlier one.
fn quotas_of(list: &ValueList) -> BTreeMap<i64, Quota> {
    let mut quotas = BTreeMap::new();
    for constraint in list.constraints() {
        if let Constraint::SymbolCount { symbol, quota } = *constraint {
            quotas.insert(symbol, quota);
        }
    }
    quotas
}

/// A grid to which the constraints are being applied.
struct Canvas<'a, T> {
    symbols: &'a [T],
    cells: Vec<T>,
    /// For each cell, whether a constraint has decided it.
    is_fixed: Vec<bool>,
}

impl<T: CellSymbol> Canvas<'_, T> {
    /// Decides one cell. It keeps its symbol if the grid has none with this `code`.
    fn fix(&mut self, cell: usize, code: i64) {
        if let Some(&symbol) = self.symbols.iter().find(|&&symbol| symbol.into() == code) {
            self.cells[cell] = symbol;
        }
        self.is_fixed[cell] = true;
    }

    fn fix_edges(&mut self, list: &ValueList, size: GridSize) {
        let last = self.cells.len() - 1;
        for constraint in list.constraints() {
            match *constraint {
                Constraint::Border(symbol) => {
                    for cell in (0..=last).filter(|&cell| size.is_on_border(cell)) {
                        self.fix(cell, symbol);
                    }
                }
                Constraint::FirstAndLast(symbol) => {
                    self.fix(0, symbol);
                    self.fix(last, symbol);
                }
                _ => {}
            }
        }
    }

    fn place_counted_symbols(
        &mut self,
        list: &mut ValueList,
        stretch_index: usize,
        quotas: &BTreeMap<i64, Quota>,
    ) {
        let cell_count = self.cells.len();

        // In an open grid or a corridor, the first two such cells are as far apart as possible.
        let mut corners = Vec::new();
        if matches!(list.shape, Shape::Filled(_) | Shape::Winding(_))
            && let Some(first) = self.is_fixed.iter().position(|is_fixed| !is_fixed)
            && let Some(last) = self.is_fixed.iter().rposition(|is_fixed| !is_fixed)
        {
            corners = vec![last, first];
        }

        for (turn, (&symbol, &quota)) in quotas.iter().enumerate() {
            let count = match quota {
                Quota::Between { max, .. } if list.shape == Shape::Apart => max,
                Quota::Between { min, max } => min + list.random.below(max + 1 - min),
                Quota::Capped(cap) => cap.min(cell_count / CAPPED_ONE_IN).max(1),
                Quota::Size(size) => list.size(size, stretch_index).unwrap_or(1).max(0) as usize,
            };

            if list.shape == Shape::Apart {
                self.place_at_one_end(symbol, count, turn % 2 == 1);
                continue;
            }
            for _ in 0..count.min(cell_count) {
                let start = corners
                    .pop()
                    .unwrap_or_else(|| list.random.below(cell_count));
                let Some(cell) = self.next_free_cell(start) else {
                    break;
                };
                self.fix(cell, symbol);
            }
        }
    }

    /// Puts a symbol into the first undecided cells, or into the last.
    fn place_at_one_end(&mut self, symbol: i64, count: usize, is_at_end: bool) {
        let mut cells = Vec::from_iter(0..self.cells.len());
        cells.retain(|&cell| !self.is_fixed[cell]);
        if is_at_end {
            cells.reverse();
        }
        for cell in cells.into_iter().take(count) {
            self.fix(cell, symbol);
        }
    }

    /// Returns the first undecided cell from `start` on. The search wraps around at the end.
    fn next_free_cell(&self, start: usize) -> Option<usize> {
        (start..self.cells.len())
            .chain(0..start)
            .find(|&cell| !self.is_fixed[cell])
    }
}

/// Makes a square grid the same on both sides of its diagonal. Any other grid is left alone.
fn make_symmetric<T: Copy>(cells: &mut [T], rows: usize, diagonal: T) {
    if rows * rows != cells.len() {
        return;
    }
    for row in 0..rows {
        for column in 0..row {
            cells[row * rows + column] = cells[column * rows + row];
        }
        cells[row * rows + row] = diagonal;
    }
}

/// Returns cells in the list's shape, with no regard for the constraints.
fn draw_shape<T: CellSymbol>(
    list: &mut ValueList,
    symbols: &[T],
    size: GridSize,
) -> Filled<Vec<T>> {
    let index = match list.shape {
        Shape::Filled(index)
        | Shape::Lone(index)
        | Shape::Mostly(index)
        | Shape::Winding(index) => index,
        Shape::Apart => 0,
        _ => return draw_as_sequence(list, symbols, size.cell_count()),
    };
    let main_symbol = symbols[index % symbols.len()];
    let mut cells = vec![main_symbol; size.cell_count()];

    // Among many letters one is as good as another, so only the first gets this shape.
    let useful_symbols = if symbols.len() > MAX_SYMBOLS {
        1
    } else {
        symbols.len()
    };
    let mut has_shape = index < useful_symbols;

    match list.shape {
        Shape::Lone(_) => {
            place_lone_symbols(&mut cells, symbols, main_symbol, size, &mut list.random)
        }
        Shape::Mostly(_) => {
            for cell in &mut cells {
                if list.random.one_in(MOSTLY_ONE_IN) {
                    *cell = *list.random.pick(symbols);
                }
            }
        }
        Shape::Winding(_) => {
            let wall_index = if index == 0 { 1 } else { 0 };
            let has_border = list
                .constraints()
                .any(|constraint| matches!(constraint, Constraint::Border(_)));
            let margin = if has_border { 1 } else { 0 };
            draw_walls(
                &mut cells,
                symbols[wall_index % symbols.len()],
                size,
                margin,
            );
            has_shape &= size.rows >= MIN_WINDING_ROWS;
        }
        _ => {}
    }
    Filled {
        values: cells,
        has_shape,
    }
}

/// Puts each symbol but the main one into one cell: the first, the last, and then random ones.
fn place_lone_symbols<T: CellSymbol>(
    cells: &mut [T],
    symbols: &[T],
    main_symbol: T,
    size: GridSize,
    random: &mut Random,
) {
    let cell_count = cells.len();
    // A row with only one other symbol has it at the end, as in `aaab`.
    let mut corners = if symbols.len() == 2 && size.rows == 1 {
        vec![cell_count - 1]
    } else {
        vec![cell_count - 1, 0]
    };
    let mut next_cell = || corners.pop().unwrap_or_else(|| random.below(cell_count));

    // This draws one cell more than it uses. Leaving that draw out would change the inputs.
    let mut cell = next_cell();
    for &symbol in symbols
        .iter()
        .filter(|&&symbol| symbol != main_symbol)
        .take(MAX_SYMBOLS)
    {
        cells[cell] = symbol;
        cell = next_cell();
    }
}

/// Turns every second row into a wall with one gap, which is on the right and on the left in turn.
/// The corridor stays `margin` cells away from the grid's edge.
fn draw_walls<T: Copy>(cells: &mut [T], wall: T, size: GridSize, margin: usize) {
    let wall_rows = (margin + 1..size.rows.saturating_sub(margin + 1)).step_by(2);
    for (turn, row) in wall_rows.enumerate() {
        let gap = if turn % 2 == 0 {
            size.columns.saturating_sub(margin + 1)
        } else {
            margin
        };
        for column in 0..size.columns {
            if column != gap {
                cells[row * size.columns + column] = wall;
            }
        }
    }
}

/// Returns cells that are arranged as a list of numbers would be.
fn draw_as_sequence<T: Copy>(list: &mut ValueList, symbols: &[T], count: usize) -> Filled<Vec<T>> {
    let all_indexes = Bounds::new(0, symbols.len() as i64 - 1);
    let random = &mut list.random;

    let indexes = match list.shape {
        Shape::Few => {
            let first_few = Bounds::new(0, random.between(1, 2).min(all_indexes.high));
            Filled {
                values: sequences::shaped(count, first_few, Shape::Random, random).values,
                // Up to three symbols are used, which is few only if there are more.
                has_shape: symbols.len() > 3,
            }
        }
        Shape::Mirrored => {
            let half =
                sequences::shaped(count.div_ceil(2), all_indexes, Shape::Random, random).values;
            Filled {
                values: (0..count)
                    .map(|cell| half[cell.min(count - 1 - cell)])
                    .collect(),
                has_shape: list.field.kind.is_text(),
            }
        }
        shape => {
            let mut filled = sequences::shaped(count, all_indexes, shape, random);
            // Symbols have no magnitudes.
            filled.has_shape &= shape != Shape::Notable;
            filled
        }
    };

    Filled {
        values: indexes
            .values
            .into_iter()
            .map(|index| symbols[index as usize])
            .collect(),
        has_shape: indexes.has_shape,
    }
}
