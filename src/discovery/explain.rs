//! Says in the log why each file got its member and its problem, or why it is skipped.

use super::member::{MemberRule, Owners};
use super::scan::candidate::{MatchRule, ProblemMatch};
use super::scan::file::{FileLocation, OWN_FOLDER};
use super::scan::walk::usual_area;
use super::selection::Selection;
use crate::class::{MemberId, Person};
use crate::course::Course;
use crate::error::skip::Skipped;
use crate::log;
use crate::text::names;

/// Logs the start of a search. A command may make several, and each has its own line for a file.
pub fn search(course: &Course, selection: &Selection) {
    if !log::is_on() {
        return;
    }

    let mut paths = selection.paths.clone();
    if paths.is_empty() {
        paths.push(usual_area(course));
    }
    let shown: Vec<String> = paths
        .iter()
        .map(|path| names::shown(path, &course.root))
        .collect();
    tracing::debug!("looking for submissions in {shown:?}");
}

pub fn submission(file: &FileLocation, problem: &ProblemMatch, owners: &Owners, people: &[Person]) {
    tracing::debug!(
        "{:?}: {}, {}",
        file.path,
        describe_member(&file.path, owners, people),
        describe_problem(file, problem)
    );
}

pub fn skipped_files(skipped: &[Skipped], owners: &Owners, people: &[Person]) {
    if !log::is_on() {
        return;
    }
    for entry in skipped {
        let member = match entry.member {
            Some(_) => describe_member(&entry.path, owners, people),
            None => "no member".to_owned(),
        };
        let why = log::sentence(&entry.why);
        tracing::debug!("{:?}: {member}, skipped: {why:?}", entry.path);
    }
}

fn describe_member(path: &str, owners: &Owners, people: &[Person]) -> String {
    let ownership = owners.by_path.get(path).cloned().unwrap_or_default();
    let quoted = |ids: &[MemberId]| {
        let names: Vec<String> = ids
            .iter()
            .map(|id| format!("{:?}", people[id.0].member))
            .collect();
        names.join(", ")
    };
    let Some(rule) = ownership
        .rule
        .as_ref()
        .filter(|_| !ownership.owners.is_empty())
    else {
        if ownership.candidates.is_empty() {
            return "no member (it is in no folder under submissions/, and no layout or listed name fits)".to_owned();
        }
        return format!(
            "no member (its path does not settle whether it is of {})",
            quoted(&ownership.candidates)
        );
    };

    let source_of_rules = if owners.guess.is_some() {
        "guessed from all the paths"
    } else {
        "set in banrye.toml"
    };
    let reason = match rule {
        MemberRule::Exception => "an exception says so".to_owned(),
        MemberRule::LmsName(lms) => format!("the name that {lms:?} gave the file"),
        MemberRule::Group => "the LMS names their group".to_owned(),
        MemberRule::Folder => {
            folder_reason(path, ownership.written.as_deref().unwrap_or_default()).to_owned()
        }
        MemberRule::Layout(pattern) => format!("the layout {pattern:?}, {source_of_rules}"),
        MemberRule::StudentNumber => "the path has their student number".to_owned(),
        MemberRule::Name if owners.class.has_roster() => {
            "the path has a name from the class list".to_owned()
        }
        MemberRule::Name => format!("the path has a name in `members`, {source_of_rules}"),
        MemberRule::OwnEntry => "the name of their folder or file in the hand-in".to_owned(),
    };
    format!("member {} ({reason})", quoted(&ownership.owners))
}

fn folder_reason(path: &str, folder: &str) -> &'static str {
    if path.contains(OWN_FOLDER) {
        "the folder that holds submissions/me/"
    } else if path.contains(&format!("{folder}/")) {
        "the first folder under submissions/"
    } else {
        "the name of the archive under submissions/"
    }
}

fn describe_problem(file: &FileLocation, problem: &ProblemMatch) -> String {
    // `run` takes a program that is for no problem.
    if problem.id.is_empty() {
        return "no problem".to_owned();
    }

    let (stem, _) = names::split_ending(names::file_name(&file.path));
    let is_main_in_folder = stem.eq_ignore_ascii_case("main") && stem != problem.id;
    let reason = match problem.rule {
        MatchRule::Given => "the only one that --problem or the assignment chose",
        MatchRule::Convention if is_main_in_folder => "the folder is named after it",
        MatchRule::Convention => "the file is named after it",
        MatchRule::Name => "its number or id is in the file's name",
        MatchRule::Folder => "its number or id is in a folder's name",
        MatchRule::Title if problem.is_by_folder_title => "its title is in the folder's name",
        MatchRule::Title => "its title is in the file's name",
        MatchRule::Link => "the source has a link to it",
        MatchRule::Samples => "it passes that problem's samples alone",
        MatchRule::Exception => "an exception says so",
        MatchRule::Part => "another file of the program names it",
    };
    format!("problem {:?} ({reason})", problem.id)
}
