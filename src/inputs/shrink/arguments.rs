//! Shrinks a function's arguments, within their bounds.

use serde_json::Value;

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::bounds::ArgumentBounds;
use crate::bounds::kind::{ValueKind, arguments_in, input_of};
use crate::bounds::place::Place;

/// Single values are simplified only in an input of up to this many bytes.
const MAX_SIMPLIFIED_SIZE: usize = 2000;

/// Removes items and letters, and then makes the numbers smaller, until no more can go.
pub fn shrink_arguments(shrinker: &mut Shrinker, bounds: &ArgumentBounds) -> Result<()> {
    let places = Place::all(&bounds.parameters);
    shrinker.repeat_until_stuck(|shrinker| {
        for place in &places {
            if place.kind(&bounds.parameters).has_length() {
                remove_items(shrinker, bounds, place)?;
            }
        }
        for place in &places {
            if shrinker.best.len() <= MAX_SIMPLIFIED_SIZE {
                simplify_each(shrinker, bounds, place)?;
            }
        }
        Ok(())
    })
}

fn length_of(value: &Value) -> Option<usize> {
    let letter_count = || value.as_str().map(|text| text.chars().count());
    value.as_array().map(Vec::len).or_else(letter_count)
}

/// Returns the inputs for those of the candidates that keep the bounds.
fn allowed(
    bounds: &ArgumentBounds,
    candidates: impl IntoIterator<Item = Vec<Value>>,
) -> Vec<String> {
    let kept = candidates
        .into_iter()
        .filter(|arguments| bounds.allows(arguments));
    kept.map(|arguments| input_of(&arguments)).collect()
}

/// Removes the same positions from every list or string at a place. Where that alone breaks the
/// bounds, they also go from all others of that length, and a number that counts them is lowered.
fn remove_items(shrinker: &mut Shrinker, bounds: &ArgumentBounds, place: &Place) -> Result<()> {
    let Some(arguments) = arguments_in(&shrinker.best) else {
        return Ok(());
    };
    let length = place
        .values(&arguments)
        .into_iter()
        .filter_map(length_of)
        .max()
        .unwrap_or(0);
    let mut partners = Place::all(&bounds.parameters);
    partners.retain(|other| {
        other
            .values(&arguments)
            .iter()
            .any(|value| length_of(value) == Some(length))
    });

    shrinker.reduce_items(length, |marks| {
        let removed = marks.iter().filter(|&&is_marked| is_marked).count() as i64;
        let alone = without_marked(&arguments, std::slice::from_ref(place), marks);
        let together = without_marked(&arguments, &partners, marks);
        let mut recounted = together.clone();
        for argument in &mut recounted {
            if let Some(count) = argument
                .as_i64()
                .filter(|count| count.abs_diff(length as i64) <= 1)
            {
                *argument = (count - removed).into();
            }
        }
        let mut inputs = allowed(bounds, [alone, together, recounted]);
        inputs.truncate(1);
        inputs
    })
}

fn without_marked(arguments: &[Value], places: &[Place], marks: &[bool]) -> Vec<Value> {
    let mut shorter = arguments.to_vec();
    // The inner lists go first, while the indices that lead to them still hold.
    for place in places.iter().rev() {
        place.for_each(arguments, |indices, _| {
            let mut is_kept = marks.iter().map(|is_marked| !is_marked);
            match place.get_mut(&mut shorter, indices) {
                Some(Value::Array(items)) => items.retain(|_| is_kept.next().unwrap_or(true)),
                Some(Value::String(text)) => text.retain(|_| is_kept.next().unwrap_or(true)),
                _ => {}
            }
        });
    }
    shorter
}

/// Makes each number or string at a place as simple as it can be, one after another.
fn simplify_each(shrinker: &mut Shrinker, bounds: &ArgumentBounds, place: &Place) -> Result<()> {
    if place.kind(&bounds.parameters) == &ValueKind::Boolean {
        return Ok(());
    }
    let arguments = arguments_in(&shrinker.best).unwrap_or_default();
    for indices in place.indices_in(&arguments) {
        loop {
            let arguments = arguments_in(&shrinker.best).unwrap_or_default();
            let simpler = place
                .get(&arguments, &indices)
                .map(simpler_than)
                .unwrap_or_default();
            let candidates = simpler.into_iter().filter_map(|value| {
                let mut candidate = arguments.clone();
                *place.get_mut(&mut candidate, &indices)? = value;
                Some(candidate)
            });
            if !shrinker.try_in_order(allowed(bounds, candidates).into_iter())? {
                break;
            }
        }
    }
    Ok(())
}

/// Returns the values to try in place of one, from the simplest.
fn simpler_than(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) => {
            let number = number.as_i64().unwrap_or(0);
            let smaller = [
                0,
                1,
                2,
                number / 1000,
                number / 10,
                number / 2,
                number - number.signum(),
            ];
            smaller.into_iter().map(Value::from).collect()
        }
        Value::String(text) => {
            let letters: Vec<char> = text.chars().collect();
            let without = |index: usize| {
                String::from_iter([&letters[..index], &letters[index + 1..]].concat())
            };
            (0..letters.len())
                .map(|index| without(index).into())
                .collect()
        }
        _ => Vec::new(),
    }
}
