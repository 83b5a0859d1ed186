//! Lists, for each program's path, the names in it that may be a member's.

use std::collections::{HashMap, HashSet};

use super::person;
use super::person::IsPerson;
use crate::course::Library;
use crate::discovery::path_words::parsed_name::{Ambiguity, ParsedName};
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;
use crate::text::names;

pub struct TreeFile<'a> {
    pub path: &'a str,
    /// The paths of the folders that may be a person's, from the top down.
    pub person_folders: Vec<&'a str>,
    /// The parts of the file's name that may be a person's.
    pub person_parts: Vec<&'a str>,
    /// The problem's number in its name, or else in the nearest folder that has one.
    pub number: Option<String>,
    has_generic_name: bool,
    /// A part of its name that looks like initials, if no part is obviously a person's.
    doubtful_initials: Option<&'a str>,
}

impl TreeFile<'_> {
    /// Returns a key for the file's problem, supposing that `member` is its member. The key is the
    /// same in everybody's file for that problem.
    pub fn problem(&self, member: &str) -> String {
        if let Some(number) = &self.number {
            return number.clone();
        }

        let stem = words::stem(names::file_name(self.path));
        if !self.has_generic_name && stem != member {
            return words::key_of(&stem.replace(member, ""));
        }

        let nearest_folder = names::folder(self.path)
            .rsplit('/')
            .find(|folder| *folder != member);
        words::key_of(nearest_folder.unwrap_or(""))
    }

    fn has_initials(&self) -> bool {
        self.person_parts
            .iter()
            .any(|part| person::may_be_initials(part))
    }
}

/// Decides once for each name whether it is a person's, however many paths have it.
pub struct PersonCache<'a> {
    library: &'a Library,
    known: HashMap<&'a str, IsPerson>,
}

impl<'a> PersonCache<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            known: HashMap::new(),
        }
    }

    pub fn is_person(&mut self, name: &'a str) -> IsPerson {
        *self.known.entry(name).or_insert_with(|| {
            if self.library.has(name) {
                IsPerson::No
            } else {
                person::is_person(name)
            }
        })
    }
}

/// How many subfolders of one folder have people's names, and how many do not.
#[derive(Default)]
struct SubfolderCounts {
    people: usize,
    others: usize,
}

/// What is known about a tree's folders, by their paths.
#[derive(Default)]
struct Folders<'a> {
    subfolders: HashMap<&'a str, SubfolderCounts>,
    /// The problem's number in the name of each folder that has one.
    numbers: HashMap<&'a str, String>,
}

impl<'a> Folders<'a> {
    fn of(paths: &[&'a str], people: &mut PersonCache<'a>) -> Self {
        let all: HashSet<&str> = paths
            .iter()
            .flat_map(|path| names::folders_of(path))
            .collect();

        let mut folders = Self::default();
        for path in all {
            let name = names::file_name(path);
            let siblings = folders.subfolders.entry(names::folder(path)).or_default();
            if people.is_person(name) == IsPerson::Yes {
                siblings.people += 1;
            } else {
                siblings.others += 1;
            }
            if let Some(number) = number_in(&ParsedName::of(name), Ambiguity::Plain) {
                folders.numbers.insert(path, number);
            }
        }
        folders
    }

    fn may_be_person(&self, folder: &'a str, people: &mut PersonCache<'a>) -> bool {
        match people.is_person(names::file_name(folder)) {
            IsPerson::Yes => true,
            IsPerson::No => false,
            IsPerson::IfSiblingsAre => self
                .subfolders
                .get(names::folder(folder))
                .is_some_and(|siblings| siblings.people >= 2 * siblings.others),
        }
    }

    fn nearest_number(&self, path: &str) -> Option<String> {
        names::folders_of(path)
            .rev()
            .find_map(|folder| self.numbers.get(folder).cloned())
    }
}

pub fn read<'a>(paths: &[&'a str], people: &mut PersonCache<'a>) -> Vec<TreeFile<'a>> {
    let folders = Folders::of(paths, people);
    let mut files: Vec<TreeFile> = paths
        .iter()
        .map(|path| read_file(path, &folders, people))
        .collect();

    // Where most names have initials, `HW` and `SW` are initials too, and not homework or a judge.
    let with_initials = files.iter().filter(|file| file.has_initials()).count();
    if with_initials * 2 > files.len() {
        for file in &mut files {
            if let Some(initials) = file.doubtful_initials {
                file.person_parts = vec![initials];
            }
        }
    }
    files
}

fn read_file<'a>(
    path: &'a str,
    folders: &Folders<'a>,
    people: &mut PersonCache<'a>,
) -> TreeFile<'a> {
    let stem = words::stem(names::file_name(path));
    let name = ParsedName::of(stem);

    let parts = split_stem(stem);
    let person_parts: Vec<&str> = parts
        .iter()
        .copied()
        .filter(|part| part.len() > 1 && people.is_person(part) == IsPerson::Yes)
        .collect();
    let doubtful_initials = if person_parts
        .iter()
        .any(|part| person::is_obvious_name(part))
    {
        None
    } else {
        parts.into_iter().find(|part| person::may_be_initials(part))
    };

    TreeFile {
        path,
        person_folders: names::folders_of(path)
            .filter(|folder| folders.may_be_person(folder, people))
            .collect(),
        person_parts,
        number: number_in(&name, Ambiguity::MaybeDate).or_else(|| folders.nearest_number(path)),
        has_generic_name: name.is_generic(),
        doubtful_initials,
    }
}

fn number_in(name: &ParsedName, max_ambiguity: Ambiguity) -> Option<String> {
    let number = name.numbers.first()?;
    (number.ambiguity <= max_ambiguity).then(|| number.id.clone())
}

/// Splits a name at its punctuation, and between Hangul and ASCII. A hyphen between two unlisted
/// words is part of a user name, and stays.
fn split_stem(stem: &str) -> Vec<&str> {
    let has_unlisted_word = |text: &str| words::split(text).iter().any(Word::is_unlisted);

    let mut parts = Vec::new();
    for part in stem.split(|c: char| !c.is_alphanumeric() && c != '-') {
        if !part.is_ascii() {
            parts.extend(part.split(|c: char| c.is_ascii()));
        } else if part.split('-').all(has_unlisted_word) {
            parts.push(part);
        } else {
            parts.extend(part.split('-'));
        }
    }
    parts
}
