//! Finds the ids that are not a judge's numbers, such as `sum`, `hw1`, `A`, `2` or `koi/2019/1`.

use std::collections::{HashMap, HashSet};

use super::parsed_path::{ParsedFolder, ParsedPath};
use crate::course::Library;
use crate::discovery::path_words::parsed_name::{ID_DIGITS, ParsedName};
use crate::discovery::path_words::vocabulary::WordClass;
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;

/// An id of one word needs this many bytes to be recognised in the middle of a name.
const MIN_DISTINCTIVE_LENGTH: usize = 5;

/// A number that counts attempts has at most this many digits.
const MAX_ATTEMPT_DIGITS: usize = 3;

pub struct TextIds {
    /// The id with each [`key`]. It is `None` where two ids have the same key.
    by_key: HashMap<String, Option<String>>,
    max_words: usize,
}

/// An id that was found in a name.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub id: &'a str,
    /// Whether the rest of the name is only noise and the number of an attempt.
    pub is_whole_name: bool,
}

impl TextIds {
    pub fn new(library: &Library) -> Self {
        let ids: HashSet<&str> = library
            .listed_ids()
            .filter(|id| !is_boj_number(id))
            .collect();

        let mut by_key = HashMap::new();
        let mut max_words = 0;
        for id in ids {
            let words = words::split(id);
            max_words = max_words.max(words.len());
            by_key
                .entry(key(&words))
                .and_modify(|known| *known = None)
                .or_insert(Some(id.to_owned()));
        }
        Self { by_key, max_words }
    }

    /// Returns the id that a name starts with, after any noise, or a long id anywhere in the name.
    pub fn find_in(&self, name: &ParsedName) -> Option<Mention<'_>> {
        let words = &name.words;
        let mut is_at_start = true;
        for (index, word) in words.iter().enumerate() {
            let is_count = is_count(words, index);
            if !is_count
                && let Some((id, length)) = self.longest_at_start(&words[index..])
                && !is_question_number(words, index, id)
            {
                if is_at_start {
                    let is_whole_name = is_only_noise_from(name, index + length);
                    return Some(Mention { id, is_whole_name });
                }
                let is_distinctive = length > 1 || id.len() >= MIN_DISTINCTIVE_LENGTH;
                if is_distinctive && !word.is_joined() {
                    return Some(Mention {
                        id,
                        is_whole_name: false,
                    });
                }
            }

            // Of the single letters, only `p` for "problem" and `q` for "question" may lead an id.
            let is_other_letter = word.is_letter() && !matches!(word.text.as_str(), "p" | "q");
            let may_precede_id = is_count || (name.is_noise(index) && !is_other_letter);
            if !may_precede_id {
                is_at_start = false;
            }
        }
        None
    }

    /// Returns the longest id that `words` start with, and how many words it has.
    fn longest_at_start(&self, words: &[Word]) -> Option<(&str, usize)> {
        for length in (1..=self.max_words.min(words.len())).rev() {
            let ends_here = words
                .get(length)
                .is_none_or(|next| !next.is_joined() || next.text == "번");
            if ends_here && let Some(Some(id)) = self.by_key.get(&key(&words[..length])) {
                return Some((id, length));
            }
        }
        None
    }
}

/// Returns whether the word at `index` is a number that counts something, as in `week1` or `1주차`.
fn is_count(words: &[Word], index: usize) -> bool {
    let is_counter = |word: &Word| {
        word.is(WordClass::Counter) || word.is(WordClass::Textbook) || word.text == "v"
    };
    let follows_counter = words[..index].last().is_some_and(is_counter);
    let precedes_counter = words
        .get(index + 1)
        .is_some_and(|next| is_counter(next) && next.is_joined());
    words[index].is_number() && (follows_counter || precedes_counter)
}

/// Returns whether the word at `index` only resembles `id`. `q1` is the first question of
/// something, which need not be the problem that is numbered `01`.
fn is_question_number(words: &[Word], index: usize, id: &str) -> bool {
    let follows_letter = words[..index].last().is_some_and(Word::is_letter);
    let is_padded_number = id.starts_with('0') && id.parse::<u32>().is_ok();
    follows_letter && is_padded_number && id != words[index].text
}

/// Returns whether the words from `start` on are only noise and the numbers of attempts.
fn is_only_noise_from(name: &ParsedName, start: usize) -> bool {
    (start..name.words.len()).all(|index| {
        let word = &name.words[index];
        name.is_noise(index) || (word.is_number() && word.text.len() <= MAX_ATTEMPT_DIGITS)
    })
}

/// Returns an id with slashes that the path spells out. `koi/2019/1.py`, `koi/2019/1/Main.java` and
/// `koi_2019_1.py` all spell `koi/2019/1`.
pub fn find_id_with_slashes(path: &ParsedPath, library: &Library) -> Option<String> {
    let folders: Vec<&str> = path
        .folders
        .iter()
        .rev()
        .map(ParsedFolder::raw_name)
        .collect();

    // The id may end with the whole file name, with all but its last part, or with none of it.
    let stem = path.stem.to_lowercase().replace(['_', '-'], "/");
    let mut tails = vec![stem.as_str()];
    if let Some((all_but_last, _)) = stem.rsplit_once('/') {
        tails.push(all_but_last);
    }
    tails.push("");

    for tail in tails {
        for start in 0..=folders.len() {
            let mut parts = folders[start..].to_vec();
            parts.push(tail);
            let joined = parts.join("/");
            let id = joined.trim_end_matches('/');
            if starts_with_contest(id) && library.has(id) {
                return Some(id.to_owned());
            }
        }
    }
    None
}

/// Returns whether an id starts with the name of a contest or of a judge other than BOJ.
fn starts_with_contest(id: &str) -> bool {
    id.split_once('/').is_some_and(|(first, _)| {
        first != "boj" && first.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

/// Returns whether an id has the form of a BOJ number.
pub fn is_boj_number(id: &str) -> bool {
    ID_DIGITS.contains(&id.len())
        && !id.starts_with('0')
        && id.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns a key that is the same for `hw01` and `HW_1`, but not for `1_2` and `12`.
fn key(words: &[Word]) -> String {
    let mut key = String::new();
    for word in words {
        if word.is_number() {
            key += word.text.trim_start_matches('0');
            key.push('.');
        } else {
            key += &word.text;
        }
    }
    key
}
