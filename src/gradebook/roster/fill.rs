//! Writes the grades into a roster, for the LMS to import.

use std::collections::HashMap;

use super::enrolment::join;
use crate::class::MemberId;
use crate::class::lms::Lms;
use crate::class::roster::{GradeColumn, Roster, parse_number};
use crate::error::Result;
use crate::files::sheet::Sheet;
use crate::gradebook::book::Gradebook;
use crate::gradebook::grades::MemberGrade;

/// An LMS shows two decimals, so points that differ by less are the same.
const SAME_POINTS: f64 = 0.006;

/// Which of the grades that stand in a roster may be replaced.
#[derive(Clone, Copy)]
pub enum Replacing<'a> {
    None,
    /// Those that this earlier grading gave.
    Ours(&'a Gradebook),
    All,
}

/// A roster with the grades in it.
pub struct FilledRoster {
    pub sheet: Sheet,
    pub lms: Option<Lms>,
    pub column: GradeColumn,
    /// How many grades were written.
    pub written: usize,
    /// The members whose cell is unchanged because their grade is not final.
    pub not_final: Vec<String>,
    pub replaced: Vec<GradeConflict>,
    pub kept: Vec<GradeConflict>,
}

/// A cell that held something else than the member's grade.
pub struct GradeConflict {
    pub member: String,
    pub stood: String,
    pub ours: f64,
}

/// Returns the roster's sheet with the grades of a gradebook that its students were added to.
pub fn filled(roster: &Roster, book: &Gradebook, replacing: Replacing) -> Result<FilledRoster> {
    let assignment_name = assignment_name(book);
    let column = roster.column_for(assignment_name)?;
    let grades = grades_by_row(roster, book);
    let earlier_grades = match replacing {
        Replacing::Ours(earlier) if self::assignment_name(earlier) == assignment_name => {
            grades_by_row(roster, earlier)
        }
        _ => HashMap::new(),
    };
    // Rounding must not pass a maximum such as 6.667, or Moodle would skip the row.
    let points_of = |grade: &MemberGrade| {
        Some(((grade.score? * column.maximum).round() / 100.0).min(column.maximum))
    };

    let mut filled = FilledRoster {
        sheet: with_column(roster, &column),
        lms: roster.lms(),
        column: column.clone(),
        written: 0,
        not_final: Vec::new(),
        replaced: Vec::new(),
        kept: Vec::new(),
    };
    for (index, entry) in roster.entries.iter().enumerate() {
        let Some(&grade) = grades.get(&MemberId(index)) else {
            continue;
        };
        let Some(points) = points_of(grade) else {
            filled.not_final.push(grade.member.clone());
            continue;
        };

        let stood = roster.sheet.rows[entry.row].cell(column.index);
        let old_points = parse_number(stood);
        let equals = |points: f64| old_points.is_some_and(|old| (old - points).abs() < SAME_POINTS);
        if !matches!(stood, "" | "-") && !equals(points) {
            let conflict = GradeConflict {
                member: grade.member.clone(),
                stood: stood.to_owned(),
                ours: points,
            };
            let was_ours = earlier_grades
                .get(&MemberId(index))
                .and_then(|old| points_of(old))
                .is_some_and(equals);
            // A mark such as `EX` or `N/A` is no grade, and is never replaced.
            let may_replace =
                was_ours || (matches!(replacing, Replacing::All) && old_points.is_some());
            if !may_replace {
                filled.kept.push(conflict);
                continue;
            }
            filled.replaced.push(conflict);
        }
        filled.sheet.rows[entry.row].set(column.index, points.to_string());
        filled.written += 1;
    }
    Ok(filled)
}

fn assignment_name(book: &Gradebook) -> &str {
    book.assignment
        .as_ref()
        .map_or("", |assignment| &assignment.terms.name)
}

/// Returns a copy of the roster's sheet in which every row has the column.
fn with_column(roster: &Roster, column: &GradeColumn) -> Sheet {
    let mut sheet = roster.sheet.clone();
    if roster.lms().is_some() {
        // An importer takes the first row for the headings.
        sheet.titles.clear();
    } else {
        // The list goes back into Excel, which reads UTF-8 only after a byte order mark.
        sheet.needs_bom = true;
        sheet.headings.set(column.index, column.heading.clone());
    }
    let width = sheet.width();
    for row in sheet.rows.iter_mut().filter(|row| row.cells.len() < width) {
        row.cells.resize(width, String::new());
    }
    sheet
}

/// Returns the grades of the roster's students. Each one's id is the index of their entry.
fn grades_by_row<'a>(roster: &Roster, book: &'a Gradebook) -> HashMap<MemberId, &'a MemberGrade> {
    let by_member: HashMap<_, _> = book
        .grades()
        .iter()
        .map(|grade| (&grade.member, grade))
        .collect();
    let (_, ids) = join(roster, &book.people);
    let pairs = book.people.iter().zip(ids);
    pairs
        .filter_map(|(person, id)| Some((id, *by_member.get(&person.member)?)))
        .collect()
}
