//! Writes the JSON report of `grade`. Each sentence in it stands beside the message that it was
//! made from.

use serde::Serialize;

use super::escape::harmless_json;
use super::phrases;
use super::translate::{Translate, help, locale};
use crate::class::Person;
use crate::class::doubt::OwnerDoubt;
use crate::class::lms::Lms;
use crate::error::Diagnostic;
use crate::error::skip::Skipped;
use crate::gradebook::{
    ChangeSummary, CourseTerm, Failure, Gradebook, GradedAssignment, LmsFacts, ProblemInfo,
    ResultChange, SamePrograms, Shard, SimilarPair, SubmissionResult, same_programs,
};
use crate::sandbox::Level;

/// The results of a grading.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Report<'a> {
    schema: u32,
    /// The level that was really applied.
    sandbox: Level,
    /// The results, sorted by path.
    results: Vec<ReportedResult<'a>>,
    skipped: Vec<ReportedSkip<'a>>,
    /// Everybody who has a row, whether they submitted anything or not.
    members: Vec<&'a str>,
    problems: Vec<ReportedProblem<'a>>,
    /// What kept part of the job from being done. Any makes the exit code 2.
    errors: Vec<ReportedDiagnostic<'a>>,
    warnings: Vec<ReportedDiagnostic<'a>>,
    /// Which part of a job this is, under `--shard`.
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<&'a Shard>,
    /// The members whom an LMS's download or roster names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    students: Vec<Student<'a>>,
    /// Who each of the members is.
    people: &'a [Person],
    /// The files that may be the work of somebody who does not get the credit for them.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doubts: &'a [OwnerDoubt],
    #[serde(skip_serializing_if = "LmsFacts::is_empty")]
    lms_facts: &'a LmsFacts,
    /// Whether members were left out, as by `-m`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_selection: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    assignment: Option<&'a GradedAssignment>,
    /// Under `--changed-since`, what has changed besides submissions.
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<&'a ChangeSummary>,
    /// What differs from the report that `--against` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<&'a [ResultChange]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    same_programs: Vec<SamePrograms<'a>>,
    /// The most similar pair comes first. Only the teacher's report has them.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    similar: &'a [SimilarPair],
    /// What `merge` makes of several assignments' reports.
    #[serde(skip_serializing_if = "Option::is_none")]
    term: Option<&'a CourseTerm>,
}

/// A member as an LMS knows them.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Student<'a> {
    member: &'a str,
    lms: Lms,
    /// Moodle's participant number, Canvas's user number, or Blackboard's user name. It is empty if
    /// none is known.
    id: &'a str,
}

fn students(people: &[Person]) -> Vec<Student<'_>> {
    let mut students = Vec::new();
    for person in people {
        for (&lms, id) in &person.lms_ids {
            students.push(Student {
                member: &person.member,
                lms,
                id,
            });
        }
    }
    students
}

/// One submission's result.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReportedResult<'a> {
    #[serde(flatten)]
    data: &'a SubmissionResult,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    /// The failing test with the smallest input.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<ReportedFailure<'a>>,
    /// The smallest failing sample, where `failure` is not one that members may see.
    #[serde(skip_serializing_if = "Option::is_none")]
    sample_failure: Option<ReportedFailure<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReportedFailure<'a> {
    #[serde(flatten)]
    data: &'a Failure,
    message: String,
    /// What the input is, for a hard test.
    #[serde(skip_serializing_if = "Option::is_none")]
    input_description: Option<String>,
    /// What the problem's `explain` program says of the input.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

/// A file that was not graded.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReportedSkip<'a> {
    #[serde(flatten)]
    data: &'a Skipped,
    reason: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReportedProblem<'a> {
    #[serde(flatten)]
    data: &'a ProblemInfo,
    title: Option<&'a String>,
    /// The statement, in Markdown.
    #[serde(skip_serializing_if = "Option::is_none")]
    statement: Option<&'a String>,
}

/// A mistake in a file: where it is, what it is, and how to fix it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReportedDiagnostic<'a> {
    #[serde(flatten)]
    data: &'a Diagnostic,
    cause: String,
    help: String,
}

impl<'a> Report<'a> {
    pub fn of(book: &'a Gradebook) -> Self {
        Self {
            schema: book.schema,
            sandbox: book.sandbox,
            results: book.results.iter().map(ReportedResult::of).collect(),
            skipped: skipped_files(&book.skipped),
            members: book.members().collect(),
            problems: book.problems.iter().map(ReportedProblem::of).collect(),
            errors: book.errors.iter().map(ReportedDiagnostic::of).collect(),
            warnings: book.warnings.iter().map(ReportedDiagnostic::of).collect(),
            shard: book.shard.as_ref(),
            students: students(&book.people),
            people: &book.people,
            doubts: &book.doubts,
            lms_facts: &book.lms_facts,
            is_selection: book.is_selection,
            assignment: book.assignment.as_ref(),
            changed: book.changed.as_ref(),
            changes: book.changes.as_deref(),
            same_programs: same_programs(&book.results),
            similar: &book.similar,
            term: book.term.as_ref(),
        }
    }
}

impl<'a> ReportedResult<'a> {
    fn of(data: &'a SubmissionResult) -> Self {
        Self {
            data,
            message: data.why.translate(),
            notes: data.notes.iter().map(Translate::translate).collect(),
            failure: data.failure.as_ref().map(ReportedFailure::of),
            sample_failure: data.sample_failure.as_ref().map(ReportedFailure::of),
        }
    }
}

impl<'a> ReportedFailure<'a> {
    fn of(data: &'a Failure) -> Self {
        Self {
            data,
            message: data.why.translate(),
            input_description: data.input_why.as_ref().map(Translate::translate),
            explanation: phrases::explanation(data),
        }
    }
}

impl<'a> ReportedProblem<'a> {
    fn of(data: &'a ProblemInfo) -> Self {
        Self {
            data,
            title: data.titles.get(locale()),
            statement: data.statements.get(locale()),
        }
    }
}

impl<'a> ReportedDiagnostic<'a> {
    fn of(data: &'a Diagnostic) -> Self {
        Self {
            data,
            cause: data.why.translate(),
            help: help(&data.why),
        }
    }
}

pub fn skipped_files(files: &[Skipped]) -> Vec<ReportedSkip<'_>> {
    files
        .iter()
        .map(|data| ReportedSkip {
            data,
            reason: data.why.translate(),
        })
        .collect()
}

/// Returns JSON that is also safe to show on a terminal or in a CI log.
pub fn to_json(value: &impl Serialize) -> String {
    harmless_json(&serde_json::to_string_pretty(value).expect("reports are plain data")) + "\n"
}

pub fn gradebook(book: &Gradebook) -> String {
    to_json(&Report::of(book))
}

#[test]
fn the_committed_schema_is_current() {
    let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    let current = to_json(&settings.into_generator().into_root_schema_for::<Report>());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/report.schema.json");
    if std::env::var_os("BANRYE_UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(
        committed == current,
        "{path} is stale: run `BANRYE_UPDATE_SCHEMA=1 cargo test --bin banrye schema`"
    );
}
