//! Works out where a tree keeps its members' names.
//!
//! Members solve the same problems, while weeks and topics divide the problems among themselves.
//! So each place where a name may stand is tried, and the one whose names share most problems wins.

use std::collections::{HashMap, HashSet};

use super::person;
use super::tree::TreeFile;
use crate::text::names;

/// Where one file's member stands.
#[derive(Clone, Copy)]
pub enum Spot<'a> {
    /// The folder's path.
    Folder(&'a str),
    Name(&'a str),
}

impl<'a> Spot<'a> {
    pub fn member(self) -> &'a str {
        match self {
            Self::Folder(path) => names::file_name(path),
            Self::Name(name) => name,
        }
    }
}

/// One way to read the whole tree.
struct Reading<'a> {
    spots: Vec<Option<Spot<'a>>>,
    members: usize,
    /// How many files have a member.
    covered: usize,
    /// How many of those are for a problem that another member has too.
    shared: usize,
}

impl<'a> Reading<'a> {
    fn new(entries: &[TreeFile<'a>], spots: Vec<Option<Spot<'a>>>) -> Self {
        let owned = entries
            .iter()
            .zip(&spots)
            .filter_map(|(entry, spot)| Some((entry, (*spot)?.member())));
        let solved: Vec<_> = owned
            .map(|(entry, member)| (entry.problem(member), member))
            .collect();
        let members = solved
            .iter()
            .map(|(_, member)| member)
            .collect::<HashSet<_>>()
            .len();
        Self {
            spots,
            members,
            covered: solved.len(),
            shared: shared(&solved),
        }
    }
}

/// Returns how many of these pairs of a problem and a name have a problem that comes with another name too.
fn shared(solved: &[(String, &str)]) -> usize {
    let mut solvers: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (problem, member) in solved {
        solvers.entry(problem).or_default().insert(member);
    }
    solved
        .iter()
        .filter(|(problem, _)| solvers[problem.as_str()].len() > 1)
        .count()
}

/// Returns a spot for each entry.
pub fn spots<'a>(entries: &[TreeFile<'a>]) -> Vec<Option<Spot<'a>>> {
    let archives = archives(entries);
    let in_folder = |depth: usize| {
        let spot = |entry: &TreeFile<'a>| {
            entry
                .folders
                .iter()
                .filter(|folder| !archives.contains(*folder))
                .nth(depth)
                .map(|path| Spot::Folder(path))
        };
        Reading::new(entries, entries.iter().map(spot).collect())
    };
    let is_broad = |reading: &Reading| reading.covered * 2 >= entries.len();
    let (outer, inner) = (in_folder(0), in_folder(1));
    // In `title/member/`, both levels share alike, but there are more titles than members.
    let is_fewer = inner.shared * 5 >= outer.shared * 4
        && inner.shared > 0
        && inner.members * 2 <= outer.members;
    let is_inner = inner.shared * 4 > outer.shared * 5
        || is_fewer
        || (outer.members == 1 && inner.members > 1);
    let folder = if is_broad(&inner) && is_inner {
        inner
    } else {
        outer
    };

    let ends = [
        in_name(entries, |fields| fields.first()),
        in_name(entries, |fields| fields.last()),
    ];
    // One word that recurs, as a helper class's name does, is no sign of members.
    let is_plain = |reading: &Reading| {
        reading
            .spots
            .iter()
            .flatten()
            .all(|spot| person::is_plain_name(spot.member()))
    };
    let ends = ends
        .into_iter()
        .filter(|reading| is_broad(reading) && (reading.shared > 0 || is_plain(reading)));
    let name = ends.max_by_key(|reading| (reading.shared, reading.covered));
    match name {
        Some(name) if name.shared * 4 > folder.shared * 5 || !is_broad(&folder) => name.spots,
        Some(name)
            if name.shared > 0 && name.shared >= folder.shared && name.members < folder.members =>
        {
            name.spots
        }
        _ if is_broad(&folder) || folder.shared * 2 > folder.covered => folder.spots,
        _ => vec![None; entries.len()],
    }
}

/// Returns the reading in which the member is one end of the file's name.
fn in_name<'a>(
    entries: &[TreeFile<'a>],
    end: for<'b> fn(&'b [&'a str]) -> Option<&'b &'a str>,
) -> Reading<'a> {
    let mut problems: HashMap<&str, HashSet<String>> = HashMap::new();
    let mut solved = Vec::new();
    for entry in entries {
        if let Some(field) = end(&entry.fields) {
            problems
                .entry(field)
                .or_default()
                .insert(entry.problem(field));
            solved.extend(entry.number.clone().map(|number| (number, *field)));
        }
    }
    // A word of a title recurs too, but in a few problems only.
    let most = problems.values().map(HashSet::len).max().unwrap_or(0);
    let recurs = |field: &str| {
        problems
            .get(field)
            .is_some_and(|own| own.len() >= (most / 20).max(2))
    };
    // Where one problem's files end in different words, and those are not titles, they are members.
    let differ = most < 4
        && shared(&solved) * 2 > entries.len()
        && entries.iter().all(|entry| entry.fields.len() == 1);
    let spot = |entry: &TreeFile<'a>| {
        let is_alone = entry.fields.len() == 1 && entry.number.is_some();
        let at_end = end(&entry.fields).copied();
        let newcomer = at_end.filter(|field| is_alone && (differ || person::is_plain_name(field)));
        let elsewhere = || entry.fields.iter().copied().find(|field| recurs(field));
        at_end
            .filter(|field| recurs(field))
            .or_else(elsewhere)
            .or(newcomer)
            .map(Spot::Name)
    };
    Reading::new(entries, entries.iter().map(spot).collect())
}

/// Returns the folders that look like someone's, but hold former members' folders.
fn archives<'a>(entries: &[TreeFile<'a>]) -> HashSet<&'a str> {
    let mut by_folder: HashMap<&str, Vec<&TreeFile>> = HashMap::new();
    // For the form of each name directly in a member's folder: whose folders have one.
    let mut habits: HashMap<String, HashSet<&str>> = HashMap::new();
    for entry in entries {
        if let Some(first) = entry.folders.first() {
            by_folder.entry(first).or_default().push(entry);
            habits
                .entry(form_below(entry.path, first))
                .or_default()
                .insert(first);
        }
    }
    let outer: HashSet<&str> = by_folder
        .keys()
        .map(|folder| names::file_name(folder))
        .collect();
    let is_archive = |folder: &str, held: &[&TreeFile<'a>]| {
        let nested: Vec<_> = held
            .iter()
            .filter_map(|entry| Some((entry, *entry.folders.get(1)?)))
            .collect();
        if nested.len() * 10 < held.len() * 9 {
            return false;
        }
        let inner: HashSet<&str> = nested
            .iter()
            .map(|(_, inner)| names::file_name(inner))
            .collect();
        let solved = nested
            .iter()
            .map(|(entry, inner)| (entry, names::file_name(inner)));
        let solved: Vec<_> = solved
            .map(|(entry, member)| (entry.problem(member), member))
            .collect();
        let is_habit = |form: String| {
            habits
                .get(&form)
                .is_some_and(|all| all.iter().any(|other| *other != folder))
        };
        let alike = nested
            .iter()
            .filter(|(entry, inner)| is_habit(form_below(entry.path, inner)));
        let is_alike = alike.count() * 2 > nested.len();
        let is_shared = shared(&solved) * 4 > solved.len();
        let has_subfolders = nested
            .iter()
            .any(|(entry, inner)| names::folder(entry.path) != *inner);
        inner
            .iter()
            .any(|name| *name != names::file_name(folder) && outer.contains(name))
            || (is_alike && (is_shared || (has_subfolders && inner.len() > 1)))
    };
    by_folder
        .iter()
        .filter(|(folder, held)| is_archive(folder, held))
        .map(|(folder, _)| *folder)
        .collect()
}

/// Returns the name of the next folder below `folder` in `path`, without its digits, or `/` if there is none.
fn form_below(path: &str, folder: &str) -> String {
    let next = names::folders_of(path).find(|next| next.len() > folder.len());
    next.map_or("/", names::file_name)
        .to_lowercase()
        .replace(|c: char| c.is_ascii_digit(), "")
}
