//! Says in words what an input is, from what the validator recorded of it.

use super::blueprint::Shape;
use super::ledger::{Kind, Ledger, Site};
use super::{fill::Filling, model::Model, plan::Meaning};
use crate::reason::{self, Reason};

const MOST_NUMBERS: usize = 6;

/// Returns an input's leading numbers, and its shape where no value had to be drawn again.
pub fn of(model: &Model, ledger: &Ledger, shape: Shape, filling: &Filling) -> Reason {
    let facts = ledger.sites.iter().enumerate().filter_map(|(index, site)| fact(model, site, index));
    let shaped: Vec<_> = filling.shaped.iter().filter_map(|id| ledger.site(*id)).collect();
    let has_many = shaped.iter().any(|site| site.count > 1 || site.kind.is_text());
    let shape =
        in_words(shape, shaped.iter().all(|site| site.kind.is_text())).filter(|_| has_many && ledger.deviations == 0);
    let shape = shape.map(|words| match shaped.iter().map(|site| site.plain_name()).collect::<Option<Vec<_>>>() {
        _ if filling.unshaped == 0 => words,
        Some(names) => reason::shape_in(words, names.join(", ")),
        None => reason::shape_in_part(words),
    });
    facts.take(MOST_NUMBERS).chain(shape).reduce(reason::listed).unwrap_or_else(|| reason::values_count(ledger.steps))
}

fn fact(model: &Model, site: &Site, index: usize) -> Option<Reason> {
    let field = model.field(site.id)?;
    let value = site.stretches[0].first;
    let stretches = &site.stretches
        [..site.stretches.len() - usize::from(model.closing(site.id).is_some() && site.stretches.len() > 1)];
    let is_constant =
        model.meaning_of(field) == Meaning::Size && stretches.iter().all(|stretch| stretch.first == value);
    let is_alone = site.count == 1 + usize::from(model.closing(site.id).is_some());
    let name = site.plain_name().map_or_else(|| reason::unnamed_value(index + 1), reason::printed);
    match site.kind {
        Kind::Number if is_alone || is_constant => Some(reason::value_is(name, site.written(value))),
        Kind::Word | Kind::Line if is_alone => Some(reason::length_is(name, value as u64)),
        Kind::End if site.count > 2 => Some(reason::cases_count(site.count - 1)),
        _ => None,
    }
}

fn in_words(shape: Shape, is_text: bool) -> Option<Reason> {
    Some(match shape {
        Shape::Random | Shape::Notable => reason::shape_random(),
        Shape::Highest | Shape::Lowest | Shape::Equal | Shape::Filled(_) if is_text => reason::shape_one_letter(),
        Shape::Highest => reason::shape_highest(),
        Shape::Lowest => reason::shape_lowest(),
        Shape::Extremes if is_text => reason::shape_few(),
        Shape::Extremes => reason::shape_extremes(),
        Shape::Equal | Shape::Filled(_) => reason::shape_equal(),
        Shape::Ascending => reason::shape_ascending(),
        Shape::Descending => reason::shape_descending(),
        Shape::Opposed => reason::shape_opposed(),
        Shape::Distinct => reason::shape_distinct(),
        Shape::Few => reason::shape_few(),
        Shape::Periodic => reason::shape_periodic(),
        Shape::Mirrored if is_text => reason::shape_palindrome(),
        Shape::Mirrored => reason::shape_peak(),
        Shape::Path => reason::shape_path(),
        Shape::Star => reason::shape_star(),
        Shape::Dense => reason::shape_dense(),
        Shape::Widest => reason::shape_widest(),
        Shape::Lone(_) => reason::shape_lone(),
        Shape::Mostly(_) => reason::shape_mostly(),
        Shape::Winding(_) => reason::shape_winding(),
        Shape::Mixed => return None,
    })
}
