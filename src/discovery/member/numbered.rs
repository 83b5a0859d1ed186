//! Learns who is in a class from the student numbers in the names of its programs.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::named_entries::person_in;
use crate::class::Person;
use crate::discovery::path_words::known_names::{KnownNames, as_date, word_spans};
use crate::discovery::path_words::vocabulary::is_korean_name;

/// A number that stands with this many names is a date or a course's code.
const MIN_NAMES_OF_SHARED_NUMBER: usize = 3;

#[derive(Default)]
pub struct NumberedPeople {
    pub people: Vec<Person>,
    /// The numbers that stand with different people's names, and so identify nobody.
    pub disputed: HashSet<String>,
    /// How many of the programs have a number in their path.
    pub program_count: usize,
}

/// Returns the people in the paths of some programs, each of which is a list of names.
pub fn people_in(paths: &[&[&str]], known: &KnownNames) -> NumberedPeople {
    let length = usual_length(paths, known);
    let mut found = NumberedPeople::default();
    let mut names_by_number: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for path in paths {
        let mut deepest_first = path
            .iter()
            .rev()
            .map(|name| numbers_with_names(name, length, known));
        let Some(pairs) = deepest_first.find(|pairs| !pairs.is_empty()) else {
            continue;
        };
        found.program_count += 1;
        for (number, name) in pairs {
            names_by_number.entry(number).or_default().extend(name);
        }
    }

    let mut numbers_by_name: HashMap<&str, usize> = HashMap::new();
    for &name in names_by_number.values().flatten() {
        *numbers_by_name.entry(name).or_default() += 1;
    }
    for (number, names) in names_by_number {
        let korean: Vec<&str> = names
            .iter()
            .copied()
            .filter(|name| is_korean_name(name))
            .collect();
        let is_shared = names.len() >= MIN_NAMES_OF_SHARED_NUMBER
            || (names.len() > 1 && as_date(number).is_some());
        let name = match (&korean[..], names.first()) {
            ([name], _) => name,
            ([_, _, ..], _) => {
                found.disputed.insert(number.to_owned());
                continue;
            }
            _ if is_shared => {
                found.disputed.insert(number.to_owned());
                continue;
            }
            // A Latin word that several students use is the name of their program.
            ([], Some(name))
                if names.len() == 1 && (numbers_by_name[name] == 1 || !name.is_ascii()) =>
            {
                name
            }
            _ => "",
        };
        found.people.push(Person::new(name, Some(number)));
    }
    found
}

/// Returns how many digits most of the numbers have.
fn usual_length(paths: &[&[&str]], known: &KnownNames) -> usize {
    let mut by_length: BTreeMap<usize, HashSet<&str>> = BTreeMap::new();
    for name in paths.iter().copied().flatten() {
        for word in word_spans(name).into_iter().map(|span| &name[span]) {
            if known.may_be_student_number(word) {
                by_length.entry(word.len()).or_default().insert(word);
            }
        }
    }
    let commonest = by_length
        .into_iter()
        .max_by_key(|(_, numbers)| numbers.len());
    commonest.map_or(0, |(length, _)| length)
}

/// Returns each student number in a name with the name beside it. In `1_kim_2_lee` and in
/// `kim_1_lee_2`, each has its own.
fn numbers_with_names<'n>(
    name: &'n str,
    length: usize,
    known: &KnownNames,
) -> Vec<(&'n str, Option<&'n str>)> {
    let mut numbers = word_spans(name);
    numbers.retain(|word| word.len() == length && known.may_be_student_number(&name[word.clone()]));
    if let [number, last] = &numbers[..]
        && is_date_stamp(name, number, last, known)
    {
        numbers.pop();
    }

    // The text before the first number, between each two, and after the last.
    let mut gaps = Vec::new();
    let mut start = 0;
    for number in &numbers {
        gaps.push(&name[start..number.start]);
        start = number.end;
    }
    gaps.push(&name[start..]);
    let people: Vec<Option<&str>> = gaps
        .into_iter()
        .map(|gap| person_in(gap, known).map(|span| &gap[span]))
        .collect();

    let is_name_first =
        people[0].is_some_and(|first| is_korean_name(first) || people[numbers.len()].is_none());
    let names = if is_name_first {
        &people[..]
    } else {
        &people[1..]
    };
    numbers
        .into_iter()
        .map(|span| &name[span])
        .zip(names.iter().copied())
        .collect()
}

/// Returns whether `last` tells when the file was made, as in `20241500_kim_20260309`.
fn is_date_stamp(
    name: &str,
    number: &Range<usize>,
    last: &Range<usize>,
    known: &KnownNames,
) -> bool {
    let is_date = |word: &Range<usize>| as_date(&name[word.clone()]).is_some();
    let has_person = |text: &str| person_in(text, known).is_some();
    let only_name_is_between = has_person(&name[number.end..last.start])
        && !has_person(&name[..number.start])
        && !has_person(&name[last.end..]);
    is_date(last) && !is_date(number) && only_name_is_between
}
