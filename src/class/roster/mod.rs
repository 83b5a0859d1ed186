//! The class list that an LMS exports: Moodle's grading worksheet or Canvas's gradebook.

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
        let file_error = |why| Error::file(path, why);
        let sheet = Sheet::parse(&content.read()?).map_err(file_error)?;
        let layout = RosterLayout::detect(&sheet).map_err(file_error)?;

        let mut seen_ids = HashSet::new();
        for entry in &layout.entries {
            if !seen_ids.insert(&entry.id) {
                return Err(file_error(message::roster_id_repeated(&entry.id)));
            }
        }
        Ok(Self {
            path: path.to_owned(),
            sheet,
            layout,
        })
    }

    /// Returns whether another roster is for the same course and assignment, judging by its LMS and
    /// its ids. One that an earlier run filled in is.
    pub fn is_like(&self, other: &Self) -> bool {
        let ids: HashSet<_> = self.layout.entries.iter().map(|entry| &entry.id).collect();
        let other_entries = &other.layout.entries;
        let shares_student = other_entries.iter().any(|entry| ids.contains(&entry.id));
        self.layout.lms == other.layout.lms && shares_student
    }

    /// Fails unless the roster has a column for the grades of the assignment with this name.
    pub fn check_for(&self, assignment: &str) -> Result<()> {
        self.column_for(assignment)?;
        Ok(())
    }

    pub fn column_for(&self, assignment: &str) -> Result<GradeColumn> {
        self.layout
            .column_for(&self.sheet, assignment)
            .map_err(|why| Error::file(&self.path, why))
    }
}
