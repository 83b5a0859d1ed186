//! Turns hard inputs into tests, and keeps those in the cache.

use std::io::ErrorKind;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::hard_answers::{self, HardAnswer};
use super::hard_inputs;
use super::leads::Leads;
use crate::cache::{GRADER, Key};
use crate::course::{AnswerSource, HARD, Input, Problem, Provenance, Source, Test};
use crate::error::{Diagnostic, Diagnostics, Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::gradebook::HardReach;
use crate::judge::answers::answerer::Answerer;
use crate::judge::case::Case;
use crate::judge::warnings::Warnings;
use crate::message::{self, Message};
use crate::text::names;

/// A lead has to be checked by eye, so its input has at most this many bytes.
const MAX_LEAD_SIZE: u64 = 600;

#[derive(Default)]
pub struct HardTests {
    /// The tests, from the smallest.
    pub cases: Vec<Case>,
    pub reach: Option<HardReach>,
    /// Why there are none, if there should be.
    pub why_none: Option<Message>,
    pub leads: Leads,
}

impl HardTests {
    fn none(why: Message) -> Self {
        Self {
            reach: Some(HardReach::None),
            why_none: Some(why),
            ..Self::default()
        }
    }
}

/// What the cache holds of one set of hard tests.
#[derive(Default, Serialize, Deserialize)]
struct StoredSet {
    tests: Vec<StoredTest>,
    /// Whether any of the tests has the largest sizes that the validator allows.
    reaches_bounds: bool,
    /// Whether any input was made, even if it got no answer.
    has_inputs: bool,
    /// The references that crashed.
    faults: Diagnostics,
    /// The tests that no reference answered.
    remarks: Diagnostics,
}

#[derive(Serialize, Deserialize)]
struct StoredTest {
    name: String,
    description: Message,
    input: Key,
    answer: Key,
    /// Whether the suite can do without it.
    is_spare: bool,
}

/// Returns the hard tests of a problem that wants them.
pub fn make(answerer: &Answerer, warnings: &Warnings, time_limit: Duration) -> Result<HardTests> {
    let programs = answerer.programs;
    let problem = programs.problem;
    match catch_problem(answerer.build_reference())? {
        Ok(_) => {}
        Err(fault) if problem.rules.leaves_out_doubtful_tests() => {
            return Ok(HardTests::none(fault.why));
        }
        Err(fault) => return Err(Error::Problem(fault)),
    }

    let examples = hard_inputs::examples(programs)?;
    let mut cases = Vec::new();
    let mut reaches_bounds = true;
    let mut has_inputs = false;
    let mut doubts = problem.doubts_on_bounds();
    for subtask in subtasks_with_own_set(problem) {
        let maker = SetMaker {
            answerer,
            examples: &examples,
            subtask,
            time_limit,
        };
        let (set, mut own_cases) = maker.load_or_make()?;
        own_cases.sort_by_key(|case| case.size);
        cases.extend(own_cases);
        reaches_bounds &= set.reaches_bounds;
        has_inputs |= set.has_inputs;
        for fault in set.faults {
            if problem.rests_on_bounds() {
                doubts.push(message::reference_fails_within_bounds(names::of_file(
                    &fault.path,
                )));
            } else {
                warnings.add_fault(fault);
            }
        }
        for remark in set.remarks {
            warnings.add_remark(remark);
        }
    }

    if !doubts.is_empty() {
        cases.retain(|case| case.has_answer() && case.size <= MAX_LEAD_SIZE);
        return Ok(HardTests {
            reach: Some(HardReach::None),
            leads: Leads { cases, doubts },
            ..HardTests::default()
        });
    }
    if cases.is_empty() {
        let why = if has_inputs {
            message::no_input_answered()
        } else {
            hard_inputs::why_none(programs)?
        };
        return Ok(HardTests::none(why));
    }
    let reach = if reaches_bounds {
        HardReach::Largest
    } else {
        HardReach::Smaller
    };
    Ok(HardTests {
        cases,
        reach: Some(reach),
        ..HardTests::default()
    })
}

/// Returns the subtasks if the validators tell them apart, and else one `None` for the whole problem.
fn subtasks_with_own_set(problem: &Problem) -> Vec<Option<&str>> {
    match &problem.scoring {
        Some(root) if problem.tells_subtask => root
            .subtasks()
            .map(|group| Some(group.name.as_str()))
            .collect(),
        _ => vec![None],
    }
}

/// Makes the hard tests of a whole problem, or of one subtask.
struct SetMaker<'a> {
    answerer: &'a Answerer<'a>,
    examples: &'a [Blob],
    subtask: Option<&'a str>,
    time_limit: Duration,
}

impl SetMaker<'_> {
    fn load_or_make(&self) -> Result<(StoredSet, Vec<Case>)> {
        let programs = self.answerer.programs;
        let cache = programs.session.cache;
        let key = self.key()?;
        if let Some(set) = cache.get(key)
            && let Some(cases) = self.load_cases(&set)?
        {
            tracing::debug!(problem = ?programs.problem.id, "the hard tests came from the cache");
            return Ok((set, cases));
        }

        let set = self.make()?;
        cache.put(key, &set)?;
        match self.load_cases(&set)? {
            Some(cases) => Ok((set, cases)),
            None => Err(cache.unusable(std::io::Error::from(ErrorKind::NotFound))),
        }
    }

    fn key(&self) -> Result<Key> {
        let programs = self.answerer.programs;
        let problem = programs.problem;
        let reversible = catch_problem(hard_inputs::reversible_validator(programs))?
            .ok()
            .map(|validator| validator.key);
        let reference = self.answerer.build_reference()?;
        let interactor = programs.helper_keys(problem.interactor.as_slice())?;

        // The other programs are built only if they are needed, so they count by their text.
        let sources = problem
            .references
            .iter()
            .chain(&problem.validators)
            .map(Source::content);
        let texts = sources
            .chain(self.examples)
            .map(Key::of_content)
            .collect::<Result<Vec<_>, _>>()?;
        let mut validators = Vec::new();
        if !problem.rules.leaves_out_doubtful_tests() {
            validators = programs.helper_keys(&problem.validators)?;
        }

        let bounds = problem.bounds.as_ref().map(|bounds| format!("{bounds:?}"));
        let built = (
            reversible,
            reference,
            interactor,
            validators,
            bounds,
            problem.knows_valid_inputs(),
        );
        let settings = (
            &problem.rules,
            self.time_limit,
            self.subtask,
            problem.folder.to_string_lossy(),
        );
        Ok(Key::of(&("hard tests", GRADER, built, texts, settings)))
    }

    /// Returns the tests of a set, unless the cache has lost any of their data.
    fn load_cases(&self, set: &StoredSet) -> Result<Option<Vec<Case>>> {
        let problem = self.answerer.programs.problem;
        let cache = self.answerer.programs.session.cache;
        let mut cases = Vec::new();
        for test in &set.tests {
            let Some(input) = cache.stored(test.input) else {
                return Ok(None);
            };
            let Some(answer) = cache.stored(test.answer) else {
                return Ok(None);
            };
            let mut case = self.case(&test.name, input)?;
            case.description = Some(test.description.clone());
            case.is_extra = test.is_spare && problem.cheap_tests > 0 && problem.can_generate();
            match self.answerer.source {
                // Every voter would have to run on a test that only native programs are given.
                AnswerSource::Vote if case.is_extra => {}
                AnswerSource::Vote => cases.push(case),
                AnswerSource::Reference | AnswerSource::Written => {
                    cases.push(case.with_answer(answer)?)
                }
            }
        }
        Ok(Some(cases))
    }

    fn make(&self) -> Result<StoredSet> {
        let programs = self.answerer.programs;
        let problem = programs.problem;
        let cache = programs.session.cache;
        let template = self.case("", Blob::default())?;
        let inputs = hard_inputs::make(programs, self.examples, &template)?;
        let mut cases = Vec::new();
        for made in &inputs.inputs {
            let mut case = self.case(&made.name, made.input.clone())?;
            case.description = Some(made.description.clone());
            cases.push(case);
        }
        let (answers, faults) = hard_answers::answer_all(self.answerer, &cases, self.time_limit)?;

        let mut set = StoredSet {
            has_inputs: !cases.is_empty(),
            faults,
            ..StoredSet::default()
        };
        let mut unanswered = Vec::new();
        for (index, answer) in answers.into_iter().enumerate() {
            let made = &inputs.inputs[index];
            match answer {
                HardAnswer::Given(answer) => {
                    set.reaches_bounds |= inputs.reaches_bounds && made.name.starts_with("largest");
                    set.tests.push(StoredTest {
                        name: made.name.clone(),
                        description: made.description.clone(),
                        input: cache.store(&made.input)?.0,
                        answer: cache.store(&answer)?.0,
                        is_spare: made.is_spare,
                    });
                }
                HardAnswer::Missing => unanswered.push(&cases[index].name),
                HardAnswer::InvalidInput => {}
            }
        }
        if !unanswered.is_empty()
            && !problem.rules.leaves_out_doubtful_tests()
            && !problem.rests_on_bounds()
        {
            let why = message::hard_tests_unanswered(unanswered.len(), unanswered[0]);
            set.remarks.push(Diagnostic::new(&problem.folder, why));
        }
        Ok(set)
    }

    /// Returns an unanswered test with this input, called `hard/<name>` or `hard/<subtask>/<name>`.
    fn case(&self, name: &str, input: Blob) -> Result<Case> {
        let problem = self.answerer.programs.problem;
        let (name, setup) = match self.subtask {
            Some(subtask) => (
                format!("{HARD}/{subtask}/{name}"),
                problem.usual_setup.within(subtask),
            ),
            None => (format!("{HARD}/{name}"), problem.usual_setup.clone()),
        };
        let mut test = Test::new(
            name,
            Input::File(Blob::default()),
            problem.folder.clone(),
            &setup,
        );
        test.provenance = Provenance::Hard;
        Ok(Case::unanswered(&test, input)?)
    }
}
