//! Turns a blueprint into the tapes of a plan.
//!
//! Leading numbers need only their heights. Lists also need a survey, which says how long each is.

mod cells;
mod leaders;
mod list;
mod numbers;
mod pairs;
mod sequences;
mod words;

pub use cells::MOST_SYMBOLS;
use list::ValueList;
pub use pairs::partner_of;

use super::blueprint::{Blueprint, Shape};
use super::ledger::{Kind, Ledger, Site, Stretch};
use super::model::{Closing, Constraint, Field, Model};
use super::plan::{Entries, Meaning, SiteId, Tape, Words};
use super::random::Random;

/// The shapes that the lists of a mixed input choose from.
const MIXED: [Shape; 18] = {
    use Shape::*;
    [
        Random,
        Random,
        Few,
        Few,
        Few,
        Highest,
        Lowest,
        Extremes,
        Equal,
        Ascending,
        Descending,
        Distinct,
        Notable,
        Notable,
        Path,
        Mostly(0),
        Mostly(1),
        Periodic,
    ]
};
/// How many texts are prepared for a site that no survey has counted.
const UNSURVEYED: usize = 97;

#[derive(Default)]
pub struct Filling {
    pub tapes: Vec<Tape>,
    /// The lists that have the blueprint's shape, and how many others there are.
    pub shaped: Vec<SiteId>,
    pub unshaped: usize,
}

pub fn fill(model: &Model, blueprint: &Blueprint, survey: &Ledger) -> Filling {
    let mut filling = Filling::default();
    let mut has_graph = false;
    for (index, field) in model.fields.iter().enumerate() {
        let mut random = Random::new(blueprint.seed, index);
        if filling.tapes.iter().any(|tape| tape.site == field.id) {
            continue;
        }
        if let Some(tape) = leaders::tape(model, blueprint, field, &mut random) {
            filling.tapes.push(tape);
            continue;
        }
        let guessed = guess(field);
        let Some(site) = survey
            .site(field.id)
            .or(field.kind.is_text().then_some(&guessed))
        else {
            continue;
        };
        let shape = match blueprint.shape {
            Shape::Mixed => *random.pick(&MIXED),
            Shape::Opposed => [Shape::Ascending, Shape::Descending][filling.shaped.len() % 2],
            shape => shape,
        };
        let mut list = ValueList {
            model,
            blueprint,
            survey,
            field,
            site,
            shape,
            random,
        };
        let among = list.conditions().find_map(|it| {
            if let Constraint::Among(id) = *it {
                Some(id)
            } else {
                None
            }
        });
        let (entries, is_shaped) =
            if let Some(source) = filling.tapes.iter().find(|tape| Some(tape.site) == among) {
                (
                    Some(drawn_from(&source.entries, site.count, &mut list.random)),
                    false,
                )
            } else if field.kind != Kind::Number {
                words::entries(&mut list)
            } else if let Some((partner, [first, second], is_shaped)) =
                pairs::columns(&mut list, &mut has_graph)
            {
                filling
                    .tapes
                    .push(Tape::new(partner, Meaning::Value, Entries::Numbers(second)));
                (Some(Entries::Numbers(first)), is_shaped)
            } else {
                numbers::entries(&mut list)
            };
        let is_shaped = is_shaped && list.is_whole();
        filling.shaped.extend(is_shaped.then_some(field.id));
        filling.unshaped += usize::from(!is_shaped);
        filling
            .tapes
            .extend(entries.map(|entries| Tape::new(field.id, Meaning::Value, entries)));
    }
    if blueprint.shape == Shape::Opposed && filling.shaped.len() < 2 {
        filling.shaped.clear();
    }
    filling.tapes = filling
        .tapes
        .into_iter()
        .map(|tape| closed(model, blueprint.cases, tape))
        .collect();
    filling
}

/// Returns how a text is taken to be laid out before any survey.
fn guess(field: &Field) -> Site {
    let count = if field.is_single || field.high > 100 {
        1
    } else {
        UNSURVEYED
    };
    let stretch = Stretch {
        count,
        lines: count,
        low: field.low,
        high: field.high,
        first: field.low,
    };
    let (name, alphabet, decimals, first_line, varies, reached_low, reached_high) =
        Default::default();
    Site {
        id: field.id,
        kind: field.kind,
        name,
        alphabet,
        decimals,
        count,
        first_line,
        varies,
        reached_low,
        reached_high,
        stretches: vec![stretch],
    }
}

fn drawn_from(source: &Entries, count: usize, random: &mut Random) -> Entries {
    let mut numbers = |all: &[i64]| (0..count).map(|_| *random.pick(all)).collect();
    match source {
        Entries::Numbers(all) => Entries::Numbers(numbers(all)),
        Entries::Shares(all) => Entries::Shares(numbers(all)),
        Entries::Words(all) => Entries::Words(
            (0..count)
                .map(|_| all.get(random.below(all.len())))
                .collect(),
        ),
    }
}

/// Returns the tape with the value that closes the input after its `cases`, if its site reads one.
fn closed(model: &Model, cases: usize, tape: Tape) -> Tape {
    let entries = match (&tape.entries, model.closing(tape.site)) {
        (Entries::Numbers(all), Some(&Closing::Number(last))) => Entries::Numbers(
            all.iter()
                .copied()
                .cycle()
                .take(cases)
                .chain([last])
                .collect(),
        ),
        (Entries::Words(all), Some(Closing::Word(last))) => {
            let others = (0..all.len())
                .map(|index| all.get(index))
                .filter(|word| *word != last.as_bytes());
            Entries::Words(Words::from_iter(
                others.cycle().take(cases).chain([last.as_bytes()]),
            ))
        }
        _ => return tape,
    };
    Tape { entries, ..tape }.held()
}
