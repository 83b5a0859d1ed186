//! Puts an inferred layout into the settings that would pin it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::infer::Spot;
use super::layout::MEMBER;
use super::person::Likeness;
use super::rules::MemberRules;
use super::tree::Names;
use super::{infer, tree};
use crate::course::Library;
use crate::discovery::path_words::words;
use crate::text::names;

/// More patterns than this are harder to read than a list of names.
const MOST_LAYOUTS: usize = 3;

/// Settings for `banrye.toml` that give every file the member that was guessed.
#[derive(Clone, Debug)]
pub struct Guess {
    pub layouts: Vec<String>,
    /// Empty where the layouts are enough.
    pub members: Vec<String>,
}

impl Guess {
    /// Makes the guess from the paths of a tree's programs and folders.
    pub(super) fn of<'a>(
        paths: &[&'a str],
        folders: &'a [String],
        library: &'a Library,
    ) -> Option<Self> {
        let mut judged = Names::new(library);
        let spots = infer::spots(&tree::read(paths, &mut judged));
        let found: Vec<(&str, Spot)> = paths
            .iter()
            .zip(&spots)
            .filter_map(|(path, spot)| Some((*path, (*spot)?)))
            .collect();
        if found.is_empty() {
            return None;
        }
        let layouts = layouts(&found);
        let rules = MemberRules::new(&layouts, &[]).ok()?;
        if paths
            .iter()
            .zip(&spots)
            .all(|(path, spot)| rules.member(path).as_deref() == spot.map(Spot::member))
        {
            return Some(Self {
                layouts,
                members: Vec::new(),
            });
        }

        // A folder beside the members' is a member's too, though it holds no program.
        let homes = found.iter().filter_map(|(_, spot)| {
            if let Spot::Folder(path) = spot {
                Some(path)
            } else {
                None
            }
        });
        let parents: HashSet<&str> = homes.map(|home| names::folder(home)).collect();
        let used: HashSet<&str> = paths
            .iter()
            .flat_map(|path| names::folders_of(path))
            .collect();
        let idle = folders
            .iter()
            .filter(|path| parents.contains(names::folder(path)) && !used.contains(path.as_str()));
        let idle = idle
            .map(|path| names::file_name(path))
            .filter(|name| judged.likeness(name) == Likeness::Yes);
        let members: HashSet<&str> = found
            .iter()
            .map(|(_, spot)| spot.member())
            .chain(idle)
            .collect();
        let mut members: Vec<String> = members.into_iter().map(str::to_owned).collect();
        members.sort_by(|a, b| names::natural(a, b));
        let mut seen = HashSet::new();
        members.retain(|member| seen.insert(member.to_lowercase()));
        Some(Self { layouts, members })
    }
}

/// Returns the commonest patterns, the deepest first so that an archive's goes before the one that it lies in.
fn layouts(found: &[(&str, Spot)]) -> Vec<String> {
    let mut by_depth: BTreeMap<usize, (Vec<&str>, usize)> = BTreeMap::new();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (path, spot) in found {
        match spot {
            Spot::Name(name) => *counts.entry(in_name(path, name)).or_default() += 1,
            Spot::Folder(folder) => {
                let above: Vec<&str> = names::folders_of(folder).map(names::file_name).collect();
                let (common, count) = by_depth
                    .entry(above.len())
                    .or_insert_with(|| (above.clone(), 0));
                // A name with a digit is a week's or a problem's, and the next will differ.
                let varies = |name: &str| {
                    name.contains(|c: char| c.is_ascii_digit() || "{}*?\\".contains(c))
                };
                for (common, name) in common.iter_mut().zip(above) {
                    *common = if *common == name && !varies(name) {
                        name
                    } else {
                        "*"
                    };
                }
                *count += 1;
            }
        }
    }
    counts.extend(
        by_depth
            .into_values()
            .map(|(above, count)| ([&above[..], &[MEMBER, "**"]].concat().join("/"), count)),
    );
    let mut layouts: Vec<_> = counts
        .into_iter()
        .filter(|(_, count)| count * 100 >= found.len())
        .collect();
    layouts.sort_by_key(|(_, count)| Reverse(*count));
    layouts.truncate(MOST_LAYOUTS);
    layouts.sort_by_key(|(layout, _)| Reverse(layout.matches('/').count()));
    layouts.into_iter().map(|(layout, _)| layout).collect()
}

fn in_name(path: &str, member: &str) -> String {
    let (before, after) = words::stem(names::file_name(path))
        .split_once(member)
        .unwrap_or_default();
    let mark = |c: char| {
        if " _-.([])".contains(c) {
            c.to_string()
        } else {
            String::new()
        }
    };
    let before = before
        .chars()
        .last()
        .map(|c| format!("*{}", mark(c)))
        .unwrap_or_default();
    let after = after.chars().next().map_or_else(|| ".".to_owned(), mark);
    format!("**/{before}{MEMBER}{after}*")
}
