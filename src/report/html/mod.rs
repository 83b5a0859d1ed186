//! One self-contained page: the whole report, or one member's feedback. Its script, in `templates/`, draws it.

mod data;
mod diff;
mod statement;
mod tex;
mod words;

use askama::Template;
use serde_json::Value;

use super::comparisons::Findings;
use super::escape::{harmless_json, harmless_markup};
use super::grid::{Grid, Row, star_legend};
use super::translate::{Translate, locale, tr};
use super::{comparisons, facts, grades};
use crate::error::Diagnostic;
use crate::gradebook::{Gradebook, without_folders};
use crate::text::{one_line, printable};
use crate::verdict::Verdict;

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

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    is_feedback: bool,
    language: &'static str,
    /// Only elements that carry it may style or run.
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

/// A fold of remarks under the table; errors and changes stand open above it.
struct List {
    kind: &'static str,
    title: String,
    items: Vec<String>,
}

impl Page {
    fn of(book: &Gradebook, grid: &Grid) -> Self {
        let words = words::all();
        let (overview, details) = data::of(book, grid, &words);
        let standing = |row: &Row| match row.grade {
            Some(grade) => format!("{}: {} / 100", row.name(), grades::score(grade.score)),
            None => format!(
                "{}: {}/{} {}",
                row.name(),
                row.solved(),
                row.cells.len(),
                words["solved"]
            ),
        };
        Self {
            is_feedback: false,
            language: locale().code(),
            // A hash of all foreign text, which therefore cannot contain it.
            nonce: blake3::hash(super::json::gradebook(book).as_bytes()).to_hex()[..32].to_owned(),
            title: facts::title(),
            headline: facts::tally(book),
            terms: one_line(
                &book
                    .assignment
                    .as_ref()
                    .map(grades::terms)
                    .unwrap_or_default(),
            ),
            conditions: facts::conditions(book),
            legend: star_legend(book).unwrap_or_default(),
            summary: grid
                .rows
                .iter()
                .map(|row| one_line(&standing(row)))
                .collect(),
            words,
            lists: Vec::new(),
            overview: embedded(&overview),
            details: details.iter().map(embedded).collect(),
            statements: grid.problems.iter().map(statement::whole).collect(),
            style: STYLE,
            script: [SHARED_SCRIPT, REPORT_SCRIPT].concat(),
        }
    }

    fn word(&self, key: &str) -> &str {
        self.words.get(key).map_or("", String::as_str)
    }

    fn text(&self) -> String {
        harmless_markup(&self.render().expect("the template only prints")) + "\n"
    }
}

pub fn page(book: &Gradebook) -> String {
    // A page of one member's work may well be sent to them.
    let shortened = (book.is_selection && book.members.len() == 1).then(|| without_folders(book));
    let book = shortened.as_ref().unwrap_or(book);
    let grid = Grid::of(book);
    Page {
        lists: lists(book, &grid),
        ..Page::of(book, &grid)
    }
    .text()
}

/// Returns the page of a gradebook's only member.
pub fn feedback(book: &Gradebook) -> String {
    let grid = Grid::of(book);
    let mut page = Page::of(book, &grid);
    let mut summary = Vec::new();
    for row in &grid.rows {
        for (at, (problem, slot)) in grid.problems.iter().zip(&row.cells).enumerate() {
            let steps = book
                .assignment
                .iter()
                .zip(row.grade)
                .flat_map(|(assignment, it)| grades::steps(assignment, &it.problems[at], slot));
            let line = Vec::from_iter([slot.text()].into_iter().chain(steps)).join("; ");
            summary.push(one_line(&format!("{}: {line}", problem.id)));
        }
    }
    let headline = page.summary.pop().unwrap_or_default();
    let (title, script) = (
        tr!("Feedback", "피드백"),
        [SHARED_SCRIPT, FEEDBACK_SCRIPT].concat(),
    );
    Page {
        is_feedback: true,
        title,
        headline,
        summary,
        script,
        conditions: String::new(),
        ..page
    }
    .text()
}

fn lists(book: &Gradebook, grid: &Grid) -> Vec<List> {
    let faults = |faults: &[Diagnostic]| {
        faults
            .iter()
            .map(|fault| printable(&fault.translate()))
            .collect()
    };
    let about = |path: &str, text: &str| one_line(&format!("{path}: {text}"));
    let accepted = book
        .results
        .iter()
        .filter(|graded| graded.verdict == Verdict::Ac);
    let notes = accepted.flat_map(|graded| {
        graded
            .notes
            .iter()
            .map(|note| about(&graded.path, &note.translate()))
    });
    let notes = notes.chain(facts::foundations(book));
    let mut skipped: Vec<_> = book
        .skipped
        .iter()
        .filter(|file| file.part_of.is_none())
        .collect();
    skipped.sort_by_key(|file| !file.handed_in);
    let skipped = skipped
        .iter()
        .map(|file| about(&file.path, &file.why.translate()));
    let found = |kind, found: Option<Findings>| {
        let Findings { title, lines } = found.unwrap_or_default();
        List {
            kind,
            title,
            items: lines.iter().map(|line| one_line(line)).collect(),
        }
    };
    let remarks = book.assignment.as_ref().map(|assignment| Findings {
        title: tr!("Lateness, attempts and exceptions", "지각, 여러 제출, 예외"),
        lines: grades::time_sources(assignment)
            .into_iter()
            .chain(grades::all_remarks(assignment, &grid.rows))
            .collect(),
    });
    let mut lists = vec![
        List {
            kind: "errors",
            title: tr!("Errors", "오류"),
            items: faults(&book.errors),
        },
        List {
            kind: "warnings",
            title: tr!("Warnings", "경고"),
            items: faults(&book.warnings),
        },
        found("changes", comparisons::changes(book)),
        found("remarks", remarks),
        found("same", comparisons::sameness(book)),
        List {
            kind: "notes",
            title: tr!("Notes", "참고"),
            items: notes.collect(),
        },
        List {
            kind: "skipped",
            title: tr!("Skipped files", "건너뛴 파일"),
            items: skipped.collect(),
        },
    ];
    lists.retain(|list| !list.items.is_empty());
    lists
}

/// Returns JSON that cannot end the `<script>` element that it stands in.
fn embedded(value: &Value) -> String {
    harmless_json(&value.to_string()).replace('<', "\\u003c")
}
