//! Narrows a grading to what a change may have affected, for `--changed-since`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::course::Course;
use crate::course::formats::TESTLIB;
use crate::course::layout::COURSE_SETTINGS;
use crate::discovery::{Discovery, Submission};
use crate::error::Result;
use crate::files::text_file;
use crate::git;
use crate::source::project_top;
use crate::text::{self, names};

/// Keeps the submissions that changed since `revision`, and those whose other files, problem or
/// settings did. Of the `listed_problems` it keeps those that changed.
pub fn keep_changed(
    found: &mut Discovery,
    listed_problems: &mut Vec<String>,
    revision: &str,
    course: &Course,
) -> Result<()> {
    let changes = Changes::since(revision, course)?;
    if changes.affect_everything() {
        return Ok(());
    }
    listed_problems.retain(|id| changes.affect_problem(id));

    let mut by_problem = HashMap::new();
    found.submissions.retain(|submission| {
        let id = &submission.problem;
        changes.affect_files_of(submission)
            || *by_problem
                .entry(id.clone())
                .or_insert_with(|| changes.affect_problem(id))
    });
    found
        .skipped
        .retain(|file| file.named || changes.include(&file.path));

    // An empty row would say that the other members have not submitted.
    let active = found.members_with_work();
    found
        .people
        .retain(|person| active.contains(&person.member));
    Ok(())
}

/// Returns those of the problems with these `ids` that a change since `revision` may have affected.
pub fn problems_changed_since(
    mut ids: Vec<String>,
    revision: &str,
    course: &Course,
) -> Result<Vec<String>> {
    let changes = Changes::since(revision, course)?;
    if !changes.affect_everything() {
        ids.retain(|id| changes.affect_problem(id));
    }
    Ok(ids)
}

/// The files that git says have changed.
struct Changes<'a> {
    course: &'a Course,
    absolute: Vec<PathBuf>,
    /// The same paths, as reports show them.
    relative: HashSet<String>,
    /// Those of them that no longer exist.
    deleted: Vec<String>,
}

impl<'a> Changes<'a> {
    fn since(revision: &str, course: &'a Course) -> Result<Self> {
        let absolute = git::command::changed_paths(&course.root, revision)?;
        let root = normalized(&course.root);
        let shown = |path: &PathBuf| names::shown(path, &root);
        let relative = absolute.iter().map(shown).collect();
        let deleted = absolute
            .iter()
            .filter(|path| !path.exists())
            .map(shown)
            .collect();
        Ok(Self {
            course,
            absolute,
            relative,
            deleted,
        })
    }

    fn affect_everything(&self) -> bool {
        let settings = normalized(&self.course.root).join(COURSE_SETTINGS);
        self.absolute
            .iter()
            .any(|path| *path == settings || path.ends_with(TESTLIB))
    }

    /// Returns whether a file changed, or a submodule or an archive that holds it.
    fn include(&self, path: &str) -> bool {
        let mut ancestors = Path::new(path).ancestors().filter_map(Path::to_str);
        ancestors.any(|ancestor| self.relative.contains(ancestor))
    }

    fn affect_files_of(&self, submission: &Submission) -> bool {
        self.include(&submission.path)
            || submission.files.iter().any(|path| self.include(path))
            || self.delete_import_of(submission)
    }

    /// Returns whether a submission names a deleted file nearby, as it would a header, a module or
    /// a class. Such a file is no longer among its parts, so only its name can tell.
    fn delete_import_of(&self, submission: &Submission) -> bool {
        let folder = &submission.source.folder;
        let project = project_top(folder.root.to_str().unwrap_or_default());
        let stems: Vec<&str> = self
            .deleted
            .iter()
            .filter(|path| names::is_within(path, project))
            .map(|path| names::split_ending(names::file_name(path)).0)
            .filter(|stem| may_be_imported(stem))
            .collect();
        if stems.is_empty() {
            return false;
        }
        folder.files.values().any(|content| {
            let code = text_file::read(content).unwrap_or_default();
            text::identifiers(&code).any(|word| stems.contains(&word))
        })
    }

    fn affect_problem(&self, id: &str) -> bool {
        let library = &self.course.library;
        let folders: Vec<_> = library
            .folders_of(id)
            .iter()
            .map(|folder| normalized(folder))
            .collect();
        let places: Vec<_> = library
            .places()
            .iter()
            .map(|place| normalized(place))
            .collect();
        // A deleted folder may have defined or extended the problem, which only its name can tell.
        let was_its_folder = |folder: &Path| {
            is_named_for(folder, id)
                && places.iter().any(|place| folder.starts_with(place))
                && !folder.exists()
        };

        self.absolute.iter().any(|path| {
            let overlaps = |folder: &PathBuf| path.starts_with(folder) || folder.starts_with(path);
            folders.iter().any(overlaps) || path.ancestors().skip(1).any(was_its_folder)
        })
    }
}

fn normalized(path: &Path) -> PathBuf {
    names::of_path(path).into()
}

/// Returns whether a file with this stem could be imported. Every program says `main` or `Solution`.
fn may_be_imported(stem: &str) -> bool {
    stem.starts_with(char::is_alphabetic)
        && !["main", "solution"].contains(&stem.to_lowercase().as_str())
}

/// Returns whether a folder's name starts with a problem's id, as `1000-sum` does with `1000`.
fn is_named_for(folder: &Path, id: &str) -> bool {
    let name = names::of_file(folder);
    name.strip_prefix(&id.replace('/', "-"))
        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}
