//! Describes each file that is not graded: whose it is, what it is for, and whether it is an attempt.

use std::collections::{HashMap, HashSet};

use super::found::Discovery;
use super::member::FileKind;
use super::path_words::words;
use super::problem::assigned::MAX_FURTHER_PROGRAMS;
use super::scan::archives::is_unsupported_archive;
use super::scan::file::ScannedFile;
use super::selection::WantedProblems;
use super::submission::Submission;
use crate::course::Library;
use crate::course::language::is_other_language;
use crate::error::skip::{Skip, SkipCode, Skipped};
use crate::message;
use crate::text::names;

/// The files that come with any program, and hold nobody's answer: by their extension, by their
/// name, and for a text by the start of its name.
const CLUTTER_EXTENSIONS: &str =
    "in out ans json xml toml yml yaml lock gradle kts properties mod sum cmake";
const CLUTTER_NAMES: [&str; 3] = ["readme", "license", "makefile"];
const CLUTTER_TEXTS: [&str; 7] = ["in", "out", "test", "sample", "require", "cmake", "receipt"];

/// A file that is not graded, with what is known about it.
pub struct UngradedFile {
    pub file: ScannedFile,
    pub skip: Skip,
    pub member: Option<String>,
    pub problem: Option<String>,
    pub is_handed_in: bool,
}

impl UngradedFile {
    pub fn new(file: ScannedFile, skip: Skip) -> Self {
        Self {
            file,
            skip,
            member: None,
            problem: None,
            is_handed_in: false,
        }
    }

    pub fn kind(&self) -> FileKind {
        let name = names::file_name(&self.file.location.path).to_lowercase();
        let (_, extension) = names::split_ending(&name);
        let may_hold_program = extension == "ipynb"
            || is_unsupported_archive(&name)
            || (is_other_language(extension)
                && extension != "sh"
                && self.skip.why != message::project_tool());
        match self.skip.code {
            SkipCode::Hidden | SkipCode::SetAside => FileKind::Hidden,
            SkipCode::NotSource
                if may_hold_program && self.skip.why != message::problem_folder() =>
            {
                FileKind::Wrapped
            }
            SkipCode::NotSource
            | SkipCode::BuildOutput
            | SkipCode::Ignored
            | SkipCode::Empty
            | SkipCode::NoEntryPoint => FileKind::Document,
            _ => FileKind::Wrapped,
        }
    }

    /// Returns whether it comes with a program or with a course, and so cannot be missing work.
    fn is_clutter(&self) -> bool {
        let name = names::file_name(&self.file.location.path).to_lowercase();
        let (stem, extension) = names::split_ending(&name);
        let is_tool = [
            message::project_tool(),
            message::problem_folder(),
            message::unused_header(),
        ]
        .contains(&self.skip.why);
        is_tool
            || CLUTTER_NAMES.contains(&stem)
            || CLUTTER_EXTENSIONS
                .split(' ')
                .any(|known| known == extension)
            || (extension == "txt" && CLUTTER_TEXTS.iter().any(|start| stem.starts_with(start)))
    }
}

/// What the submissions say about the files that are not graded.
#[derive(Default)]
struct Submitted<'a> {
    /// The first submission that has each file as a part, by the file's path.
    users: HashMap<&'a str, &'a Submission>,
    problems_by_member: HashMap<&'a str, HashSet<&'a str>>,
}

impl<'a> Submitted<'a> {
    fn of(found: &'a Discovery) -> Self {
        let mut submitted = Self::default();
        for submission in found.submissions.iter().chain(&found.undecided) {
            for path in &submission.files {
                submitted.users.entry(path).or_insert(submission);
            }
            if let Some(member) = &submission.member {
                submitted
                    .problems_by_member
                    .entry(member)
                    .or_default()
                    .insert(&submission.problem);
            }
        }
        submitted
    }

    /// Returns whether a file's owner has no program for some wanted problem. With no owner, somebody
    /// else may have none.
    fn lacks_work(&self, ungraded: &UngradedFile, wanted: &WantedProblems) -> bool {
        let problems = ungraded
            .member
            .as_deref()
            .and_then(|member| self.problems_by_member.get(member));
        let has = |id: &String| problems.is_some_and(|problems| problems.contains(id.as_str()));
        !wanted.0.iter().all(has)
    }

    /// Returns whether a file may stand in for a submission that its member lacks.
    fn may_be_only_attempt(&self, ungraded: &UngradedFile) -> bool {
        let Some(member) = &ungraded.member else {
            return false;
        };
        let location = &ungraded.file.location;
        let (stem, _) = names::split_ending(names::file_name(&location.path));
        let is_boilerplate = ["readme", "license"].contains(&stem.to_lowercase().as_str());
        if is_boilerplate || ungraded.kind() == FileKind::Hidden {
            return false;
        }

        let Some(submitted_problems) = self.problems_by_member.get(member.as_str()) else {
            return true;
        };
        let is_for_another_problem = ungraded
            .problem
            .as_deref()
            .is_some_and(|problem| !submitted_problems.contains(problem));
        location.is_under_submissions() && is_for_another_problem
    }
}

/// Returns the report's entry for each file, in the order of their paths. All the files of the
/// `students` are for the wanted problems.
pub fn describe(
    files: &[UngradedFile],
    found: &Discovery,
    students: &HashSet<String>,
    wanted: &WantedProblems,
    library: &Library,
) -> Vec<Skipped> {
    let submitted = Submitted::of(found);
    let collectors = collectors(files);
    let mut entries = Vec::new();
    for ungraded in files {
        if let Some(user) = submitted.users.get(ungraded.file.location.path.as_str())
            && (!ungraded.file.is_named || user.named)
        {
            entries.push(describe_part(ungraded, user));
            continue;
        }

        let mut entry = describe_loose_file(ungraded, &submitted, library);
        let member = ungraded.member.as_ref();
        let is_in_own_folder = ungraded.file.location.is_under_submissions();
        let is_students = ungraded.is_handed_in
            || (is_in_own_folder && member.is_some_and(|member| students.contains(member)));
        if is_students && entry.code == SkipCode::NotSource && !ungraded.is_clutter() {
            entry.handed_in |= !entry.is_document || submitted.lacks_work(ungraded, wanted);
        } else if !is_students && member.is_some_and(|member| collectors.contains(member)) {
            entry.handed_in &= !is_stray(&entry);
        }
        entries.push(entry);
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    entries
}

/// Describes a file that is a part of the submission `user`.
fn describe_part(ungraded: &UngradedFile, user: &Submission) -> Skipped {
    let code = match ungraded.skip.code {
        SkipCode::NotSource => SkipCode::NotSource,
        _ => SkipCode::NoEntryPoint,
    };
    let skip = code.because(message::part_of(names::file_name(&user.path)));
    Skipped {
        member: ungraded.member.clone(),
        problem: Some(user.problem.clone()).filter(|id| !id.is_empty()),
        part_of: Some(user.path.clone()),
        handed_in: false,
        ..skip.of(&ungraded.file.location.path, false)
    }
}

/// Describes a file that no submission uses.
fn describe_loose_file(
    ungraded: &UngradedFile,
    submitted: &Submitted,
    library: &Library,
) -> Skipped {
    let may_be_attempt =
        submitted.may_be_only_attempt(ungraded) || is_in_unsupported_language(ungraded);
    let file = &ungraded.file;

    let mut entry = ungraded.skip.clone().of(&file.location.path, file.is_named);
    entry.member = ungraded.member.clone();
    entry.problem = ungraded.problem.clone();
    entry.handed_in |= may_be_attempt;
    entry.is_document = ungraded.kind() == FileKind::Document;
    if entry.code == SkipCode::UnknownProblem
        && entry.why != message::awaits_samples()
        && let Some(id) = nearest_problem(file, library)
    {
        entry.why = message::names_nearly(&entry.why, &id);
        entry.likely = Some(id);
    }
    entry
}

/// Returns whether a file looks like a solution in a language that the course does not have.
fn is_in_unsupported_language(ungraded: &UngradedFile) -> bool {
    let location = &ungraded.file.location;
    let (_, extension) = names::split_ending(names::file_name(&location.path));
    ungraded.skip.code == SkipCode::NotSource
        && is_other_language(extension)
        && extension != "sh"
        && (ungraded.problem.is_some() || location.is_under_submissions())
}

/// Returns the members who keep a collection of problems that are not wanted.
fn collectors(files: &[UngradedFile]) -> HashSet<&String> {
    let mut counts: HashMap<&String, usize> = HashMap::new();
    for file in files
        .iter()
        .filter(|file| file.skip.code == SkipCode::OtherProblem)
    {
        if let Some(member) = &file.member {
            *counts.entry(member).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count > MAX_FURTHER_PROGRAMS);
    counts.into_keys().collect()
}

/// Returns whether nothing connects a file in a collection with the wanted problems.
fn is_stray(file: &Skipped) -> bool {
    let may_hold_anything = matches!(file.code, SkipCode::RefusedArchive | SkipCode::Unreadable);
    file.problem.is_none() && file.likely.is_none() && !file.named && !may_hold_anything
}

/// Returns the course's own problem whose id or title is nearly the name of a file or its folder.
fn nearest_problem(file: &ScannedFile, library: &Library) -> Option<String> {
    let mut keys_and_ids = Vec::new();
    for id in library.listed_ids().filter(|id| library.is_own(id)) {
        for title in library.titles(id) {
            keys_and_ids.push((words::key_of(&title), id));
        }
        keys_and_ids.push((words::key_of(id), id));
    }

    let stem = words::stem(file.intended_name());
    let first_word = stem.split(['_', '-', ' ']).next().unwrap_or(stem);
    let folder = names::file_name(names::folder(&file.location.tree_path));
    for name in [stem, first_word, folder] {
        // Among a judge's numbers, nearly every one has a neighbour that is a problem too.
        let typed = words::key_of(name);
        if typed.parse::<u32>().is_ok() && !file.location.is_under_submissions() {
            continue;
        }

        let keys = keys_and_ids.iter().map(|(key, _)| key.as_str());
        if let Some(nearest) = names::near_miss(&typed, keys) {
            let (_, id) = keys_and_ids.iter().find(|(key, _)| key == nearest)?;
            return Some((*id).to_owned());
        }
    }
    None
}
