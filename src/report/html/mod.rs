//! Writes one self-contained page: the whole report, or one member's feedback. Its script, which is
//! in `templates/`, draws it.

mod align;
mod data;
mod diff;
mod glance;
mod lists;
pub mod plain;
pub mod statement;
mod style;
mod tex;
mod words;

use askama::Template;
use serde_json::Value;

use self::data::PageData;
use self::lists::List;
use self::style::{STYLE, nonce_for};
use super::escape::{harmless_json, harmless_markup};
use super::grid::{Grid, GridRow, star_legend};
use super::translate::{locale, tr};
use super::{grades, phrases};
use crate::gradebook::{Gradebook, with_short_paths};
use crate::report::questions;
use crate::text::one_line;

const SHARED_SCRIPT: &str = concat!(
    include_str!("../../../templates/parts.js"),
    include_str!("../../../templates/views.js")
);
const REPORT_SCRIPT: &str = concat!(
    include_str!("../../../templates/address.js"),
    include_str!("../../../templates/filter.js"),
    include_str!("../../../templates/sheet.js"),
    include_str!("../../../templates/glance.js"),
    include_str!("../../../templates/grid.js"),
);
const FEEDBACK_SCRIPT: &str = include_str!("../../../templates/feedback.js");

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    is_feedback: bool,
    language: &'static str,
    /// Only elements that carry this may apply styles or run.
    nonce: String,
    title: String,
    headline: String,
    /// The terms of the assignment, if there is one.
    terms: String,
    conditions: String,
    legend: String,
    words: words::Words,
    /// What stands in for the page where scripts are off.
    summary: Vec<String>,
    /// The lists above and below the table.
    opening: Vec<List>,
    closing: Vec<List>,
    overview: String,
    /// JSON for each problem, parsed when one of its cells is opened.
    details: Vec<String>,
    statements: Vec<String>,
    style: &'static str,
    script: String,
}

impl Page {
    fn of(book: &Gradebook, grid: &Grid) -> Self {
        let words = words::all(grid.has_grades());
        let data = PageData::of(book, grid, &words);
        let terms = book
            .assignment
            .as_ref()
            .map(|assignment| grades::terms(&assignment.terms))
            .unwrap_or_default();
        let summary = grid
            .rows
            .iter()
            .map(|row| one_line(&summary_line(row, &words)))
            .collect();

        Self {
            is_feedback: false,
            language: locale().code(),
            nonce: nonce_for(&super::json::gradebook(book)),
            title: phrases::title(),
            headline: phrases::accepted_count(book),
            terms: one_line(&terms),
            conditions: phrases::conditions(book),
            legend: star_legend(book).unwrap_or_default(),
            summary,
            words,
            opening: Vec::new(),
            closing: Vec::new(),
            overview: embedded(&data.overview),
            details: data.details.iter().map(embedded).collect(),
            statements: grid.problems.iter().map(statement::to_html).collect(),
            style: STYLE,
            script: [SHARED_SCRIPT, REPORT_SCRIPT].concat(),
        }
    }

    fn word(&self, key: &str) -> &str {
        self.words.get(key).map_or("", String::as_str)
    }

    fn to_html(&self) -> String {
        harmless_markup(&self.render().expect("the template only prints")) + "\n"
    }
}

fn summary_line(row: &GridRow, words: &words::Words) -> String {
    let name = row.name();
    match row.grade {
        Some(grade) => format!("{name}: {} / 100", grades::score(grade.score)),
        None => format!("{name}: {} {}", row.solved_out_of_all(), words["solved"]),
    }
}

pub fn page(book: &Gradebook) -> String {
    if let Some(term) = &book.term {
        return plain::term_page(term);
    }
    // A page with one member's work may well be sent to that member.
    let is_for_one_member = book.is_selection && book.people.len() == 1;
    let book = if is_for_one_member {
        &with_short_paths(book)
    } else {
        book
    };

    let grid = Grid::of(book);
    let mut page = Page::of(book, &grid);
    if let Some(assignment) = book.assignment.as_ref().filter(|_| grid.has_grades()) {
        page.terms = format!("{}; {}", page.headline, page.terms);
        page.headline = questions::headline(assignment);
    }
    page.opening = lists::opening(book);
    page.closing = lists::closing(book, &grid);
    page.to_html()
}

/// Returns the page for a gradebook's only member.
pub fn feedback(book: &Gradebook) -> String {
    let grid = Grid::of(book);
    let mut page = Page::of(book, &grid);
    page.is_feedback = true;
    page.title = tr!("Feedback", "피드백");
    page.conditions = String::new();
    page.script = [SHARED_SCRIPT, FEEDBACK_SCRIPT].concat();

    // The member's one line becomes the headline, and the summary has a line for each problem.
    page.headline = page.summary.pop().unwrap_or_default();
    page.summary = problem_lines(book, &grid);
    page.opening = lists::for_member(&grid);
    page.to_html()
}

fn problem_lines(book: &Gradebook, grid: &Grid) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &grid.rows {
        for (column, (problem, cell)) in grid.problems.iter().zip(&row.cells).enumerate() {
            let mut parts = vec![cell.text()];
            if let Some(assignment) = &book.assignment
                && let Some(grade) = row.grade
            {
                parts.extend(grades::steps(assignment, &grade.problems[column], cell));
            }
            lines.push(one_line(&format!("{}: {}", problem.id, parts.join("; "))));
        }
        lines.extend(row.grade.and_then(grades::overall).as_deref().map(one_line));
    }
    lines
}

/// Returns JSON that cannot end the `<script>` element that it stands in.
fn embedded(value: &Value) -> String {
    harmless_json(&value.to_string()).replace('<', "\\u003c")
}
