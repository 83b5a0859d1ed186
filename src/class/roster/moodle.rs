//! Reads Moodle's grading worksheet, which is for one assignment.
//!
//! Its headings are in the teacher's language, so its columns are recognised by their order and
//! their values wherever that is possible.

use jiff::civil::DateTime;

use super::entry::{self, GradeColumn, RosterEntry, parse_number};
use super::list::NUMBER_HEADINGS;
use crate::class::lms::Lms;
use crate::class::person::Person;
use crate::files::sheet::{Row, Sheet};
use crate::message::{self, Message};
use crate::text::local_time;

/// The headings of a student's own deadline, and of the two other dates that come with it.
const DUE_HEADINGS: &str = "duedate 마감일시 마감일 종료일시 fälligkeitsdatum abgabetermin datederemise \
    fechadeentrega datadeentrega termineconsegne uitersteinleverdatum 終了日時 截止时间 到期日期";
const OTHER_DATE_HEADINGS: [&str; 2] = [
    "allowsubmissionsfrom 제출시작일 시작일시",
    "cutoffdate 최종마감일 제출차단",
];

/// A status starts with one of these words if the student has not pressed "Submit".
const DRAFT_WORDS: [&str; 10] = [
    "draft",
    "초안",
    "entwurf",
    "brouillon",
    "borrador",
    "rascunho",
    "bozza",
    "concept",
    "下書き",
    "草稿",
];

pub struct Worksheet {
    pub grade_column: GradeColumn,
    /// The column that says when each submission was last changed.
    time_column: Option<usize>,
    due_column: Option<usize>,
    /// The columns that may hold a status with an extension, or a date of a kind that we do not know.
    other_columns: Vec<usize>,
}

/// What the worksheet says of one student's hand-in.
#[derive(Default)]
pub struct HandInFacts<'a> {
    /// The text of its time, if there is a hand-in.
    pub time: Option<&'a str>,
    pub is_draft: bool,
    /// Their extension and their own deadline.
    pub deadlines: Vec<DateTime>,
    /// The dates that may be a deadline of theirs, each with its time if that can be read.
    pub unclear_dates: Vec<(&'a str, Option<DateTime>)>,
}

/// Returns whether the rows are headings and then a student such as `Participant 123`.
pub fn starts(rows: &[Row]) -> bool {
    const MIN_COLUMNS: usize = 5;
    let [headings, first, ..] = rows else {
        return false;
    };
    let filled = (0..headings.cells.len()).filter(|&column| !headings.cell(column).is_empty());
    filled.count() >= MIN_COLUMNS
        && headings.column_headed(NUMBER_HEADINGS) != Some(0)
        && participant(headings).is_none()
        && participant(first).is_some()
}

fn participant(row: &Row) -> Option<&str> {
    let identifier = row.cell(0);
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = &identifier[word.len()..];
    let is_word = word.trim().chars().count() > 1 && word.trim().chars().all(char::is_alphabetic);
    (is_word && !id.is_empty()).then_some(id)
}

impl Worksheet {
    pub fn of(sheet: &Sheet) -> Result<Self, Message> {
        if let Some(stray) = sheet.rows.iter().find(|row| participant(row).is_none()) {
            return Err(message::not_a_participant(stray.line));
        }
        let grade_column = (3..sheet.width())
            .rev()
            .find_map(|column| grade_before(sheet, column))
            .ok_or_else(message::roster_lacks_maximum)?;

        let headings = &sheet.headings;
        let time_column = time_column(sheet, grade_column.index);
        let due_column = headings.column_headed(DUE_HEADINGS);
        let mut known = OTHER_DATE_HEADINGS
            .map(|wanted| headings.column_headed(wanted))
            .to_vec();
        known.push(due_column);
        let other_columns = (1..time_column.unwrap_or(grade_column.index))
            .filter(|column| !known.contains(&Some(*column)))
            .collect();
        Ok(Self {
            grade_column,
            time_column,
            due_column,
            other_columns,
        })
    }

    pub fn entries(&self, sheet: &Sheet) -> Vec<RosterEntry> {
        // Under blind marking there are no names, and the second column holds the status.
        let is_blind = self.grade_column.index == 2 && sheet.headings.heading(1) != "fullname";
        let number_column = sheet.headings.column_headed(NUMBER_HEADINGS);

        let mut entries = Vec::new();
        for (index, row) in sheet.rows.iter().enumerate() {
            let name = row.cell(if is_blind { 0 } else { 1 });
            let id = participant(row).unwrap_or_default();
            let mut person = Person::written(name).in_lms(Lms::Moodle, id);
            if let Some(column) = number_column {
                entry::add_number(&mut person, row.cell(column));
            }
            entries.push(RosterEntry {
                row: index,
                person,
                groups: Vec::new(),
            });
        }

        let details: Vec<usize> = (2..self.grade_column.index)
            .filter(|&column| Some(column) != number_column)
            .collect();
        entry::add_details(&mut entries, sheet, &details);
        entries
    }

    pub fn facts<'a>(&self, row: &'a Row) -> HandInFacts<'a> {
        let mut facts = HandInFacts::default();
        if let Some(column) = self.time_column {
            facts.time = Some(row.cell(column)).filter(|text| !matches!(*text, "" | "-"));
        }
        if let Some(column) = self.due_column
            && !matches!(row.cell(column), "" | "-")
        {
            facts.add_deadline(row.cell(column));
        }

        for &column in &self.other_columns {
            let text = row.cell(column);
            let lower_case = text.to_lowercase();
            facts.is_draft |= DRAFT_WORDS.iter().any(|word| {
                lower_case
                    .strip_prefix(word)
                    .is_some_and(|rest| rest.trim_start().starts_with(['(', '（']))
            });

            // Moodle joins the parts of a status with dashes, and only an extension has a date.
            let mut parts = text.split(" - ");
            let first = parts.next().unwrap_or_default();
            if local_time::is_mentioned(first) {
                facts.unclear_dates.push((first, local_time::parse(first)));
            }
            for part in parts.filter(|part| local_time::is_mentioned(part)) {
                facts.add_deadline(part);
            }
        }
        facts
    }
}

impl<'a> HandInFacts<'a> {
    fn add_deadline(&mut self, text: &'a str) {
        match local_time::parse(text) {
            Some(time) => self.deadlines.push(time),
            None => self.unclear_dates.push((text, None)),
        }
    }
}

/// Returns the grade column, if `column` holds the maximum grade.
///
/// The maximum is the same in every row. The grade comes before it. After it comes a word that says
/// whether the grade can be changed.
fn grade_before(sheet: &Sheet, column: usize) -> Option<GradeColumn> {
    let maximum =
        parse_number(sheet.rows.first()?.cell(column)).filter(|maximum| *maximum > 0.0)?;
    let is_last_column = column + 1 == sheet.width();

    let every_row_fits = sheet.rows.iter().all(|row| {
        let before = row.cell(column - 1);
        let after = row.cell(column + 1);
        let follows_grade = matches!(before, "" | "-") || parse_number(before).is_some();
        let precedes_word = parse_number(after).is_none() && (!after.is_empty() || is_last_column);
        parse_number(row.cell(column)) == Some(maximum) && follows_grade && precedes_word
    });
    every_row_fits.then(|| GradeColumn {
        index: column - 1,
        heading: sheet.headings.cell(column - 1).to_owned(),
        maximum,
    })
}

fn time_column(sheet: &Sheet, grade_column: usize) -> Option<usize> {
    // The headings of both "last modified" columns say in brackets what was modified, and the
    // submission's comes first. A student's own dates may come before them.
    let has_bracket = |column: &usize| sheet.headings.cell(*column).contains(['(', '（']);
    if let Some(column) = (grade_column + 2..sheet.width()).find(has_bracket) {
        return Some(column);
    }

    // Without brackets, trust the usual position if it is among the last three columns.
    let usual_column = grade_column + 3;
    let is_near_end = (usual_column + 1..=usual_column + 3).contains(&sheet.width());
    is_near_end.then_some(usual_column)
}
