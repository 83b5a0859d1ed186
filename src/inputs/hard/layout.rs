//! Learns how a validator's inputs are laid out: where cases end, and which numbers are sizes.
//!
//! It changes one number at a time in small surveys, and sees what else changes.

use super::blueprint::{Blueprint, Height, Shape};
use super::fill::fill;
use super::inverse::Inverse;
use super::ledger::{Ending, Kind, Ledger};
use super::model::{Cases, Closing, Model};
use super::plan::{Entries, Meaning, Plan, SiteId, Tape};
use crate::error::Result;
use crate::text::units::KIB;

/// An input with small numbers that is larger than this does not end by itself.
const LARGEST: u64 = 256 * KIB;
/// What validators call a count of cases, without case or marks.
const NAMES_OF_CASES: [&str; 14] = [
    "t",
    "tc",
    "tcs",
    "test",
    "tests",
    "testcase",
    "testcases",
    "testcount",
    "numtests",
    "cases",
    "numcases",
    "casecount",
    "datasets",
    "ntests",
];

/// Fills in the model's fields, their meanings and its cases.
pub fn learn(inverse: &Inverse, model: &mut Model, examples: &[Ledger]) -> Result<()> {
    let mut last = Ledger::default();
    for seed in 0..3 {
        last = survey(inverse, model, seed, None)?;
        model.note(&last);
    }
    if let Some(first) = last
        .sites
        .first()
        .filter(|site| site.kind == Kind::Number && site.count == 1)
    {
        let name: String = first
            .name
            .to_lowercase()
            .chars()
            .filter(char::is_ascii_alphabetic)
            .collect();
        let is_alone = last.sites.get(1).is_some_and(|next| next.first_line > 0);
        if is_alone
            && (last.has_cases || NAMES_OF_CASES.contains(&name.as_str()))
            && meaning_of(inverse, model, first.id)?.0 == Meaning::Size
        {
            model.cases = Cases::Counted(first.id);
        }
    }
    if is_endless(inverse, model)? {
        find_closing(inverse, model, examples, &last)?;
    }
    let mut index = 0;
    while let Some(id) = model.fields.get(index).map(|field| field.id) {
        let (meaning, is_single) = meaning_of(inverse, model, id)?;
        let field = model.field_mut(id);
        (field.meaning, field.is_single, index) = (meaning, is_single, index + 1);
    }
    Ok(())
}

/// Surveys a small input of one case. A field may be `held` at a value.
fn survey(
    inverse: &Inverse,
    model: &Model,
    seed: u64,
    held: Option<(SiteId, i64)>,
) -> Result<Ledger> {
    let blueprint = Blueprint::new(seed, Height::Near(6), Height::Near(6), Shape::Random);
    let mut tapes = fill(model, &blueprint, &Ledger::default()).tapes;
    // The problem's own texts lead past more of the validator's branches than drawn ones do.
    for field in model
        .fields
        .iter()
        .filter(|field| !field.words.is_empty() && model.closing(field.id).is_none())
    {
        tapes.push(Tape::new(
            field.id,
            Meaning::Value,
            Entries::Words(field.words.iter().collect()),
        ));
    }
    if let Some((id, value)) = held {
        let closing = model.closing(id).and_then(|it| {
            if let Closing::Number(last) = *it {
                Some(last)
            } else {
                None
            }
        });
        tapes.push(
            Tape::new(
                id,
                Meaning::Value,
                Entries::Numbers([value].into_iter().chain(closing).collect()),
            )
            .held(),
        );
    }
    inverse.run(Plan {
        seed,
        spread: 5,
        most_bytes: LARGEST,
        tapes,
        ..Plan::default()
    })
}

/// Returns whether the validator reads on until it meets a value that drawing does not come upon.
fn is_endless(inverse: &Inverse, model: &Model) -> Result<bool> {
    let mut drawn = model.clone();
    drawn
        .fields
        .iter_mut()
        .for_each(|field| field.words.clear());
    Ok(survey(inverse, &drawn, 0, None)?.end == Ending::TooLarge)
}

/// Finds the line that ends an input: that of the problem's own inputs, or one of zeros or of minus ones.
fn find_closing(
    inverse: &Inverse,
    model: &mut Model,
    examples: &[Ledger],
    survey: &Ledger,
) -> Result<()> {
    let of_example = |example: &Ledger| {
        let last_line = example
            .trace
            .last()
            .filter(|_| example.trace.len() as u64 == example.steps)?
            .line;
        let steps = example.trace.iter().filter(|step| step.line == last_line);
        let sites = steps.map(|step| (&example.sites[step.site], step));
        let closing = |kind: Kind, step: &super::ledger::Reading| {
            if kind.is_text() {
                Closing::Word(step.text.clone())
            } else {
                Closing::Number(step.value)
            }
        };
        Some(
            sites
                .map(|(site, step)| (site.id, closing(site.kind, step)))
                .collect(),
        )
    };
    let first_line = || survey.sites.iter().filter(|site| site.first_line == 0);
    let numbers = [0, -1].map(|last| {
        first_line()
            .map(|site| (site.id, Closing::Number(last)))
            .collect()
    });
    let words = model.literals.words.iter().map(|last| {
        first_line()
            .take(1)
            .map(|site| (site.id, Closing::Word(last.clone())))
            .collect()
    });
    let candidates: Vec<Vec<(SiteId, Closing)>> = examples
        .iter()
        .find_map(of_example)
        .into_iter()
        .chain(numbers)
        .chain(words.take(8))
        .collect();
    for closings in candidates {
        let mut closed = model.clone();
        for (id, closing) in &closings {
            let field = closed.field_mut(*id);
            field.is_single = true;
            match closing {
                Closing::Number(_) if field.kind == Kind::Number => field.meaning = Meaning::Leader,
                Closing::Number(_) => {}
                Closing::Word(last) => field.words.retain(|word| word != last),
            }
        }
        closed.cases = Cases::Closed(closings);
        if !is_endless(inverse, &closed)? {
            *model = closed;
            break;
        }
    }
    Ok(())
}

/// Returns a field's meaning, and whether a case has one value of it. The fields before it must be known.
fn meaning_of(inverse: &Inverse, model: &mut Model, id: SiteId) -> Result<(Meaning, bool)> {
    let closings = usize::from(model.closing(id).is_some());
    let field = model.field_mut(id).clone();
    if field.kind != Kind::Number {
        let count = survey(inverse, model, 1, None)?
            .site(id)
            .map(|site| site.count);
        return Ok((Meaning::Value, count == Some(1 + closings)));
    }
    let start = 2.clamp(field.low, field.high.saturating_sub(4).max(field.low));
    let mut surveys = Vec::new();
    for more in [0, 1, 4] {
        surveys.push(survey(
            inverse,
            model,
            1,
            Some((id, start.saturating_add(more))),
        )?);
    }
    surveys.iter().for_each(|survey| model.note(survey));
    let (least, most) = (&surveys[0], &surveys[2]);
    let Some(own) = least.site(id) else {
        return Ok((Meaning::Value, false));
    };
    let is_single = own.count <= 1 + closings;
    // A number that only picks the kind of a line also changes how much is read, but has few values.
    let is_wide = own.stretches[0].high.abs_diff(own.stretches[0].low) >= 4
        && surveys.iter().all(|it| it.end != Ending::Crashed);
    let counts = if is_single {
        least.steps < most.steps
    } else {
        is_wide && surveys.is_sorted_by(|a, b| a.steps < b.steps)
    };
    let bounds = most.sites.iter().any(|site| {
        let is_many = site.count > own.count || site.kind.is_text();
        is_many
            && least
                .site(site.id)
                .is_some_and(|before| before.stretches[0].high < site.stretches[0].high)
    });
    Ok((
        if counts || bounds {
            Meaning::Size
        } else if is_single {
            Meaning::Leader
        } else {
            Meaning::Value
        },
        is_single,
    ))
}
