//! Draws the table of results, in the first shape that fits the screen.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style;
use super::style::{BAD, BOLD, Cell, Columns, DIM, PLAIN, dim_line, heading_row, paint};
use crate::gradebook::SubmissionResult;
use crate::report::grid::{Grid, GridCell, GridRow, member_heading, not_submitted, starred_code};
use crate::report::translate::tr;
use crate::report::{grades, phrases};
use crate::text::{clip, one_line};

/// How many lines a member's failures may take, in the shape for many problems.
const MAX_FAILURE_LINES: usize = 4;

/// A table with a line for each problem repeats its headings after this many lines.
const LINES_PER_HEADING: usize = 40;

const MAX_TITLE_WIDTH: usize = 10;

/// Returns a table with a line for each submission.
pub fn by_file(results: &[SubmissionResult]) -> String {
    let mut rows = Vec::new();
    for result in results {
        let mut row = vec![
            Cell::new(style::of_verdict(result.verdict), starred_code(result)),
            Cell::new(PLAIN, &result.path),
            Cell::new(PLAIN, &result.problem),
            Cell::new(PLAIN, format!("{}/{}", result.passed, result.total)),
        ];
        if !result.tests.is_empty() {
            row.push(Cell::new(DIM, phrases::max_time(result)));
            row.push(Cell::new(DIM, phrases::max_memory(result)));
        }
        rows.push(row);
    }
    Columns::new(rows).draw()
}

/// Returns the verdicts. Each member's counts and grade are beside them, or in a second table if
/// that is too wide.
pub fn grid(grid: &Grid, width: usize) -> String {
    if grid.is_empty() {
        return String::new();
    }
    if !grid.has_grades() {
        return without_grades(grid, width);
    }

    let whole = with_grades(grid, grid.problems.len());
    if whole.width() <= width {
        return whole.draw() + &legend(grid);
    }
    let only_grades = with_grades(grid, 0);
    format!("{}\n{}", without_grades(grid, width), only_grades.draw())
}

fn without_grades(grid: &Grid, width: usize) -> String {
    if !grid.is_a_collection() {
        for shape in [by_member, by_problem] {
            let table = shape(grid);
            if table.width() <= width {
                return table.draw() + &legend(grid);
            }
        }
    }
    as_lists(grid, width)
}

fn legend(grid: &Grid) -> String {
    grid.legend().iter().map(|line| dim_line(line)).collect()
}

fn verdict_cell(cell: &GridCell) -> Cell {
    let style = match cell {
        GridCell::Graded(result) => style::of_verdict(result.verdict),
        GridCell::Ungraded(_) | GridCell::Withheld(_) => BOLD,
        GridCell::Missing => DIM,
    };
    Cell::new(style, cell.text())
}

fn solved_cell(row: &GridRow) -> Cell {
    Cell::new(PLAIN, row.solved_out_of_all())
}

/// Returns the headings for a member's name and for the first `problem_count` problems.
fn member_headings(grid: &Grid, problem_count: usize) -> Vec<String> {
    let mut headings = vec![member_heading(grid.has_grades())];
    for problem in &grid.problems[..problem_count] {
        headings.push(problem.id.clone());
    }
    headings
}

/// Returns a member's name, and their verdicts on the first `problem_count` problems.
fn member_cells(row: &GridRow, problem_count: usize) -> Vec<Cell> {
    let mut cells = vec![Cell::new(PLAIN, row.name())];
    cells.extend(row.cells[..problem_count].iter().map(verdict_cell));
    cells
}

/// Returns a line for each member, with the first `problem_count` verdicts and then the grade.
fn with_grades(grid: &Grid, problem_count: usize) -> Columns {
    let mut headings = member_headings(grid, problem_count);
    headings.extend(grades::headings());

    let mut lines = vec![heading_row(headings)];
    for row in &grid.rows {
        let mut line = member_cells(row, problem_count);
        if let Some(grade) = row.grade {
            for figure in grades::figures(grade) {
                let style = if figure == "0" { DIM } else { PLAIN };
                line.push(Cell::new(style, figure));
            }
        }
        lines.push(line);
    }
    Columns::new(lines)
}

/// Returns a line for each member.
fn by_member(grid: &Grid) -> Columns {
    let mut headings = member_headings(grid, grid.problems.len());
    headings.push(tr!("solved", "해결"));

    let mut lines = vec![heading_row(headings)];
    for row in &grid.rows {
        let mut line = member_cells(row, row.cells.len());
        line.push(solved_cell(row));
        lines.push(line);
    }
    Columns::new(lines)
}

/// Returns a line for each problem, which suits many problems and few members.
fn by_problem(grid: &Grid) -> Columns {
    let mut headings = vec![tr!("problem", "문제")];
    headings.extend(grid.rows.iter().map(GridRow::name));
    let headings = heading_row(headings);

    let mut lines = Vec::new();
    for (index, problem) in grid.problems.iter().enumerate() {
        if index % LINES_PER_HEADING == 0 {
            lines.push(headings.clone());
        }
        let title = clip(phrases::problem_title(problem), 1, MAX_TITLE_WIDTH);
        let mut line = vec![Cell::new(PLAIN, format!("{} {title}", problem.id))];
        line.extend(grid.rows.iter().map(|row| verdict_cell(&row.cells[index])));
        lines.push(line);
    }

    let mut totals = vec![Cell::new(BOLD, tr!("solved", "해결"))];
    totals.extend(grid.rows.iter().map(solved_cell));
    lines.push(totals);
    Columns::new(lines)
}

/// Some of one member's problems, and how to show them.
struct ProblemList {
    title: String,
    problems: Vec<String>,
    style: Style,
    max_lines: usize,
}

/// Returns each member's counts, and under them which problems those are. It suits many problems.
fn as_lists(grid: &Grid, width: usize) -> String {
    let shows_missing = !grid.is_a_collection();
    let lists_by_member: Vec<_> = grid
        .rows
        .iter()
        .map(|row| problem_lists(grid, row, shows_missing))
        .collect();

    let mut headings = vec![member_heading(grid.has_grades())];
    headings.extend(lists_by_member[0].iter().map(|list| list.title.clone()));
    let mut rows = vec![heading_row(headings)];
    for (row, lists) in grid.rows.iter().zip(&lists_by_member) {
        let mut cells = vec![Cell::new(BOLD, row.name())];
        for list in lists {
            cells.push(Cell::new(PLAIN, list.problems.len().to_string()));
        }
        rows.push(cells);
    }

    // The lists go between the lines of the table of counts.
    let table = Columns::new(rows).draw();
    let mut table_lines = table.split_inclusive('\n');
    let mut text = table_lines.next().unwrap_or_default().to_owned();
    for (counts, lists) in table_lines.zip(&lists_by_member) {
        text += counts;
        for list in lists.iter().filter(|list| !list.problems.is_empty()) {
            for line in list.wrap(width) {
                text += &paint(list.style, &line);
                text.push('\n');
            }
        }
    }
    text
}

/// A collection does not show missing problems, since nobody was asked to solve them.
fn problem_lists(grid: &Grid, row: &GridRow, shows_missing: bool) -> Vec<ProblemList> {
    let problems = grid.problem_lists(row);
    let dim_list = |title, problems| ProblemList {
        title,
        problems,
        style: DIM,
        max_lines: 1,
    };

    let mut lists = vec![
        dim_list(tr!("solved", "해결"), problems.solved),
        ProblemList {
            title: tr!("failed", "오답"),
            problems: problems.failed,
            style: BAD,
            max_lines: MAX_FAILURE_LINES,
        },
        dim_list(tr!("not graded", "채점 안 됨"), problems.ungraded),
    ];
    if shows_missing {
        lists.push(dim_list(not_submitted(), problems.missing));
    }
    lists
}

impl ProblemList {
    /// Breaks the list into lines. The last one counts the problems that do not fit.
    fn wrap(&self, width: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = format!("  {}:", self.title);
        for (index, problem) in self.problems.iter().enumerate() {
            let more = self.problems.len() - index;
            let is_last_item = more == 1;
            let is_last_line = lines.len() + 1 == self.max_lines;
            let comma = if is_last_item { "" } else { "," };
            let item = format!(" {}{comma}", one_line(problem));
            let count_of_rest = tr!(" and {more} more", " 외 {more}개");

            // The last line keeps room for the count, in case the next item does not fit.
            let mut needed = line.width() + item.width();
            if is_last_line && !is_last_item {
                needed += count_of_rest.width();
            }
            if needed > width {
                if is_last_line {
                    line += &count_of_rest;
                    break;
                }
                lines.push(line);
                line = "   ".to_owned();
            }
            line += &item;
        }
        lines.push(line);
        lines
    }
}
