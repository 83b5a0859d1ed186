//! Keeps work that the named paths leave out from counting as missing.

use std::collections::HashSet;

use crate::course::Course;
use crate::discovery::{Discovery, Selection, discover, usual_area};
use crate::error::Result;
use crate::error::skip::SkipCode;
use crate::message;

/// Compares what was `found` under some paths with the whole course. A member's work elsewhere is listed as not graded,
/// and one who has all of theirs elsewhere in `submissions/` is left out. Returns whether anybody was.
pub fn account_for_the_rest(
    found: &mut Discovery,
    selection: Selection,
    course: &Course,
) -> Result<bool> {
    let area = usual_area(course);
    let is_inside = |path: &std::path::PathBuf| {
        path.canonicalize()
            .is_ok_and(|real| real.starts_with(&area))
    };
    if !selection.paths.iter().any(is_inside) {
        return Ok(false);
    }
    let whole = discover(
        course,
        &Selection {
            paths: Vec::new(),
            members: Vec::new(),
            ..selection
        },
    )?;
    let held: HashSet<_> = found
        .submissions
        .iter()
        .map(|it| (it.member.clone(), it.problem.clone()))
        .collect();
    let owners = found
        .skipped
        .iter()
        .filter(|file| file.handed_in)
        .map(|file| file.member.clone());
    let present: HashSet<_> = held
        .iter()
        .map(|(member, _)| member.clone())
        .chain(owners)
        .flatten()
        .collect();
    let is_selection = area != course.root
        && whole
            .submissions
            .iter()
            .flat_map(|it| &it.member)
            .any(|it| !present.contains(it));
    found
        .members
        .retain(|member| !is_selection || present.contains(member));
    let is_left_out = |member: &Option<String>, problem: &String| {
        member.as_ref().is_some_and(|it| found.members.contains(it))
            && !held.contains(&(member.clone(), problem.clone()))
    };
    let rest = whole
        .submissions
        .iter()
        .filter(|it| is_left_out(&it.member, &it.problem));
    found
        .skipped
        .extend(rest.map(|it| it.skipped(SkipCode::Ignored.because(message::not_among_named()))));
    Ok(is_selection)
}
