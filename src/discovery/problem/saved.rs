//! Finds a file's problem among those that BaekjoonHub or LeetHub saved.
//!
//! Their numbers and titles collide with BOJ's, so a file is matched only if it lies in a saved folder,
//! or if its path or its source shows their judge.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::other_judges::judge_in;
use super::parsed_path::ParsedPath;
use super::titles::possible_titles;
use crate::course::Library;
use crate::course::formats::{LEETCODE, PROGRAMMERS, is_saved_id};
use crate::discovery::path_words::parsed_name::{NamedJudge, ParsedName};
use crate::discovery::path_words::vocabulary::WordClass;
use crate::discovery::path_words::words;
use crate::discovery::scan::candidate::{MatchRule, ProblemMatch};
use crate::discovery::scan::content::SourceClues;

/// A shorter number may count attempts or weeks, unless the path names the judge.
const MIN_DISTINCTIVE_DIGITS: usize = 4;

pub struct SavedProblems<'a> {
    library: &'a Library,
    ids_by_title: OnceLock<HashMap<String, Vec<&'a str>>>,
}

impl<'a> SavedProblems<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            ids_by_title: OnceLock::new(),
        }
    }

    pub fn find(&self, path: &ParsedPath, clues: &SourceClues) -> Option<ProblemMatch> {
        if path.judge() == Some(NamedJudge::Boj) {
            return None;
        }
        if let Some(folder) = path.folders.first()
            && let Some(id) = self.library.saved().ids_by_name.get(folder.raw_name())
            && is_saved_id(id)
        {
            return Some(ProblemMatch::new(id, MatchRule::Folder));
        }

        let named_judge = path.names().find_map(judge_in);
        let judge = match named_judge.as_deref() {
            Some(judge) => judge,
            None if clues.shape.is_function => PROGRAMMERS,
            None if clues.is_in_leetcode_form => LEETCODE,
            None => return None,
        };
        if let Some(id) = self.by_name(&path.name, judge, named_judge.is_some()) {
            return Some(id);
        }

        // A file with a number or a title of its own is not for its folder's problem.
        let folder = path
            .folders
            .first()
            .filter(|_| path.name.numbers.is_empty())?;
        let matched = self.by_name(&folder.name, judge, false)?;
        match matched.rule {
            MatchRule::Title if !path.name.is_generic() => None,
            MatchRule::Title => Some(ProblemMatch {
                is_by_folder_title: true,
                ..matched
            }),
            _ => Some(ProblemMatch::new(&matched.id, MatchRule::Folder)),
        }
    }

    /// The title comes before the number, which LeetHub may have taken from an internal id.
    fn by_name(
        &self,
        name: &ParsedName,
        judge: &str,
        trusts_short_numbers: bool,
    ) -> Option<ProblemMatch> {
        let numbers = name
            .words
            .iter()
            .enumerate()
            .filter(|(_, word)| word.is_number());
        let mut by_number = Vec::new();
        for (index, word) in numbers {
            // In `lv2_title`, the number belongs to the word before it.
            let is_counted = index > 0 && name.words[index - 1].is(WordClass::Counter);
            let is_first = name.words[..index]
                .iter()
                .all(|earlier| !earlier.is_unlisted() && !earlier.is_number());
            let is_believable =
                word.text.len() >= MIN_DISTINCTIVE_DIGITS || (trusts_short_numbers && is_first);
            let id = format!("{judge}/{}", word.text.trim_start_matches('0'));
            if is_believable && !is_counted && self.library.saved().by_id.contains_key(&id) {
                by_number.push(id);
            }
        }

        let by_title = self.titled(name, judge);
        match (&by_number[..], &by_title[..]) {
            ([id], []) => Some(ProblemMatch::new(id, MatchRule::Name)),
            ([id], titled) if titled.contains(&id.as_str()) => {
                Some(ProblemMatch::new(id, MatchRule::Name))
            }
            (_, [id]) if judge == LEETCODE || name.numbers.is_empty() => {
                Some(ProblemMatch::new(id, MatchRule::Title))
            }
            _ => None,
        }
    }

    /// Returns the judge's problems that have the title in a name.
    fn titled(&self, name: &ParsedName, judge: &str) -> Vec<&'a str> {
        let ids_by_title = self.ids_by_title.get_or_init(|| {
            let mut ids_by_title: HashMap<String, Vec<&str>> = HashMap::new();
            for (id, folders) in self
                .library
                .saved()
                .by_id
                .iter()
                .filter(|(id, _)| is_saved_id(id))
            {
                for title in folders.iter().flat_map(|folder| &folder.titles) {
                    // Kakao's titles start with their round, as in `［1차］ 캐시`, which people leave out.
                    let short_title = title.rsplit(['］', ']']).next().unwrap_or(title);
                    for key in [words::key_of(title), words::key_of(short_title)] {
                        let ids = ids_by_title.entry(key).or_default();
                        if !ids.contains(&id.as_str()) {
                            ids.push(id);
                        }
                    }
                }
            }
            ids_by_title
        });

        let keys = [
            possible_titles(name, None),
            possible_titles(name, name.numbers.first()),
        ]
        .concat();
        for key in keys.iter().filter(|key| !key.is_empty()) {
            let mut ids = ids_by_title.get(key).cloned().unwrap_or_default();
            ids.retain(|id| id.split('/').next() == Some(judge));
            if !ids.is_empty() {
                return ids;
            }
        }
        Vec::new()
    }
}
