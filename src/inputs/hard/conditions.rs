//! Learns what a validator demands beyond each value's bounds.
//!
//! It surveys small inputs, and adds the suspects that leave the fewest checks failing. Whatever
//! turns out not to be needed is dropped again, since each condition costs variety.

use std::ops::Range;

use rayon::prelude::*;

use super::blueprint::{Blueprint, Height, Shape};
use super::fill::fill;
use super::inverse::Inverse;
use super::ledger::{ENDLESS, Ending, FAULT, Kind, Ledger};
use super::model::{Constraint, Model};
use super::plan::{Meaning, Plan};
use super::suspects;
use crate::error::Result;
use crate::text::units::MIB;

const ROUNDS: usize = 8;
const SEEDS: u64 = 3;
const MOST_SUSPECTS: usize = 160;
/// How many suspects are tried before looking whether one has settled it.
const BATCH: usize = 8;
const LARGEST: u64 = 4 * MIB;

/// What the probes so far have settled.
struct Progress {
    /// How many of the first conditions were not learnt from a probe.
    given: usize,
    /// The probes that the validator accepts, each with its layout.
    passed: Vec<(Blueprint, Ledger)>,
}

pub fn learn(inverse: &Inverse, model: &mut Model, examples: &[Ledger]) -> Result<()> {
    keep_unchecked_texts(inverse, model)?;
    let mut has_passed = false;
    let mut progress = Progress {
        given: model.conditions.len(),
        passed: Vec::new(),
    };
    for (seed, size, shape) in [
        (1, 8, Shape::Random),
        (2, 24, Shape::Random),
        (3, 24, Shape::Few),
    ] {
        let blueprint = probe(model, seed, size, shape);
        has_passed |= mend(inverse, model, &blueprint, examples, &mut progress)?;
        // The leading numbers may be what cannot go together, so those of a real input are tried.
        if let Some(example) = examples
            .iter()
            .max_by_key(|example| example.steps)
            .filter(|_| !has_passed)
        {
            let heights = example
                .sites
                .iter()
                .map(|site| (site.id, Height::Near(site.stretches[0].first)))
                .collect();
            has_passed = mend(
                inverse,
                model,
                &Blueprint {
                    heights,
                    ..blueprint
                },
                examples,
                &mut progress,
            )?;
        }
        if !has_passed {
            break;
        }
    }
    find_longest_texts(inverse, model)
}

/// Returns a small input in which no two sizes are alike, so that each can be told by its value.
fn probe(model: &Model, seed: u64, size: i64, shape: Shape) -> Blueprint {
    let height = |(index, field): (i64, &super::model::Field)| {
        let value = if model.meaning_of(field) == Meaning::Size {
            size
        } else {
            3
        };
        let value = value.max(field.low).saturating_add(index);
        (field.kind == Kind::Number).then_some((field.id, Height::Near(value)))
    };
    let heights = (0..).zip(&model.fields).filter_map(height).collect();
    Blueprint {
        heights,
        ..Blueprint::new(seed, Height::Near(size - 1), Height::Near(3), shape)
    }
}

fn survey(
    inverse: &Inverse,
    model: &Model,
    blueprint: &Blueprint,
    layout: &Ledger,
    patience: i64,
) -> Result<Ledger> {
    let (seed, marks, tapes) = (
        blueprint.seed,
        model.literals.marks(),
        fill(model, blueprint, layout).tapes,
    );
    inverse.run(Plan {
        seed,
        patience,
        marks,
        tapes,
        most_bytes: LARGEST,
        ..Plan::default()
    })
}

/// Returns the survey of a blueprint. A small input may be accepted by luck, so then other seeds are tried too.
fn trial(
    inverse: &Inverse,
    model: &Model,
    blueprint: &Blueprint,
    layout: &Ledger,
) -> Result<Ledger> {
    let mut outcome = survey(inverse, model, blueprint, layout, 0)?;
    for seed in (1..SEEDS).map(|more| blueprint.seed + 1000 * more) {
        if outcome.is_accepted() {
            outcome = survey(
                inverse,
                model,
                &Blueprint {
                    seed,
                    ..blueprint.clone()
                },
                layout,
                0,
            )?;
        }
    }
    Ok(outcome)
}

/// Returns how far a survey is from being accepted.
fn distance(survey: &Ledger) -> u64 {
    survey.faults
        + if matches!(survey.end, Ending::Crashed | Ending::TooLarge) {
            20 * FAULT
        } else {
            0
        }
}

/// Returns a blueprint's leading numbers as the validator takes them, and the layout that they give.
fn settled(inverse: &Inverse, model: &Model, blueprint: &Blueprint) -> Result<(Blueprint, Ledger)> {
    let layout = survey(inverse, model, blueprint, &Ledger::default(), 400)?;
    let numbers = layout.sites.iter().filter(|site| site.kind == Kind::Number);
    let heights = numbers
        .map(|site| (site.id, Height::Near(site.stretches[0].first)))
        .chain(blueprint.heights.clone());
    Ok((
        Blueprint {
            heights: heights.collect(),
            ..blueprint.clone()
        },
        layout,
    ))
}

/// Adds the conditions that a blueprint needs, and returns whether the validator then accepts it.
fn mend(
    inverse: &Inverse,
    model: &mut Model,
    blueprint: &Blueprint,
    examples: &[Ledger],
    progress: &mut Progress,
) -> Result<bool> {
    let (blueprint, mut layout) = settled(inverse, model, blueprint)?;
    let known = model.conditions.len();
    let mut best = trial(inverse, model, &blueprint, &layout)?;
    for _ in 0..ROUNDS {
        model.note(&best);
        if best.is_accepted() {
            break;
        }
        if best.steps > layout.steps {
            layout = best.clone();
        }
        let mut suspects = suspects::of(model, &best, examples);
        suspects.truncate(MOST_SUSPECTS);
        let (mut found, failing) = (None, distance(&best) / FAULT);
        for batch in suspects.chunks(BATCH) {
            let attempt = |suspect: &suspects::Suspect| {
                let mut tried = model.clone();
                tried.conditions.extend(suspect.iter().cloned());
                Ok((trial(inverse, &tried, &blueprint, &layout)?, tried))
            };
            for (outcome, tried) in batch.par_iter().map(attempt).collect::<Result<Vec<_>>>()? {
                // Chance sways the shares, so a weaker suspect that has met a whole condition keeps its place.
                let step = if distance(&best) / FAULT < failing {
                    FAULT
                } else {
                    1
                };
                if distance(&outcome) / step < distance(&best) / step {
                    (best, found) = (outcome, Some(tried));
                }
            }
            if best.is_accepted() {
                break;
            }
        }
        let Some(better) = found else { break };
        *model = better;
    }
    model.note(&best);
    for index in (known..model.conditions.len()).rev() {
        let mut without = model.clone();
        without.conditions.remove(index);
        let outcome = trial(inverse, &without, &blueprint, &layout)?;
        if distance(&outcome) / FAULT <= distance(&best) / FAULT {
            (*model, best) = (without, outcome);
        }
    }
    if !best.is_accepted() {
        // Drawing again mends what fails only now and then.
        return Ok(survey(inverse, model, &blueprint, &layout, 0)?.is_accepted());
    }
    progress.passed.push((blueprint, layout));
    if model.conditions.len() > known {
        drop_needless(inverse, model, progress.given..known, &progress.passed)?;
    }
    Ok(true)
}

/// Drops those of the `earlier` conditions that no probe needs any more. A wall around a small grid, for one,
/// may have helped only by leaving fewer cells for a symbol that turns out to be counted.
fn drop_needless(
    inverse: &Inverse,
    model: &mut Model,
    earlier: Range<usize>,
    probes: &[(Blueprint, Ledger)],
) -> Result<()> {
    'conditions: for index in earlier.rev() {
        let mut without = model.clone();
        without.conditions.remove(index);
        for (blueprint, layout) in probes {
            if !trial(inverse, &without, blueprint, layout)?.is_accepted() {
                continue 'conditions;
            }
        }
        *model = without;
    }
    Ok(())
}

/// Keeps to the problem's own texts where the validator takes any, since it then says nothing of their form.
fn keep_unchecked_texts(inverse: &Inverse, model: &mut Model) -> Result<()> {
    let blueprint = probe(model, 1, 4, Shape::Random);
    for field in model
        .fields
        .clone()
        .into_iter()
        .filter(|field| field.is_open && !field.words.is_empty())
    {
        let mut faults = Vec::new();
        for words in [
            field.words.clone(),
            field
                .words
                .iter()
                .map(|word| "~".repeat(word.len()))
                .collect(),
        ] {
            let mut tried = model.clone();
            tried.conditions.push((field.id, Constraint::Words(words)));
            faults.push(distance(&survey(
                inverse,
                &tried,
                &blueprint,
                &Ledger::default(),
                0,
            )?));
        }
        if faults[1] <= faults[0] && !field.alphabet.contains(&b'~') {
            model
                .conditions
                .push((field.id, Constraint::Words(field.words)));
        }
    }
    Ok(())
}

/// Finds the limit of a text whose pattern has none: a number in the source that is accepted as its
/// length, where one more is not.
fn find_longest_texts(inverse: &Inverse, model: &mut Model) -> Result<()> {
    let is_endless = |field: &&super::model::Field| {
        field.kind.is_text() && field.high >= ENDLESS && model.is_dimension(field)
    };
    for field in model
        .fields
        .iter()
        .filter(is_endless)
        .cloned()
        .collect::<Vec<_>>()
    {
        let low = model.lengths(&field, field.low, field.high).0;
        let is_accepted = |length: i64| -> Result<bool> {
            let mut tried = model.clone();
            tried
                .conditions
                .push((field.id, Constraint::Long(low, length)));
            let blueprint = Blueprint::new(1, Height::Near(1), Height::Near(1), Shape::Random);
            let (blueprint, layout) = settled(
                inverse,
                &tried,
                &Blueprint {
                    heights: vec![(field.id, Height::High)],
                    ..blueprint
                },
            )?;
            Ok(survey(inverse, &tried, &blueprint, &layout, 0)?.is_accepted())
        };
        let mut longest = None;
        for &length in model
            .literals
            .numbers
            .iter()
            .filter(|&&length| length > low && length as u64 <= LARGEST / 2)
            .take(6)
        {
            if longest.is_none() && is_accepted(length)? && !is_accepted(length + 1)? {
                longest = Some(length);
            }
        }
        model
            .conditions
            .extend(longest.map(|length| (field.id, Constraint::Long(low, length))));
    }
    Ok(())
}
