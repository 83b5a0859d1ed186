//! Reads an assignment's exceptions from a sheet, which has a column for each key.

use std::collections::HashMap;
use std::path::Path;

use super::exception::{self, Exception, parse_percent, parse_points};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::sheet::{MAX_SHEET_SIZE, Row, Sheet};
use crate::message::{self, Message};
use crate::moment::Moment;
use crate::text::units::show_size;
use crate::text::{local_time, names};

const MAX_FAULTS: usize = 10;

/// Each key, with the headings that stand for it. A student number or a name gives the member.
const KEYS: [(&str, &str); 11] = [
    ("member", "member 멤버 학생"),
    ("number", "학번 id studentid studentnumber"),
    ("name", "name 이름 성명"),
    ("problem", "problem 문제"),
    ("due", "due 마감"),
    ("score", "score 점수"),
    ("reason", "reason 사유 이유"),
    ("file", "file 파일"),
    ("with", "with 짝"),
    ("handed_in", "handedin 제출시각"),
    ("adjust", "adjust 가감점"),
];

/// The column of each key that the sheet has.
type Columns = HashMap<&'static str, usize>;

/// Reads the sheet that `name` leads to from `root`. A time with no offset is in the zone of `due`.
pub fn read(root: &Path, name: &str, due: Option<Moment>) -> Result<Vec<Exception>, Diagnostics> {
    let path = root.join(name.replace('\\', "/"));
    let fault = |why| Diagnostic::new(&path, why);
    let unreadable = |error| vec![Diagnostic::unreadable(&path, error)];

    let content = Blob::from(path.clone());
    if content.len().map_err(unreadable)? > MAX_SHEET_SIZE {
        return Err(vec![fault(message::file_too_large(show_size(
            MAX_SHEET_SIZE,
        )))]);
    }
    let bytes = content.read().map_err(unreadable)?;
    if crate::text::decode(&bytes).trim().is_empty() {
        return Ok(Vec::new());
    }
    let sheet = Sheet::find(&bytes, |rows| columns_of(&rows[0]).len() > 1)
        .and_then(|sheet| sheet.ok_or_else(message::not_a_sheet_of_exceptions))
        .map_err(|why| vec![fault(why)])?;

    let reader = SheetReader {
        columns: columns_of(&sheet.headings),
        sheet: &sheet,
        due,
    };
    let mut exceptions = Vec::new();
    let mut faults = Vec::new();
    for row in &sheet.rows {
        match reader.exception_in(row) {
            Ok(exception) => exceptions.push(Exception {
                place: Some((name.to_owned(), row.line)),
                ..exception
            }),
            Err(why) if faults.len() < MAX_FAULTS => {
                faults.push(fault(why).at_line(Some(row.line)))
            }
            Err(_) => {}
        }
    }
    if faults.is_empty() {
        Ok(exceptions)
    } else {
        Err(faults)
    }
}

fn columns_of(headings: &Row) -> Columns {
    KEYS.iter()
        .filter_map(|&(key, wanted)| Some((key, headings.column_headed(wanted)?)))
        .collect()
}

struct SheetReader<'a> {
    sheet: &'a Sheet,
    columns: Columns,
    due: Option<Moment>,
}

impl SheetReader<'_> {
    fn exception_in(&self, row: &Row) -> Result<Exception, Message> {
        self.check_no_cell_is_ignored(row)?;
        let cell = |key: &str| {
            let text = row.cell(*self.columns.get(key)?);
            (!matches!(text, "" | "-")).then(|| names::nfc(text))
        };
        // With both a number and a name, the two have to be one person's.
        let number_and_name: Vec<_> = ["number", "name"].into_iter().filter_map(cell).collect();
        let member = cell("member").unwrap_or_else(|| number_and_name.join(" "));
        exception::check_keys(|key| match key {
            "member" => !member.is_empty(),
            _ => cell(key).is_some(),
        })?;

        let time = |key| cell(key).map(|typed| self.parse_time(&typed)).transpose();
        Ok(Exception {
            member,
            problem: cell("problem"),
            due: time("due")?,
            score: cell("score")
                .map(|typed| self.parse_score(&typed))
                .transpose()?,
            reason: cell("reason").ok_or_else(message::reason_is_missing)?,
            file: cell("file"),
            partner: cell("with"),
            handed_in: time("handed_in")?,
            adjust: cell("adjust")
                .map(|typed| parse_points(&typed))
                .transpose()?,
            place: None,
        })
    }

    /// Fails if a row has something under a heading that is no key. It may be a misspelled one.
    fn check_no_cell_is_ignored(&self, row: &Row) -> Result<(), Message> {
        let is_known = |column: usize| self.columns.values().any(|known| *known == column);
        let Some(column) =
            (0..row.cells.len()).find(|&column| !is_known(column) && !row.cell(column).is_empty())
        else {
            return Ok(());
        };
        let keys = KEYS
            .map(|(key, _)| key)
            .into_iter()
            .filter(|key| !["number", "name"].contains(key));
        let keys: Vec<&str> = keys.collect();
        let heading = self.sheet.headings.cell(column);
        Err(message::unknown_column(
            row.cell(column),
            heading,
            keys.join(", "),
        ))
    }

    fn parse_time(&self, typed: &str) -> Result<Moment, Message> {
        let due = self.due.ok_or_else(message::needs_deadline)?;
        exception::parse_time_with_offset(typed)
            .or_else(|| due.at_clock(local_time::parse(typed)?))
            .ok_or_else(|| message::not_a_time_in_sheet(typed))
    }

    fn parse_score(&self, typed: &str) -> Result<f64, Message> {
        let score = parse_percent(typed)?;
        // A workbook stores 80% as 0.8.
        if self.sheet.is_workbook && score > 0.0 && score <= 1.0 && !typed.ends_with('점') {
            return Err(message::score_may_be_a_share(typed));
        }
        Ok(score)
    }
}
