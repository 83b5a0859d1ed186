//! Runs a compiler, contained and limited like any other program.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

use super::command::{HeapSize, with_limits};
use super::store::CompileError;
use crate::course::language::Language;
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::sandbox::{
    Breach, Command, End, Exclusivity, Invocation, Limits, Outcome, Sandbox, Symptoms,
};
use crate::text::units::{GIB, MIB, show_size, show_time};
use crate::{message, sandbox};

const BUILD_TIME: Duration = Duration::from_secs(60);

/// Returns a run of `command` on `files` that leaves what it made in `folder`.
pub fn invocation(
    language: &Language,
    command: &Command,
    files: Vec<(String, Blob)>,
    folder: &Path,
) -> Invocation {
    let cpu = language.build_time.unwrap_or(BUILD_TIME);
    let limits = Limits {
        cpu,
        wall: cpu + Duration::from_secs(1),
        memory: 2 * GIB,
        stack: 64 * MIB,
        output: 512 * MIB,
    };
    let command = with_limits(command, &limits, HeapSize::WithinLimit);
    Invocation {
        files,
        keep: Some(folder.to_owned()),
        ..Invocation::new(command, limits)
    }
}

/// Compiles `files` into `folder`, and returns why that fails if the source is to blame.
pub fn compile(
    sandbox: &Sandbox,
    language: &Language,
    command: &Command,
    files: Vec<(String, Blob)>,
    folder: &Path,
) -> Result<Option<CompileError>> {
    let invocation = invocation(language, command, files, folder);
    let (outcome, limits) = (run_undisturbed(sandbox, &invocation)?, invocation.limits);
    let usage = &outcome.usage;
    let why = match (usage.breach, usage.end) {
        (None, End::Exit(0)) => return Ok(None),
        (None, End::NotStarted(errno)) => {
            let error = std::io::Error::from_raw_os_error(errno);
            return Err(Error::Machine(message::cannot_run(
                &command.arguments[0],
                error,
            )));
        }
        (None, _) => {
            if let Some(ceilings) = sandbox
                .ceilings()
                .behind(usage, &limits, Symptoms::default())
            {
                return Err(Error::Machine(message::at(
                    &command.arguments[0],
                    message::ceiling_too_low(ceilings),
                )));
            }
            return Ok(Some(CompileError::Refused(messages(&outcome)?)));
        }
        (Some(Breach::Cpu | Breach::Wall), _) => message::compiled_too_long(show_time(limits.cpu)),
        (Some(Breach::Memory), _) => message::compiled_too_large(show_size(limits.memory)),
        (Some(Breach::Output | Breach::Tasks), _) => message::compiled_too_much(),
    };
    Ok(Some(CompileError::Stopped(why)))
}

/// Runs the compiler, and once more alone if the machine may be why it failed.
fn run_undisturbed(sandbox: &Sandbox, invocation: &Invocation) -> Result<Outcome> {
    let mut why = message::machine_too_busy();
    for exclusivity in [Exclusivity::Shared, Exclusivity::Alone] {
        // A compiler's driver hides that the kernel killed one of its stages.
        let kills = sandbox::kills_for_memory();
        let outcome = sandbox.run(invocation, exclusivity)?;
        let usage = &outcome.usage;
        if usage.succeeded() || (!usage.is_disturbed() && kills == sandbox::kills_for_memory()) {
            return Ok(outcome);
        }
        if usage.breach != Some(Breach::Wall) {
            why = message::killed_from_outside();
        }
    }
    Err(Error::Machine(message::at(
        &invocation.command.arguments[0],
        why,
    )))
}

fn messages(outcome: &Outcome) -> Result<String> {
    // Some compilers spell out the scratch folder, which means nothing to a member.
    static SCRATCH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:/scratch|/\S*/banrye-\w+/work)/").expect("valid"));
    let said = String::from_utf8_lossy(&outcome.stdout.head(8192)?).into_owned()
        + &outcome.usage.stderr_text();
    Ok(SCRATCH.replace_all(&said, "").into_owned())
}
