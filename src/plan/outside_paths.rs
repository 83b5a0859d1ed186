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
        gives_grades: false,
        ..selection.clone()
    })?;

    let present = found.members_with_work();
    let mut all_members = whole
        .submissions
        .iter()
        .filter_map(|submission| submission.member.as_ref());
    let leaves_members_out =
        area != finder.course.root && all_members.any(|member| !present.contains(member));
    if leaves_members_out {
        found
            .people
            .retain(|person| present.contains(&person.member));
    }

    let rows: HashSet<String> = found.members().cloned().collect();
    let graded: HashSet<_> = found
        .submissions
        .iter()
        .flat_map(|submission| {
            submission
                .owners()
                .map(|member| (Some(member), &submission.problem))
        })
        .collect();
    let mut seen: HashSet<String> = found.skipped.iter().map(|file| file.path.clone()).collect();
    seen.extend(
        found
            .submissions
            .iter()
            .map(|submission| submission.path.clone()),
    );
    for submission in &whole.submissions {
        let has_row = submission
            .member
            .as_ref()
            .is_some_and(|member| rows.contains(member));
        if has_row
            && !graded.contains(&(submission.member.as_ref(), &submission.problem))
            && !seen.contains(&submission.path)
        {
            let skip = SkipCode::OutsidePaths.because(message::not_among_named());
            found.skipped.push(submission.skipped(skip));
        }
    }
    Ok(leaves_members_out)
}
