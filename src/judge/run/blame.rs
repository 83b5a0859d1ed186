//! Tells a program's own failure from the machine's, and says what a helper's failure was.

use super::crash;
use super::prepare::Prepared;
use crate::error::{Diagnostic, Error, Result};
use crate::judge::session::Session;
use crate::message::Message;
use crate::sandbox::{Breach, End, Limits, Outcome, Symptoms, Usage};
use crate::text::units::{show_size, show_time};
use crate::{message, text};

/// Fails with the machine's error if that may be why a run under `limits` crashed.
pub fn rule_out_machine(
    session: &Session,
    prepared: &Prepared,
    usage: &Usage,
    limits: &Limits,
) -> Result<()> {
    let program = &prepared.program;
    if let End::NotStarted(errno) = usage.end {
        let why = message::cannot_execute(std::io::Error::from_raw_os_error(errno));
        return Err(Error::Machine(
            session
                .sandbox
                .ceilings()
                .explaining(message::at(&prepared.name, why)),
        ));
    }
    let symptoms = Symptoms {
        out_of_memory: crash::ran_out_of_memory(program, &usage.stderr_text()),
        guards_stack: program.guards_its_stack(),
    };
    if let Some(ceilings) = session.sandbox.ceilings().behind(usage, limits, symptoms) {
        return Err(Error::Machine(message::ceiling_too_low(ceilings)));
    }
    match &program.language {
        Some(language) if !program.is_built_in => {
            session.self_tests.check_runtime(language, limits)
        }
        _ => Ok(()),
    }
}

/// Fails with the machine's error unless a helper's runtime works. One that cannot start exits
/// with 1, which would pass for the helper's own rejection.
pub fn confirm_runtime(session: &Session, helper: &Prepared, limits: &Limits) -> Result<()> {
    match &helper.program.language {
        Some(language) if language.has_runtime() => {
            session.self_tests.check_runtime(language, limits)
        }
        _ => Ok(()),
    }
}

/// Returns whether a helper ended well. An exception in a worker thread leaves the exit code at 0.
pub fn ended_well(session: &Session, helper: &Prepared, usage: &Usage) -> bool {
    usage.succeeded()
        && !crash::threw(
            &helper.program,
            &usage.stderr_text(),
            &session.course.languages,
        )
}

/// Returns the error for a run of a problem's own program that failed. It is the problem's unless
/// the machine is to blame, and `occasion` says what the program was doing.
pub fn helper_failure(
    session: &Session,
    helper: &Prepared,
    usage: &Usage,
    limits: &Limits,
    occasion: impl FnOnce(Message) -> Message,
) -> Error {
    let (language, stderr) = (helper.program.language.as_deref(), helper.messages(usage));
    let why = match usage.breach {
        _ if usage.is_disturbed() && usage.breach.is_none() => {
            return Error::Machine(message::at(&helper.name, message::killed_from_outside()));
        }
        Some(Breach::Cpu | Breach::Wall) => message::helper_ran_too_long(show_time(limits.cpu)),
        Some(Breach::Memory) => message::helper_used_too_much(show_size(limits.memory)),
        Some(Breach::Output) => message::wrote_too_much(show_size(limits.output)),
        Some(Breach::Tasks) => message::too_many_tasks(),
        None => {
            if let Err(error) = rule_out_machine(session, helper, usage, limits) {
                return error;
            }
            match (
                crash::exception(&stderr, language),
                stderr.trim().lines().last(),
            ) {
                (Some(exception), _) => message::printed(exception),
                (None, Some(said)) if usage.succeeded() => {
                    message::printed(text::clip(said, 1, 200))
                }
                (None, Some(said)) => {
                    message::with_error_line(crash::meaning(usage.end), text::clip(said, 1, 200))
                }
                (None, None) => crash::meaning(usage.end),
            }
        }
    };
    let line = crash::line(&stderr, &helper.name, language).map(|line| line as usize);
    Error::Problem(Diagnostic::new(&helper.path, occasion(why)).at_line(line))
}

/// Returns in one line what a helper had to say: on standard error, or else on standard output.
pub fn error_line(helper: &Prepared, outcome: &Outcome) -> Result<String> {
    let stderr = helper.messages(&outcome.usage);
    let said = if stderr.trim().is_empty() {
        String::from_utf8_lossy(&outcome.stdout.head(1024)?).into_owned()
    } else {
        stderr
    };
    let said = said.trim();
    let exception = said
        .contains('\n')
        .then(|| crash::exception(said, helper.program.language.as_deref()))
        .flatten();
    Ok(exception.unwrap_or_else(|| text::clip(&said.replace('\n', " / "), 1, 300)))
}
