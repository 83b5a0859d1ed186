//! Fills a list of numbers.

use super::grids::{self, GridSize, MAX_SYMBOLS};
use super::list::{Filled, ValueList};
use super::sequences;
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::constraint::Constraint;
use crate::inputs::hard::plan::{Entries, WHOLE_RANGE};
use crate::inputs::hard::run_log::Stretch;
use crate::inputs::hard::spec::Shape;

/// A longer list of fractions repeats.
const MAX_FRACTIONS: usize = 1 << 16;

/// Returns the entries of a list, or none if the header can draw them by itself.
pub fn fill(list: &mut ValueList) -> Filled<Option<Entries>> {
    let is_unconstrained = list.constraints().next().is_none();
    if is_unconstrained && list.site.varies {
        return fill_with_fractions(list);
    }
    let is_edited = list.spec.edits_of(list.field.id).next().is_some();
    if is_unconstrained && list.shape == Shape::Random && !is_edited {
        return Filled {
            values: None,
            has_shape: true,
        };
    }

    let mut numbers = Vec::new();
    let mut has_shape = true;
    for (index, stretch) in list.stretches().into_iter().enumerate() {
        let filled = fill_stretch(list, index, stretch);
        has_shape &= filled.has_shape;
        // The first stretch may be huge, so it is moved and not copied.
        if numbers.is_empty() {
            numbers = filled.values;
        } else {
            numbers.extend(filled.values);
        }
    }
    Filled {
        values: Some(Entries::Numbers(numbers)),
        has_shape,
    }
}

/// Fills a list whose bounds change from one number to the next.
fn fill_with_fractions(list: &mut ValueList) -> Filled<Option<Entries>> {
    // Equal fractions of different ranges are not equal numbers, so only the ends keep their shape.
    if !matches!(list.shape, Shape::Highest | Shape::Lowest | Shape::Extremes) {
        return Filled {
            values: None,
            has_shape: false,
        };
    }

    let count = list.site.count.min(MAX_FRACTIONS);
    let fractions = sequences::shaped(
        count,
        Bounds::new(0, WHOLE_RANGE),
        list.shape,
        &mut list.random,
    );
    Filled {
        values: Some(Entries::Fractions(fractions.values)),
        has_shape: true,
    }
}

fn fill_stretch(list: &mut ValueList, index: usize, stretch: Stretch) -> Filled<Vec<i64>> {
    let bounds = list.bounds(index);
    let has_few_values = bounds.value_count() <= MAX_SYMBOLS as u64;
    if has_few_values
        && (list.shape.is_for_grids() || list.constraints().any(Constraint::is_for_grids))
    {
        return fill_as_grid(list, index, stretch, bounds);
    }

    let allowed = AllowedNumbers::of(list, bounds);
    let indexes = allowed.index_bounds(bounds).non_empty();
    let mut filled = if list.has(&Constraint::Distinct) {
        sequences::distinct(stretch.count, indexes, list.shape, &mut list.random)
    } else {
        sequences::shaped(stretch.count, indexes, list.shape, &mut list.random)
    };
    for value in &mut filled.values {
        *value = allowed.number_at(*value);
    }

    if list.has(&Constraint::Ascending) {
        force_order(&mut filled, Shape::Ascending, list.shape);
    }
    if list.has(&Constraint::Descending) {
        force_order(&mut filled, Shape::Descending, list.shape);
    }
    filled
}

fn fill_as_grid(
    list: &mut ValueList,
    index: usize,
    stretch: Stretch,
    bounds: Bounds,
) -> Filled<Vec<i64>> {
    let is_rectangle = stretch.count.is_multiple_of(stretch.lines) && stretch.count > stretch.lines;
    let rows = if is_rectangle { stretch.lines } else { 1 };
    let size = GridSize {
        rows,
        columns: stretch.count / rows,
    };

    // An open cell is mostly 0, so that is the first symbol, and negative numbers come last.
    let mut symbols = Vec::from_iter(bounds.low..=bounds.high);
    symbols.sort_by_key(|&symbol| symbol < 0);
    grids::fill(list, index, &symbols, size)
}

/// Sorts the numbers as the validator demands. That undoes a `wanted` shape that is another order.
fn force_order(filled: &mut Filled<Vec<i64>>, order: Shape, wanted: Shape) {
    sequences::sort(&mut filled.values, order);
    let wants_an_order = matches!(
        wanted,
        Shape::Ascending | Shape::Descending | Shape::Periodic | Shape::Mirrored
    );
    if wants_an_order && wanted != order {
        filled.has_shape = false;
    }
}

/// The numbers within a list's bounds that its constraints allow. They may have gaps, so the shape
/// is given to their indexes, which have none.
#[derive(Clone, Copy)]
enum AllowedNumbers<'a> {
    All,
    NonZero,
    WithParity(i64),
    Listed(&'a [i64]),
}

impl<'a> AllowedNumbers<'a> {
    fn of(list: &ValueList<'a>, bounds: Bounds) -> Self {
        for constraint in list.constraints() {
            if let Constraint::OneOf(numbers) = constraint {
                return Self::Listed(numbers);
            }
        }
        for constraint in list.constraints() {
            if let Constraint::Parity(remainder) = *constraint {
                return Self::WithParity(remainder);
            }
        }
        if list.has(&Constraint::NonZero) && bounds.low <= 0 && bounds.high > 0 {
            return Self::NonZero;
        }
        Self::All
    }

    fn index_bounds(self, bounds: Bounds) -> Bounds {
        match self {
            Self::All => bounds,
            Self::NonZero => Bounds::new(bounds.low, bounds.high - 1),
            Self::WithParity(remainder) => Bounds {
                low: bounds.low.saturating_sub(remainder - 1).div_euclid(2),
                high: bounds.high.saturating_sub(remainder).div_euclid(2),
            },
            Self::Listed(numbers) => Bounds::new(0, numbers.len() as i64 - 1),
        }
    }

    fn number_at(self, index: i64) -> i64 {
        match self {
            Self::NonZero if index >= 0 => index + 1,
            Self::All | Self::NonZero => index,
            Self::WithParity(remainder) => index.saturating_mul(2) | remainder,
            Self::Listed(numbers) => numbers[index as usize],
        }
    }
}
