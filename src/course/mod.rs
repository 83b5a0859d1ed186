//! Reads a course's settings and problems from disk into valid values. It runs nothing.

mod assignment;
mod call;
mod exception;
mod exception_sheet;
mod exception_tables;
pub mod expectation;
pub mod folder;
pub mod formats;
mod groups;
pub mod handout_list;
mod hint;
pub mod language;
mod languages;
pub mod layout;
mod library;
mod origin;
mod problem;
mod rules;
pub mod settings;
mod source;
mod test;
pub mod toml_file;
mod word_rules;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use assignment::{Assignment, ScoringRule, Weighted};
pub use call::{ANY_FUNCTION, Call, FUNCTION_MEMORY, FUNCTION_TIME, USUAL_FUNCTION};
pub use exception::{Exception, comparable_path};
pub use expectation::{Expected, Solution};
pub use folder::Folder;
pub use formats::blank_problem;
pub use groups::{Acceptance, Aggregate, Group, Part};
pub use hint::Hint;
pub use languages::Languages;
pub use layout::{find_root, repository_top};
pub use library::Library;
pub use origin::{Origin, Remote, folder_of_problems};
pub use problem::{AnswerSource, GENERATED, HARD, Problem, StatedBounds};
pub use rules::*;
use settings::Settings;
pub use source::{
    LARGEST_EXECUTABLE, LARGEST_SOURCE, LIBRARIES, Source, Start, is_compiled, is_script,
};
pub use test::*;
pub use word_rules::{WordChoice, WordRules};

use crate::cache::Key;
use crate::error::{Diagnostic, Diagnostics, Error, Result};
use crate::message;
use crate::text::names;

/// Everything that a command starts from.
pub struct Course {
    pub root: PathBuf,
    pub settings: Settings,
    pub languages: Languages,
    pub library: Library,
    /// Files that look meant for us, and are not used.
    pub warnings: Diagnostics,
    /// The keys of inputs that are secret even where a problem has them as samples.
    pub secret_inputs: HashSet<Key>,
    /// The folders in the cache that hold problems from git.
    fetched: Vec<PathBuf>,
}

impl Course {
    /// Opens the course that `here` lies in. The problems in `named_problems` come before its own.
    ///
    /// `fetch` gets the root and a repository that the settings name, and returns the folder that
    /// holds the repository's files.
    pub fn open(
        here: &Path,
        named_problems: &[PathBuf],
        fetch: impl Fn(&Path, &Remote) -> Result<PathBuf>,
    ) -> Result<Self> {
        let root = find_root(here);
        let settings = Settings::read(root).map_err(Error::Files)?;
        Self::with_settings(root, settings, named_problems, Ok, fetch)
    }

    /// Opens the course at `root` with these settings. `locate` gets each folder of problems, and
    /// returns the one to read in its place.
    pub fn with_settings(
        root: &Path,
        (settings, languages): (Settings, Languages),
        named_problems: &[PathBuf],
        locate: impl Fn(PathBuf) -> Result<PathBuf>,
        fetch: impl Fn(&Path, &Remote) -> Result<PathBuf>,
    ) -> Result<Self> {
        let mut warnings = Vec::new();
        if let Some(warning) = settings::misnamed(root) {
            warnings.push(warning);
        }

        let mut listed = Vec::new();
        let mut fetched = Vec::new();
        for origin in &settings.problems {
            match origin {
                Origin::Folder(path) => listed.push(locate(folder_of_problems(root, path))?),
                Origin::Git(remote) => {
                    let folder = fetch(root, remote)?;
                    listed.push(folder.clone());
                    fetched.push(folder);
                }
            }
        }

        let own = locate(root.join(layout::PROBLEMS))?;
        let named = named_problems
            .iter()
            .cloned()
            .map(&locate)
            .collect::<Result<Vec<_>>>()?;
        let mut library =
            Library::open(&own, &named, &listed, &mut warnings).map_err(Error::Files)?;
        if layout::may_be_course(root) {
            library.look_for_saved_folders_in(root);
        }
        library.keep_unpublished(repository_top(root).unwrap_or(root));
        for entry in &settings.disputed_tests {
            if !names::folders_of(entry).any(|id| library.has(id)) {
                let why = message::disputed_test_of_no_problem(entry);
                warnings.push(Diagnostic::new(root.join(layout::COURSE_SETTINGS), why));
            }
        }
        Ok(Self {
            root: root.to_owned(),
            secret_inputs: HashSet::new(),
            settings,
            languages,
            library,
            warnings,
            fetched,
        })
    }

    pub fn load(&self, id: &str) -> Result<Problem, Diagnostics> {
        let mut problem = self.library.load(id, &self.languages)?;

        // Nothing may be written to a fetched copy: it would be lost, and the copy would no longer
        // match its revision. New tests go to the course's own extension instead, if there is one.
        let is_fetched = |path: &Path| self.fetched.iter().any(|folder| path.starts_with(folder));
        if problem.tests_folder.as_deref().is_some_and(is_fetched) {
            let extension = self
                .library
                .folders_of(id)
                .into_iter()
                .find(|path| self.library.is_in_own_place(path));
            problem.tests_folder = extension.map(|folder| folder.join(layout::TESTS));
        }
        for test in &mut problem.tests {
            if test.answer_path.as_deref().is_some_and(is_fetched) {
                test.answer_path = None;
            }
            let may_be_exposed =
                test.visibility == Visibility::Sample && !self.secret_inputs.is_empty();
            if may_be_exposed
                && test
                    .key_of_input_file()
                    .is_some_and(|key| self.secret_inputs.contains(&key))
            {
                test.visibility = Visibility::Secret;
            }
        }
        Ok(problem)
    }
}
