//! Says in words what an input is, from what the validator recorded of it.

use super::blueprint::Shape;
use super::fill::Filling;
use super::ledger::{Kind, Ledger, Site};
use super::model::Model;
use super::plan::Meaning;
use crate::message;
use crate::message::Message;

const MOST_NUMBERS: usize = 6;

/// Returns an input's leading numbers, and its shape where no value had to be drawn again.
pub fn of(model: &Model, ledger: &Ledger, shape: Shape, filling: &Filling) -> Message {
    let facts = ledger
        .sites
        .iter()
        .enumerate()
        .filter_map(|(index, site)| fact(model, site, index));
    let shaped: Vec<_> = filling
        .shaped
        .iter()
        .filter_map(|id| ledger.site(*id))
        .collect();
    let has_many = shaped
        .iter()
        .any(|site| site.count > 1 || site.kind.is_text());
    let shape = in_words(shape, shaped.iter().all(|site| site.kind.is_text()))
        .filter(|_| has_many && ledger.deviations == 0);
    let shape = shape.map(|words| {
        match shaped
            .iter()
            .map(|site| site.plain_name())
            .collect::<Option<Vec<_>>>()
        {
            _ if filling.unshaped == 0 => words,
            Some(names) => message::shape_in(words, names.join(", ")),
            None => message::shape_in_part(words),
        }
    });
    facts
        .take(MOST_NUMBERS)
        .chain(shape)
        .reduce(message::listed)
        .unwrap_or_else(|| message::values_count(ledger.steps))
}

fn fact(model: &Model, site: &Site, index: usize) -> Option<Message> {
    let field = model.field(site.id)?;
    let value = site.stretches[0].first;
    let stretches = &site.stretches[..site.stretches.len()
        - usize::from(model.closing(site.id).is_some() && site.stretches.len() > 1)];
    let is_constant = model.meaning_of(field) == Meaning::Size
        && stretches.iter().all(|stretch| stretch.first == value);
    let is_alone = site.count == 1 + usize::from(model.closing(site.id).is_some());
    let name = site
        .plain_name()
        .map_or_else(|| message::unnamed_value(index + 1), message::printed);
    match site.kind {
        Kind::Number if is_alone || is_constant => {
            Some(message::value_is(name, site.written(value)))
        }
        Kind::Word | Kind::Line if is_alone => Some(message::length_is(name, value as u64)),
        Kind::End if site.count > 2 => Some(message::cases_count(site.count - 1)),
        _ => None,
    }
}

fn in_words(shape: Shape, is_text: bool) -> Option<Message> {
    Some(match shape {
        Shape::Random | Shape::Notable => message::shape_random(),
        Shape::Highest | Shape::Lowest | Shape::Equal | Shape::Filled(_) if is_text => {
            message::shape_one_letter()
        }
        Shape::Highest => message::shape_highest(),
        Shape::Lowest => message::shape_lowest(),
        Shape::Extremes if is_text => message::shape_few(),
        Shape::Extremes => message::shape_extremes(),
        Shape::Equal | Shape::Filled(_) => message::shape_equal(),
        Shape::Ascending => message::shape_ascending(),
        Shape::Descending => message::shape_descending(),
        Shape::Opposed => message::shape_opposed(),
        Shape::Distinct => message::shape_distinct(),
        Shape::Few => message::shape_few(),
        Shape::Periodic => message::shape_periodic(),
        Shape::Mirrored if is_text => message::shape_palindrome(),
        Shape::Mirrored => message::shape_peak(),
        Shape::Path => message::shape_path(),
        Shape::Star => message::shape_star(),
        Shape::Dense => message::shape_dense(),
        Shape::Widest => message::shape_widest(),
        Shape::Lone(_) => message::shape_lone(),
        Shape::Mostly(_) => message::shape_mostly(),
        Shape::Winding(_) => message::shape_winding(),
        Shape::Mixed => return None,
    })
}
