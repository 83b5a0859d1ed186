//! Reads titles out of names, and finds the problems that have them.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::course::Library;
use crate::discovery::path_words::label::{Label, Number};
use crate::discovery::path_words::vocabulary::Class;
use crate::discovery::path_words::words;

/// Returns the ways to read a title out of a label, each shedding more of the noise at its ends. A number at the end is
/// never shed, since `구슬_탈출_2` is another problem than `구슬_탈출`.
pub fn readings(label: &Label, number: Option<&Number>) -> Vec<String> {
    const MOST_SHED: usize = 8;
    let words = &label.words;
    let (mut from, mut to) = (0, words.len());
    if let Some(number) = number {
        let follows = words[number.at + 1..]
            .iter()
            .any(|word| word.is_free() || word.is(Class::Topic));
        if follows {
            from = number.at + 1
        } else {
            to = number.at
        }
    }
    let is_ordinal = |at: usize| {
        let is_apart = |next: &words::Word| !next.gap.is_empty() || next.class.is_some();
        words[at].is_number() && words.get(at + 1).is_some_and(is_apart)
    };
    let leading = (from..to)
        .take_while(|&at| label.is_noise(at) || is_ordinal(at))
        .count()
        .min(MOST_SHED);
    let trailing = (from..to)
        .rev()
        .take_while(|&at| label.is_noise(at))
        .count()
        .min(MOST_SHED);
    let spans = (from..=from + leading)
        .flat_map(|start| (to - trailing..=to).rev().map(move |end| start..end));
    let spans = spans.filter_map(|span| words.get(span));
    spans
        .filter(|span| span.iter().any(|word| !word.is_number()))
        .map(words::key)
        .collect()
}

/// Returns whether two titles may be one, misspelled or cut short.
pub fn are_alike(one: &str, other: &str) -> bool {
    one.contains(other) || other.contains(one) || strsim::normalized_levenshtein(one, other) >= 0.5
}

pub struct Titles<'a> {
    pub library: &'a Library,
    /// Reading a catalogue's titles takes time, so it waits until a file needs them.
    by_key: OnceCell<HashMap<String, Vec<&'a str>>>,
}

impl<'a> Titles<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            by_key: OnceCell::new(),
        }
    }

    /// Returns the keys of a problem's titles.
    pub fn of(&self, id: &str) -> Vec<String> {
        self.library
            .titles(id)
            .iter()
            .map(|title| words::key_of(title))
            .filter(|key| !key.is_empty())
            .collect()
    }

    /// Returns the plainest number of a label, or of several the one that its title bears out.
    pub fn best_number<'b>(&self, label: &'b Label) -> Option<&'b Number> {
        let confirmed = label
            .numbers
            .iter()
            .find(|number| label.numbers.len() > 1 && self.is_confirmed(label, number));
        confirmed.or(label.numbers.first())
    }

    /// Returns whether the label has both a problem's number and its title, which settles the matter.
    pub fn is_confirmed(&self, label: &Label, number: &Number) -> bool {
        self.names_title_of(label, Some(number), &number.id)
    }

    pub fn names_title_of(&self, label: &Label, number: Option<&Number>, id: &str) -> bool {
        let mut readings = self::readings(label, number);
        // A title may be a listed word, even another judge's name.
        readings.extend(number.map(|number| words::key(&label.words[number.at + 1..])));
        readings.extend(
            label
                .words
                .iter()
                .filter(|word| number.is_some() && word.is(Class::OtherJudge))
                .map(|word| word.text.clone()),
        );
        readings.retain(|reading| !reading.is_empty());
        !readings.is_empty() && self.of(id).iter().any(|title| readings.contains(title))
    }

    /// Returns the problems with this title; the course's own hide a catalogue's.
    pub fn holders(&self, key: &str) -> Vec<&'a str> {
        let by_key = self.by_key.get_or_init(|| {
            let mut by_key: HashMap<String, Vec<&str>> = HashMap::new();
            for (id, title) in self.library.all_titles() {
                by_key.entry(words::key_of(title)).or_default().push(id);
            }
            by_key
        });
        let mut ids = by_key.get(key).cloned().unwrap_or_default();
        ids.dedup();
        if ids.iter().any(|id| !self.library.is_third_party(id)) {
            ids.retain(|id| !self.library.is_third_party(id));
        }
        // A catalogue may hold a contest's problem twice: by its BOJ number, and under the contest.
        if ids.iter().any(|id| !id.contains('/')) {
            ids.retain(|id| !id.contains('/'));
        }
        ids
    }
}
