//! Narrows a grading to what a change can affect, for `--changed-since`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::base::Base;
use crate::course::Course;
use crate::discovery::{ClassFacts, Discovery, Selection, Submission, discover};
use crate::error::{Diagnostic, Result};
use crate::files::text_file;
use crate::git::change::stray_links;
use crate::gradebook::ChangeSummary;
use crate::source::project_top;
use crate::text::names;
use crate::{message, text};

/// What a change asks of a grading, beyond the usual verdicts.
pub struct ChangeScope {
    pub summary: ChangeSummary,
    /// The paths of the submissions whose own files have changed.
    pub changed_submissions: HashSet<String>,
    /// The changed submissions that the base takes for one of its problems, and the change does not.
    pub only_in_base: Vec<Submission>,
}

/// Keeps the submissions that have changed, and those whose problem or language has. Of the
/// `listed_problems` it keeps those that have changed.
pub fn keep_changed(
    found: &mut Discovery,
    listed_problems: &mut Vec<String>,
    selection: &Selection,
    base: &Base,
    course: &Course,
) -> Result<ChangeScope> {
    let files = ChangedFiles::of(base, course);
    let in_use = found
        .submissions
        .iter()
        .map(|submission| submission.problem.as_str());
    let mut scope = ChangeScope {
        summary: ChangeSummary {
            problems: base.changed_problems(course, in_use),
            settings: base.changed_settings.clone(),
        },
        changed_submissions: HashSet::new(),
        only_in_base: Vec::new(),
    };

    listed_problems.retain(|id| base.affects_problem(id, course));
    found.submissions.retain(|submission| {
        let is_changed = files.affect(submission);
        if is_changed {
            scope.changed_submissions.insert(submission.path.clone());
        }
        is_changed || base.may_judge_otherwise(submission, course)
    });
    found
        .skipped
        .retain(|file| file.named || files.include(&file.path));

    if !scope.summary.is_empty() || base.searches_whole_root {
        scope.only_in_base = evading_programs(found, selection, &files, base, course)?;
        let paths = scope
            .only_in_base
            .iter()
            .map(|submission| submission.path.clone());
        scope.changed_submissions.extend(paths);
    }

    for link in stray_links(&base.change.top) {
        if base.change.paths.contains(&link) {
            found
                .warnings
                .push(Diagnostic::new(link, message::stray_git_link()));
        }
    }

    // An empty row would say that the other members have not submitted.
    let active = found.members_with_work();
    found
        .people
        .retain(|person| active.contains(&person.member));
    Ok(scope)
}

/// Returns the changed programs that would escape the base's problem, because the change removes or
/// renames that, or has them searched for elsewhere.
fn evading_programs(
    found: &Discovery,
    selection: &Selection,
    files: &ChangedFiles,
    base: &Base,
    course: &Course,
) -> Result<Vec<Submission>> {
    // The base may not know a problem or a member that the flags name.
    let is_narrowed = !selection.problems.is_empty() || !selection.members.is_empty();
    let mut selection = Selection {
        problems: Vec::new(),
        members: Vec::new(),
        ..selection.clone()
    };
    if base.searches_whole_root && selection.paths.is_empty() {
        selection.paths.push(course.root.clone());
    }
    let problems: HashMap<&String, &String> = found
        .submissions
        .iter()
        .map(|submission| (&submission.path, &submission.problem))
        .collect();
    let is_skipped = |path: &String| found.skipped.iter().any(|file| file.path == *path);

    let mut programs = discover(&base.course, &selection, ClassFacts::default())?.submissions;
    programs.retain(|old| {
        let evades = match problems.get(&old.path) {
            Some(&problem) => *problem != old.problem && base.affects_problem(&old.problem, course),
            None => !is_narrowed || is_skipped(&old.path),
        };
        files.include(&old.path) && evades
    });
    Ok(programs)
}

/// The files that git says have changed, as reports show them.
struct ChangedFiles {
    all: HashSet<String>,
    /// Those of them that no longer exist.
    deleted: Vec<String>,
}

impl ChangedFiles {
    fn of(base: &Base, course: &Course) -> Self {
        let paths = &base.change.paths;
        let shown = |path: &PathBuf| names::shown(path, &course.root);
        Self {
            all: paths.iter().map(shown).collect(),
            deleted: paths
                .iter()
                .filter(|path| !path.exists())
                .map(shown)
                .collect(),
        }
    }

    /// Returns whether a file changed, or a submodule or an archive that holds it.
    fn include(&self, path: &str) -> bool {
        let mut ancestors = Path::new(path).ancestors().filter_map(Path::to_str);
        ancestors.any(|ancestor| self.all.contains(ancestor))
    }

    fn affect(&self, submission: &Submission) -> bool {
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
}

/// Returns whether a file with this stem could be imported. Every program says `main` or `Solution`.
fn may_be_imported(stem: &str) -> bool {
    stem.starts_with(char::is_alphabetic)
        && !["main", "solution"].contains(&stem.to_lowercase().as_str())
}
