//! Completes a gradebook with its roster and its grades. `grades.rs` has the rules for one grade.

use std::collections::HashSet;

use super::book::Gradebook;
use super::grades::{GradedAssignment, MemberGrade};
use super::roster::enrol;
use crate::class::roster::Roster;
use crate::course::layout::COURSE_SETTINGS;
use crate::course::{Assignment, Weighted};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::names;

/// Adds the `roster`'s students and times to a gradebook, and works out the grades for its
/// assignment, if it has one.
pub fn add_grades(book: &mut Gradebook, roster: Option<&Roster>) -> Result<()> {
    if let Some(roster) = roster {
        enrol(roster, book)?;
    }
    let Some(GradedAssignment { mut terms, .. }) = book.assignment.take() else {
        return Ok(());
    };
    resolve_exceptions(&mut terms, book)
        .map_err(|why| Error::file(COURSE_SETTINGS, message::in_assignment(&terms.name, why)))?;

    let work = book.work();
    let grades = book
        .members
        .iter()
        .map(|member| MemberGrade::of(member, &terms, &work))
        .collect();
    book.assignment = Some(GradedAssignment { terms, grades });
    Ok(())
}

/// Returns the assignment for a grading without `-a`, in which every problem has the same weight.
pub fn equal_weights(book: &Gradebook) -> GradedAssignment {
    let graded_ids = book.problems.iter().map(|problem| &problem.id);
    let unjudged_ids = book
        .skipped
        .iter()
        .filter(|file| file.is_blameless())
        .filter_map(|file| file.problem.as_ref());

    let mut seen = HashSet::new();
    let mut terms = Assignment::default();
    for id in graded_ids.chain(unjudged_ids) {
        if seen.insert(id) {
            terms.problems.push(Weighted {
                problem: id.clone(),
                weight: 1.0,
            });
        }
    }
    GradedAssignment {
        terms,
        grades: Vec::new(),
    }
}

/// Replaces the name in each exception with the gradebook's name for that member. An unknown name is
/// an error, since a typo must not cost somebody their extension.
fn resolve_exceptions(terms: &mut Assignment, book: &Gradebook) -> Result<(), Message> {
    let mut resolved = Vec::new();
    let mut already_set = HashSet::new();
    for mut exception in std::mem::take(&mut terms.exceptions) {
        match find_member(&exception.member, book) {
            Some(member) => exception.member.clone_from(member),
            None if book.is_selection => continue,
            None => return Err(unknown_member(&exception.member, book)),
        }

        let mut keys = Vec::new();
        if exception.due.is_some() {
            keys.push("due");
        }
        if exception.score.is_some() {
            keys.push("score");
        }
        for key in keys {
            if !already_set.insert((exception.member.clone(), exception.problem.clone(), key)) {
                return Err(message::exceptions_conflict(exception.member, key));
            }
        }
        resolved.push(exception);
    }
    terms.exceptions = resolved;
    Ok(())
}

fn unknown_member(typed: &str, book: &Gradebook) -> Message {
    let members = book.members.iter().map(String::as_str);
    let nearest = names::nearest(typed, members).unwrap_or_default();
    message::exception_for_nobody(typed, nearest)
}

/// Returns the member whom the teacher means: by their exact name, else by their id in the LMS, else
/// by the letters of their name.
fn find_member<'a>(typed: &str, book: &'a Gradebook) -> Option<&'a String> {
    let letters = names::letters_of(typed);
    let namesakes: HashSet<_> = book
        .members
        .iter()
        .filter(|member| names::letters_of(without_id(member)) == letters)
        .collect();

    // Of an LMS's students with the same name, one may have no id after it. The bare name is
    // ambiguous all the same.
    let is_ambiguous = !book.students.is_empty() && namesakes.len() > 1;
    if !is_ambiguous && let Some(exact) = book.members.iter().find(|member| *member == typed) {
        return Some(exact);
    }

    let with_id = book
        .students
        .iter()
        .filter(|student| student.id == typed)
        .map(|student| &student.member)
        .collect();
    only_one(with_id).or_else(|| only_one(namesakes))
}

/// Returns `Kim` for `Kim (123)`.
fn without_id(member: &str) -> &str {
    member.rsplit_once(" (").map_or(member, |(name, _)| name)
}

fn only_one(members: HashSet<&String>) -> Option<&String> {
    if members.len() == 1 {
        members.into_iter().next()
    } else {
        None
    }
}
