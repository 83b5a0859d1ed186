//! The gradebook as a spreadsheet: a row for each member, a score for each problem.

use std::collections::HashMap;

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::facts::number;
use super::grid::{Grid, Row, Slot, cell_text, star_legend, ungraded, with_reason};
use super::translate::{Translate, tr};
use super::{facts, grades};
use crate::error::skip::Skipped;
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::text::{clip, one_line};
use crate::verdict::Verdict;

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

    let last = [
        tr!("solved", "해결"),
        tr!("total", "합계"),
        tr!("notes", "비고"),
    ];
    let lms_ids: HashMap<_, _> = book
        .students
        .iter()
        .map(|student| (student.member.as_str(), &student.id))
        .collect();
    let id_title = (!lms_ids.is_empty()).then(|| tr!("lms id", "LMS ID"));
    // The problems solved have their column already.
    let grade_titles = book
        .assignment
        .iter()
        .flat_map(|_| grades::headings().into_iter().skip(1));
    let last = Vec::from_iter(last.into_iter().chain(id_title.clone()).chain(grade_titles));
    let first = tr!("member", "멤버");
    // A problem may be called `total` or `grade`, and no two columns may have one title.
    let ids = grid.problems.iter().map(|problem| &problem.id);
    let ids = ids.map(|id| {
        if *id == first || last.contains(id) {
            tr!("{id} (problem)", "{id} (문제)")
        } else {
            id.clone()
        }
    });
    let ids = Vec::from_iter(ids);
    writer.write_record(
        [first]
            .into_iter()
            .chain(ids)
            .chain(last)
            .map(|title| text(&title)),
    )?;
    for row in &grid.rows {
        let cell = |cell: &Slot| match cell.graded() {
            Some(graded) => score(graded).map_or_else(|| Verdict::Je.code().to_owned(), number),
            None => String::new(),
        };
        let total = row.graded().filter_map(score).sum();
        let last = [
            row.solved().to_string(),
            number(total),
            text(&notes(row, &grid, book, legend.as_deref())),
        ];
        let id = id_title.iter().map(|_| {
            row.member
                .and_then(|it| lms_ids.get(it))
                .map(|id| text(id))
                .unwrap_or_default()
        });
        let figures = book
            .assignment
            .iter()
            .flat_map(|_| row.grade.map(grades::figures).unwrap_or_default())
            .skip(1);
        let last = last
            .into_iter()
            .chain(id)
            .chain(figures.map(|figure| figure.replace('?', "")));
        writer.write_record(
            [text(&row.name())]
                .into_iter()
                .chain(row.cells.iter().map(cell))
                .chain(last),
        )?;
    }
    Ok(writer
        .into_inner()
        .map_err(csv::IntoInnerError::into_error)?)
}

/// Returns a result's score, or `None` after a judge error, where a number would put the grader's fault into somebody's
/// grade.
fn score(graded: &SubmissionResult) -> Option<f64> {
    (!graded.has_judge_error()).then(|| graded.points.unwrap_or(graded.score))
}

/// Returns what the numbers of a row do not say.
fn notes(row: &Row, grid: &Grid, book: &Gradebook, legend: Option<&str>) -> String {
    let mut notes = Vec::new();
    if let Some(first) = book.errors.first() {
        let (count, path, cause) = (
            book.errors.len(),
            first.path.display(),
            clip(&first.why.translate(), 1, 200),
        );
        notes.push(tr!(
            "grading is incomplete (error 1 of {count}: {path}: {cause})",
            "채점이 끝나지 않았습니다(오류 {count}개 중 첫째: {path}: {cause})"
        ));
    }
    if row.graded().any(|graded| graded.is_weak_pass()) {
        notes.extend(legend.map(str::to_owned));
    }
    for graded in row.graded() {
        let mut parts = vec![cell_text(graded)];
        // A second run is to give the same file.
        parts.extend(facts::remarks_where(graded, |note| !note.is_timed()));
        if parts != [Verdict::Ac.code()] {
            notes.push(format!("{}: {}", graded.problem, parts.join(", ")));
        }
    }
    let mut told = Vec::new();
    for (problem, cell) in grid.problems.iter().zip(&row.cells) {
        if let Slot::Ungraded(file) = cell {
            notes.extend(
                row.grade
                    .is_none()
                    .then(|| format!("{}: {} ({})", problem.id, ungraded(), with_reason(file))),
            );
            told.push(&file.path);
        }
    }
    notes.extend(
        book.assignment
            .iter()
            .flat_map(|assignment| grades::remarks(assignment, row)),
    );
    // Release 1 did not save whose a skipped file is.
    let is_theirs = |file: &&Skipped| match &file.member {
        Some(member) => Some(member.as_str()) == row.member,
        None => file.path.split('/').any(|part| Some(part) == row.member),
    };
    for file in book
        .skipped
        .iter()
        .filter(|file| file.handed_in && !told.contains(&&file.path))
        .filter(is_theirs)
    {
        let (path, why) = (&file.path, file.code.translate());
        notes.push(tr!("skipped {path} ({why})", "건너뜀: {path} ({why})"));
    }
    notes.join("; ")
}

/// Returns text that no spreadsheet takes for a formula.
fn text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let mut text = one_line(text);
    if text.len() > CELL_CHARACTERS {
        text = clip(&text, 1, CELL_CHARACTERS);
    }
    if is_formula { format!("'{text}") } else { text }
}
