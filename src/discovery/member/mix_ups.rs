//! Warns where one person may have been taken for two, or two for one.

use std::collections::{BTreeMap, HashMap};

use crate::course::Course;
use crate::discovery::downloads::download_names::is_section;
use crate::discovery::scan::found::Rule;
use crate::discovery::submission::Submission;
use crate::error::{Diagnostic, Diagnostics};
use crate::message;
use crate::text::names;

/// Returns a warning for each member whose name is nearly that of one in the settings who has handed nothing in.
pub fn misspelled_members(course: &Course, submissions: &[Submission]) -> Diagnostics {
    let listed: Vec<String> = course
        .settings
        .members
        .iter()
        .map(|member| names::nfc(member))
        .collect();
    let mut active: HashMap<&str, &str> = HashMap::new();
    submissions.iter().for_each(|it| {
        it.member
            .iter()
            .for_each(|member| _ = active.entry(member).or_insert(&it.path))
    });
    let idle = || {
        listed
            .iter()
            .map(String::as_str)
            .filter(|member| !active.contains_key(member))
    };
    let strangers = active
        .iter()
        .filter(|(member, _)| !listed.iter().any(|listed| listed == *member));
    strangers
        .filter_map(|(member, path)| {
            Some(Diagnostic::new(
                path,
                message::member_nearly(*member, names::near_miss(member, idle())?),
            ))
        })
        .collect()
}

/// Returns a warning for each folder that is guessed to be a member's, though nothing but their names tells its
/// programs apart.
pub fn folders_that_may_be_classes(submissions: &[Submission]) -> Diagnostics {
    // With a second member, the guess has something to go by.
    if submissions
        .iter()
        .any(|it| it.member != submissions[0].member)
    {
        return Vec::new();
    }
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for submission in submissions.iter().filter(|it| it.rule == Rule::Given) {
        let folder = names::folder(&submission.path);
        if submission.member.as_deref() == Some(names::file_name(folder)) {
            *counts.entry(folder).or_default() += 1;
        }
    }
    let warning = |(folder, count)| Diagnostic::new(folder, message::may_be_a_class(count));
    counts
        .into_iter()
        .filter(|(_, count)| *count > 1)
        .map(warning)
        .collect()
}

/// Returns a warning for each member who has one problem in two sections.
pub fn possible_namesakes(submissions: &[Submission]) -> Diagnostics {
    let (mut homes, mut warnings) = (HashMap::new(), BTreeMap::new());
    for Submission {
        path,
        member,
        problem,
        ..
    } in submissions
    {
        let section = names::folder(path).split('/').find(|name| is_section(name));
        let Some((member, section)) = member.as_ref().zip(section) else {
            continue;
        };
        let first = *homes.entry((member, problem)).or_insert(section);
        // A member's own `class3/` comes after their name.
        if first != section
            && !path
                .split(section)
                .next()
                .is_some_and(|above| above.contains(member))
        {
            warnings
                .entry(member)
                .or_insert_with(|| Diagnostic::new(path, message::may_be_namesakes(member, first)));
        }
    }
    warnings.into_values().collect()
}
