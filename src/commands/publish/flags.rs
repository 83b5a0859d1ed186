//! The flags that ask for reports.

use std::path::{Path, PathBuf};

use clap::Args;

use super::destination::place_of;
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
    /// A private page for each member, in this folder or in a .zip for Moodle
    #[arg(long, value_name = "DIR", help_heading = "Grades")]
    pub feedback: Option<PathBuf>,
    /// Moodle's grading worksheet or Canvas's gradebook: who the students are, and when they handed in
    #[arg(long, value_name = "FILE", help_heading = "Grades")]
    pub roster: Option<PathBuf>,
    /// The roster with the grades filled in, for the LMS to import
    #[arg(
        long,
        value_name = "FILE",
        requires = "roster",
        help_heading = "Grades"
    )]
    pub lms: Option<PathBuf>,
    /// Say whose verdict or grade differs from this earlier JSON report
    #[arg(long, value_name = "OLD.json", help_heading = "Grades")]
    pub against: Option<PathBuf>,
}

type Render = fn(&Gradebook) -> String;

pub struct Requested<'a> {
    flag: &'static str,
    pub destination: &'a Path,
    pub format: Render,
}

impl Reports {
    /// Returns the reports that are made from the gradebook alone.
    pub fn requests(&self) -> Vec<Requested<'_>> {
        let formats: [(_, _, Render); 5] = [
            ("--json", &self.json, json::gradebook),
            ("--html", &self.html, html::page),
            ("--csv", &self.csv, csv::sheet),
            ("--markdown", &self.markdown, |book| {
                markdown::document(book, usize::MAX)
            }),
            ("--junit", &self.junit, junit::document),
        ];
        let asked = formats.into_iter();
        asked
            .filter_map(|(flag, path, format)| {
                Some(Requested {
                    flag,
                    destination: path.as_deref()?,
                    format,
                })
            })
            .collect()
    }

    /// Returns each flag that writes, with its place.
    pub fn destinations(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let others = [("--lms", &self.lms), ("--feedback", &self.feedback)];
        let others = others
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_deref()?)));
        self.requests()
            .into_iter()
            .map(|request| (request.flag, request.destination))
            .chain(others)
    }

    /// Refuses two reports to one place, one in the place of another file, and what a shard cannot give.
    pub fn check(&self, is_shard: bool) -> Result<()> {
        let of_the_whole = [
            ("--feedback", &self.feedback),
            ("--roster", &self.roster),
            ("--against", &self.against),
        ];
        if let Some((flag, _)) = of_the_whole
            .iter()
            .find(|(_, path)| is_shard && path.is_some())
        {
            return Err(Error::Usage(message::needs_all_shards(*flag)));
        }
        self.requests()
            .iter()
            .try_for_each(|request| destination::check(request.flag, request.destination))?;
        self.feedback
            .iter()
            .try_for_each(|place| feedback::check(place))?;
        let all: Vec<_> = self.destinations().collect();
        for (index, &(flag, destination)) in all.iter().enumerate() {
            let place = place_of(destination);
            if let Some((earlier, _)) = all[..index]
                .iter()
                .find(|(_, earlier)| place_of(earlier) == place)
            {
                let place: Value =
                    place.map_or_else(|| message::standard_output().into(), |_| destination.into());
                return Err(Error::Usage(message::same_destination(
                    *earlier, flag, place,
                )));
            }
        }
        Ok(())
    }
}
