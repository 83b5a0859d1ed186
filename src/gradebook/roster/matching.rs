//! Finds which member each row of a roster stands for.

use std::collections::{HashMap, HashSet};

use crate::class::roster::Roster;
use crate::text::names::letters_of;

/// A number in a member's name is a student's number if it has at least this many digits.
const MIN_STUDENT_NUMBER_DIGITS: usize = 5;

/// Each member's ids in the roster's LMS, as far as a download has told them.
pub type IdsByMember = HashMap<String, Vec<String>>;

/// How good a member's claim to a row is. The weakest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ClaimStrength {
    ListedByName,
    ListedById,
    SubmittedByName,
    SubmittedById,
}

impl ClaimStrength {
    fn has_work(self) -> bool {
        matches!(self, Self::SubmittedByName | Self::SubmittedById)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Claim<'a> {
    strength: ClaimStrength,
    member: &'a String,
}

/// Returns the member for each of the roster's entries: the one who has its id, or else the only one
/// without an id whom its cells name.
pub fn members_of_entries(
    roster: &Roster,
    members: &[String],
    ids: &IdsByMember,
    with_work: &HashSet<String>,
) -> Vec<Option<String>> {
    let index = EntryIndex::of(roster);
    let mut claims = vec![Vec::new(); roster.layout.entries.len()];
    for member in members {
        let own_ids = ids.get(member);
        let entry = match own_ids {
            Some(own_ids) => own_ids
                .iter()
                .find_map(|id| index.by_id.get(id.as_str()).copied()),
            None => index.by_member_name(member),
        };
        let strength = match own_ids {
            Some(_) if with_work.contains(member) => ClaimStrength::SubmittedById,
            None if with_work.contains(member) => ClaimStrength::SubmittedByName,
            Some(_) => ClaimStrength::ListedById,
            None => ClaimStrength::ListedByName,
        };
        if let Some(entry) = entry {
            claims[entry].push(Claim { strength, member });
        }
    }
    claims.into_iter().map(winner).collect()
}

/// If two members match one row, prefer the one who submitted, and then the one who has its id. The
/// row is nobody's if both submitted, or if nothing tells them apart.
fn winner(mut claims: Vec<Claim>) -> Option<String> {
    claims.sort();
    let best = claims.pop()?;
    if let Some(second) = claims.last()
        && (second.strength.has_work() || second.strength == best.strength)
    {
        return None;
    }
    Some(best.member.clone())
}

/// The indexes of a roster's entries, by what identifies a student.
#[derive(Default)]
struct EntryIndex<'a> {
    by_id: HashMap<&'a str, usize>,
    /// By the letters and digits of each name, login, number or address.
    by_letters: HashMap<String, HashSet<usize>>,
}

impl<'a> EntryIndex<'a> {
    fn of(roster: &'a Roster) -> Self {
        let personal_columns: Vec<_> = (0..roster.layout.identity_columns)
            .filter(|&column| is_personal_column(roster, column))
            .collect();

        let mut index = Self::default();
        for (position, entry) in roster.layout.entries.iter().enumerate() {
            index.by_id.insert(&entry.id, position);
            index.add_text(&entry.name, position);
            for &column in &personal_columns {
                index.add_text(roster.sheet.cell(entry.row, column), position);
            }
        }
        index
    }

    /// Adds a cell's text, and of an email address also the part before the `@`.
    fn add_text(&mut self, text: &str, position: usize) {
        self.by_letters
            .entry(letters_of(text))
            .or_default()
            .insert(position);
        if let Some((user, _)) = text.split_once('@') {
            self.by_letters
                .entry(letters_of(user))
                .or_default()
                .insert(position);
        }
    }

    /// Looks up each student number in a member's name, and then the whole name.
    fn by_member_name(&self, member: &str) -> Option<usize> {
        member
            .split(|c: char| !c.is_ascii_digit())
            .filter(|number| number.len() >= MIN_STUDENT_NUMBER_DIGITS)
            .find_map(|number| self.only_entry_with(number))
            .or_else(|| self.only_entry_with(member))
    }

    fn only_entry_with(&self, text: &str) -> Option<usize> {
        let letters = letters_of(text);
        let entries = self.by_letters.get(&letters)?;
        if letters.is_empty() || entries.len() != 1 {
            return None;
        }
        entries.iter().next().copied()
    }
}

/// Returns whether no two students have the same value in a column. A name, a login or a number is
/// one student's alone, while a status or a section is shared.
fn is_personal_column(roster: &Roster, column: usize) -> bool {
    if ["ID", "Section"].contains(&roster.sheet.cell(0, column)) {
        return false;
    }
    let mut seen = HashSet::new();
    roster.layout.entries.iter().all(|entry| {
        let cell = roster.sheet.cell(entry.row, column);
        cell.is_empty() || seen.insert(cell)
    })
}
