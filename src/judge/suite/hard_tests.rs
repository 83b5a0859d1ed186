//! Turns hard inputs into tests: it has them validated and answered, and keeps the outcome in the cache.

use std::time::Duration;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::hard_inputs;
use crate::cache::{GRADER, Key};
use crate::course::{HARD, Input, Provenance, Source, Test};
use crate::error::{Diagnostic, Diagnostics, Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::gradebook::HardReach;
use crate::inputs::hard::Made;
use crate::judge::answers::reference::answer_within;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::validate;
use crate::judge::run::limits::RunLimits;
use crate::message;
use crate::message::Message;
use crate::sandbox::Limits;
use crate::text::names;
use crate::text::units::MIB;

const LARGEST_ANSWER: u64 = 32 * MIB;
/// The references get this many times the time limit for all answers together, or at least `LEAST_TIME`.
const LIMITS_IN_ALL: u32 = 6;
const LEAST_TIME: Duration = Duration::from_secs(10);
/// A reference that has run out of time this often gets only a short try at each further input.
const MOST_TIMEOUTS: usize = 2;
/// How many inputs are answered side by side. It is fixed, so that the threads do not decide which are left out.
const WAVE: usize = 4;

#[derive(Default)]
pub struct HardTests {
    /// The tests, from the smallest.
    pub cases: Vec<Case>,
    pub reach: Option<HardReach>,
    /// Why there are none, if there should be.
    pub why_none: Option<Message>,
}

/// What the cache holds of one set.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    entries: Vec<Entry>,
    reaches_bounds: bool,
    has_inputs: bool,
    /// The references that crashed, and the tests that none answered.
    faults: Diagnostics,
    remarks: Diagnostics,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    description: Message,
    input: Key,
    answer: Key,
    is_spare: bool,
}

/// Returns the hard tests of a problem that wants them. Where validators are told the subtask, each has its own.
pub fn make(helpers: &Helpers, time_limit: Duration) -> Result<HardTests> {
    let problem = helpers.problem;
    let subtasks: Vec<Option<&str>> =
        match problem.scoring.as_ref().filter(|_| problem.tells_subtask) {
            Some(root) => root
                .subtasks()
                .map(|group| Some(group.name.as_str()))
                .collect(),
            None => vec![None],
        };
    let none = |why| {
        Ok(HardTests {
            cases: Vec::new(),
            reach: Some(HardReach::None),
            why_none: Some(why),
        })
    };
    match catch_problem(answerer(helpers))? {
        Err(fault) if problem.rules.leaves_out_doubtful_tests() => return none(fault.why),
        reference => _ = reference.map_err(Error::Problem)?,
    }
    let (mut cases, mut reaches_bounds, mut has_inputs) = (Vec::new(), true, false);
    let examples = hard_inputs::examples(helpers)?;
    for subtask in subtasks {
        let (mut own, record) = Batch {
            helpers,
            subtask,
            time_limit,
        }
        .cached(&examples)?;
        own.sort_by_key(|case| case.size);
        cases.append(&mut own);
        reaches_bounds &= record.reaches_bounds;
        has_inputs |= record.has_inputs;
        record
            .faults
            .into_iter()
            .for_each(|fault| helpers.warn(fault));
        record
            .remarks
            .into_iter()
            .for_each(|remark| helpers.remark(remark));
    }
    if cases.is_empty() {
        return none(if has_inputs {
            message::no_input_answered()
        } else {
            hard_inputs::why_none(helpers)?
        });
    }
    let reach = if reaches_bounds {
        HardReach::Largest
    } else {
        HardReach::Smaller
    };
    Ok(HardTests {
        cases,
        reach: Some(reach),
        why_none: None,
    })
}

/// Returns the key of the reference that gives the answers. There is none where they are left to a vote.
fn answerer(helpers: &Helpers) -> Result<Option<Key>> {
    (!helpers.problem.is_voted())
        .then(|| Ok(helpers.first_reference()?.key))
        .transpose()
}

/// The hard tests of a whole problem, or of one subtask.
struct Batch<'a> {
    helpers: &'a Helpers<'a>,
    subtask: Option<&'a str>,
    time_limit: Duration,
}

/// A reference, and how often it has passed a limit.
struct Answerer<'a> {
    source: &'a Source,
    timeouts: usize,
}

/// What came of asking the references about one input.
#[derive(Default)]
struct Attempt {
    answer: Option<Blob>,
    spent: Duration,
    /// The references, by their index, that passed a limit.
    too_slow: Vec<usize>,
    is_invalid: bool,
    faults: Diagnostics,
}

impl Batch<'_> {
    fn may_leave_out(&self) -> bool {
        self.helpers.problem.rules.leaves_out_doubtful_tests()
    }

    fn case(&self, name: &str, input: Blob, description: Option<&Message>) -> Result<Case> {
        let problem = self.helpers.problem;
        let name = [Some(HARD), self.subtask, Some(name)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("/");
        let setup = self.subtask.map_or_else(
            || problem.usual_setup.clone(),
            |name| problem.usual_setup.within(name),
        );
        let test = Test::new(
            name,
            Input::File(Blob::default()),
            problem.folder.clone(),
            &setup,
        );
        let mut case = Case::unanswered(
            &Test {
                provenance: Provenance::Hard,
                ..test
            },
            input,
        )?;
        case.description = description.cloned();
        Ok(case)
    }

    fn cached(&self, examples: &[Blob]) -> Result<(Vec<Case>, Record)> {
        let (helpers, problem, cache) = (
            self.helpers,
            self.helpers.problem,
            self.helpers.session.cache,
        );
        let inverse = catch_problem(hard_inputs::inverse(helpers))?
            .ok()
            .map(|validator| validator.key);

        let programs = (
            inverse,
            answerer(helpers)?,
            helpers.keys_of(problem.interactor.as_slice())?,
        );
        // The others are built only if they are needed, so they count by their text.
        let others = problem
            .references
            .iter()
            .chain(&problem.validators)
            .map(Source::content)
            .chain(examples);
        let texts = others.map(Key::of_content).collect::<Result<Vec<_>, _>>()?;
        let validators = problem
            .validators
            .iter()
            .filter(|_| !self.may_leave_out())
            .map(|it| Ok(helpers.get(it)?.key));
        let programs = (programs, validators.collect::<Result<Vec<_>>>()?);
        let setting = (
            &problem.rules,
            self.time_limit,
            self.subtask,
            problem.folder.to_string_lossy(),
        );
        let key = Key::of(&("hard tests", GRADER, programs, texts, setting));
        let restore = |record: Record| -> Result<_> {
            let mut cases = Vec::new();
            for Entry {
                name,
                description,
                input,
                answer,
                is_spare,
            } in &record.entries
            {
                let Some((input, answer)) = cache.stored(*input).zip(cache.stored(*answer)) else {
                    return Ok(None);
                };
                let mut case = self.case(name, input, Some(description))?;
                case.is_extra = *is_spare && problem.cheap_tests > 0 && problem.can_generate();
                match problem.is_voted() {
                    // Every voter would have to run on a test that only the quickest are given.
                    true => cases.extend((!case.is_extra).then_some(case)),
                    false => cases.push(case.with_answer(answer)?),
                }
            }
            Ok(Some((cases, record)))
        };
        if let Some(found) = cache.get(key).map(restore).transpose()?.flatten() {
            return Ok(found);
        }
        let record = self.made(examples)?;
        cache.put(key, &record)?;
        restore(record)?
            .ok_or_else(|| cache.unusable(std::io::Error::from(std::io::ErrorKind::NotFound)))
    }

    fn made(&self, examples: &[Blob]) -> Result<Record> {
        let (helpers, problem, cache) = (
            self.helpers,
            self.helpers.problem,
            self.helpers.session.cache,
        );
        let set = hard_inputs::make(helpers, examples, &self.case("", Blob::default(), None)?)?;
        let mut record = Record {
            has_inputs: !set.made.is_empty(),
            ..Record::default()
        };
        let mut answerers: Vec<_> = problem
            .references
            .iter()
            .map(|source| Answerer {
                source,
                timeouts: 0,
            })
            .collect();
        let (mut left, mut unanswered) = (
            (self.time_limit * LIMITS_IN_ALL).max(LEAST_TIME),
            Vec::new(),
        );
        for wave in set.made.chunks(WAVE) {
            let ask = |made: &Made| {
                let case = self.case(&made.name, made.input.clone(), Some(&made.description))?;
                Ok((self.attempt(&case, &answerers, !left.is_zero())?, case))
            };
            let attempts = wave
                .par_iter()
                .with_max_len(1)
                .map(ask)
                .collect::<Vec<Result<_>>>();
            for (made, attempt) in wave.iter().zip(attempts) {
                let (attempt, case) = attempt?;
                left = left.saturating_sub(attempt.spent);
                attempt
                    .too_slow
                    .iter()
                    .for_each(|&index| answerers[index].timeouts += 1);
                record.faults.extend(attempt.faults);
                let Some(answer) = attempt.answer else {
                    unanswered.extend((!attempt.is_invalid).then_some(case.name));
                    continue;
                };
                record.reaches_bounds |= set.reaches_bounds && made.name.starts_with("largest");
                let (name, description) = (made.name.clone(), made.description.clone());
                record.entries.push(Entry {
                    name,
                    description,
                    is_spare: made.is_spare,
                    input: cache.store(&made.input)?.0,
                    answer: cache.store(&answer)?.0,
                });
            }
        }
        // One test shows a reference's fault well enough.
        record.faults.sort_by(|a, b| a.path.cmp(&b.path));
        record.faults.dedup_by(|a, b| a.path == b.path);
        if let Some(first) = unanswered.first().filter(|_| !self.may_leave_out()) {
            record.remarks.push(Diagnostic::new(
                &problem.folder,
                message::hard_tests_unanswered(unanswered.len(), first),
            ));
        }
        Ok(record)
    }

    /// Gets an answer from the first reference that gives one within the limits.
    ///
    /// A validator is slow to build, and a third party's tests are vetted before a failure counts. So
    /// there the real validator is asked only when a reference fails.
    fn attempt(&self, case: &Case, answerers: &[Answerer], has_time: bool) -> Result<Attempt> {
        let helpers = self.helpers;
        let mut attempt = Attempt::default();
        if !self.may_leave_out() && validate(helpers, case)?.is_some() {
            return Ok(Attempt {
                is_invalid: true,
                ..attempt
            });
        }
        if helpers.problem.is_voted() {
            return Ok(Attempt {
                answer: Some(Blob::default()),
                ..attempt
            });
        }
        for (index, Answerer { source, timeouts }) in answerers.iter().enumerate() {
            let Ok(reference) = catch_problem(helpers.reference(source))? else {
                continue;
            };
            let allowed =
                RunLimits::of_solution(&helpers.problem.rules, self.time_limit, &reference.program);
            let start = Duration::from_millis(if reference.starts_at_once() { 50 } else { 400 });
            let short = (allowed.judged.time / 20)
                .max(start)
                .min(allowed.judged.time);
            let cpu = if has_time && *timeouts < MOST_TIMEOUTS {
                allowed.judged.time
            } else {
                short
            };
            let mut limits = helpers.limits(&reference);
            limits.enforced = Limits {
                cpu,
                output: allowed.judged.output.min(LARGEST_ANSWER),
                ..limits.enforced
            };
            let (answer, usage) = answer_within(helpers, &reference, case, limits)?;
            // The time counts without the language's allowance.
            let spent = self
                .time_limit
                .mul_f64(usage.cpu.div_duration_f64(allowed.judged.time));
            match catch_problem(answer)? {
                Ok(answer) => {
                    return Ok(Attempt {
                        answer: Some(answer),
                        spent,
                        ..attempt
                    });
                }
                Err(_) if usage.breach.is_some() => attempt.too_slow.push(index),
                Err(fault) if !self.may_leave_out() => {
                    return Err(Error::Problem(described(fault, case)));
                }
                Err(_) if !matches!(catch_problem(validate(helpers, case))?, Ok(None)) => {
                    return Ok(Attempt {
                        is_invalid: true,
                        ..attempt
                    });
                }
                Err(fault) => attempt.faults.push(described(fault, case)),
            }
        }
        Ok(attempt)
    }
}

/// Returns a reference's failure on a hard test, with what that test is.
fn described(fault: Diagnostic, case: &Case) -> Diagnostic {
    let name = names::of_file(&fault.path);
    Diagnostic {
        why: message::faulty_reference(
            name,
            fault.why,
            case.description.clone().unwrap_or_else(message::hidden),
        ),
        ..fault
    }
}
