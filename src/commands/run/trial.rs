//! Runs a member's program on the samples or on an input of their own, building no more than it must.

use crate::cache::Key;
use crate::course::{
    AnswerSource, Answers, Comparison, Input, Problem, Provenance, Test, TimeRule, Visibility,
};
use crate::error::{Result, catch_problem};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::judge::{
    self, Answerer, BuiltSubmission, Case, FallbackUse, Judge, JudgedRun, Prepared,
    ProblemPrograms, Run, RunLimits,
};
use crate::message::{self, Message};
use crate::plan::Audience;
use crate::text::names;
use crate::threads::parallel;
use crate::verdict::Verdict;

/// One run, with all that the program printed.
pub struct Trial {
    pub case: Case,
    /// Whether the user gave the input. Otherwise it is a sample.
    pub is_own_input: bool,
    /// Where the expected answer comes from, if there is one to go by.
    pub answer_source: Option<AnswerSource>,
    /// There is no verdict if the program ended well, and there is no answer to go by, or if the
    /// input is not valid.
    pub verdict: Option<Verdict>,
    /// Why it failed.
    pub why: Option<Message>,
    pub cpu_ms: u64,
    pub memory_kib: u64,
    pub stdout: Blob,
    pub stderr: String,
    pub notes: Vec<Message>,
}

impl Trial {
    pub fn has_failed(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Ac)
    }
}

/// What is known of the right answer to an input.
enum Expectation {
    /// This is the input as a test with its answer.
    Known(Box<Case>, AnswerSource),
    /// There is none, or it is secret. The message says why, where that is worth saying.
    Unknown(Option<Message>),
}

pub struct TrialRunner<'a> {
    programs: &'a ProblemPrograms<'a>,
    judge: Judge<'a>,
    answerer: Answerer<'a>,
    built: &'a BuiltSubmission<'a>,
    audience: Audience,
}

/// Returns whether a problem has tests to try a program on without being given an input.
pub fn has_samples(problem: &Problem) -> bool {
    problem.tests.iter().any(serves_as_sample)
}

/// Returns whether a test is a sample, or the empty input of a catalogue's problem that reads none.
fn serves_as_sample(test: &Test) -> bool {
    let is_empty =
        matches!(&test.input, Input::File(input) if input.len().is_ok_and(|size| size == 0));
    test.visibility == Visibility::Sample || (is_empty && test.provenance == Provenance::Unreviewed)
}

impl<'a> TrialRunner<'a> {
    pub fn new(
        programs: &'a ProblemPrograms<'a>,
        built: &'a BuiltSubmission<'a>,
        audience: Audience,
    ) -> Self {
        Self {
            programs,
            judge: Judge::new(programs),
            answerer: Answerer::new(programs),
            built,
            audience,
        }
    }

    pub fn on_samples(&self) -> Result<Vec<Trial>> {
        let samples: Vec<_> = self
            .programs
            .problem
            .tests
            .iter()
            .filter(|test| serves_as_sample(test))
            .collect();
        parallel::try_map(&samples, |test| self.on_sample(test))
    }

    /// Returns the run on the first sample with a written answer that the program fails.
    pub fn first_failed_sample(&self) -> Result<Option<Trial>> {
        for test in &self.programs.problem.tests {
            if serves_as_sample(test) && test.answer.is_some() {
                let trial = self.on_sample(test)?;
                if trial.has_failed() {
                    return Ok(Some(trial));
                }
            }
        }
        Ok(None)
    }

    pub fn on_input(&self, name: &str, input: &Blob) -> Result<Trial> {
        let setup = &self.programs.problem.usual_setup;
        let mut test = Test::new(
            name.to_owned(),
            Input::File(Blob::default()),
            name.into(),
            setup,
        );
        test.provenance = Provenance::Unreviewed;
        let case = Case::unanswered(&test, text_file::tidy(input, true)?)?;

        let mut trial = match self.test_with_same_input(&case)? {
            Some(test) => self.on_test(case, test)?,
            None => self.on_new_input(case)?,
        };
        trial.is_own_input = true;
        Ok(trial)
    }

    fn on_new_input(&self, case: Case) -> Result<Trial> {
        // The validators and the reference are slow to build, so they are built side by side.
        let (rejection, expectation) = rayon::join(
            || self.rejection_of_input(&case),
            || self.make_answer(&case),
        );
        let Some(why) = rejection? else {
            return self.run(case, expectation?);
        };
        let note = message::no_verdict_on_invalid_input(why);
        let trial = self.run(case, Expectation::Unknown(Some(note)))?;
        Ok(Trial {
            verdict: None,
            ..trial
        })
    }

    fn on_sample(&self, test: &Test) -> Result<Trial> {
        let case = Case::unanswered(test, judge::input_of(self.programs, test)?)?;
        self.on_test(case, test)
    }

    fn on_test(&self, case: Case, test: &Test) -> Result<Trial> {
        let expectation = self.answer_of_test(&case, test)?;
        self.run(case, expectation)
    }

    fn test_with_same_input(&self, case: &Case) -> Result<Option<&Test>> {
        for test in &self.programs.problem.tests {
            let is_only_a_file = test.generator().is_none()
                && test.setup.arguments.is_empty()
                && test.setup.files.is_empty();
            if is_only_a_file
                && Key::of_content(&judge::input_of(self.programs, test)?)? == case.input_key
            {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    fn answer_of_test(&self, case: &Case, test: &Test) -> Result<Expectation> {
        let written = judge::written_answer(self.programs, test)?;
        if !self
            .audience
            .sees_test(self.programs.problem, test.visibility, test.provenance)
        {
            return Ok(Expectation::Unknown(None));
        }
        match written {
            Some(answer) => {
                let answered = case.clone().with_answer(answer)?;
                Ok(Expectation::Known(
                    Box::new(answered),
                    AnswerSource::Written,
                ))
            }
            None => self.make_answer(case),
        }
    }

    /// Asks the reference or the voters about an input.
    fn make_answer(&self, case: &Case) -> Result<Expectation> {
        let problem = self.programs.problem;
        let unknown = |why| Ok(Expectation::Unknown(Some(message::no_expected_answer(why))));
        if !problem.rules.takes_new_inputs && !case.is_sample() {
            return Ok(Expectation::Unknown(None));
        }
        if let Some(why) = self.answerer.lack_of_voters()? {
            return unknown(why);
        }
        let source = match self.answerer.source {
            AnswerSource::Vote => AnswerSource::Vote,
            AnswerSource::Reference | AnswerSource::Written => AnswerSource::Reference,
        };
        let fault = match catch_problem(self.answerer.answer(case.clone()))? {
            Ok(answered) => return Ok(Expectation::Known(Box::new(answered), source)),
            Err(fault) => fault,
        };

        if fault.path == problem.folder {
            unknown(fault.why)
        } else {
            unknown(message::at(names::of_file(&fault.path), fault.why))
        }
    }

    fn run(&self, case: Case, expectation: Expectation) -> Result<Trial> {
        let mut notes = Vec::new();
        let (case, mut answer_source) = match expectation {
            Expectation::Known(answered, source) => (*answered, Some(source)),
            Expectation::Unknown(why) => {
                notes.extend(why);
                (case, None)
            }
        };

        let attempt = self
            .built
            .attempt(|variant| self.run_and_judge(&variant.solution, &case))?;
        if let FallbackUse::Counted(note) = attempt.fallback {
            notes.push(note);
        }
        let JudgedRun {
            mut result,
            outcome,
            ..
        } = attempt.result;
        judge::explain_crash(self.programs, &attempt.variant.source, &case, &mut result)?;

        let mut has_verdict = answer_source.is_some() || result.verdict != Verdict::Ac;
        let problem = self.programs.problem;
        if is_wrong_output(result.verdict) && problem.needs_checker && problem.checkers.is_empty() {
            notes.push(message::no_expected_answer(message::lacks_checker()));
            answer_source = None;
            has_verdict = false;
        }
        let evidence = if has_verdict { result.evidence } else { None };
        if let Some(evidence) = &evidence {
            notes.extend(evidence.hint.clone());
        }

        let stderr = attempt.variant.solution.stderr_of(&outcome.usage);
        Ok(Trial {
            case,
            is_own_input: false,
            answer_source,
            verdict: has_verdict.then_some(result.verdict),
            why: evidence.map(|evidence| evidence.why),
            cpu_ms: result.cpu_ms,
            memory_kib: result.memory_kib,
            stdout: outcome.stdout,
            stderr: judge::split_driver_error(&stderr).0.to_owned(),
            notes: notes
                .iter()
                .map(|note| self.audience.message(note))
                .collect(),
        })
    }

    fn run_and_judge(&self, solution: &Prepared, case: &Case) -> Result<JudgedRun> {
        let problem = self.programs.problem;
        // Deriving a time limit would take building all of the author's solutions.
        let time_limit = match problem.rules.time_rule {
            Some(_) => TimeRule::PROVISIONAL,
            None => problem.rules.budget.time,
        };
        let limits = RunLimits::of_solution(&problem.rules, time_limit, &solution.program);
        let run = judge::execute(self.programs, solution, case, limits)?;
        let result = if self.needs_output_checked(&run, case)? {
            self.judge.judge(&run, case)?
        } else {
            self.judge.judge_ending(&run, case)?
        };
        Ok(JudgedRun::new(&run, result))
    }

    /// Returns false if there is no answer, or if the output is the answer itself. Then the checker
    /// need not be built.
    fn needs_output_checked(&self, run: &Run, case: &Case) -> Result<bool> {
        let problem = self.programs.problem;
        if problem.interactor.is_some() {
            return Ok(true);
        }
        if !case.has_answer() {
            return Ok(false);
        }
        if problem.checkers.is_empty() || problem.rules.answers != Answers::Outputs {
            return Ok(true);
        }
        let difference =
            judge::first_difference(&case.answer, &run.outcome.stdout, &Comparison::default())?;
        Ok(difference.is_some())
    }

    fn rejection_of_input(&self, case: &Case) -> Result<Option<Message>> {
        match catch_problem(judge::validate(self.programs, case))? {
            Ok(Some(rejection)) => Ok(Some(rejection.described())),
            Ok(None) | Err(_) => Ok(None),
        }
    }
}

fn is_wrong_output(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Wa | Verdict::Pe)
}
