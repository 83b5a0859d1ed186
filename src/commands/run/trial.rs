//! Runs a member's program on the samples or on an input of their own, and builds no more than that takes.

use std::sync::Arc;

use crate::cache::Key;
use crate::course::{
    Answers, Comparison, Input, Problem, Provenance, Source, Test, TimeRule, Visibility,
};
use crate::discovery::Submission;
use crate::error::{Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::judge::{Case, Fallback, Helpers, Prepared, Run, RunLimits, TestResult};
use crate::message::Message;
use crate::text::names;
use crate::text::units::millis;
use crate::threads::parallel;
use crate::verdict::Verdict;
use crate::{judge, message};

/// Where an expected answer comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerSource {
    Sample,
    Test,
    Reference,
    Vote,
}

/// One run, with all that the program printed.
pub struct Trial {
    pub case: Case,
    /// With no answer to go by, `AC` says only that it ended well.
    pub result: TestResult,
    pub answer_source: Option<AnswerSource>,
    pub stdout: Blob,
    pub stderr: String,
    pub notes: Vec<Message>,
}

/// An input as a test with its answer, or else why it has none where that is worth saying.
type Answered = Result<(Case, AnswerSource), Option<Message>>;

pub struct TrialRunner<'a> {
    pub helpers: &'a Helpers<'a>,
    pub submission: &'a Submission,
    pub solution: &'a Prepared,
    /// Whether a secret test's answer may be given for its input.
    pub shows_secrets: bool,
}

/// Returns whether a problem has tests to try a program on without being given an input.
pub fn has_samples(problem: &Problem) -> bool {
    problem.tests.iter().any(is_sample)
}

fn is_sample(test: &Test) -> bool {
    let has_no_input =
        matches!(&test.input, Input::File(input) if input.len().is_ok_and(|size| size == 0));
    test.visibility == Visibility::Sample
        || (has_no_input && test.provenance == Provenance::Unreviewed)
}

impl TrialRunner<'_> {
    pub fn on_samples(&self) -> Result<Vec<Trial>> {
        let samples: Vec<_> = self
            .helpers
            .problem
            .tests
            .iter()
            .filter(|test| is_sample(test))
            .collect();
        parallel::try_map(&samples, |test| self.on_sample(test))
    }

    /// Returns the run on the first sample with a written answer that the program fails.
    pub fn first_failed_sample(&self) -> Result<Option<Trial>> {
        let samples = self
            .helpers
            .problem
            .tests
            .iter()
            .filter(|test| is_sample(test) && test.answer.is_some());
        let mut trials = samples.map(|test| self.on_sample(test));
        trials
            .find(|trial| {
                !trial
                    .as_ref()
                    .is_ok_and(|it| it.result.verdict == Verdict::Ac)
            })
            .transpose()
    }

    fn on_sample(&self, test: &Test) -> Result<Trial> {
        self.on_test(
            Case::unanswered(test, judge::input_of(self.helpers, test)?)?,
            test,
            AnswerSource::Sample,
        )
    }

    pub fn on_input(&self, name: &str, input: &Blob) -> Result<Trial> {
        let problem = self.helpers.problem;
        let test = Test::new(
            name.to_owned(),
            Input::File(Blob::default()),
            name.into(),
            &problem.usual_setup,
        );
        let case = Case::unanswered(
            &Test {
                provenance: Provenance::Unreviewed,
                ..test
            },
            text_file::tidy(input, true)?,
        )?;
        let is_plain = |test: &&Test| {
            test.generator().is_none()
                && test.setup.arguments.is_empty()
                && test.setup.files.is_empty()
        };
        for test in problem.tests.iter().filter(is_plain) {
            if Key::of_content(&judge::input_of(self.helpers, test)?)? == case.input_key {
                return self.on_test(case, test, AnswerSource::Test);
            }
        }
        let answered = self.with_answer(case.clone())?;
        self.on(case, answered)
    }

    fn on_test(&self, case: Case, test: &Test, source: AnswerSource) -> Result<Trial> {
        let answered = match judge::written_answer(self.helpers, test)? {
            _ if !self.shows_secrets && test.visibility == Visibility::Secret => Err(None),
            Some(answer) => Ok((case.clone().with_answer(answer)?, source)),
            None => self.with_answer(case.clone())?,
        };
        self.on(case, answered)
    }

    fn on(&self, case: Case, answered: Answered) -> Result<Trial> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        let (case, mut answer_source, mut notes) = match answered {
            Ok((case, source)) => (case, Some(source), Vec::new()),
            Err(why) => (case, None, Vec::from_iter(why)),
        };
        let (mut run, mut result) = self.attempt(self.solution, &case)?;
        let mut source = self.submission.source.clone();
        let fallback = match Fallback::may_mend(&result, millis(run.limits.judged.time)) {
            true => Fallback::of(helpers, self.submission)?.ok(),
            false => None,
        };
        if let Some(Fallback {
            source: other,
            solution,
            titles: [title, other_title],
        }) = &fallback
        {
            notes.push(message::fallback_counts(
                title,
                result.verdict.code(),
                other_title,
            ));
            (source, (run, result)) = (other.clone(), self.attempt(solution, &case)?);
        }

        let is_made = matches!(
            answer_source,
            Some(AnswerSource::Reference | AnswerSource::Vote)
        );
        let differs = matches!(result.verdict, Verdict::Wa | Verdict::Pe);
        let doubt = match result.verdict.is_failure() && is_made && !case.is_sample() {
            true => self.invalidity(&case)?,
            false => None,
        };
        let lacks_checker = differs && problem.needs_checker && problem.checkers.is_empty();
        if let Some(why) = doubt.or_else(|| lacks_checker.then(message::lacks_checker)) {
            notes.push(message::no_expected_answer(why));
            answer_source = None;
            result = if differs {
                TestResult {
                    verdict: Verdict::Ac,
                    evidence: None,
                    ..result
                }
            } else {
                result
            };
        }
        self.finish(&source, &run, case, result, (answer_source, notes))
    }

    fn finish(
        &self,
        source: &Source,
        run: &Run,
        case: Case,
        result: TestResult,
        (answer_source, mut notes): (Option<AnswerSource>, Vec<Message>),
    ) -> Result<Trial> {
        let mut tested = (&case, result);
        judge::explain_crash(self.helpers, source, &mut tested)?;
        let result = tested.1;
        notes.extend(
            result
                .evidence
                .as_ref()
                .and_then(|evidence| evidence.hint.clone()),
        );
        let stderr = judge::split_complaint(&run.solution.messages(&run.outcome.usage))
            .0
            .to_owned();
        Ok(Trial {
            case,
            result,
            answer_source,
            stdout: run.outcome.stdout.clone(),
            stderr,
            notes,
        })
    }

    fn with_answer(&self, case: Case) -> Result<Answered> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        if !problem.rules.takes_new_inputs && !case.is_sample() {
            return Ok(Err(None));
        }
        let shortfall = match problem.is_voted() {
            true => judge::shortfall(judge::electorate(helpers)?),
            false => None,
        };
        let source = if problem.is_voted() {
            AnswerSource::Vote
        } else {
            AnswerSource::Reference
        };
        let why = match shortfall {
            Some(why) => why,
            None => match catch_problem(judge::answered(helpers, case.clone()))? {
                Ok(case) => return Ok(Ok((case, source))),
                Err(fault) if fault.path == problem.folder => {
                    self.invalidity(&case)?.unwrap_or(fault.why)
                }
                Err(fault) => {
                    let program = names::of_file(&fault.path);
                    self.invalidity(&case)?
                        .unwrap_or_else(|| message::at(program, fault.why))
                }
            },
        };
        Ok(Err(Some(message::no_expected_answer(why))))
    }

    /// Returns a validator's objection to an input. A validator is slow to build, so it is asked only after a failure.
    fn invalidity(&self, case: &Case) -> Result<Option<Message>> {
        let objection = catch_problem(judge::validate(self.helpers, case))?
            .ok()
            .flatten();
        Ok(objection
            .map(|objection| message::invalid_input(objection.validator, objection.message)))
    }

    fn attempt<'s>(&self, solution: &'s Prepared, case: &Case) -> Result<(Run<'s>, TestResult)> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        // Deriving a time limit would take building all of the author's solutions.
        let time = problem
            .rules
            .time_rule
            .map_or(problem.rules.budget.time, |_| TimeRule::PROVISIONAL);
        let run = judge::run(
            helpers,
            solution,
            case,
            RunLimits::of_solution(&problem.rules, time, &solution.program),
        )?;
        if problem.interactor.is_some() || (problem.checkers.is_empty() && case.has_answer()) {
            let result = judge::judge(helpers, &run, case)?;
            return Ok((run, result));
        }
        // The checker is not built for an output that is the answer itself, nor where there is no answer.
        let plain = Problem {
            checkers: Vec::new(),
            ..problem.clone()
        };
        let own = if run.outcome.usage.succeeded() {
            run.outcome.stdout.clone()
        } else {
            Blob::Embedded(b"null")
        };
        let mut strict = match case.has_answer() {
            true => case.clone(),
            false => case.clone().with_answer(own)?,
        };
        Arc::make_mut(&mut strict.setup).comparison = Comparison::default();
        let result = match catch_problem(judge::judge(
            &Helpers::new(helpers.session, &plain),
            &run,
            &strict,
        ))? {
            Ok(result) if !case.has_answer() => result,
            Ok(result)
                if result.verdict == Verdict::Ac && problem.rules.answers == Answers::Outputs =>
            {
                result
            }
            Err(fault) if !case.has_answer() => return Err(Error::Problem(fault)),
            _ => judge::judge(helpers, &run, case)?,
        };
        Ok((run, result))
    }
}
