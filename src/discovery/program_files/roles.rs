//! Tells which sources are submissions, and which are only parts of one.

use std::collections::{HashMap, HashSet};

use super::file_sets::{FileSet, FileSets};
use crate::course::Library;
use crate::course::language::{EXECUTABLE, Family};
use crate::discovery::scan::found::{Candidate, Rule};
use crate::error::skip::{Skip, SkipCode};
use crate::files::text_file;
use crate::source::SourceKind;
use crate::text::names;
use crate::{message, source};

/// What a candidate is to the grading.
pub enum FileRole {
    Main(FileSet),
    /// It is not graded itself, though a submission may use it.
    Aside(Skip),
}

/// Returns each candidate's role. A `main` that names no problem may get that of its parts.
pub fn assign(candidates: &mut [Candidate], sets: &FileSets, library: &Library) -> Vec<FileRole> {
    let mut file_roles: Vec<_> = by_own_text(candidates, sets, library);
    let places: HashMap<String, usize> = candidates
        .iter()
        .enumerate()
        .map(|(at, it)| (sets.stock.name_of(&it.file), at))
        .collect();
    let parts_of = |set: &FileSet| {
        set.others
            .iter()
            .filter_map(|name| places.get(name).copied())
            .collect::<Vec<_>>()
    };
    let mut order = Vec::from_iter(0..candidates.len());
    order.sort_by_cached_key(|&at| rank(&candidates[at]));
    for &at in &order {
        let FileRole::Main(set) = &file_roles[at] else {
            continue;
        };
        let parts = parts_of(set);
        inherit(candidates, at, &parts);
        for part in parts
            .into_iter()
            .filter(|&part| absorbs(&candidates[at], &candidates[part], sets, library))
        {
            file_roles[part] = FileRole::Aside(helper());
        }
    }
    for group in rivals(candidates, &file_roles, &order) {
        set_tools_aside(&group, candidates, &mut file_roles);
        if candidates[group[0]]
            .problem_id()
            .is_some_and(|id| library.includes_files(id))
        {
            join_for_driver(&group, candidates, &mut file_roles, sets);
        }
    }
    file_roles
}

pub fn helper() -> Skip {
    SkipCode::NoEntryPoint.because(message::only_a_helper())
}

/// Orders files from the likeliest to be a program's main one.
fn rank(candidate: &Candidate) -> (bool, bool, bool, bool) {
    let shape = candidate.clues.shape;
    let is_named_for_it = candidate
        .problem
        .as_ref()
        .is_ok_and(|found| matches!(found.rule, Rule::Name | Rule::Convention));
    (
        !source::has_main_name(&candidate.file.place.path),
        shape.kind != SourceKind::Program,
        !is_named_for_it,
        !shape.reads,
    )
}

fn has_called_function(candidate: &Candidate, sets: &FileSets, library: &Library) -> Option<bool> {
    let function = library.call_of(candidate.problem_id()?)?;
    Some(
        source::defines(
            &text_file::read(&candidate.file.content).ok()?,
            sets.family(candidate),
            &function,
        ) != Some(false),
    )
}

fn by_own_text(candidates: &[Candidate], sets: &FileSets, library: &Library) -> Vec<FileRole> {
    let has_function: Vec<_> = candidates
        .iter()
        .map(|candidate| has_called_function(candidate, sets, library))
        .collect();
    let home = |it: &'_ Candidate| {
        (
            names::folder(&it.file.place.path).to_owned(),
            it.member.clone(),
            it.problem_id().map(str::to_owned),
        )
    };
    let answered: HashSet<_> = candidates
        .iter()
        .zip(&has_function)
        .filter(|(_, has)| **has == Some(true))
        .map(|(it, _)| home(it))
        .collect();
    let role = |(candidate, has_function): (&Candidate, &Option<bool>)| {
        let is_driven = has_function.is_some()
            || candidate
                .problem_id()
                .is_some_and(|id| library.includes_files(id));
        let may_be_harness = !candidate.is_explicit()
            || (!candidate.file.named && source::has_main_name(&candidate.file.place.path));
        let no_entry = |why| FileRole::Aside(SkipCode::NoEntryPoint.because(why));
        match (candidate.clues.shape.kind, &candidate.problem) {
            (SourceKind::Empty, _) => {
                FileRole::Aside(SkipCode::Empty.because(message::holds_no_code()))
            }
            (_, Ok(found))
                if *has_function == Some(false)
                    && may_be_harness
                    && answered.contains(&home(candidate)) =>
            {
                no_entry(message::lacks_function(
                    library.call_of(&found.id).unwrap_or_default(),
                ))
            }
            (SourceKind::Definitions, _) if !is_driven && !candidate.is_explicit() => {
                match is_named_as_tool(candidate) {
                    true => FileRole::Aside(SkipCode::NotSource.because(message::project_tool())),
                    false if candidate.problem.is_err() => {
                        no_entry(message::uncalled_definitions())
                    }
                    false => no_entry(message::only_definitions()),
                }
            }
            (_, Err(skip)) if !may_inherit(candidate) => FileRole::Aside(skip.clone()),
            _ => FileRole::Main(sets.of(candidate)),
        }
    };
    candidates.iter().zip(&has_function).map(role).collect()
}

fn may_inherit(candidate: &Candidate) -> bool {
    let is_nameless = candidate
        .problem
        .as_ref()
        .is_err_and(|skip| skip.why == message::names_no_problem());
    is_nameless
        && source::has_main_name(&candidate.file.place.path)
        && (candidate.file.named || candidate.file.place.is_handed_in())
}

/// Gives a `main.c` that names no problem that of its `stack.c`.
fn inherit(candidates: &mut [Candidate], main: usize, parts: &[usize]) {
    let helpers = parts
        .iter()
        .map(|&part| &candidates[part])
        .filter(|part| !part.clues.shape.is_solution());
    let ids = Vec::from_iter(
        helpers
            .filter_map(Candidate::problem_id)
            .collect::<HashSet<_>>(),
    );
    if let ([id], true) = (&ids[..], candidates[main].problem.is_err()) {
        candidates[main].problem = Ok(Rule::Part.gives(id));
    }
}

/// Returns whether a file that `user` needs is no submission of its own.
fn absorbs(user: &Candidate, part: &Candidate, sets: &FileSets, library: &Library) -> bool {
    // A pattern such as `*.c` names a program's parts along with its main file.
    let Some(id) = user
        .problem_id()
        .filter(|_| !part.file.named || user.file.named)
    else {
        return false;
    };
    let is_imported_by_main = source::has_main_name(&user.file.place.path)
        && matches!(sets.family(user), Family::Python | Family::Javascript);
    match part.problem_id() {
        None => true,
        Some(own) if own != id || has_called_function(part, sets, library) == Some(true) => false,
        Some(_) => !part.clues.shape.is_solution() || is_imported_by_main,
    }
}

/// Returns the submissions of each known member for each problem, where there are several, the likeliest first.
fn rivals(candidates: &[Candidate], file_roles: &[FileRole], order: &[usize]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
    for &at in order
        .iter()
        .filter(|&&at| matches!(file_roles[at], FileRole::Main(_)))
    {
        let key = candidates[at]
            .member
            .as_deref()
            .zip(candidates[at].problem_id());
        key.into_iter()
            .for_each(|key| groups.entry(key).or_default().push(at));
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

fn is_named_as_tool(candidate: &Candidate) -> bool {
    let place = &candidate.file.place;
    let stem = names::split_ending(names::file_name(&place.path)).0;
    ["test", "tests", "benches", "examples"]
        .iter()
        .any(|folder| place.inner.contains(&format!("/{folder}/")))
        || ["build", "setup", "conftest", "test", "tests"].contains(&stem)
        || stem.starts_with("test_")
        || ["Test", "Tests", "_test", ".test", ".spec", ".config"]
            .iter()
            .any(|end| stem.ends_with(end))
}

/// Sets aside a project's tests, scripts and built program, where it also has a program that is none of those.
fn set_tools_aside(group: &[usize], candidates: &[Candidate], file_roles: &mut [FileRole]) {
    let has_main = group
        .iter()
        .any(|&at| source::has_main_name(&candidates[at].file.place.path));
    let objection = |candidate: &Candidate| {
        let (is_test, is_built) = (is_named_as_tool(candidate), candidate.is_built());
        match candidate.language == EXECUTABLE {
            // A project's own build calls its program after the problem, so that name is no choice of the member's.
            _ if candidate.file.named || (candidate.is_explicit() && !(is_built && has_main)) => {
                None
            }
            true => (is_built || is_test)
                .then(|| SkipCode::BuildOutput.because(message::executable_beside_source())),
            false => (is_test && !candidate.clues.shape.is_solution())
                .then(|| SkipCode::NotSource.because(message::project_tool())),
        }
    };
    let objections: Vec<_> = group.iter().map(|&at| objection(&candidates[at])).collect();
    if objections.iter().any(Option::is_none) {
        group.iter().zip(objections).for_each(|(&at, skip)| {
            skip.into_iter()
                .for_each(|skip| file_roles[at] = FileRole::Aside(skip))
        });
    }
}

/// Makes one submission of a project's files that do not use each other, since the problem's driver may use them all.
/// Two that define the same thing are two attempts.
fn join_for_driver(
    group: &[usize],
    candidates: &[Candidate],
    file_roles: &mut [FileRole],
    sets: &FileSets,
) {
    let names_of = |at: usize| {
        source::definitions(
            &text_file::read(&candidates[at].file.content).unwrap_or_default(),
            sets.family(&candidates[at]),
        )
    };
    let Some((&first, mut set)) = group.iter().find_map(|at| match &file_roles[*at] {
        FileRole::Main(set) if set.is_project => Some((at, set.clone())),
        _ => None,
    }) else {
        return;
    };
    let top = source::project_top(names::folder(&set.main)).to_owned();
    let mut defined: HashSet<String> = names_of(first).into_iter().collect();
    for &at in group
        .iter()
        .filter(|&&at| at != first && candidates[at].language == candidates[first].language)
    {
        let FileRole::Main(other) = &file_roles[at] else {
            continue;
        };
        let own = names_of(at);
        if (!candidates[at].file.named || candidates[first].file.named)
            && names::is_within(&other.main, &top)
            && !own.is_empty()
            && own.iter().all(|name| !defined.contains(name))
        {
            set.absorb(other);
            defined.extend(own);
            file_roles[at] = FileRole::Aside(helper());
        }
    }
    file_roles[first] = FileRole::Main(set);
}
