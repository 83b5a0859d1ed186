//! What the other paths of a tree say about how to read one of them.

use std::collections::{HashMap, HashSet};

use super::route::Route;
use super::titles;
use crate::course::Library;
use crate::discovery::path_words::label;
use crate::discovery::path_words::label::{Judge, Label, Number, Plainness};
use crate::text::names;

/// BOJ's numbers end below this, and most of Programmers' lie above.
const PAST_BOJ: u32 = 36_000;

#[derive(Default)]
pub struct Census<'a> {
    /// The numbers that follow each prefix.
    prefixes: HashMap<String, Numbers>,
    /// The letters that each member puts before numbers, each with its punctuation.
    letters: HashSet<(Option<&'a str>, String)>,
    /// The numbers that the files in each folder have in their names.
    held: HashMap<&'a str, HashSet<String>>,
    /// Folders with a subfolder that can only be a date, and with one that can only be an id.
    dated: HashSet<&'a str>,
    numbered: HashSet<&'a str>,
    /// The numbers that each title is filed under; `None` stands for another judge.
    filed: HashMap<String, HashSet<Option<String>>>,
}

#[derive(Default)]
struct Numbers {
    within_boj: HashSet<String>,
    past_boj: HashSet<String>,
}

impl<'a> Census<'a> {
    pub fn of<'b>(routes: impl IntoIterator<Item = &'b Route<'a>>) -> Self
    where
        'a: 'b,
    {
        let mut census = Self::default();
        for route in routes {
            route
                .labels()
                .for_each(|label| census.note_label(label, route));
            census.note_folders(route);
        }
        census
    }

    fn note_label(&mut self, label: &Label, route: &Route<'a>) {
        let number = label.numbers.first();
        if let Some((number, prefix)) =
            number.and_then(|number| Some((number, label.prefix(number)?)))
        {
            self.letters
                .extend(letter(&prefix).map(|_| (route.member, prefix.clone())));
            let numbers = self.prefixes.entry(prefix).or_default();
            let is_past = number
                .id
                .parse()
                .is_ok_and(|number: u32| number >= PAST_BOJ);
            if is_past {
                &mut numbers.past_boj
            } else {
                &mut numbers.within_boj
            }
            .insert(number.id.clone());
        }
        let place = match number.filter(|number| number.plainness <= Plainness::Plain) {
            _ if route.judge() == Some(Judge::Other) => None,
            Some(number) => Some(number.id.clone()),
            None => return,
        };
        if let Some(title) = titles::readings(label, number).pop() {
            self.filed.entry(title).or_default().insert(place);
        }
    }

    fn note_folders(&mut self, route: &Route<'a>) {
        let number = route
            .number()
            .filter(|number| number.plainness <= Plainness::Plain);
        for step in &route.folders {
            if let Some(number) = number.filter(|_| !step.label.numbers.is_empty()) {
                self.held
                    .entry(step.path)
                    .or_default()
                    .insert(number.id.clone());
            }
            let first = step
                .label
                .words
                .first()
                .map_or("", |word| word.text.as_str());
            if first.starts_with('0') && label::is_day(first) {
                self.dated.insert(names::folder(step.path));
            } else if step
                .label
                .numbers
                .first()
                .is_some_and(|number| number.plainness == Plainness::Plain)
            {
                self.numbered.insert(names::folder(step.path));
            }
        }
    }

    /// Returns whether a letter before a number stands for another judge here, as `P` may for Programmers.
    pub fn is_foreign(&self, label: &Label, number: &Number, member: Option<&'a str>) -> bool {
        let Some(prefix) = label.prefix(number) else {
            return false;
        };
        let uses = |other: char| {
            self.letters.contains(&(
                member,
                [other].into_iter().chain(prefix.chars().skip(1)).collect(),
            ))
        };
        let is_past =
            |numbers: &Numbers| numbers.past_boj.len() * 2 >= numbers.within_boj.len().max(1);
        match letter(&prefix) {
            // With a `G`, the letters are the tiers Bronze, Silver, Gold and Platinum.
            Some('s' | 'p') if uses('g') => false,
            Some('s') => true,
            Some('p' | 'c' | 'l' | 'j') if uses('b') => true,
            Some(_) => self.prefixes.get(&prefix).is_some_and(is_past),
            None => false,
        }
    }

    /// Returns whether the word before a number comes with several numbers, as a handle's would not.
    pub fn is_prefix(&self, label: &Label, number: &Number) -> bool {
        let numbers = label
            .prefix(number)
            .and_then(|prefix| self.prefixes.get(&prefix));
        numbers.is_some_and(|numbers| numbers.within_boj.len() >= 3)
    }

    /// Returns whether the files in `folder` name several numbers, or only others than `id`.
    pub fn holds_others(&self, folder: &str, id: &str) -> bool {
        self.held
            .get(folder)
            .is_some_and(|held| held.len() > 2 || !held.contains(id))
    }

    pub fn is_among_dates(&self, folder: &str) -> bool {
        self.dated.contains(names::folder(folder))
    }

    pub fn is_among_ids(&self, folder: &str) -> bool {
        self.numbered.contains(names::folder(folder))
    }

    /// Returns whether a title is filed under another judge.
    pub fn is_filed_abroad(&self, title: &str) -> bool {
        self.filed
            .get(title)
            .is_some_and(|places| places.contains(&None))
    }

    /// Returns whether a title is never filed under `id`, but under a problem that the library lacks.
    pub fn has_namesake(&self, title: &str, id: &str, library: &Library) -> bool {
        let is_unknown =
            |place: &Option<String>| place.as_ref().is_none_or(|other| !library.has(other));
        let places = self.filed.get(title);
        places.is_some_and(|places| {
            !places.contains(&Some(id.to_owned())) && places.iter().any(is_unknown)
        })
    }

    /// Returns whether a text comes with so many numbers that it is a remark, and no title.
    pub fn is_remark(&self, text: &str) -> bool {
        self.filed.get(text).is_some_and(|places| places.len() >= 3)
    }
}

fn letter(prefix: &str) -> Option<char> {
    let mut letters = prefix.chars().filter(|c| c.is_alphabetic());
    letters
        .next()
        .filter(|first| first.is_ascii() && letters.next().is_none())
}
