//! Accounts for each file that is not graded: whose it is, what it is for, and whether it is an attempt.

use std::collections::{HashMap, HashSet};

use super::downloads::archives::is_other_archive;
use super::path_words::words;
use super::problem::claims::FEW;
use super::scan::found::Found;
use super::submission::Submission;
use crate::course::Library;
use crate::course::language::is_other_language;
use crate::error::skip::{Skip, SkipCode, Skipped};
use crate::message;
use crate::text::names;

/// A file that is not graded, with what is known of it.
pub struct Leftover<'a> {
    pub file: &'a Found,
    pub skip: Skip,
    pub member: Option<String>,
    pub problem: Option<String>,
}

pub fn entries(
    leftovers: Vec<Leftover>,
    submissions: &[Submission],
    library: &Library,
) -> Vec<Skipped> {
    let users: HashMap<&str, &Submission> = submissions
        .iter()
        .rev()
        .flat_map(|user| user.files.iter().map(move |path| (path.as_str(), user)))
        .collect();
    let answered: HashSet<_> = submissions
        .iter()
        .flat_map(|it| {
            [Some(it.problem.as_str()), None].map(|problem| (it.member.as_deref(), problem))
        })
        .collect();
    let entry = |Leftover {
                     file,
                     skip,
                     member,
                     problem,
                 }: Leftover| {
        let path = file.place.path.as_str();
        if let Some(user) = users.get(path).filter(|user| !file.named || user.named) {
            let code = if skip.code == SkipCode::NotSource {
                skip.code
            } else {
                SkipCode::NoEntryPoint
            };
            let entry = code
                .because(message::part_of(names::file_name(&user.path)))
                .of(path, false);
            let (problem, part_of) = (Some(user.problem.clone()), Some(user.path.clone()));
            return Skipped {
                member,
                problem,
                part_of,
                handed_in: false,
                ..entry
            };
        }
        let likely = (skip.code == SkipCode::UnknownProblem)
            .then(|| nearest_problem(file, library))
            .flatten();
        let why = likely.as_ref().map_or_else(
            || skip.why.clone(),
            |id| message::names_nearly(&skip.why, id),
        );
        let skip = skip.code.because(why);
        let (stem, ending) = names::split_ending(names::file_name(path));
        let is_all_they_have = (file.place.is_handed_in()
            || !answered.contains(&(member.as_deref(), None)))
            && member.is_some()
            && skip.code != SkipCode::Hidden
            && !["readme", "license"].contains(&stem.to_lowercase().as_str())
            && !answered.contains(&(member.as_deref(), problem.as_deref()));
        let is_foreign_source = skip.code == SkipCode::NotSource
            && is_other_language(ending)
            && ending != "sh"
            && (problem.is_some() || file.place.is_handed_in());
        let entry = skip.of(path, file.named);
        Skipped {
            member,
            problem,
            likely,
            handed_in: entry.handed_in || is_all_they_have || is_foreign_source,
            ..entry
        }
    };
    let mut entries: Vec<_> = leftovers.into_iter().map(entry).collect();
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    entries
}

/// Takes it that a student's file may be an attempt, where it is of a kind that programs are often sent in.
pub fn count_wrapped_work(skipped: &mut [Skipped], students: &HashSet<String>) {
    const OTHER_TEXTS: [&str; 8] = [
        "in", "out", "readme", "test", "sample", "require", "cmake", "receipt",
    ];
    for file in skipped
        .iter_mut()
        .filter(|it| it.code == SkipCode::NotSource && it.part_of.is_none())
    {
        let name = names::file_name(&file.path).to_lowercase();
        let may_hold_code = match names::split_ending(&name) {
            (stem, "txt") => !OTHER_TEXTS.iter().any(|start| stem.starts_with(start)),
            (_, "ipynb") | ("onlinetext" | "text", "html") => true,
            _ => is_other_archive(&name),
        };
        file.handed_in |= may_hold_code
            && file
                .member
                .as_ref()
                .is_some_and(|member| students.contains(member));
    }
}

/// Takes it that a stray file is no attempt at the wanted problems, where it lies in a collection of other problems.
/// All that the `students` of a download handed in is for the wanted ones.
pub fn discount_collections(skipped: &mut [Skipped], students: &HashSet<String>) {
    let mut others: HashMap<String, usize> = HashMap::new();
    let owners = skipped
        .iter()
        .filter(|it| it.code == SkipCode::OtherProblem)
        .filter_map(|it| it.member.as_ref());
    owners
        .filter(|it| !students.contains(*it))
        .for_each(|member| *others.entry(member.clone()).or_default() += 1);
    for file in skipped
        .iter_mut()
        .filter(|it| it.problem.is_none() && it.likely.is_none() && !it.named)
    {
        let is_in_collection = file
            .member
            .as_ref()
            .and_then(|member| others.get(member))
            .is_some_and(|it| *it > FEW);
        file.handed_in &= !is_in_collection
            || matches!(file.code, SkipCode::RefusedArchive | SkipCode::Unreadable);
    }
}

/// Returns the course's own problem whose id or title a file's name or folder nearly is.
fn nearest_problem(file: &Found, library: &Library) -> Option<String> {
    let own = || library.listed_ids().filter(|id| library.is_own(id));
    let spellings: Vec<(String, &str)> = own()
        .flat_map(|id| {
            library
                .titles(id)
                .into_iter()
                .chain([id.to_owned()])
                .map(move |name| (words::key_of(&name), id))
        })
        .collect();
    let stem = words::stem(file.plain_name());
    let typed = [
        stem,
        stem.split(['_', '-', ' ']).next().unwrap_or(stem),
        names::file_name(names::folder(&file.place.inner)),
    ];
    // Among judges' numbers, nearly every one has a neighbour that is a problem too.
    let typed = typed
        .map(words::key_of)
        .into_iter()
        .filter(|key| file.place.is_handed_in() || key.parse::<u32>().is_err());
    let nearest = typed
        .into_iter()
        .find_map(|key| names::near_miss(&key, spellings.iter().map(|(key, _)| key.as_str())))?;
    spellings
        .iter()
        .find(|(key, _)| key == nearest)
        .map(|(_, id)| (*id).to_owned())
}
