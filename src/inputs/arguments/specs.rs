//! Lists the inputs that are made for a function, from the smallest to the largest.

use crate::inputs::hard::spec::{InputSpec, Shape, Target};

/// How many values the arguments of one input may hold together.
const SMALL_ROOM: i128 = 5_000;
const LARGE_ROOM: i128 = 100_000;
pub const LARGEST_ROOM: i128 = 1_000_000;

const SMALL_INPUTS: u64 = 24;
const MEDIUM_INPUTS: u64 = 3;
/// The sizes of each medium input may be this much higher than those of the one before.
const MEDIUM_SIZE_STEP: i64 = 30;
/// The seeds of `stress` come after those of the tests.
const FIRST_FREE_SEED: u64 = 1000;

/// The shape of each largest input, and the target of the parameters that are no sizes.
const LARGEST: [(Shape, Target); 7] = [
    (Shape::Random, Target::High),
    (Shape::Highest, Target::High),
    (Shape::Lowest, Target::Low),
    (Shape::Ascending, Target::Middle),
    (Shape::Descending, Target::Any),
    (Shape::Few, Target::Any),
    (Shape::Path, Target::Any),
];

pub struct ArgumentSpec {
    pub name: String,
    /// Its call sites are the indexes of the arguments, and its parameters are the arguments that are
    /// numbers.
    pub input: InputSpec,
    /// How many values the arguments may hold together.
    pub room: i128,
}

impl ArgumentSpec {
    fn new(name: String, seed: u64, sizes: Target, parameters: Target, shape: Shape) -> Self {
        Self {
            name,
            input: InputSpec::new(seed, sizes, parameters, shape),
            room: SMALL_ROOM,
        }
    }

    pub fn is_largest(&self) -> bool {
        self.input.sizes == Target::High
    }
}

pub fn all(has_large_inputs: bool) -> Vec<ArgumentSpec> {
    let mut specs = vec![
        ArgumentSpec::new(
            "smallest".to_owned(),
            0,
            Target::Low,
            Target::Low,
            Shape::Lowest,
        ),
        ArgumentSpec::new(
            "smallest-highest".to_owned(),
            0,
            Target::Low,
            Target::High,
            Shape::Highest,
        ),
    ];
    specs.extend((1..=SMALL_INPUTS).map(|number| small(number, number)));
    if !has_large_inputs {
        return specs;
    }

    for number in 1..=MEDIUM_INPUTS {
        let sizes = Target::Small(MEDIUM_SIZE_STEP * number as i64);
        let seed = specs.len() as u64;
        specs.push(ArgumentSpec::new(
            format!("medium-{number}"),
            seed,
            sizes,
            Target::Any,
            Shape::Mixed,
        ));
    }
    for (shape, parameters) in LARGEST {
        let name = format!("largest-{}", shape.name());
        specs.push(ArgumentSpec {
            room: if shape == Shape::Random {
                LARGEST_ROOM
            } else {
                LARGE_ROOM
            },
            ..ArgumentSpec::new(name, specs.len() as u64, Target::High, parameters, shape)
        });
    }
    specs
}

pub fn seeded(seed: u64) -> ArgumentSpec {
    small(seed % SMALL_INPUTS + 1, seed.wrapping_add(FIRST_FREE_SEED))
}

/// Returns the spec of the small input with this number. Later ones are a little larger.
fn small(number: u64, seed: u64) -> ArgumentSpec {
    let max_size = 3 + number as i64 / 3;
    // Small values meet each other more often, and most mistakes show where they do.
    let (parameters, shape) = match number % 3 {
        0 => (Target::Any, Shape::Mixed),
        1 => (Target::Small(2 * max_size), Shape::Few),
        _ => (Target::Small(4 * max_size), Shape::Mixed),
    };
    ArgumentSpec::new(
        format!("small-{number}"),
        seed,
        Target::Small(max_size),
        parameters,
        shape,
    )
}
