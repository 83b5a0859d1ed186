//! Generates the input that a spec describes.

use std::sync::Mutex;

use super::description::describe;
use super::fill::fill;
use super::model::InputModel;
use super::plan::{Mode, Plan};
use super::run_log::{Ending, RunLog};
use super::spec::{InputSpec, Shape};
use super::validator::ReversibleValidator;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::message::Message;
use crate::threads::memo::lock;

/// How many times one run may go back and draw again.
const MAX_RETRIES: i64 = 500;

/// A plan's values are large. This lock keeps only one plan in memory, however many threads there
/// are.
static PLAN_IN_MEMORY: Mutex<()> = Mutex::new(());

/// An input that was chosen for a hard test.
pub struct HardInput {
    pub name: String,
    pub input: Blob,
    pub description: Message,
    /// Whether it adds little to the problem's seeded tests, and is worth running only where runs
    /// are cheap.
    pub is_spare: bool,
}

/// The result of one attempt at an input. There is an input only if the log says it was accepted.
pub struct GeneratedInput {
    pub input: Blob,
    pub description: Message,
    pub log: RunLog,
}

pub struct InputGenerator<'a> {
    pub validator: &'a ReversibleValidator<'a>,
    pub model: &'a InputModel,
}

impl InputGenerator<'_> {
    /// Generates an input. A dry run comes first if the lengths of the lists must be known.
    pub fn generate(&self, spec: &InputSpec, max_bytes: u64) -> Result<GeneratedInput> {
        let no_layout = RunLog::default();
        let has_texts = self.model.fields.iter().any(|field| field.kind.is_text());
        let is_random = spec.shape == Shape::Random && spec.has_one_shape();
        if is_random && self.model.constraints.is_empty() && !has_texts {
            return self.generate_with_layout(spec, &no_layout, max_bytes);
        }

        let mut dry_run = self.run(Mode::DryRun, spec, &no_layout, max_bytes)?;
        // A text of the wrong length can crash the validator. The sizes that were read before the
        // crash give the right length for a second attempt.
        if dry_run.log.end == Ending::Crashed && !dry_run.log.sites.is_empty() {
            dry_run = self.run(Mode::DryRun, spec, &dry_run.log, max_bytes)?;
        }
        if dry_run.log.end == Ending::TooLarge {
            return Ok(dry_run);
        }
        self.generate_with_layout(spec, &dry_run.log, max_bytes)
    }

    /// Generates an input whose lists are as long as those in `layout`, the log of an earlier run.
    pub fn generate_with_layout(
        &self,
        spec: &InputSpec,
        layout: &RunLog,
        max_bytes: u64,
    ) -> Result<GeneratedInput> {
        self.run(Mode::Generate, spec, layout, max_bytes)
    }

    /// Returns whether any list can have the spec's shape.
    pub fn can_shape(&self, spec: &InputSpec, layout: &RunLog) -> bool {
        let _guard = lock(&PLAN_IN_MEMORY);
        let filled = fill(self.model, spec, layout);
        !filled.shapes.shaped.is_empty()
    }

    fn run(
        &self,
        mode: Mode,
        spec: &InputSpec,
        layout: &RunLog,
        max_bytes: u64,
    ) -> Result<GeneratedInput> {
        let guard = lock(&PLAN_IN_MEMORY);
        let filled = fill(self.model, spec, layout);
        let plan = Plan {
            mode,
            seed: spec.seed,
            max_retries: MAX_RETRIES,
            max_bytes,
            likely_bounds: self.model.literals.likely_bounds(),
            values: filled.values,
            ..Plan::default()
        };
        let encoded = plan.encode()?;
        drop(guard);

        let run = self.validator.run_encoded(encoded)?;
        Ok(GeneratedInput {
            input: run.input,
            description: describe(self.model, &run.log, spec, &filled.shapes),
            log: run.log,
        })
    }
}
