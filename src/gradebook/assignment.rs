//! Gives every member their grade, once all of a job's results are in.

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

/// Adds the `roster`'s students and times to a gradebook, and works out the grades on its assignment, if it has one.
pub fn add_grades(book: &mut Gradebook, roster: Option<&Roster>) -> Result<()> {
    roster
        .into_iter()
        .try_for_each(|roster| enrol(roster, book))?;
    let Some(GradedAssignment { mut terms, .. }) = book.assignment.take() else {
        return Ok(());
    };
    settle_exceptions(&mut terms, book)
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

/// Returns the terms on which a grading without `-a` gives one grade: each of its problems weighs the same.
pub fn equal_weights(book: &Gradebook) -> GradedAssignment {
    let graded = book.problems.iter().map(|problem| &problem.id);
    let unjudged = book
        .skipped
        .iter()
        .filter(|file| file.is_blameless())
        .filter_map(|file| file.problem.as_ref());
    let mut seen = HashSet::new();
    let ids = graded.chain(unjudged).filter(|id| seen.insert(*id));
    let problems = ids
        .map(|id| Weighted {
            problem: id.clone(),
            weight: 1.0,
        })
        .collect();
    GradedAssignment {
        terms: Assignment {
            problems,
            ..Assignment::default()
        },
        grades: Vec::new(),
    }
}

/// Calls each exception's member as the gradebook does. A slip in a name must not cost somebody their extension.
fn settle_exceptions(terms: &mut Assignment, book: &Gradebook) -> Result<(), Message> {
    let (mut settled, mut taken) = (Vec::new(), HashSet::new());
    for mut exception in std::mem::take(&mut terms.exceptions) {
        match member_called(&exception.member, book) {
            Some(member) => exception.member.clone_from(member),
            None if book.is_selection => continue,
            None => {
                let all = || book.members.iter().map(String::as_str);
                let nearest = names::nearest(&exception.member, all())
                    .or(all().next())
                    .unwrap_or_default();
                return Err(message::exception_for_nobody(exception.member, nearest));
            }
        }
        for (key, is_set) in [
            ("due", exception.due.is_some()),
            ("score", exception.score.is_some()),
        ] {
            if is_set && !taken.insert((exception.member.clone(), exception.problem.clone(), key)) {
                return Err(message::exceptions_conflict(exception.member, key));
            }
        }
        settled.push(exception);
    }
    terms.exceptions = settled;
    Ok(())
}

fn member_called<'a>(typed: &str, book: &'a Gradebook) -> Option<&'a String> {
    let only =
        |found: HashSet<&'a String>| found.iter().next().copied().filter(|_| found.len() == 1);
    let by_id = || {
        only(
            book.students
                .iter()
                .filter(|it| it.id == typed)
                .map(|it| &it.member)
                .collect(),
        )
    };
    let is_namesake = |member: &&String| {
        let name = member
            .rsplit_once(" (")
            .map_or(member.as_str(), |(name, _)| name);
        names::letters_of(name) == names::letters_of(typed)
    };
    let namesakes: HashSet<_> = book.members.iter().filter(is_namesake).collect();
    // Of an LMS's students with one name, one may have kept it bare.
    let exact = book
        .members
        .iter()
        .find(|member| *member == typed && (book.students.is_empty() || namesakes.len() < 2));
    exact.or_else(by_id).or_else(|| only(namesakes))
}
