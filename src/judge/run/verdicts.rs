//! Gives the verdict on a run.

use super::execute::{Interaction, Run, execute};
use super::limits::RunLimits;
use super::test_result::{Evidence, TestResult};
use crate::cache::Key;
use crate::course::{Answers, Budget, Spacing};
use crate::error::{Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::gradebook::Excerpt;
use crate::judge::case::Case;
use crate::judge::compare::checker::check;
use crate::judge::compare::checker_call::{Rejection, Ruling};
use crate::judge::diagnosis::hints::{self, FailureFacts};
use crate::judge::diagnosis::{blame, calls, crash};
use crate::judge::programs::binding::Binding;
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message::{self, Message};
use crate::sandbox::{Breach, End, Usage};
use crate::text;
use crate::text::units::{KIB, millis, show_size, show_time};
use crate::threads::memo::Memo;
use crate::verdict::Verdict;

/// Gives verdicts on one problem. A fault of the problem or the machine is an error, never a verdict.
///
/// A checker's rejection counts only if the checker accepts the test's own answer, and an
/// interactor's only if it accepts the reference. Each is checked once for a test.
pub struct Judge<'a> {
    pub programs: &'a ProblemPrograms<'a>,
    /// Why the checker rejects a test's own answer, if it does.
    rejected_answers: Memo<Key, Option<Message>>,
    /// Why the interactor rejects the reference on a test, if it does.
    rejected_references: Memo<Key, Option<Message>>,
}

impl<'a> Judge<'a> {
    pub fn new(programs: &'a ProblemPrograms<'a>) -> Self {
        Self {
            programs,
            rejected_answers: Memo::default(),
            rejected_references: Memo::default(),
        }
    }

    pub fn run_and_judge(
        &self,
        solution: &Prepared,
        case: &Case,
        limits: RunLimits,
    ) -> Result<TestResult> {
        let run = execute(self.programs, solution, case, limits)?;
        self.judge(&run, case)
    }

    /// Returns the verdict on a run, against the answer of `case`.
    pub fn judge(&self, run: &Run, case: &Case) -> Result<TestResult> {
        let result = match self.early_end(run, case)? {
            Some(result) => result,
            None => TestResult {
                output_key: key_of_output(run)?,
                ..result_of(run, case, self.check_output(run, case)?)?
            },
        };
        self.check_test_of_failed_call(&result, case)?;
        Ok(result)
    }

    /// Returns the verdict on a run without looking at its output. One that ended well is accepted.
    pub fn judge_ending(&self, run: &Run, case: &Case) -> Result<TestResult> {
        let result = match self.early_end(run, case)? {
            Some(result) => result,
            None => result_of(run, case, Ruling::ACCEPTED)?,
        };
        self.check_test_of_failed_call(&result, case)?;
        Ok(result)
    }

    /// Makes sure that a function did not fail because its test is malformed.
    fn check_test_of_failed_call(&self, result: &TestResult, case: &Case) -> Result<()> {
        let problem = self.programs.problem;
        if result.verdict.is_failure() && problem.rules.call.is_some() {
            calls::check_test(problem, case)?;
        }
        Ok(())
    }

    /// Returns the result of a run that was stopped, exceeded a limit or crashed.
    fn early_end(&self, run: &Run, case: &Case) -> Result<Option<TestResult>> {
        let usage = &run.outcome.usage;
        if let Some(interaction) = &run.interaction {
            // Whoever fails first decides the verdict.
            if interaction.ended_first {
                let ruling = self.interactor_ruling(run, interaction, case)?;
                return Ok(Some(result_of(run, case, ruling)?));
            }
            // An interactor that was waiting for the solution would have ended when that was
            // stopped. One that runs into its own limit was stuck itself.
            let is_stuck = interaction.outcome.usage.breach.is_some();
            if usage.breach == Some(Breach::Wall) && (is_stuck || interaction.was_slow) {
                return Err(interaction.call.fault(message::kept_waiting()));
            }
        }

        let counts_reserved_memory = self.programs.problem.rules.counts_reserved_memory;
        if let Some((verdict, why)) =
            exceeded_limit(usage, &run.limits.judged, counts_reserved_memory)
        {
            return Ok(Some(failure(run, case, verdict, why)?));
        }
        if !usage.succeeded() {
            return Ok(Some(self.crash_result(run, case)?));
        }
        Ok(None)
    }

    /// Returns the result of a run that crashed within its limits.
    fn crash_result(&self, run: &Run, case: &Case) -> Result<TestResult> {
        let problem = self.programs.problem;
        let solution = run.solution;
        let usage = &run.outcome.usage;
        blame::rule_out_machine(self.programs.session, solution, usage, &run.limits.enforced)?;

        let stderr = solution.stderr_of(usage);
        if let Some(Binding { function, .. }) = &solution.binding
            && let (_, Some(fields)) = calls::split_driver_error(&stderr)
        {
            let why = calls::describe_driver_error(problem, function, &fields, case)?;
            return failure(run, case, Verdict::Re, why);
        }
        if crash::ran_out_of_memory(&solution.program, &stderr) {
            let why = message::ran_out_of_memory(show_size(run.limits.judged.memory));
            return failure(run, case, Verdict::Mle, why);
        }

        let mut why = match crash::exception(&stderr, solution.language()) {
            Some(exception) => message::printed(exception),
            None => crash::describe_end(usage.end),
        };
        let line = crash::source_line(&stderr, &solution.name, solution.language());
        if let Some(line) = line {
            why = message::at_line(why, line);
        }
        let mut result = failure(run, case, Verdict::Re, why)?;
        if let Some(evidence) = &mut result.evidence {
            evidence.line = line;
        }
        Ok(result)
    }

    /// Returns the ruling on a run that ended well.
    fn check_output(&self, run: &Run, case: &Case) -> Result<Ruling> {
        let session = self.programs.session;
        let ruling = match &run.interaction {
            None => self.checker_ruling(case, &run.outcome.stdout)?,
            Some(interaction) => {
                let ruling = self.interactor_ruling(run, interaction, case)?;
                if ruling.is_accepted() && !self.programs.problem.checkers.is_empty() {
                    self.checker_ruling(case, &interaction.call.log()?)?
                } else {
                    ruling
                }
            }
        };

        // If the machine cannot start a worker thread, the exit code is 0 and the output is short.
        let usage = &run.outcome.usage;
        if !ruling.is_accepted()
            && crash::threw(
                &run.solution.program,
                &usage.stderr_text(),
                &session.course.languages,
            )
        {
            blame::rule_out_machine(session, run.solution, usage, &run.limits.enforced)?;
        }
        Ok(ruling)
    }

    fn checker_ruling(&self, case: &Case, output: &Blob) -> Result<Ruling> {
        let problem = self.programs.problem;
        let ruling = check(self.programs, case, output)?;
        let Some(checker) = problem.checkers.first() else {
            return Ok(ruling);
        };
        // An opaque answer is no output, so the checker need not accept it.
        if ruling.is_accepted() || problem.rules.answers == Answers::Opaque {
            return Ok(ruling);
        }

        let check_own_answer = || check(self.programs, case, &case.answer).map(Ruling::objection);
        match self
            .rejected_answers
            .try_get(case.key(), check_own_answer)?
        {
            Some(why) => Err(Error::problem(
                checker.path(),
                message::rejects_own_answer(&case.name, why),
            )),
            None => Ok(ruling),
        }
    }

    fn interactor_ruling(
        &self,
        run: &Run,
        interaction: &Interaction,
        case: &Case,
    ) -> Result<Ruling> {
        let ruling = interaction
            .call
            .ruling(self.programs, &interaction.outcome)?;
        if ruling.is_accepted() {
            return Ok(ruling);
        }
        let reference = match catch_problem(self.programs.first_reference())? {
            Ok(reference) if reference.path != run.solution.path => reference,
            _ => return Ok(ruling),
        };

        let try_reference = || self.interactor_objection(&reference, case);
        match self
            .rejected_references
            .try_get(case.key(), try_reference)?
        {
            Some(why) => Err(Error::problem(
                interaction.call.path(),
                message::rejects_reference(&case.name, why),
            )),
            None => Ok(ruling),
        }
    }

    /// Returns why the interactor rejects a reference, unless the reference fails by itself first.
    fn interactor_objection(&self, reference: &Prepared, case: &Case) -> Result<Option<Message>> {
        let run = execute(
            self.programs,
            reference,
            case,
            self.programs.limits(reference),
        )?;
        match &run.interaction {
            Some(interaction) if interaction.ended_first || run.outcome.usage.succeeded() => {
                let ruling = interaction
                    .call
                    .ruling(self.programs, &interaction.outcome)?;
                Ok(ruling.objection())
            }
            _ => Ok(None),
        }
    }
}

fn key_of_output(run: &Run) -> Result<Option<Key>> {
    /// No constant output is as long as this, so a longer one is not worth hashing.
    const MAX_HASHED_SIZE: u64 = 64 * KIB;

    let output = &run.outcome.stdout;
    if run.interaction.is_some() || output.len()? > MAX_HASHED_SIZE {
        return Ok(None);
    }
    Ok(Some(Key::of_content(output)?))
}

/// Returns the verdict of a run that exceeded a limit. Limits come before crashes, which they cause.
fn exceeded_limit(
    usage: &Usage,
    limits: &Budget,
    counts_reserved_memory: bool,
) -> Option<(Verdict, Message)> {
    let is_slow = usage.cpu > limits.time;
    let reserved_too_much = counts_reserved_memory && is_slow && usage.reserved > limits.memory;
    if reserved_too_much || usage.breach == Some(Breach::Memory) {
        return Some((
            Verdict::Mle,
            message::used_too_much_memory(show_size(limits.memory)),
        ));
    }
    match usage.breach {
        Some(Breach::Output) => Some((
            Verdict::Ole,
            message::wrote_too_much(show_size(limits.output)),
        )),
        Some(Breach::Tasks) => Some((Verdict::Re, message::too_many_tasks())),
        _ if is_slow => Some((
            Verdict::Tle,
            message::used_too_much_time(show_time(limits.time)),
        )),
        Some(_) => Some((Verdict::Tle, message::waited_too_long())),
        None => None,
    }
}

fn failure(run: &Run, case: &Case, verdict: Verdict, why: Message) -> Result<TestResult> {
    let rejection = Rejection {
        verdict,
        why,
        difference: None,
    };
    result_of(run, case, Ruling::Rejected(rejection))
}

fn result_of(run: &Run, case: &Case, ruling: Ruling) -> Result<TestResult> {
    let usage = &run.outcome.usage;
    let mut result = TestResult {
        cpu_ms: millis(usage.cpu),
        wall_ms: millis(usage.wall),
        memory_kib: usage.memory / KIB,
        is_disturbed: usage.is_disturbed() && !run.was_cut_short(),
        ..TestResult::unmeasured(Verdict::Ac)
    };
    match ruling {
        Ruling::Accepted { points } => result.points = points,
        Ruling::Rejected(rejection) => {
            result.verdict = rejection.verdict;
            result.evidence = Some(Box::new(evidence_of(run, case, rejection)?));
        }
    }
    Ok(result)
}

fn evidence_of(run: &Run, case: &Case, rejection: Rejection) -> Result<Evidence> {
    let usage = &run.outcome.usage;
    let output = &run.outcome.stdout;
    let stderr = run.solution.stderr_of(usage);
    let difference = rejection.difference;

    let comparison = case.setup.comparison;
    let is_compared_from_start =
        difference.is_some() && !comparison.as_value && comparison.spacing != Spacing::Ending;
    let facts = FailureFacts {
        verdict: rejection.verdict,
        source: &run.solution.program.text,
        stderr: &stderr,
        has_exit_code: matches!(usage.end, End::Exit(_)),
        texts: is_compared_from_start.then_some((output, &case.answer)),
    };
    let (own_stderr, _) = calls::split_driver_error(&stderr);
    Ok(Evidence {
        why: rejection.why,
        blame: None,
        line: None,
        hint: run
            .solution
            .language()
            .and_then(|language| hints::find(language, &facts)),
        hit_recursion_limit: stderr
            .lines()
            .any(|line| line.starts_with("RecursionError")),
        actual: Excerpt::of(output, difference.map(|difference| difference.actual))?,
        stderr: text::clip(own_stderr, 20, 200),
        expected_at: difference.map(|difference| difference.expected),
        output: output.clone(),
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn memory_and_output_come_before_time_and_the_exact_limit_passes() {
        let limits = Budget {
            time: Duration::from_millis(100),
            memory: 1000,
            output: 1000,
        };
        for (breach, cpu_ms, reserved, counts_reserved, expected) in [
            (None, 100, 0, false, None),
            (None, 101, 0, false, Some(Verdict::Tle)),
            (Some(Breach::Wall), 1, 0, false, Some(Verdict::Tle)),
            (Some(Breach::Memory), 101, 0, false, Some(Verdict::Mle)),
            (Some(Breach::Output), 101, 0, false, Some(Verdict::Ole)),
            (Some(Breach::Tasks), 101, 0, false, Some(Verdict::Re)),
            (Some(Breach::Cpu), 125, 1001, false, Some(Verdict::Tle)),
            (Some(Breach::Cpu), 125, 1001, true, Some(Verdict::Mle)),
            (Some(Breach::Cpu), 125, 1000, true, Some(Verdict::Tle)),
            (None, 100, 1001, true, None),
        ] {
            let usage = Usage {
                end: End::Exit(0),
                breach,
                cpu: Duration::from_millis(cpu_ms),
                wall: Duration::ZERO,
                delayed: Duration::ZERO,
                stalled: Default::default(),
                memory: 0,
                reserved,
                written: 0,
                hung_up: Default::default(),
                stderr: Default::default(),
            };
            let verdict =
                exceeded_limit(&usage, &limits, counts_reserved).map(|(verdict, _)| verdict);
            assert_eq!(verdict, expected, "{usage:?}");
        }
    }
}
