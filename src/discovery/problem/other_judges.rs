//! Finds the course's own copies of other judges' problems, such as `swea/1284` or a function from
//! Programmers.

use std::iter;

use super::parsed_path::ParsedPath;
use crate::course::Library;
use crate::discovery::path_words::parsed_name::{NamedJudge, ParsedName};
use crate::discovery::path_words::vocabulary::other_judge_name;
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;
use crate::discovery::scan::candidate::{MatchRule, ProblemMatch};

const PROGRAMMERS: &str = "programmers";

/// A shorter number counts only in a file's own name, and only where the path names the judge.
const MIN_DISTINCTIVE_DIGITS: usize = 4;

/// One of the course's problems that comes from another judge.
struct CopiedProblem<'a> {
    id: &'a str,
    judge: String,
    /// Its number at that judge.
    number: Option<String>,
}

impl<'a> CopiedProblem<'a> {
    /// A problem's judge is told by its id, by the folders that it is in, or by its being a function.
    fn of(id: &'a str, folder: &str, library: &Library) -> Option<Self> {
        let named_judge = iter::once(id)
            .chain(folder.split('/'))
            .find_map(|name| judge_in(&ParsedName::of(name)));
        let judge = match named_judge {
            Some(judge) => judge,
            None if library.call_of(id).is_some() => PROGRAMMERS.to_owned(),
            None => return None,
        };
        let last_number = words::split(id).into_iter().rfind(Word::is_number);
        Some(Self {
            id,
            judge,
            number: last_number.map(|word| word.text),
        })
    }
}

pub struct CopiedProblems<'a> {
    library: &'a Library,
    copies: Vec<CopiedProblem<'a>>,
}

impl<'a> CopiedProblems<'a> {
    pub fn new(library: &'a Library) -> Self {
        let copies = library
            .own_places()
            .filter_map(|(id, folder)| CopiedProblem::of(id, &folder, library))
            .collect();
        Self { library, copies }
    }

    pub fn has(&self, id: &str) -> bool {
        self.copies.iter().any(|copy| copy.id == id)
    }

    /// Returns whether the problem `id` is a copy, and `path` names no judge other than its own.
    pub fn fits(&self, id: &str, path: &ParsedPath) -> bool {
        if path.judge() == Some(NamedJudge::Boj) {
            return false;
        }
        let judge = path.names().find_map(judge_in);
        self.copies
            .iter()
            .any(|copy| copy.id == id && judge.as_ref().is_none_or(|judge| *judge == copy.judge))
    }

    /// Returns the copy whose number is in the path. If the path names no judge, the source has to
    /// look like another judge's, or the number must be no other problem's.
    pub fn find(&self, path: &ParsedPath, source_is_for_other_judge: bool) -> Option<ProblemMatch> {
        let names_judge = path.names().any(|name| judge_in(name).is_some());
        let is_believable = |number: &str, is_in_file_name: bool| {
            if number.len() < MIN_DISTINCTIVE_DIGITS {
                return is_in_file_name && names_judge;
            }
            names_judge
                || source_is_for_other_judge
                || !self.library.has(number)
                || self.has(number)
        };

        for (distance, name) in path.names().enumerate() {
            let is_file_name = distance == 0;
            for copy in &self.copies {
                if let Some(number) = &copy.number
                    && name.words.iter().any(|word| word.text == *number)
                    && is_believable(number, is_file_name)
                    && self.fits(copy.id, path)
                {
                    let rule = if is_file_name {
                        MatchRule::Name
                    } else {
                        MatchRule::Folder
                    };
                    return Some(ProblemMatch::new(copy.id, rule));
                }
            }
            // The nearest name with a number decides.
            if !name.numbers.is_empty() {
                break;
            }
        }
        None
    }
}

/// Returns the judge other than BOJ that a name mentions.
pub fn judge_in(name: &ParsedName) -> Option<String> {
    if name.judge != Some(NamedJudge::Other) {
        return None;
    }
    name.words
        .iter()
        .find_map(|word| other_judge_name(&word.text))
        .map(str::to_owned)
}
