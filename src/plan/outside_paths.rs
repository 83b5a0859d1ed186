//! Keeps work that the named paths leave out from counting as missing.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::course::layout::SUBMISSIONS;
use crate::course::{Assignment, Course};
use crate::discovery::{Discovery, Finder, Selection, Submission, usual_area};
use crate::error::Result;
use crate::error::skip::{SkipCode, Skipped};
use crate::files::archive;
use crate::message;
use crate::text::names;

/// Compares what was `found` under some of the course's folders with the whole course.
///
/// A member's work elsewhere is listed as not graded, so that it does not get a zero. A member who
/// has all of their work elsewhere in `submissions/` is left out. Returns whether anybody was.
pub fn account_for_other_work(
    found: &mut Discovery,
    selection: &Selection,
    assignment: Option<&str>,
    finder: &Finder,
) -> Result<bool> {
    let may_be_ours = |file: &Skipped| !is_for_other_assignment(file, assignment, finder.course);
    let beside = work_beside(selection, finder)?;
    add_missed_work(found, beside.into_iter().filter(may_be_ours));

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

    let elsewhere = whole.submissions.iter().map(as_outside);
    add_missed_work(found, elsewhere.filter(may_be_ours));
    Ok(leaves_members_out)
}

/// Returns whether a file lies in a folder or an archive that is named after another assignment, and
/// may be for one of that assignment's problems.
fn is_for_other_assignment(file: &Skipped, ours: Option<&str>, course: &Course) -> bool {
    let lies_in = |name: &str| {
        names::folders_of(&file.path)
            .map(names::file_name)
            .any(|folder| {
                let folder = archive::stem(folder).unwrap_or(folder);
                names::letters_of(folder) == names::letters_of(name)
            })
    };
    let has_problem = |assignment: &Assignment| {
        let mut ids = assignment
            .ids()
            .into_iter()
            .flat_map(|typed| course.library.resolve(&typed));
        file.problem
            .as_ref()
            .is_none_or(|problem| ids.any(|id| id == *problem))
    };
    let assignments = &course.settings.assignments;
    ours.is_some_and(|ours| !lies_in(ours))
        && assignments
            .iter()
            .any(|other| lies_in(&other.name) && has_problem(other))
}

/// A path such as `mail/1반` is a part of a hand-in, whose rest may hold more of the class's work.
fn work_beside(selection: &Selection, finder: &Finder) -> Result<Vec<Skipped>> {
    let course = finder.course;
    let mut paths: Vec<PathBuf> = selection
        .paths
        .iter()
        .filter_map(|path| hand_in_around(path, course))
        .collect();
    paths.sort();
    paths.dedup();
    if paths.is_empty() {
        return Ok(Vec::new());
    }

    let whole = finder.find(&Selection {
        paths,
        members: Vec::new(),
        ..selection.clone()
    })?;
    let ungraded = whole
        .skipped
        .iter()
        .filter(|file| file.handed_in && file.code != SkipCode::OtherProblem)
        .map(|file| Skipped {
            code: SkipCode::OutsidePaths,
            why: message::not_among_named(),
            ..file.clone()
        });
    Ok(whole
        .submissions
        .iter()
        .map(as_outside)
        .chain(ungraded)
        .collect())
}

/// Returns the archive that a path leads into, or else its folder if that is one of the course's.
fn hand_in_around(path: &Path, course: &Course) -> Option<PathBuf> {
    if let Some(archive) = archive::above(path) {
        return Some(archive.to_owned());
    }
    let real = path.canonicalize().ok()?;
    let folder = real.parent()?;
    let is_in_course = folder.starts_with(&course.root) && folder != course.root;
    let is_members_area = folder.starts_with(course.root.join(SUBMISSIONS));
    (is_in_course && !is_members_area).then(|| folder.to_owned())
}

fn as_outside(submission: &Submission) -> Skipped {
    submission.skipped(SkipCode::OutsidePaths.because(message::not_among_named()))
}

/// Adds those of the `files` that were not found, unless their member has that problem already.
fn add_missed_work(found: &mut Discovery, files: impl Iterator<Item = Skipped>) {
    let rows: HashSet<String> = found.members().cloned().collect();
    let mut seen: HashSet<String> = found.skipped.iter().map(|file| file.path.clone()).collect();
    let mut graded = HashSet::new();
    for submission in &found.submissions {
        seen.insert(submission.path.clone());
        for member in submission.owners() {
            graded.insert((member, Some(&submission.problem)));
        }
    }

    for file in files {
        let is_missed = file.owners().any(|member| {
            rows.contains(member) && !graded.contains(&(member, file.problem.as_ref()))
        });
        if is_missed && !seen.contains(&file.path) {
            found.skipped.push(file);
        }
    }
}
