//! Joins the grades of several assignments into a row for each student.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::book::Gradebook;
use super::grades::GradedAssignment;
use super::term::{CourseTerm, TermGrade};
use crate::class::roster::Roster;
use crate::class::{Class, MemberId, Person};
use crate::course::Assignment;
use crate::error::{Error, Result};
use crate::message;
use crate::text::names::natural;

/// Returns the gradebook of a term. The assignments in the course's `settings` have the last word on
/// their weights, since those are often settled after the grading.
pub fn join_assignments(
    reports: &[(&PathBuf, Gradebook)],
    settings: &[Assignment],
    roster: Option<&Roster>,
) -> Result<Gradebook> {
    let assignments = checked_assignments(reports)?;
    let names: Vec<String> = assignments.iter().map(|it| it.terms.name.clone()).collect();
    let weights: Vec<f64> = assignments
        .iter()
        .map(|assignment| weight_of(&assignment.terms, settings))
        .collect();

    let listed = roster.iter().flat_map(|roster| &roster.entries);
    let mut class = Class::of(&Vec::from_iter(listed.map(|entry| entry.person.clone())));
    let mut scores_by_assignment = Vec::new();
    for (by_member, assignment) in identify_all(&mut class, reports).iter().zip(&assignments) {
        let mut scores = BTreeMap::new();
        for grade in &assignment.grades {
            scores.extend(
                by_member
                    .get(grade.member.as_str())
                    .map(|&id| (id, grade.score)),
            );
        }
        scores_by_assignment.push(scores);
    }

    let mut book = Gradebook::new(reports[0].1.sandbox);
    book.people = class.with_distinct_names();
    let mut grades = Vec::new();
    for (id, person) in class.ids().zip(&book.people) {
        let scores: Vec<_> = scores_by_assignment
            .iter()
            .map(|scores| scores.get(&id).copied())
            .collect();
        grades.push(TermGrade::of(person, &scores, &names, &weights));
    }
    grades.sort_by(|a, b| natural(&a.member, &b.member));

    let mut partial = Vec::new();
    for ((_, report), name) in reports.iter().zip(&names) {
        book.sandbox = book.sandbox.min(report.sandbox);
        if report.is_selection {
            partial.push(name.clone());
        }
    }
    let planned = settings.iter().map(|assignment| assignment.name.clone());
    book.term = Some(CourseTerm {
        left_out: planned.filter(|name| !names.contains(name)).collect(),
        partial,
        assignments: names,
        weights,
        grades,
    });
    book.put_in_order();
    Ok(book)
}

/// Returns who each member of each report is. All who have a student number come first, so that a bare
/// name meets every namesake, whatever the order of the reports.
fn identify_all<'a>(
    class: &mut Class,
    reports: &'a [(&PathBuf, Gradebook)],
) -> Vec<BTreeMap<&'a str, MemberId>> {
    let mut all = vec![BTreeMap::new(); reports.len()];
    for has_number in [true, false] {
        for ((_, report), by_member) in reports.iter().zip(&mut all) {
            let mut people: Vec<&Person> = report.people.iter().collect();
            people.retain(|person| person.number.is_some() == has_number);
            let ids = class.admit_distinct(&people, &by_member.values().copied().collect());
            by_member.extend(people.iter().map(|person| person.member.as_str()).zip(ids));
        }
    }
    all
}

/// Returns each report's assignment. Every report must be the whole of a different one.
fn checked_assignments<'a>(
    reports: &'a [(&PathBuf, Gradebook)],
) -> Result<Vec<&'a GradedAssignment>> {
    let mut assignments: Vec<&GradedAssignment> = Vec::new();
    for (path, report) in reports {
        let named = report
            .assignment
            .as_ref()
            .filter(|it| !it.terms.name.is_empty());
        let Some(assignment) = named else {
            return Err(Error::file(path, message::report_of_no_assignment()));
        };
        let name = &assignment.terms.name;
        if report.shard.is_some() {
            return Err(Error::file(path, message::shard_in_term(name)));
        }
        if let Some(earlier) = assignments.iter().position(|it| it.terms.name == *name) {
            let other = reports[earlier].0.as_path();
            return Err(Error::file(
                path,
                message::two_reports_of_assignment(name, other),
            ));
        }
        assignments.push(assignment);
    }
    Ok(assignments)
}

fn weight_of(saved: &Assignment, settings: &[Assignment]) -> f64 {
    let current = settings.iter().find(|it| it.name == saved.name);
    current.unwrap_or(saved).weight.unwrap_or(1.0)
}
