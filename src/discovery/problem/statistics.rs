//! Gathers the naming habits of a whole tree, which tell how to read any one path in it.

use std::collections::{HashMap, HashSet};

use super::parsed_path::ParsedPath;
use super::titles;
use crate::course::Library;
use crate::discovery::path_words::parsed_name::{
    Ambiguity, IdNumber, ParsedName, is_month_and_day,
};
use crate::text::names;

/// BOJ's numbers end below this, and most of Programmers' lie above it.
const BOJ_ID_LIMIT: u32 = 36_000;

/// A text that comes with this many different numbers is not a title or a user name.
const MANY_NUMBERS: usize = 3;

#[derive(Default)]
pub struct TreeStatistics<'a> {
    /// The numbers that follow each prefix, such as `p_` or `boj`.
    numbers_by_prefix: HashMap<String, NumbersAfterPrefix>,
    /// The one-letter prefixes that each member uses.
    letter_prefixes: HashSet<(Option<&'a str>, String)>,
    /// For each folder with a number in its name, the numbers in the names of its files.
    numbers_by_folder: HashMap<&'a str, HashSet<String>>,
    /// The folders with a subfolder that can only be a date.
    parents_of_dates: HashSet<&'a str>,
    /// The folders with a subfolder that can only be an id.
    parents_of_ids: HashSet<&'a str>,
    /// What each title is filed under.
    filings_by_title: HashMap<String, HashSet<FiledUnder>>,
}

#[derive(Default)]
struct NumbersAfterPrefix {
    within_boj: HashSet<String>,
    beyond_boj: HashSet<String>,
}

#[derive(PartialEq, Eq, Hash)]
enum FiledUnder {
    Id(String),
    OtherJudge,
}

impl<'a> TreeStatistics<'a> {
    pub fn of(paths: &[ParsedPath<'a>]) -> Self {
        let mut statistics = Self::default();
        for path in paths {
            for name in path.names() {
                statistics.add_prefix(name, path.member);
                statistics.add_title(name, path);
            }
            statistics.add_folders(path);
        }
        statistics
    }

    fn add_prefix(&mut self, name: &ParsedName, member: Option<&'a str>) {
        let Some(number) = name.numbers.first() else {
            return;
        };
        let Some(prefix) = name.prefix(number) else {
            return;
        };
        if only_letter(&prefix).is_some() {
            self.letter_prefixes.insert((member, prefix.clone()));
        }

        let numbers = self.numbers_by_prefix.entry(prefix).or_default();
        if number.id.parse().is_ok_and(|id: u32| id >= BOJ_ID_LIMIT) {
            numbers.beyond_boj.insert(number.id.clone());
        } else {
            numbers.within_boj.insert(number.id.clone());
        }
    }

    fn add_title(&mut self, name: &ParsedName, path: &ParsedPath) {
        let number = name.numbers.first();
        let filed_under = if path.names_other_judge() {
            FiledUnder::OtherJudge
        } else if let Some(number) = number
            && number.ambiguity <= Ambiguity::Plain
        {
            FiledUnder::Id(number.id.clone())
        } else {
            return;
        };

        if let Some(title) = titles::possible_titles(name, number).pop() {
            self.filings_by_title
                .entry(title)
                .or_default()
                .insert(filed_under);
        }
    }

    fn add_folders(&mut self, path: &ParsedPath<'a>) {
        let file_number = path
            .number()
            .filter(|number| number.ambiguity <= Ambiguity::Plain);
        for folder in &path.folders {
            let folder_number = folder.name.numbers.first();
            if folder_number.is_some()
                && let Some(number) = file_number
            {
                self.numbers_by_folder
                    .entry(folder.path)
                    .or_default()
                    .insert(number.id.clone());
            }

            // No id starts with a zero, as `0805` does.
            let is_date = folder
                .name
                .words
                .first()
                .is_some_and(|word| word.text.starts_with('0') && is_month_and_day(&word.text));
            if is_date {
                self.parents_of_dates.insert(names::folder(folder.path));
            } else if folder_number.is_some_and(|number| number.ambiguity == Ambiguity::Plain) {
                self.parents_of_ids.insert(names::folder(folder.path));
            }
        }
    }

    /// Returns whether the letter before a number stands for another judge in this tree, as `P` may
    /// for Programmers.
    pub fn prefix_means_other_judge(
        &self,
        name: &ParsedName,
        number: &IdNumber,
        member: Option<&str>,
    ) -> bool {
        let Some(prefix) = name.prefix(number) else {
            return false;
        };
        let Some(letter) = only_letter(&prefix) else {
            return false;
        };
        let member_also_uses = |other_letter: char| {
            let mut other_prefix = other_letter.to_string();
            other_prefix.extend(prefix.chars().skip(1));
            self.letter_prefixes.contains(&(member, other_prefix))
        };

        match letter {
            // With a `G`, the letters are the tiers Bronze, Silver, Gold and Platinum.
            's' | 'p' if member_also_uses('g') => false,
            's' => true,
            // With a `B` for BOJ, the other letters are other judges.
            'p' | 'c' | 'l' | 'j' if member_also_uses('b') => true,
            _ => self.numbers_by_prefix.get(&prefix).is_some_and(|numbers| {
                numbers.beyond_boj.len() * 2 >= numbers.within_boj.len().max(1)
            }),
        }
    }

    /// Returns whether the word before a number comes with several numbers. The start of a user
    /// name would not.
    pub fn has_common_prefix(&self, name: &ParsedName, number: &IdNumber) -> bool {
        name.prefix(number)
            .and_then(|prefix| self.numbers_by_prefix.get(&prefix))
            .is_some_and(|numbers| numbers.within_boj.len() >= MANY_NUMBERS)
    }

    /// Returns whether the files in `folder` name many numbers, or only numbers other than `id`.
    pub fn holds_other_problems(&self, folder: &str, id: &str) -> bool {
        self.numbers_by_folder
            .get(folder)
            .is_some_and(|numbers| numbers.len() >= MANY_NUMBERS || !numbers.contains(id))
    }

    pub fn is_among_dates(&self, folder: &str) -> bool {
        self.parents_of_dates.contains(names::folder(folder))
    }

    pub fn is_among_ids(&self, folder: &str) -> bool {
        self.parents_of_ids.contains(names::folder(folder))
    }

    pub fn is_filed_under(&self, title: &str, id: &str) -> bool {
        let filings = self.filings_by_title.get(title);
        filings.is_some_and(|filings| filings.contains(&FiledUnder::Id(id.to_owned())))
    }

    pub fn is_filed_under_other_judge(&self, title: &str) -> bool {
        self.filings_by_title
            .get(title)
            .is_some_and(|filings| filings.contains(&FiledUnder::OtherJudge))
    }

    /// Returns whether a title is never filed under `id`, but is under a problem that the library
    /// lacks.
    pub fn is_title_of_unknown_problem(&self, title: &str, id: &str, library: &Library) -> bool {
        let Some(filings) = self.filings_by_title.get(title) else {
            return false;
        };
        if filings.contains(&FiledUnder::Id(id.to_owned())) {
            return false;
        }
        filings.iter().any(|filing| match filing {
            FiledUnder::Id(other) => !library.has(other),
            FiledUnder::OtherJudge => true,
        })
    }

    /// Returns whether a text comes with so many numbers that it is a remark, and not a title.
    pub fn is_remark(&self, text: &str) -> bool {
        self.filings_by_title
            .get(text)
            .is_some_and(|filings| filings.len() >= MANY_NUMBERS)
    }
}

/// Returns a prefix's letter, if it has just one and that is Latin.
fn only_letter(prefix: &str) -> Option<char> {
    let mut letters = prefix.chars().filter(|c| c.is_alphabetic());
    let first = letters.next()?;
    (first.is_ascii() && letters.next().is_none()).then_some(first)
}
