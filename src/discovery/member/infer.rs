//! Works out where in its paths a tree keeps its members' names.
//!
//! Members solve the same problems, while weeks and topics divide the problems among themselves.
//! So each place where a name may stand is tried, and the one whose names share most problems wins.

use std::collections::{HashMap, HashSet};

use super::person;
use super::tree::TreeFile;
use crate::text::names;

/// Where the member's name stands in one file's path.
#[derive(Clone, Copy)]
pub enum MemberSlot<'a> {
    /// In the folder with this path.
    Folder(&'a str),
    /// In this part of the file's name.
    FileName(&'a str),
}

impl<'a> MemberSlot<'a> {
    pub fn member(self) -> &'a str {
        match self {
            Self::Folder(path) => names::file_name(path),
            Self::FileName(name) => name,
        }
    }
}

/// The claim that a member has a file for a problem.
struct Solution<'a> {
    problem: String,
    member: &'a str,
}

impl<'a> Solution<'a> {
    fn new(file: &TreeFile, member: &'a str) -> Self {
        Self {
            problem: file.problem(member),
            member,
        }
    }
}

/// Returns how many of the solutions are for a problem that another member has solved too.
fn count_shared(solutions: &[Solution]) -> usize {
    let mut solvers: HashMap<&str, HashSet<&str>> = HashMap::new();
    for solution in solutions {
        solvers
            .entry(&solution.problem)
            .or_default()
            .insert(solution.member);
    }
    solutions
        .iter()
        .filter(|solution| solvers[solution.problem.as_str()].len() > 1)
        .count()
}

/// One way to read the whole tree, with the evidence for it.
struct Hypothesis<'a> {
    /// One for each file.
    slots: Vec<Option<MemberSlot<'a>>>,
    members: usize,
    /// How many files have a member.
    covered: usize,
    /// How many of those are for a problem that another member has too.
    shared: usize,
}

impl<'a> Hypothesis<'a> {
    fn new(files: &[TreeFile<'a>], slots: Vec<Option<MemberSlot<'a>>>) -> Self {
        let mut solutions = Vec::new();
        for (file, slot) in files.iter().zip(&slots) {
            if let Some(slot) = slot {
                solutions.push(Solution::new(file, slot.member()));
            }
        }
        let members: HashSet<_> = solutions.iter().map(|solution| solution.member).collect();
        Self {
            slots,
            members: members.len(),
            covered: solutions.len(),
            shared: count_shared(&solutions),
        }
    }

    fn covers_half(&self) -> bool {
        self.covered * 2 >= self.slots.len()
    }

    /// Returns whether it finds over a quarter more shared files than `other` does.
    fn shares_clearly_more_than(&self, other: &Self) -> bool {
        self.shared * 4 > other.shared * 5
    }

    fn has_only_obvious_names(&self) -> bool {
        self.slots
            .iter()
            .flatten()
            .all(|slot| person::is_obvious_name(slot.member()))
    }
}

/// Returns where each file's member stands, if anywhere.
pub fn member_slots<'a>(files: &[TreeFile<'a>]) -> Vec<Option<MemberSlot<'a>>> {
    let by_folder = best_by_folder(files);

    if let Some(by_name) = best_by_file_name(files) {
        let is_simpler = by_name.shared > 0
            && by_name.shared >= by_folder.shared
            && by_name.members < by_folder.members;
        if by_name.shares_clearly_more_than(&by_folder) || !by_folder.covers_half() || is_simpler {
            return by_name.slots;
        }
    }

    let is_mostly_shared = by_folder.shared * 2 > by_folder.covered;
    if by_folder.covers_half() || is_mostly_shared {
        by_folder.slots
    } else {
        vec![None; files.len()]
    }
}

/// Tries the first and the second folder that may be a person's as the member, and returns the
/// better of the two.
fn best_by_folder<'a>(files: &[TreeFile<'a>]) -> Hypothesis<'a> {
    let alumni_folders = alumni_folders(files);
    let at_depth = |depth: usize| {
        let mut slots = Vec::new();
        for file in files {
            let folder = file
                .person_folders
                .iter()
                .copied()
                .filter(|folder| !alumni_folders.contains(folder))
                .nth(depth);
            slots.push(folder.map(MemberSlot::Folder));
        }
        Hypothesis::new(files, slots)
    };
    let outer = at_depth(0);
    let inner = at_depth(1);

    // In `title/member/`, both levels share alike, but there are more titles than members.
    let outer_is_titles = inner.shared > 0
        && !outer.shares_clearly_more_than(&inner)
        && inner.members * 2 <= outer.members;
    let outer_is_wrapper = outer.members == 1 && inner.members > 1;
    let inner_is_better =
        inner.shares_clearly_more_than(&outer) || outer_is_titles || outer_is_wrapper;
    if inner.covers_half() && inner_is_better {
        inner
    } else {
        outer
    }
}

#[derive(Clone, Copy)]
enum NameEnd {
    First,
    Last,
}

impl NameEnd {
    fn of<'a>(self, file: &TreeFile<'a>) -> Option<&'a str> {
        match self {
            Self::First => file.person_parts.first().copied(),
            Self::Last => file.person_parts.last().copied(),
        }
    }
}

/// Tries each end of the files' names as the member, and returns the better one if either holds.
fn best_by_file_name<'a>(files: &[TreeFile<'a>]) -> Option<Hypothesis<'a>> {
    [NameEnd::First, NameEnd::Last]
        .into_iter()
        .map(|end| by_name_end(files, end))
        .filter(Hypothesis::covers_half)
        // One word that recurs, as the name of a helper class does, is no sign of members.
        .filter(|hypothesis| hypothesis.shared > 0 || hypothesis.has_only_obvious_names())
        .max_by_key(|hypothesis| (hypothesis.shared, hypothesis.covered))
}

/// Returns the hypothesis that the member is at this end of each file's name.
fn by_name_end<'a>(files: &[TreeFile<'a>], end: NameEnd) -> Hypothesis<'a> {
    let mut problems_by_part: HashMap<&str, HashSet<String>> = HashMap::new();
    let mut numbered_solutions = Vec::new();
    for file in files {
        let Some(part) = end.of(file) else {
            continue;
        };
        problems_by_part
            .entry(part)
            .or_default()
            .insert(file.problem(part));
        if let Some(number) = &file.number {
            numbered_solutions.push(Solution {
                problem: number.clone(),
                member: part,
            });
        }
    }

    // A word of a title recurs too, but in only a few problems. So a member needs two problems, and
    // a twentieth of what the busiest one has.
    let max_problems = problems_by_part
        .values()
        .map(HashSet::len)
        .max()
        .unwrap_or(0);
    let min_problems = (max_problems / 20).max(2);
    let recurs = |part: &str| {
        problems_by_part
            .get(part)
            .is_some_and(|problems| problems.len() >= min_problems)
    };

    // If the files for one problem have different words, those are not titles, so they are members.
    let is_young_group = max_problems < 4
        && count_shared(&numbered_solutions) * 2 > files.len()
        && files.iter().all(|file| file.person_parts.len() == 1);

    let member_of = |file: &TreeFile<'a>| {
        let at_end = end.of(file)?;
        if recurs(at_end) {
            return Some(at_end);
        }
        if let Some(elsewhere) = file.person_parts.iter().find(|part| recurs(part)) {
            return Some(*elsewhere);
        }
        let is_only_word = file.person_parts.len() == 1 && file.number.is_some();
        let is_newcomer = is_only_word && (is_young_group || person::is_obvious_name(at_end));
        is_newcomer.then_some(at_end)
    };
    let slots = files
        .iter()
        .map(|file| member_of(file).map(MemberSlot::FileName))
        .collect();
    Hypothesis::new(files, slots)
}

/// The outermost folders that may be people's.
#[derive(Default)]
struct OuterFolders<'a, 'f> {
    /// The files in each, by the folder's path.
    files: HashMap<&'a str, Vec<&'f TreeFile<'a>>>,
    names: HashSet<&'a str>,
    /// Which of them have each [`subfolder_style`].
    by_style: HashMap<String, HashSet<&'a str>>,
}

/// Returns the folders that look like somebody's own, but hold the folders of former members.
fn alumni_folders<'a>(files: &[TreeFile<'a>]) -> HashSet<&'a str> {
    let mut outer = OuterFolders::default();
    for file in files {
        if let Some(&folder) = file.person_folders.first() {
            outer.files.entry(folder).or_default().push(file);
            outer.names.insert(names::file_name(folder));
            let style = subfolder_style(file.path, folder);
            outer.by_style.entry(style).or_default().insert(folder);
        }
    }
    outer
        .files
        .keys()
        .copied()
        .filter(|folder| outer.holds_members(folder))
        .collect()
}

impl OuterFolders<'_, '_> {
    /// Returns whether the subfolders of `folder` behave as members' folders do.
    fn holds_members(&self, folder: &str) -> bool {
        let files = &self.files[folder];
        let mut solutions = Vec::new();
        let mut in_members_style = 0;
        let mut has_deeper_folders = false;
        for file in files {
            let Some(&inner) = file.person_folders.get(1) else {
                continue;
            };
            solutions.push(Solution::new(file, names::file_name(inner)));
            if self.is_style_of_another(&subfolder_style(file.path, inner), folder) {
                in_members_style += 1;
            }
            if names::folder(file.path) != inner {
                has_deeper_folders = true;
            }
        }

        // Nine files in ten must be in a subfolder that may be a person's.
        if solutions.len() * 10 < files.len() * 9 {
            return false;
        }

        let inner_names: HashSet<&str> = solutions.iter().map(|solution| solution.member).collect();
        let holds_another_member = inner_names
            .iter()
            .any(|name| *name != names::file_name(folder) && self.names.contains(name));
        let is_in_members_style = in_members_style * 2 > solutions.len();
        let shares_problems = count_shared(&solutions) * 4 > solutions.len();
        let has_several_trees = has_deeper_folders && inner_names.len() > 1;
        holds_another_member || (is_in_members_style && (shares_problems || has_several_trees))
    }

    fn is_style_of_another(&self, style: &str, folder: &str) -> bool {
        self.by_style
            .get(style)
            .is_some_and(|folders| folders.iter().any(|other| *other != folder))
    }
}

/// Returns the name of the next folder below `folder` in `path`, in lower case and without its
/// digits, or `/` if there is none. So `Week1` and `week2` have one style.
fn subfolder_style(path: &str, folder: &str) -> String {
    let subfolder = names::folders_of(path).find(|subfolder| subfolder.len() > folder.len());
    let name = subfolder.map_or("/", names::file_name);
    name.to_lowercase()
        .replace(|c: char| c.is_ascii_digit(), "")
}
