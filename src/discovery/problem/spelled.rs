//! Finds the ids that are not a judge's numbers, such as `sum`, `hw1`, `A`, `2` or `koi/2019/1`.

use std::collections::{HashMap, HashSet};

use super::route::Route;
use crate::course::Library;
use crate::discovery::path_words::label::Label;
use crate::discovery::path_words::vocabulary::Class;
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;
use crate::text::names;

pub struct Spelled {
    /// `None` where two ids are spelled alike.
    by_key: HashMap<String, Option<String>>,
    most_words: usize,
}

pub struct Mention<'a> {
    pub id: &'a str,
    /// Whether the rest of the name is only noise and the number of an attempt.
    pub is_whole: bool,
}

impl Spelled {
    pub fn new(library: &Library) -> Self {
        let mut spelled = Self {
            by_key: HashMap::new(),
            most_words: 0,
        };
        let ids: HashSet<String> = library.listed_ids().map(str::to_owned).collect();
        for id in ids.into_iter().filter(|id| !is_judge_number(id)) {
            let words = words::split(&id);
            spelled.most_words = spelled.most_words.max(words.len());
            spelled
                .by_key
                .entry(key(&words))
                .and_modify(|known| *known = None)
                .or_insert(Some(id));
        }
        spelled
    }

    /// Returns the longest id that `words` start with, and its length.
    fn at_start(&self, words: &[Word]) -> Option<(&str, usize)> {
        let ends_there = |length: &usize| {
            words
                .get(*length)
                .is_none_or(|next| !next.gap.is_empty() || next.text == "번")
        };
        let mut lengths = (1..=self.most_words.min(words.len()))
            .rev()
            .filter(ends_there);
        lengths
            .find_map(|length| Some((self.by_key.get(&key(&words[..length]))?.as_deref()?, length)))
    }

    /// Returns the id that a label starts with, after any noise, or a long one anywhere in it.
    pub fn in_label(&self, label: &Label) -> Option<Mention<'_>> {
        let words = &label.words;
        // `week1` and `1주차` count weeks.
        let counts = |at: usize| {
            let is_counter = |word: &Word| {
                word.is(Class::Counter) || word.is(Class::Textbook) || word.text == "v"
            };
            words[at].is_number()
                && (words[..at].last().is_some_and(is_counter)
                    || words
                        .get(at + 1)
                        .is_some_and(|next| is_counter(next) && next.gap.is_empty()))
        };
        // `q1` is the first question of something, which need not be the problem that is numbered `01`.
        let is_strained = |id: &str, at: usize| {
            at > 0
                && words[at - 1].is_letter()
                && id.starts_with('0')
                && id != words[at].text
                && id.parse::<u32>().is_ok()
        };
        let mut leads = true;
        for at in 0..words.len() {
            if let Some((id, length)) = self
                .at_start(&words[at..])
                .filter(|(id, _)| !counts(at) && !is_strained(id, at))
            {
                let is_attempt = |word: &Word| word.is_number() && word.text.len() < 4;
                let is_whole = (at + length..words.len())
                    .all(|at| label.is_noise(at) || is_attempt(&words[at]));
                let is_distinct = length > 1 || id.len() > 4;
                if leads || (is_distinct && !words[at].gap.is_empty()) {
                    return Some(Mention {
                        id,
                        is_whole: leads && is_whole,
                    });
                }
            }
            let is_marker = !words[at].is_letter() || ["p", "q"].contains(&words[at].text.as_str());
            leads &= (label.is_noise(at) && is_marker) || counts(at);
        }
        None
    }
}

/// Returns an id with slashes that the path spells, as `koi/2019/1.py`, `koi/2019/1/Main.java` and `koi_2019_1.py` do.
pub fn across(route: &Route, library: &Library) -> Option<String> {
    let folders: Vec<&str> = route
        .folders
        .iter()
        .rev()
        .map(|step| names::file_name(step.path))
        .collect();
    let stem = route.stem.to_lowercase().replace(['_', '-'], "/");
    let ends = [
        Some(stem.as_str()),
        stem.rsplit_once('/').map(|(rest, _)| rest),
        Some(""),
    ];
    let mut ids = ends.into_iter().flatten().flat_map(|end| {
        let folders = &folders;
        (0..=folders.len()).map(move |from| {
            [&folders[from..], &[end]]
                .concat()
                .join("/")
                .trim_end_matches('/')
                .to_owned()
        })
    });
    let is_judge = |word: &str| word != "boj" && word.bytes().all(|byte| byte.is_ascii_lowercase());
    ids.find(|id| id.split_once('/').is_some_and(|(judge, _)| is_judge(judge)) && library.has(id))
}

/// Returns whether an id has the form of a BOJ number.
pub fn is_judge_number(id: &str) -> bool {
    (4..=6).contains(&id.len())
        && !id.starts_with('0')
        && id.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns a key that is alike for `hw01` and `HW_1`, but not for `1_2` and `12`.
fn key(words: &[Word]) -> String {
    let part = |word: &Word| match word.is_number() {
        true => format!("{}.", word.text.trim_start_matches('0')),
        false => word.text.clone(),
    };
    words.iter().map(part).collect()
}
