//! Warns where one person may have been taken for two, or two for one.

use std::collections::{BTreeMap, HashMap};

use crate::course::Course;
use crate::discovery::downloads::download_names::is_section;
use crate::discovery::scan::candidate::MatchRule;
use crate::discovery::submission::Submission;
use crate::error::{Diagnostic, Diagnostics};
use crate::message;
use crate::text::names;

/// Warns about each member whose name is nearly that of a listed member who has submitted nothing.
pub fn misspelled_members(course: &Course, submissions: &[Submission]) -> Diagnostics {
    let mut first_paths: HashMap<&str, &str> = HashMap::new();
    for submission in submissions {
        if let Some(member) = &submission.member {
            first_paths.entry(member).or_insert(&submission.path);
        }
    }

    let listed: Vec<String> = course
        .settings
        .members
        .iter()
        .map(|member| names::nfc(member))
        .collect();
    let absent: Vec<&str> = listed
        .iter()
        .map(String::as_str)
        .filter(|member| !first_paths.contains_key(member))
        .collect();

    let mut warnings = Vec::new();
    for (member, path) in first_paths {
        let is_listed = listed.iter().any(|listed| listed == member);
        if !is_listed && let Some(meant) = names::near_miss(member, absent.iter().copied()) {
            warnings.push(Diagnostic::new(path, message::member_nearly(member, meant)));
        }
    }
    warnings
}

/// Warns about each folder that was guessed to be a member's, though only their file names tell its
/// programs apart. It may hold a file from each student of a class.
pub fn folders_that_may_be_classes(submissions: &[Submission]) -> Diagnostics {
    // With a second member, the guess has something to go by.
    if submissions
        .iter()
        .any(|submission| submission.member != submissions[0].member)
    {
        return Vec::new();
    }

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for submission in submissions {
        let folder = names::folder(&submission.path);
        let is_in_member_folder = submission.member.as_deref() == Some(names::file_name(folder));
        if submission.rule == MatchRule::Given && is_in_member_folder {
            *counts.entry(folder).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .filter(|(_, count)| *count > 1)
        .map(|(folder, count)| Diagnostic::new(folder, message::may_be_a_class(count)))
        .collect()
}

/// Warns about each member who has submitted one problem in two sections.
pub fn possible_namesakes(submissions: &[Submission]) -> Diagnostics {
    let mut first_sections = HashMap::new();
    let mut warnings = BTreeMap::new();
    for submission in submissions {
        let path = &submission.path;
        let Some(member) = &submission.member else {
            continue;
        };
        let Some(section) = names::folder(path).split('/').find(|name| is_section(name)) else {
            continue;
        };

        let first_section = *first_sections
            .entry((member, &submission.problem))
            .or_insert(section);
        // A `class3/` that comes after the member's name is the member's own folder.
        let is_members_own = path
            .split_once(section)
            .is_some_and(|(before, _)| before.contains(member));
        if section != first_section && !is_members_own {
            warnings.entry(member).or_insert_with(|| {
                Diagnostic::new(path, message::may_be_namesakes(member, first_section))
            });
        }
    }
    warnings.into_values().collect()
}
