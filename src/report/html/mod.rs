//! Writes one self-contained page: the whole report, or one member's feedback. Its script, which is
//! in `templates/`, draws it.

mod align;
mod data;
mod diff;
mod statement;
mod tex;
mod words;

use askama::Template;
use serde_json::Value;

use self::data::PageData;
use super::escape::{harmless_json, harmless_markup};
use super::grid::{Grid, GridRow, path_and_reason, star_legend};
use super::translate::{Translate, locale, tr};
use super::{comparisons, grades, phrases};
use crate::error::Diagnostic;
use crate::gradebook::{Gradebook, with_short_paths};
use crate::report::questions;
use crate::text::{one_line, printable};

const STYLE: &str = concat!(
    include_str!("../../../templates/page.css"),
    include_str!("../../../templates/sheet.css")
);
const SHARED_SCRIPT: &str = concat!(
    include_str!("../../../templates/parts.js"),
    include_str!("../../../templates/views.js")
);
const REPORT_SCRIPT: &str = concat!(
    include_str!("../../../templates/address.js"),
    include_str!("../../../templates/filter.js"),
    include_str!("../../../templates/sheet.js"),
    include_str!("../../../templates/grid.js"),
);
const FEEDBACK_SCRIPT: &str = include_str!("../../../templates/feedback.js");

const NONCE_LENGTH: usize = 32;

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
    lists: Vec<List>,
    overview: String,
    /// JSON for each problem, parsed when one of its cells is opened.
    details: Vec<String>,
    statements: Vec<String>,
    style: &'static str,
    script: String,
}

/// A list of remarks under the table. It is folded, unless it holds errors or changes.
struct List {
    /// Its CSS class.
    kind: &'static str,
    title: String,
    items: Vec<String>,
}

impl Page {
    fn of(book: &Gradebook, grid: &Grid) -> Self {
        let words = words::all();
        let data = PageData::of(book, grid, &words);
        let terms = book
            .assignment
            .as_ref()
            .map(grades::terms)
            .unwrap_or_default();
        let summary = grid
            .rows
            .iter()
            .map(|row| one_line(&summary_line(row, &words)))
            .collect();

        // The nonce is a hash of all the text from users, which therefore cannot contain it.
        let hash = blake3::hash(super::json::gradebook(book).as_bytes());
        Self {
            is_feedback: false,
            language: locale().code(),
            nonce: hash.to_hex()[..NONCE_LENGTH].to_owned(),
            title: phrases::title(),
            headline: phrases::accepted_count(book),
            terms: one_line(&terms),
            conditions: phrases::conditions(book),
            legend: star_legend(book).unwrap_or_default(),
            summary,
            words,
            lists: Vec::new(),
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
    // A page with one member's work may well be sent to that member.
    let is_for_one_member = book.is_selection && book.people.len() == 1;
    let book = if is_for_one_member {
        &with_short_paths(book)
    } else {
        book
    };

    let grid = Grid::of(book);
    let mut page = Page::of(book, &grid);
    page.lists = lists(book, &grid);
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

fn lists(book: &Gradebook, grid: &Grid) -> Vec<List> {
    let mut lists = Vec::new();
    let mut add = |kind, title, items: Vec<String>| {
        if !items.is_empty() {
            lists.push(List { kind, title, items });
        }
    };

    let about_change = each_on_one_line(&comparisons::about_change(book));
    add("changes", tr!("This change", "이번 변경"), about_change);
    add("errors", tr!("Errors", "오류"), diagnostics(&book.errors));
    if let Some(assignment) = &book.assignment {
        add(
            "changes",
            questions::headline(assignment),
            questions::in_lines(assignment),
        );
    }
    add(
        "warnings",
        tr!("Warnings", "경고"),
        diagnostics(&book.warnings),
    );
    if let Some(changes) = comparisons::changes(book) {
        add("changes", changes.title, each_on_one_line(&changes.lines));
    }
    if let Some(assignment) = &book.assignment {
        let title = tr!("Lateness, attempts and exceptions", "지각, 여러 제출, 예외");
        let remarks = grades::all_remarks(assignment, &grid.rows);
        add("remarks", title, each_on_one_line(&remarks));
    }
    if let Some(same) = comparisons::duplicates(book) {
        add("same", same.title, each_on_one_line(&same.lines));
    }

    let mut notes = phrases::notes_on_accepted(book);
    notes.extend(phrases::weak_pass_bases(book));
    add("notes", tr!("Notes", "참고"), notes);
    add(
        "skipped",
        tr!("Skipped files", "건너뛴 파일"),
        skipped_files(book),
    );
    lists
}

fn diagnostics(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics
        .iter()
        .map(|diagnostic| printable(&diagnostic.translate()))
        .collect()
}

fn each_on_one_line(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| one_line(text)).collect()
}

/// Lists the skipped files that are not parts of a submission. Possible attempts come first.
fn skipped_files(book: &Gradebook) -> Vec<String> {
    let mut files: Vec<_> = book
        .skipped
        .iter()
        .filter(|file| file.part_of.is_none())
        .collect();
    files.sort_by_key(|file| !file.handed_in);
    files
        .into_iter()
        .map(|file| one_line(&path_and_reason(file)))
        .collect()
}

/// Returns JSON that cannot end the `<script>` element that it stands in.
fn embedded(value: &Value) -> String {
    harmless_json(&value.to_string()).replace('<', "\\u003c")
}
