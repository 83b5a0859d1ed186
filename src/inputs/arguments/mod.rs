//! Makes a function's arguments within their bounds, in the shapes that all hard tests have.
//!
//! An attempt chooses the [`sizes`], fills in the [`values`], and has [`repair`] mend the conditions
//! that tie values together. It counts only if the arguments then keep every condition. Other inputs
//! are [`variations`] of the examples.

mod repair;
mod sizes;
mod specs;
mod values;
mod variations;

use std::collections::HashSet;

use rayon::prelude::*;
use serde_json::Value;
use specs::{ArgumentSpec, LARGEST_ROOM};

use super::hard::bounds::Bounds;
use super::hard::plan::SiteId;
use super::hard::random::Random;
use super::hard::spec::InputSpec;
use super::hard::{HardInput, HardSet, phrase_for_numbers};
use super::space::{InputPart, InputSpace, MadeInput, PartKind};
use crate::bounds::ArgumentBounds;
use crate::bounds::kind::{ValueKind, input_of};
use crate::bounds::place::Place;
use crate::bounds::ranges::Ranges;
use crate::bounds::term::Quantity;
use crate::error::Result;
use crate::message::{self, Message};

/// How often an input is drawn again before it is given up. A large one has less room each time.
const MAX_ATTEMPTS: usize = 40;
const ROOM_DIVISOR: i128 = 4;
/// Below this many values, a failed attempt says nothing against the size.
const MIN_ROOM: i128 = 400;
const VARIATIONS: u64 = 24;
/// One in this many of the seeds of `stress` gives a variation.
const SEEDS_PER_VARIATION: u64 = 4;
/// A description names the sizes of this many parameters.
const MAX_DESCRIBED: usize = 4;

/// Returns the hard inputs for some bounds. Without `has_large_inputs`, all of them are small.
///
/// The variations come first, since they are the likeliest to be valid where that is in doubt.
pub fn hard_set(bounds: &ArgumentBounds, has_large_inputs: bool) -> HardSet {
    let mut set = HardSet::default();
    for number in 1..=VARIATIONS {
        if let Some(arguments) = variations::of_examples(bounds, number) {
            let name = format!("near-sample-{number}");
            set.inputs
                .push(hard_input(name, message::changed_sample(), &arguments));
        }
    }

    let make_input = |spec: &ArgumentSpec| {
        let arguments = make(bounds, spec)?;
        let reaches_bounds = spec.is_largest() && has_largest_sizes(bounds, &arguments);
        let description = describe(bounds, spec, &arguments);
        Some((
            hard_input(spec.name.clone(), description, &arguments),
            reaches_bounds,
        ))
    };
    let made: Vec<_> = specs::all(has_large_inputs)
        .par_iter()
        .filter_map(make_input)
        .collect();
    for (input, reaches_bounds) in made {
        set.reaches_bounds |= reaches_bounds;
        set.inputs.push(input);
    }

    let mut seen = HashSet::new();
    set.inputs
        .retain(|made| seen.insert(made.input.digest().ok()));
    set
}

/// All the arguments that some bounds allow, for the search for slow ones.
pub struct ArgumentSpace<'a>(pub &'a ArgumentBounds);

impl InputSpace for ArgumentSpace<'_> {
    fn parts(&self) -> Vec<InputPart> {
        let ranges = Ranges::new(self.0.conditions());
        let bounds_of = |quantity, limit: i128| {
            let range = ranges.of(&quantity);
            let limited = |end: i128| end.clamp(-limit, limit) as i64;
            Bounds::new(limited(range.low), limited(range.high)).non_empty()
        };

        let mut parts = Vec::new();
        for (index, parameter) in self.0.parameters.iter().enumerate() {
            let place = Place::of_argument(index);
            let mut add = |kind| {
                parts.push(InputPart {
                    site: index as SiteId,
                    kind,
                })
            };
            if parameter.kind.has_length() {
                add(PartKind::Size(bounds_of(
                    Quantity::Length(place),
                    LARGEST_ROOM,
                )));
                add(PartKind::List);
            } else if parameter.kind == ValueKind::Integer {
                add(PartKind::Parameter(bounds_of(
                    Quantity::Value(place),
                    i64::MAX.into(),
                )));
            }
        }
        parts
    }

    fn max_cases(&self) -> usize {
        1
    }

    fn starts(&self) -> Vec<InputSpec> {
        let largest = specs::all(true)
            .into_iter()
            .filter(ArgumentSpec::is_largest);
        largest.map(|spec| spec.input).collect()
    }

    fn make(&self, input: &InputSpec) -> Result<Option<MadeInput>> {
        let spec = ArgumentSpec {
            name: String::new(),
            input: input.clone(),
            room: LARGEST_ROOM,
        };
        Ok(make(self.0, &spec).map(|arguments| MadeInput {
            input: input_of(&arguments).into(),
            description: describe(self.0, &spec, &arguments),
        }))
    }
}

fn hard_input(name: String, description: Message, arguments: &[Value]) -> HardInput {
    HardInput {
        name,
        input: input_of(arguments).into(),
        description,
        is_spare: false,
    }
}

/// Returns the small input that a seed gives, unless none was found.
pub fn seeded_input(bounds: &ArgumentBounds, seed: u64) -> Option<String> {
    let spec = specs::seeded(seed);
    let mut arguments = None;
    if seed.is_multiple_of(SEEDS_PER_VARIATION) {
        arguments = variations::of_examples(bounds, spec.input.seed / SEEDS_PER_VARIATION);
    }
    Some(input_of(&arguments.or_else(|| make(bounds, &spec))?))
}

fn make(bounds: &ArgumentBounds, spec: &ArgumentSpec) -> Option<Vec<Value>> {
    let mut room = spec.room;
    for attempt in 0..MAX_ATTEMPTS {
        let random = &mut Random::new(spec.input.seed, attempt);
        if let Some(ranges) = sizes::choose(bounds, spec, room, random)
            && let Some(mut arguments) = values::fill(bounds, spec, &ranges, room, random)
        {
            repair::mend(bounds, &ranges, spec.input.shape, &mut arguments, random);
            if bounds.allows(&arguments) {
                return Some(arguments);
            }
        }
        room = (room / ROOM_DIVISOR).max(MIN_ROOM);
    }
    None
}

fn has_largest_sizes(bounds: &ArgumentBounds, arguments: &[Value]) -> bool {
    let ranges = Ranges::new(&bounds.stated);
    arguments.iter().enumerate().all(|(index, argument)| {
        let length = Quantity::Length(Place::of_argument(index));
        length
            .measure(argument)
            .is_none_or(|size| size == ranges.of(&length).high)
    })
}

fn describe(bounds: &ArgumentBounds, spec: &ArgumentSpec, arguments: &[Value]) -> Message {
    let mut parts = Vec::new();
    for (parameter, argument) in bounds.parameters.iter().zip(arguments).take(MAX_DESCRIBED) {
        let name = &parameter.name;
        parts.push(match argument {
            Value::Array(items) => message::items_in(name, items.len()),
            Value::String(text) => message::length_is(name, text.chars().count()),
            _ => message::value_is(name, argument.to_string()),
        });
    }
    if !spec.input.has_one_shape() {
        parts.push(message::shape_searched());
    } else if bounds
        .parameters
        .iter()
        .any(|parameter| parameter.kind.has_length())
    {
        parts.extend(phrase_for_numbers(spec.input.shape));
    }
    let listed = parts
        .into_iter()
        .rev()
        .reduce(|rest, first| message::listed(first, rest));
    listed.unwrap_or_else(message::shape_random)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounds::kind::arguments_in;

    /// Returns the bounds that these lines give, for the parameters and the example in `call`.
    fn bounds_of(call: &[(&str, &str)], lines: &str) -> ArgumentBounds {
        let names: Vec<String> = call.iter().map(|(name, _)| (*name).to_owned()).collect();
        let example = call
            .iter()
            .map(|(_, value)| serde_json::from_str(value).unwrap())
            .collect();
        ArgumentBounds::of_file(&names, &[example], lines).unwrap()
    }

    #[test]
    fn inputs_are_found_for_each_kind_of_condition_and_reach_the_largest_size() {
        let sized = "2 <= a.length <= 40\n";
        let numbers =
            |lines: &str| bounds_of(&[("a", "[1, 2]"), ("n", "2")], &format!("{sized}{lines}"));
        let edges = |lines: &str| {
            bounds_of(
                &[("a", "[[1, 2], [1, 3]]"), ("n", "3")],
                &format!("{sized}{lines}"),
            )
        };
        let texts = |lines: &str| {
            bounds_of(
                &[("a", r#"["ab", "R"]"#), ("b", r#"["ab"]"#)],
                &format!("{sized}1 <= b.length <= 9\n{lines}"),
            )
        };
        for bounds in [
            numbers("a.length == n\n1 <= a[i] <= n\na[i] are distinct"),
            numbers(
                "a.length % 2 == 0\n-9 <= a[i] <= 2^62\na[i] are ascending\n1 <= n <= a.length",
            ),
            numbers("a[i] is one of 1, 2, 7\na[0] == 1\n0 <= n <= 9"),
            numbers("a is a binary tree\n0 <= a[i], n <= 9"),
            edges("a.length == n - 1\n1 <= a[i][0] < a[i][1] <= n\na is a tree"),
            edges("3 <= n <= 30\n1 <= a[i][j] <= n\na[i][0] != a[i][1]\na has no repeated edge"),
            texts(
                "a consists of [abR]\ncount(a, \"R\") == 1\n1 <= a[i].length <= 5\nb consists of [ab]",
            ),
            texts(
                "a consists of [a-zR]\na[i] are distinct\n1 <= a[i].length <= 5\nb[i] is in a\nb consists of [a-zR]",
            ),
        ] {
            let set = hard_set(&bounds, true);
            assert!(
                set.inputs.len() >= 20 && set.reaches_bounds,
                "{} for {}",
                set.inputs.len(),
                bounds.as_file()
            );
            for made in &set.inputs {
                let text = String::from_utf8(made.input.read().unwrap()).unwrap();
                assert_eq!(bounds.objection_to(&text), None, "{text}");
            }
        }
    }

    #[test]
    fn a_number_that_counts_a_list_in_the_examples_goes_on_counting_it() {
        let bounds = bounds_of(
            &[("a", "[5, 6, 7]"), ("n", "3")],
            "1 <= n <= 50\n0 <= a[i] <= 9",
        );
        let sizes: HashSet<usize> = (0..40)
            .map(|seed| {
                let arguments = arguments_in(&seeded_input(&bounds, seed).unwrap()).unwrap();
                let size = arguments[0].as_array().unwrap().len();
                assert_eq!(arguments[1], size);
                size
            })
            .collect();
        assert!(sizes.len() > 3, "{sizes:?}");
    }

    /// Returns the arguments of every small hard input.
    fn made_arguments(bounds: &ArgumentBounds) -> Vec<Vec<Value>> {
        let mut all = Vec::new();
        for made in hard_set(bounds, false).inputs {
            let text = String::from_utf8(made.input.read().unwrap()).unwrap();
            all.push(arguments_in(&text).unwrap());
        }
        assert!(all.len() >= 20, "{} for {}", all.len(), bounds.as_file());
        all
    }

    fn made_tables(example: &str, number: &str) -> Vec<(Vec<Vec<usize>>, usize)> {
        let bounds = bounds_of(
            &[("a", example), ("n", number)],
            "1 <= a.length <= 30\n0 <= a[i][j] <= 9\n2 <= n <= 9",
        );
        made_arguments(&bounds)
            .into_iter()
            .map(|arguments| serde_json::from_value(arguments.into()).unwrap())
            .collect()
    }

    #[test]
    fn a_table_keeps_the_structure_that_it_has_in_the_examples() {
        for (triangle, _) in made_tables("[[7], [3, 8], [8, 1, 0]]", "9") {
            assert!(
                (1..)
                    .zip(&triangle)
                    .all(|(wanted, row)| row.len() == wanted)
            );
        }
        for (table, _) in made_tables("[[1, 5, 0], [5, 1, 2], [0, 2, 1]]", "9") {
            let size = table.len();
            assert!((0..size).all(|row| (0..size).all(|at| table[row][at] == table[at][row])));
        }
        for (intervals, _) in made_tables("[[1, 8], [2, 5], [6, 9]]", "2") {
            assert!(intervals.iter().all(|ends| ends[0] < ends[1]));
        }
        for (edges, vertex_count) in made_tables("[[0, 1], [2, 1], [3, 0]]", "4") {
            let mut reached = HashSet::from([0]);
            for edge in edges.iter().cycle().take(edges.len() * vertex_count) {
                if edge.iter().any(|end| reached.contains(end)) {
                    reached.extend(edge);
                }
            }
            assert_eq!(reached, HashSet::from_iter(0..vertex_count));
        }
    }

    #[test]
    fn variations_keep_an_examples_patterns_and_all_the_bounds() {
        let bounds = bounds_of(
            &[
                ("a", r#"["honey", "honey", "bear"]"#),
                ("s", r#""ab""#),
                ("t", r#""aa""#),
            ],
            "2 <= a.length <= 9\n4 <= a[i].length <= 9\na consists of [a-z]\n\
            1 <= s.length, t.length <= 2\ns consists of [ab]\nt consists of [ab]\ns != t",
        );
        let all = made_arguments(&bounds);
        assert!(all.iter().all(|arguments| arguments[1] != arguments[2]));

        let has_both_words = |arguments: &&Vec<Value>| {
            let words = arguments[0].to_string();
            words.contains("honey") && words.contains("bear")
        };
        assert!(all.iter().filter(has_both_words).count() >= 5);
    }

    #[test]
    fn small_inputs_stay_small_however_large_a_length_may_be() {
        let bounds = bounds_of(
            &[("a", "[1]"), ("n", "1")],
            "a.length == n\n1 <= n <= 10^18\na[i] == 1",
        );
        let longest = hard_set(&bounds, false)
            .inputs
            .iter()
            .map(|made| made.input.len().unwrap())
            .max();
        assert!(longest < Some(100), "{longest:?}");
    }
}
