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

const DEFAULT_BUILD_TIME: Duration = Duration::from_secs(60);
/// How much of a compiler's standard output is shown.
const MAX_STDOUT_SIZE: u64 = 8192;

/// Returns a run of `command` on `files` that leaves what it made in `folder`.
pub fn invocation(
    language: &Language,
    command: &Command,
    files: Vec<(String, Blob)>,
    folder: &Path,
) -> Invocation {
    let cpu = language.build_time.unwrap_or(DEFAULT_BUILD_TIME);
    let limits = Limits {
        cpu,
        wall: cpu + Duration::from_secs(1),
        memory: 2 * GIB,
        stack: 64 * MIB,
        output: 512 * MIB,
        needs_peak_memory: false,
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
    let outcome = run_undisturbed(sandbox, &invocation)?;
    let usage = &outcome.usage;
    let limits = &invocation.limits;
    let compiler = &command.arguments[0];

    if usage.succeeded() {
        return Ok(None);
    }
    if let Some(breach) = usage.breach {
        let why = match breach {
            Breach::Cpu | Breach::Wall => message::compiled_too_long(show_time(limits.cpu)),
            Breach::Memory => message::compiled_too_large(show_size(limits.memory)),
            Breach::Output | Breach::Tasks => message::compiled_too_much(),
        };
        return Ok(Some(CompileError::Stopped(why)));
    }
    if let End::NotStarted(errno) = usage.end {
        let error = std::io::Error::from_raw_os_error(errno);
        return Err(Error::Machine(message::cannot_run(compiler, error)));
    }
    if let Some(ulimits) = sandbox.ulimits().behind(usage, limits, Symptoms::default()) {
        let why = message::ceiling_too_low(ulimits);
        return Err(Error::Machine(message::at(compiler, why)));
    }
    Ok(Some(CompileError::Refused(messages(&outcome)?)))
}

/// Runs the compiler, and once more alone if the machine may be why it failed.
fn run_undisturbed(sandbox: &Sandbox, invocation: &Invocation) -> Result<Outcome> {
    let mut why = message::machine_too_busy();
    for exclusivity in [Exclusivity::Shared, Exclusivity::Alone] {
        // A compiler such as `gcc` runs its stages as children, and hides that one was killed.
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

    let compiler = &invocation.command.arguments[0];
    Err(Error::Machine(message::at(compiler, why)))
}

fn messages(outcome: &Outcome) -> Result<String> {
    // Some compilers spell out the scratch folder, which means nothing to a member.
    static SCRATCH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:/scratch|/\S*/banrye-\w+/work)/").expect("valid"));

    let stdout = outcome.stdout.head(MAX_STDOUT_SIZE)?;
    let messages = String::from_utf8_lossy(&stdout).into_owned() + &outcome.usage.stderr_text();
    Ok(SCRATCH.replace_all(&messages, "").into_owned())
}
