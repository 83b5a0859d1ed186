//! The data that the page's script reads: a light overview, and the details of each problem's
//! submissions.
//!
//! `templates/data.d.ts` declares the same shapes for the script.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde_json::{Value, json};

use super::words::{VERDICTS, Words};
use super::{diff, glance};
use crate::gradebook::{
    Failure, Gradebook, GradedAssignment, GroupResult, MemberGrade, ProblemInfo, SubmissionResult,
    TestSummary,
};
use crate::message;
use crate::report::grid::{Grid, GridCell, GridRow, cell_text, path_and_reason, starred_code};
use crate::report::translate::{Translate, tr, verdict_names};
use crate::report::{grades, phrases};
use crate::text::units::show_time;
use crate::text::{one_line, printable};
use crate::verdict::Verdict;

pub struct PageData {
    pub overview: Value,
    /// One for each problem.
    pub details: Vec<Value>,
}

impl PageData {
    pub fn of(book: &Gradebook, grid: &Grid, words: &Words) -> Self {
        let row_numbers: HashMap<_, _> = grid
            .rows
            .iter()
            .enumerate()
            .map(|(index, row)| (row.member, index))
            .collect();
        let column_numbers: HashMap<_, _> = grid
            .problems
            .iter()
            .enumerate()
            .map(|(index, problem)| (&problem.id, index))
            .collect();

        let mut details: Vec<Details> = grid.problems.iter().map(|_| Details::default()).collect();
        let mut results = Vec::new();
        let mut result_indexes = HashMap::new();
        for result in &book.results {
            let Some(&column) = column_numbers.get(&result.problem) else {
                continue;
            };

            let detail = details[column].add(result, &grid.problems[column]);
            for (index, &row) in result
                .rows()
                .filter_map(|member| row_numbers.get(&member))
                .enumerate()
            {
                let in_cell = grid.rows[row].cells[column].result();
                // The page tells results apart by their paths.
                let path = match index {
                    0 => result.path.clone(),
                    _ => format!("{} ({})", result.path, grid.rows[row].name()),
                };
                result_indexes
                    .entry(result.path.as_str())
                    .or_insert(results.len());
                results.push(json!({
                    "path": one_line(&path),
                    "member": row,
                    "problem": column,
                    "detail": detail,
                    "best": in_cell.is_some_and(|best| std::ptr::eq(best, result)),
                    "language": one_line(&result.language),
                    "verdict": result.verdict,
                    "code": starred_code(result),
                    "label": cell_text(result),
                    "score": result.score,
                    "cpu": result.max_cpu_ms(),
                    "memory": result.max_memory_kib(),
                }));
            }
        }

        let verdict_names = VERDICTS.map(|verdict| (verdict.code(), verdict_names(verdict)));
        let members: Vec<_> = grid.rows.iter().map(|row| member(book, row)).collect();
        let problems: Vec<_> = grid.problems.iter().map(problem).collect();
        let overview = json!({
            "words": words,
            "verdictNames": BTreeMap::from(verdict_names),
            "figureTitles": grades::headings(),
            "wide": grid.is_wide(),
            "members": members,
            "problems": problems,
            "results": results,
            "failedTests": glance::most_failed_tests(grid),
            "similar": glance::similar_pairs(book, &result_indexes),
        });
        Self {
            overview,
            details: details.into_iter().map(Details::into_json).collect(),
        }
    }
}

fn problem(problem: &ProblemInfo) -> Value {
    json!({ "name": one_line(&problem.id), "title": one_line(phrases::problem_title(problem)) })
}

fn member(book: &Gradebook, row: &GridRow) -> Value {
    let mut ungraded_by_column = BTreeMap::new();
    for (column, cell) in row.cells.iter().enumerate() {
        let reason = match cell {
            GridCell::Ungraded(file) => path_and_reason(file),
            GridCell::Withheld(why) => why.translate(),
            GridCell::Graded(_) | GridCell::Missing => continue,
        };
        ungraded_by_column.insert(column, one_line(&reason));
    }

    let grade = match (&book.assignment, row.grade) {
        (Some(assignment), Some(member_grade)) => grade(assignment, member_grade, &row.cells),
        _ => Value::Null,
    };
    json!({ "name": one_line(&row.name()), "ungraded": ungraded_by_column, "grade": grade })
}

fn grade(assignment: &GradedAssignment, grade: &MemberGrade, cells: &[GridCell]) -> Value {
    let mut parts = Vec::new();
    for (part, cell) in grade.problems.iter().zip(cells) {
        let steps: Vec<_> = grades::steps(assignment, part, cell)
            .iter()
            .map(|step| one_line(step))
            .collect();
        parts.push(json!({
            "weight": phrases::number(part.weight),
            "state": part.state,
            "score": grades::score(part.score),
            "late": grades::late_mark(part),
            "steps": steps,
        }));
    }
    json!({
        "score": grade.score,
        "figures": grades::figures(grade),
        "overall": grades::overall(grade).as_deref().map(one_line),
        "parts": parts,
    })
}

/// One problem's details. Its submissions share the names of its tests.
#[derive(Default)]
struct Details<'a> {
    tests: Vec<Value>,
    /// The index in `tests` of each test, by its name.
    test_indexes: HashMap<&'a str, usize>,
    /// The whole input of each test that a failure shows, by the test's name.
    inputs: BTreeMap<&'a str, &'a str>,
    results: Vec<Value>,
}

impl<'a> Details<'a> {
    /// Adds a submission, and returns its index in `results`.
    fn add(&mut self, result: &'a SubmissionResult, problem: &ProblemInfo) -> usize {
        if let Some(failure) = &result.failure
            && let Some(input) = failure.exact_input()
        {
            self.inputs.insert(&failure.test, input);
        }

        // The banner, the evidence and the mark in the source must all be about one test. The
        // result's own message is about the first failing test, which may not be the smallest.
        let first_failing = result
            .tests
            .iter()
            .find(|test| test.verdict.is_failure())
            .map(|test| &test.name);
        let mut why = result.why.clone();
        let mut line = result.line;
        if let Some(smallest) = &result.failure
            && first_failing != Some(&smallest.test)
        {
            why = Some(message::on_test(&smallest.test, &smallest.why));
            line = smallest.line;
        }

        let tests: Vec<_> = result
            .tests
            .iter()
            .map(|test| self.add_test(test))
            .collect();
        let groups: Vec<_> = result.groups.iter().map(group).collect();
        let notes: Vec<_> = result
            .notes
            .iter()
            .map(|note| one_line(&note.translate()))
            .collect();
        let files: Vec<_> = result.files.iter().map(|path| one_line(path)).collect();
        let other_sources: Vec<_> = result
            .other_sources
            .iter()
            .map(|file| json!({ "name": one_line(&file.name), "text": printable(&file.text) }))
            .collect();
        self.results.push(json!({
            "message": printable(&why.translate()),
            "passed": result.passed,
            "total": result.total,
            "points": phrases::points(result),
            "groups": groups,
            "cached": result.cached,
            "timeLimit": result.time_limit_ms,
            "memoryLimit": result.memory_limit_kib,
            "allowance": allowance(result, problem),
            "notes": notes,
            "tests": tests,
            "compiler": result.compiler_output.as_deref().map(printable),
            "failure": result.failure.as_ref().map(|smallest| failure(&result.problem, smallest)),
            "files": files,
            "source": result.source.as_deref().map(printable),
            "otherSources": other_sources,
            "line": line,
        }));
        self.results.len() - 1
    }

    /// Adds a test's name if it is new, and returns its result. That is an array to keep it short,
    /// since a class has hundreds of thousands of them.
    fn add_test(&mut self, test: &'a TestSummary) -> Value {
        let index = *self.test_indexes.entry(&test.name).or_insert_with(|| {
            self.tests
                .push(json!({ "name": one_line(&test.name), "sample": test.sample }));
            self.tests.len() - 1
        });
        json!([index, test.verdict, test.cpu_ms, test.memory_kib])
    }

    fn into_json(self) -> Value {
        json!({ "tests": self.tests, "inputs": self.inputs, "results": self.results })
    }
}

/// Says why a result's time limit is not the one that the statement gives, if it is not.
fn allowance(result: &SubmissionResult, problem: &ProblemInfo) -> Option<String> {
    let stated_ms = problem
        .time_limit_ms
        .filter(|&stated| stated < result.time_limit_ms)?;
    let [stated, allowed] =
        [stated_ms, result.time_limit_ms].map(|ms| show_time(Duration::from_millis(ms)));
    let language = one_line(&result.language);
    Some(tr!(
        "The problem's time limit is {stated}. As a slower language, {language} gets {allowed}.",
        "문제의 시간 제한은 {stated}이고, 느린 언어인 {language}의 제한은 {allowed}입니다."
    ))
}

fn group(group: &GroupResult) -> Value {
    json!({
        "name": one_line(&group.name),
        "verdict": group.verdict,
        "points": phrases::group_points(group),
    })
}

fn failure(problem: &str, failure: &Failure) -> Value {
    let mut setup = Vec::new();
    if let Some(arguments) = phrases::arguments(failure) {
        setup.push(json!([phrases::arguments_title(), printable(&arguments)]));
    }
    for file in &failure.files {
        let text = printable(&file.content.text);
        let extent = phrases::extent(&file.content);
        setup.push(json!([phrases::file_title(file), text, extent]));
    }

    let is_judge_error = failure.verdict == Verdict::Je;
    let input = if is_judge_error {
        None
    } else if failure.exact_input().is_some() {
        // The script finds it among the problem's `inputs`.
        Some(String::new())
    } else {
        Some(printable(&failure.input.text))
    };
    let has_diff = !is_judge_error && failure.conversation.is_none();
    let command = shlex::try_join(["banrye", "show", problem, "--test", &failure.test]).ok();
    let extents = [&failure.input, &failure.expected, &failure.actual].map(phrases::extent);

    json!({
        "setup": setup,
        "test": one_line(&failure.test),
        "verdict": failure.verdict,
        "key": failure.test,
        "input": input,
        "command": command.as_deref().map(one_line),
        "conversation": phrases::conversation(failure, usize::MAX),
        "inputTitle": phrases::with_description(tr!("Input", "입력"), failure),
        "extents": extents,
        "diff": has_diff.then(|| diff::side_by_side(failure)),
        "stderr": printable(failure.stderr.trim_end()),
        "explanation": phrases::explanation(failure).as_deref().map(printable),
    })
}
