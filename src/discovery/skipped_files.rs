//! Describes each file that is not graded: whose it is, what it is for, and whether it is an attempt.

use std::collections::{HashMap, HashSet};

use super::downloads::archives::is_unsupported_archive;
use super::path_words::words;
use super::problem::given::MAX_PROGRAMS_IN_ONE_SUBMISSION;
use super::scan::file::ScannedFile;
use super::submission::Submission;
use crate::course::Library;
use crate::course::language::is_other_language;
use crate::error::skip::{Skip, SkipCode, Skipped};
use crate::message;
use crate::text::names;

/// A `.txt` file whose name starts with one of these holds no code.
const PLAIN_TEXT_PREFIXES: [&str; 8] = [
    "in", "out", "readme", "test", "sample", "require", "cmake", "receipt",
];

/// A file that is not graded, with what is known about it.
pub struct UngradedFile {
    pub file: ScannedFile,
    pub skip: Skip,
    pub member: Option<String>,
    pub problem: Option<String>,
}

impl UngradedFile {
    pub fn new(file: ScannedFile, skip: Skip) -> Self {
        Self {
            file,
            skip,
            member: None,
            problem: None,
        }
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
    fn of(submissions: &'a [Submission]) -> Self {
        let mut submitted = Self::default();
        for submission in submissions {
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

    /// Returns whether a file may stand in for a submission that its member lacks.
    fn may_be_only_attempt(&self, ungraded: &UngradedFile) -> bool {
        let Some(member) = &ungraded.member else {
            return false;
        };
        let location = &ungraded.file.location;
        let (stem, _) = names::split_ending(names::file_name(&location.path));
        let is_boilerplate = ["readme", "license"].contains(&stem.to_lowercase().as_str());
        if is_boilerplate || ungraded.skip.code == SkipCode::Hidden {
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

/// Returns the report's entry for each file, in the order of their paths. The `students` are those
/// of a class's download.
pub fn describe(
    files: &[UngradedFile],
    submissions: &[Submission],
    students: &HashSet<String>,
    library: &Library,
) -> Vec<Skipped> {
    let submitted = Submitted::of(submissions);
    let mut entries = Vec::new();
    for ungraded in files {
        let user = submitted.users.get(ungraded.file.location.path.as_str());
        let entry = match user {
            Some(user) if !ungraded.file.is_named || user.named => describe_part(ungraded, user),
            _ => describe_loose_file(ungraded, &submitted, library),
        };
        entries.push(entry);
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));

    count_wrapped_programs(&mut entries, students);
    discount_collections(&mut entries, students);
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
        problem: Some(user.problem.clone()),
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
    if entry.code == SkipCode::UnknownProblem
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

pub fn is_by_student(file: &Skipped, students: &HashSet<String>) -> bool {
    file.member
        .as_ref()
        .is_some_and(|member| students.contains(member))
}

/// Counts a student's file as an attempt if it is of a kind that programs are often sent in.
fn count_wrapped_programs(skipped: &mut [Skipped], students: &HashSet<String>) {
    for file in skipped {
        if file.code == SkipCode::NotSource
            && file.part_of.is_none()
            && is_by_student(file, students)
            && may_hold_code(&file.path)
        {
            file.handed_in = true;
        }
    }
}

fn may_hold_code(path: &str) -> bool {
    let name = names::file_name(path).to_lowercase();
    match names::split_ending(&name) {
        (stem, "txt") => !PLAIN_TEXT_PREFIXES
            .iter()
            .any(|prefix| stem.starts_with(prefix)),
        (_, "ipynb") | ("onlinetext" | "text", "html") => true,
        _ => is_unsupported_archive(&name),
    }
}

/// Stops counting a stray file as an attempt at the wanted problems if its member keeps a collection
/// of other problems. Everything that a download's student submitted is for the wanted ones.
fn discount_collections(skipped: &mut [Skipped], students: &HashSet<String>) {
    let mut other_problem_counts: HashMap<String, usize> = HashMap::new();
    for file in skipped.iter() {
        if file.code == SkipCode::OtherProblem
            && let Some(member) = &file.member
            && !students.contains(member)
        {
            *other_problem_counts.entry(member.clone()).or_default() += 1;
        }
    }

    for file in skipped {
        let is_stray = file.problem.is_none() && file.likely.is_none() && !file.named;
        let may_hold_anything =
            matches!(file.code, SkipCode::RefusedArchive | SkipCode::Unreadable);
        let is_in_collection = file
            .member
            .as_ref()
            .and_then(|member| other_problem_counts.get(member))
            .is_some_and(|count| *count > MAX_PROGRAMS_IN_ONE_SUBMISSION);
        if is_stray && is_in_collection && !may_hold_anything {
            file.handed_in = false;
        }
    }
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
