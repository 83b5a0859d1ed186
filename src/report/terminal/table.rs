//! The table of results, in the first shape that fits the screen.

use unicode_width::UnicodeWidthStr;

use super::style;
use super::style::{BOLD, Cell, Columns, DIM, PLAIN};
use crate::gradebook::SubmissionResult;
use crate::report::grid::{Grid, Record, Row, Slot, absent, code};
use crate::report::translate::tr;
use crate::report::{facts, grades};
use crate::text::units::{KIB, show_size, show_time};
use crate::text::{clip, one_line};

/// How many lines a member's failures may take, in the shape for many problems.
const MOST_LINES: usize = 4;

fn cell(slot: Slot) -> Cell {
    let style = match slot {
        Slot::Graded(graded) => style::of_verdict(graded.verdict),
        Slot::Ungraded(_) => BOLD,
        Slot::Absent => DIM,
    };
    (style, slot.text())
}

pub fn by_file(results: &[SubmissionResult]) -> String {
    let row = |graded: &SubmissionResult| {
        let time = show_time(std::time::Duration::from_millis(graded.most_cpu_ms()));
        let ran = |text| {
            if graded.tests.is_empty() {
                String::new()
            } else {
                text
            }
        };
        vec![
            (style::of_verdict(graded.verdict), code(graded).to_owned()),
            (PLAIN, graded.path.clone()),
            (PLAIN, graded.problem.clone()),
            (PLAIN, format!("{}/{}", graded.passed, graded.total)),
            (DIM, ran(time)),
            (
                DIM,
                ran(show_size(graded.most_memory_kib().saturating_mul(KIB))),
            ),
        ]
    };
    Columns::new(results.iter().map(row)).draw()
}

pub fn grid(grid: &Grid, width: usize) -> String {
    if grid.rows.is_empty() || grid.problems.is_empty() {
        return String::new();
    }
    if grid.rows.iter().any(|row| row.grade.is_some()) {
        return with_grades(grid, width);
    }
    plain_grid(grid, width)
}

/// Returns the verdicts with each member's counts and grade beside them, or under them where that is too wide.
fn with_grades(grid: &Grid, width: usize) -> String {
    let table = |problems: usize| {
        let ids = grid.problems[..problems]
            .iter()
            .map(|problem| problem.id.clone());
        let heading = [tr!("member", "멤버")]
            .into_iter()
            .chain(ids)
            .chain(grades::headings());
        let line = |row: &Row| {
            let figure = |text: String| (if text == "0" { DIM } else { PLAIN }, text);
            let figures = row.grade.into_iter().flat_map(grades::figures).map(figure);
            [(PLAIN, row.name())]
                .into_iter()
                .chain(row.cells[..problems].iter().copied().map(cell))
                .chain(figures)
                .collect()
        };
        Columns::new(
            [heading.map(|text| (BOLD, text)).collect()]
                .into_iter()
                .chain(grid.rows.iter().map(line)),
        )
    };
    match table(grid.problems.len()) {
        whole if whole.width() <= width => whole.draw() + &legend(grid.legend()),
        _ => plain_grid(grid, width) + "\n" + &table(0).draw(),
    }
}

fn plain_grid(grid: &Grid, width: usize) -> String {
    let shapes: [fn(&Grid) -> Columns; 2] = [by_member, by_problem];
    let mut tables = shapes
        .into_iter()
        .filter(|_| !grid.is_a_collection())
        .map(|shape| shape(grid));
    match tables.find(|table| table.width() <= width) {
        Some(table) => table.draw() + &legend(grid.legend()),
        None => in_brief(grid, width),
    }
}

fn legend(lines: Vec<String>) -> String {
    lines
        .iter()
        .map(|line| style::paint(DIM, line) + "\n")
        .collect()
}

fn solved(row: &Row) -> Cell {
    (PLAIN, format!("{}/{}", row.solved(), row.cells.len()))
}

fn by_member(grid: &Grid) -> Columns {
    let ids = grid.problems.iter().map(|problem| problem.id.clone());
    let heading = [tr!("member", "멤버")]
        .into_iter()
        .chain(ids)
        .chain([tr!("solved", "해결")]);
    let line = |row: &Row| {
        [(PLAIN, row.name())]
            .into_iter()
            .chain(row.cells.iter().copied().map(cell))
            .chain([solved(row)])
            .collect()
    };
    Columns::new(
        [heading.map(|text| (BOLD, text)).collect()]
            .into_iter()
            .chain(grid.rows.iter().map(line)),
    )
}

/// Returns a line for each problem, which suits many problems and few members.
fn by_problem(grid: &Grid) -> Columns {
    let heading = [tr!("problem", "문제")]
        .into_iter()
        .chain(grid.rows.iter().map(Row::name));
    let heading: Vec<Cell> = heading.map(|text| (BOLD, text)).collect();
    let mut lines = Vec::new();
    for (index, problem) in grid.problems.iter().enumerate() {
        if index % 40 == 0 {
            lines.push(heading.clone());
        }
        let name = format!(
            "{} {}",
            problem.id,
            clip(facts::problem_title(problem), 1, 10)
        );
        lines.push(
            [(PLAIN, name)]
                .into_iter()
                .chain(grid.rows.iter().map(|row| cell(row.cells[index])))
                .collect(),
        );
    }
    lines.push(
        [(BOLD, tr!("solved", "해결"))]
            .into_iter()
            .chain(grid.rows.iter().map(solved))
            .collect(),
    );
    Columns::new(lines)
}

/// Returns each member's counts, and under them which problems those are. It suits many problems.
fn in_brief(grid: &Grid, width: usize) -> String {
    let records: Vec<_> = grid.rows.iter().map(|row| grid.record(row)).collect();
    let titles = [
        tr!("solved", "해결"),
        tr!("failed", "오답"),
        tr!("not graded", "채점 안 됨"),
        absent(),
    ];
    // In a collection, nobody was asked for the problems that they did not hand in.
    let shown = if grid.is_a_collection() { 3 } else { 4 };
    let lists = |record: &'_ Record| {
        [
            record.solved.clone(),
            record.failed.clone(),
            record.ungraded.clone(),
            record.absent.clone(),
        ]
    };
    let heading = [tr!("member", "멤버")]
        .into_iter()
        .chain(titles[..shown].iter().cloned())
        .map(|text| (BOLD, text));
    let counts = grid.rows.iter().zip(&records).map(|(row, record)| {
        let counts = lists(record).map(|list| (PLAIN, list.len().to_string()));
        [(BOLD, row.name())]
            .into_iter()
            .chain(counts.into_iter().take(shown))
            .collect()
    });
    let table = Columns::new([heading.collect()].into_iter().chain(counts)).draw();
    let mut lines = table.split_inclusive('\n');
    let mut text = lines.next().unwrap_or_default().to_owned();
    for (line, record) in lines.zip(&records) {
        text += line;
        let lists = titles.iter().zip(lists(record)).zip([
            (DIM, 1),
            (style::BAD, MOST_LINES),
            (DIM, 1),
            (DIM, 1),
        ]);
        for ((title, list), (style, most)) in
            lists.take(shown).filter(|((_, list), _)| !list.is_empty())
        {
            text.extend(
                wrapped(title, &list, width, most)
                    .iter()
                    .map(|line| style::paint(style, line) + "\n"),
            );
        }
    }
    text
}

/// Returns a titled list in at most so many lines, with a count of the items that do not fit.
fn wrapped(title: &str, items: &[String], width: usize, most: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), format!("  {title}:"));
    for (at, item) in items.iter().enumerate() {
        let item = format!(
            " {}{}",
            one_line(item),
            if at + 1 < items.len() { "," } else { "" }
        );
        let more = items.len() - at;
        let rest = tr!(" and {more} more", " 외 {more}개");
        let is_last = lines.len() + 1 == most;
        if line.width() + item.width() + if is_last && more > 1 { rest.width() } else { 0 } > width
        {
            if is_last {
                line += &rest;
                break;
            }
            lines.push(std::mem::replace(&mut line, "   ".to_owned()));
        }
        line += &item;
    }
    lines.push(line);
    lines
}
