//! The terminal: standard output is for results, and standard error for everything else.

pub mod input;
pub mod log;
pub mod progress;

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::report::actions::Annotations;
use crate::report::escape;
use crate::report::terminal::style::{BAD, WARNING, paint};
use crate::report::translate::{Translate, tr, with_help};
use crate::text::{printable, without_colour};

const DEFAULT_WIDTH: usize = 100;
const MIN_WIDTH: usize = 40;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    fn write(self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stdout => write_out(std::io::stdout().lock(), bytes),
            Self::Stderr => write_out(std::io::stderr().lock(), bytes),
        }
    }
}

pub fn use_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

pub fn width() -> usize {
    match rustix::termios::tcgetwinsize(std::io::stdout()) {
        Ok(size) if size.ws_col > 0 => usize::from(size.ws_col).max(MIN_WIDTH),
        _ => DEFAULT_WIDTH,
    }
}

pub fn is_under_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Returns whether this is a job of any CI service, whose log members may read.
pub fn is_in_ci() -> bool {
    // Most services set `CI`. Jenkins and Azure Pipelines have only their own variables.
    ["CI", "GITHUB_ACTIONS", "JENKINS_URL", "TF_BUILD"]
        .into_iter()
        .filter_map(std::env::var_os)
        .any(|value| !value.is_empty() && value != "0" && !value.eq_ignore_ascii_case("false"))
}

/// Prints text that may have colour. The caller has removed any other control codes from it.
pub fn print(text: &str) -> Result<()> {
    write_out(
        anstream::stdout().lock(),
        without_workflow_commands(text).as_bytes(),
    )
}

/// Prints as [`print`] does, on standard error. If that fails, there is nowhere to say so.
pub fn print_to_stderr(text: &str) {
    let _ = write_out(
        anstream::stderr().lock(),
        without_workflow_commands(text).as_bytes(),
    );
}

/// Prints a report, which has no colour to remove.
pub fn print_report(report: &str, stream: Stream) -> Result<()> {
    stream.write(without_workflow_commands(report).as_bytes())
}

/// Prints content byte for byte, unless it is going into a GitHub Actions log.
pub fn print_exactly(content: &Blob) -> Result<()> {
    let bytes = content.read()?;
    if is_under_actions() {
        return print_report(&String::from_utf8_lossy(&bytes), Stream::Stdout);
    }
    Stream::Stdout.write(&bytes)
}

/// Prints our own workflow commands for GitHub Actions, whose runner reads them from either stream.
pub fn annotate(annotations: &Annotations, stream: Stream) -> Result<()> {
    stream.write(annotations.commands().as_ref())
}

pub fn note(message: &str) {
    print_message("", message);
}

pub fn warning(message: &str) {
    print_message(&paint(WARNING, &tr!("warning: ", "경고: ")), message);
}

pub fn error(message: &str) {
    print_message(&paint(BAD, &tr!("error: ", "오류: ")), message);
}

/// Says why work could not be done, with paths relative to `root`.
pub fn failure(failure: &Error, root: &Path) {
    match failure {
        Error::Submission(skip) => error(&with_help(&message::cannot_be_graded(&skip.why))),
        Error::Problem(fault) => error(&fault.relative_to(root).translate()),
        Error::Files(faults) => {
            for fault in faults {
                error(&fault.relative_to(root).translate());
            }
        }
        Error::Machine(why) | Error::Usage(why) => error(&with_help(why)),
        Error::Interrupted => {}
    }
}

fn print_message(label: &str, message: &str) {
    print_to_stderr(&format!("{label}{}\n", printable(message)));
}

/// Under GitHub Actions, puts a backslash into whatever would start a workflow command.
///
/// `::stop-commands::` would not do. It must not appear in a report, and the runner reads the two
/// streams in no fixed order.
fn without_workflow_commands(text: &str) -> Cow<'_, str> {
    if !is_under_actions() {
        return text.into();
    }
    let mut safe = String::new();
    for line in text.split_inclusive('\n') {
        // The colour codes may be dropped later, which joins the text on either side of them.
        let plain = without_colour(line);
        let escaped = escape::defuse(&plain, escape::backslashed);
        safe += if escaped == plain { line } else { &escaped };
    }
    safe.into()
}

fn write_out(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => Ok(()),
        // The reader has seen enough, as with `| head`. The exit code still tells the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(Error::Machine(message::cannot_print(error))),
    }
}
