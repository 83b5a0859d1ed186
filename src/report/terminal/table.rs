//! The table of results, in the first shape that fits the screen.

use super::style::{self, BOLD, Cell, Columns, DIM, PLAIN};
use crate::base::text::clip;
use crate::base::units::{KIB, show_size, show_time};
use crate::base::verdict::Verdict;
use crate::report::facts;
use crate::report::grid::{Grid, Row, Slot, absent};
use crate::report::words::tr;
use crate::results::SubmissionResult;

/// How many problems a member's line names, in the shape for large groups.
const NAMED: usize = 6;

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
        let ran = |text| if graded.tests.is_empty() { String::new() } else { text };
        vec![
            (
                style::of_verdict(graded.verdict),
                graded.verdict.code().to_owned() + if graded.is_weak_pass() { "*" } else { "" },
            ),
            (PLAIN, graded.path.clone()),
            (PLAIN, graded.problem.clone()),
            (PLAIN, format!("{}/{}", graded.passed, graded.total)),
            (DIM, ran(time)),
            (DIM, ran(show_size(graded.most_memory_kib().saturating_mul(KIB)))),
        ]
    };
    Columns::new(results.iter().map(row)).draw()
}

pub fn grid(grid: &Grid, width: usize) -> String {
    if grid.rows.is_empty() || grid.problems.is_empty() {
        return String::new();
    }
    let shapes: [fn(&Grid) -> Columns; 2] = [by_member, by_problem];
    let Some(table) = shapes.into_iter().map(|shape| shape(grid)).find(|table| table.width() <= width) else {
        return in_brief(grid).draw()
            + &legend(grid.legend().into_iter().filter(|line| line.starts_with('?')).collect());
    };
    table.draw() + &legend(grid.legend())
}

fn legend(lines: Vec<String>) -> String {
    lines.iter().map(|line| style::paint(DIM, line) + "\n").collect()
}

fn solved(row: &Row) -> Cell {
    (PLAIN, format!("{}/{}", row.solved(), row.cells.len()))
}

fn by_member(grid: &Grid) -> Columns {
    let ids = grid.problems.iter().map(|problem| problem.id.clone());
    let heading = [tr!("member", "멤버")].into_iter().chain(ids).chain([tr!("solved", "해결")]);
    let line = |row: &Row| {
        [(PLAIN, row.name())].into_iter().chain(row.cells.iter().copied().map(cell)).chain([solved(row)]).collect()
    };
    Columns::new([heading.map(|text| (BOLD, text)).collect()].into_iter().chain(grid.rows.iter().map(line)))
}

/// Returns a line for each problem, which suits many problems and few members.
fn by_problem(grid: &Grid) -> Columns {
    let heading = [tr!("problem", "문제")].into_iter().chain(grid.rows.iter().map(Row::name));
    let heading: Vec<Cell> = heading.map(|text| (BOLD, text)).collect();
    let mut lines = Vec::new();
    for (index, problem) in grid.problems.iter().enumerate() {
        if index % 40 == 0 {
            lines.push(heading.clone());
        }
        let name = format!("{} {}", problem.id, clip(facts::problem_title(problem), 1, 10));
        lines.push([(PLAIN, name)].into_iter().chain(grid.rows.iter().map(|row| cell(row.cells[index]))).collect());
    }
    lines.push([(BOLD, tr!("solved", "해결"))].into_iter().chain(grid.rows.iter().map(solved)).collect());
    Columns::new(lines)
}

/// Returns a line for each member that names only what needs attention, which suits many problems and many members.
fn in_brief(grid: &Grid) -> Columns {
    let list = |items: Vec<String>| match items.len() {
        0..=NAMED => items.join(", "),
        count => format!("{}, … ({count})", items[..NAMED - 2].join(", ")),
    };
    let heading = [tr!("member", "멤버"), tr!("solved", "해결"), tr!("failing", "오답"), absent()];
    let line = |row: &Row| {
        let failing = grid.problems.iter().zip(&row.cells).filter_map(|(problem, cell)| match cell {
            Slot::Graded(graded) if graded.verdict != Verdict::Ac => {
                Some(format!("{} {}", problem.id, graded.verdict.code()))
            }
            Slot::Ungraded(_) => Some(format!("{} ?", problem.id)),
            _ => None,
        });
        let missing = grid.problems.iter().zip(&row.cells).filter(|(_, cell)| matches!(cell, Slot::Absent));
        let missing = missing.map(|(problem, _)| problem.id.clone());
        vec![(PLAIN, row.name()), solved(row), (style::BAD, list(failing.collect())), (DIM, list(missing.collect()))]
    };
    Columns::new([heading.map(|text| (BOLD, text)).into()].into_iter().chain(grid.rows.iter().map(line)))
}
