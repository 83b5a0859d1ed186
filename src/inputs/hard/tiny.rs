//! Generates the smallest inputs one after another, in the way that an odometer counts.
//!
//! Each value that the validator reads is one wheel. The next input turns the last wheel that can
//! still go up, and the wheels after it start again.

use super::description::describe;
use super::fill::ShapeReport;
use super::generator::{GeneratedInput, InputGenerator};
use super::model::{Field, InputModel};
use super::plan::{ENDS_HERE, Entries, Mode, Plan, PlannedValues, SiteId};
use super::run_log::{Kind, RunLog};
use super::spec::{InputSpec, Shape, Target};
use crate::error::Result;
use crate::text::units::KIB;

/// A problem that has no more inputs than this gets them all.
const MAX_EXHAUSTIVE_INPUTS: usize = 128;
/// How many inputs another problem gets, and how many values each of its wheels has.
const USUAL_INPUTS: usize = 16;
const USUAL_WHEEL_SIZE: i64 = 3;
/// How many inputs a problem gets if it has only one field.
const SINGLE_FIELD_INPUTS: usize = 32;
/// Numbers start here if their bounds allow it.
const USUAL_FIRST_NUMBER: i64 = -1;
/// How many more runs are allowed than inputs are wanted, because the validator rejects some.
const EXTRA_RUNS: usize = 32;

const MAX_WHEELS: i64 = 64;
const MAX_BYTES: u64 = KIB;
/// A text's letters are the bits of one number, so its first length is capped at this.
const MAX_FIRST_TEXT_LENGTH: i64 = 32;

/// How far the odometer counts.
struct Odometer {
    input_count: usize,
    /// Each number starts as near to this as its bounds allow.
    first_number: i64,
    wheel_size: i64,
}

/// Where one wheel stands.
#[derive(Clone, Copy)]
struct Wheel {
    site: SiteId,
    /// A number, or the rank of a text.
    value: i64,
    last_value: i64,
}

/// Returns whether a problem has so few inputs that it gets every one.
pub fn is_exhaustive(model: &InputModel) -> bool {
    let mut input_count: u64 = 1;
    for field in &model.fields {
        if field.kind != Kind::Number || !field.is_once_per_case || !field.has_fixed_bounds {
            return false;
        }
        input_count = input_count.saturating_mul(field.bounds.value_count());
    }
    input_count <= MAX_EXHAUSTIVE_INPUTS as u64
}

/// Returns the tiny inputs. A problem with several cases in an input has none.
pub fn generate(generator: &InputGenerator) -> Result<Vec<GeneratedInput>> {
    let model = generator.model;
    if model.has_cases() {
        return Ok(Vec::new());
    }

    let odometer = Odometer::new(model);
    let mut inputs = Vec::new();
    let mut wheels = Vec::new();
    for _ in 0..odometer.input_count + EXTRA_RUNS {
        let run = generator.validator.run(odometer.plan(model, &wheels))?;
        let next_wheels = odometer.advance(&run.log, &wheels);

        if run.log.is_accepted() {
            inputs.push(GeneratedInput {
                input: run.input,
                description: describe(
                    model,
                    &run.log,
                    &InputSpec::new(0, Target::Low, Target::Low, Shape::Mixed),
                    &ShapeReport::default(),
                ),
                log: run.log,
            });
        }
        match next_wheels {
            Some(next) if inputs.len() < odometer.input_count => wheels = next,
            _ => break,
        }
    }
    Ok(inputs)
}

impl Odometer {
    fn new(model: &InputModel) -> Self {
        if is_exhaustive(model) {
            Self {
                input_count: MAX_EXHAUSTIVE_INPUTS,
                first_number: i64::MIN,
                wheel_size: MAX_EXHAUSTIVE_INPUTS as i64,
            }
        } else if model.fields.len() == 1 {
            Self {
                input_count: SINGLE_FIELD_INPUTS,
                first_number: USUAL_FIRST_NUMBER,
                wheel_size: SINGLE_FIELD_INPUTS as i64,
            }
        } else {
            Self {
                input_count: USUAL_INPUTS,
                first_number: USUAL_FIRST_NUMBER,
                wheel_size: USUAL_WHEEL_SIZE,
            }
        }
    }

    fn plan(&self, model: &InputModel, wheels: &[Wheel]) -> Plan {
        let values = model
            .fields
            .iter()
            .map(|field| self.values_for(model, field, wheels))
            .collect();
        Plan {
            mode: Mode::Generate,
            spread: 1,
            max_bytes: MAX_BYTES,
            traced_steps: MAX_WHEELS,
            values,
            ..Plan::default()
        }
    }

    /// Returns the values of a field's wheels. Any later read of the field gets its first value.
    fn values_for(&self, model: &InputModel, field: &Field, wheels: &[Wheel]) -> PlannedValues {
        let mut values: Vec<i64> = wheels
            .iter()
            .filter(|wheel| wheel.site == field.id)
            .map(|wheel| wheel.value)
            .collect();

        let entries = match field.kind {
            Kind::Number => {
                values.push(self.first_number);
                Entries::Numbers(values)
            }
            Kind::Word | Kind::Line => {
                values.push(0);
                Entries::Words(
                    values
                        .iter()
                        .map(|&rank| text_of_rank(model, field, rank))
                        .collect(),
                )
            }
            Kind::End | Kind::LineEnd => Entries::Numbers(vec![ENDS_HERE]),
        };
        PlannedValues::elements(field.id, entries).repeating_last()
    }

    /// Returns the wheels of the next input, if there is one. `log` is from the run of `planned`.
    fn advance(&self, log: &RunLog, planned: &[Wheel]) -> Option<Vec<Wheel>> {
        let mut wheels = Vec::new();
        for (index, step) in log.trace.iter().enumerate() {
            let site = log.sites.get(step.site)?;
            let mut wheel = Wheel {
                site: site.id,
                value: 0,
                last_value: 0,
            };
            match site.kind {
                Kind::Number => {
                    let first_value = self.first_number.clamp(step.low, step.high);
                    wheel.value = step.value;
                    wheel.last_value = first_value
                        .saturating_add(self.wheel_size - 1)
                        .min(step.high);
                }
                Kind::Word | Kind::Line => {
                    wheel.value = planned.get(index).map_or(0, |planned| planned.value);
                    wheel.last_value = self.wheel_size - 1;
                }
                Kind::End | Kind::LineEnd => {}
            }
            wheels.push(wheel);
        }

        let turned = wheels
            .iter()
            .rposition(|wheel| wheel.value < wheel.last_value)?;
        wheels[turned].value += 1;
        wheels.truncate(turned + 1);
        Some(wheels)
    }
}

/// Returns the text with this rank in the order `a`, `b`, `aa`, `ab` and so on. If a field's length
/// is not free, the rank picks one of the examples' texts instead.
fn text_of_rank(model: &InputModel, field: &Field, rank: i64) -> Vec<u8> {
    let letters: Vec<u8> = field
        .alphabet
        .iter()
        .copied()
        .filter(|&letter| letter != b' ')
        .take(2)
        .collect();

    let examples = &field.example_words;
    if !examples.is_empty() && (letters.is_empty() || !model.is_dimension(field)) {
        return examples[rank as usize % examples.len()]
            .clone()
            .into_bytes();
    }
    if letters.is_empty() {
        return Vec::new();
    }

    // Each bit of this number after its leading 1 picks a letter.
    let shortest = field.bounds.low.clamp(1, MAX_FIRST_TEXT_LENGTH);
    let bits = rank + (1 << shortest);
    let mut text = Vec::new();
    for place in (0..bits.ilog2()).rev() {
        let bit = (bits >> place) & 1;
        text.push(letters[bit as usize % letters.len()]);
    }
    text
}
