//! Makes the input that a blueprint describes.

use std::sync::Mutex;

use super::blueprint::{Blueprint, Shape};
use super::description;
use super::fill::fill;
use super::inverse::Inverse;
use super::ledger::{Ending, Ledger};
use super::model::Model;
use super::plan::{Mode, Plan};
use crate::error::Result;
use crate::files::blob::Blob;
use crate::message::Message;
use crate::threads::memo::lock;

/// How many times one run may go back and draw again.
const PATIENCE: i64 = 500;

/// Tapes are large, so only one set is in memory at a time, however many threads there are.
static TAPES: Mutex<()> = Mutex::new(());

/// One hard input.
pub struct Made {
    pub name: String,
    pub input: Blob,
    /// What it is, in words.
    pub description: Message,
    /// Whether it adds little to a generator's inputs, and is worth running only where runs are cheap.
    pub is_spare: bool,
}

pub struct Maker<'a> {
    pub inverse: &'a Inverse<'a>,
    pub model: &'a Model,
}

/// An input with what the validator recorded of it.
pub struct Product {
    pub input: Blob,
    pub description: Message,
    pub ledger: Ledger,
}

impl Product {
    pub fn accepted(self) -> Option<Self> {
        self.ledger.is_accepted().then_some(self)
    }

    pub fn named(self, name: String) -> Made {
        Made {
            name,
            input: self.input,
            description: self.description,
            is_spare: false,
        }
    }
}

impl Maker<'_> {
    /// Returns the input, which is not accepted if the validator refuses it or it has more than `most_bytes`.
    pub fn make(&self, blueprint: &Blueprint, most_bytes: u64) -> Result<Product> {
        let has_texts = self.model.fields.iter().any(|field| field.kind.is_text());
        if blueprint.shape == Shape::Random && self.model.conditions.is_empty() && !has_texts {
            return self.make_like(blueprint, &Ledger::default(), most_bytes);
        }
        let mut survey = self.run(Mode::Survey, blueprint, &Ledger::default(), most_bytes)?;
        // Texts of the wrong length end a survey early. The sizes that it got to give the right one.
        if survey.ledger.end == Ending::Crashed && !survey.ledger.sites.is_empty() {
            survey = self.run(Mode::Survey, blueprint, &survey.ledger, most_bytes)?;
        }
        if survey.ledger.end == Ending::TooLarge {
            Ok(survey)
        } else {
            self.make_like(blueprint, &survey.ledger, most_bytes)
        }
    }

    /// Returns the same as [`Self::make`], for a blueprint whose sizes have been surveyed.
    pub fn make_like(
        &self,
        blueprint: &Blueprint,
        layout: &Ledger,
        most_bytes: u64,
    ) -> Result<Product> {
        self.run(Mode::Make, blueprint, layout, most_bytes)
    }

    /// Returns whether any list can have the blueprint's shape.
    pub fn can_shape(&self, blueprint: &Blueprint, layout: &Ledger) -> bool {
        let _alone = lock(&TAPES);
        !fill(self.model, blueprint, layout).shaped.is_empty()
    }

    fn run(
        &self,
        mode: Mode,
        blueprint: &Blueprint,
        layout: &Ledger,
        most_bytes: u64,
    ) -> Result<Product> {
        let (plan, filling) = {
            let _alone = lock(&TAPES);
            let mut filling = fill(self.model, blueprint, layout);
            let (tapes, marks) = (
                std::mem::take(&mut filling.tapes),
                self.model.literals.marks(),
            );
            let plan = Plan {
                mode,
                seed: blueprint.seed,
                patience: PATIENCE,
                most_bytes,
                marks,
                tapes,
                ..Plan::default()
            };
            (plan.encode(&Blob::default())?, filling)
        };
        let (ledger, input) = self.inverse.carry_out(plan)?;
        Ok(Product {
            input,
            description: description::of(self.model, &ledger, blueprint.shape, &filling),
            ledger,
        })
    }
}
