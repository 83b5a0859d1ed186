//! Reads a course's settings and problems from disk into valid values. It runs nothing.

mod assignment;
pub mod expectation;
pub mod folder;
pub mod formats;
mod groups;
mod hint;
pub mod language;
mod languages;
pub mod layout;
mod library;
mod problem;
mod rules;
pub mod settings;
mod source;
mod test;
mod toml_file;

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Faults, Result};
pub use assignment::{Assignment, Exception, Weighted};
pub use expectation::{Expected, Solution};
pub use folder::Folder;
pub use groups::{Acceptance, Aggregate, Group, Part};
pub use hint::Hint;
pub use languages::Languages;
pub use layout::{find_root, repository_top};
pub use library::Library;
pub use problem::{HARD, Problem};
pub use rules::*;
use settings::Settings;
pub use source::{LARGEST_EXECUTABLE, LARGEST_SOURCE, LIBRARIES, Source, Start};
pub use test::*;

/// Everything that a command starts from.
pub struct Course {
    pub root: PathBuf,
    pub settings: Settings,
    pub languages: Languages,
    pub library: Library,
    /// Files that look meant for us, and are not used.
    pub warnings: Faults,
}

impl Course {
    /// Opens the course that `here` lies in. The problems in `named_problems` come before its own.
    pub fn open(here: &Path, named_problems: &[PathBuf]) -> Result<Self> {
        let root = find_root(here).to_owned();
        let (settings, languages) = Settings::read(&root).map_err(Error::Files)?;
        let mut warnings = Vec::from_iter(settings::misnamed(&root));
        let library = Library::open(&root, named_problems, &settings.problems, &mut warnings).map_err(Error::Files)?;
        Ok(Self { root, settings, languages, library, warnings })
    }

    pub fn load(&self, id: &str) -> Result<Problem, Faults> {
        self.library.load(id, &self.languages)
    }
}
