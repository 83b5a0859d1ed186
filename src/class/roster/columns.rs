//! Tells which LMS made a sheet, and which of its columns hold what.
//!
//! Moodle's headings are in the teacher's language, so its columns are known by their order and their values.

use super::sheet::Sheet;
use crate::class::lms::Lms;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub struct RosterLayout {
    pub lms: Lms,
    pub entries: Vec<RosterEntry>,
    /// How many columns from the left say who a student is.
    pub identity: usize,
    /// The column with the time of each hand-in.
    pub time: Option<usize>,
    /// Moodle's sheet is for one assignment, and Canvas's for all.
    grade: Option<GradeColumn>,
}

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

/// Reads a number such as `100.00`, `100,00` or `1,000.00`.
pub fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let digits = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    digits
        .parse()
        .ok()
        .filter(|_| cell.starts_with(|c: char| c.is_ascii_digit()))
}

/// Returns the title and the number in a heading such as `Homework 1 (4567)`.
fn title_and_id(heading: &str) -> Option<(&str, &str)> {
    heading
        .strip_suffix(')')?
        .rsplit_once(" (")
        .filter(|(_, id)| id.parse::<u64>().is_ok())
}

impl RosterLayout {
    pub fn of(sheet: &Sheet) -> Result<Self, Message> {
        let layout = match (1..3).find(|&column| sheet.cell(0, column) == "ID") {
            Some(id)
                if sheet.cell(sheet.rows.len() - 1, id).parse::<u64>().is_ok()
                    || sheet.cell(0, 0) == "Student" =>
            {
                Self::of_canvas(sheet, id)
            }
            _ => Self::of_moodle(sheet)?,
        };
        if layout.entries.is_empty() {
            Err(message::not_a_roster())
        } else {
            Ok(layout)
        }
    }

    fn of_canvas(sheet: &Sheet, id: usize) -> Self {
        let entry = |row| {
            let name = Vec::from_iter((0..id).map(|column| sheet.cell(row, column))).join(", ");
            RosterEntry {
                row,
                id: sheet.cell(row, id).to_owned(),
                name: names::nfc(&name),
            }
        };
        let entries = (1..sheet.rows.len())
            .map(entry)
            .filter(|entry| !entry.id.is_empty())
            .collect();
        let identity =
            (id..sheet.width()).find(|&column| title_and_id(sheet.cell(0, column)).is_some());
        Self {
            lms: Lms::Canvas,
            entries,
            identity: identity.unwrap_or(id + 1),
            time: None,
            grade: None,
        }
    }

    fn of_moodle(sheet: &Sheet) -> Result<Self, Message> {
        let rows = (1..sheet.rows.len())
            .filter(|&row| (0..sheet.width()).any(|at| !sheet.cell(row, at).is_empty()));
        let entry = |row| {
            let identifier = sheet.cell(row, 0);
            let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
            let id = identifier[word.len()..].to_owned();
            (!word.is_empty() && !id.is_empty()).then(|| RosterEntry {
                row,
                id,
                name: names::nfc(sheet.cell(row, 1)),
            })
        };
        let mut entries: Vec<_> = rows
            .map(entry)
            .collect::<Option<_>>()
            .ok_or_else(message::not_a_roster)?;
        let first = entries.first().ok_or_else(message::not_a_roster)?.row;
        // The maximum is the same in every row. The grade is before it, and after it whether that can be changed.
        let grade_before = |column: usize| {
            let maximum = number(sheet.cell(first, column)).filter(|most| *most > 0.0)?;
            let fits = |row| {
                let [grade, most, next] =
                    [column - 1, column, column + 1].map(|at| sheet.cell(row, at));
                let is_word =
                    number(next).is_none() && (!next.is_empty() || column + 1 == sheet.width());
                number(most) == Some(maximum)
                    && (["", "-"].contains(&grade) || number(grade).is_some())
                    && is_word
            };
            entries
                .iter()
                .all(|entry| fits(entry.row))
                .then_some(GradeColumn {
                    index: column - 1,
                    maximum,
                })
        };
        let grade = (3..sheet.width())
            .rev()
            .find_map(grade_before)
            .ok_or_else(message::roster_lacks_maximum)?;
        // Under blind marking there are no names, and the status comes second.
        if grade.index == 2
            && entries.len() > 2
            && entries
                .iter()
                .filter(|it| it.name == entries[0].name)
                .count()
                > 1
        {
            entries
                .iter_mut()
                .for_each(|entry| entry.name = names::nfc(sheet.cell(entry.row, 0)));
        }
        // Both times of change say in brackets what changed. A student's own dates may come before them.
        let time = (grade.index + 2..sheet.width())
            .find(|&column| sheet.cell(0, column).contains(['(', '（']));
        let time = time.or(Some(grade.index + 3)
            .filter(|column| (column + 1..=column + 3).contains(&sheet.width())));
        Ok(Self {
            lms: Lms::Moodle,
            entries,
            identity: grade.index,
            time,
            grade: Some(grade),
        })
    }

    /// Returns the column for an assignment's grades: in Canvas that of its title or number, or else the only one.
    pub fn column_for(&self, sheet: &Sheet, assignment: &str) -> Result<GradeColumn, Message> {
        if let Some(grade) = self.grade {
            return Ok(grade);
        }
        let all: Vec<_> = (0..sheet.width())
            .filter_map(|at| Some((at, title_and_id(sheet.cell(0, at))?)))
            .collect();
        let is_named = |(at, (title, id)): &&(usize, (&str, &str))| {
            [*title, *id, sheet.cell(0, *at)]
                .map(names::letters_of)
                .contains(&names::letters_of(assignment))
        };
        let named: Vec<_> = all.iter().filter(is_named).copied().collect();
        let (([(index, _)], _) | ([], [(index, _)])) = (&named[..], &all[..]) else {
            let headings: Vec<_> = all.iter().map(|(at, _)| sheet.cell(0, *at)).collect();
            return Err(message::roster_column_unclear(
                assignment,
                headings.join(", "),
            ));
        };
        let above = 1..self.entries.first().map_or(0, |entry| entry.row);
        let maximum = above
            .into_iter()
            .find_map(|row| number(sheet.cell(row, *index)))
            .filter(|most| *most > 0.0);
        Ok(GradeColumn {
            index: *index,
            maximum: maximum.ok_or_else(message::roster_lacks_maximum)?,
        })
    }
}
