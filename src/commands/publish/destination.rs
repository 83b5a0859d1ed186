//! Writes a report where its flag says.

use std::path::{Component, Path, PathBuf};

use crate::commands::console;
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::message;
use crate::report::recognise::is_report;
use crate::text::names;

const LONGEST_PLACEHOLDER: u64 = 8;

pub fn is_stdout(destination: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .iter()
        .any(|name| destination == Path::new(name))
}

fn is_stderr(destination: &Path) -> bool {
    ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2"]
        .iter()
        .any(|name| destination == Path::new(name))
}

/// Fails if the report of `flag` would replace a file that is no earlier report.
pub fn check(flag: &str, destination: &Path) -> Result<()> {
    let Ok(found) = destination.metadata() else {
        return Ok(());
    };
    // A script may leave a placeholder: an empty file, or a word such as `{}` under the format's own ending.
    let name = names::of_path(destination);
    let is_placeholder = match names::split_ending(&name).1 {
        "in" | "ans" | "out" | "a" | "py" => false,
        ending => {
            found.len() == 0
                || (found.len() <= LONGEST_PLACEHOLDER && ending == flag.trim_start_matches('-'))
        }
    };
    let is_summary =
        std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| summary == destination);
    let is_stream = is_stdout(destination) || is_stderr(destination) || !found.is_file();
    if is_stream || is_summary || is_placeholder || is_report(destination) {
        return Ok(());
    }
    Err(Error::file(destination, message::would_overwrite(flag)))
}

pub fn deliver(destination: &Path, report: String) -> Result<()> {
    if is_stdout(destination) || is_stderr(destination) {
        return console::print_plain(&report, is_stdout(destination));
    }
    // A device or a pipe is written to, not replaced.
    if destination.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(destination, report)
            .map_err(|error| Error::Machine(message::cannot_write(destination, error)));
    }
    let destination = std::path::absolute(destination)?;
    destination.parent().into_iter().for_each(atomic::sweep);
    Ok(atomic::write(&destination, &report.into())?)
}

/// Returns one spelling for a file that need not exist yet, or nothing for standard output.
pub fn place_of(destination: &Path) -> Option<PathBuf> {
    if is_stdout(destination) {
        return None;
    }
    let mut place = std::env::current_dir().unwrap_or_default();
    for part in destination.components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
            place = place.canonicalize().unwrap_or(place);
        }
    }
    Some(place)
}
