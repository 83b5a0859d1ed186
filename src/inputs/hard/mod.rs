//! Makes hard inputs by running a validator backwards, with no code for any one problem.
//!
//! The validator is built with the header in `header/`, whose reads choose a value and write it. A
//! [`plan`] gives each read its values, and a [`ledger`] comes back that says what was read and which
//! conditions failed. Small runs first teach a [`model`] of the inputs: their [`layout`] and their
//! [`conditions`]. Then each [`blueprint`] of the [`repertoire`] is [`fill`]ed and made.
//!
//! Every choice here follows from counts and seeds, and none from the clock or the threads.

mod blueprint;
mod conditions;
mod description;
mod fill;
mod grow;
mod inverse;
mod largest;
mod layout;
mod ledger;
mod literals;
mod maker;
mod model;
mod plan;
mod random;
mod repertoire;
mod selection;
mod suspects;
mod tiny;

pub use grow::grow;
pub use inverse::{Inverse, PLAN_VARIABLE};
pub use ledger::{ENDLESS, Kind, Ledger, Site};
pub use selection::HardSet;

use crate::error::Result;
use crate::files::blob::Blob;

/// How many steps of each of the problem's own inputs are learnt from.
const TRACED: i64 = 2000;

/// Returns the hard inputs of the validator with this `source`. The `examples` are small inputs of the problem.
pub fn make(inverse: &Inverse, source: &str, examples: &[Blob]) -> Result<HardSet> {
    let mut model = model::Model {
        literals: literals::Literals::of(source),
        ..Default::default()
    };
    let mut examples = examples
        .iter()
        .map(|input| inverse.read(input, TRACED))
        .collect::<Result<Vec<_>>>()?;
    examples.retain(Ledger::is_accepted);
    examples
        .iter()
        .for_each(|example| model.note_example(example));
    layout::learn(inverse, &mut model, &examples)?;
    conditions::learn(inverse, &mut model, &examples)?;
    HardSet::of(&maker::Maker {
        inverse,
        model: &model,
    })
}
