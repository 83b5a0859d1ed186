//! The flags that ask for reports.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;

use super::destination::real_path;
use super::{destination, feedback};
use crate::error::{Error, Result};
use crate::gradebook::Gradebook;
use crate::message;
use crate::message::Value;
use crate::report::{csv, html, json, junit, markdown};

#[derive(Args)]
#[command(next_help_heading = "Reports (each takes a file, or - for standard output)")]
pub struct Reports {
    /// One page that works offline: the table, and each submission's tests, diff and source
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// A row for each member and a score for each problem, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// The table and the failures, for a comment or a wiki
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// JUnit XML with a test case for each submission, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Every result, for scripts and for `merge`
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// A private page for each member, in this folder or in a .zip for Moodle
    #[arg(long, value_name = "DIR", help_heading = "Grades")]
    pub feedback: Option<PathBuf>,
    /// The class list: .xlsx or CSV, Moodle's grading worksheet, or Canvas's gradebook
    #[arg(long, value_name = "FILE", help_heading = "Grades")]
    pub roster: Option<PathBuf>,
    /// The roster with the grades filled in, for the LMS to import
    #[arg(long, value_name = "FILE", help_heading = "Grades")]
    pub lms: Option<PathBuf>,
    /// Let --lms replace the grades that stand in the roster
    #[arg(long, requires = "lms", help_heading = "Grades")]
    pub replace_grades: bool,
    /// Say whose verdict or grade differs from this earlier JSON report
    #[arg(long, value_name = "OLD.json", help_heading = "Grades")]
    pub against: Option<PathBuf>,
}

type Render = fn(&Gradebook) -> String;

/// A report that is made from the gradebook alone.
pub struct RequestedReport<'a> {
    pub flag: &'static str,
    pub destination: &'a Path,
    pub render: Render,
}

impl Reports {
    pub fn requested(&self) -> Vec<RequestedReport<'_>> {
        let formats: [(_, _, Render); 5] = [
            ("--json", &self.json, json::gradebook),
            ("--html", &self.html, html::page),
            ("--csv", &self.csv, csv::sheet),
            ("--markdown", &self.markdown, |book| {
                markdown::document(book, usize::MAX)
            }),
            ("--junit", &self.junit, junit::document),
        ];
        let mut requested = Vec::new();
        for (flag, path, render) in formats {
            if let Some(destination) = path {
                requested.push(RequestedReport {
                    flag,
                    destination,
                    render,
                });
            }
        }
        requested
    }

    /// Returns each flag that writes something, with its destination.
    pub fn destinations(&self) -> Vec<(&'static str, &Path)> {
        let mut destinations = Vec::new();
        for report in self.requested() {
            destinations.push((report.flag, report.destination));
        }
        if let Some(path) = &self.lms {
            destinations.push(("--lms", path));
        }
        if let Some(path) = &self.feedback {
            destinations.push(("--feedback", path));
        }
        destinations
    }

    /// Refuses what a shard cannot give, a report in the place of another file, and two reports in
    /// one place.
    pub fn check(&self, is_shard: bool) -> Result<()> {
        let need_all_shards = [
            ("--feedback", &self.feedback),
            ("--lms", &self.lms),
            ("--against", &self.against),
        ];
        for (flag, path) in need_all_shards {
            if is_shard && path.is_some() {
                return Err(Error::Usage(message::needs_all_shards(flag)));
            }
        }
        for report in self.requested() {
            destination::check(report.flag, report.destination)?;
        }
        if let Some(place) = &self.feedback {
            feedback::check(place)?;
        }
        self.check_destinations_differ()
    }

    /// Refuses the flags that need one assignment's results.
    pub fn check_suits_a_term(&self) -> Result<()> {
        let flags = [
            ("--junit", &self.junit),
            ("--feedback", &self.feedback),
            ("--lms", &self.lms),
            ("--against", &self.against),
        ];
        match flags.into_iter().find(|(_, path)| path.is_some()) {
            Some((flag, _)) => Err(Error::Usage(message::not_for_a_term(flag))),
            None => Ok(()),
        }
    }

    fn check_destinations_differ(&self) -> Result<()> {
        let mut flags_by_path = HashMap::new();
        for (flag, path) in self.destinations() {
            let Some(earlier_flag) = flags_by_path.insert(real_path(path), flag) else {
                continue;
            };
            let place: Value = if destination::is_stdout(path) {
                message::standard_output().into()
            } else {
                path.into()
            };
            return Err(Error::Usage(message::same_destination(
                earlier_flag,
                flag,
                place,
            )));
        }
        Ok(())
    }
}
