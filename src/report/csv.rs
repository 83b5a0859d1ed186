//! Writes the gradebook as a spreadsheet, with a row for each member and a score for each problem.

use std::collections::HashMap;

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::grid::{Grid, GridCell, GridRow, cell_text, not_graded, path_and_reason, star_legend};
use super::phrases::number;
use super::translate::{Translate, tr};
use super::{grades, phrases, term};
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::gradebook::roster::FilledRoster;
use crate::gradebook::{CourseTerm, Gradebook, SubmissionResult};
use crate::text::{clip, one_line};
use crate::verdict::Verdict;

/// Without it, Korean Excel reads the file as CP949.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A cell in Excel holds 32,767 UTF-16 units, and a character may take two.
const MAX_CELL_CHARACTERS: usize = 16_000;

const MAX_ERROR_WIDTH: usize = 200;

/// The id of each member in their LMS.
type LmsIds<'a> = HashMap<&'a str, &'a str>;

pub fn sheet(book: &Gradebook) -> String {
    let rows = match &book.term {
        Some(course_term) => term_rows(course_term),
        None => result_rows(book),
    };
    let bytes = write(&rows).expect("the rows are equally long, and go to memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn write(rows: &[Vec<String>]) -> csv::Result<Vec<u8>> {
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer
        .into_inner()
        .map_err(csv::IntoInnerError::into_error)?)
}

/// A score that is lacking is an empty cell, and the notes say why.
fn term_rows(course_term: &CourseTerm) -> Vec<Vec<String>> {
    let mut headings = term::headings(course_term);
    headings.push(tr!("notes", "비고"));
    let mut rows = vec![headings.iter().map(|heading| escape(heading)).collect()];
    for grade in &course_term.grades {
        let mut row = vec![
            escape(&grade.member),
            escape(grade.id.as_deref().unwrap_or_default()),
        ];
        let scores = course_term
            .assignments
            .iter()
            .map(|name| term::score_in(grade, name));
        for score in scores.chain([grade.total]) {
            row.push(score.map(number).unwrap_or_default());
        }
        row.push(escape(&term::remark(course_term, grade)));
        rows.push(row);
    }
    rows
}

/// Returns a roster with its grades. An LMS's own file keeps every other cell as it is, while a
/// plain list is opened in a spreadsheet, where no text may act as a formula.
pub fn filled_roster(roster: &FilledRoster) -> String {
    let mut sheet = roster.sheet.clone();
    if roster.lms.is_none() {
        let rows = sheet
            .titles
            .iter_mut()
            .chain([&mut sheet.headings])
            .chain(&mut sheet.rows);
        for cell in rows.flat_map(|row| &mut row.cells) {
            if cell.len() > 1 && cell.parse::<f64>().is_err() {
                *cell = escape(cell);
            }
        }
    }
    sheet.to_csv()
}

fn result_rows(book: &Gradebook) -> Vec<Vec<String>> {
    let grid = Grid::of(book);
    let legend = star_legend(book);
    let lms_ids: LmsIds = book
        .people
        .iter()
        .filter_map(|person| {
            Some((
                person.member.as_str(),
                person.lms_ids.values().next()?.as_str(),
            ))
        })
        .collect();
    let mut files_by_member: HashMap<&str, Vec<&Skipped>> = HashMap::new();
    for file in book.skipped.iter().filter(|file| file.handed_in) {
        // Release 1 did not save whose a skipped file is, and had a folder for each member.
        let folders = file
            .path
            .split('/')
            .filter(|_| file.member.is_none() && book.assignment.is_none());
        for member in file.owners().map(String::as_str).chain(folders) {
            files_by_member.entry(member).or_default().push(file);
        }
    }

    let mut rows = vec![headings(book, &grid, &lms_ids)];
    for row in &grid.rows {
        let files = row.member.and_then(|member| files_by_member.get(member));
        let notes = notes(
            row,
            &grid,
            book,
            legend.as_deref(),
            files.map_or(&[], Vec::as_slice),
        );
        rows.push(cells(row, &notes, book, &lms_ids));
    }
    rows
}

fn headings(book: &Gradebook, grid: &Grid, lms_ids: &LmsIds) -> Vec<String> {
    let member = tr!("member", "멤버");
    let mut after_problems = vec![
        tr!("solved", "해결"),
        tr!("total", "합계"),
        tr!("notes", "비고"),
    ];
    if !lms_ids.is_empty() {
        after_problems.push(tr!("lms id", "LMS ID"));
    }
    if book.assignment.is_some() {
        // The number of solved problems has its column already.
        let [_solved, others @ ..] = grades::headings();
        after_problems.extend(others);
        after_problems.push(tr!("id", "학번"));
    }

    let mut headings = vec![member.clone()];
    for problem in &grid.problems {
        // A problem may be called `total` or `grade`, and no two columns may have the same heading.
        let id = &problem.id;
        if *id == member || after_problems.contains(id) {
            headings.push(tr!("{id} (problem)", "{id} (문제)"));
        } else {
            headings.push(id.clone());
        }
    }
    headings.extend(after_problems);
    headings.iter().map(|heading| escape(heading)).collect()
}

fn cells(row: &GridRow, notes: &str, book: &Gradebook, lms_ids: &LmsIds) -> Vec<String> {
    let mut cells = vec![escape(&row.name())];
    cells.extend(row.cells.iter().map(score_cell));
    cells.push(row.solved().to_string());
    cells.push(number(row.results().filter_map(score).sum()));
    cells.push(escape(notes));

    if !lms_ids.is_empty() {
        let id = row.member.and_then(|member| lms_ids.get(member).copied());
        cells.push(escape(id.unwrap_or_default()));
    }
    if book.assignment.is_some() {
        // An unknown grade is an empty cell here, and not a question mark.
        let [_solved, others @ ..] = row.grade.map(grades::figures).unwrap_or_default();
        cells.extend(others.map(|figure| figure.replace('?', "")));
        let id = row.grade.and_then(|grade| grade.id.as_deref());
        cells.push(escape(id.unwrap_or_default()));
    }
    cells
}

fn score_cell(cell: &GridCell) -> String {
    let Some(result) = cell.result() else {
        return String::new();
    };
    match score(result) {
        Some(score) => number(score),
        None => Verdict::Je.code().to_owned(),
    }
}

/// Returns a result's score. There is none after a judge error, since a number would put the
/// grader's fault into somebody's grade.
fn score(result: &SubmissionResult) -> Option<f64> {
    (!result.has_judge_error()).then(|| result.points.unwrap_or(result.score))
}

/// Returns what the numbers in a row do not say.
fn notes(
    row: &GridRow,
    grid: &Grid,
    book: &Gradebook,
    legend: Option<&str>,
    skipped: &[&Skipped],
) -> String {
    let mut notes = Vec::new();
    if let Some(first) = book.errors.first() {
        notes.push(error_note(first, book.errors.len()));
    }
    if let Some(legend) = legend
        && row.results().any(SubmissionResult::is_weak_pass)
    {
        notes.push(legend.to_owned());
    }

    for result in row.results() {
        // Measured times are left out, so that a second run gives the same file.
        let mut parts = vec![cell_text(result)];
        parts.extend(phrases::remarks_where(result, |note| !note.is_timed()));
        if parts != [Verdict::Ac.code()] {
            notes.push(format!("{}: {}", result.problem, parts.join(", ")));
        }
    }

    // With a grade, the assignment's remarks name these files.
    let mut paths_in_cells = Vec::new();
    for (problem, cell) in grid.problems.iter().zip(&row.cells) {
        if let GridCell::Ungraded(file) = cell {
            paths_in_cells.push(&file.path);
            if row.grade.is_none() {
                let reason = path_and_reason(file);
                notes.push(format!("{}: {} ({reason})", problem.id, not_graded()));
            }
        }
    }
    if let Some(assignment) = &book.assignment {
        notes.extend(grades::remarks(assignment, row));
    }

    for file in skipped {
        if !paths_in_cells.contains(&&file.path) {
            let path = &file.path;
            let why = file.code.translate();
            notes.push(tr!("skipped {path} ({why})", "건너뜀: {path} ({why})"));
        }
    }
    notes.join("; ")
}

fn error_note(first: &Diagnostic, count: usize) -> String {
    let path = first.path.display();
    let cause = clip(&first.why.translate(), 1, MAX_ERROR_WIDTH);
    tr!(
        "grading is incomplete (error 1 of {count}: {path}: {cause})",
        "채점이 끝나지 않았습니다(오류 {count}개 중 첫째: {path}: {cause})"
    )
}

/// Returns text that fits in a cell, and that no spreadsheet takes for a formula.
fn escape(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let mut text = one_line(text);
    if text.len() > MAX_CELL_CHARACTERS {
        text = clip(&text, 1, MAX_CELL_CHARACTERS);
    }
    if is_formula { format!("'{text}") } else { text }
}
