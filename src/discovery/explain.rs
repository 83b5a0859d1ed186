//! Says in the log why each file got its member and its problem, or why it is skipped.

use std::collections::HashMap;

use super::member::{MemberMatcher, MemberRule};
use super::scan::candidate::{MatchRule, ProblemMatch};
use super::scan::file::{FileLocation, OWN_FOLDER};
use super::scan::walk::usual_area;
use super::selection::Selection;
use super::skipped_files::UngradedFile;
use crate::class::download::StudentRule;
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

pub fn submission(file: &FileLocation, problem: &ProblemMatch, matcher: &MemberMatcher) {
    tracing::debug!(
        "{:?}: {}, {}",
        file.path,
        describe_member(file, matcher),
        describe_problem(file, problem)
    );
}

/// Logs each of the `skipped` entries, which were made from `files`.
pub fn skipped_files(skipped: &[Skipped], files: &[UngradedFile], matcher: &MemberMatcher) {
    if !log::is_on() {
        return;
    }

    let mut locations = HashMap::new();
    for ungraded in files {
        let location = &ungraded.file.location;
        locations.insert(&location.path, location);
    }

    for entry in skipped {
        let member = match locations.get(&entry.path) {
            Some(location) if entry.member.is_some() => describe_member(location, matcher),
            _ => "no member".to_owned(),
        };
        let why = log::sentence(&entry.why);
        tracing::debug!("{:?}: {member}, skipped: {why:?}", entry.path);
    }
}

fn describe_member(file: &FileLocation, matcher: &MemberMatcher) -> String {
    let Some(member) = matcher.match_file(file) else {
        return "no member (it is in no folder under submissions/, and no layout or listed name fits)"
            .to_owned();
    };

    let source_of_rules = if matcher.guess.is_some() {
        "guessed from all the paths"
    } else {
        "set in banrye.toml"
    };
    let reason = match member.rule {
        MemberRule::Folder => folder_reason(file, member.name).to_owned(),
        MemberRule::Download(rule) => download_reason(rule),
        MemberRule::Layout(pattern) => format!("the layout {pattern:?}, {source_of_rules}"),
        MemberRule::ListedName => format!("the path has a name in `members`, {source_of_rules}"),
    };
    format!("member {:?} ({reason})", member.name)
}

fn folder_reason(file: &FileLocation, member: &str) -> &'static str {
    if file.tree_path.contains(&format!("{member}{OWN_FOLDER}")) {
        "the folder that holds submissions/me/"
    } else if file.path.contains(&format!("{member}/")) {
        "the first folder under submissions/"
    } else {
        "the name of the archive under submissions/"
    }
}

fn download_reason(rule: StudentRule) -> String {
    match rule {
        StudentRule::LmsName(lms) => format!("the name that {lms:?} gave the file"),
        StudentRule::EntryOfClassArchive => {
            "the name of their folder or file in the class's archive".to_owned()
        }
        StudentRule::OwnArchive => {
            "the name of the archive, which holds one student's work".to_owned()
        }
        StudentRule::SharedFolder => "the other files in its folder are theirs".to_owned(),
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
        MatchRule::Part => "another file of the program names it",
    };
    format!("problem {:?} ({reason})", problem.id)
}
