//! Lists the smallest inputs one after another, as an odometer counts.

use super::blueprint::Shape;
use super::description;
use super::fill::Filling;
use super::ledger::{Kind, Ledger, Reading};
use super::maker::{Maker, Product};
use super::model::{Field, Model};
use super::plan::{Entries, Meaning, Mode, Plan, SiteId, Tape};
use crate::error::Result;
use crate::files::blob::Blob;
use crate::text::units::KIB;

/// Where a problem has no more inputs than this, it gets them all.
const FEW: u64 = 128;
/// How many the others get, and how many values each of their numbers takes.
const SOME: usize = 16;
const WIDTH: i64 = 3;
const MOST_STEPS: i64 = 64;

/// Returns whether a problem has so few inputs that it gets every one.
pub fn are_all(model: &Model) -> bool {
    let is_plain = |field: &Field| field.kind == Kind::Number && field.is_single;
    let values = |field: &Field| field.high.abs_diff(field.low).saturating_add(1);
    let total = model.fields.iter().fold(1_u64, |total, field| {
        total.saturating_mul(if is_plain(field) && field.is_fixed {
            values(field)
        } else {
            u64::MAX
        })
    });
    total <= FEW
}

pub fn list(maker: &Maker) -> Result<Vec<Product>> {
    let model = maker.model;
    let (wanted, start, width) = match model.fields.len() {
        _ if are_all(model) => (FEW as usize, i64::MIN, FEW as i64),
        1 => (2 * SOME, -1, 2 * SOME as i64),
        _ => (SOME, -1, WIDTH),
    };
    let mut products = Vec::new();
    let mut choices: Vec<(SiteId, i64)> = Vec::new();
    for _ in 0..if model.has_cases() {
        0
    } else {
        wanted + 2 * SOME
    } {
        let tapes = model
            .fields
            .iter()
            .map(|field| tape(model, field, &choices, start))
            .collect();
        let plan = Plan {
            mode: Mode::Make,
            spread: 1,
            most_bytes: KIB,
            traced: MOST_STEPS,
            tapes,
            ..Plan::default()
        };
        let (ledger, input) = maker.inverse.carry_out(plan.encode(&Blob::default())?)?;
        let next = advanced(&ledger, &choices, start, width);
        if ledger.is_accepted() {
            let description = description::of(model, &ledger, Shape::Mixed, &Filling::default());
            products.push(Product {
                input,
                description,
                ledger,
            });
        }
        match next {
            Some(next) if products.len() < wanted => choices = next,
            _ => break,
        }
    }
    Ok(products)
}

/// Returns the tape that plays a field's choices, and then its first value for ever.
fn tape(model: &Model, field: &Field, choices: &[(SiteId, i64)], start: i64) -> Tape {
    let own = choices
        .iter()
        .filter(|(id, _)| *id == field.id)
        .map(|(_, choice)| *choice);
    let entries = match field.kind {
        Kind::Number => Entries::Numbers(own.chain([start]).collect()),
        Kind::Word | Kind::Line => Entries::Words(
            own.chain([0])
                .map(|rank| word(model, field, rank))
                .collect(),
        ),
        Kind::End | Kind::LineEnd => Entries::Numbers(vec![1]),
    };
    Tape::new(field.id, Meaning::Value, entries).held()
}

/// Returns the text of this rank among those of two letters, which go by length and then by letter.
fn word(model: &Model, field: &Field, rank: i64) -> Vec<u8> {
    let letters: Vec<u8> = field
        .alphabet
        .iter()
        .copied()
        .filter(|&letter| letter != b' ')
        .take(2)
        .collect();
    if !model.is_dimension(field) && !field.words.is_empty() || letters.is_empty() {
        return field
            .words
            .get(rank as usize % field.words.len().max(1))
            .cloned()
            .unwrap_or_default()
            .into();
    }
    let shortest = field.low.clamp(1, 32);
    let number = rank + (1 << shortest);
    (0..number.ilog2())
        .rev()
        .map(|bit| letters[(number >> bit & 1) as usize % letters.len()])
        .collect()
}

/// Returns the choices of the next input: the last that can go up does, and those after it start again.
fn advanced(
    ledger: &Ledger,
    choices: &[(SiteId, i64)],
    start: i64,
    width: i64,
) -> Option<Vec<(SiteId, i64)>> {
    let choice = |(index, step): (usize, &Reading)| {
        let site = ledger.sites.get(step.site)?;
        Some(match site.kind {
            Kind::Number => (
                (site.id, step.value),
                step.high
                    .min(start.clamp(step.low, step.high).saturating_add(width - 1)),
            ),
            Kind::Word | Kind::Line => (
                (site.id, choices.get(index).map_or(0, |choice| choice.1)),
                width - 1,
            ),
            Kind::End | Kind::LineEnd => ((site.id, 0), 0),
        })
    };
    let mut made = ledger
        .trace
        .iter()
        .enumerate()
        .map(choice)
        .collect::<Option<Vec<_>>>()?;
    made.truncate(made.iter().rposition(|((_, value), last)| value < last)? + 1);
    made.last_mut()?.0.1 += 1;
    Some(made.into_iter().map(|(choice, _)| choice).collect())
}
