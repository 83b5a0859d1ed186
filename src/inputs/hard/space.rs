//! Offers a validator's inputs to the search for slow ones.

use super::generator::InputGenerator;
use super::largest::{self, MAX_INPUT_BYTES};
use super::model::{Field, InputModel};
use super::plan::Meaning;
use super::run_log::{Kind, RunLog};
use super::spec::InputSpec;
use super::standard_specs;
use super::validator::ReversibleValidator;
use crate::error::Result;
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::space::{InputPart, InputSpace, MadeInput, PartKind};
use crate::text::units::MIB;

/// A validator that does not count its cases may still limit them, so no more than this are tried.
const MAX_UNCOUNTED_CASES: usize = 100_000;
/// An input may be this large, or twice as large as the largest with one case.
const MIN_ROOM: u64 = 8 * MIB;

pub struct ValidatorSpace<'a> {
    validator: &'a ReversibleValidator<'a>,
    model: InputModel,
    /// The spec and the log of the largest input.
    largest: InputSpec,
    log: RunLog,
}

impl<'a> ValidatorSpace<'a> {
    pub(super) fn new(
        validator: &'a ReversibleValidator<'a>,
        model: InputModel,
    ) -> Result<Option<Self>> {
        let generator = InputGenerator {
            validator,
            model: &model,
        };
        let Some(largest) = largest::find(&generator)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            validator,
            model,
            largest: largest.spec,
            log: largest.generated.log,
        }))
    }

    fn generator(&self) -> InputGenerator<'_> {
        InputGenerator {
            validator: self.validator,
            model: &self.model,
        }
    }

    /// Returns the values that a size or a parameter can have beside the largest sizes.
    fn bounds_of(&self, field: &Field) -> Bounds {
        let site = self.log.site(field.id);
        let mut bounds = site.map_or(field.bounds, |site| site.first_bounds());
        if field.kind.is_text() {
            bounds = self.model.text_lengths(field, bounds);
        }
        bounds.high = bounds.high.min(self.largest.cap_of(field.id));
        bounds.non_empty()
    }
}

impl InputSpace for ValidatorSpace<'_> {
    fn parts(&self) -> Vec<InputPart> {
        let mut parts = Vec::new();
        for field in &self.model.fields {
            let mut add = |kind| {
                parts.push(InputPart {
                    site: field.id,
                    kind,
                })
            };
            let meaning = self.model.meaning_of(field);
            if self.model.is_dimension(field) {
                add(PartKind::Size(self.bounds_of(field)));
            } else if meaning == Meaning::Parameter {
                add(PartKind::Parameter(self.bounds_of(field)));
            }
            if field.kind.is_text() || (field.kind == Kind::Number && meaning == Meaning::Element) {
                add(PartKind::List);
            }
        }
        parts
    }

    fn max_cases(&self) -> usize {
        match standard_specs::case_count_bound(&self.model) {
            Some(bound) => bound.min(MAX_INPUT_BYTES as usize),
            None if self.model.has_cases() => MAX_UNCOUNTED_CASES,
            None => 1,
        }
    }

    fn starts(&self) -> Vec<InputSpec> {
        let model = &self.model;
        let mut named = standard_specs::special_cases(model, &self.largest);
        named.extend(standard_specs::against_slow_programs(&self.largest));
        named.extend(standard_specs::largest_in_each_shape(
            model,
            &self.largest,
            &self.log,
        ));

        let mut specs = vec![self.largest.clone()];
        specs.extend(named.into_iter().map(|named| named.spec));
        specs
    }

    fn make(&self, spec: &InputSpec) -> Result<Option<MadeInput>> {
        let room = (2 * self.log.bytes).clamp(MIN_ROOM, MAX_INPUT_BYTES);
        let generated = self.generator().generate(spec, room)?;
        if !generated.log.is_accepted() || generated.log.bytes == 0 {
            return Ok(None);
        }
        Ok(Some(MadeInput {
            input: generated.input,
            description: generated.description,
        }))
    }
}
