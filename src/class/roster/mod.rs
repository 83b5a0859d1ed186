//! The list of students that an LMS gave: Moodle's grading worksheet or Canvas's gradebook.

pub mod columns;
pub mod moodle_time;
pub mod sheet;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use columns::{GradeColumn, RosterLayout};
use sheet::Sheet;

use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::message;

pub struct Roster {
    pub path: PathBuf,
    pub sheet: Sheet,
    pub layout: RosterLayout,
}

impl Roster {
    pub fn read(path: &Path, content: &Blob) -> Result<Self> {
        let faulty = |why| Error::file(path, why);
        let sheet = Sheet::parse(&content.read()?).map_err(faulty)?;
        let layout = RosterLayout::of(&sheet).map_err(faulty)?;
        let mut seen = HashSet::new();
        match layout.entries.iter().find(|entry| !seen.insert(&entry.id)) {
            Some(entry) => Err(faulty(message::roster_id_repeated(&entry.id))),
            None => Ok(Self {
                path: path.to_owned(),
                sheet,
                layout,
            }),
        }
    }

    /// Returns whether another file is of the same course and assignment, as one that an earlier run filled in is.
    pub fn is_like(&self, other: &Self) -> bool {
        let ids: HashSet<_> = self.layout.entries.iter().map(|entry| &entry.id).collect();
        self.layout.lms == other.layout.lms
            && other
                .layout
                .entries
                .iter()
                .any(|entry| ids.contains(&entry.id))
    }

    /// Fails unless it has a place for the grades of the assignment of this name.
    pub fn check_for(&self, assignment: &str) -> Result<()> {
        self.column_for(assignment).map(|_| ())
    }

    pub fn column_for(&self, assignment: &str) -> Result<GradeColumn> {
        self.layout
            .column_for(&self.sheet, assignment)
            .map_err(|why| Error::file(&self.path, why))
    }
}
