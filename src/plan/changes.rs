//! Narrows a job to what a change may have affected.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::scope::Job;
use crate::course::Course;
use crate::course::formats::TESTLIB;
use crate::course::layout::COURSE_SETTINGS;
use crate::discovery::Submission;
use crate::error::Result;
use crate::files::text_file;
use crate::git::command;
use crate::source::project_top;
use crate::text;
use crate::text::names;

/// Keeps the submissions that changed, that use a file that did, or whose problem or settings did.
pub fn keep_changed_since(job: &mut Job, reference: &str, course: &Course) -> Result<()> {
    let changed = command::changed_paths(&course.root, reference)?;
    let root = nfc(&course.root);
    if touches_everything(&changed, course) {
        return Ok(());
    }
    let shown: HashSet<String> = changed
        .iter()
        .map(|path| names::shown(path, &root))
        .collect();
    // A file that is gone is no part of any submission now, though it may have been.
    let gone: Vec<_> = changed
        .iter()
        .filter(|path| !path.exists())
        .map(|path| names::shown(path, &root))
        .collect();
    // A submodule or an archive changes as a whole.
    let is_changed = |path: &str| {
        Path::new(path)
            .ancestors()
            .any(|part| part.to_str().is_some_and(|part| shown.contains(part)))
    };
    let mut problems = HashMap::new();
    let mut problem_changed = |id: &String| {
        *problems
            .entry(id.clone())
            .or_insert_with(|| touches_problem(&changed, id, course))
    };

    job.assigned.retain(&mut problem_changed);
    let found = &mut job.found;
    found.submissions.retain(|submission| {
        let source = &submission.source;
        let top = project_top(source.folder.root.to_str().unwrap_or_default());
        let nearby = gone.iter().filter(|path| names::is_within(path, top));
        let stems: Vec<_> = nearby
            .map(|path| names::split_ending(names::file_name(path)).0)
            .collect();
        is_changed(&submission.path)
            || submission.files.iter().any(|path| is_changed(path))
            || problem_changed(&submission.problem)
            || (!stems.is_empty() && mentions(submission, &stems))
    });
    found
        .skipped
        .retain(|file| file.named || is_changed(&file.path));
    // A row of dashes would say that the others have not submitted.
    let attempts = found
        .skipped
        .iter()
        .filter(|file| file.handed_in)
        .filter_map(|file| file.member.as_ref());
    let active: HashSet<_> = found
        .submissions
        .iter()
        .filter_map(|submission| submission.member.as_ref())
        .chain(attempts)
        .collect();
    found.members.retain(|member| active.contains(member));
    Ok(())
}

/// Returns those of the problems with these `ids` that a change may have affected.
pub fn problems_changed_since(
    mut ids: Vec<String>,
    reference: &str,
    course: &Course,
) -> Result<Vec<String>> {
    let changed = command::changed_paths(&course.root, reference)?;
    ids.retain(|id| touches_everything(&changed, course) || touches_problem(&changed, id, course));
    Ok(ids)
}

fn touches_everything(changed: &[PathBuf], course: &Course) -> bool {
    changed.contains(&nfc(&course.root).join(COURSE_SETTINGS))
        || changed.iter().any(|path| path.ends_with(TESTLIB))
}

fn nfc(path: &Path) -> PathBuf {
    names::of_path(path).into()
}

fn touches_problem(changed: &[PathBuf], id: &str, course: &Course) -> bool {
    let folders: Vec<_> = course
        .library
        .folders_of(id)
        .iter()
        .map(|folder| nfc(folder))
        .collect();
    let places: Vec<_> = course
        .library
        .places()
        .iter()
        .map(|place| nfc(place))
        .collect();
    // A folder that is gone may have defined or extended the problem, which only its name can tell.
    let was_its_folder = |path: &Path| {
        let name = names::of_file(path);
        let is_named = name
            .strip_prefix(&id.replace('/', "-"))
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        is_named && places.iter().any(|place| path.starts_with(place)) && !path.exists()
    };
    changed.iter().any(|path| {
        folders
            .iter()
            .any(|folder| path.starts_with(folder) || folder.starts_with(path))
            || path.ancestors().skip(1).any(was_its_folder)
    })
}

/// Returns whether a source names one of these files, as it would a header, a module or a class.
fn mentions(submission: &Submission, stems: &[&str]) -> bool {
    let is_helper = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && !["main", "solution"].contains(&word.to_lowercase().as_str())
    };
    submission.source.folder.files.values().any(|content| {
        let source = text_file::read(content).unwrap_or_default();
        text::identifiers(&source).any(|word| stems.contains(&word) && is_helper(word))
    })
}
