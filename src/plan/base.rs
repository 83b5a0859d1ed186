//! The course as it was before a change, for `--changed-since`.
//!
//! A change may edit the very tests and settings that judge it. So the base's files are checked out
//! into a scratch folder, and opened as a second course beside the members' present work.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::checkout::Checkout;
use crate::cache::{Cache, Key};
use crate::course::layout::{COURSE_SETTINGS, SUBMISSIONS};
use crate::course::settings::Settings;
use crate::course::{
    Course, Languages, Origin, Problem, Remote, Test, Visibility, folder_of_problems, toml_file,
};
use crate::discovery::Submission;
use crate::error::{Error, Result};
use crate::git::change::GitChange;
use crate::message;
use crate::text::names;
use crate::threads::memo::Memo;

pub struct Base {
    /// The base's settings and problems, under the present course's root.
    pub course: Course,
    /// The same under the base's own root, where the members' programs are as they were.
    pub with_old_work: Course,
    pub change: GitChange,
    /// The keys of `banrye.toml` whose values the change has altered.
    pub changed_settings: Vec<String>,
    /// Whether the change adds `submissions/`, and so hides the programs that lie elsewhere.
    pub searches_whole_root: bool,
    changed_languages: HashSet<String>,
    changed_problems: Memo<String, bool>,
    affected_problems: Memo<String, bool>,
    voted_problems: Memo<String, bool>,
    _checkout: TempDir,
}

impl Base {
    /// Opens `present` as it was at its merge base with `reference`. The other arguments are those
    /// that [`Course::open`] was given.
    pub fn open(
        reference: &str,
        present: &Course,
        named_problems: &[PathBuf],
        fetch: impl Fn(&Path, &Remote) -> Result<PathBuf>,
    ) -> Result<Self> {
        let root = &present.root;
        let change = GitChange::since(reference, root)?;
        let folder = Cache::open()?.scratch_folder()?;
        change.check_out_base(folder.path())?;
        let checkout = Checkout {
            change: &change,
            folder: folder.path(),
        };
        let old_root = checkout
            .copy_of(root)
            .expect("the root lies in its repository");

        let open_course = || -> Result<Course> {
            // The change may be the one that corrects a mistake in the settings.
            let (mut settings, mut languages, _mistakes) = Settings::read_what_is_valid(&old_root);
            settings.problems.retain(|origin| match origin {
                Origin::Folder(path) => [&old_root, root]
                    .iter()
                    .any(|root| folder_of_problems(root, path).is_dir()),
                Origin::Git(_) => true,
            });
            languages.add_missing(&present.languages);
            let locate = |place| checkout.place(place);
            let mut course =
                Course::with_settings(root, (settings, languages), named_problems, locate, &fetch)
                    .map_err(blame_on_base)?;
            course.library.keep_unpublished(folder.path());
            course.library.look_for_saved_folders_in(&old_root);
            Ok(course)
        };
        let course = open_course()?;
        let mut with_old_work = open_course()?;
        with_old_work.root.clone_from(&old_root);

        let (_, old_languages, _) = Settings::read_what_is_valid(&old_root);
        let changed_languages = changed_languages(&old_languages, &present.languages);
        Ok(Self {
            course,
            with_old_work,
            changed_settings: changed_keys(&old_root, root),
            searches_whole_root: root.join(SUBMISSIONS).is_dir()
                && !old_root.join(SUBMISSIONS).is_dir(),
            change,
            changed_languages,
            changed_problems: Memo::default(),
            affected_problems: Memo::default(),
            voted_problems: Memo::default(),
            _checkout: folder,
        })
    }

    /// Returns whether the change has altered anything of a problem that a verdict can depend on.
    fn has_other_problem(&self, id: &str, present: &Course) -> bool {
        self.changed_problems.get(id.to_owned(), || {
            let old = &self.course.library;
            let new = &present.library;
            let has_other_files = old.folders_of(id) != new.folders_of(id)
                && old.fingerprint(id) != new.fingerprint(id);
            has_other_files || disputed_tests(id, &self.course) != disputed_tests(id, present)
        })
    }

    /// Returns whether the change has altered a problem, or the language of one of its programs.
    pub fn affects_problem(&self, id: &str, present: &Course) -> bool {
        self.affected_problems.get(id.to_owned(), || {
            let uses_changed_language = || {
                let problem = present.load(id);
                problem.is_ok_and(|problem| {
                    problem
                        .programs()
                        .any(|source| self.changed_languages.contains(&source.language))
                })
            };
            self.has_other_problem(id, present)
                || (!self.changed_languages.is_empty() && uses_changed_language())
        })
    }

    /// Returns whether the base could give a submission another verdict.
    pub fn may_judge_otherwise(&self, submission: &Submission, present: &Course) -> bool {
        self.changed_languages.contains(&submission.source.language)
            || self.affects_problem(&submission.problem, present)
    }

    /// Returns whether the members' programs give a problem's answers in the base. Then any change
    /// to one of them is a change to the tests.
    pub fn is_voted(&self, id: &str) -> bool {
        self.voted_problems.get(id.to_owned(), || {
            self.course
                .load(id)
                .is_ok_and(|problem| problem.needs_vote())
        })
    }

    /// Returns the ids of the problems that the change has added, altered or removed. Of a whole
    /// catalogue, only those among `in_use` are compared.
    pub fn changed_problems<'a>(
        &'a self,
        present: &'a Course,
        in_use: impl Iterator<Item = &'a str>,
    ) -> Vec<String> {
        let mut ids: BTreeSet<&str> = in_use.collect();
        for library in [&self.course.library, &present.library] {
            ids.extend(library.listed_ids());
            ids.extend(library.own_ids().iter().map(String::as_str));
        }
        // No submission is found for a saved problem whose folder the change has removed.
        let saved = self.course.library.saved().by_id.keys();
        ids.extend(
            saved
                .filter(|id| !present.library.has(id))
                .map(String::as_str),
        );

        let changed = ids
            .into_iter()
            .filter(|id| self.has_other_problem(id, present));
        let mut changed: Vec<String> = changed.map(str::to_owned).collect();
        changed.sort_by(|a, b| names::natural(a, b));
        changed
    }

    /// Returns the keys of the inputs that are secret in the base, and that the change may have made
    /// into samples.
    pub fn secret_inputs(&self, present: &Course) -> HashSet<Key> {
        let mut inputs = HashSet::new();
        for id in self.changed_problems(present, std::iter::empty()) {
            if let Ok(problem) = self.course.load(&id) {
                inputs.extend(
                    &inputs_of(&problem, Visibility::Secret)
                        - &inputs_of(&problem, Visibility::Sample),
                );
            }
        }
        inputs
    }
}

/// Returns the languages whose rows differ. One that may fall back to such a language is among them,
/// and a fallback is of the same family.
fn changed_languages(old: &Languages, new: &Languages) -> HashSet<String> {
    let mut changed = HashSet::new();
    for language in new.all() {
        let old_row = old.named(&language.name).map(|old| Key::of(&**old));
        if old_row != Some(Key::of(&**language)) {
            let relatives = new
                .all()
                .iter()
                .filter(|other| other.family == language.family);
            changed.extend(relatives.map(|relative| relative.name.clone()));
        }
    }
    changed
}

/// Says that a mistake is the base's, since the files at hand may not show it.
fn blame_on_base(error: Error) -> Error {
    let Error::Files(mut faults) = error else {
        return error;
    };
    for fault in &mut faults {
        fault.why = message::base_cannot_be_opened(&fault.why);
    }
    Error::Files(faults)
}

fn inputs_of(problem: &Problem, visibility: Visibility) -> HashSet<Key> {
    let tests = problem
        .tests
        .iter()
        .filter(|test| test.visibility == visibility);
    tests.filter_map(Test::key_of_input_file).collect()
}

fn disputed_tests<'a>(id: &str, course: &'a Course) -> BTreeSet<&'a str> {
    let entries = course.settings.disputed_tests.iter();
    entries
        .filter_map(|entry| names::below(entry, id))
        .collect()
}

/// Returns the keys that differ between the settings in two folders. Comments and spacing do not count.
fn changed_keys(old_root: &Path, root: &Path) -> Vec<String> {
    let values_in =
        |folder: &Path| toml_file::values(&folder.join(COURSE_SETTINGS).into()).unwrap_or_default();
    let old = values_in(old_root);
    let new = values_in(root);
    let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    keys.into_iter()
        .filter(|&key| old.get(key) != new.get(key))
        .cloned()
        .collect()
}
