//! Writes JUnit XML, with a suite for each member and a test case for each submission.

use std::collections::{BTreeMap, HashMap};

use super::escape::harmless_markup;
use super::grid::{member_name, not_graded, not_submitted, star_legend, starred_code};
use super::translate::{Translate, tr};
use super::{grades, quotes};
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::gradebook::{Gradebook, MemberGrade, ProblemGrade, SubmissionResult, WorkState};
use crate::text::{one_line, printable};
use crate::verdict::Verdict;

/// The name of the property for each of [`grades::figures`].
const FIGURE_NAMES: [&str; 6] = ["solved", "failed", "late", "missing", "not_graded", "grade"];

/// The `type` of an error that has no verdict.
const PLAIN_ERROR: &str = "error";

struct Suite {
    name: String,
    cases: Vec<TestCase>,
}

#[derive(Clone, Copy, PartialEq)]
enum CaseOutcome {
    Passed,
    Failure,
    Error,
    Skipped,
}

struct TestCase {
    name: String,
    file: String,
    milliseconds: u64,
    outcome: CaseOutcome,
    /// The `type` of a failure or an error.
    kind: &'static str,
    message: String,
    text: String,
}

pub fn document(book: &Gradebook) -> String {
    let suites = suites(book);
    let all_cases: Vec<_> = suites.iter().flat_map(|suite| &suite.cases).collect();
    let grades: HashMap<_, _> = book
        .grades()
        .iter()
        .map(|grade| (&grade.member, grade))
        .collect();

    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    xml += &format!("<testsuites name=\"banrye\" {}>\n", totals(&all_cases));
    for suite in &suites {
        let name = escape_attribute(&suite.name);
        let cases: Vec<_> = suite.cases.iter().collect();
        xml += &format!("  <testsuite name=\"{name}\" {}>\n", totals(&cases));
        if let Some(grade) = grades.get(&suite.name) {
            xml += &properties(grade);
        }
        for case in cases {
            xml += &case.to_xml(&name);
        }
        xml += "  </testsuite>\n";
    }
    xml += "</testsuites>\n";
    harmless_markup(&xml)
}

fn suites(book: &Gradebook) -> Vec<Suite> {
    let legend = star_legend(book).unwrap_or_default();
    let mut by_member: BTreeMap<Option<&str>, Vec<TestCase>> = BTreeMap::new();
    for result in &book.results {
        for member in result.rows() {
            by_member
                .entry(member)
                .or_default()
                .push(TestCase::of_result(result, &legend));
        }
    }
    for grade in book.grades() {
        let cases = by_member.entry(Some(&grade.member)).or_default();
        for part in &grade.problems {
            if part.attempts == 0 {
                cases.push(TestCase::of_problem_without_result(part));
            }
        }
    }

    let mut suites = Vec::new();
    for (member, cases) in by_member {
        suites.push(Suite {
            name: member_name(member),
            cases,
        });
    }
    let attempts = book.skipped.iter().filter(|file| file.handed_in);
    suites.push(Suite {
        name: tr!("(skipped files)", "(건너뛴 파일)"),
        cases: attempts.map(TestCase::of_skipped_file).collect(),
    });
    suites.push(Suite {
        name: tr!("(errors)", "(오류)"),
        cases: diagnostic_cases(&book.errors, CaseOutcome::Error),
    });
    suites.push(Suite {
        name: tr!("(warnings)", "(경고)"),
        cases: diagnostic_cases(&book.warnings, CaseOutcome::Skipped),
    });
    suites.retain(|suite| !suite.cases.is_empty());
    for suite in &mut suites {
        number_repeated_names(&mut suite.cases);
    }
    suites
}

/// Makes the names in a suite differ, since GitLab drops a case whose name it has seen before.
fn number_repeated_names(cases: &mut [TestCase]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for case in cases {
        let count = counts.entry(case.name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            case.name += &format!(" ({count})");
        }
    }
}

/// Returns a case for each diagnostic, in a numbered list.
fn diagnostic_cases(diagnostics: &[Diagnostic], outcome: CaseOutcome) -> Vec<TestCase> {
    let mut cases = Vec::new();
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        let file = diagnostic.path.display().to_string();
        cases.push(TestCase {
            name: format!("{}: {file}", index + 1),
            file,
            milliseconds: 0,
            outcome,
            kind: PLAIN_ERROR,
            message: diagnostic.why.translate(),
            text: diagnostic.translate(),
        });
    }
    cases
}

impl TestCase {
    fn of_result(result: &SubmissionResult, star_legend: &str) -> Self {
        let outcome = if result.verdict == Verdict::Ac {
            CaseOutcome::Passed
        } else if !result.fails_check() {
            CaseOutcome::Skipped
        } else if result.has_judge_error() {
            CaseOutcome::Error
        } else {
            CaseOutcome::Failure
        };
        let mut text = format!(
            "{} {}: {}",
            starred_code(result),
            result.problem,
            quotes::plain_text(result)
        );
        if result.is_weak_pass() {
            text += &format!("\n{star_legend}");
        }

        let wall_times = result.tests.iter().map(|test| test.wall_ms);
        Self {
            name: result.path.clone(),
            file: result.path.clone(),
            milliseconds: wall_times.fold(0, u64::saturating_add),
            outcome,
            kind: result.verdict.code(),
            message: format!("{}: {}", result.verdict.translate(), result.why.translate()),
            text,
        }
    }

    fn of_problem_without_result(part: &ProblemGrade) -> Self {
        let why = if part.state == WorkState::Missing {
            not_submitted()
        } else {
            not_graded()
        };
        Self {
            name: part.problem.clone(),
            file: part.path.clone().unwrap_or_default(),
            milliseconds: 0,
            outcome: CaseOutcome::Skipped,
            kind: PLAIN_ERROR,
            message: why.clone(),
            text: why,
        }
    }

    fn of_skipped_file(file: &Skipped) -> Self {
        let why = file.why.translate();
        let text = match (&file.member, &file.problem) {
            (Some(member), Some(problem)) => format!("{member} {problem}: {}: {why}", not_graded()),
            (Some(name), None) | (None, Some(name)) => format!("{name}: {}: {why}", not_graded()),
            (None, None) => why,
        };
        Self {
            name: file.path.clone(),
            file: file.path.clone(),
            milliseconds: 0,
            outcome: CaseOutcome::Skipped,
            kind: PLAIN_ERROR,
            message: file.code.translate(),
            text,
        }
    }

    /// `suite` is the suite's name, already escaped.
    fn to_xml(&self, suite: &str) -> String {
        let kind = self.kind;
        let message = escape_attribute(&self.message);
        let text = escape(&printable(&self.text));
        let body = match self.outcome {
            CaseOutcome::Passed => format!("<system-out>{text}</system-out>"),
            CaseOutcome::Failure => {
                format!("<failure type=\"{kind}\" message=\"{message}\">{text}</failure>")
            }
            CaseOutcome::Error => {
                format!("<error type=\"{kind}\" message=\"{message}\">{text}</error>")
            }
            CaseOutcome::Skipped => format!("<skipped message=\"{message}\">{text}</skipped>"),
        };

        let name = escape_attribute(&self.name);
        let file = escape_attribute(&self.file);
        let time = seconds(self.milliseconds);
        let attributes =
            format!("classname=\"{suite}\" name=\"{name}\" file=\"{file}\" time=\"{time}\"");
        format!("    <testcase {attributes}>\n      {body}\n    </testcase>\n")
    }
}

fn properties(grade: &MemberGrade) -> String {
    let mut xml = "    <properties>\n".to_owned();
    for (name, value) in FIGURE_NAMES.into_iter().zip(grades::figures(grade)) {
        xml += &format!("      <property name=\"{name}\" value=\"{value}\"/>\n");
    }
    xml + "    </properties>\n"
}

/// Returns the attributes that sum up some cases.
fn totals(cases: &[&TestCase]) -> String {
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    let tests = cases.len();
    let failures = count(CaseOutcome::Failure);
    let errors = count(CaseOutcome::Error);
    let skipped = count(CaseOutcome::Skipped);
    let times = cases.iter().map(|case| case.milliseconds);
    let time = seconds(times.fold(0, u64::saturating_add));
    format!(
        "tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{skipped}\" \
         time=\"{time}\""
    )
}

fn seconds(milliseconds: u64) -> String {
    format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000)
}

fn escape_attribute(text: &str) -> String {
    escape(&one_line(text)).replace('"', "&quot;")
}

/// Escapes printable text, which has none of the characters that XML forbids.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
