//! Makes arguments by changing an example a little.
//!
//! An example has patterns that random values seldom have, such as a path through a maze or a word
//! that comes twice. Most of them outlast a few changes.

use serde_json::Value;

use crate::bounds::ArgumentBounds;
use crate::bounds::kind::input_of;
use crate::bounds::place::Place;
use crate::inputs::hard::random::Random;

/// A larger example is not changed, since every change is checked against all the conditions.
const MAX_EXAMPLE_SIZE: usize = 2000;
const MAX_CHANGES: usize = 6;
/// How many changes are tried. One that breaks a condition is dropped.
const MAX_ATTEMPTS: usize = 60;

/// Returns the arguments that a seed gives, unless no change keeps the bounds.
pub fn of_examples(bounds: &ArgumentBounds, seed: u64) -> Option<Vec<Value>> {
    let mut examples: Vec<&Vec<Value>> = bounds.examples.iter().collect();
    examples.retain(|example| input_of(example).len() <= MAX_EXAMPLE_SIZE);
    let example = examples[(seed as usize).checked_rem(examples.len())?];

    let random = &mut Random::new(seed, 0);
    let places = Place::all(&bounds.parameters);
    let mut arguments = example.clone();
    let mut changes_left = 1 + random.below(MAX_CHANGES);
    for _ in 0..MAX_ATTEMPTS {
        let place = random.pick(&places);
        let donor = random.pick(&examples);
        if let Some(changed) = with_one_change(&arguments, place, donor, random)
            && changed != arguments
            && bounds.allows(&changed)
        {
            arguments = changed;
            changes_left -= 1;
        }
        if changes_left == 0 {
            break;
        }
    }
    (arguments != *example).then_some(arguments)
}

/// Changes one of the values at a place. New parts come from the same place in the `donor`.
fn with_one_change(
    arguments: &[Value],
    place: &Place,
    donor: &[Value],
    random: &mut Random,
) -> Option<Vec<Value>> {
    let all_indices = place.indices_in(arguments);
    let indices = all_indices.get(random.below(all_indices.len()))?;
    let donated = place.values(donor);
    let other = *donated.get(random.below(donated.len()))?;

    let mut changed = arguments.to_vec();
    let value = place.get_mut(&mut changed, indices)?;
    match (&mut *value, other) {
        (Value::Bool(is_true), _) => *is_true = !*is_true,
        (Value::Number(number), _) => *value = other_number(number.as_i64()?, arguments, random)?,
        (Value::Array(items), Value::Array(others)) => rearrange(items, others, random),
        (Value::String(text), Value::String(other)) if random.one_in(2) => text.clone_from(other),
        (Value::String(text), Value::String(other)) => {
            let mut letters: Vec<char> = text.chars().collect();
            rearrange(&mut letters, &Vec::from_iter(other.chars()), random);
            *text = letters.into_iter().collect();
        }
        _ => return None,
    }
    Some(changed)
}

/// Returns a neighbour of a number, or a number from elsewhere. Ties are where comparisons go wrong.
fn other_number(number: i64, arguments: &[Value], random: &mut Random) -> Option<Value> {
    if random.one_in(2) {
        return number.checked_add(random.between(-2, 2)).map(Value::from);
    }
    let mut value = random.pick(arguments);
    while let Value::Array(items) = value {
        value = items.get(random.below(items.len()))?;
    }
    value.is_i64().then(|| value.clone())
}

/// Removes, inserts, replaces or swaps some items.
fn rearrange<T: Clone>(items: &mut Vec<T>, others: &[T], random: &mut Random) {
    let [own, donated] = [items.len(), others.len()].map(|length| {
        let start = random.below(length);
        start..length.min(start + 1 + random.below(length - start))
    });
    match random.below(4) {
        0 => _ = items.drain(own),
        1 => _ = items.splice(own.end..own.end, others[donated].iter().cloned()),
        2 if !own.is_empty() && !donated.is_empty() => {
            items[own.start] = others[donated.start].clone();
        }
        _ if !own.is_empty() => items.swap(own.start, own.end - 1),
        _ => {}
    }
}
