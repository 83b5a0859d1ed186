//! What every kind of roster has: a row for each student, and a column for the grades.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::class::person::{Person, STUDENT_NUMBER_DIGITS};
use crate::files::sheet::Sheet;

/// A shorter login would be found in file names by chance.
const MIN_LOGIN_LENGTH: usize = 3;

/// One student's row.
pub struct RosterEntry {
    /// Its index among the sheet's rows.
    pub row: usize,
    pub person: Person,
    /// The cells that may name a group of theirs.
    pub groups: Vec<String>,
}

#[derive(Clone)]
pub struct GradeColumn {
    pub index: usize,
    pub heading: String,
    pub maximum: f64,
}

/// Adds what some further `columns` say of each student. A column in which no two students have the
/// same value holds logins or addresses. Any other may hold groups.
pub(super) fn add_details(entries: &mut [RosterEntry], sheet: &Sheet, columns: &[usize]) {
    for &column in columns {
        let cell = |entry: &RosterEntry| sheet.rows[entry.row].cell(column);
        let mut seen = HashSet::new();
        let is_personal = sheet.headings.heading(column) != "group"
            && entries
                .iter()
                .map(cell)
                .all(|text| text.is_empty() || seen.insert(text));

        for entry in entries.iter_mut() {
            let text = cell(entry);
            if is_personal && !text.contains(' ') {
                add_login(&mut entry.person, text);
            } else if !text.is_empty() {
                entry.groups.push(text.to_owned());
            }
        }
    }
}

/// Adds a login, or the part of an address before its `@`. Many schools use the student number.
pub(super) fn add_login(person: &mut Person, text: &str) {
    let login = text.split('@').next().unwrap_or(text);
    let is_number = STUDENT_NUMBER_DIGITS.contains(&login.len())
        && login.bytes().all(|byte| byte.is_ascii_digit());
    if is_number {
        person.number.get_or_insert_with(|| login.to_owned());
    } else if login.len() >= MIN_LOGIN_LENGTH && login.is_ascii() {
        person.other_names.push(login.to_owned());
    }
}

/// Adds the student number in a cell of an LMS's sheet. One that Excel has rounded is passed over,
/// since the LMS's own id tells who the student is.
pub(super) fn add_number(person: &mut Person, cell: &str) {
    if !is_rounded(cell)
        && let Some(number) = student_number(cell)
    {
        person.number = Some(number);
    }
}

/// Returns a student number in plain digits, without the marks that a spreadsheet may have added.
pub(super) fn student_number(cell: &str) -> Option<String> {
    let cell: String = cell.nfkc().collect();
    let bare = cell.trim_matches(['\'', '=', '"']).replace([',', ' '], "");
    let bare = match bare.split_once('.') {
        Some((whole, fraction))
            if fraction.len() < 3 && fraction.bytes().all(|byte| byte == b'0') =>
        {
            whole
        }
        _ => &bare,
    };
    bare.contains(char::is_alphanumeric)
        .then(|| bare.to_owned())
}

/// Returns whether Excel has turned a long number into one such as `2.02E+09`, or into `#####`.
pub(super) fn is_rounded(cell: &str) -> bool {
    cell.starts_with("##") || cell.to_lowercase().contains("e+")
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
