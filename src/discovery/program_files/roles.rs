//! Tells which sources are submissions, and which are only parts of one.

use crate::threads::parallel;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::file_sets::{FileSet, FileSets};
use crate::course::Library;
use crate::course::language::{EXECUTABLE, Family};
use crate::discovery::scan::candidate::{Candidate, MatchRule, ProblemMatch};
use crate::error::skip::{Skip, SkipCode};
use crate::files::text_file;
use crate::source::SourceKind;
use crate::text::names;
use crate::{message, source};

/// The names that a project gives to its tests and its build scripts.
const TOOL_FOLDERS: [&str; 4] = ["/test/", "/tests/", "/benches/", "/examples/"];
const TOOL_STEMS: [&str; 5] = ["build", "setup", "conftest", "test", "tests"];
const TOOL_SUFFIXES: [&str; 6] = ["Test", "Tests", "_test", ".test", ".spec", ".config"];

/// What a candidate is to the grading.
pub enum FileRole {
    /// It is the main file of a submission.
    Main(FileSet),
    /// It is not graded itself, though a submission may use it.
    Skipped(Skip),
}

/// Returns each candidate's role. A `main` that names no problem may get the problem of its parts.
pub fn assign(candidates: &mut [Candidate], sets: &FileSets, library: &Library) -> Vec<FileRole> {
    let mut roles = initial_roles(candidates, sets, library);

    let indexes_by_name: HashMap<String, usize> = candidates
        .iter()
        .enumerate()
        .map(|(index, candidate)| (sets.index.name_of(&candidate.file), index))
        .collect();
    let mut likeliest_first: Vec<usize> = (0..candidates.len()).collect();
    likeliest_first.sort_by_cached_key(|&index| Reverse(MainLikelihood::of(&candidates[index])));

    // A file that a likelier main file uses is only a part of that one.
    for &main in &likeliest_first {
        let FileRole::Main(set) = &roles[main] else {
            continue;
        };
        let parts: Vec<usize> = set
            .others
            .iter()
            .filter_map(|name| indexes_by_name.get(name).copied())
            .collect();
        inherit_problem(candidates, main, &parts);
        for part in parts {
            if is_only_a_part(&candidates[part], &candidates[main], sets, library) {
                roles[part] = FileRole::Skipped(only_a_helper());
            }
        }
    }

    for attempts in multiple_attempts(candidates, &roles, &likeliest_first) {
        skip_tools(&attempts, candidates, &mut roles);
        let problem = candidates[attempts[0]].problem_id();
        if problem.is_some_and(|id| library.includes_files(id)) {
            merge_for_driver(&attempts, candidates, &mut roles, sets);
        }
    }
    roles
}

fn only_a_helper() -> Skip {
    SkipCode::NoEntryPoint.because(message::only_a_helper())
}

/// How likely a file is to be a program's main one. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MainLikelihood {
    has_main_name: bool,
    is_whole_program: bool,
    is_named_after_problem: bool,
    reads_input: bool,
}

impl MainLikelihood {
    fn of(candidate: &Candidate) -> Self {
        let is_named_after_problem = candidate
            .problem
            .as_ref()
            .is_ok_and(|matched| matches!(matched.rule, MatchRule::Name | MatchRule::Convention));
        Self {
            has_main_name: candidate.has_main_name(),
            is_whole_program: candidate.clues.shape.kind == SourceKind::Program,
            is_named_after_problem,
            reads_input: candidate.clues.shape.reads,
        }
    }
}

/// Whether a source defines the function that its problem calls.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CalledFunction {
    /// The problem calls none, or the file cannot be read.
    NotApplicable,
    /// It is defined, or the language gives no way to tell.
    Defined,
    Missing,
}

impl CalledFunction {
    fn of(candidate: &Candidate, sets: &FileSets, library: &Library) -> Self {
        let Some(function) = candidate.problem_id().and_then(|id| library.call_of(id)) else {
            return Self::NotApplicable;
        };
        let Ok(text) = text_file::read(&candidate.file.content) else {
            return Self::NotApplicable;
        };
        match source::defines(&text, sets.family(candidate), &function) {
            Some(false) => Self::Missing,
            Some(true) | None => Self::Defined,
        }
    }
}

/// One member's work on one problem in one folder.
#[derive(PartialEq, Eq, Hash)]
struct WorkFolder<'a> {
    folder: &'a str,
    member: Option<&'a str>,
    problem: Option<&'a str>,
}

impl<'a> WorkFolder<'a> {
    fn of(candidate: &'a Candidate) -> Self {
        Self {
            folder: names::folder(candidate.path()),
            member: candidate.member.as_deref(),
            problem: candidate.problem_id(),
        }
    }
}

/// Returns the role of each candidate before it is known which files use which.
fn initial_roles(candidates: &[Candidate], sets: &FileSets, library: &Library) -> Vec<FileRole> {
    let mut functions = Vec::new();
    let mut folders_with_function = HashSet::new();
    for candidate in candidates {
        let function = CalledFunction::of(candidate, sets, library);
        if function == CalledFunction::Defined {
            folders_with_function.insert(WorkFolder::of(candidate));
        }
        functions.push(function);
    }

    let candidates: Vec<_> = candidates.iter().zip(functions).collect();
    parallel::map_on_all_cores(&candidates, |&(candidate, function)| {
        let is_function_beside = folders_with_function.contains(&WorkFolder::of(candidate));
        match reason_to_skip(candidate, function, is_function_beside, library) {
            Some(skip) => FileRole::Skipped(skip),
            None => FileRole::Main(sets.of(candidate)),
        }
    })
}

/// Returns why a candidate cannot be a main file. `is_function_beside` says whether some file in its
/// [`WorkFolder`] defines the function that the problem calls.
fn reason_to_skip(
    candidate: &Candidate,
    function: CalledFunction,
    is_function_beside: bool,
    library: &Library,
) -> Option<Skip> {
    let kind = candidate.clues.shape.kind;
    if kind == SourceKind::Empty {
        return Some(SkipCode::Empty.because(message::holds_no_code()));
    }

    // It may be the member's own harness, which tries out the function in another file.
    let may_be_harness =
        !candidate.is_explicit() || (!candidate.file.is_named && candidate.has_main_name());
    if let Some(id) = candidate.problem_id()
        && function == CalledFunction::Missing
        && is_function_beside
        && may_be_harness
    {
        let why = message::lacks_function(library.call_of(id).unwrap_or_default());
        return Some(SkipCode::NoEntryPoint.because(why));
    }

    let has_driver = function != CalledFunction::NotApplicable
        || candidate
            .problem_id()
            .is_some_and(|id| library.includes_files(id));
    if candidate.awaits_samples
        && is_named_as_tool(candidate)
        && !candidate.clues.shape.is_solution()
    {
        return Some(SkipCode::NotSource.because(message::project_tool()));
    }
    let has_driver = has_driver || (candidate.awaits_samples && any_has_driver(library));
    if kind == SourceKind::Definitions && !has_driver && !candidate.is_explicit() {
        let skip = if is_named_as_tool(candidate) {
            SkipCode::NotSource.because(message::project_tool())
        } else if let Err(skip) = &candidate.problem
            && skip.code == SkipCode::AmbiguousProblem
        {
            skip.clone()
        } else if candidate.problem.is_err() {
            SkipCode::NoEntryPoint.because(message::uncalled_definitions())
        } else {
            SkipCode::NoEntryPoint.because(message::only_definitions())
        };
        return Some(skip);
    }

    match &candidate.problem {
        Err(skip) if !may_inherit_problem(candidate) && !candidate.awaits_samples => {
            Some(skip.clone())
        }
        _ => None,
    }
}

fn any_has_driver(library: &Library) -> bool {
    let mut ids = library.own_ids().iter();
    ids.any(|id| library.call_of(id).is_some() || library.includes_files(id))
}

fn may_inherit_problem(candidate: &Candidate) -> bool {
    let is_submitted = candidate.file.is_named || candidate.file.location.is_under_submissions();
    candidate.names_no_problem() && candidate.has_main_name() && is_submitted
}

/// Gives a `main.c` that names no problem the problem of its `stack.c`.
fn inherit_problem(candidates: &mut [Candidate], main: usize, parts: &[usize]) {
    if candidates[main].problem.is_ok() {
        return;
    }
    let mut ids = parts
        .iter()
        .map(|&part| &candidates[part])
        .filter(|part| !part.clues.shape.is_solution())
        .filter_map(Candidate::problem_id);
    if let Some(id) = ids.next()
        && ids.all(|other| other == id)
    {
        candidates[main].problem = Ok(ProblemMatch::new(id, MatchRule::Part));
    }
}

/// Returns whether `part`, a file that `main` uses, is not a submission of its own.
fn is_only_a_part(part: &Candidate, main: &Candidate, sets: &FileSets, library: &Library) -> bool {
    // A file that the user named is a submission, unless its main file was named too. A pattern
    // such as `*.c` names both.
    if part.file.is_named && !main.file.is_named {
        return false;
    }
    let Some(main_problem) = main.problem_id() else {
        return main.awaits_samples && part.problem.is_err();
    };
    let Some(part_problem) = part.problem_id() else {
        return true;
    };
    if part_problem != main_problem
        || CalledFunction::of(part, sets, library) == CalledFunction::Defined
    {
        return false;
    }

    let is_imported_by_main =
        main.has_main_name() && matches!(sets.family(main), Family::Python | Family::Javascript);
    !part.clues.shape.is_solution() || is_imported_by_main
}

/// Returns the main files of each known member for each problem, where there are several.
fn multiple_attempts(
    candidates: &[Candidate],
    roles: &[FileRole],
    likeliest_first: &[usize],
) -> Vec<Vec<usize>> {
    let mut groups: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for &index in likeliest_first {
        if let FileRole::Main(_) = roles[index]
            && let Some(member) = &candidates[index].member
            && let Some(problem) = candidates[index].problem_id()
        {
            groups.entry((member, problem)).or_default().push(index);
        }
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

fn is_named_as_tool(candidate: &Candidate) -> bool {
    let tree_path = &candidate.file.location.tree_path;
    let (stem, _) = names::split_ending(names::file_name(candidate.path()));
    TOOL_FOLDERS.iter().any(|folder| tree_path.contains(folder))
        || TOOL_STEMS.contains(&stem)
        || stem.starts_with("test_")
        || TOOL_SUFFIXES.iter().any(|suffix| stem.ends_with(suffix))
}

/// Skips a project's tests, scripts and compiled program, provided that some attempt remains.
fn skip_tools(attempts: &[usize], candidates: &[Candidate], roles: &mut [FileRole]) {
    let has_main = attempts
        .iter()
        .any(|&index| candidates[index].has_main_name());
    let mut tools = Vec::new();
    for &index in attempts {
        if let Some(skip) = reason_to_skip_as_tool(&candidates[index], has_main) {
            tools.push((index, skip));
        }
    }

    if tools.len() < attempts.len() {
        for (index, skip) in tools {
            roles[index] = FileRole::Skipped(skip);
        }
    }
}

fn reason_to_skip_as_tool(candidate: &Candidate, project_has_main: bool) -> Option<Skip> {
    // A project's build names its output after the problem, so that name is not the member's choice.
    let is_compiled = candidate.is_compiled();
    let is_project_output = is_compiled && project_has_main;
    if candidate.file.is_named || (candidate.is_explicit() && !is_project_output) {
        return None;
    }

    let is_tool = is_named_as_tool(candidate);
    if candidate.language == EXECUTABLE {
        (is_compiled || is_tool)
            .then(|| SkipCode::BuildOutput.because(message::executable_beside_source()))
    } else {
        (is_tool && !candidate.clues.shape.is_solution())
            .then(|| SkipCode::NotSource.because(message::project_tool()))
    }
}

/// Makes one submission of a project's files that do not use each other, since the problem's driver
/// may use them all. Two files that define the same thing stay two attempts.
fn merge_for_driver(
    attempts: &[usize],
    candidates: &[Candidate],
    roles: &mut [FileRole],
    sets: &FileSets,
) {
    let definitions = |candidate: &Candidate| {
        let text = text_file::read(&candidate.file.content).unwrap_or_default();
        source::definitions(&text, sets.family(candidate))
    };
    let first_project = attempts.iter().find_map(|&index| match &roles[index] {
        FileRole::Main(set) if set.is_project => Some((index, set.clone())),
        _ => None,
    });
    let Some((main_index, mut merged)) = first_project else {
        return;
    };

    let main = &candidates[main_index];
    let project_top = source::project_top(names::folder(&merged.main)).to_owned();
    let mut defined: HashSet<String> = definitions(main).into_iter().collect();
    for &index in attempts {
        let other = &candidates[index];
        let FileRole::Main(other_set) = &roles[index] else {
            continue;
        };
        let is_named_alone = other.file.is_named && !main.file.is_named;
        if index == main_index
            || other.language != main.language
            || is_named_alone
            || !names::is_within(&other_set.main, &project_top)
        {
            continue;
        }

        let added = definitions(other);
        if !added.is_empty() && added.iter().all(|name| !defined.contains(name)) {
            merged.merge(other_set);
            defined.extend(added);
            roles[index] = FileRole::Skipped(only_a_helper());
        }
    }
    roles[main_index] = FileRole::Main(merged);
}
