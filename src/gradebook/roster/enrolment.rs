//! Adds a roster's students to a gradebook, with what Moodle says of their hand-ins.
//!
//! `grade` has read the same roster before it placed any file. `merge` may get one only now.

use std::collections::{HashMap, HashSet};

use crate::class::doubt::OwnerDoubt;
use crate::class::roster::moodle::HandInFacts;
use crate::class::roster::{Roster, RosterKind};
use crate::class::{Class, MemberId, Person};
use crate::error::{Diagnostic, Error, Result};
use crate::gradebook::book::Gradebook;
use crate::gradebook::lms_facts::{Hold, HoldKind, LmsFacts};
use crate::gradebook::submission::{HandedIn, TimeSource};
use crate::message;
use crate::moment::Moment;
use crate::text::{local_time, names};

/// Returns the roster's class with a gradebook's people in it, and who each of those is.
pub(super) fn join(roster: &Roster, people: &[Person]) -> (Class, Vec<MemberId>) {
    let mut class = Class::listed(Some(roster), &[]);
    let ids = class.admit(people.to_vec());
    (class, ids)
}

pub fn enrol(roster: &Roster, book: &mut Gradebook) -> Result<()> {
    let (class, ids) = join(roster, &book.people);
    let everybody = class.with_distinct_names();
    let new_names = book
        .people
        .iter()
        .zip(&ids)
        .map(|(old, id)| (old.member.clone(), everybody[id.0].member.clone()));
    book.rename_members(&new_names.collect());

    let present: HashSet<MemberId> = ids.into_iter().collect();
    let rows: Vec<MemberId> = class
        .ids()
        .filter(|id| !book.is_selection || present.contains(id))
        .collect();
    book.people = rows.iter().map(|id| everybody[id.0].clone()).collect();

    let work = book.work();
    let (listed, strangers): (Vec<MemberId>, Vec<MemberId>) = rows
        .iter()
        .filter(|id| work.has_any(&everybody[id.0].member))
        .partition(|&&id| class.is_on_roster(id));
    let has_any_work = !strangers.is_empty() || !book.doubts.is_empty();
    let may_be_listed = |doubt: &OwnerDoubt| !doubt.candidates.is_empty();
    let is_of_others = has_any_work && listed.is_empty() && !book.doubts.iter().any(may_be_listed);
    if is_of_others && book.assignment.is_some() && !book.is_selection {
        return Err(Error::file(&roster.path, message::roster_of_others()));
    }
    add_strangers(roster, book, &class, &everybody, &strangers);

    if let RosterKind::Moodle(worksheet) = &roster.kind {
        let mut facts = Vec::new();
        for id in rows.into_iter().filter(|&id| class.is_on_roster(id)) {
            let row = &roster.sheet.rows[roster.entries[id.0].row];
            facts.push((
                &everybody[id.0].member,
                listed.binary_search(&id).is_ok(),
                worksheet.facts(row),
            ));
        }
        add_moodle_facts(book, facts);
    }
    book.put_in_order();
    Ok(())
}

/// Warns of those who handed something in and are on no row, since their work may be somebody else's.
fn add_strangers(
    roster: &Roster,
    book: &mut Gradebook,
    class: &Class,
    everybody: &[Person],
    strangers: &[MemberId],
) {
    let by_member: HashMap<&String, MemberId> = strangers
        .iter()
        .map(|&id| (&everybody[id.0].member, id))
        .collect();
    for &id in strangers {
        let why = message::not_on_roster(&everybody[id.0].member);
        book.warnings
            .push(Diagnostic::new(names::of_file(&roster.path), why));
    }

    let exceptions = book
        .assignment
        .iter()
        .flat_map(|assignment| &assignment.terms.exceptions);
    let decided: HashSet<_> = exceptions
        .filter(|exception| exception.file.is_some())
        .filter_map(|exception| class.find(&exception.member))
        .collect();
    let known: HashSet<String> = book.doubts.iter().map(|doubt| doubt.path.clone()).collect();
    let graded = book
        .results
        .iter()
        .map(|result| (&result.member, &result.path, Some(&result.problem), false));
    let skipped = book
        .skipped
        .iter()
        .filter(|file| file.handed_in)
        .map(|file| {
            (
                &file.member,
                &file.path,
                file.problem.as_ref(),
                file.is_document,
            )
        });
    for (member, path, problem, is_document) in graded.chain(skipped) {
        if let Some(member) = member
            && let Some(&id) = by_member.get(member)
            && !known.contains(path)
            && !decided.contains(&id)
        {
            let (namesakes, may_be_anyones) = class.may_really_be(id);
            book.doubts.push(OwnerDoubt {
                path: path.clone(),
                problem: problem.cloned(),
                is_document,
                candidates: namesakes
                    .iter()
                    .map(|other| everybody[other.0].member.clone())
                    .collect(),
                may_be_anyones,
                why: message::owner_is_not_listed(member),
            });
        }
    }
}

/// Takes each student's time, extension and status. `students` also says whether they have any file.
fn add_moodle_facts(book: &mut Gradebook, students: Vec<(&String, bool, HandInFacts)>) {
    let due = book
        .assignment
        .as_ref()
        .and_then(|assignment| assignment.terms.due);
    let mut lms_facts = LmsFacts::default();
    let mut times = HashMap::new();
    for (member, has_files, facts) in students {
        let mut hold = |kind, why| {
            lms_facts.holds.push(Hold {
                member: member.clone(),
                kind,
                why,
            })
        };
        if !has_files {
            if facts.time.is_some() {
                hold(HoldKind::NotInDownload, message::not_in_download());
            }
            continue;
        }
        if facts.is_draft {
            hold(HoldKind::Draft, message::is_a_draft());
        }
        let Some(due) = due else { continue };

        if let Some(text) = facts.time {
            match local_time::parse(text).and_then(|time| due.at_clock(time)) {
                Some(time) => _ = times.insert(member, HandedIn::at(time, TimeSource::Worksheet)),
                None => hold(
                    HoldKind::UnreadableTime,
                    message::worksheet_time_unread(text),
                ),
            }
        }
        let is_later = |time: &Moment| time.days_after(due) > 0;
        for (text, time) in facts.unclear_dates {
            if time
                .and_then(|time| due.at_clock(time))
                .is_none_or(|time| is_later(&time))
            {
                hold(
                    HoldKind::UnclearDeadline,
                    message::worksheet_date_unclear(text),
                );
            }
        }
        let latest = facts
            .deadlines
            .into_iter()
            .max()
            .and_then(|time| due.at_clock(time));
        if let Some(deadline) = latest.filter(is_later) {
            lms_facts.deadlines.insert(member.clone(), deadline);
        }
    }

    for result in &mut book.results {
        let time = result.owners().find_map(|member| times.get(member));
        if let Some(&time) = time {
            result.handed_in = Some(time);
        }
    }
    book.lms_facts = lms_facts;
}
