//! Completes a gradebook with its roster and its grades. `grades.rs` has the rules for one grade.

use std::collections::{HashMap, HashSet};

use super::book::Gradebook;
use super::finality::Finality;
use super::grades::{GradedAssignment, MemberGrade};
use super::member_terms::MemberTerms;
use super::questions::Questions;
use super::roster::enrol;
use super::submission::{HandedIn, TimeSource};
use crate::class::doubt::OwnerDoubt;
use crate::class::roster::Roster;
use crate::class::{Class, Person};
use crate::course::{Assignment, Exception, Weighted};
use crate::error::Result;
use crate::message;
use crate::moment::Moment;

/// Adds the `roster`'s students and times to a gradebook, and works out the grades for its
/// assignment, if it has one.
///
/// The `co_owners` get no row. They share some of the graded work, so their times count for it.
pub fn add_grades(
    book: &mut Gradebook,
    roster: Option<&Roster>,
    co_owners: &[Person],
) -> Result<()> {
    book.people.extend_from_slice(co_owners);
    if let Some(roster) = roster {
        enrol(roster, book)?;
    }
    let mut terms = book.assignment.take().map(|assignment| assignment.terms);
    if let Some(terms) = &mut terms {
        resolve_exceptions(terms, book)?;
        add_teachers_times(terms, book)?;
    }
    book.people
        .retain(|person| co_owners.iter().all(|other| other.member != person.member));

    let Some(terms) = terms else {
        return Ok(());
    };
    doubt_ownerless_results(book);

    let mut exceptions: HashMap<&str, Vec<&Exception>> = HashMap::new();
    for exception in &terms.exceptions {
        for member in [&exception.member].into_iter().chain(&exception.partner) {
            exceptions.entry(member).or_default().push(exception);
        }
    }

    let finality = Finality::new(
        book.work(),
        &book.results,
        &book.doubts,
        &book.lms_facts.holds,
        terms.scoring,
    );
    let mut questions = Questions::default();
    let mut grades = Vec::new();
    for person in &book.people {
        let member_terms = MemberTerms {
            member: &person.member,
            assignment: &terms,
            exceptions: exceptions
                .remove(person.member.as_str())
                .unwrap_or_default(),
            lms_deadline: book.lms_facts.deadlines.get(&person.member).copied(),
        };
        grades.push(MemberGrade::of(
            person,
            &member_terms,
            &finality,
            &mut questions,
        ));
    }

    let results = book
        .results
        .iter()
        .map(|result| (&result.member, &result.path));
    let skipped = book.skipped.iter().map(|file| (&file.member, &file.path));
    let ownerless = results
        .chain(skipped)
        .filter(|(member, _)| member.is_none())
        .map(|(_, path)| path.as_str());
    let questions = questions.finish(&book.doubts, &ownerless.collect());
    book.assignment = Some(GradedAssignment {
        terms,
        grades,
        questions,
    });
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
    GradedAssignment::without_grades(terms)
}

/// Replaces the names in each exception with the gradebook's names for those members. An unknown
/// name is an error, since a typo must not cost somebody their extension.
fn resolve_exceptions(terms: &mut Assignment, book: &Gradebook) -> Result<()> {
    let class = Class::of(&book.people);
    let member_called = |typed: &str| Some(class.person(class.find(typed)?).member.clone());

    let mut resolved = Vec::new();
    let mut already_set = HashSet::new();
    for mut exception in std::mem::take(&mut terms.exceptions) {
        let partner = exception.partner.as_deref().and_then(member_called);
        let member = member_called(&exception.member);
        if member.is_none() && !exception.member.is_empty() {
            if !book.is_selection {
                return Err(exception.mistake(&terms.name, class.why_not_found(&exception.member)));
            }
            // It is about somebody who was left out, and matters only if it names a partner or a file.
            if partner.is_none() && exception.handed_in.is_none() {
                continue;
            }
        }
        exception.member = member.unwrap_or(exception.member);
        exception.partner = partner.or(exception.partner);

        let keys = [
            ("due", exception.due.is_some()),
            ("score", exception.score.is_some()),
            ("handed_in", exception.handed_in.is_some()),
        ];
        for (key, _) in keys.into_iter().filter(|(_, is_set)| *is_set) {
            let file = exception.file.clone().filter(|_| key == "handed_in");
            if !already_set.insert((
                exception.member.clone(),
                exception.problem.clone(),
                file,
                key,
            )) {
                return Err(exception.mistake(
                    &terms.name,
                    message::exceptions_conflict(&exception.member, key),
                ));
            }
        }
        resolved.push(exception);
    }

    // A score for the whole assignment would leave an adjustment of one problem without effect.
    for exception in &resolved {
        let whole_score = (exception.member.clone(), None, None, "score");
        if exception.adjust.is_some()
            && exception.problem.is_some()
            && already_set.contains(&whole_score)
        {
            return Err(exception.mistake(
                &terms.name,
                message::adjustment_under_score(&exception.member),
            ));
        }
    }
    terms.exceptions = resolved;
    Ok(())
}

/// Gives each result the time that an exception sets for it. The most specific one counts, and its
/// author's comes before a partner's. Two that differ and are equally good are an error.
fn add_teachers_times(terms: &Assignment, book: &mut Gradebook) -> Result<()> {
    let mut partners = HashSet::new();
    for exception in &terms.exceptions {
        if let Some(partner) = &exception.partner {
            partners.extend([&exception.member, partner]);
        }
    }
    let mut by_member: HashMap<&String, Vec<&Exception>> = HashMap::new();
    for exception in terms
        .exceptions
        .iter()
        .filter(|exception| exception.handed_in.is_some())
    {
        by_member
            .entry(&exception.member)
            .or_default()
            .push(exception);
    }
    for result in &mut book.results {
        let applies = |exception: &&Exception| {
            let is_for_problem = exception
                .problem
                .as_ref()
                .is_none_or(|id| *id == result.problem);
            is_for_problem && exception.covers_file(&result.path)
        };
        let rank = |exception: &Exception| {
            let is_authors = result.member.as_ref() == Some(&exception.member)
                || !partners.contains(&exception.member);
            (
                exception.file.is_some(),
                is_authors,
                exception.problem.is_some(),
            )
        };
        let exceptions: Vec<&Exception> = result
            .owners()
            .flat_map(|member| by_member.get(member).into_iter().flatten().copied())
            .filter(applies)
            .collect();
        let Some(&best) = exceptions.iter().max_by_key(|exception| rank(exception)) else {
            continue;
        };

        let is_rival = |other: &&Exception| {
            other.member != best.member
                && rank(other) == rank(best)
                && other.handed_in.map(Moment::unix_time) != best.handed_in.map(Moment::unix_time)
        };
        if exceptions.iter().any(is_rival) {
            return Err(best.mistake(
                &terms.name,
                message::exceptions_conflict(&result.path, "handed_in"),
            ));
        }
        result.handed_in = best
            .handed_in
            .map(|time| HandedIn::at(time, TimeSource::Exception));
    }
    Ok(())
}

/// A grading that gave no grades has not listed the doubt about each result that is nobody's.
fn doubt_ownerless_results(book: &mut Gradebook) {
    let known: HashSet<String> = book.doubts.iter().map(|doubt| doubt.path.clone()).collect();
    for result in &book.results {
        if result.member.is_none() && !known.contains(&result.path) {
            book.doubts.push(OwnerDoubt {
                path: result.path.clone(),
                problem: Some(result.problem.clone()),
                is_document: false,
                candidates: Vec::new(),
                may_be_anyones: true,
                why: message::names_nobody(),
            });
        }
    }
}
