//! Standard output, for results, and standard error, for everything else.

pub mod input;
pub mod progress;
use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::report::actions::Annotations;
use crate::report::escape;
use crate::report::terminal::style::{BAD, WARNING, paint};
use crate::report::translate::{Translate, tr, with_help};
use crate::text::{printable, without_colour};

const USUAL_WIDTH: usize = 100;

pub fn use_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

pub fn width() -> usize {
    let columns =
        rustix::termios::tcgetwinsize(std::io::stdout()).map(|size| usize::from(size.ws_col));
    columns
        .ok()
        .filter(|&columns| columns > 0)
        .unwrap_or(USUAL_WIDTH)
        .max(40)
}

/// Prints text with colour in it, which the caller has made harmless.
pub fn print(text: &str) -> Result<()> {
    write_out(anstream::stdout().lock(), without_commands(text).as_bytes())
}

pub fn is_under_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Returns, under GitHub Actions, `text` with a backslash in whatever would start a workflow command.
/// `::stop-commands::` cannot serve: it has no place in a report, and the two streams have no order.
fn without_commands(text: &str) -> Cow<'_, str> {
    if !is_under_actions() {
        return text.into();
    }
    let line = |line: &str| {
        // Colour may be dropped on the way out, which joins what it kept apart.
        let plain = without_colour(line);
        let defused = escape::defuse(&plain, escape::backslashed);
        if defused == plain {
            line.to_owned()
        } else {
            defused
        }
    };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .into()
}

/// Prints the only workflow commands that get out. The runner reads them from either stream.
pub fn annotate(annotations: &Annotations, stdout_is_taken: bool) -> Result<()> {
    if stdout_is_taken {
        write_out(std::io::stderr().lock(), annotations.commands())
    } else {
        write_out(std::io::stdout().lock(), annotations.commands())
    }
}

fn write_out(mut out: impl Write, text: impl AsRef<[u8]>) -> Result<()> {
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        // The reader has seen enough, as with `| head`; the exit code still tells the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| Error::Machine(message::cannot_print(error))),
    }
}

/// Prints content byte for byte, unless it is going into a GitHub Actions log.
pub fn print_exactly(content: &Blob) -> Result<()> {
    let bytes = content.read()?;
    if is_under_actions() {
        print_plain(&String::from_utf8_lossy(&bytes), true)
    } else {
        write_out(std::io::stdout().lock(), bytes)
    }
}

/// Prints a report as it is, on standard output or else on standard error.
pub fn print_plain(report: &str, on_stdout: bool) -> Result<()> {
    let report = without_commands(report).into_owned();
    if on_stdout {
        write_out(std::io::stdout().lock(), &report)
    } else {
        write_out(std::io::stderr().lock(), &report)
    }
}

/// Prints as [`print`] does, on standard error.
pub fn aside(text: &str) {
    let _ = write_out(anstream::stderr().lock(), without_commands(text).as_bytes());
}

fn say(label: &str, message: &str) {
    aside(&format!("{label}{}\n", printable(message)));
}

/// Says why work could not be done, with paths as seen from `root`.
pub fn failure(failure: &Error, root: &Path) {
    let in_file = |fault: &Diagnostic| error(&fault.relative_to(root).translate());
    match failure {
        Error::Submission(skip) => error(&with_help(&message::cannot_be_graded(&skip.why))),
        Error::Problem(fault) => in_file(fault),
        Error::Files(faults) => faults.iter().for_each(in_file),
        Error::Machine(why) | Error::Usage(why) => error(&with_help(why)),
        Error::Interrupted => {}
    }
}

pub fn error(message: &str) {
    say(&paint(BAD, &tr!("error: ", "오류: ")), message);
}

pub fn warning(message: &str) {
    say(&paint(WARNING, &tr!("warning: ", "경고: ")), message);
}

pub fn note(message: &str) {
    say("", message);
}
