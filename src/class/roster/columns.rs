//! Tells which LMS made a sheet, and which of its columns hold what.
//!
//! Moodle's headings are in the teacher's language, so its columns are recognised by their order
//! and their values.

use super::sheet::Sheet;
use crate::class::lms::Lms;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub struct RosterLayout {
    pub lms: Lms,
    pub entries: Vec<RosterEntry>,
    /// How many columns, from the left, say who a student is.
    pub identity_columns: usize,
    /// The column with the time of each submission.
    pub time_column: Option<usize>,
    /// Only Moodle's sheet has this. It is for one assignment, while Canvas's is for all of them.
    grade_column: Option<GradeColumn>,
}

/// One student's row.
pub struct RosterEntry {
    pub row: usize,
    pub id: String,
    pub name: String,
}

#[derive(Clone, Copy)]
pub struct GradeColumn {
    pub index: usize,
    pub maximum: f64,
}

impl RosterLayout {
    pub fn detect(sheet: &Sheet) -> Result<Self, Message> {
        let layout = match canvas_id_column(sheet) {
            Some(id_column) => Self::of_canvas(sheet, id_column),
            None => Self::of_moodle(sheet)?,
        };
        if layout.entries.is_empty() {
            return Err(message::not_a_roster());
        }
        Ok(layout)
    }

    fn of_canvas(sheet: &Sheet, id_column: usize) -> Self {
        let mut entries = Vec::new();
        for row in 1..sheet.rows.len() {
            let id = sheet.cell(row, id_column);
            if id.is_empty() {
                continue;
            }
            let name_parts: Vec<_> = (0..id_column)
                .map(|column| sheet.cell(row, column))
                .collect();
            entries.push(RosterEntry {
                row,
                id: id.to_owned(),
                name: names::nfc(&name_parts.join(", ")),
            });
        }

        let first_assignment = (id_column..sheet.width())
            .find(|&column| CanvasAssignment::at(sheet, column).is_some());
        Self {
            lms: Lms::Canvas,
            entries,
            identity_columns: first_assignment.unwrap_or(id_column + 1),
            time_column: None,
            grade_column: None,
        }
    }

    fn of_moodle(sheet: &Sheet) -> Result<Self, Message> {
        let mut entries = Vec::new();
        for row in 1..sheet.rows.len() {
            let is_blank = (0..sheet.width()).all(|column| sheet.cell(row, column).is_empty());
            if !is_blank {
                entries.push(moodle_entry(sheet, row).ok_or_else(message::not_a_roster)?);
            }
        }
        if entries.is_empty() {
            return Err(message::not_a_roster());
        }

        let grade_column = (3..sheet.width())
            .rev()
            .find_map(|column| moodle_grade_before(sheet, &entries, column))
            .ok_or_else(message::roster_lacks_maximum)?;

        // Under blind marking there are no names, and the second column holds a status that
        // repeats. The identifier then serves as the name.
        let first_name_repeats = entries[1..]
            .iter()
            .any(|entry| entry.name == entries[0].name);
        if grade_column.index == 2 && entries.len() > 2 && first_name_repeats {
            for entry in &mut entries {
                entry.name = names::nfc(sheet.cell(entry.row, 0));
            }
        }

        Ok(Self {
            lms: Lms::Moodle,
            entries,
            identity_columns: grade_column.index,
            time_column: moodle_time_column(sheet, grade_column.index),
            grade_column: Some(grade_column),
        })
    }

    /// Returns the column for an assignment's grades. In Canvas's sheet, that is the one with the
    /// assignment's title or number, or else the only one.
    pub fn column_for(&self, sheet: &Sheet, assignment: &str) -> Result<GradeColumn, Message> {
        if let Some(grade_column) = self.grade_column {
            return Ok(grade_column);
        }

        let all: Vec<_> = (0..sheet.width())
            .filter_map(|column| CanvasAssignment::at(sheet, column))
            .collect();
        let matching: Vec<_> = all
            .iter()
            .filter(|candidate| candidate.is_called(assignment))
            .collect();
        let index = match matching[..] {
            [only] => only.column,
            [] if all.len() == 1 => all[0].column,
            _ => {
                let headings: Vec<_> = all.iter().map(|candidate| candidate.heading).collect();
                return Err(message::roster_column_unclear(
                    assignment,
                    headings.join(", "),
                ));
            }
        };

        // The maximum is in a row between the headings and the first student.
        let first_student_row = self.entries.first().map_or(0, |entry| entry.row);
        let maximum = (1..first_student_row)
            .find_map(|row| parse_number(sheet.cell(row, index)))
            .filter(|maximum| *maximum > 0.0)
            .ok_or_else(message::roster_lacks_maximum)?;
        Ok(GradeColumn { index, maximum })
    }
}

/// A column of Canvas's sheet with a heading such as `Homework 1 (4567)`.
struct CanvasAssignment<'a> {
    column: usize,
    heading: &'a str,
    title: &'a str,
    id: &'a str,
}

impl<'a> CanvasAssignment<'a> {
    fn at(sheet: &'a Sheet, column: usize) -> Option<Self> {
        let heading = sheet.cell(0, column);
        let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
        id.parse::<u64>().is_ok().then_some(Self {
            column,
            heading,
            title,
            id,
        })
    }

    fn is_called(&self, name: &str) -> bool {
        let letters = names::letters_of(name);
        [self.title, self.id, self.heading]
            .into_iter()
            .any(|text| names::letters_of(text) == letters)
    }
}

/// Returns the `ID` column if the sheet is Canvas's. One or two columns of names come before it.
fn canvas_id_column(sheet: &Sheet) -> Option<usize> {
    let column = (1..=2).find(|&column| sheet.cell(0, column) == "ID")?;
    let last_id = sheet.cell(sheet.rows.len() - 1, column);
    let is_canvas = last_id.parse::<u64>().is_ok() || sheet.cell(0, 0) == "Student";
    is_canvas.then_some(column)
}

/// Reads a row of Moodle's sheet, which starts with an identifier such as `Participant 123`.
fn moodle_entry(sheet: &Sheet, row: usize) -> Option<RosterEntry> {
    let identifier = sheet.cell(row, 0);
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = &identifier[word.len()..];
    if word.is_empty() || id.is_empty() {
        return None;
    }
    Some(RosterEntry {
        row,
        id: id.to_owned(),
        name: names::nfc(sheet.cell(row, 1)),
    })
}

/// Returns the grade column, if `column` holds the maximum grade.
///
/// The maximum is the same in every row. The grade comes before it. After it comes a word that says
/// whether the grade can be changed.
fn moodle_grade_before(
    sheet: &Sheet,
    entries: &[RosterEntry],
    column: usize,
) -> Option<GradeColumn> {
    let maximum =
        parse_number(sheet.cell(entries.first()?.row, column)).filter(|maximum| *maximum > 0.0)?;
    let is_last_column = column + 1 == sheet.width();

    let every_row_fits = entries.iter().all(|entry| {
        let before = sheet.cell(entry.row, column - 1);
        let after = sheet.cell(entry.row, column + 1);
        let follows_grade = matches!(before, "" | "-") || parse_number(before).is_some();
        let precedes_word = parse_number(after).is_none() && (!after.is_empty() || is_last_column);
        parse_number(sheet.cell(entry.row, column)) == Some(maximum)
            && follows_grade
            && precedes_word
    });
    every_row_fits.then_some(GradeColumn {
        index: column - 1,
        maximum,
    })
}

/// Returns the column that says when each submission was last changed.
fn moodle_time_column(sheet: &Sheet, grade_column: usize) -> Option<usize> {
    // The headings of both "last modified" columns say in brackets what was modified, and the
    // submission's comes first. A student's own dates may come before them.
    let has_bracket = |column: &usize| sheet.cell(0, *column).contains(['(', '（']);
    if let Some(column) = (grade_column + 2..sheet.width()).find(has_bracket) {
        return Some(column);
    }

    // Without brackets, trust the usual position if it is among the last three columns.
    let usual_column = grade_column + 3;
    let is_near_end = (usual_column + 1..=usual_column + 3).contains(&sheet.width());
    is_near_end.then_some(usual_column)
}

/// Reads a number such as `100.00`, `100,00` or `1,000.00`.
pub fn parse_number(cell: &str) -> Option<f64> {
    if !cell.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let whole = whole.replace(['.', ','], "");
    format!("{whole}.{fraction}").parse().ok()
}
