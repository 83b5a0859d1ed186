//! Counts votes. Each member has one, and so has each program, however many members hand it in.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::cache::Key;
use crate::discovery::{QUORUM, Voter};

/// Returns the most members that can each be given a different one of their own programs.
pub fn voices<'a>(voters: impl IntoIterator<Item = &'a Voter>) -> usize {
    count(
        voters
            .into_iter()
            .map(|voter| (voter.member.as_str(), voter.fingerprint)),
    )
}

/// Returns whether so many voices for an answer are a clear majority over those against it.
pub fn carries(support: usize, opposition: usize) -> bool {
    support >= QUORUM && support >= 2 * opposition
}

type Programs<'a> = BTreeMap<&'a str, Vec<Key>>;

fn count<'a>(pairs: impl Iterator<Item = (&'a str, Key)>) -> usize {
    let mut programs = Programs::new();
    pairs.for_each(|(member, program)| programs.entry(member).or_default().push(program));
    let mut holders = HashMap::new();
    programs
        .keys()
        .filter(|member| seat(member, &programs, &mut holders, &mut HashSet::new()))
        .count()
}

/// Gives a member a program, if need be one whose holder can move on to another.
fn seat<'a>(
    member: &'a str,
    all: &Programs<'a>,
    holders: &mut HashMap<Key, &'a str>,
    tried: &mut HashSet<Key>,
) -> bool {
    all[member].iter().any(|&program| {
        let is_free = tried.insert(program)
            && holders
                .get(&program)
                .copied()
                .is_none_or(|other| seat(other, all, holders, tried));
        if is_free {
            holders.insert(program, member);
        }
        is_free
    })
}

#[test]
fn neither_a_member_nor_a_program_counts_twice() {
    for (pairs, expected) in [
        ("a1 b2 c3", 3),
        ("a1 a2 a3", 1),
        ("a1 b1 c1", 1),
        ("a1 a2 b1", 2),
        ("a1 a2 b1 c1 c3 d3", 3),
    ] {
        assert_eq!(
            count(
                pairs
                    .split(' ')
                    .map(|pair| (&pair[..1], Key::of(&&pair[1..])))
            ),
            expected,
            "{pairs}"
        );
    }
}

#[test]
fn a_majority_is_three_and_two_thirds() {
    for (support, opposition, expected) in [
        (2, 0, false),
        (3, 1, true),
        (3, 2, false),
        (4, 2, true),
        (9, 5, false),
    ] {
        assert_eq!(
            carries(support, opposition),
            expected,
            "{support} to {opposition}"
        );
    }
}
