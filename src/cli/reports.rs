//! Writes a gradebook in the formats that were asked for, and gives its exit code.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::destination::{self, place_of};
use super::{console, exit::Exit};
use crate::base::error::{Error, Result};
use crate::base::verdict::Verdict;
use crate::reason::{self, Value};
use crate::report::actions::{self, Annotations};
use crate::report::words::Worded;
use crate::report::{csv, html, json, junit, markdown, terminal};
use crate::results::{Gradebook, MemberView, SubmissionResult};

#[derive(Args)]
#[command(next_help_heading = "Reports (each takes a file, or - for standard output)")]
pub struct Reports {
    /// One page that works offline: the table, and each submission's tests, diff and source
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// A row for each member and a score for each problem, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// The table and the failures, for a comment or a wiki
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// JUnit XML with a test case for each submission, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Every result, for scripts and for `merge`
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

type Render = fn(&Gradebook) -> String;

struct Requested<'a> {
    flag: &'static str,
    destination: &'a Path,
    format: Render,
}

impl Reports {
    fn requests(&self) -> Vec<Requested<'_>> {
        let formats: [(_, _, Render); 5] = [
            ("--json", &self.json, json::gradebook),
            ("--html", &self.html, html::page),
            ("--csv", &self.csv, csv::sheet),
            ("--markdown", &self.markdown, |book| markdown::document(book, usize::MAX)),
            ("--junit", &self.junit, junit::document),
        ];
        let asked = formats.into_iter();
        asked
            .filter_map(|(flag, path, format)| Some(Requested { flag, destination: path.as_deref()?, format }))
            .collect()
    }

    /// Refuses two reports to one place, and one in the place of another file. Call it before any grading.
    pub fn check(&self) -> Result<()> {
        let requests = self.requests();
        for (index, Requested { flag, destination, .. }) in requests.iter().enumerate() {
            destination::check(flag, destination)?;
            let place = place_of(destination);
            if let Some(earlier) = requests[..index].iter().find(|earlier| place_of(earlier.destination) == place) {
                let place: Value = place.map_or_else(|| reason::standard_output().into(), |_| (*destination).into());
                return Err(Error::Usage(reason::same_destination(earlier.flag, *flag, place)));
            }
        }
        Ok(())
    }

    /// Writes every report, with nothing of secret tests if `hides_secrets`. The book's paths are
    /// relative to `root`. A report that cannot be written costs only itself.
    pub fn publish(&self, book: &Gradebook, root: &Path, hides_secrets: bool) -> Result<Exit> {
        let view = hides_secrets.then(|| MemberView::of(book));
        let book = view.as_ref().map_or(book, MemberView::gradebook);
        let requests = self.requests();
        let stdout_is_taken = requests.iter().any(|request| destination::is_stdout(request.destination));
        let mut attempts = Vec::new();
        if !stdout_is_taken {
            attempts.push(console::print(&terminal::gradebook(book, console::width())));
        }
        book.warnings.iter().for_each(|warning| console::warning(&warning.words()));
        book.errors.iter().for_each(|error| console::error(&error.words()));
        for Requested { destination, format, .. } in requests {
            attempts.push(destination::deliver(destination, format(book)));
        }
        if console::is_under_actions() {
            let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
            let workspace = real(variable("GITHUB_WORKSPACE").as_deref().unwrap_or(root));
            attempts.push(console::annotate(&Annotations::of(book, &real(root), &workspace), stdout_is_taken));
            // Nobody asked for the summary by name, so its loss does not fail the job.
            if let Some(Err(error)) = variable("GITHUB_STEP_SUMMARY").map(|file| add_to_summary(book, &file)) {
                console::warning(&error.words());
            }
        }
        let lost: Vec<_> = attempts.into_iter().filter_map(Result::err).collect();
        lost.iter().for_each(|error| console::failure(error, root));
        Ok(if lost.is_empty() { exit_of(book) } else { Exit::Undone })
    }
}

fn exit_of(book: &Gradebook) -> Exit {
    if !book.errors.is_empty() || book.results.iter().any(SubmissionResult::has_judge_error) {
        Exit::Undone
    } else if book.results.iter().any(|graded| graded.verdict != Verdict::Ac) {
        Exit::Failed
    } else {
        Exit::Passed
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Appends the Markdown report. Earlier commands of the step share the file, and its limit.
fn add_to_summary(book: &Gradebook, summary: &Path) -> Result<(), reason::Reason> {
    let append = || {
        let mut file = OpenOptions::new().create(true).append(true).open(summary)?;
        let used = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        let gap = if used == 0 { "" } else { "\n\n" };
        let text = markdown::document(book, actions::SUMMARY_BYTES.saturating_sub(used).saturating_sub(gap.len()));
        if text.is_empty() { Ok(()) } else { write!(file, "{gap}{text}") }
    };
    append().map_err(|error| reason::cannot_write_summary(summary, error))
}
