//! Generates as many of a problem's hard inputs as there is room for.
//!
//! Room is measured by [`RunLog::cost`], which is about the size of an input.

use std::collections::HashSet;

use rayon::prelude::*;

use super::generator::{GeneratedInput, HardInput, InputGenerator};
use super::largest::{self, LargestInput, MAX_INPUT_BYTES};
use super::model::Cases;
use super::run_log::RunLog;
use super::spec::{InputSpec, Shape, SizeCap, Target};
use super::standard_specs::{self, NamedSpec};
use super::tiny;
use crate::cache::Key;
use crate::error::Result;
use crate::text::units::{KIB, MIB};

/// The room for each group of inputs. The first two get more if the largest input is very large.
const ROOM_FOR_SHAPES: u64 = 10 * MIB;
const ROOM_FOR_COMBINATIONS: u64 = 5 * MIB;
const ROOM_FOR_SLOW_INPUTS: u64 = 10 * MIB;
const ROOM_FOR_SMALL_INPUTS: u64 = 2 * MIB;
/// This much room is always left for inputs that cost next to nothing.
const RESERVED_ROOM: u64 = 16 * KIB;
/// An input that is rejected or is a duplicate uses up its cost divided by this.
const WASTED_COST_DIVISOR: u64 = 3;

/// How many inputs are generated in parallel. It is fixed, so that `-j` does not decide which fit.
const MAX_BATCH_SIZE: usize = 4;
/// The limit for the small input on which the shapes are tried out.
const MAX_TRIAL_BYTES: u64 = 64 * KIB;

/// The combinations and the tiny inputs after these many are spare.
const ESSENTIAL_COMBINATIONS: usize = 10;
const ESSENTIAL_TINY_INPUTS: usize = 4;
/// Of the small and medium inputs, only the middle one in each group of this many is not spare.
const SMALL_INPUT_GROUP: usize = 5;

#[derive(Default)]
pub struct HardSet {
    /// The inputs, from those that matter most.
    pub inputs: Vec<HardInput>,
    /// Whether one of them has every size at its bound.
    pub reaches_bounds: bool,
    /// Whether the first number of an input counts its cases.
    pub counts_cases: bool,
}

impl HardSet {
    pub fn generate(generator: &InputGenerator) -> Result<Self> {
        let (largest, tiny) =
            rayon::join(|| largest::find(generator), || tiny::generate(generator));
        let mut selector = Selector {
            generator,
            inputs: Vec::new(),
            seen: HashSet::new(),
            highest_cost: 0,
        };

        let mut reaches_bounds = false;
        let mut caps = Vec::new();
        if let Some(largest) = largest? {
            caps = largest.spec.caps.clone();
            reaches_bounds = caps.is_empty();
            selector.add_large(largest)?;
        }
        selector.add_small(&caps)?;
        selector.add_tiny(tiny?)?;

        Ok(Self {
            inputs: selector.inputs,
            reaches_bounds,
            counts_cases: matches!(generator.model.cases, Cases::Counted(_)),
        })
    }
}

/// How large the inputs of one group are.
#[derive(Clone, Copy)]
enum GroupSizes<'a> {
    /// All have the sizes of the run with this log.
    Like(&'a RunLog),
    /// Each has its own sizes, so some may still fit when the room is nearly used up.
    Varied,
}

impl GroupSizes<'_> {
    fn min_batch_size(self) -> usize {
        match self {
            Self::Like(_) => 1,
            Self::Varied => 2,
        }
    }

    fn reserved_room(self) -> u64 {
        match self {
            Self::Like(_) => 0,
            Self::Varied => RESERVED_ROOM,
        }
    }
}

struct Selector<'a> {
    generator: &'a InputGenerator<'a>,
    inputs: Vec<HardInput>,
    /// The hashes of the inputs so far.
    seen: HashSet<Key>,
    highest_cost: u64,
}

impl Selector<'_> {
    /// Adds the largest input, the same in each shape, and the combinations of its parameters.
    fn add_large(&mut self, largest: LargestInput) -> Result<()> {
        let model = self.generator.model;
        let LargestInput { spec, generated } = largest;
        let layout = generated.log.clone();
        let room_for_two = (2 * layout.cost()).min(MAX_INPUT_BYTES);
        self.add("largest".to_owned(), generated)?;

        let trial_layout = self.trial_layout(&layout)?;
        let is_possible = |named: &NamedSpec| self.generator.can_shape(&named.spec, &trial_layout);
        let mut shapes = standard_specs::largest_in_each_shape(model, &spec, &layout);
        shapes.retain(is_possible);
        let mut slow = Vec::from(standard_specs::against_slow_programs(&spec));
        slow.retain(is_possible);
        let fitting_cases = ROOM_FOR_SLOW_INPUTS / layout.cost().max(1);
        slow.extend(standard_specs::few_large_cases(
            model,
            &spec,
            fitting_cases as usize,
        ));

        self.add_group(
            &shapes,
            GroupSizes::Like(&layout),
            ROOM_FOR_SHAPES.max(room_for_two),
        )?;

        let mut combinations = standard_specs::special_cases(model, &spec);
        combinations.extend(standard_specs::parameter_combinations(
            model, &spec, &layout,
        ));
        let room = ROOM_FOR_COMBINATIONS.max(room_for_two / 2);
        let added = self.add_group(&combinations, GroupSizes::Varied, room)?;
        for input in added.iter_mut().skip(ESSENTIAL_COMBINATIONS) {
            input.is_spare = true;
        }
        self.add_group(&slow, GroupSizes::Varied, ROOM_FOR_SLOW_INPUTS)?;
        Ok(())
    }

    /// Returns a log on which shapes can be tried out. That of a small input is much cheaper.
    fn trial_layout(&self, largest: &RunLog) -> Result<RunLog> {
        let small_spec = InputSpec::new(1, Target::Near(8), Target::Near(3), Shape::Random);
        let small = self.generator.generate(&small_spec, MAX_TRIAL_BYTES)?.log;
        Ok(if small.is_accepted() {
            small
        } else {
            largest.clone()
        })
    }

    fn add_small(&mut self, caps: &[SizeCap]) -> Result<()> {
        let mut specs = standard_specs::small_and_medium(self.generator.model);
        for named in &mut specs {
            named.spec.caps = caps.to_vec();
        }

        let added = self.add_group(&specs, GroupSizes::Varied, ROOM_FOR_SMALL_INPUTS)?;
        for (index, input) in added.iter_mut().enumerate() {
            input.is_spare = index % SMALL_INPUT_GROUP != SMALL_INPUT_GROUP / 2;
        }
        Ok(())
    }

    fn add_tiny(&mut self, tiny_inputs: Vec<GeneratedInput>) -> Result<()> {
        let first = self.inputs.len();
        for (number, generated) in (1..).zip(tiny_inputs) {
            self.add(format!("tiny-{number}"), generated)?;
        }

        if !tiny::is_exhaustive(self.generator.model) {
            for input in self.inputs[first..].iter_mut().skip(ESSENTIAL_TINY_INPUTS) {
                input.is_spare = true;
            }
        }
        Ok(())
    }

    /// Generates the specs in order while there is `room`, and returns the inputs that were added.
    fn add_group(
        &mut self,
        specs: &[NamedSpec],
        sizes: GroupSizes,
        mut room: u64,
    ) -> Result<&mut [HardInput]> {
        let first = self.inputs.len();
        // Any of them may cost as much as the costliest input so far.
        let expected_cost = self.highest_cost.max(1);

        let mut waiting = specs;
        while !waiting.is_empty() && room > 0 {
            let fitting = room.div_ceil(expected_cost) as usize;
            let batch_size = fitting
                .clamp(sizes.min_batch_size(), MAX_BATCH_SIZE)
                .min(waiting.len());
            let (batch, later) = waiting.split_at(batch_size);
            waiting = later;

            let results = self.generate_batch(batch, sizes, room)?;
            for (named, generated) in batch.iter().zip(results) {
                let cost = generated.log.cost();
                let is_added =
                    generated.log.is_accepted() && self.add(named.name.clone(), generated)?;
                let spent = if is_added {
                    cost
                } else {
                    cost / WASTED_COST_DIVISOR
                };
                room = room.saturating_sub(spent).max(sizes.reserved_room());
            }
        }
        Ok(&mut self.inputs[first..])
    }

    fn generate_batch(
        &self,
        batch: &[NamedSpec],
        sizes: GroupSizes,
        room: u64,
    ) -> Result<Vec<GeneratedInput>> {
        let generator = self.generator;
        let generate = |named: &NamedSpec| match sizes {
            GroupSizes::Like(layout) => {
                generator.generate_with_layout(&named.spec, layout, MAX_INPUT_BYTES)
            }
            GroupSizes::Varied => generator.generate(&named.spec, room.min(MAX_INPUT_BYTES)),
        };
        batch.par_iter().with_max_len(1).map(generate).collect()
    }

    /// Adds an input unless it is empty or a duplicate. Returns whether it was added.
    fn add(&mut self, name: String, generated: GeneratedInput) -> Result<bool> {
        self.highest_cost = self.highest_cost.max(generated.log.cost());
        if generated.log.bytes == 0 || !self.seen.insert(Key::of_content(&generated.input)?) {
            return Ok(false);
        }

        self.inputs.push(HardInput {
            name,
            input: generated.input,
            description: generated.description,
            is_spare: false,
        });
        Ok(true)
    }
}
