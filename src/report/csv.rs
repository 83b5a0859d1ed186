//! The gradebook as a spreadsheet: a row for each member, a score for each problem.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::facts::{self, number};
use super::grid::{Grid, Row, cell_text, star_legend};
use crate::base::text::{clip, one_line};
use crate::base::verdict::Verdict;
use crate::report::words::{Worded, tr};
use crate::results::{Gradebook, SubmissionResult};

/// Without it, Korean Excel reads the file as CP949.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A cell of Excel holds 32,767 UTF-16 units.
const CELL_CHARACTERS: usize = 16_000;

pub fn sheet(book: &Gradebook) -> String {
    let bytes = write(book).expect("the rows are equally long, and go to memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn write(book: &Gradebook) -> csv::Result<Vec<u8>> {
    let grid = Grid::of(book);
    let legend = star_legend(book);
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let ids = grid.problems.iter().map(|problem| problem.id.clone());
    let last = [tr!("solved", "해결"), tr!("total", "합계"), tr!("notes", "비고")];
    writer.write_record([tr!("member", "멤버")].into_iter().chain(ids).chain(last).map(|title| text(&title)))?;
    for row in &grid.rows {
        let cell = |cell: &Option<&SubmissionResult>| match cell {
            Some(graded) => score(graded).map_or_else(|| Verdict::Je.code().to_owned(), number),
            None => String::new(),
        };
        let total = row.cells.iter().flatten().copied().filter_map(score).sum();
        let last = [row.solved().to_string(), number(total), text(&notes(row, book, legend.as_deref()))];
        writer.write_record([text(&row.name())].into_iter().chain(row.cells.iter().map(cell)).chain(last))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Returns a result's score, or `None` after a judge error, where a number would put the grader's fault into somebody's
/// grade.
fn score(graded: &SubmissionResult) -> Option<f64> {
    (!graded.has_judge_error()).then(|| graded.points.unwrap_or(graded.score))
}

/// Returns what the numbers of a row do not say.
fn notes(row: &Row, book: &Gradebook, legend: Option<&str>) -> String {
    let mut notes = Vec::new();
    if let Some(first) = book.errors.first() {
        let (count, path, cause) = (book.errors.len(), first.path.display(), clip(&first.why.words(), 1, 200));
        notes.push(tr!(
            "grading is incomplete (error 1 of {count}: {path}: {cause})",
            "채점이 끝나지 않았습니다(오류 {count}개 중 첫째: {path}: {cause})"
        ));
    }
    if row.cells.iter().flatten().any(|graded| graded.is_weak_pass()) {
        notes.extend(legend.map(str::to_owned));
    }
    for graded in row.cells.iter().flatten() {
        let mut parts = vec![cell_text(Some(graded))];
        parts.extend(graded.cached.then(facts::cached));
        parts.extend(facts::remarks(graded));
        if parts != [Verdict::Ac.code()] {
            notes.push(format!("{}: {}", graded.problem, parts.join(", ")));
        }
    }
    let in_their_folder = |path: &str| path.split('/').any(|part| Some(part) == row.member);
    for file in book.skipped.iter().filter(|file| facts::is_notable(file) && in_their_folder(&file.path)) {
        let (path, why) = (&file.path, file.code.words());
        notes.push(tr!("skipped {path} ({why})", "건너뜀: {path} ({why})"));
    }
    notes.join("; ")
}

/// Returns text that no spreadsheet takes for a formula.
fn text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let mut text = one_line(text);
    if text.len() > CELL_CHARACTERS {
        text = clip(&text, 1, CELL_CHARACTERS);
    }
    if is_formula { format!("'{text}") } else { text }
}
