//! Lists the specs and the names of a problem's hard tests, from those that matter most.

use std::collections::HashSet;

use super::model::{Field, InputModel};
use super::plan::{Meaning, SiteId};
use super::random::Random;
use super::run_log::{Kind, RunLog};
use super::spec::{InputSpec, Shape, SiteTarget, Target};

/// The shapes of the largest inputs, from those that break the most programs.
pub const SHAPES: [Shape; 28] = [
    Shape::Path,
    Shape::Highest,
    Shape::Ascending,
    Shape::Lowest,
    Shape::Descending,
    Shape::Lone(0),
    Shape::Widest,
    Shape::Opposed,
    Shape::Few,
    Shape::Winding(0),
    Shape::Star,
    Shape::Mostly(0),
    Shape::Filled(0),
    Shape::Filled(1),
    Shape::Extremes,
    Shape::Equal,
    Shape::Periodic,
    Shape::Mirrored,
    Shape::Dense,
    Shape::Distinct,
    Shape::Lone(1),
    Shape::Mostly(1),
    Shape::Winding(1),
    Shape::Notable,
    Shape::Filled(2),
    Shape::Mostly(2),
    Shape::Lone(2),
    Shape::Random,
];

// The seeds of each group of tests count up from these.
const SHAPE_SEED: u64 = 10;
const CROWDED_SEED: u64 = 90;
const CASES_SEED: u64 = 91;
const SLOW_SEED: u64 = 92;
const COMBINATION_SEED: u64 = 100;
const SMALL_SEED: u64 = 200;
const MEDIUM_SEED: u64 = 300;

const MAX_COMBINATIONS: usize = 27;
const MAX_COMBINED_PARAMETERS: usize = 12;
/// Some random combinations are duplicates, so more are drawn than are needed.
const RANDOM_COMBINATIONS: usize = 4 * MAX_COMBINATIONS;
/// A parameter that is at most this far below the middle of its range has not been held back.
const MIDDLE_TOLERANCE: i64 = 2;
/// How many numbers from the validator's source get a test in which all parameters have that value.
const MAX_ALIKE_INPUTS: usize = 4;
const MIN_CROWDED_SIZE: i64 = 2;

const SMALL_INPUTS: u64 = 24;
const MEDIUM_INPUTS: u64 = 6;
/// The sizes of each medium input may be this much higher than those of the one before.
const MEDIUM_SIZE_STEP: i64 = 30;
const MEDIUM_CASES: usize = 3;

/// No input has more cases than this, because a validator's bound on them is often made up.
pub const MAX_CASES: usize = 100;
/// A bound on the cases of up to this is taken to come from the statement, so it is tried with the
/// largest cases.
const MAX_STATED_CASES: usize = 50;
/// Under a higher bound, or none, an input has at most this many large cases.
const MAX_LARGE_CASES: usize = 10;
/// A small input with lists has at most this many cases.
const MAX_CASES_WITH_LISTS: usize = 30;

pub struct NamedSpec {
    pub name: String,
    pub spec: InputSpec,
}

impl NamedSpec {
    fn new(name: impl Into<String>, spec: InputSpec) -> Self {
        Self {
            name: name.into(),
            spec,
        }
    }
}

/// Returns the spec of the `largest` input in each shape. `log` is that input's log.
pub fn largest_in_each_shape(
    model: &InputModel,
    largest: &InputSpec,
    log: &RunLog,
) -> Vec<NamedSpec> {
    let mut middles = lowered_middles(model, largest, log);
    middles.retain(|middle| {
        model
            .field(middle.site)
            .is_some_and(|field| !model.is_dimension(field))
    });

    let mut specs = Vec::new();
    for (seed, shape) in (SHAPE_SEED..).zip(SHAPES) {
        let parameters = match shape {
            Shape::Highest | Shape::Ascending | Shape::Lone(_) => Target::High,
            Shape::Lowest | Shape::Descending | Shape::Path => Target::Middle,
            _ => Target::Any,
        };
        let overrides = match parameters {
            Target::Middle => middles.clone(),
            _ => Vec::new(),
        };
        let spec = InputSpec {
            seed,
            shape,
            parameters,
            overrides,
            ..largest.clone()
        };
        specs.push(NamedSpec::new(format!("largest-{}", shape.name()), spec));
    }
    specs
}

/// Finds the parameters that a check held below the middle of their range in the largest input.
/// Returns a target for each, in the middle of the range that it can really have.
fn lowered_middles(model: &InputModel, largest: &InputSpec, log: &RunLog) -> Vec<SiteTarget> {
    let mut middles = Vec::new();
    for field in &model.fields {
        let Some(site) = log.site(field.id) else {
            continue;
        };
        if site.kind != Kind::Number || !field.is_once_per_case {
            continue;
        }

        let bounds = site.first_bounds();
        let reached = site.first_value();
        let aimed_at_middle_or_higher =
            largest.parameters == Target::Middle || model.is_dimension(field);
        let fell_short = reached
            < bounds
                .low
                .midpoint(bounds.high)
                .saturating_sub(MIDDLE_TOLERANCE);
        if aimed_at_middle_or_higher && fell_short {
            middles.push(SiteTarget::near(field.id, bounds.low.midpoint(reached)));
        }
    }
    middles
}

/// A target that a parameter can have in a combination, and its part of the test's name.
#[derive(Clone, Copy)]
struct NamedTarget {
    name: &'static str,
    target: Target,
}

/// A combination is a number in base 3, with a digit for each parameter. The digit indexes this
/// list.
const DIGITS: [NamedTarget; 3] = [
    NamedTarget {
        name: "high",
        target: Target::High,
    },
    NamedTarget {
        name: "mid",
        target: Target::Middle,
    },
    NamedTarget {
        name: "low",
        target: Target::Low,
    },
];
const BASE: usize = DIGITS.len();

/// Returns specs in which the sizes and the parameters are high, middle and low in combination.
pub fn parameter_combinations(
    model: &InputModel,
    largest: &InputSpec,
    log: &RunLog,
) -> Vec<NamedSpec> {
    let middles = lowered_middles(model, largest, log);
    let sites: Vec<SiteId> = model
        .fields
        .iter()
        .filter(|field| is_combined(model, field))
        .map(|field| field.id)
        .take(MAX_COMBINED_PARAMETERS)
        .collect();
    let place_values: Vec<usize> = (0..sites.len() as u32)
        .rev()
        .map(|place| BASE.pow(place))
        .collect();
    let all_low = BASE.pow(sites.len() as u32) - 1;

    let mut specs = Vec::new();
    for combination in choose_combinations(&place_values, all_low) {
        let mut names = Vec::new();
        let mut overrides = Vec::new();
        for (&site, place_value) in sites.iter().zip(&place_values) {
            let NamedTarget { name, target } = DIGITS[combination / place_value % BASE];
            names.push(name);
            match middles.iter().find(|middle| middle.site == site) {
                Some(&middle) if target == Target::Middle => overrides.push(middle),
                _ => overrides.push(SiteTarget { site, target }),
            }
        }

        let name = if combination == all_low {
            "smallest".to_owned()
        } else {
            names.join("-")
        };
        let spec = InputSpec {
            seed: COMBINATION_SEED + combination as u64,
            overrides,
            shape: Shape::Random,
            ..largest.clone()
        };
        specs.push(NamedSpec::new(name, spec));
    }
    specs
}

fn is_combined(model: &InputModel, field: &Field) -> bool {
    model.is_dimension(field)
        || (field.kind == Kind::Number && model.meaning_of(field) == Meaning::Parameter)
}

/// Returns the combinations to test: all parameters low, each one alone below its top, all of them
/// high, and then the others. If there are too many others, they are drawn at random.
fn choose_combinations(place_values: &[usize], all_low: usize) -> Vec<usize> {
    let all_high = 0;
    let total = all_low + 1;

    let mut combinations = vec![all_low];
    for digit in 1..BASE {
        for place_value in place_values {
            combinations.push(digit * place_value);
        }
    }
    combinations.push(all_high);

    if total <= MAX_COMBINATIONS {
        combinations.extend(0..total);
    } else {
        let mut random = Random::new(0, 0);
        for _ in 0..total.min(RANDOM_COMBINATIONS) {
            combinations.push(random.below(total));
        }
    }

    let mut seen = HashSet::new();
    combinations.retain(|&combination| seen.insert(combination));
    combinations.truncate(MAX_COMBINATIONS);
    combinations
}

/// Returns the specs that suit only some problems.
pub fn special_cases(model: &InputModel, largest: &InputSpec) -> Vec<NamedSpec> {
    let sizes: Vec<&Field> = model
        .fields
        .iter()
        .filter(|field| field.kind == Kind::Number && model.is_dimension(field))
        .collect();

    let mut specs = Vec::new();
    if sizes.len() > 1 {
        specs.push(crowded(largest, sizes[0]));
    }
    if let Some(bound) = case_count_bound(model)
        && (2..=MAX_STATED_CASES).contains(&bound)
    {
        specs.extend(with_large_cases(largest, bound));
    }
    if sizes.is_empty() {
        specs.extend(with_alike_parameters(model, largest));
    }
    specs
}

/// Returns a spec with one size far below the others, such as many edges among few vertices.
fn crowded(largest: &InputSpec, size: &Field) -> NamedSpec {
    let value = size.bounds.high.max(0).isqrt().max(MIN_CROWDED_SIZE);
    let spec = InputSpec {
        seed: CROWDED_SEED,
        overrides: vec![SiteTarget::near(size.id, value)],
        parameters: Target::Any,
        shape: Shape::Descending,
        ..largest.clone()
    };
    NamedSpec::new("crowded", spec)
}

/// Returns specs with several cases of the largest size, where the validator allows `bound` cases.
fn with_large_cases(largest: &InputSpec, bound: usize) -> [NamedSpec; 2] {
    let all = InputSpec {
        seed: CASES_SEED,
        cases: bound,
        parameters: Target::Any,
        ..largest.clone()
    };
    // Fewer cases are surer to fit. They are sorted, because random values are rarely the slowest.
    let several = InputSpec {
        cases: bound.isqrt(),
        shape: Shape::Opposed,
        ..all.clone()
    };
    [
        NamedSpec::new("all-cases", all),
        NamedSpec::new("several-cases", several),
    ]
}

/// Returns specs for the shapes that only slow programs fail on. Few problems can have them.
pub fn against_slow_programs(largest: &InputSpec) -> [NamedSpec; 2] {
    // The lowest parameters put the start of a search where the parallel edges are.
    [
        (Shape::Parallel, Target::Low),
        (Shape::Apart, Target::Middle),
    ]
    .map(|(shape, parameters)| {
        let spec = InputSpec {
            seed: SLOW_SEED,
            shape,
            parameters,
            ..largest.clone()
        };
        NamedSpec::new(format!("largest-{}", shape.name()), spec)
    })
}

/// Returns a spec with a few large cases, for a problem that states no believable bound on them.
/// `room` says how many such cases fit into one input.
pub fn few_large_cases(model: &InputModel, largest: &InputSpec, room: usize) -> Option<NamedSpec> {
    let has_sizes = model.fields.iter().any(|field| model.is_dimension(field));
    let is_stated = case_count_bound(model).is_some_and(|bound| bound <= MAX_STATED_CASES);
    if !has_sizes || !model.has_cases() || is_stated || room < 2 {
        return None;
    }
    let spec = InputSpec {
        seed: CASES_SEED,
        cases: room.min(MAX_LARGE_CASES),
        parameters: Target::Any,
        shape: Shape::Opposed,
        ..largest.clone()
    };
    Some(NamedSpec::new("several-cases", spec))
}

/// Returns specs in which all parameters have one value from the validator's source.
fn with_alike_parameters(model: &InputModel, largest: &InputSpec) -> Vec<NamedSpec> {
    let mut specs = Vec::new();
    for (number, &value) in (1..=MAX_ALIKE_INPUTS).zip(&model.literals.numbers) {
        let spec = InputSpec {
            parameters: Target::Near(value),
            ..largest.clone()
        };
        specs.push(NamedSpec::new(format!("alike-{number}"), spec));
    }
    specs
}

/// Returns the specs of small and medium inputs in mixed shapes. They have several cases if the
/// problem allows that.
pub fn small_and_medium(model: &InputModel) -> Vec<NamedSpec> {
    let max_cases = match case_count_bound(model) {
        Some(bound) => bound.min(MAX_CASES),
        None if model.has_cases() => MAX_CASES,
        None => 1,
    };

    let mut specs = Vec::new();
    for number in 1..=SMALL_INPUTS {
        let mut spec = small(model, number);
        spec.cases = spec.cases.min(max_cases);
        specs.push(NamedSpec::new(format!("small-{number}"), spec));
    }
    for number in 1..=MEDIUM_INPUTS {
        let sizes = Target::Small(MEDIUM_SIZE_STEP * number as i64);
        let mut spec = InputSpec::new(MEDIUM_SEED + number, sizes, Target::Any, Shape::Mixed);
        spec.cases = MEDIUM_CASES.min(max_cases);
        specs.push(NamedSpec::new(format!("medium-{number}"), spec));
    }
    specs
}

/// Returns the spec of the small input with this number. Later ones are a little larger.
fn small(model: &InputModel, number: u64) -> InputSpec {
    let has_lists = model.fields.iter().any(|field| model.is_dimension(field));
    let max_size = 3 + number as i64 / 2;

    // Every second input has small parameters, or every fourth if there are no lists to vary.
    let period = if has_lists { 2 } else { 4 };
    let parameters = if number % period == 1 {
        Target::Small(2 * max_size)
    } else {
        Target::Any
    };

    let many_cases = if has_lists {
        MAX_CASES_WITH_LISTS
    } else {
        MAX_CASES
    };
    let case_counts = [1, 3, 10, many_cases];
    InputSpec {
        cases: case_counts[number as usize % case_counts.len()],
        ..InputSpec::new(
            SMALL_SEED + number,
            Target::Small(max_size),
            parameters,
            Shape::Mixed,
        )
    }
}

/// Returns the validator's bound on the count of cases, if an input starts with that count.
pub fn case_count_bound(model: &InputModel) -> Option<usize> {
    let field = model
        .fields
        .iter()
        .find(|field| model.counts_cases(field.id))?;
    Some(field.bounds.high.max(1) as usize)
}
