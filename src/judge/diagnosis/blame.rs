//! Tells a program's own failure from the machine's, and describes the failure of a helper.

use super::crash;
use crate::error::{Diagnostic, Error, Result};
use crate::judge::programs::prepare::Prepared;
use crate::judge::session::Session;
use crate::message::{self, Message};
use crate::sandbox::{Breach, End, Limits, Outcome, Symptoms, Usage};
use crate::text;
use crate::text::units::{show_size, show_time};

/// Fails with the machine's error if the machine may be why a run under `limits` crashed.
pub fn rule_out_machine(
    session: &Session,
    prepared: &Prepared,
    usage: &Usage,
    limits: &Limits,
) -> Result<()> {
    let program = &prepared.program;
    let ulimits = session.sandbox.ulimits();
    if let End::NotStarted(_) = usage.end {
        let why = message::at(&prepared.name, crash::describe_end(usage.end));
        return Err(Error::Machine(ulimits.explaining(why)));
    }

    let symptoms = Symptoms {
        out_of_memory: crash::ran_out_of_memory(program, &usage.stderr_text()),
        guards_stack: program.guards_its_stack(),
    };
    if let Some(too_low) = ulimits.behind(usage, limits, symptoms) {
        return Err(Error::Machine(message::ceiling_too_low(too_low)));
    }
    match prepared.language() {
        Some(language) if !program.is_built_in => {
            session.self_tests.check_runtime(language, limits)
        }
        _ => Ok(()),
    }
}

/// Fails with the machine's error unless a helper's runtime works. A runtime that cannot start
/// exits with 1, which would look like the helper's own rejection.
pub fn check_runtime_works(session: &Session, helper: &Prepared, limits: &Limits) -> Result<()> {
    match helper.language() {
        Some(language) if language.has_runtime() => {
            session.self_tests.check_runtime(language, limits)
        }
        _ => Ok(()),
    }
}

/// Returns whether a program exited with 0 and threw nothing. An exception in a worker thread
/// leaves the exit code at 0.
pub fn ended_well(session: &Session, prepared: &Prepared, usage: &Usage) -> bool {
    usage.succeeded()
        && !crash::threw(
            &prepared.program,
            &usage.stderr_text(),
            &session.course.languages,
        )
}

/// Returns the error for a failed run of one of the problem's own programs. It blames the problem
/// unless the machine is at fault. `context` adds what the program was doing to the cause.
pub fn helper_failure(
    session: &Session,
    helper: &Prepared,
    usage: &Usage,
    limits: &Limits,
    context: impl FnOnce(Message) -> Message,
) -> Error {
    let stderr = helper.stderr_of(usage);
    let why = match usage.breach {
        Some(Breach::Cpu | Breach::Wall) => message::helper_ran_too_long(show_time(limits.cpu)),
        Some(Breach::Memory) => message::helper_used_too_much(show_size(limits.memory)),
        Some(Breach::Output) => message::wrote_too_much(show_size(limits.output)),
        Some(Breach::Tasks) => message::too_many_tasks(),
        None if usage.is_disturbed() => {
            return Error::Machine(message::at(&helper.name, message::killed_from_outside()));
        }
        None => match rule_out_machine(session, helper, usage, limits) {
            Ok(()) => describe_crash(helper, usage, &stderr),
            Err(error) => return error,
        },
    };
    let line = crash::source_line(&stderr, &helper.name, helper.language());
    let fault = Diagnostic::new(&helper.path, context(why));
    Error::Problem(fault.at_line(line.map(|line| line as usize)))
}

fn describe_crash(helper: &Prepared, usage: &Usage, stderr: &str) -> Message {
    if let Some(exception) = crash::exception(stderr, helper.language()) {
        return message::printed(exception);
    }
    let Some(last_line) = stderr.trim().lines().last() else {
        return crash::describe_end(usage.end);
    };
    let last_line = text::clip(last_line, 1, 200);
    if usage.succeeded() {
        message::printed(last_line)
    } else {
        message::with_error_line(crash::describe_end(usage.end), last_line)
    }
}

/// Returns in one line what a helper printed: on standard error, or else on standard output.
pub fn error_line(helper: &Prepared, outcome: &Outcome) -> Result<String> {
    let mut printed = helper.stderr_of(&outcome.usage);
    if printed.trim().is_empty() {
        printed = String::from_utf8_lossy(&outcome.stdout.head(1024)?).into_owned();
    }
    let printed = printed.trim();
    if printed.contains('\n')
        && let Some(exception) = crash::exception(printed, helper.language())
    {
        return Ok(exception);
    }
    Ok(text::clip(&printed.replace('\n', " / "), 1, 300))
}
