//! Keeps work that the named paths leave out from counting as missing.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::discovery::{Discovery, Finder, Selection, usual_area};
use crate::error::Result;
use crate::error::skip::SkipCode;
use crate::message;

/// Compares what was `found` under some of the course's folders with the whole course.
///
/// A member's work elsewhere is listed as not graded, so that it does not get a zero. A member who
/// has all of their work elsewhere in `submissions/` is left out. Returns whether anybody was.
pub fn account_for_other_work(
    found: &mut Discovery,
    selection: &Selection,
    finder: &Finder,
) -> Result<bool> {
    let area = usual_area(finder.course);
    let is_in_course = |path: &PathBuf| {
        path.canonicalize()
            .is_ok_and(|real| real.starts_with(&area))
    };
    if !selection.paths.iter().any(is_in_course) {
        return Ok(false);
    }
    let whole = finder.find(&Selection {
        paths: Vec::new(),
        members: Vec::new(),
        ..selection.clone()
    })?;

    let present = members_with_work(found);
    let mut all_members = whole
        .submissions
        .iter()
        .filter_map(|submission| submission.member.as_ref());
    let leaves_members_out =
        area != finder.course.root && all_members.any(|member| !present.contains(member));
    if leaves_members_out {
        found.members.retain(|member| present.contains(member));
    }

    let graded: HashSet<_> = found
        .submissions
        .iter()
        .map(|submission| (&submission.member, &submission.problem))
        .collect();
    for submission in &whole.submissions {
        let has_row = submission
            .member
            .as_ref()
            .is_some_and(|member| found.members.contains(member));
        if has_row && !graded.contains(&(&submission.member, &submission.problem)) {
            let skip = SkipCode::Ignored.because(message::not_among_named());
            found.skipped.push(submission.skipped(skip));
        }
    }
    Ok(leaves_members_out)
}

/// Returns the members who handed something in, whether it can be graded or not.
pub fn members_with_work(found: &Discovery) -> HashSet<String> {
    let graded = found
        .submissions
        .iter()
        .map(|submission| &submission.member);
    let skipped = found
        .skipped
        .iter()
        .filter(|file| file.handed_in)
        .map(|file| &file.member);
    graded.chain(skipped).flatten().cloned().collect()
}
