//! Reads titles out of names, and finds the problems that have them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::course::Library;
use crate::discovery::path_words::parsed_name::{IdNumber, ParsedName};
use crate::discovery::path_words::vocabulary::WordClass;
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;

/// How many words of noise are dropped from each end of a title, at most.
const MAX_DROPPED_WORDS: usize = 8;

/// Two titles count as one if they are this similar, on a scale from 0 to 1.
const MIN_SIMILARITY: f64 = 0.5;

/// Returns the keys of the titles that a name may hold beside `number`. Each drops more of the
/// noise at its ends than the one before.
///
/// A number at the end is never dropped, since `구슬_탈출_2` is not the same problem as `구슬_탈출`.
pub fn possible_titles(name: &ParsedName, number: Option<&IdNumber>) -> Vec<String> {
    let words = &name.words;
    let span = title_span(words, number);

    let is_list_number = |index: usize| {
        let is_set_apart = words
            .get(index + 1)
            .is_some_and(|next| !next.is_joined() || next.class.is_some());
        words[index].is_number() && is_set_apart
    };
    let leading_noise = span
        .clone()
        .take_while(|&index| name.is_noise(index) || is_list_number(index))
        .take(MAX_DROPPED_WORDS)
        .count();
    let trailing_noise = span
        .clone()
        .rev()
        .take_while(|&index| name.is_noise(index))
        .take(MAX_DROPPED_WORDS)
        .count();

    let mut titles = Vec::new();
    for start in span.start..=span.start + leading_noise {
        for end in (span.end - trailing_noise..=span.end).rev() {
            if let Some(title) = words.get(start..end)
                && !title.iter().all(Word::is_number)
            {
                titles.push(words::key(title));
            }
        }
    }
    titles
}

/// Returns the words that hold the title: those after the number, or else those before it.
fn title_span(words: &[Word], number: Option<&IdNumber>) -> Range<usize> {
    let Some(number) = number else {
        return 0..words.len();
    };
    let after = number.index + 1..words.len();
    let has_title_after = words[after.clone()]
        .iter()
        .any(|word| word.is_unlisted() || word.is(WordClass::Topic));
    if has_title_after {
        after
    } else {
        0..number.index
    }
}

/// Returns whether two titles may be the same one, misspelled or cut short.
pub fn are_alike(one: &str, other: &str) -> bool {
    one.contains(other)
        || other.contains(one)
        || strsim::normalized_levenshtein(one, other) >= MIN_SIMILARITY
}

pub struct Titles<'a> {
    pub library: &'a Library,
    /// Reading a catalogue's titles takes time, so it waits until a file needs them.
    ids_by_key: OnceLock<HashMap<String, Vec<&'a str>>>,
}

impl<'a> Titles<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            ids_by_key: OnceLock::new(),
        }
    }

    /// Returns the keys of a problem's titles.
    pub fn keys_of(&self, id: &str) -> Vec<String> {
        self.library
            .titles(id)
            .iter()
            .map(|title| words::key_of(title))
            .filter(|key| !key.is_empty())
            .collect()
    }

    /// Returns the number in a name that its title confirms, or else the least ambiguous one.
    pub fn best_number<'b>(&self, name: &'b ParsedName) -> Option<&'b IdNumber> {
        if name.numbers.len() > 1
            && let Some(confirmed) = name
                .numbers
                .iter()
                .find(|number| self.confirms(name, number))
        {
            return Some(confirmed);
        }
        name.numbers.first()
    }

    /// Returns whether a name has both a problem's number and its title, which settles the matter.
    pub fn confirms(&self, name: &ParsedName, number: &IdNumber) -> bool {
        let mut titles = possible_titles(name, Some(number));

        // A title may consist of listed words, and may even be another judge's name.
        titles.push(words::key(&name.words[number.index + 1..]));
        for word in &name.words {
            if word.is(WordClass::OtherJudge) {
                titles.push(word.text.clone());
            }
        }
        self.is_any_title_of(titles, &number.id)
    }

    /// Returns whether a name, without any number, is the title of the problem `id`.
    pub fn is_title_of(&self, name: &ParsedName, id: &str) -> bool {
        self.is_any_title_of(possible_titles(name, None), id)
    }

    fn is_any_title_of(&self, mut keys: Vec<String>, id: &str) -> bool {
        // With nothing to compare, the problem's titles need not be read.
        keys.retain(|key| !key.is_empty());
        !keys.is_empty() && self.keys_of(id).iter().any(|title| keys.contains(title))
    }

    /// Returns the problems whose title has this key. The course's own hide a catalogue's.
    pub fn problems_titled(&self, key: &str) -> Vec<&'a str> {
        let ids_by_key = self.ids_by_key.get_or_init(|| {
            let mut ids_by_key: HashMap<String, Vec<&str>> = HashMap::new();
            for (id, title) in self.library.all_titles() {
                ids_by_key.entry(words::key_of(title)).or_default().push(id);
            }
            ids_by_key
        });

        let mut ids = ids_by_key.get(key).cloned().unwrap_or_default();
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
