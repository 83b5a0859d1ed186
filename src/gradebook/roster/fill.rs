//! Writes the grades into a roster, for the LMS to import.

use std::collections::HashMap;

use crate::class::roster::Roster;
use crate::class::roster::columns::{self, GradeColumn};
use crate::error::Result;
use crate::gradebook::book::Gradebook;
use crate::gradebook::grades::{MemberGrade, WorkState};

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

/// Returns the roster's sheet with the grades of a gradebook in which it is enrolled.
pub fn filled(roster: &Roster, book: &Gradebook) -> Result<Filled> {
    let assignment = book.assignment.as_ref();
    let GradeColumn { index, maximum } =
        roster.column_for(assignment.map_or("", |it| &it.terms.name))?;
    let grades: HashMap<_, _> = assignment
        .iter()
        .flat_map(|it| &it.grades)
        .map(|it| (&it.member, it))
        .collect();
    let students = book
        .students
        .iter()
        .filter(|student| student.lms == roster.layout.lms);
    let by_id: HashMap<_, _> = students
        .filter_map(|it| Some((&it.id, *grades.get(&it.member)?)))
        .collect();
    let (mut sheet, mut written, mut ungraded, mut kept) =
        (roster.sheet.clone(), 0, Vec::new(), Vec::new());
    let mut replaced = 0;
    for (entry, grade) in roster
        .layout
        .entries
        .iter()
        .filter_map(|entry| Some((entry, *by_id.get(&entry.id)?)))
    {
        match grade.score {
            None => ungraded.push(grade.member.clone()),
            Some(_) if stands(sheet.cell(entry.row, index), grade) => {
                kept.push(grade.member.clone())
            }
            Some(score) => {
                // Rounding must not pass a maximum such as 6.667, for then Moodle would skip the row.
                let points = ((score * maximum).round() / 100.0).min(maximum);
                replaced += usize::from(
                    columns::number(sheet.cell(entry.row, index)).is_some_and(|old| old != points),
                );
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

/// Returns whether what a teacher entered stays: Canvas's mark for the excused, or points for somebody of whom we have
/// nothing.
fn stands(entered: &str, grade: &MemberGrade) -> bool {
    let is_set =
        grade.set_because.is_some() || grade.problems.iter().any(|part| part.set_because.is_some());
    let is_absent = grade.count(WorkState::Missing) == grade.problems.len() && !is_set;
    entered.eq_ignore_ascii_case("EX")
        || (is_absent && columns::number(entered).is_some_and(|points| points > 0.0))
}
