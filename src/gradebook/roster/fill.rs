//! Writes the grades into a roster, for the LMS to import.

use std::collections::HashMap;

use crate::class::roster::Roster;
use crate::class::roster::columns::parse_number;
use crate::error::Result;
use crate::gradebook::book::Gradebook;
use crate::gradebook::grades::{MemberGrade, WorkState};

/// A roster with the grades in it.
pub struct FilledRoster {
    pub text: String,
    /// The heading of the column that was filled in.
    pub column: String,
    /// The points for a full score in that column.
    pub maximum: f64,
    /// How many grades were written.
    pub written: usize,
    /// How many of those took the place of a different grade.
    pub replaced: usize,
    /// The members whose cell is unchanged because they have no grade.
    pub ungraded: Vec<String>,
    /// The members whose cell is unchanged because the teacher's entry stands.
    pub kept: Vec<String>,
}

/// Returns the roster's sheet with the grades of a gradebook that its students were added to.
pub fn filled(roster: &Roster, book: &Gradebook) -> Result<FilledRoster> {
    let assignment_name = book
        .assignment
        .as_ref()
        .map_or("", |assignment| &assignment.terms.name);
    let column = roster.column_for(assignment_name)?;
    let grades = grades_by_id(roster, book);

    let mut sheet = roster.sheet.clone();
    let mut filled = FilledRoster {
        text: String::new(),
        column: sheet.cell(0, column.index).to_owned(),
        maximum: column.maximum,
        written: 0,
        replaced: 0,
        ungraded: Vec::new(),
        kept: Vec::new(),
    };
    for entry in &roster.layout.entries {
        let Some(grade) = grades.get(entry.id.as_str()) else {
            continue;
        };
        let Some(score) = grade.score else {
            filled.ungraded.push(grade.member.clone());
            continue;
        };
        let old_cell = sheet.cell(entry.row, column.index);
        if must_be_kept(old_cell, grade) {
            filled.kept.push(grade.member.clone());
            continue;
        }

        // Rounding must not pass a maximum such as 6.667, or Moodle would skip the row.
        let points = ((score * column.maximum).round() / 100.0).min(column.maximum);
        if parse_number(old_cell).is_some_and(|old_points| old_points != points) {
            filled.replaced += 1;
        }
        sheet.set(entry.row, column.index, points.to_string());
        filled.written += 1;
    }
    filled.text = sheet.to_csv();
    Ok(filled)
}

/// Returns the grades by the students' ids in the roster's LMS.
fn grades_by_id<'a>(roster: &Roster, book: &'a Gradebook) -> HashMap<&'a str, &'a MemberGrade> {
    let by_member: HashMap<_, _> = book
        .grades()
        .iter()
        .map(|grade| (&grade.member, grade))
        .collect();

    let mut by_id = HashMap::new();
    for student in &book.students {
        if student.lms == roster.layout.lms
            && let Some(&grade) = by_member.get(&student.member)
        {
            by_id.insert(student.id.as_str(), grade);
        }
    }
    by_id
}

/// Returns whether a teacher's entry stays. Canvas's mark for an excused student does, and so do
/// points for somebody from whom we have nothing.
fn must_be_kept(cell: &str, grade: &MemberGrade) -> bool {
    let is_excused = cell.eq_ignore_ascii_case("EX");
    let has_points = parse_number(cell).is_some_and(|points| points > 0.0);
    let is_all_missing = grade.count(WorkState::Missing) == grade.problems.len();
    let is_set_by_exception =
        grade.set_because.is_some() || grade.problems.iter().any(|part| part.set_because.is_some());
    is_excused || (has_points && is_all_missing && !is_set_by_exception)
}
