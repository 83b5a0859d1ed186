//! One self-contained page. Its script, in `templates/`, draws the table and opens details on demand.

mod data;
mod diff;
mod statement;
mod words;

use askama::Template;
use serde_json::Value;

use super::escape::{harmless_json, harmless_markup};
use super::facts;
use super::grid::{Grid, star_legend};
use crate::base::error::Diagnostic;
use crate::base::text::{one_line, printable};
use crate::base::verdict::Verdict;
use crate::report::words::{Worded, locale, tr};
use crate::results::Gradebook;

const STYLE: &str = concat!(include_str!("../../../templates/page.css"), include_str!("../../../templates/sheet.css"));
const SCRIPT: &str = concat!(
    include_str!("../../../templates/parts.js"),
    include_str!("../../../templates/sheet.js"),
    include_str!("../../../templates/grid.js"),
);

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    language: &'static str,
    /// Only elements that carry it may style or run.
    nonce: String,
    title: String,
    tally: String,
    conditions: String,
    legend: String,
    words: words::Words,
    /// What stands in for the table where scripts are off.
    members: Vec<String>,
    lists: Vec<List>,
    overview: String,
    /// JSON for each problem, parsed when one of its cells is opened.
    details: Vec<String>,
    statements: Vec<String>,
    style: &'static str,
    script: &'static str,
}

/// A fold of remarks under the table; errors stand open above it.
struct List {
    kind: &'static str,
    title: String,
    items: Vec<String>,
}

impl Page {
    fn word(&self, key: &str) -> &str {
        self.words.get(key).map_or("", String::as_str)
    }
}

pub fn page(book: &Gradebook) -> String {
    let grid = Grid::of(book);
    let words = words::all();
    let (overview, details) = data::of(book, &grid, &words);
    let solved = |row: &super::grid::Row| format!("{}: {}/{}", one_line(&row.name()), row.solved(), row.cells.len());
    let page = Page {
        language: locale().code(),
        // A hash of all foreign text, which therefore cannot contain it.
        nonce: blake3::hash(super::json::gradebook(book).as_bytes()).to_hex()[..32].to_owned(),
        title: facts::title(),
        tally: facts::tally(book),
        conditions: facts::conditions(book),
        legend: star_legend(book).unwrap_or_default(),
        words,
        members: grid.rows.iter().map(solved).collect(),
        lists: lists(book),
        overview: embedded(&overview),
        details: details.iter().map(embedded).collect(),
        statements: grid
            .problems
            .iter()
            .map(|one| statement::render(one.statements.get(locale()).map_or("", String::as_str)))
            .collect(),
        style: STYLE,
        script: SCRIPT,
    };
    harmless_markup(&page.render().expect("the template only prints")) + "\n"
}

fn lists(book: &Gradebook) -> Vec<List> {
    let faults = |faults: &[Diagnostic]| faults.iter().map(|fault| printable(&fault.words())).collect();
    let about = |path: &str, text: &str| one_line(&format!("{path}: {text}"));
    let accepted = book.results.iter().filter(|graded| graded.verdict == Verdict::Ac);
    let notes = accepted.flat_map(|graded| graded.notes.iter().map(|note| about(&graded.path, &note.words())));
    let notes = notes.chain(facts::foundations(book));
    let mut skipped: Vec<_> = book.skipped.iter().filter(|file| file.part_of.is_none()).collect();
    skipped.sort_by_key(|file| !file.handed_in);
    let skipped = skipped.iter().map(|file| about(&file.path, &file.why.words()));
    let mut lists = vec![
        List { kind: "errors", title: tr!("Errors", "오류"), items: faults(&book.errors) },
        List { kind: "warnings", title: tr!("Warnings", "경고"), items: faults(&book.warnings) },
        List { kind: "notes", title: tr!("Notes", "참고"), items: notes.collect() },
        List { kind: "skipped", title: tr!("Skipped files", "건너뛴 파일"), items: skipped.collect() },
    ];
    lists.retain(|list| !list.items.is_empty());
    lists
}

/// Returns JSON that cannot end the `<script>` element that it stands in.
fn embedded(value: &Value) -> String {
    harmless_json(&value.to_string()).replace('<', "\\u003c")
}
