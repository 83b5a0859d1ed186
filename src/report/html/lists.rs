//! The lists of sentences that stand above and below a page's table.

use html_escape::encode_text;

use super::plain::sentence;
use crate::error::Diagnostic;
use crate::gradebook::{Gradebook, GradedAssignment};
use crate::report::grid::{Grid, path_and_reason};
use crate::report::translate::{Translate, tr};
use crate::report::{advice, comparisons, grades, phrases, questions};
use crate::text::{one_line, printable};

pub struct List {
    /// Its CSS class.
    pub kind: &'static str,
    pub title: String,
    /// HTML that stands before the items.
    pub preface: String,
    /// The HTML of each item.
    pub items: Vec<String>,
}

impl List {
    fn of_html(kind: &'static str, title: String, items: Vec<String>) -> Option<Self> {
        (!items.is_empty()).then(|| Self {
            kind,
            title,
            preface: String::new(),
            items,
        })
    }

    fn of_lines(kind: &'static str, title: String, lines: &[String]) -> Option<Self> {
        let items = lines.iter().map(|line| sentence(&one_line(line)));
        Self::of_html(kind, title, items.collect())
    }

    fn of_diagnostics(kind: &'static str, title: String, all: &[Diagnostic]) -> Option<Self> {
        let items = all
            .iter()
            .map(|diagnostic| sentence(&printable(&diagnostic.translate())));
        Self::of_html(kind, title, items.collect())
    }
}

/// Returns what the teacher has to read first.
pub fn opening(book: &Gradebook) -> Vec<List> {
    let about_change = comparisons::about_change(book);
    let changes = comparisons::changes(book);
    let lists = [
        List::of_lines("changes", tr!("This change", "이번 변경"), &about_change),
        List::of_diagnostics("errors", tr!("Errors", "오류"), &book.errors),
        book.assignment.as_ref().and_then(decisions),
        changes.and_then(|changes| List::of_lines("changes", changes.title, &changes.lines)),
    ];
    lists.into_iter().flatten().collect()
}

fn decisions(assignment: &GradedAssignment) -> Option<List> {
    let mut items = Vec::new();
    for question in &assignment.questions {
        let mut html = sentence(&questions::sentence(question));
        if !assignment.terms.name.is_empty() {
            let row = questions::answer(question, assignment).join("\n");
            html += &format!("<pre>{}</pre>", encode_text(&row));
        }
        items.push(html);
    }
    Some(List {
        preface: sentence(&questions::instruction(assignment)),
        ..List::of_html(
            "decisions",
            tr!("Needs your decision", "결정이 필요한 것"),
            items,
        )?
    })
}

/// Returns the folded lists under the table.
pub fn closing(book: &Gradebook, grid: &Grid) -> Vec<List> {
    let remarks = match &book.assignment {
        Some(assignment) => grades::all_remarks(assignment, &grid.rows),
        None => Vec::new(),
    };
    let mut notes = phrases::notes_on_accepted(book);
    notes.extend(phrases::weak_pass_bases(book));

    let remarks_title = tr!("Lateness, attempts and exceptions", "지각, 여러 제출, 예외");
    let lists = [
        List::of_diagnostics("warnings", tr!("Warnings", "경고"), &book.warnings),
        List::of_lines("remarks", remarks_title, &remarks),
        List::of_lines("notes", tr!("Notes", "참고"), &notes),
        List::of_lines(
            "skipped",
            tr!("Skipped files", "건너뛴 파일"),
            &skipped_files(book),
        ),
    ];
    lists.into_iter().flatten().collect()
}

/// Lists the skipped files that are not parts of a submission. Possible attempts come first.
fn skipped_files(book: &Gradebook) -> Vec<String> {
    let mut files: Vec<_> = book
        .skipped
        .iter()
        .filter(|file| file.part_of.is_none())
        .collect();
    files.sort_by_key(|file| !file.handed_in);
    files.into_iter().map(path_and_reason).collect()
}

/// Returns what a member's own page opens with. The grid has only their row.
pub fn for_member(grid: &Grid) -> Vec<List> {
    let mut costs = Vec::new();
    let mut steps = Vec::new();
    for row in &grid.rows {
        for (column, cell) in row.cells.iter().enumerate() {
            let id = one_line(&grid.problems[column].id);
            let name = match cell.result() {
                Some(_) => format!("<a href=\"#problem-{column}\">{}</a>", encode_text(&id)),
                None => format!("<b>{}</b>", encode_text(&id)),
            };
            let item = |text: String| format!("{name}: {}", sentence(&one_line(&text)));

            let part = row.grade.map(|grade| (grade, &grade.problems[column]));
            costs.extend(
                part.and_then(|(grade, part)| advice::cost(grade, part, cell))
                    .map(item),
            );
            // Once the teacher has set a score, nothing is waiting for the student.
            let is_settled = part.is_some_and(|(grade, part)| {
                grade.set_because.is_some() || part.set_because.is_some()
            });
            if cell.result().is_some() || !is_settled {
                steps.extend(advice::next_step(cell).map(item));
            }
        }
        if let Some(grade) = row.grade.filter(|grade| grade.is_lowered_by_hand()) {
            costs.extend(
                grades::whole_grade(grade)
                    .iter()
                    .map(|line| sentence(&one_line(line))),
            );
        }
    }
    let lists = [
        List::of_html(
            "advice costs",
            tr!("What cost you marks", "감점된 이유"),
            costs,
        ),
        List::of_html(
            "advice steps",
            tr!("What to do next", "다음에 할 일"),
            steps,
        ),
    ];
    lists.into_iter().flatten().collect()
}
