//! The blueprints of a problem's hard tests, each with its name, from those that matter most.

use std::collections::HashSet;

use super::blueprint::{Blueprint, Height, Shape};
use super::ledger::{Kind, Ledger, Stretch};
use super::model::{Field, Model};
use super::plan::{Meaning, SiteId};
use super::random::Random;

/// The shapes of the largest inputs, from those that break the most programs.
const SHAPES: [Shape; 28] = {
    use Shape::*;
    [
        Path,
        Highest,
        Ascending,
        Lowest,
        Descending,
        Lone(0),
        Widest,
        Opposed,
        Few,
        Winding(0),
        Star,
        Mostly(0),
        Filled(0),
        Filled(1),
        Extremes,
        Equal,
        Periodic,
        Mirrored,
        Dense,
        Distinct,
        Lone(1),
        Mostly(1),
        Winding(1),
        Notable,
        Filled(2),
        Mostly(2),
        Lone(2),
        Random,
    ]
};
const MOST_HEIGHTS: usize = 27;
const SMALL_INPUTS: u64 = 24;
const MEDIUM_INPUTS: u64 = 6;
/// A validator's bound on the count of cases is often its author's invention, so no input has more than this.
const MOST_CASES: usize = 100;
/// A bound up to this is taken to be the statement's own, and is tried with the largest cases.
const STATED_CASES: usize = 50;

/// Returns the `largest` blueprint, which was `made` so, in each shape.
pub fn in_shapes(model: &Model, largest: &Blueprint, made: &Ledger) -> Vec<(String, Blueprint)> {
    let middles = middles(model, largest, made);
    let shaped = (10..).zip(SHAPES).map(|(seed, shape)| {
        let leaders = match shape {
            Shape::Highest | Shape::Ascending | Shape::Lone(_) => Height::High,
            Shape::Lowest | Shape::Descending | Shape::Path => Height::Middle,
            _ => Height::Any,
        };
        let leads = |(id, _): &&(SiteId, Height)| {
            leaders == Height::Middle && model.field(*id).is_some_and(|it| !model.is_dimension(it))
        };
        let heights = middles.iter().filter(leads).copied().collect();
        (
            format!("largest-{}", shape.name()),
            Blueprint {
                seed,
                shape,
                leaders,
                heights,
                ..largest.clone()
            },
        )
    });
    shaped.collect()
}

/// Returns the true middle of each leading number that a condition held below the middle of its range.
fn middles(model: &Model, largest: &Blueprint, made: &Ledger) -> Vec<(SiteId, Height)> {
    let middle = |field: &Field| {
        let Stretch {
            low, high, first, ..
        } = made
            .site(field.id)
            .filter(|site| site.kind == Kind::Number && field.is_single)?
            .stretches[0];
        let was_aimed_higher = largest.leaders == Height::Middle || model.is_dimension(field);
        (was_aimed_higher && first < low.midpoint(high).saturating_sub(2))
            .then(|| (field.id, Height::Near(low.midpoint(first))))
    };
    model.fields.iter().filter_map(middle).collect()
}

/// Returns blueprints in which the leading numbers are low, middle and high in combination.
pub fn at_heights(model: &Model, largest: &Blueprint, made: &Ledger) -> Vec<(String, Blueprint)> {
    const HEIGHTS: [(Height, &str); 3] = [
        (Height::High, "high"),
        (Height::Middle, "mid"),
        (Height::Low, "low"),
    ];
    let middles = middles(model, largest, made);
    let leads = |field: &&Field| {
        model.is_dimension(field)
            || (field.kind == Kind::Number && model.meaning_of(field) == Meaning::Leader)
    };
    let leaders: Vec<SiteId> = model
        .fields
        .iter()
        .filter(leads)
        .map(|field| field.id)
        .take(12)
        .collect();
    let (count, all) = (leaders.len(), 3_usize.pow(leaders.len() as u32));
    let digits = |number: usize| {
        Vec::from_iter(
            (0..count as u32)
                .rev()
                .map(|place| number / 3_usize.pow(place) % 3),
        )
    };
    // Where there are too many, each number leaves the top alone, and the rest is drawn.
    let alone = [1, 2].into_iter().flat_map(|digit| {
        (0..count as u32)
            .rev()
            .map(move |place| digit * 3_usize.pow(place))
    });
    let mut random = Random::new(0, 0);
    let others: Vec<usize> = (0..all.min(4 * MOST_HEIGHTS))
        .map(|number| {
            if all <= MOST_HEIGHTS {
                number
            } else {
                random.below(all)
            }
        })
        .collect();
    let mut seen = HashSet::new();
    let numbers = [all - 1]
        .into_iter()
        .chain(alone)
        .chain([0])
        .chain(others)
        .filter(|number| seen.insert(*number))
        .take(MOST_HEIGHTS);
    let blueprint = |number: usize| {
        let chosen: Vec<_> = digits(number)
            .into_iter()
            .map(|digit| HEIGHTS[digit])
            .collect();
        let words: Vec<_> = chosen.iter().map(|(_, word)| *word).collect();
        let middle = |id: SiteId, height| {
            middles
                .iter()
                .find(|it| it.0 == id && height == Height::Middle)
                .copied()
        };
        let heights = leaders
            .iter()
            .zip(&chosen)
            .map(|(&id, &(height, _))| middle(id, height).unwrap_or((id, height)))
            .collect();
        let name = if number == all - 1 {
            "smallest".to_owned()
        } else {
            words.join("-")
        };
        (
            name,
            Blueprint {
                seed: 100 + number as u64,
                heights,
                shape: Shape::Random,
                ..largest.clone()
            },
        )
    };
    numbers.map(blueprint).collect()
}

/// Returns blueprints in which one size is far below the others, which crowds their values; in which
/// several cases are at their largest; and in which all leading numbers are one from the validator's source.
pub fn lopsided(model: &Model, largest: &Blueprint) -> Vec<(String, Blueprint)> {
    let mut blueprints = Vec::new();
    let sizes: Vec<_> = model
        .fields
        .iter()
        .filter(|field| field.kind == Kind::Number && model.is_dimension(field))
        .collect();
    if let [first, _, ..] = sizes[..] {
        let heights = vec![(first.id, Height::Near(first.high.max(4).isqrt()))];
        let blueprint = Blueprint {
            seed: 90,
            heights,
            leaders: Height::Any,
            shape: Shape::Descending,
            ..largest.clone()
        };
        blueprints.push(("crowded".to_owned(), blueprint));
    }
    if let Some(cases) = counted(model).filter(|cases| (2..=STATED_CASES).contains(cases)) {
        // Random values are rarely the slowest, so the cases that are few enough to be sure to fit are in order.
        let kinds = [
            ("all-cases", cases, largest.shape),
            ("several-cases", cases.isqrt(), Shape::Opposed),
        ];
        for (name, cases, shape) in kinds {
            let blueprint = Blueprint {
                seed: 91,
                cases,
                shape,
                leaders: Height::Any,
                ..largest.clone()
            };
            blueprints.push((name.to_owned(), blueprint));
        }
    }
    for (place, &number) in
        (1..).zip(
            model
                .literals
                .numbers
                .iter()
                .take(if sizes.is_empty() { 4 } else { 0 }),
        )
    {
        blueprints.push((
            format!("alike-{place}"),
            Blueprint {
                leaders: Height::Near(number),
                ..largest.clone()
            },
        ));
    }
    blueprints
}

/// Returns blueprints of small and medium inputs in mixed shapes, with several cases where the problem has them.
pub fn drawn(model: &Model) -> Vec<(String, Blueprint)> {
    let most_cases = counted(model)
        .unwrap_or(if model.has_cases() { MOST_CASES } else { 1 })
        .min(MOST_CASES);
    let has_lists = model.fields.iter().any(|field| model.is_dimension(field));
    let small = (1..=SMALL_INPUTS).map(|number| {
        let reach = 3 + number as i64 / 2;
        let leaders = if number % 2 == 0 || !has_lists && number % 4 != 1 {
            Height::Any
        } else {
            Height::Small(2 * reach)
        };
        let cases = [1, 3, 10, if has_lists { 30 } else { MOST_CASES }][number as usize % 4]
            .min(most_cases);
        (
            format!("small-{number}"),
            Blueprint {
                cases,
                ..Blueprint::new(200 + number, Height::Small(reach), leaders, Shape::Mixed)
            },
        )
    });
    let medium = (1..=MEDIUM_INPUTS).map(|number| {
        let blueprint = Blueprint::new(
            300 + number,
            Height::Small(30 * number as i64),
            Height::Any,
            Shape::Mixed,
        );
        (
            format!("medium-{number}"),
            Blueprint {
                cases: most_cases.min(3),
                ..blueprint
            },
        )
    });
    small.chain(medium).collect()
}

/// Returns the validator's bound on the count of cases, if an input starts with one.
fn counted(model: &Model) -> Option<usize> {
    model
        .fields
        .iter()
        .find(|field| model.counts_cases(field.id))
        .map(|field| field.high.max(1) as usize)
}
