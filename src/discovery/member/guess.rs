//! Turns the inferred place of each file's member into the settings that would say the same.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::infer::MemberSlot;
use super::layout::{Layout, MEMBER};
use super::person::IsPerson;
use super::tree::PersonCache;
use super::{infer, tree};
use crate::course::Library;
use crate::discovery::path_words::words;
use crate::text::names;

/// More patterns than this are harder to read than a list of names.
const MAX_LAYOUTS: usize = 3;

/// The characters next to a member's name that a pattern keeps.
const SEPARATORS: &str = " _-.([])";

/// Settings for `banrye.toml` that give every file the member that was guessed for it.
#[derive(Clone, Debug)]
pub struct Guess {
    pub layouts: Vec<String>,
    /// It is empty if the layouts are enough.
    pub members: Vec<String>,
}

/// A program that has a member.
struct OwnedFile<'a> {
    path: &'a str,
    slot: MemberSlot<'a>,
}

impl Guess {
    /// Makes the guess from the paths of a tree's programs and folders.
    pub(super) fn of<'a>(
        paths: &[&'a str],
        folders: &[&'a str],
        library: &'a Library,
    ) -> Option<Self> {
        let mut people = PersonCache::new(library);
        let slots = infer::member_slots(&tree::read(paths, &mut people));
        let mut owned = Vec::new();
        for (&path, &slot) in paths.iter().zip(&slots) {
            if let Some(slot) = slot {
                owned.push(OwnedFile { path, slot });
            }
        }
        if owned.is_empty() {
            return None;
        }

        let layouts = commonest_layouts(&owned);
        let parsed = layouts.iter().map(|pattern| Layout::parse(pattern));
        let parsed: Vec<Layout> = parsed.collect::<Result<_, _>>().ok()?;
        let layouts_suffice = paths.iter().zip(&slots).all(|(path, slot)| {
            let by_layouts = parsed.iter().find_map(|layout| layout.member(path));
            by_layouts == slot.map(MemberSlot::member)
        });
        if layouts_suffice {
            return Some(Self {
                layouts,
                members: Vec::new(),
            });
        }

        let mut members: Vec<&str> = owned.iter().map(|file| file.slot.member()).collect();
        for name in empty_neighbours(&owned, paths, folders) {
            if people.is_person(name) == IsPerson::Yes {
                members.push(name);
            }
        }
        Some(Self {
            layouts,
            members: sorted_and_distinct(members),
        })
    }
}

/// Returns the names of the folders beside the members' folders that hold no program. They may be
/// members' too.
fn empty_neighbours<'a>(
    owned: &[OwnedFile],
    programs: &[&str],
    folders: &[&'a str],
) -> Vec<&'a str> {
    let mut parents = HashSet::new();
    for file in owned {
        if let MemberSlot::Folder(folder) = file.slot {
            parents.insert(names::folder(folder));
        }
    }
    let with_programs: HashSet<&str> = programs
        .iter()
        .flat_map(|path| names::folders_of(path))
        .collect();

    folders
        .iter()
        .copied()
        .filter(|folder| parents.contains(names::folder(folder)) && !with_programs.contains(folder))
        .map(names::file_name)
        .collect()
}

/// Sorts names, and keeps the first of those that differ only in case.
fn sorted_and_distinct(members: Vec<&str>) -> Vec<String> {
    let distinct: HashSet<&str> = members.into_iter().collect();
    let mut members: Vec<String> = distinct.into_iter().map(str::to_owned).collect();
    members.sort_by(|a, b| names::natural(a, b));

    let mut seen = HashSet::new();
    members.retain(|member| seen.insert(member.to_lowercase()));
    members
}

/// The pattern for the members' folders at one depth.
struct FolderPattern<'a> {
    /// The folders above the member's, with `*` for each one that varies.
    parents: Vec<&'a str>,
    files: usize,
}

impl<'a> FolderPattern<'a> {
    /// Widens the pattern to fit one more file, whose member's folder is below `parents`.
    fn add(&mut self, parents: &[&'a str]) {
        for (common, name) in self.parents.iter_mut().zip(parents) {
            // A name with a digit is a week's or a problem's, and the next one will differ. The
            // other characters have a meaning in a pattern.
            let needs_wildcard =
                name.contains(|c: char| c.is_ascii_digit() || "{}*?\\".contains(c));
            if common != name || needs_wildcard {
                *common = "*";
            }
        }
        self.files += 1;
    }

    fn layout(&self) -> String {
        let mut parts = self.parents.clone();
        parts.extend([MEMBER, "**"]);
        parts.join("/")
    }
}

/// Returns the commonest patterns. The deepest comes first, so that the pattern for a folder of
/// former members is tried before the one for the folder around it.
fn commonest_layouts(files: &[OwnedFile]) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut by_depth: BTreeMap<usize, FolderPattern> = BTreeMap::new();
    for file in files {
        match file.slot {
            MemberSlot::FileName(member) => {
                let layout = file_name_layout(file.path, member);
                *counts.entry(layout).or_default() += 1;
            }
            MemberSlot::Folder(folder) => {
                let parents: Vec<&str> = names::folders_of(folder).map(names::file_name).collect();
                by_depth
                    .entry(parents.len())
                    .or_insert_with(|| FolderPattern {
                        parents: parents.clone(),
                        files: 0,
                    })
                    .add(&parents);
            }
        }
    }
    for pattern in by_depth.values() {
        counts.insert(pattern.layout(), pattern.files);
    }

    // A pattern must fit at least one file in a hundred.
    let mut layouts: Vec<_> = counts
        .into_iter()
        .filter(|(_, count)| count * 100 >= files.len())
        .collect();
    layouts.sort_by_key(|(_, count)| Reverse(*count));
    layouts.truncate(MAX_LAYOUTS);
    layouts.sort_by_key(|(layout, _)| Reverse(layout.matches('/').count()));
    layouts.into_iter().map(|(layout, _)| layout).collect()
}

/// Returns the pattern for a member in a file's name: `**/*_{member}.*` for `1000_ant.py`.
fn file_name_layout(path: &str, member: &str) -> String {
    let stem = words::stem(names::file_name(path));
    let (before, after) = stem.split_once(member).unwrap_or_default();

    let start = match before.chars().last() {
        None => String::new(),
        Some(c) if SEPARATORS.contains(c) => format!("*{c}"),
        Some(_) => "*".to_owned(),
    };
    let end = match after.chars().next() {
        None => ".*".to_owned(),
        Some(c) if SEPARATORS.contains(c) => format!("{c}*"),
        Some(_) => "*".to_owned(),
    };
    format!("**/{start}{MEMBER}{end}")
}
