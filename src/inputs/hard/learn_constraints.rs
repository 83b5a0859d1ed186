//! Learns what a validator demands beyond the bounds of each value.
//!
//! It does dry runs of small inputs, and adds the guesses that leave the fewest checks failing.
//! Each constraint makes the inputs less varied, so any that turns out to be needless is dropped
//! again.

use std::ops::Range;

use rayon::prelude::*;

use super::bounds::Bounds;
use super::constraint::Constraint;
use super::constraint_guesses::{ConstraintGuess, guess_constraints};
use super::fill::fill;
use super::model::{Field, InputModel};
use super::plan::{Meaning, Plan, SiteId};
use super::run_log::{ENDLESS, Ending, FAILED_CHECK_PENALTY, Kind, RunLog};
use super::spec::{InputSpec, Shape, SiteTarget, Target};
use super::validator::ReversibleValidator;
use crate::error::Result;
use crate::text::units::MIB;

/// The small inputs that the constraints are learnt from, in order.
const PROBES: [ProbeSettings; 3] = [
    ProbeSettings {
        seed: 1,
        size: 8,
        shape: Shape::Random,
    },
    ProbeSettings {
        seed: 2,
        size: 24,
        shape: Shape::Random,
    },
    ProbeSettings {
        seed: 3,
        size: 24,
        shape: Shape::Few,
    },
];
/// The input that shows whether the validator checks a text at all.
const TEXT_PROBE: ProbeSettings = ProbeSettings {
    seed: 1,
    size: 4,
    shape: Shape::Random,
};
/// A probe's parameters are near this value.
const PROBE_PARAMETER: i64 = 3;

/// How many guesses may be adopted for one probe.
const MAX_ROUNDS: usize = 8;
const MAX_GUESSES_PER_ROUND: usize = 160;
/// How many guesses are tried before looking whether one of them was accepted.
const BATCH_SIZE: usize = 8;

/// With how many seeds a probe must be accepted, and how far apart they are.
const SEED_COUNT: u64 = 3;
const SEED_STEP: u64 = 1000;
/// How many times a run may draw again while it looks for parameters that the validator accepts.
const PARAMETER_RETRIES: i64 = 400;
const MAX_BYTES: u64 = 4 * MIB;
/// A run that does not reach its end counts as much as 20 failed checks.
const UNFINISHED_PENALTY: u64 = 20 * FAILED_CHECK_PENALTY;

/// A validator that checks its texts is unlikely to allow this character.
const UNLIKELY_CHARACTER: u8 = b'~';
/// How many numbers from the source are tried as the limit on a text's length.
const MAX_TRIED_LENGTHS: usize = 6;

struct ProbeSettings {
    seed: u64,
    size: i64,
    shape: Shape,
}

/// A small input on which constraints are tried.
struct Probe {
    spec: InputSpec,
    /// The log of an earlier run, which says how long each list is.
    layout: RunLog,
}

/// A model with one more guess, and how it did on a probe.
struct TriedModel {
    model: InputModel,
    log: RunLog,
}

struct Learner<'a> {
    validator: &'a ReversibleValidator<'a>,
    model: &'a mut InputModel,
    examples: &'a [RunLog],
    /// How many of the first constraints were not learnt from a probe. They are never dropped.
    permanent_count: usize,
    accepted_probes: Vec<Probe>,
}

/// Fills in the model's constraints.
pub fn learn(
    validator: &ReversibleValidator,
    model: &mut InputModel,
    examples: &[RunLog],
) -> Result<()> {
    restrict_unchecked_texts(validator, model)?;

    let mut learner = Learner {
        validator,
        permanent_count: model.constraints.len(),
        model,
        examples,
        accepted_probes: Vec::new(),
    };
    learner.learn_from_probes()?;

    find_text_limits(validator, model)
}

impl Learner<'_> {
    fn learn_from_probes(&mut self) -> Result<()> {
        let largest_example = self.examples.iter().max_by_key(|example| example.steps);

        let mut has_passed = false;
        for settings in &PROBES {
            let mut spec = settings.spec(self.model);
            has_passed |= self.learn_from(&spec)?;

            // The probe's parameters may not go together, so those of a real input are tried.
            if !has_passed && let Some(example) = largest_example {
                spec.overrides = example
                    .sites
                    .iter()
                    .map(|site| SiteTarget::near(site.id, site.first_value()))
                    .collect();
                has_passed = self.learn_from(&spec)?;
            }
            if !has_passed {
                break;
            }
        }
        Ok(())
    }

    /// Adds the constraints that one input needs, and returns whether the validator then accepts
    /// it.
    fn learn_from(&mut self, spec: &InputSpec) -> Result<bool> {
        let mut probe = Probe::new(self.validator, self.model, spec)?;
        let old_count = self.model.constraints.len();

        let log = self.add_constraints(&mut probe)?;
        let log = self.drop_unhelpful(old_count, &probe, log)?;
        if !log.is_accepted() {
            // Passing with one seed is enough, because drawing again fixes an occasional failure.
            return Ok(probe.run_once(self.validator, self.model)?.is_accepted());
        }

        self.accepted_probes.push(probe);
        if self.model.constraints.len() > old_count {
            self.drop_superseded(self.permanent_count..old_count)?;
        }
        Ok(true)
    }

    /// Adopts the best guess again and again, until the probe is accepted or no guess helps.
    /// Returns the log of the last model.
    fn add_constraints(&mut self, probe: &mut Probe) -> Result<RunLog> {
        let mut log = probe.run(self.validator, self.model)?;
        for _ in 0..MAX_ROUNDS {
            self.model.record(&log);
            if log.is_accepted() {
                break;
            }
            if log.steps > probe.layout.steps {
                probe.layout = log.clone();
            }

            let Some(better) = self.best_guess(probe, &log)? else {
                break;
            };
            *self.model = better.model;
            log = better.log;
        }
        self.model.record(&log);
        Ok(log)
    }

    /// Returns the model with the guess that improves most on a `failure`, if any guess does.
    fn best_guess(&self, probe: &Probe, failure: &RunLog) -> Result<Option<TriedModel>> {
        let mut guesses = guess_constraints(self.model, failure, self.examples);
        guesses.truncate(MAX_GUESSES_PER_ROUND);

        let mut best: Option<TriedModel> = None;
        for batch in guesses.chunks(BATCH_SIZE) {
            let results: Vec<TriedModel> = batch
                .par_iter()
                .map(|guess| self.try_guess(probe, guess))
                .collect::<Result<_>>()?;

            for tried in results {
                let best_log = best.as_ref().map_or(failure, |best| &best.log);
                if is_better(&tried.log, best_log, failure) {
                    best = Some(tried);
                }
            }
            if best.as_ref().is_some_and(|best| best.log.is_accepted()) {
                break;
            }
        }
        Ok(best)
    }

    fn try_guess(&self, probe: &Probe, guess: &ConstraintGuess) -> Result<TriedModel> {
        let mut model = self.model.clone();
        model.constraints.extend_from_slice(guess);
        let log = probe.run(self.validator, &model)?;
        Ok(TriedModel { model, log })
    }

    /// Drops each constraint from index `first` on without which no more checks fail. Takes the log
    /// of the model as it is, and returns that of the model that is left.
    fn drop_unhelpful(&mut self, first: usize, probe: &Probe, mut log: RunLog) -> Result<RunLog> {
        for index in (first..self.model.constraints.len()).rev() {
            let reduced = self.model_without(index);
            let reduced_log = probe.run(self.validator, &reduced)?;
            if failed_checks(&reduced_log) <= failed_checks(&log) {
                *self.model = reduced;
                log = reduced_log;
            }
        }
        Ok(log)
    }

    /// Drops those of the `older` constraints that no probe needs any more.
    ///
    /// For example, a wall around a small grid may have helped only because it left fewer cells for
    /// some symbol. Once the count of that symbol is learnt, the wall can go.
    fn drop_superseded(&mut self, older: Range<usize>) -> Result<()> {
        for index in older.rev() {
            let reduced = self.model_without(index);
            if self.passes_accepted_probes(&reduced)? {
                *self.model = reduced;
            }
        }
        Ok(())
    }

    fn passes_accepted_probes(&self, model: &InputModel) -> Result<bool> {
        for probe in &self.accepted_probes {
            if !probe.run(self.validator, model)?.is_accepted() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn model_without(&self, constraint_index: usize) -> InputModel {
        let mut model = self.model.clone();
        model.constraints.remove(constraint_index);
        model
    }
}

/// Returns how far a run is from being accepted.
fn penalty(log: &RunLog) -> u64 {
    match log.end {
        Ending::Crashed | Ending::TooLarge => log.penalty + UNFINISHED_PENALTY,
        Ending::Accepted | Ending::Rejected => log.penalty,
    }
}

fn failed_checks(log: &RunLog) -> u64 {
    penalty(log) / FAILED_CHECK_PENALTY
}

/// Returns whether a guess's `log` beats the `best` one so far. The `original` is that of no guess.
fn is_better(log: &RunLog, best: &RunLog, original: &RunLog) -> bool {
    // How often a check fails is partly chance. So once a guess has fixed a whole check, a later
    // and stricter guess must fix more checks to replace it.
    if failed_checks(best) < failed_checks(original) {
        failed_checks(log) < failed_checks(best)
    } else {
        penalty(log) < penalty(best)
    }
}

impl ProbeSettings {
    /// Returns a spec in which the sizes all differ, so that each can be told by its value.
    fn spec(&self, model: &InputModel) -> InputSpec {
        let text_lengths = Target::Near(self.size - 1);
        let mut spec = InputSpec::new(
            self.seed,
            text_lengths,
            Target::Near(PROBE_PARAMETER),
            self.shape,
        );

        for (index, field) in model.fields.iter().enumerate() {
            if field.kind != Kind::Number {
                continue;
            }
            let base = match model.meaning_of(field) {
                Meaning::Size => self.size,
                Meaning::Parameter | Meaning::Element => PROBE_PARAMETER,
            };
            let value = base.max(field.bounds.low).saturating_add(index as i64);
            spec.overrides.push(SiteTarget::near(field.id, value));
        }
        spec
    }
}

impl Probe {
    /// Lets the header move a spec's parameters to values that the validator accepts, and returns
    /// the probe that has those values.
    fn new(validator: &ReversibleValidator, model: &InputModel, spec: &InputSpec) -> Result<Self> {
        let layout = dry_run(
            validator,
            model,
            spec,
            &RunLog::default(),
            PARAMETER_RETRIES,
        )?;

        let mut overrides = Vec::new();
        for site in &layout.sites {
            if site.kind == Kind::Number {
                overrides.push(SiteTarget::near(site.id, site.first_value()));
            }
        }
        overrides.extend_from_slice(&spec.overrides);

        let spec = InputSpec {
            overrides,
            ..spec.clone()
        };
        Ok(Self { spec, layout })
    }

    fn run_once(&self, validator: &ReversibleValidator, model: &InputModel) -> Result<RunLog> {
        dry_run(validator, model, &self.spec, &self.layout, 0)
    }

    /// Runs the probe with several seeds, because a small input may be accepted by luck. Returns
    /// the first log that is not accepted, or else the last.
    fn run(&self, validator: &ReversibleValidator, model: &InputModel) -> Result<RunLog> {
        let mut log = self.run_once(validator, model)?;
        let mut spec = self.spec.clone();
        for _ in 1..SEED_COUNT {
            if !log.is_accepted() {
                break;
            }
            spec.seed += SEED_STEP;
            log = dry_run(validator, model, &spec, &self.layout, 0)?;
        }
        Ok(log)
    }
}

fn dry_run(
    validator: &ReversibleValidator,
    model: &InputModel,
    spec: &InputSpec,
    layout: &RunLog,
    max_retries: i64,
) -> Result<RunLog> {
    let plan = Plan {
        seed: spec.seed,
        max_retries,
        max_bytes: MAX_BYTES,
        likely_bounds: model.literals.likely_bounds(),
        values: fill(model, spec, layout).values,
        ..Plan::default()
    };
    Ok(validator.run(plan)?.log)
}

fn with_constraint(model: &InputModel, site: SiteId, constraint: Constraint) -> InputModel {
    let mut model = model.clone();
    model.add_constraint(site, constraint);
    model
}

/// Restricts a text to those in the examples if the validator accepts nonsense for it. Such a
/// validator says nothing about the form that the text should have.
fn restrict_unchecked_texts(validator: &ReversibleValidator, model: &mut InputModel) -> Result<()> {
    let spec = TEXT_PROBE.spec(model);
    for field in model.fields.clone() {
        if !field.has_open_pattern || field.example_words.is_empty() {
            continue;
        }

        let penalty_with = |words: Vec<String>| -> Result<u64> {
            let tried = with_constraint(model, field.id, Constraint::OneOfWords(words));
            Ok(penalty(&dry_run(
                validator,
                &tried,
                &spec,
                &RunLog::default(),
                0,
            )?))
        };
        let nonsense = field
            .example_words
            .iter()
            .map(|word| {
                char::from(UNLIKELY_CHARACTER)
                    .to_string()
                    .repeat(word.len())
            })
            .collect();
        let example_penalty = penalty_with(field.example_words.clone())?;
        let nonsense_penalty = penalty_with(nonsense)?;

        if nonsense_penalty <= example_penalty && !field.alphabet.contains(&UNLIKELY_CHARACTER) {
            model.add_constraint(field.id, Constraint::OneOfWords(field.example_words));
        }
    }
    Ok(())
}

/// Finds the limit on the length of each text whose pattern has none.
fn find_text_limits(validator: &ReversibleValidator, model: &mut InputModel) -> Result<()> {
    let mut unlimited = model.fields.clone();
    unlimited.retain(|field| {
        field.kind.is_text() && field.bounds.high >= ENDLESS && model.is_dimension(field)
    });

    for field in &unlimited {
        if let Some(lengths) = find_lengths(validator, model, field)? {
            model.add_constraint(field.id, Constraint::LengthWithin(lengths));
        }
    }
    Ok(())
}

/// Looks for a number in the source that is accepted as a text's length, while one more is not.
fn find_lengths(
    validator: &ReversibleValidator,
    model: &InputModel,
    field: &Field,
) -> Result<Option<Bounds>> {
    let shortest = model.text_lengths(field, field.bounds).low;
    let limits = model
        .literals
        .numbers
        .iter()
        .filter(|&&limit| limit > shortest && limit as u64 <= MAX_BYTES / 2);

    for &limit in limits.take(MAX_TRIED_LENGTHS) {
        let lengths = Bounds::new(shortest, limit);
        let one_longer = Bounds::new(shortest, limit + 1);
        if accepts_longest(validator, model, field.id, lengths)?
            && !accepts_longest(validator, model, field.id, one_longer)?
        {
            return Ok(Some(lengths));
        }
    }
    Ok(None)
}

/// Returns whether the validator accepts a tiny input in which one text has the highest of
/// `lengths`.
fn accepts_longest(
    validator: &ReversibleValidator,
    model: &InputModel,
    site: SiteId,
    lengths: Bounds,
) -> Result<bool> {
    let tried = with_constraint(model, site, Constraint::LengthWithin(lengths));
    let mut spec = InputSpec::new(1, Target::Near(1), Target::Near(1), Shape::Random);
    spec.overrides.push(SiteTarget {
        site,
        target: Target::High,
    });

    let probe = Probe::new(validator, &tried, &spec)?;
    Ok(probe.run_once(validator, &tried)?.is_accepted())
}
