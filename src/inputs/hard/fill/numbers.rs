//! Fills a list of numbers.

use super::cells;
use super::list::ValueList;
use super::sequences::{distinct, shaped, sort};
use crate::inputs::hard::blueprint::Shape;
use crate::inputs::hard::ledger::Stretch;
use crate::inputs::hard::model::Constraint;
use crate::inputs::hard::plan::{Entries, WHOLE};

/// Returns the entries of a list, unless the header may draw them, and whether they have the list's shape.
pub fn entries(list: &mut ValueList) -> (Option<Entries>, bool) {
    let is_free = list.conditions().next().is_none();
    if list.site.varies && is_free {
        // Equal shares of ranges that differ are not equal numbers, so only the ends keep their shape.
        let (shares, _) = shaped(
            list.site.count.min(1 << 16),
            0,
            WHOLE,
            list.shape,
            &mut list.random,
        );
        let is_shaped = matches!(list.shape, Shape::Highest | Shape::Lowest | Shape::Extremes);
        return (is_shaped.then_some(Entries::Shares(shares)), is_shaped);
    }
    if is_free && list.shape == Shape::Random {
        return (None, true);
    }
    let (mut all, mut is_shaped) = (Vec::new(), true);
    for (index, stretch) in list.stretches() {
        let (mut numbers, has_shape) = of_stretch(list, index, stretch);
        is_shaped &= has_shape;
        if all.is_empty() {
            all = numbers
        } else {
            all.append(&mut numbers)
        }
    }
    (Some(Entries::Numbers(all)), is_shaped)
}

fn of_stretch(list: &mut ValueList, index: usize, stretch: Stretch) -> (Vec<i64>, bool) {
    let (low, high) = list.bounds(index, stretch);
    let is_grid = high.abs_diff(low) < cells::MOST_SYMBOLS as u64;
    if is_grid && (list.shape.is_of_cells() || list.conditions().any(cells::is_their_condition)) {
        let rows = if stretch.count.is_multiple_of(stretch.lines) && stretch.count > stretch.lines {
            stretch.lines
        } else {
            1
        };
        // An open cell is mostly 0, so that is the first symbol.
        let mut symbols = Vec::from_iter(low..=high);
        symbols.sort_by_key(|&symbol| (symbol < 0, symbol));
        return cells::grid(list, index, &symbols, rows, stretch.count / rows);
    }

    // The numbers are drawn from a range without gaps, and then spread over those that are allowed.
    let parity = list.conditions().find_map(|it| {
        if let Constraint::Parity(rest) = *it {
            Some(rest)
        } else {
            None
        }
    });
    let skips_zero = list.has(&Constraint::NonZero) && parity.is_none() && low <= 0 && high > 0;
    let allowed = list.conditions().find_map(|it| {
        if let Constraint::OneOf(all) = it {
            Some(all)
        } else {
            None
        }
    });
    let (least, most) = match parity {
        _ if let Some(all) = allowed => (0, all.len() as i64 - 1),
        Some(rest) => (
            low.saturating_sub(rest - 1).div_euclid(2),
            high.saturating_sub(rest).div_euclid(2),
        ),
        None => (low, high - i64::from(skips_zero)),
    };
    let draw = if list.has(&Constraint::Distinct) {
        distinct
    } else {
        shaped
    };
    let (mut numbers, mut is_shaped) = draw(
        stretch.count,
        least,
        most.max(least),
        list.shape,
        &mut list.random,
    );
    for number in &mut numbers {
        *number = match (allowed, parity) {
            (Some(all), _) => all[*number as usize],
            (None, Some(rest)) => number.saturating_mul(2) | rest,
            (None, None) => *number + i64::from(skips_zero && *number >= 0),
        };
    }
    for (condition, shape) in [
        (Constraint::Ascending, Shape::Ascending),
        (Constraint::Descending, Shape::Descending),
    ] {
        if list.has(&condition) {
            sort(&mut numbers, shape);
            let is_an_order = matches!(
                list.shape,
                Shape::Ascending | Shape::Descending | Shape::Periodic | Shape::Mirrored
            );
            is_shaped &= list.shape == shape || !is_an_order;
        }
    }
    (numbers, is_shaped)
}
