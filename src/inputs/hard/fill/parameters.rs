//! Chooses the sizes and the parameters, and where the input and its lines end.

use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::model::{Field, InputModel, Sentinel};
use crate::inputs::hard::plan::{ENDS_HERE, Entries, GOES_ON, Meaning, PlannedValues, WHOLE_RANGE};
use crate::inputs::hard::random::Random;
use crate::inputs::hard::run_log::Kind;
use crate::inputs::hard::spec::{InputSpec, Target};

/// How many values a line has if nothing states its length.
const OPEN_LINE_LENGTHS: Bounds = Bounds::new(1, 20);
/// How many values are planned for a size that is read many times within a case.
const REPEATED_SIZE_VALUES: usize = 64;

const ALL_FRACTIONS: Bounds = Bounds::new(0, WHOLE_RANGE);
/// This is a range so that two numbers with the same bounds, such as a start and a goal, differ.
const MIDDLE_FRACTIONS: Bounds = Bounds::new(WHOLE_RANGE * 2 / 5, WHOLE_RANGE * 3 / 5);

/// Returns the values of a field, unless it is a list or a text.
pub fn fill(
    model: &InputModel,
    spec: &InputSpec,
    field: &Field,
    random: &mut Random,
) -> Option<PlannedValues> {
    let meaning = model.meaning_of(field);
    match field.kind {
        Kind::End => Some(ending_after(field, spec.cases).repeating_last()),
        Kind::LineEnd => {
            let length = spec.sizes.choose(OPEN_LINE_LENGTHS, random);
            Some(ending_after(field, length as usize))
        }
        Kind::Number if model.counts_cases(field.id) => {
            let entries = Entries::Numbers(vec![spec.cases as i64]);
            Some(PlannedValues::new(field.id, meaning, entries))
        }
        Kind::Number if meaning != Meaning::Element => {
            let entries = choose_numbers(model, spec, field, random);
            Some(PlannedValues::new(field.id, meaning, entries))
        }
        Kind::Number | Kind::Word | Kind::Line => None,
    }
}

/// Answers a call that asks whether something ends: `count` times with no, and then with yes.
fn ending_after(field: &Field, count: usize) -> PlannedValues {
    let mut answers = vec![GOES_ON; count];
    answers.push(ENDS_HERE);
    PlannedValues::elements(field.id, Entries::Numbers(answers))
}

fn choose_numbers(
    model: &InputModel,
    spec: &InputSpec,
    field: &Field,
    random: &mut Random,
) -> Entries {
    let target = if model.meaning_of(field) == Meaning::Size {
        spec.size_target(field.id)
    } else {
        spec.parameter_target(field.id)
    };
    let count = if field.is_once_per_case {
        spec.cases
    } else {
        REPEATED_SIZE_VALUES
    };
    let cap = spec.cap_of(field.id);
    let sentinel = model.sentinel(field.id);

    // The sentinel's value would end the input too early.
    let mut low = field.bounds.low;
    if matches!(sentinel, Some(&Sentinel::Number(value)) if value == low) {
        low += 1;
    }

    let mut choose = |bounds: Bounds| (0..count).map(|_| target.choose(bounds, random)).collect();
    if field.has_fixed_bounds {
        return Entries::Numbers(choose(Bounds::new(low, field.bounds.high.min(cap))));
    }

    // The bounds depend on earlier values, so only the run knows them. The header scales a fraction
    // to them, and clamps a number.
    let may_use_whole_range = cap == i64::MAX && sentinel.is_none();
    match target {
        Target::Any if may_use_whole_range => Entries::Fractions(choose(ALL_FRACTIONS)),
        Target::Middle if may_use_whole_range => Entries::Fractions(
            (0..count)
                .map(|_| random.within(MIDDLE_FRACTIONS))
                .collect(),
        ),
        Target::Low if sentinel.is_none() => Entries::Numbers(vec![i64::MIN]),
        _ => Entries::Numbers(choose(Bounds::new(low, cap))),
    }
}
