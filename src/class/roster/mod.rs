//! The class list: a registrar's list, Moodle's grading worksheet or Canvas's gradebook.

mod canvas;
mod entry;
mod list;
pub mod moodle;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use entry::{GradeColumn, RosterEntry, parse_number};
use moodle::Worksheet;

use super::lms::Lms;
use super::person::number_key;
use crate::error::{Diagnostic, Error, Result};
use crate::files::sheet::{Row, Sheet};
use crate::message::{self, Message};
use crate::text::names::letters_of;

pub struct Roster {
    pub path: PathBuf,
    pub sheet: Sheet,
    pub kind: RosterKind,
    pub entries: Vec<RosterEntry>,
}

pub enum RosterKind {
    List,
    Moodle(Worksheet),
    Canvas,
}

impl Roster {
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self> {
        let file_error = |why| Error::file(path, why);
        let starts_table =
            |rows: &[Row]| canvas::starts(rows) || moodle::starts(rows) || list::starts(rows);
        let sheet = Sheet::find(bytes, starts_table)
            .map_err(file_error)?
            .ok_or_else(|| file_error(message::not_a_class_list()))?;

        let row_error = |(line, why): (usize, Message)| {
            Error::Files(vec![Diagnostic::new(path, why).at_line(Some(line))])
        };
        let top: Vec<Row> = [&sheet.headings]
            .into_iter()
            .chain(sheet.rows.first())
            .cloned()
            .collect();
        let (kind, entries) = if canvas::starts(&top) {
            (RosterKind::Canvas, canvas::entries(&sheet))
        } else if moodle::starts(&top) {
            let worksheet = Worksheet::of(&sheet).map_err(file_error)?;
            let entries = worksheet.entries(&sheet);
            (RosterKind::Moodle(worksheet), entries)
        } else {
            (RosterKind::List, list::entries(&sheet).map_err(row_error)?)
        };
        if entries.is_empty() {
            return Err(file_error(message::class_list_is_empty()));
        }

        let roster = Self {
            path: path.to_owned(),
            sheet,
            kind,
            entries,
        };
        roster.check_rows_differ().map_err(row_error)?;
        Ok(roster)
    }

    /// Fails with the line of the first row that nothing tells from an earlier one.
    fn check_rows_differ(&self) -> Result<(), (usize, Message)> {
        let mut lines = HashMap::new();
        for entry in &self.entries {
            let person = &entry.person;
            let id = self.lms().and_then(|lms| person.lms_id(lms));
            let id = id.or(person.number.as_deref());
            let key = id.map_or_else(|| letters_of(&person.name), number_key);
            let line = self.sheet.rows[entry.row].line;
            if let Some(first_line) = lines.insert(key, line) {
                let why = match id {
                    Some(id) => message::roster_id_repeated(id),
                    None => message::roster_name_repeated(&person.name, first_line),
                };
                return Err((line, why));
            }
        }
        Ok(())
    }

    pub fn lms(&self) -> Option<Lms> {
        match self.kind {
            RosterKind::List => None,
            RosterKind::Moodle(_) => Some(Lms::Moodle),
            RosterKind::Canvas => Some(Lms::Canvas),
        }
    }

    /// Returns the column for the grades of the assignment with this name. In a plain list, that may
    /// be a new one.
    pub fn column_for(&self, assignment: &str) -> Result<GradeColumn> {
        match &self.kind {
            RosterKind::List => Ok(list::column_for(&self.sheet, assignment)),
            RosterKind::Moodle(worksheet) => Ok(worksheet.grade_column.clone()),
            RosterKind::Canvas => canvas::column_for(&self.sheet, assignment)
                .map_err(|why| Error::file(&self.path, why)),
        }
    }

    /// Returns whether `other` may be this roster as an earlier run filled it in.
    pub fn is_copied_in(&self, other: &Self) -> bool {
        let shares_student = self.entries.first().is_some_and(|first| {
            other
                .entries
                .iter()
                .any(|entry| entry.person == first.person)
        });
        !other.sheet.is_workbook && self.lms() == other.lms() && shares_student
    }
}
