//! Matches a roster's rows with a gradebook's members, and adds those who handed nothing in.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::class::lms::{Lms, Student};
use crate::class::roster::columns::{RosterEntry, RosterLayout};
use crate::class::roster::sheet::Sheet;
use crate::class::roster::{Roster, moodle_time};
use crate::error::skip::{SkipCode, Skipped};
use crate::error::{Diagnostic, Error, Result};
use crate::gradebook::book::Gradebook;
use crate::gradebook::submission::{HandedIn, TimeSource};
use crate::message;
use crate::text::names;
use crate::text::names::letters_of;

/// A number in a member's name is a student's number from this many digits on.
const SHORTEST_NUMBER: usize = 5;

/// Adds a roster's students to a gradebook, with the times at which they handed in.
pub fn enrol(roster: &Roster, book: &mut Gradebook) -> Result<()> {
    let Roster {
        path,
        sheet,
        layout,
    } = roster;
    let shown = names::of_file(path);
    let work = book.work();
    let active: HashSet<String> = book
        .members
        .iter()
        .filter(|member| work.has_any(member))
        .cloned()
        .collect();
    // A group's number may be that of some student too.
    let others: HashSet<_> = layout
        .entries
        .iter()
        .flat_map(|it| (2..layout.identity).map(|at| sheet.cell(it.row, at)))
        .collect();
    let names: HashSet<_> = layout
        .entries
        .iter()
        .map(|entry| entry.name.as_str())
        .collect();
    book.students.retain(|it| {
        it.lms != Lms::Moodle || !others.contains(&*it.member) || names.contains(&*it.member)
    });
    let mut ids: HashMap<&str, Vec<&str>> = HashMap::new();
    for student in book
        .students
        .iter()
        .filter(|it| it.lms == layout.lms && !it.id.is_empty())
    {
        ids.entry(&student.member).or_default().push(&student.id);
    }
    let owners = owners(sheet, layout, &book.members, &ids, &active);
    let matched: HashSet<_> = owners.iter().flatten().collect();
    let strangers: Vec<_> = book
        .members
        .iter()
        .filter(|it| active.contains(*it) && !matched.contains(it))
        .collect();
    if strangers.len() == active.len() && !(active.is_empty() && book.is_selection) {
        return Err(Error::file(path, message::roster_of_others()));
    }
    let mut warnings: Vec<_> = strangers
        .iter()
        .map(|member| message::not_on_roster(*member))
        .collect();
    let pairs = layout
        .entries
        .iter()
        .zip(&owners)
        .filter_map(|(entry, owner)| Some((entry, owner.as_ref()?)));
    let odd = pairs.filter(|(entry, member)| {
        ids.contains_key(member.as_str())
            && !is_named_alike(member, &entry.name, sheet.cell(entry.row, 0))
    });
    warnings.extend(
        odd.map(|(entry, member)| message::roster_name_differs(&entry.id, member, &entry.name)),
    );
    // Canvas gives a group's work the id of one of its members, and does not say who the others are.
    let may_have_groups = layout.lms == Lms::Canvas && warnings.len() > strangers.len();
    let is_lost = |file: &Skipped| {
        file.member.is_none()
            && matches!(file.code, SkipCode::Unreadable | SkipCode::RefusedArchive)
    };
    // Work that has no id may be anybody's, and work under another id may be that of a row with its name.
    let may_be_anyones = strangers
        .iter()
        .any(|member| !ids.contains_key(member.as_str()))
        || book.skipped.iter().any(is_lost)
        || may_have_groups;
    // A loose file that is called by a student's name may be all that they handed in.
    let loose = book
        .skipped
        .iter()
        .filter(|file| file.member.is_none())
        .map(|file| names::file_name(&file.path));
    let loose = loose.flat_map(|name| {
        name.match_indices('.')
            .filter(|(at, _)| *at > 0)
            .map(|(at, _)| &name[..at])
    });
    let strange_names: HashSet<_> = strangers
        .iter()
        .map(|it| it.as_str())
        .chain(loose)
        .map(letters_of)
        .collect();

    let due = book
        .assignment
        .as_ref()
        .and_then(|assignment| assignment.terms.due);
    let mut name_counts: HashMap<String, usize> = book
        .members
        .iter()
        .map(|member| (member.clone(), 1))
        .collect();
    let absent = layout
        .entries
        .iter()
        .zip(&owners)
        .filter(|(_, owner)| owner.is_none());
    absent.for_each(|(entry, _)| *name_counts.entry(entry.name.clone()).or_default() += 1);
    let mut times = HashMap::new();
    for (RosterEntry { row, id, name }, owner) in layout.entries.iter().zip(owners) {
        let member = match owner {
            Some(member) => member,
            None if book.is_selection => continue,
            None if name_counts[name] > 1 || name.is_empty() => {
                format!("{name} ({id})").trim().to_owned()
            }
            None => name.clone(),
        };
        let typed = layout
            .time
            .map(|column| sheet.cell(*row, column))
            .filter(|it| it.contains(|c: char| c.is_numeric()));
        if !active.contains(&member) {
            let is_doubtful = may_be_anyones || strange_names.contains(&letters_of(name));
            let why = typed
                .map(|_| message::not_in_download())
                .or_else(|| is_doubtful.then(message::may_be_unmatched));
            let lost = |why| Skipped {
                member: Some(member.clone()),
                ..SkipCode::Unreadable.because(why).of(&shown, false)
            };
            book.skipped.extend(why.map(lost));
        } else if let Some((typed, due)) = typed.zip(due) {
            match moodle_time::parse(typed).and_then(|clock| due.at_clock(clock)) {
                Some(time) => {
                    _ = times.insert(member.clone(), HandedIn::at(time, TimeSource::Worksheet))
                }
                None => warnings.push(message::roster_time_unread(&member, typed)),
            }
        }
        book.students.push(Student {
            member: member.clone(),
            lms: layout.lms,
            id: id.clone(),
        });
        book.members.push(member);
    }
    doubt_gaps(book, &shown);
    for graded in &mut book.results {
        graded.handed_in = graded
            .member
            .as_ref()
            .and_then(|member| times.get(member))
            .copied()
            .or(graded.handed_in);
    }
    book.warnings
        .extend(warnings.into_iter().map(|why| Diagnostic::new(&shown, why)));
    book.put_in_order();
    Ok(())
}

/// Keeps a problem from counting as missing for anybody while there is work on it that has no owner.
fn doubt_gaps(book: &mut Gradebook, roster: &str) {
    let ownerless: BTreeSet<_> = book
        .results
        .iter()
        .filter(|it| it.member.is_none())
        .map(|it| &it.problem)
        .collect();
    let (work, mut doubts) = (book.work(), Vec::new());
    for (member, problem) in book
        .members
        .iter()
        .flat_map(|member| ownerless.iter().map(move |id| (member, *id)))
    {
        if work.attempts(Some(member), problem).is_empty()
            && work.ungraded(member, problem).is_none()
        {
            let doubt = SkipCode::Unreadable
                .because(message::may_be_unmatched())
                .of(roster, false);
            doubts.push(Skipped {
                member: Some(member.clone()),
                problem: Some(problem.clone()),
                ..doubt
            });
        }
    }
    book.skipped.extend(doubts);
}

/// Returns each row's member: the one with its id, or else the only one without an id whom its cells name.
fn owners(
    sheet: &Sheet,
    layout: &RosterLayout,
    members: &[String],
    ids: &HashMap<&str, Vec<&str>>,
    active: &HashSet<String>,
) -> Vec<Option<String>> {
    let mut by_id = HashMap::new();
    let mut by_cell: HashMap<String, HashSet<usize>> = HashMap::new();
    // A name, a login or a number is the student's alone, while a status or a section is shared.
    let is_personal = |&column: &usize| {
        let (mut seen, mut cells) = (
            HashSet::new(),
            layout
                .entries
                .iter()
                .map(|entry| sheet.cell(entry.row, column)),
        );
        !["ID", "Section"].contains(&sheet.cell(0, column))
            && cells.all(|cell| cell.is_empty() || seen.insert(cell))
    };
    let personal: Vec<_> = (0..layout.identity).filter(is_personal).collect();
    for (place, entry) in layout.entries.iter().enumerate() {
        by_id.insert(entry.id.as_str(), place);
        let cells = personal
            .iter()
            .map(|&column| sheet.cell(entry.row, column))
            .chain([&*entry.name]);
        for cell in cells.flat_map(|cell| [cell, cell.split('@').next().unwrap_or(cell)]) {
            by_cell.entry(letters_of(cell)).or_default().insert(place);
        }
    }
    let only_row = |text: &str| {
        by_cell
            .get(&letters_of(text))
            .filter(|it| it.len() == 1)?
            .iter()
            .next()
            .copied()
    };
    let mut claims = vec![Vec::new(); layout.entries.len()];
    for member in members {
        let numbers = member
            .split(|c: char| !c.is_ascii_digit())
            .filter(|number| number.len() >= SHORTEST_NUMBER);
        let own_ids = ids.get(member.as_str());
        let place = match own_ids {
            Some(own) => own.iter().find_map(|id| by_id.get(id).copied()),
            None => numbers
                .chain([member.as_str()])
                .filter(|it| !letters_of(it).is_empty())
                .find_map(only_row),
        };
        // Somebody who is only listed gives way to the same person's work, and a name gives way to an id.
        place.into_iter().for_each(|place| {
            claims[place].push(((active.contains(member), own_ids.is_some()), member))
        });
    }
    let winner = |mut claims: Vec<((bool, bool), &String)>| {
        claims.sort();
        let (rank, member) = claims.pop()?;
        let is_contested = claims
            .last()
            .is_some_and(|(other, _)| *other == rank || other.0);
        (!is_contested).then(|| member.clone())
    };
    claims.into_iter().map(winner).collect()
}

/// Returns whether a download's name for a student has a word of the roster's, or is the one of blind marking.
fn is_named_alike(member: &str, name: &str, identifier: &str) -> bool {
    let (letters, mut words) = (
        letters_of(member),
        name.split([' ', ','])
            .map(letters_of)
            .filter(|it| !it.is_empty()),
    );
    words.any(|word| letters.contains(&word))
        || letters_of(identifier).starts_with(&letters)
        || name.is_empty()
}
