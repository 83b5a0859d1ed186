//! What the page's script reads: a light overview, and the details of each problem's submissions.
//!
//! `templates/data.d.ts` declares the same shapes for the script.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::diff;
use super::words::{VERDICTS, Words};
use crate::gradebook::{
    Failure, Gradebook, GradedAssignment, ProblemGrade, SubmissionResult, TestSummary,
};
use crate::message;
use crate::report::grid::{Grid, Row, Slot, cell_text, code, with_reason};
use crate::report::translate::{Translate, locale, names_of, tr};
use crate::report::{facts, grades};
use crate::text::{one_line, printable, without_colour};
use crate::verdict::Verdict;

/// One problem's details. Its submissions share the names of its tests.
#[derive(Default)]
struct Details<'a> {
    tests: Vec<Value>,
    test_numbers: HashMap<&'a str, usize>,
    /// The whole input of each test that a failure shows, by the test's name.
    inputs: BTreeMap<&'a str, &'a str>,
    results: Vec<Value>,
}

pub fn of(book: &Gradebook, grid: &Grid, words: &Words) -> (Value, Vec<Value>) {
    let rows: HashMap<_, _> = grid
        .rows
        .iter()
        .map(|row| row.member)
        .zip(0_usize..)
        .collect();
    let columns: HashMap<_, _> = grid
        .problems
        .iter()
        .map(|problem| problem.id.as_str())
        .zip(0_usize..)
        .collect();
    let mut details: Vec<Details> = grid.problems.iter().map(|_| Details::default()).collect();
    let mut results = Vec::new();
    for graded in &book.results {
        let place = (
            rows.get(&graded.member.as_deref()),
            columns.get(graded.problem.as_str()),
        );
        let (Some(&row), Some(&column)) = place else {
            continue;
        };
        results.push(json!({
            "path": one_line(&graded.path),
            "member": row,
            "problem": column,
            "detail": details[column].add(graded),
            "best": grid.rows[row].cells[column].graded().is_some_and(|best| std::ptr::eq(best, graded)),
            "language": one_line(&graded.language),
            "verdict": graded.verdict,
            "code": code(graded),
            "label": cell_text(graded),
            "score": graded.score,
            "cpu": graded.most_cpu_ms(),
            "memory": graded.most_memory_kib(),
        }));
    }
    let problems = grid
        .problems
        .iter()
        .map(|problem| json!({ "name": one_line(&problem.id), "title": one_line(facts::problem_title(problem)) }));
    let member = |row: &Row| {
        let grade = book
            .assignment
            .as_ref()
            .and_then(|assignment| grade(assignment, row));
        json!({ "name": one_line(&row.name()), "ungraded": ungraded(row), "grade": grade })
    };
    let overview = json!({
        "words": words,
        "verdictNames": BTreeMap::from(VERDICTS.map(|verdict| (verdict.code(), names_of(verdict)))),
        "figureTitles": grades::headings(),
        "wide": grid.is_wide(),
        "members": grid.rows.iter().map(member).collect::<Vec<_>>(),
        "problems": problems.collect::<Vec<_>>(),
        "results": results,
    });
    let detail =
        |one: Details| json!({ "tests": one.tests, "inputs": one.inputs, "results": one.results });
    (overview, details.into_iter().map(detail).collect())
}

fn grade(assignment: &GradedAssignment, row: &Row) -> Option<Value> {
    let part = |(part, slot): (&ProblemGrade, &Slot)| {
        json!({
            "weight": facts::number(part.weight),
            "state": part.state,
            "score": grades::score(part.score),
            "late": grades::late_mark(part),
            "steps": Vec::from_iter(grades::steps(assignment, part, slot).iter().map(|step| one_line(step))),
        })
    };
    let grade = row.grade?;
    Some(json!({
        "score": grade.score,
        "figures": grades::figures(grade),
        "overall": grades::overall(grade).as_deref().map(one_line),
        "parts": Vec::from_iter(grade.problems.iter().zip(&row.cells).map(part)),
    }))
}

/// Returns why a member's work was not graded, by the number of each problem where that is so.
fn ungraded(row: &Row) -> BTreeMap<usize, String> {
    let reason = |(column, cell): (usize, &Slot)| match cell {
        Slot::Ungraded(file) => Some((column, one_line(&with_reason(file)))),
        _ => None,
    };
    row.cells.iter().enumerate().filter_map(reason).collect()
}

impl<'a> Details<'a> {
    /// Returns the submission's place in `results`.
    fn add(&mut self, graded: &'a SubmissionResult) -> usize {
        let tests: Vec<_> = graded.tests.iter().map(|test| self.test(test)).collect();
        let groups = graded.groups.iter().map(|group| {
            json!({ "name": one_line(&group.name), "verdict": group.verdict, "points": facts::group_points(group) })
        });
        // The banner, the evidence and the mark in the source are all of one test.
        let first = graded
            .tests
            .iter()
            .find(|test| test.verdict.is_failure())
            .map(|test| &test.name);
        let (why, line) = match &graded.failure {
            Some(shown) if first != Some(&shown.test) => {
                (Some(message::on_test(&shown.test, &shown.why)), shown.line)
            }
            _ => (graded.why.clone(), graded.line),
        };
        self.inputs.extend(
            graded
                .failure
                .iter()
                .filter_map(|it| Some((it.test.as_str(), it.exact_input()?))),
        );
        self.results.push(json!({
            "message": printable(&why.translate()),
            "passed": graded.passed,
            "total": graded.total,
            "points": facts::points(graded),
            "groups": groups.collect::<Vec<_>>(),
            "cached": graded.cached,
            "timeLimit": graded.time_limit_ms,
            "memoryLimit": graded.memory_limit_kib,
            "notes": graded.notes.iter().map(|note| one_line(&note.translate())).collect::<Vec<_>>(),
            "tests": tests,
            "compiler": graded.compiler_output.as_deref().map(printable),
            "failure": graded.failure.as_ref().map(|shown| failure(&graded.problem, shown)),
            "files": graded.files.iter().map(|path| one_line(path)).collect::<Vec<_>>(),
            "source": graded.source.as_deref().map(printable),
            "line": line,
        }));
        self.results.len() - 1
    }

    /// Returns a test's result as an array, which is short, since a class has hundreds of thousands of them.
    fn test(&mut self, test: &'a TestSummary) -> Value {
        let number = *self.test_numbers.entry(&test.name).or_insert_with(|| {
            self.tests
                .push(json!({ "name": one_line(&test.name), "sample": test.sample }));
            self.tests.len() - 1
        });
        json!([number, test.verdict, test.cpu_ms, test.memory_kib])
    }
}

fn failure(problem: &str, failure: &Failure) -> Value {
    let is_shown = failure.verdict != Verdict::Je;
    let command = shlex::try_join(["banrye", "show", problem, "--test", &failure.test]).ok();
    let arguments =
        facts::arguments(failure).map(|line| json!([facts::arguments_title(), printable(&line)]));
    let files = failure.files.iter().map(|file| {
        json!([
            facts::file_title(file),
            printable(&file.content.text),
            facts::extent(&file.content)
        ])
    });
    json!({
        "setup": arguments.into_iter().chain(files).collect::<Vec<_>>(),
        "test": one_line(&failure.test),
        "verdict": failure.verdict,
        "key": failure.test,
        "input": is_shown.then(|| if failure.exact_input().is_some() { String::new() } else { printable(&failure.input.text) }),
        "command": command.as_deref().map(one_line),
        "conversation": facts::conversation(failure, usize::MAX),
        "inputTitle": facts::with_description(tr!("Input", "입력"), failure),
        "extents": ([&failure.input, &failure.expected, &failure.actual].map(facts::extent)),
        "diff": (is_shown && failure.conversation.is_none()).then(|| diff::side_by_side(failure)),
        "stderr": printable(failure.stderr.trim_end()),
        "explanation": failure.explanations.get(locale()).map(|text| printable(&without_colour(text))),
    })
}
