//! The tapes of sizes and other leading numbers, and of the questions whether something ends.

use crate::inputs::hard::blueprint::{Blueprint, Height};
use crate::inputs::hard::ledger::Kind;
use crate::inputs::hard::model::{Closing, Field, Model};
use crate::inputs::hard::plan::{Entries, Meaning, Tape, WHOLE};
use crate::inputs::hard::random::Random;

/// The most values on a line whose length nothing states.
const LONGEST_OPEN_LINE: i64 = 20;
/// How many values a size that comes again and again within a case takes turns at.
const TURNS: usize = 64;

/// Returns the tape of a field, unless it is a list or a text.
pub fn tape(
    model: &Model,
    blueprint: &Blueprint,
    field: &Field,
    random: &mut Random,
) -> Option<Tape> {
    let until_end = |count: usize| {
        Tape::new(
            field.id,
            Meaning::Value,
            Entries::Numbers(std::iter::repeat_n(0, count).chain([1]).collect()),
        )
    };
    let meaning = model.meaning_of(field);
    let entries = match field.kind {
        Kind::End => return Some(until_end(blueprint.cases).held()),
        Kind::LineEnd => {
            return Some(until_end(
                blueprint.sizes.between(1, LONGEST_OPEN_LINE, random) as usize,
            ));
        }
        Kind::Number if model.counts_cases(field.id) => {
            Entries::Numbers(vec![blueprint.cases as i64])
        }
        Kind::Number if meaning != Meaning::Value => {
            numbers(model, blueprint, field, meaning == Meaning::Size, random)
        }
        Kind::Number | Kind::Word | Kind::Line => return None,
    };
    Some(Tape::new(field.id, meaning, entries))
}

fn numbers(
    model: &Model,
    blueprint: &Blueprint,
    field: &Field,
    is_size: bool,
    random: &mut Random,
) -> Entries {
    let (height, cap) = (
        blueprint.height_of(field.id, is_size),
        blueprint.cap_of(field.id),
    );
    let count = if field.is_single {
        blueprint.cases
    } else {
        TURNS
    };
    let closing = model.closing(field.id);
    let low = if matches!(closing, Some(&Closing::Number(last)) if last == field.low) {
        field.low + 1
    } else {
        field.low
    };
    let mut draw = |low, high| {
        (0..count)
            .map(|_| height.between(low, high, random))
            .collect()
    };
    match height {
        _ if field.is_fixed => Entries::Numbers(draw(low, field.high.min(cap))),
        // Its bounds depend on earlier values, so only the run itself knows them.
        Height::Any if cap == i64::MAX && closing.is_none() => Entries::Shares(draw(0, WHOLE)),
        // Two places in one range, such as a start and a goal, are not both to be its very middle.
        Height::Middle if cap == i64::MAX && closing.is_none() => Entries::Shares(
            (0..count)
                .map(|_| random.between(WHOLE * 2 / 5, WHOLE * 3 / 5))
                .collect(),
        ),
        Height::Low if closing.is_none() => Entries::Numbers(vec![i64::MIN]),
        _ => Entries::Numbers(draw(low, cap)),
    }
}
