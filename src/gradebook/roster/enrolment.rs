//! Adds a roster's students to a gradebook, including those who submitted nothing.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::matching::{IdsByMember, members_of_entries};
use crate::class::lms::{Lms, Student};
use crate::class::roster::columns::RosterEntry;
use crate::class::roster::{Roster, moodle_time};
use crate::error::skip::{SkipCode, Skipped};
use crate::error::{Diagnostic, Error, Result};
use crate::gradebook::book::Gradebook;
use crate::gradebook::submission::{HandedIn, TimeSource};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::text::names::letters_of;

/// Adds a roster's students to a gradebook, with the times at which they submitted.
pub fn enrol(roster: &Roster, book: &mut Gradebook) -> Result<()> {
    let roster_name = names::of_file(&roster.path);
    let with_work = members_with_work(book);
    forget_moodle_groups(roster, book);
    let ids = ids_by_member(book, roster.layout.lms);
    let matches = members_of_entries(roster, &book.members, &ids, &with_work);

    let matched: HashSet<_> = matches.iter().flatten().collect();
    let unmatched: Vec<&String> = book
        .members
        .iter()
        .filter(|member| with_work.contains(*member) && !matched.contains(member))
        .collect();
    let is_empty_selection = with_work.is_empty() && book.is_selection;
    if unmatched.len() == with_work.len() && !is_empty_selection {
        return Err(Error::file(&roster.path, message::roster_of_others()));
    }

    // Canvas gives a group's work the id of one of its members, and does not say who the others are.
    let name_warnings = differing_names(roster, &matches, &ids);
    let may_have_groups = roster.layout.lms == Lms::Canvas && !name_warnings.is_empty();
    let unclaimed = UnclaimedWork::of(book, &unmatched, &ids, may_have_groups);

    let mut warnings: Vec<Message> = unmatched.into_iter().map(message::not_on_roster).collect();
    warnings.extend(name_warnings);

    let due = book
        .assignment
        .as_ref()
        .and_then(|assignment| assignment.terms.due);
    let mut times = HashMap::new();
    for (entry, member) in name_students(roster, book, matches) {
        let time_text = submission_time(roster, entry);
        if !with_work.contains(&member) {
            if time_text.is_some() {
                book.skipped.push(withheld_grade(
                    &member,
                    message::not_in_download(),
                    &roster_name,
                ));
            } else if unclaimed.may_belong_to(&entry.name) {
                book.skipped.push(withheld_grade(
                    &member,
                    message::may_be_unmatched(),
                    &roster_name,
                ));
            }
        } else if let Some(time_text) = time_text
            && let Some(due) = due
        {
            match moodle_time::parse(time_text).and_then(|time| due.at_clock(time)) {
                Some(time) => {
                    times.insert(member.clone(), HandedIn::at(time, TimeSource::Worksheet));
                }
                None => warnings.push(message::roster_time_unread(&member, time_text)),
            }
        }

        book.students.push(Student {
            member: member.clone(),
            lms: roster.layout.lms,
            id: entry.id.clone(),
        });
        book.members.push(member);
    }
    withhold_for_ownerless_results(book, &roster_name);

    for result in &mut book.results {
        if let Some(member) = &result.member
            && let Some(time) = times.get(member)
        {
            result.handed_in = Some(*time);
        }
    }
    for why in warnings {
        book.warnings.push(Diagnostic::new(&roster_name, why));
    }
    book.put_in_order();
    Ok(())
}

fn members_with_work(book: &Gradebook) -> HashSet<String> {
    let work = book.work();
    book.members
        .iter()
        .filter(|member| work.has_any(member))
        .cloned()
        .collect()
}

/// Forgets the ids of the Moodle "students" that are really groups, since a group's number may also
/// be some student's. A group's name stands in one of the columns after the students' names.
fn forget_moodle_groups(roster: &Roster, book: &mut Gradebook) {
    const FIRST_COLUMN_AFTER_NAME: usize = 2;

    let mut student_names = HashSet::new();
    let mut other_cells = HashSet::new();
    for entry in &roster.layout.entries {
        student_names.insert(entry.name.as_str());
        for column in FIRST_COLUMN_AFTER_NAME..roster.layout.identity_columns {
            other_cells.insert(roster.sheet.cell(entry.row, column));
        }
    }

    book.students.retain(|student| {
        let name = student.member.as_str();
        let is_group = other_cells.contains(name) && !student_names.contains(name);
        !(student.lms == Lms::Moodle && is_group)
    });
}

fn ids_by_member(book: &Gradebook, lms: Lms) -> IdsByMember {
    let mut ids = IdsByMember::new();
    for student in &book.students {
        if student.lms == lms && !student.id.is_empty() {
            ids.entry(student.member.clone())
                .or_default()
                .push(student.id.clone());
        }
    }
    ids
}

/// Warns about each member who has an entry's id, but a name that is nothing like the entry's.
fn differing_names(roster: &Roster, matches: &[Option<String>], ids: &IdsByMember) -> Vec<Message> {
    let mut warnings = Vec::new();
    for (entry, member) in roster.layout.entries.iter().zip(matches) {
        if let Some(member) = member
            && ids.contains_key(member)
            && !has_similar_name(member, entry, roster)
        {
            warnings.push(message::roster_name_differs(&entry.id, member, &entry.name));
        }
    }
    warnings
}

/// Returns whether a download's name for a student has a word of the roster's name, or is the
/// identifier that stands in for it under blind marking.
fn has_similar_name(member: &str, entry: &RosterEntry, roster: &Roster) -> bool {
    let letters = letters_of(member);
    let shares_word = entry
        .name
        .split([' ', ','])
        .map(letters_of)
        .any(|word| !word.is_empty() && letters.contains(&word));
    let is_identifier = letters_of(roster.sheet.cell(entry.row, 0)).starts_with(&letters);
    shares_word || is_identifier || entry.name.is_empty()
}

/// Work that no entry of the roster has been matched with.
struct UnclaimedWork {
    may_be_anybodys: bool,
    /// The letters of the names that the work is under.
    names: HashSet<String>,
}

impl UnclaimedWork {
    fn of(
        book: &Gradebook,
        unmatched: &[&String],
        ids: &IdsByMember,
        may_have_groups: bool,
    ) -> Self {
        // Work without an id may be anybody's. Work under an unknown id may be a namesake's.
        let lacks_id = unmatched.iter().any(|member| !ids.contains_key(*member));
        let mut work = Self {
            may_be_anybodys: lacks_id || may_have_groups,
            names: unmatched.iter().map(|member| letters_of(member)).collect(),
        };

        for file in book.skipped.iter().filter(|file| file.member.is_none()) {
            if matches!(file.code, SkipCode::Unreadable | SkipCode::RefusedArchive) {
                work.may_be_anybodys = true;
            }

            // A loose file such as `kim.tar.xz` may be all that Kim submitted.
            let name = names::file_name(&file.path);
            for (dot, _) in name.match_indices('.') {
                if dot > 0 {
                    work.names.insert(letters_of(&name[..dot]));
                }
            }
        }
        work
    }

    fn may_belong_to(&self, student_name: &str) -> bool {
        self.may_be_anybodys || self.names.contains(&letters_of(student_name))
    }
}

/// Returns each entry with its member. An entry that matched nobody becomes a new member, unless
/// only some members were selected.
fn name_students<'a>(
    roster: &'a Roster,
    book: &Gradebook,
    matches: Vec<Option<String>>,
) -> Vec<(&'a RosterEntry, String)> {
    let entries = &roster.layout.entries;
    let mut name_counts: HashMap<&String, usize> =
        book.members.iter().map(|member| (member, 1)).collect();
    for (entry, member) in entries.iter().zip(&matches) {
        if member.is_none() {
            *name_counts.entry(&entry.name).or_default() += 1;
        }
    }

    let mut students = Vec::new();
    for (entry, member) in entries.iter().zip(matches) {
        let RosterEntry { name, id, .. } = entry;
        let member = match member {
            Some(member) => member,
            None if book.is_selection => continue,
            None if name_counts[name] > 1 || name.is_empty() => {
                format!("{name} ({id})").trim().to_owned()
            }
            None => name.clone(),
        };
        students.push((entry, member));
    }
    students
}

/// Returns the text of an entry's time of submission, if it has one.
fn submission_time<'a>(roster: &'a Roster, entry: &RosterEntry) -> Option<&'a str> {
    let text = roster.sheet.cell(entry.row, roster.layout.time_column?);
    text.contains(char::is_numeric).then_some(text)
}

/// Returns an entry among the skipped files that keeps a member from getting 0 for missing work.
fn withheld_grade(member: &str, why: Message, roster_name: &str) -> Skipped {
    Skipped {
        member: Some(member.to_owned()),
        ..SkipCode::Unreadable.because(why).of(roster_name, false)
    }
}

/// Keeps a problem from counting as missing for anybody while it has a result that is nobody's.
fn withhold_for_ownerless_results(book: &mut Gradebook, roster_name: &str) {
    let problems: BTreeSet<_> = book
        .results
        .iter()
        .filter(|result| result.member.is_none())
        .map(|result| &result.problem)
        .collect();

    let work = book.work();
    let mut withheld = Vec::new();
    for member in &book.members {
        for &problem in &problems {
            let is_missing = work.attempts(Some(member), problem).is_empty()
                && work.ungraded_for(member, problem).is_none();
            if is_missing {
                withheld.push(Skipped {
                    problem: Some(problem.clone()),
                    ..withheld_grade(member, message::may_be_unmatched(), roster_name)
                });
            }
        }
    }
    book.skipped.extend(withheld);
}
