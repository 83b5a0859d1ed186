//! Writes a report where its flag says, and never over a file that is not a report.

use std::path::{Component, Path, PathBuf};

use super::edits;
use crate::commands::console::{self, Stream};
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;
use crate::report::recognise::is_report;
use crate::text::names;

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
const STDERR_NAMES: [&str; 3] = ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2"];
const MAX_PLACEHOLDER_SIZE: u64 = 8;
/// A test or a Python module may well be empty, so a file with such an extension is no placeholder.
const MEANINGFUL_WHEN_EMPTY: [&str; 5] = ["in", "ans", "out", "a", "py"];

pub fn is_stdout(destination: &Path) -> bool {
    matches!(stream_of(destination), Some(Stream::Stdout))
}

fn stream_of(destination: &Path) -> Option<Stream> {
    let is_it = |name: &&str| destination == Path::new(name);
    if STDOUT_NAMES.iter().any(is_it) {
        Some(Stream::Stdout)
    } else if STDERR_NAMES.iter().any(is_it) {
        Some(Stream::Stderr)
    } else {
        None
    }
}

/// Fails if the report of `flag` would replace a file that is no earlier report.
pub fn check(flag: &str, destination: &Path) -> Result<()> {
    if has_content(flag, destination) && !is_report(destination) {
        return Err(Error::file(destination, message::would_overwrite(flag)));
    }
    Ok(())
}

/// Returns whether a file is there that is worth keeping. A stream, a placeholder and the job's
/// summary are not.
pub fn has_content(flag: &str, destination: &Path) -> bool {
    let Ok(metadata) = destination.metadata() else {
        return false;
    };
    let is_stream = stream_of(destination).is_some() || !metadata.is_file();
    let is_job_summary =
        std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| summary == destination);
    !is_stream && !is_job_summary && !is_placeholder(flag, destination, metadata.len())
}

/// Returns whether a file looks as if a script had left it for the report: it is empty, or it holds
/// a word such as `{}` and has the format's own extension.
fn is_placeholder(flag: &str, path: &Path, size: u64) -> bool {
    let name = names::of_path(path);
    let extension = names::split_ending(&name).1;
    if MEANINGFUL_WHEN_EMPTY.contains(&extension) {
        return false;
    }
    size == 0 || (size <= MAX_PLACEHOLDER_SIZE && extension == flag.trim_start_matches('-'))
}

pub fn write(flag: &str, destination: &Path, report: String) -> Result<()> {
    if let Some(stream) = stream_of(destination) {
        return console::print_report(&report, stream);
    }
    // A device or a pipe is written to, not replaced.
    if destination
        .metadata()
        .is_ok_and(|metadata| !metadata.is_file())
    {
        return std::fs::write(destination, report)
            .map_err(|error| Error::Machine(message::cannot_write(destination, error)));
    }
    if let Some(folder) = std::path::absolute(destination)?.parent() {
        atomic::sweep(folder);
    }
    write_file(flag, destination, &report.into())
}

pub fn write_file(flag: &str, destination: &Path, content: &Blob) -> Result<()> {
    edits::replace(
        &std::path::absolute(destination)?,
        content,
        has_content(flag, destination),
    )
}

/// Returns the real path of a file that need not exist yet, or `None` for standard output.
pub fn real_path(destination: &Path) -> Option<PathBuf> {
    if is_stdout(destination) {
        return None;
    }
    let mut path = std::env::current_dir().unwrap_or_default();
    for component in destination.components() {
        if component == Component::ParentDir {
            path.pop();
        } else {
            path.push(component);
            path = path.canonicalize().unwrap_or(path);
        }
    }
    Some(path)
}
