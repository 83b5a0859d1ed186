//! The programs' paths, each with the names in it that may be a member's.

use std::collections::{HashMap, HashSet};

use super::person;
use super::person::Likeness;
use crate::course::Library;
use crate::discovery::path_words::label::{Label, Plainness};
use crate::discovery::path_words::words;
use crate::text::names;

pub struct TreeFile<'a> {
    pub path: &'a str,
    /// The folders that may be someone's, from the top down, each as a path.
    pub folders: Vec<&'a str>,
    /// The parts of the file's name that may be someone's.
    pub fields: Vec<&'a str>,
    pub number: Option<String>,
    is_generic: bool,
}

impl TreeFile<'_> {
    /// Returns what stands for the file's problem if `member` is its member: the same in everyone's file.
    pub fn problem(&self, member: &str) -> String {
        self.number.clone().unwrap_or_else(|| {
            let stem = words::stem(names::file_name(self.path));
            let says_all = !self.is_generic && stem != member;
            let mut folders = names::folder(self.path)
                .rsplit('/')
                .filter(|folder| *folder != member);
            words::key_of(&if says_all {
                stem.replace(member, "")
            } else {
                folders.next().unwrap_or("").to_owned()
            })
        })
    }
}

/// Judges each name once, however many paths have it.
pub struct Names<'a> {
    library: &'a Library,
    known: HashMap<&'a str, Likeness>,
}

impl<'a> Names<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            known: HashMap::new(),
        }
    }

    pub fn likeness(&mut self, name: &'a str) -> Likeness {
        let judge = || {
            if self.library.has(name) {
                Likeness::No
            } else {
                person::likeness(name)
            }
        };
        *self.known.entry(name).or_insert_with(judge)
    }
}

pub fn read<'a>(paths: &[&'a str], names: &mut Names<'a>) -> Vec<TreeFile<'a>> {
    let all: HashSet<&str> = paths
        .iter()
        .flat_map(|path| names::folders_of(path))
        .collect();
    // For each folder: how many of its subfolders may be someone's, and how many may not.
    let mut subfolders: HashMap<&str, (usize, usize)> = HashMap::new();
    let mut numbers = HashMap::new();
    for folder in all {
        let counts = subfolders.entry(names::folder(folder)).or_default();
        if names.likeness(names::file_name(folder)) == Likeness::Yes {
            counts.0 += 1
        } else {
            counts.1 += 1
        }
        numbers.insert(
            folder,
            number_in(&Label::of(names::file_name(folder)), Plainness::Plain),
        );
    }
    let mut spare = Vec::new();
    let entry = |path: &&'a str| {
        let is_someones = |folder: &&'a str| match names.likeness(names::file_name(folder)) {
            Likeness::AmongOthers => subfolders
                .get(names::folder(folder))
                .is_some_and(|(yes, no)| *yes >= 2 * no),
            likeness => likeness == Likeness::Yes,
        };
        let folders = names::folders_of(path).filter(is_someones).collect();
        let stem = words::stem(names::file_name(path));
        let label = Label::of(stem);
        let above = || {
            names::folders_of(path)
                .rev()
                .find_map(|folder| numbers[folder].clone())
        };
        let number = number_in(&label, Plainness::MaybeDate).or_else(above);
        let mut fields = fields_of(stem);
        let initials = fields
            .iter()
            .copied()
            .find(|field| person::may_be_initials(field));
        fields.retain(|field| field.len() > 1 && names.likeness(field) == Likeness::Yes);
        let initials =
            initials.filter(|_| !fields.iter().any(|field| person::is_plain_name(field)));
        spare.push(initials);
        TreeFile {
            path,
            folders,
            fields,
            number,
            is_generic: label.is_generic(),
        }
    };
    let mut entries: Vec<TreeFile> = paths.iter().map(entry).collect();
    // Where most names have initials, `HW` and `SW` are initials too, and not homework or a judge.
    let has_initials = |entry: &&TreeFile| {
        entry
            .fields
            .iter()
            .any(|field| person::may_be_initials(field))
    };
    if entries.iter().filter(has_initials).count() * 2 > entries.len() {
        for (entry, initials) in entries.iter_mut().zip(spare) {
            entry.fields =
                initials.map_or(std::mem::take(&mut entry.fields), |initials| vec![initials]);
        }
    }
    entries
}

fn number_in(label: &Label, least: Plainness) -> Option<String> {
    label
        .numbers
        .first()
        .filter(|number| number.plainness <= least)
        .map(|number| number.id.clone())
}

/// Returns the parts between punctuation. A hyphen between letters belongs to a handle, and Hangul parts from digits.
fn fields_of(stem: &str) -> Vec<&str> {
    let mut fields = Vec::new();
    for part in stem.split(|c: char| !c.is_alphanumeric() && c != '-') {
        if !part.is_ascii() {
            fields.extend(part.split(|c: char| c.is_ascii()));
        } else if part
            .split('-')
            .any(|piece| !Label::of(piece).words.iter().any(words::Word::is_free))
        {
            fields.extend(part.split('-'));
        } else {
            fields.push(part);
        }
    }
    fields
}
