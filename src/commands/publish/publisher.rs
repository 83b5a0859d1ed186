//! Completes a gradebook, writes it in the formats that were asked for, and gives its exit code.

use std::path::Path;

use super::destination::{self, real_path};
use super::flags::Reports;
use super::outcome::{exit_of, has_failed, machine_faults};
use super::{feedback, github};
use crate::class::Person;
use crate::class::roster::Roster;
use crate::commands::class_list;
use crate::commands::console::{self, Stream};
use crate::commands::exit::Exit;
use crate::course::Languages;
use crate::course::folder::list_folder;
use crate::course::settings::Settings;
use crate::error::{Error, Result};
use crate::gradebook::roster::Replacing;
use crate::gradebook::{self, Gradebook, MemberView, saved};
use crate::plan::{Audience, Occasion};
use crate::report::translate::{Translate, tr};
use crate::report::{csv, phrases, terminal};
use crate::text::names;
use crate::{log, message};

/// The reports that were asked for, with the files that they draw on.
pub struct Publisher<'a> {
    reports: &'a Reports,
    pub roster: Option<Roster>,
    /// The report that `--against` names.
    earlier: Option<Gradebook>,
}

impl<'a> Publisher<'a> {
    /// Reads and checks whatever can be before any grading.
    pub fn open(
        reports: &'a Reports,
        is_shard: bool,
        settings: &Settings,
        root: &Path,
    ) -> Result<Self> {
        reports.check(is_shard)?;
        let mut publisher = Self {
            reports,
            roster: class_list::open(reports.roster.as_deref(), settings, root)?,
            earlier: None,
        };
        if let Some(destination) = &reports.lms {
            let roster = publisher
                .roster
                .as_ref()
                .ok_or_else(|| Error::Usage(message::lms_needs_roster()))?;
            check_lms_destination(destination, roster)?;
        }
        if let Some(path) = &reports.against {
            let earlier = saved::read(path).map_err(|fault| Error::Files(vec![fault]))?;
            publisher.earlier = Some(earlier);
        }
        Ok(publisher)
    }

    /// Fails if `--lms` is given, and the roster has no column for the assignment of this name.
    pub fn check_roster_has_column(&self, assignment: &str) -> Result<()> {
        match &self.roster {
            Some(roster) if self.reports.lms.is_some() => roster.column_for(assignment).map(drop),
            _ => Ok(()),
        }
    }

    /// Adds the roster's students, the grades, and what has changed since the earlier report. A
    /// shard gets no grades, since it has only some of each member's work.
    pub fn add_grades(&self, book: &mut Gradebook, co_owners: &[Person]) -> Result<()> {
        if book.term.is_some() {
            return self.reports.check_suits_a_term();
        }
        if book.assignment.is_none() && self.reports.lms.is_some() {
            book.assignment = Some(gradebook::equal_weights(book));
        }
        if book.shard.is_none() {
            gradebook::add_grades(book, self.roster.as_ref(), co_owners)?;
        }
        if let Some(earlier) = &self.earlier {
            book.compare_with(earlier);
        }
        Ok(())
    }

    /// Adds the pairs of similar programs, or says that they are left out. The note is the same
    /// whether there are any or not.
    pub fn add_similar(
        book: &mut Gradebook,
        languages: &Languages,
        audience: Audience,
        occasion: Occasion,
    ) {
        let is_whole_class = book.people.len() > 1 && book.shard.is_none() && book.term.is_none();
        if audience.sees_similar_programs(occasion) {
            if is_whole_class {
                book.similar = gradebook::similar_pairs(&book.results, &book.problems, languages);
            }
            return;
        }

        for result in &mut book.results {
            result.likeness = None;
        }
        if is_whole_class && (book.assignment.is_some() || !occasion.is_in_ci) {
            console::note(&(phrases::note_label() + &message::similar_not_listed().translate()));
        }
    }

    /// Writes every report, and returns the exit code. The book's paths are relative to `root`.
    pub fn publish(&self, whole: &Gradebook, root: &Path, audience: Audience) -> Exit {
        let member_view;
        let visible = match audience {
            Audience::Teacher => whole,
            Audience::CiLog => {
                member_view = MemberView::with_published_tests(whole);
                member_view.gradebook()
            }
            Audience::Members => {
                member_view = MemberView::of(whole);
                member_view.gradebook()
            }
        };
        let outcomes = log::timed("writing the reports", root, || {
            self.write_all(whole, visible, root)
        });

        let mut exit = exit_of(visible);
        for error in outcomes.into_iter().filter_map(Result::err) {
            console::failure(&error, root);
            exit = Exit::Error;
        }
        exit
    }

    /// Returns the outcome of each write, since a report that cannot be written stops no other.
    fn write_all(&self, whole: &Gradebook, visible: &Gradebook, root: &Path) -> Vec<Result<()>> {
        let mut outcomes = Vec::new();
        let stdout_has_report = self
            .reports
            .destinations()
            .iter()
            .any(|(_, path)| destination::is_stdout(path));
        if !stdout_has_report {
            outcomes.push(console::print(&terminal::gradebook(
                visible,
                console::width(),
            )));
            // A job's log is public, whatever its reports may hold.
            if !console::is_in_ci() {
                outcomes.push(console::print(&terminal::similar(visible)));
            }
        }
        for warning in &visible.warnings {
            console::warning(&warning.translate());
        }
        for error in &visible.errors {
            console::error(&error.translate());
        }
        for (why, count) in machine_faults(visible) {
            console::error(&message::not_judged(count, why).translate());
        }
        outcomes.extend(self.write_files(whole, visible, root));

        if console::is_under_actions() {
            let stream = if stdout_has_report {
                Stream::Stderr
            } else {
                Stream::Stdout
            };
            outcomes.push(github::publish(visible, root, stream));
        }

        if let Some(assignment) = &visible.assignment
            && visible.shard.is_none()
        {
            let text = terminal::grades::finality(assignment);
            if stdout_has_report {
                console::print_to_stderr(&text);
            } else {
                outcomes.push(console::print(&format!("\n{text}")));
            }
        }
        outcomes
    }

    /// Writes the reports that the flags name. A run that has failed leaves the earlier ones alone.
    fn write_files(&self, whole: &Gradebook, visible: &Gradebook, root: &Path) -> Vec<Result<()>> {
        let has_failed = has_failed(whole);
        let may_write = |flag: &str, path: &Path| {
            let is_left = has_failed
                && (destination::has_content(flag, path) || list_folder(path).next().is_some());
            if is_left {
                let path = names::of_path(path);
                console::note(&tr!(
                    "{path} is left as it was, since this run failed.",
                    "이번 실행이 실패하여 {path} 파일은 그대로 둡니다."
                ));
            }
            !is_left
        };

        let mut outcomes = Vec::new();
        for report in self.reports.requested() {
            if may_write(report.flag, report.destination) {
                outcomes.push(destination::write(
                    report.flag,
                    report.destination,
                    (report.render)(visible),
                ));
            }
        }
        // The roster gets only grades, and the feedback hides secret tests by itself.
        if let Some(path) = &self.reports.lms
            && let Some(roster) = &self.roster
            && may_write("--lms", path)
        {
            outcomes.push(write_filled_roster(path, roster, whole, self.replacing()));
        }
        if let Some(place) = &self.reports.feedback
            && may_write("--feedback", place)
        {
            outcomes.push(feedback::write(place, whole, root));
        }
        outcomes
    }

    fn replacing(&self) -> Replacing<'_> {
        match &self.earlier {
            _ if self.reports.replace_grades => Replacing::All,
            Some(earlier) => Replacing::Ours(earlier),
            None => Replacing::None,
        }
    }
}

/// Fails if `--lms` would replace the roster itself, or any file but one that it wrote earlier.
fn check_lms_destination(destination: &Path, roster: &Roster) -> Result<()> {
    if !destination::is_stdout(destination) && real_path(destination) == real_path(&roster.path) {
        return Err(Error::file(destination, message::roster_is_kept()));
    }
    if roster.lms().is_none()
        && destination
            .extension()
            .is_some_and(|ending| ending == "xlsx")
    {
        return Err(Error::file(destination, message::lms_writes_csv()));
    }
    if destination.is_file()
        && class_list::read(destination).is_ok_and(|earlier| roster.is_copied_in(&earlier))
    {
        return Ok(());
    }
    destination::check("--lms", destination)
}

fn write_filled_roster(
    path: &Path,
    roster: &Roster,
    book: &Gradebook,
    replacing: Replacing,
) -> Result<()> {
    let filled = gradebook::roster::filled(roster, book, replacing)?;
    destination::write("--lms", path, csv::filled_roster(&filled))?;
    console::note(&terminal::grades::filled(path, &filled));
    Ok(())
}
