//! Turns a gradebook into grades, writes it in the formats that were asked for, and gives its exit code.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::destination::place_of;
use super::flags::{Reports, Requested};
use super::{destination, feedback};
use crate::class::roster::Roster;
use crate::commands::console;
use crate::commands::console::input;
use crate::commands::exit::Exit;
use crate::error::{Error, Result};
use crate::gradebook::{Gradebook, MemberView, SubmissionResult, saved};
use crate::report::actions::Annotations;
use crate::report::translate::Translate;
use crate::report::{actions, markdown, terminal};
use crate::text::units::MIB;
use crate::verdict::Verdict;
use crate::{gradebook, message};

const LARGEST_ROSTER: u64 = 64 * MIB;

/// The reports that were asked for, with the files that they draw on.
pub struct Publisher<'a> {
    reports: &'a Reports,
    roster: Option<Roster>,
    earlier: Option<Gradebook>,
}

fn read_roster(path: &Path) -> Result<Roster> {
    Roster::read(path, &input::read(path, LARGEST_ROSTER)?)
}

impl<'a> Publisher<'a> {
    /// Reads and checks all that can be before any grading.
    pub fn open(reports: &'a Reports, is_shard: bool) -> Result<Self> {
        reports.check(is_shard)?;
        let roster = reports.roster.as_deref().map(read_roster).transpose()?;
        if let Some((path, roster)) = reports.lms.as_deref().zip(roster.as_ref()) {
            if place_of(path).is_some()
                && place_of(path) == reports.roster.as_deref().and_then(place_of)
            {
                return Err(Error::file(path, message::roster_is_kept()));
            }
            if !path.is_file() || !read_roster(path).is_ok_and(|earlier| earlier.is_like(roster)) {
                destination::check("--lms", path)?;
            }
        }
        let earlier = reports
            .against
            .as_deref()
            .map(saved::read)
            .transpose()
            .map_err(|it| Error::Files(vec![it]))?;
        Ok(Self {
            reports,
            roster,
            earlier,
        })
    }

    /// Fails if the grades of the assignment of this name are asked for, and the roster has no place for them.
    pub fn check_for(&self, assignment: &str) -> Result<()> {
        self.roster
            .iter()
            .filter(|_| self.reports.lms.is_some())
            .try_for_each(|roster| roster.check_for(assignment))
    }

    /// Writes every report, with nothing of secret tests if `hides_secrets`. The book's paths are
    /// relative to `root`. A report that cannot be written costs only itself.
    pub fn publish(&self, mut book: Gradebook, root: &Path, hides_secrets: bool) -> Result<Exit> {
        if book.assignment.is_none() && self.reports.lms.is_some() {
            book.assignment = Some(gradebook::equal_weights(&book));
        }
        if book.shard.is_none() {
            gradebook::add_grades(&mut book, self.roster.as_ref())?;
        }
        self.earlier
            .iter()
            .for_each(|earlier| book.compare_with(earlier));
        let (whole, view) = (&book, hides_secrets.then(|| MemberView::of(&book)));
        let book = view.as_ref().map_or(whole, MemberView::gradebook);
        let requests = self.reports.requests();
        let stdout_is_taken = self
            .reports
            .destinations()
            .any(|(_, path)| destination::is_stdout(path));
        let mut attempts = Vec::new();
        if !stdout_is_taken {
            attempts.push(console::print(&terminal::gradebook(book, console::width())));
        }
        book.warnings
            .iter()
            .for_each(|warning| console::warning(&warning.translate()));
        book.errors
            .iter()
            .for_each(|error| console::error(&error.translate()));
        for Requested {
            destination,
            format,
            ..
        } in requests
        {
            attempts.push(destination::deliver(destination, format(book)));
        }
        attempts.extend(
            self.reports
                .lms
                .iter()
                .zip(&self.roster)
                .map(|(path, roster)| fill_in(path, roster, whole)),
        );
        attempts.extend(
            self.reports
                .feedback
                .iter()
                .map(|place| feedback::write(place, whole, root)),
        );
        if console::is_under_actions() {
            let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
            let workspace = real(variable("GITHUB_WORKSPACE").as_deref().unwrap_or(root));
            attempts.push(console::annotate(
                &Annotations::of(book, &real(root), &workspace),
                stdout_is_taken,
            ));
            // Nobody asked for the summary by name, so its loss does not fail the job.
            if let Some(Err(error)) =
                variable("GITHUB_STEP_SUMMARY").map(|file| add_to_summary(book, &file))
            {
                console::warning(&error.translate());
            }
        }
        let lost: Vec<_> = attempts.into_iter().filter_map(Result::err).collect();
        lost.iter().for_each(|error| console::failure(error, root));
        Ok(if lost.is_empty() {
            exit_of(book)
        } else {
            Exit::Undone
        })
    }
}

fn fill_in(path: &Path, roster: &Roster, book: &Gradebook) -> Result<()> {
    let mut filled = gradebook::roster::filled(roster, book)?;
    destination::deliver(path, std::mem::take(&mut filled.text))?;
    console::note(&terminal::filled(path, &filled));
    Ok(())
}

fn exit_of(book: &Gradebook) -> Exit {
    if !book.errors.is_empty() || book.results.iter().any(SubmissionResult::has_judge_error) {
        Exit::Undone
    } else if book
        .results
        .iter()
        .any(|graded| graded.verdict != Verdict::Ac)
    {
        Exit::Failed
    } else {
        Exit::Passed
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Appends the Markdown report. Earlier commands of the step share the file, and its limit.
fn add_to_summary(book: &Gradebook, summary: &Path) -> Result<(), message::Message> {
    let append = || {
        let mut file = OpenOptions::new().create(true).append(true).open(summary)?;
        let used = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        let gap = if used == 0 { "" } else { "\n\n" };
        let text = markdown::document(
            book,
            actions::SUMMARY_BYTES
                .saturating_sub(used)
                .saturating_sub(gap.len()),
        );
        if text.is_empty() {
            Ok(())
        } else {
            write!(file, "{gap}{text}")
        }
    };
    append().map_err(|error| message::cannot_write_summary(summary, error))
}
