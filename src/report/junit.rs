//! JUnit XML: a suite for each member, a test case for each submission.

use std::collections::{BTreeMap, HashMap};

use super::escape::harmless_markup;
use super::grid::{absent, code, name_of, star_legend, ungraded};
use super::translate::{Translate, tr};
use super::{facts, grades};
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::gradebook::{Gradebook, MemberGrade, ProblemGrade, SubmissionResult, WorkState};
use crate::text::{one_line, printable};
use crate::verdict::Verdict;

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
    kind: &'static str,
    message: String,
    text: String,
}

pub fn document(book: &Gradebook) -> String {
    let legend = star_legend(book).unwrap_or_default();
    let mut by_member: BTreeMap<Option<&str>, Vec<TestCase>> = BTreeMap::new();
    for graded in &book.results {
        by_member
            .entry(graded.member.as_deref())
            .or_default()
            .push(of_result(graded, &legend));
    }
    let all_grades = book
        .assignment
        .iter()
        .flat_map(|assignment| &assignment.grades);
    for grade in all_grades.clone() {
        by_member
            .entry(Some(&grade.member))
            .or_default()
            .extend(grade.problems.iter().filter_map(of_gap));
    }
    let all_grades: HashMap<_, _> = all_grades.map(|grade| (&grade.member, grade)).collect();
    let named = |(member, cases)| (name_of(member), cases);
    let mut suites: Vec<(String, Vec<TestCase>)> = by_member.into_iter().map(named).collect();
    let skipped = book.skipped.iter().filter(|file| file.handed_in);
    suites.push((
        tr!("(skipped files)", "(건너뛴 파일)"),
        skipped.map(of_skipped).collect(),
    ));
    suites.push((
        tr!("(errors)", "(오류)"),
        of_faults(&book.errors, CaseOutcome::Error),
    ));
    suites.push((
        tr!("(warnings)", "(경고)"),
        of_faults(&book.warnings, CaseOutcome::Skipped),
    ));
    suites.retain(|(_, cases)| !cases.is_empty());

    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    xml += &format!(
        "<testsuites name=\"banrye\" {}>\n",
        counts(suites.iter().flat_map(|(_, cases)| cases))
    );
    for (name, cases) in &suites {
        let (grade, name) = (all_grades.get(name), attribute(name));
        xml += &format!("  <testsuite name=\"{name}\" {}>\n", counts(cases.iter()));
        xml.extend(grade.map(|grade| properties(grade)));
        xml.extend(cases.iter().map(|case| case.element(&name)));
        xml += "  </testsuite>\n";
    }
    harmless_markup(&(xml + "</testsuites>\n"))
}

fn of_result(graded: &SubmissionResult, legend: &str) -> TestCase {
    let legend = if graded.is_weak_pass() {
        format!("\n{legend}")
    } else {
        String::new()
    };
    TestCase {
        name: graded.path.clone(),
        file: graded.path.clone(),
        milliseconds: graded
            .tests
            .iter()
            .map(|test| test.wall_ms)
            .fold(0, u64::saturating_add),
        outcome: match graded.verdict {
            _ if graded.has_judge_error() => CaseOutcome::Error,
            Verdict::Ac => CaseOutcome::Passed,
            _ => CaseOutcome::Failure,
        },
        kind: graded.verdict.code(),
        message: format!("{}: {}", graded.verdict.translate(), graded.why.translate()),
        text: format!(
            "{} {}: {}{legend}",
            code(graded),
            graded.problem,
            facts::account(graded)
        ),
    }
}

/// Returns a case for a problem of the assignment that has no result.
fn of_gap(part: &ProblemGrade) -> Option<TestCase> {
    let why = if part.state == WorkState::Missing {
        absent()
    } else {
        ungraded()
    };
    let file = part.path.clone().unwrap_or_default();
    (part.attempts == 0).then(|| {
        TestCase::unrun(
            part.problem.clone(),
            file,
            CaseOutcome::Skipped,
            why.clone(),
            why,
        )
    })
}

fn properties(grade: &MemberGrade) -> String {
    let figures = ["solved", "failed", "late", "missing", "not_graded", "grade"]
        .into_iter()
        .zip(grades::figures(grade));
    let lines = figures
        .map(|(name, value)| format!("      <property name=\"{name}\" value=\"{value}\"/>\n"));
    format!(
        "    <properties>\n{}    </properties>\n",
        lines.collect::<String>()
    )
}

fn of_skipped(file: &Skipped) -> TestCase {
    let whose: Vec<_> = [&file.member, &file.problem]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect();
    let text = if whose.is_empty() {
        file.why.translate()
    } else {
        format!(
            "{}: {}: {}",
            whose.join(" "),
            ungraded(),
            file.why.translate()
        )
    };
    TestCase::unrun(
        file.path.clone(),
        file.path.clone(),
        CaseOutcome::Skipped,
        file.code.translate(),
        text,
    )
}

/// Returns a case for each fault. They are numbered, since GitLab drops a case whose name it has seen.
fn of_faults(faults: &[Diagnostic], outcome: CaseOutcome) -> Vec<TestCase> {
    let case = |(number, fault): (usize, &Diagnostic)| {
        let file = fault.path.display().to_string();
        TestCase::unrun(
            format!("{number}: {file}"),
            file,
            outcome,
            fault.why.translate(),
            fault.translate(),
        )
    };
    (1..).zip(faults).map(case).collect()
}

impl TestCase {
    fn unrun(
        name: String,
        file: String,
        outcome: CaseOutcome,
        message: String,
        text: String,
    ) -> Self {
        Self {
            name,
            file,
            milliseconds: 0,
            outcome,
            kind: "error",
            message,
            text,
        }
    }

    fn element(&self, suite: &str) -> String {
        let (kind, message, text) = (
            self.kind,
            attribute(&self.message),
            escape(&printable(&self.text)),
        );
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
        let (name, file, time) = (
            attribute(&self.name),
            attribute(&self.file),
            seconds(self.milliseconds),
        );
        let attributes =
            format!("classname=\"{suite}\" name=\"{name}\" file=\"{file}\" time=\"{time}\"");
        format!("    <testcase {attributes}>\n      {body}\n    </testcase>\n")
    }
}

fn counts<'a>(cases: impl Iterator<Item = &'a TestCase>) -> String {
    let cases: Vec<_> = cases.collect();
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    let [failures, errors, skipped] = [
        CaseOutcome::Failure,
        CaseOutcome::Error,
        CaseOutcome::Skipped,
    ]
    .map(count);
    let (tests, time) = (
        cases.len(),
        seconds(
            cases
                .iter()
                .map(|case| case.milliseconds)
                .fold(0, u64::saturating_add),
        ),
    );
    format!(
        "tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{skipped}\" time=\"{time}\""
    )
}

fn seconds(milliseconds: u64) -> String {
    format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000)
}

fn attribute(text: &str) -> String {
    escape(&one_line(text)).replace('"', "&quot;")
}

/// Escapes printable text, which has none of the characters that XML forbids.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
