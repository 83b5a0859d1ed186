//! Generates hard inputs by running a validator backwards, with no code for any one problem.
//!
//! # How it works
//!
//! The validator is built with the C++ header in `header/`. Where it would read a value, it then
//! chooses one and writes it. One run goes like this:
//!
//! 1. A [`spec`] says what an input should be like, such as "largest, with sorted lists".
//! 2. [`fill`] turns that into a [`plan`], which has the values for each call that reads.
//! 3. [`validator`] runs the plan. A [`run_log`] comes back, which says what was read and which
//!    checks failed.
//!
//! Many such runs make a problem's set of inputs:
//!
//! 1. [`literals`] collects the constants in the validator's source.
//! 2. [`learn_layout`] finds the sizes and the cases, and [`learn_constraints`] finds the other
//!    rules by trying [`constraint_guesses`]. Both use small dry runs, and fill in the [`model`].
//! 3. [`largest`] and [`tiny`] find the inputs at the two extremes, and [`standard_specs`] lists
//!    the specs of all others.
//! 4. [`generator`] makes the input for a spec, and [`description`] puts it into words.
//! 5. [`selection`] keeps as many inputs as there is room for.
//!
//! If that gives no large input, [`enlarge`] repeats the items in one of the problem's own.
//!
//! Every choice follows from counts and from the seeds of [`random`]. None depends on the clock or
//! on the threads.

pub(super) mod bounds;
pub(super) mod constraint;
mod constraint_guesses;
mod description;
mod enlarge;
pub(super) mod fill;
mod generator;
mod largest;
mod learn_constraints;
mod learn_layout;
pub(super) mod list_edit;
mod literals;
mod model;
pub(super) mod plan;
pub(super) mod random;
mod run_log;
mod selection;
mod space;
pub(super) mod spec;
pub(super) mod standard_specs;
mod tiny;
mod validator;

pub(super) use description::phrase_for_numbers;
pub use enlarge::enlarge_example;
pub(super) use generator::HardInput;
use generator::InputGenerator;
use literals::Literals;
use model::InputModel;
pub use run_log::{CallSite, ENDLESS, Kind, RunLog};
pub use selection::HardSet;
pub use space::ValidatorSpace;
pub use validator::{PLAN_VARIABLE, ReversibleValidator, ValidatorOutput};

use crate::error::Result;
use crate::files::blob::Blob;

/// How many values at the start of each example are learnt from.
const TRACED_EXAMPLE_STEPS: i64 = 2000;

/// Returns the hard inputs for a validator with this `source`. The `examples` are small inputs of
/// the problem.
pub fn generate(
    validator: &ReversibleValidator,
    source: &str,
    examples: &[Blob],
) -> Result<HardSet> {
    let model = learn(validator, source, examples)?;
    HardSet::generate(&InputGenerator {
        validator,
        model: &model,
    })
}

/// Returns all of that validator's inputs, to search among. It is `None` if none can be made.
pub fn space<'a>(
    validator: &'a ReversibleValidator<'a>,
    source: &str,
    examples: &[Blob],
) -> Result<Option<ValidatorSpace<'a>>> {
    ValidatorSpace::new(validator, learn(validator, source, examples)?)
}

fn learn(validator: &ReversibleValidator, source: &str, examples: &[Blob]) -> Result<InputModel> {
    let mut model = InputModel {
        literals: Literals::find_in(source),
        ..InputModel::default()
    };

    let mut example_logs = Vec::new();
    for example in examples {
        let log = validator.read(example, TRACED_EXAMPLE_STEPS)?;
        if log.is_accepted() {
            model.record_example(&log);
            example_logs.push(log);
        }
    }

    learn_layout::learn(validator, &mut model, &example_logs)?;
    learn_constraints::learn(validator, &mut model, &example_logs)?;
    Ok(model)
}
