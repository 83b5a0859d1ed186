//! Reads Canvas's gradebook, which has a column for each of a course's assignments.

use super::entry::{self, GradeColumn, RosterEntry, parse_number};
use crate::class::lms::Lms;
use crate::class::person::Person;
use crate::files::sheet::{Row, Sheet};
use crate::message::{self, Message};
use crate::text::names::letters_of;

pub fn starts(rows: &[Row]) -> bool {
    let headings = &rows[0];
    let has_canvas_column = !assignments(headings).is_empty()
        || headings.column_headed("sisuserid sisloginid").is_some();
    id_column(headings).is_some()
        && headings.column_headed("section").is_some()
        && has_canvas_column
}

/// One or two columns of names come before the `ID` column.
fn id_column(headings: &Row) -> Option<usize> {
    (1..=2).find(|&column| headings.cell(column) == "ID")
}

pub fn entries(sheet: &Sheet) -> Vec<RosterEntry> {
    let headings = &sheet.headings;
    let id_column = id_column(headings).unwrap_or(1);
    let number_column = headings.column_headed("sisuserid");

    let mut entries = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let id = row.cell(id_column);
        if id.is_empty() {
            continue;
        }
        let name_parts: Vec<_> = (0..id_column).map(|column| row.cell(column)).collect();
        let mut person = Person::written(&name_parts.join(", ")).in_lms(Lms::Canvas, id);
        if let Some(column) = number_column {
            entry::add_number(&mut person, row.cell(column));
        }
        entries.push(RosterEntry {
            row: index,
            person,
            groups: Vec::new(),
        });
    }

    let details: Vec<usize> = ["sisloginid", "group"]
        .iter()
        .filter_map(|wanted| headings.column_headed(wanted))
        .collect();
    entry::add_details(&mut entries, sheet, &details);
    entries
}

/// Returns the column with the assignment's title or number, or else the only one.
pub fn column_for(sheet: &Sheet, name: &str) -> Result<GradeColumn, Message> {
    let all = assignments(&sheet.headings);
    let matching: Vec<_> = all.iter().filter(|other| other.is_called(name)).collect();
    let chosen = match (&matching[..], &all[..]) {
        (&[only], _) | ([], [only]) => only,
        _ => {
            let headings: Vec<_> = all.iter().map(|other| other.heading).collect();
            return Err(message::roster_column_unclear(name, headings.join(", ")));
        }
    };

    // The maximum is in a row between the headings and the first student.
    let id_column = id_column(&sheet.headings).unwrap_or(1);
    let maximum = sheet
        .rows
        .iter()
        .take_while(|row| row.cell(id_column).is_empty())
        .find_map(|row| parse_number(row.cell(chosen.column)))
        .filter(|maximum| *maximum > 0.0)
        .ok_or_else(message::roster_lacks_maximum)?;
    Ok(GradeColumn {
        index: chosen.column,
        heading: chosen.heading.to_owned(),
        maximum,
    })
}

/// A column with a heading such as `Homework 1 (4567)`.
struct CanvasAssignment<'a> {
    column: usize,
    heading: &'a str,
    title: &'a str,
    id: &'a str,
}

impl CanvasAssignment<'_> {
    fn is_called(&self, name: &str) -> bool {
        let letters = letters_of(name);
        [self.title, self.id, self.heading]
            .into_iter()
            .any(|text| letters_of(text) == letters)
    }
}

fn assignments(headings: &Row) -> Vec<CanvasAssignment<'_>> {
    let mut assignments = Vec::new();
    for column in 0..headings.cells.len() {
        let heading = headings.cell(column);
        if let Some(unclosed) = heading.strip_suffix(')')
            && let Some((title, id)) = unclosed.rsplit_once(" (")
            && id.parse::<u64>().is_ok()
        {
            assignments.push(CanvasAssignment {
                column,
                heading,
                title,
                id,
            });
        }
    }
    assignments
}
