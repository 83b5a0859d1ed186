//! Says in words what an input is, such as "N = 100000, all values equal".

use super::fill::ShapeReport;
use super::model::{Cases, InputModel};
use super::plan::Meaning;
use super::run_log::{CallSite, Kind, RunLog};
use super::spec::{InputSpec, Shape};
use super::standard_specs::MAX_CASES;
use crate::message::{self, Message};

const MAX_DESCRIBED_VALUES: usize = 6;

/// Describes an input by its sizes and parameters, and then by its shape.
pub fn describe(
    model: &InputModel,
    log: &RunLog,
    spec: &InputSpec,
    shapes: &ShapeReport,
) -> Message {
    let mut parts = Vec::new();
    for (index, site) in log.sites.iter().enumerate() {
        if let Some(part) = describe_site(model, site, index) {
            parts.push(part);
        }
    }
    if matches!(model.cases, Cases::EndedBy(_)) && spec.cases > MAX_CASES {
        parts.insert(0, message::cases_count(spec.cases));
    }
    parts.truncate(MAX_DESCRIBED_VALUES);

    if !spec.has_one_shape() {
        parts.push(message::shape_searched());
    } else if let Some(part) = describe_shape(log, spec.shape, shapes) {
        parts.push(part);
    }
    parts
        .into_iter()
        .reduce(message::listed)
        .unwrap_or_else(|| message::values_count(log.steps))
}

/// Describes what a call site read, if one number can say it.
fn describe_site(model: &InputModel, site: &CallSite, index: usize) -> Option<Message> {
    let field = model.field(site.id)?;
    let value = site.first_value();
    let is_single = site.count == model.reads_for_single_value(site.id);
    let is_constant_size =
        model.meaning_of(field) == Meaning::Size && is_same_in_all_cases(model, site);
    let name = match site.plain_name() {
        Some(name) => message::printed(name),
        None => message::unnamed_value(index + 1),
    };

    match site.kind {
        Kind::Number if is_single || is_constant_size => {
            Some(message::value_is(name, site.written(value)))
        }
        Kind::Word | Kind::Line if is_single => Some(message::length_is(name, value as u64)),
        // The validator asks for the end before each case, and once more after the last.
        Kind::End if site.count > 2 => Some(message::cases_count(site.count - 1)),
        _ => None,
    }
}

fn is_same_in_all_cases(model: &InputModel, site: &CallSite) -> bool {
    let mut case_count = site.stretches.len();
    if model.sentinel(site.id).is_some() && case_count > 1 {
        case_count -= 1;
    }
    site.stretches[..case_count]
        .iter()
        .all(|stretch| stretch.first == site.first_value())
}

/// Describes the shape, unless a value had to be drawn again and so may have spoilt it.
fn describe_shape(log: &RunLog, shape: Shape, shapes: &ShapeReport) -> Option<Message> {
    let shaped: Vec<&CallSite> = shapes
        .shaped
        .iter()
        .filter_map(|&id| log.site(id))
        .collect();
    let has_many_values = shaped
        .iter()
        .any(|site| site.count > 1 || site.kind.is_text());
    if !has_many_values || log.deviations > 0 {
        return None;
    }

    let phrase = if shaped.iter().all(|site| site.kind.is_text()) {
        phrase_for_texts(shape)?
    } else {
        phrase_for_numbers(shape)?
    };
    if shapes.unshaped_count == 0 {
        return Some(phrase);
    }

    let names: Option<Vec<&str>> = shaped.iter().map(|site| site.plain_name()).collect();
    Some(match names {
        Some(names) => message::shape_in(phrase, names.join(", ")),
        None => message::shape_in_part(phrase),
    })
}

fn phrase_for_texts(shape: Shape) -> Option<Message> {
    match shape {
        Shape::Highest | Shape::Lowest | Shape::Equal | Shape::Filled(_) => {
            Some(message::shape_one_letter())
        }
        Shape::Extremes => Some(message::shape_few()),
        Shape::Mirrored => Some(message::shape_palindrome()),
        _ => phrase_for_numbers(shape),
    }
}

pub fn phrase_for_numbers(shape: Shape) -> Option<Message> {
    Some(match shape {
        Shape::Random | Shape::Notable => message::shape_random(),
        Shape::Highest => message::shape_highest(),
        Shape::Lowest => message::shape_lowest(),
        Shape::Extremes => message::shape_extremes(),
        Shape::Equal | Shape::Filled(_) => message::shape_equal(),
        Shape::Ascending => message::shape_ascending(),
        Shape::Descending => message::shape_descending(),
        Shape::Opposed => message::shape_opposed(),
        Shape::Distinct => message::shape_distinct(),
        Shape::Few => message::shape_few(),
        Shape::Periodic => message::shape_periodic(),
        Shape::Mirrored => message::shape_peak(),
        Shape::Path => message::shape_path(),
        Shape::Star => message::shape_star(),
        Shape::Dense => message::shape_dense(),
        Shape::Widest => message::shape_widest(),
        Shape::Parallel => message::shape_parallel(),
        Shape::Apart => message::shape_apart(),
        Shape::Lone(_) => message::shape_lone(),
        Shape::Mostly(_) => message::shape_mostly(),
        Shape::Winding(_) => message::shape_winding(),
        Shape::Mixed => return None,
    })
}
