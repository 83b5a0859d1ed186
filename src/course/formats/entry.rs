//! A problem that has been found, and the choice of its loader.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::heading::Heading;
use super::saved_search::{LEETCODE, SavedFolder};
use super::{built_in, catalogue, kattis, native, packed_tests, polygon, saved, testlib};
use crate::cache::Key;
use crate::course::call::{ANY_FUNCTION, USUAL_FUNCTION};
use crate::course::folder::{Folder, list_folder};
use crate::course::languages::Languages;
use crate::course::layout::{INCLUDE, KOREAN_STATEMENT, PROBLEM_SETTINGS, STATEMENT};
use crate::course::problem::Problem;
use crate::course::toml_file;
use crate::error::Diagnostics;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Native,
    BuiltIn,
    Catalogue,
    Kattis,
    Polygon,
    /// A browser extension saved it, perhaps for several people.
    Saved,
}

/// A problem that is found, but not yet loaded.
#[derive(Clone)]
pub struct Entry {
    pub id: String,
    pub titles: Vec<String>,
    pub path: PathBuf,
    /// Whether it only adds to another problem of its id.
    pub extends: bool,
    /// The function that it calls, if its solutions are functions and not whole programs.
    pub call: Option<String>,
    format: Format,
    /// The folder that its links may not leave.
    within: PathBuf,
    /// All of its folders, if it is a saved problem.
    copies: Vec<SavedFolder>,
}

impl Entry {
    pub(super) fn at(path: &Path, format: Format, within: &Path) -> Self {
        let Heading {
            id,
            titles,
            extends,
            call,
        } = match format {
            Format::Native => native::heading(path, native::settings_in(path)),
            Format::BuiltIn => native::heading(path, built_in::settings(path)),
            Format::Catalogue => catalogue::heading(path),
            Format::Kattis => kattis::heading(path),
            Format::Polygon => polygon::heading(path),
            Format::Saved => Heading::default(),
        };
        Self {
            id,
            titles,
            path: path.to_owned(),
            extends,
            call,
            format,
            within: within.to_owned(),
            copies: Vec::new(),
        }
    }

    pub fn built_in() -> Vec<Self> {
        built_in::paths()
            .map(|path| Self::at(&path, Format::BuiltIn, &path))
            .collect()
    }

    pub fn in_catalogue(catalogue: &Catalogue, id: &str) -> Option<Self> {
        let (path, within) = catalogue.find(id)?;
        Some(Self {
            id: id.to_owned(),
            ..Self::at(&path, Format::Catalogue, within)
        })
    }

    pub fn saved(id: &str, copies: &[SavedFolder]) -> Option<Self> {
        let first = copies.first()?;
        let function = if id.starts_with(LEETCODE) {
            ANY_FUNCTION
        } else {
            USUAL_FUNCTION
        };
        Some(Self {
            id: id.to_owned(),
            titles: first.titles.clone(),
            call: Some(function.to_owned()),
            copies: copies.to_vec(),
            ..Self::at(&first.path, Format::Saved, &first.path)
        })
    }

    pub fn is_saved(&self) -> bool {
        self.format == Format::Saved
    }

    /// Returns whether it is a catalogue's problem, and has no solution that is known to be right.
    pub fn lacks_reference(&self) -> bool {
        self.format == Format::Catalogue && !catalogue::has_reference(&self.path)
    }

    /// Returns whether it belongs to somebody else's collection, and so cannot be fixed here.
    pub fn is_third_party(&self) -> bool {
        matches!(self.format, Format::Catalogue | Format::Saved)
    }

    pub fn is_built_in(&self) -> bool {
        self.format == Format::BuiltIn
    }

    /// Returns whether the problem adds files to each submission.
    pub fn includes_files(&self) -> bool {
        matches!(self.format, Format::Kattis | Format::Native)
            && list_folder(&self.path.join(INCLUDE)).any(|entry| entry.path().is_dir())
    }

    pub fn folder(&self) -> Result<Folder, Diagnostics> {
        if self.format == Format::BuiltIn {
            return Ok(built_in::folder(&self.path));
        }
        let mut folder = Folder::read(&self.path, &self.within)?;
        testlib::add_nearest_header(&mut folder, &self.path);
        Ok(folder)
    }

    /// Returns a key that covers all of its files that a verdict can depend on. The statement and the
    /// comments in its settings are not among those.
    pub fn fingerprint(&self) -> Option<Key> {
        if self.is_saved() {
            return saved::fingerprint(&self.copies);
        }
        let mut folder = self.folder().ok()?;
        folder.files.remove(STATEMENT);
        folder.files.remove(KOREAN_STATEMENT);
        if let Some(settings) = folder.files.get_mut(PROBLEM_SETTINGS)
            && let Some(values) = toml_file::values(settings)
        {
            *settings = values.to_string().into();
        }
        folder.key().ok()
    }

    pub fn load(&self, languages: &Languages) -> Result<Problem, Diagnostics> {
        let folder = || self.folder_with_packed_tests().map(Arc::new);
        let problem = match self.format {
            Format::Native => native::load(&folder()?, languages)?,
            Format::BuiltIn => built_in::read_only(native::load(&folder()?, languages)?),
            Format::Catalogue => catalogue::load(&folder()?, languages)?,
            Format::Kattis => kattis::load(&folder()?, languages)?,
            Format::Polygon => polygon::load(folder()?.as_ref(), languages)?,
            Format::Saved => saved::load(&self.copies, languages)?,
        };
        Ok(Problem {
            id: self.id.clone(),
            folder: self.path.clone(),
            ..problem
        })
    }

    /// Applies this extension to `problem`, which was loaded from the entry `base`.
    pub fn extend(
        &self,
        problem: Problem,
        base: &Self,
        languages: &Languages,
    ) -> Result<Problem, Diagnostics> {
        let mut folder = self.folder_with_packed_tests()?;
        testlib::add_nearest_header(&mut folder, &base.path);
        native::extend(problem, &Arc::new(folder), languages)
    }

    fn folder_with_packed_tests(&self) -> Result<Folder, Diagnostics> {
        let mut folder = self.folder()?;
        if self.format == Format::Native {
            packed_tests::open(&mut folder).map_err(|fault| vec![fault])?;
        }
        Ok(folder)
    }
}
