//! Reads the `[[assignments]]` tables, and gives each table of an exception to its assignment.
//!
//! TOML binds `[[assignments.exceptions]]` to the nearest assignment above it. So a table that is
//! added at the end of the file belongs to the last assignment, whichever one was meant. Its key
//! `assignment` settles that.

use super::assignment::Assignment;
use super::exception::Exception;
use super::toml_file::Table;
use crate::error::Diagnostics;
use crate::message;

struct ExceptionTable {
    exception: Exception,
    line: usize,
    /// The index of the assignment above it.
    above: usize,
    /// The assignment that it names.
    named: Option<String>,
}

/// Returns the assignments, and a warning about each exception that may be meant for another one.
pub fn read_assignments(settings: &mut Table) -> (Vec<Assignment>, Diagnostics) {
    let mut used_names = Vec::new();
    let mut tables = Vec::new();
    let mut assignments = settings.tables("assignments", |table| {
        let assignment = Assignment::read(table);
        if used_names.contains(&assignment.name) {
            table.report(message::assignment_repeated(&assignment.name));
        } else if table.has("name") && assignment.name.trim().is_empty() {
            table.report(message::assignment_unnamed());
        }
        if assignment.exceptions_sheet.is_none() {
            tables.extend(table.tables("exceptions", |row| ExceptionTable {
                named: row.get("assignment"),
                exception: Exception::read(row),
                line: row.line(),
                above: used_names.len(),
            }));
        }
        used_names.push(assignment.name.clone());
        assignment
    });

    let mut warnings = Vec::new();
    for table in tables {
        let index = match assignment_of(&table, &assignments) {
            Ok(index) => index,
            Err(why) => {
                settings.report_at(table.line, why);
                continue;
            }
        };
        let own = &assignments[index];
        let fits =
            |other: &Assignment| table.named.is_none() && fits_only(&table.exception, other, own);
        if let Some(other) = assignments.iter().position(fits) {
            let why = message::exception_is_misplaced(&own.name, &assignments[other].name);
            for concerned in [index, other] {
                assignments[concerned]
                    .faults
                    .push(table.exception.diagnostic(why.clone()));
            }
            continue;
        }
        if may_be_appended(&table, &assignments) {
            let why = message::exception_may_be_misplaced(&own.name);
            warnings.push(table.exception.diagnostic(why));
        }
        if table.exception.needs_deadline() && assignments[index].due.is_none() {
            settings.report_at(table.line, message::needs_deadline());
        }
        assignments[index].exceptions.push(table.exception);
    }
    (assignments, warnings)
}

fn assignment_of(table: &ExceptionTable, all: &[Assignment]) -> Result<usize, message::Message> {
    match &table.named {
        Some(name) => Assignment::index_of(name, all),
        None => Ok(table.above),
    }
}

/// Returns whether an exception's reason, problem or deadline fits `other`, and not its `own`
/// assignment.
fn fits_only(exception: &Exception, other: &Assignment, own: &Assignment) -> bool {
    let is_in_reason = |assignment: &Assignment| mentions(&exception.reason, &assignment.name);
    let has_problem = |assignment: &Assignment| {
        let mut problems = assignment.problems.iter();
        problems.any(|weighted| Some(&weighted.problem) == exception.problem.as_ref())
    };
    let extends = |assignment: &Assignment| match (exception.due, assignment.due) {
        (Some(new), Some(old)) => new.days_after(old) > 0,
        _ => false,
    };
    let clues: [&dyn Fn(&Assignment) -> bool; 3] = [&is_in_reason, &has_problem, &extends];
    clues.iter().any(|fits| fits(other)) && !clues.iter().any(|fits| fits(own))
}

/// Returns whether a text holds a name as a word of its own: `hw1`, but not `hw10`.
fn mentions(text: &str, name: &str) -> bool {
    const MIN_NAME_LENGTH: usize = 3;
    let text = text.to_lowercase();
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    name.len() >= MIN_NAME_LENGTH
        && text
            .match_indices(&name.to_lowercase())
            .any(|(start, found)| {
                !text[..start].ends_with(is_in_word)
                    && !text[start + found.len()..].starts_with(is_in_word)
            })
}

/// Returns whether an exception stands under the last of several assignments, with nothing in it
/// that shows it to be that one's.
fn may_be_appended(table: &ExceptionTable, all: &[Assignment]) -> bool {
    let exception = &table.exception;
    let is_settled = table.named.is_some()
        || exception.problem.is_some()
        || exception.file.is_some()
        || exception.due.is_some()
        || mentions(&exception.reason, &all[table.above].name);
    all.len() > 1 && table.above + 1 == all.len() && !is_settled
}
