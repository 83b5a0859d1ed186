//! Counts votes. Each member has one, and so has each program, however many members hand it in.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::cache::Key;
use crate::discovery::{QUORUM, Voter};
use crate::message::{self, Message};

/// Returns the number of votes that these voters have. That is the most members who can each be
/// matched with a different one of their own programs.
pub fn count_votes<'a>(voters: impl IntoIterator<Item = &'a Voter>) -> usize {
    let pairs = voters
        .into_iter()
        .map(|voter| (voter.member.as_str(), voter.fingerprint));
    largest_matching(pairs)
}

/// Returns whether the votes for an answer reach the quorum, and are twice those against it.
pub fn is_majority(votes_for: usize, votes_against: usize) -> bool {
    votes_for >= QUORUM && votes_for >= 2 * votes_against
}

/// Returns a message if there are too few votes for any answer to reach the quorum.
pub fn lack_of_voters(votes: usize) -> Option<Message> {
    (votes < QUORUM).then(|| message::too_few_voters(QUORUM - votes, QUORUM))
}

type ProgramsByMember<'a> = BTreeMap<&'a str, Vec<Key>>;

/// Returns the size of a maximum bipartite matching of members with programs.
fn largest_matching<'a>(pairs: impl Iterator<Item = (&'a str, Key)>) -> usize {
    let mut programs = ProgramsByMember::new();
    for (member, program) in pairs {
        programs.entry(member).or_default().push(program);
    }
    let mut holders = HashMap::new();
    for member in programs.keys() {
        assign_program(member, &programs, &mut holders, &mut HashSet::new());
    }
    holders.len()
}

/// Gives a member one of their programs, and returns whether that was possible. If another member
/// holds it, that member must be able to move on to another.
fn assign_program<'a>(
    member: &'a str,
    programs: &ProgramsByMember<'a>,
    holders: &mut HashMap<Key, &'a str>,
    tried: &mut HashSet<Key>,
) -> bool {
    for &program in &programs[member] {
        if !tried.insert(program) {
            continue;
        }
        let holder = holders.get(&program).copied();
        if holder.is_none_or(|holder| assign_program(holder, programs, holders, tried)) {
            holders.insert(program, member);
            return true;
        }
    }
    false
}

#[test]
fn neither_a_member_nor_a_program_counts_twice() {
    // Each pair is a member's letter and a program's digit.
    for (pairs, expected) in [
        ("a1 b2 c3", 3),
        ("a1 a2 a3", 1),
        ("a1 b1 c1", 1),
        ("a1 a2 b1", 2),
        ("a1 a2 b1 c1 c3 d3", 3),
    ] {
        let parsed = pairs
            .split(' ')
            .map(|pair| (&pair[..1], Key::of(&&pair[1..])));
        assert_eq!(largest_matching(parsed), expected, "{pairs}");
    }
}

#[test]
fn a_majority_is_three_and_two_thirds() {
    for (votes_for, against, expected) in [
        (2, 0, false),
        (3, 1, true),
        (3, 2, false),
        (4, 2, true),
        (9, 5, false),
    ] {
        assert_eq!(
            is_majority(votes_for, against),
            expected,
            "{votes_for} to {against}"
        );
    }
}
