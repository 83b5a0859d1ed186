//! The list of students that an LMS gave: Moodle's grading worksheet or Canvas's gradebook.

mod clock;
mod columns;
mod enrolment;
mod sheet;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::reason;
use crate::results::{Gradebook, MemberGrade, WorkState};
use columns::{GradeColumn, RosterLayout};
use sheet::Sheet;

pub struct Roster {
    path: PathBuf,
    sheet: Sheet,
    layout: RosterLayout,
}

/// A roster with the grades in it.
pub struct Filled {
    pub text: String,
    /// The heading of the column that was filled, and its maximum.
    pub column: String,
    pub maximum: f64,
    pub written: usize,
    /// How many of those took the place of another grade.
    pub replaced: usize,
    /// The members whose cell is as it was: those with no grade, and those whose entry in the LMS stands.
    pub ungraded: Vec<String>,
    pub kept: Vec<String>,
}

impl Roster {
    pub fn read(path: &Path, content: &Blob) -> Result<Self> {
        let faulty = |why| Error::file(path, why);
        let sheet = Sheet::parse(&content.read()?).map_err(faulty)?;
        let layout = RosterLayout::of(&sheet).map_err(faulty)?;
        let mut seen = HashSet::new();
        match layout.entries.iter().find(|entry| !seen.insert(&entry.id)) {
            Some(entry) => Err(faulty(reason::roster_id_repeated(&entry.id))),
            None => Ok(Self { path: path.to_owned(), sheet, layout }),
        }
    }

    /// Returns whether another file is of the same course and assignment, as one that an earlier run filled in is.
    pub fn is_like(&self, other: &Self) -> bool {
        let ids: HashSet<_> = self.layout.entries.iter().map(|entry| &entry.id).collect();
        self.layout.lms == other.layout.lms && other.layout.entries.iter().any(|entry| ids.contains(&entry.id))
    }

    /// Fails unless it has a place for the grades of the assignment of this name.
    pub fn check_for(&self, assignment: &str) -> Result<()> {
        self.column_for(assignment).map(|_| ())
    }

    fn column_for(&self, assignment: &str) -> Result<GradeColumn> {
        self.layout.column_for(&self.sheet, assignment).map_err(|why| Error::file(&self.path, why))
    }

    /// Adds its students to a gradebook, with the times at which they handed in.
    pub fn enrol(&self, book: &mut Gradebook) -> Result<()> {
        enrolment::enrol(&self.path, &self.sheet, &self.layout, book)
    }

    /// Returns the same sheet with the grades of a gradebook in which it is enrolled.
    pub fn filled(&self, book: &Gradebook) -> Result<Filled> {
        let assignment = book.assignment.as_ref();
        let GradeColumn { index, maximum } = self.column_for(assignment.map_or("", |it| &it.terms.name))?;
        let grades: HashMap<_, _> = assignment.iter().flat_map(|it| &it.grades).map(|it| (&it.member, it)).collect();
        let students = book.students.iter().filter(|student| student.lms == self.layout.lms);
        let by_id: HashMap<_, _> = students.filter_map(|it| Some((&it.id, *grades.get(&it.member)?))).collect();
        let (mut sheet, mut written, mut ungraded, mut kept) = (self.sheet.clone(), 0, Vec::new(), Vec::new());
        let mut replaced = 0;
        for (entry, grade) in self.layout.entries.iter().filter_map(|entry| Some((entry, *by_id.get(&entry.id)?))) {
            match grade.score {
                None => ungraded.push(grade.member.clone()),
                Some(_) if stands(sheet.cell(entry.row, index), grade) => kept.push(grade.member.clone()),
                Some(score) => {
                    // Rounding must not pass a maximum such as 6.667, for then Moodle would skip the row.
                    let points = ((score * maximum).round() / 100.0).min(maximum);
                    replaced +=
                        usize::from(columns::number(sheet.cell(entry.row, index)).is_some_and(|old| old != points));
                    sheet.set(entry.row, index, points.to_string());
                    written += 1;
                }
            }
        }
        Ok(Filled {
            text: sheet.text(),
            column: sheet.cell(0, index).to_owned(),
            maximum,
            written,
            replaced,
            ungraded,
            kept,
        })
    }
}

/// Returns whether what a teacher entered stays: Canvas's mark for the excused, or points for somebody of whom we have
/// nothing.
fn stands(entered: &str, grade: &MemberGrade) -> bool {
    let is_set = grade.set_because.is_some() || grade.problems.iter().any(|part| part.set_because.is_some());
    let is_absent = grade.count(WorkState::Missing) == grade.problems.len() && !is_set;
    entered.eq_ignore_ascii_case("EX") || (is_absent && columns::number(entered).is_some_and(|points| points > 0.0))
}
