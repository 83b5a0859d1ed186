//! The fourth step: gives the verdict on a run.

use super::checker::{check, check_with_sound_checker};
use super::checker_call::{Rejection, Ruling};
use super::execute::{Interaction, Run, run};
use super::limits::RunLimits;
use super::prepare::Prepared;
use super::test_result::{Evidence, TestResult};
use super::{blame, calls, crash, hints};
use crate::course::{Answers, Budget, Spacing};
use crate::error::{Error, Result, catch_problem};
use crate::gradebook::Excerpt;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::message::Message;
use crate::sandbox::{Breach, End, Usage};
use crate::text::units::{KIB, millis, show_size, show_time};
use crate::verdict::Verdict;
use crate::{message, text};

/// Returns the verdict on `run` against the answer of `case`. A fault of the problem or of the
/// machine is an error, and never a verdict.
pub fn judge(helpers: &Helpers, run: &Run, case: &Case) -> Result<TestResult> {
    let result = verdict_on(helpers, run, case)?;
    if result.verdict.is_failure() && helpers.problem.rules.call.is_some() {
        calls::check_test(helpers.problem, case)?;
    }
    Ok(result)
}

fn verdict_on(helpers: &Helpers, run: &Run, case: &Case) -> Result<TestResult> {
    let usage = &run.outcome.usage;
    if let Some(interaction) = &run.interaction {
        // Whoever fails first is to blame.
        if interaction.ended_first {
            return result_of(
                run,
                case,
                ruling_of_sound_interactor(helpers, run, interaction, case)?,
                None,
            );
        }
        // An interactor that does not end at the end of its input was not waiting for the solver.
        if usage.breach == Some(Breach::Wall)
            && (interaction.outcome.usage.breach.is_some() || interaction.was_slow)
        {
            return Err(interaction.call.fault(message::kept_waiting()));
        }
    }
    if let Some((verdict, why)) = passed_limit(
        usage,
        &run.limits.judged,
        helpers.problem.rules.counts_reserved_memory,
    ) {
        return result_of(
            run,
            case,
            Ruling::Rejected(Rejection {
                verdict,
                why,
                difference: None,
            }),
            None,
        );
    }
    if !usage.succeeded() {
        return runtime_failure(helpers, run, case);
    }
    let check = if helpers.problem.rules.answers == Answers::Opaque {
        check
    } else {
        check_with_sound_checker
    };
    let ruling = match &run.interaction {
        None => check(helpers, case, &run.outcome.stdout)?,
        Some(interaction) => match ruling_of_sound_interactor(helpers, run, interaction, case)? {
            Ruling::Accepted { .. } if !helpers.problem.checkers.is_empty() => {
                check(helpers, case, &interaction.call.log()?)?
            }
            ruling => ruling,
        },
    };
    // A worker thread that the machine starved leaves the exit code at 0, and the output short.
    let (program, languages) = (&run.solution.program, &helpers.session.course.languages);
    if matches!(ruling, Ruling::Rejected(_))
        && crash::threw(program, &usage.stderr_text(), languages)
    {
        blame::rule_out_machine(helpers.session, run.solution, usage, &run.limits.enforced)?;
    }
    result_of(run, case, ruling, None)
}

/// Returns the interactor's ruling, but takes a rejection only if it does not reject the reference too.
fn ruling_of_sound_interactor(
    helpers: &Helpers,
    of: &Run,
    interaction: &Interaction,
    case: &Case,
) -> Result<Ruling> {
    let ruling = interaction.call.ruling(helpers, &interaction.outcome)?;
    let Ruling::Rejected(_) = ruling else {
        return Ok(ruling);
    };
    let Some(reference) = catch_problem(helpers.first_reference())?
        .ok()
        .filter(|it| it.path != of.solution.path)
    else {
        return Ok(ruling);
    };
    let on_reference = || {
        let run = run(helpers, &reference, case, helpers.limits(&reference))?;
        let judged = run
            .interaction
            .as_ref()
            .filter(|other| other.ended_first || run.outcome.usage.succeeded());
        match judged
            .map(|other| other.call.ruling(helpers, &other.outcome))
            .transpose()?
        {
            Some(Ruling::Rejected(rejection)) => Ok::<_, Error>(Some(rejection.why)),
            _ => Ok(None),
        }
    };
    match helpers
        .rejected_references
        .try_get(case.key(), on_reference)?
    {
        Some(why) => Err(Error::problem(
            interaction.call.path(),
            message::rejects_reference(&case.name, why),
        )),
        None => Ok(ruling),
    }
}

pub fn run_and_judge(
    helpers: &Helpers,
    solution: &Prepared,
    case: &Case,
    limits: RunLimits,
) -> Result<TestResult> {
    judge(helpers, &run(helpers, solution, case, limits)?, case)
}

/// Returns the verdict of a run that passed a limit. Limits come before crashes, which they cause.
fn passed_limit(
    usage: &Usage,
    budget: &Budget,
    counts_reserved_memory: bool,
) -> Option<(Verdict, Message)> {
    let is_slow = usage.cpu > budget.time;
    let too_large = || {
        (
            Verdict::Mle,
            message::used_too_much_memory(show_size(budget.memory)),
        )
    };
    Some(match usage.breach {
        _ if counts_reserved_memory && is_slow && usage.reserved > budget.memory => too_large(),
        Some(Breach::Memory) => too_large(),
        Some(Breach::Output) => (
            Verdict::Ole,
            message::wrote_too_much(show_size(budget.output)),
        ),
        Some(Breach::Tasks) => (Verdict::Re, message::too_many_tasks()),
        _ if is_slow => (
            Verdict::Tle,
            message::used_too_much_time(show_time(budget.time)),
        ),
        Some(Breach::Cpu | Breach::Wall) => (Verdict::Tle, message::waited_too_long()),
        None => return None,
    })
}

/// Returns the verdict of a run that crashed within its limits.
fn runtime_failure(helpers: &Helpers, run: &Run, case: &Case) -> Result<TestResult> {
    let (solution, usage) = (run.solution, &run.outcome.usage);
    blame::rule_out_machine(helpers.session, solution, usage, &run.limits.enforced)?;
    let (stderr, language) = (
        solution.messages(usage),
        solution.program.language.as_deref(),
    );
    let (verdict, why, line) = if let Some((function, words)) = helpers
        .problem
        .rules
        .call
        .as_ref()
        .zip(calls::split_complaint(&stderr).1)
    {
        (
            Verdict::Re,
            calls::complaint(helpers.problem, function, &words, case)?,
            None,
        )
    } else if crash::ran_out_of_memory(&solution.program, &stderr) {
        (
            Verdict::Mle,
            message::ran_out_of_memory(show_size(run.limits.judged.memory)),
            None,
        )
    } else {
        let why = crash::exception(&stderr, language)
            .map_or_else(|| crash::meaning(usage.end), message::printed);
        let line = crash::line(&stderr, &solution.name, language);
        (
            Verdict::Re,
            line.map_or_else(|| why.clone(), |line| message::at_line(&why, line)),
            line,
        )
    };
    result_of(
        run,
        case,
        Ruling::Rejected(Rejection {
            verdict,
            why,
            difference: None,
        }),
        line,
    )
}

fn result_of(run: &Run, case: &Case, ruling: Ruling, line: Option<u32>) -> Result<TestResult> {
    let (usage, output) = (&run.outcome.usage, &run.outcome.stdout);
    let measured = TestResult {
        cpu_ms: millis(usage.cpu),
        wall_ms: millis(usage.wall),
        memory_kib: usage.memory / KIB,
        is_disturbed: usage.is_disturbed() && !run.was_cut_short(),
        ..TestResult::bare(Verdict::Ac)
    };
    Ok(match ruling {
        Ruling::Accepted { points } => TestResult { points, ..measured },
        Ruling::Rejected(Rejection {
            verdict,
            why,
            difference,
        }) => {
            let (program, said, comparison) = (
                &run.solution.program,
                run.solution.messages(usage),
                case.setup.comparison,
            );
            let signs = hints::Signs {
                verdict,
                source: &program.text,
                said: &said,
                has_exit_code: matches!(usage.end, End::Exit(_)),
                texts: (difference.is_some()
                    && !comparison.as_value
                    && comparison.spacing != Spacing::Ending)
                    .then_some((output, &case.answer)),
            };
            let evidence = Evidence {
                hint: program
                    .language
                    .as_ref()
                    .and_then(|language| hints::find(language, &signs)),
                is_too_deep: said.lines().any(|line| line.starts_with("RecursionError")),
                why,
                blame: None,
                line,
                actual: Excerpt::of(output, difference.map(|difference| difference.actual))?,
                stderr: text::clip(calls::split_complaint(&said).0, 20, 200),
                expected_at: difference.map(|difference| difference.expected),
                output: output.clone(),
            };
            TestResult {
                verdict,
                evidence: Some(evidence.into()),
                ..measured
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::sandbox::End;

    #[test]
    fn memory_and_output_come_before_time_and_the_exact_limit_passes() {
        let budget = Budget {
            time: Duration::from_millis(100),
            memory: 1000,
            output: 1000,
        };
        for (breach, cpu_ms, reserved, counts_reserved, verdict) in [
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
            let (cpu, (wall, delayed, stalled, memory, hung_up, stderr)) =
                (Duration::from_millis(cpu_ms), Default::default());
            let usage = Usage {
                end: End::Exit(0),
                breach,
                cpu,
                wall,
                delayed,
                stalled,
                memory,
                reserved,
                written: 0,
                hung_up,
                stderr,
            };
            assert_eq!(
                passed_limit(&usage, &budget, counts_reserved).map(|(verdict, _)| verdict),
                verdict,
                "{usage:?}"
            );
        }
    }
}
