//! Varies the patterns that cost most, one generation after another.
//!
//! Where a full input takes long to make and run, patterns are compared at a quarter of their size,
//! and only the best are grown to the full size.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::timer::{Cost, Timer};
use crate::inputs::patterns::{Pattern, Patterns, Scale};
use crate::inputs::shrink::stop::Result;

/// A size of up to the floor is kept. Its input is cheap to make, and may well be slow for a search.
const SMALL: Scale = Scale {
    divisor: 4,
    floor: 64,
};
/// If a full input takes longer than this to make and run, the search uses small ones.
const QUICK_TRY: Duration = Duration::from_millis(60);
const POPULATION: usize = 6;
/// Each generation has a child of the pattern with each of these ranks.
const PARENT_RANKS: [usize; 10] = [0, 0, 0, 0, 1, 1, 2, 3, 4, 5];

struct Member {
    pattern: Pattern,
    cost: Cost,
    is_grown: bool,
}

pub fn evolve(timer: &Timer, patterns: &Patterns, seed: u64) -> Result<()> {
    let starts = patterns.starts();
    let start_time = Instant::now();
    timer.time_pattern(patterns, &starts[0], Scale::FULL)?;
    let scale = if start_time.elapsed() > QUICK_TRY {
        SMALL
    } else {
        Scale::FULL
    };

    let mut population = Vec::new();
    let mut generation = starts.clone();
    let mut children = 0;
    while !timer.is_over() {
        population.extend(time_all(timer, patterns, generation, scale)?);
        population.sort_by_key(|member| Reverse(member.cost));
        // Patterns that give the same input have the very same cost.
        population.dedup_by_key(|member| member.cost);
        population.truncate(POPULATION);
        if scale != Scale::FULL {
            grow_best(timer, patterns, &mut population)?;
        }

        generation = Vec::new();
        for rank in PARENT_RANKS {
            let parent = match population.get(rank) {
                Some(member) => &member.pattern,
                None => &starts[children % starts.len()],
            };
            generation.push(patterns.vary(parent, seed, children));
            children += 1;
        }
    }
    Ok(())
}

fn time_all(
    timer: &Timer,
    patterns: &Patterns,
    generation: Vec<Pattern>,
    scale: Scale,
) -> Result<Vec<Member>> {
    let time = |pattern: Pattern| {
        let cost = timer.time_pattern(patterns, &pattern, scale)?;
        Ok(cost.map(|cost| Member {
            pattern,
            cost,
            is_grown: false,
        }))
    };
    let members: Vec<_> = generation
        .into_par_iter()
        .with_max_len(1)
        .map(time)
        .collect::<Result<_>>()?;
    Ok(members.into_iter().flatten().collect())
}

/// Times the two best patterns that are new at their full size. One that fails there is dropped, since
/// it is invalid or too hard for the reference, and so are its children.
fn grow_best(timer: &Timer, patterns: &Patterns, population: &mut Vec<Member>) -> Result<()> {
    let new: Vec<usize> = (0..population.len())
        .filter(|&index| !population[index].is_grown)
        .take(2)
        .collect();
    let costs = new
        .par_iter()
        .map(|&index| timer.time_pattern(patterns, &population[index].pattern, Scale::FULL))
        .collect::<Result<Vec<_>>>()?;

    for (index, cost) in new.into_iter().zip(costs).rev() {
        population[index].is_grown = true;
        if cost.is_none() {
            population.remove(index);
        }
    }
    Ok(())
}
