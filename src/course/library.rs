//! Finds problems by id, across the places where they may be.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::formats;
use super::formats::{Catalogue, Entry, SavedFolder, SavedFolders, is_saved_id, saved};
use super::languages::Languages;
use super::layout::repository_top;
use super::problem::Problem;
use super::source::Source;
use crate::cache::Key;
use crate::error::{Diagnostic, Diagnostics, Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::threads::memo::Memo;

/// The problems of one place.
struct Collection {
    /// The entries for each id. It is a mistake if an id has more than one.
    listed: BTreeMap<String, Vec<Entry>>,
    catalogues: Vec<Catalogue>,
}

impl Collection {
    fn entries(&self, id: &str) -> Option<Vec<Entry>> {
        if let Some(entries) = self.listed.get(id) {
            return Some(entries.clone());
        }
        let entry = self
            .catalogues
            .iter()
            .find_map(|catalogue| Entry::in_catalogue(catalogue, id))?;
        Some(vec![entry])
    }
}

#[derive(Default)]
pub struct Library {
    /// The folders that were searched.
    places: Vec<PathBuf>,
    /// The places in order of precedence, and last the built-in problems.
    collections: Vec<Collection>,
    extensions: Vec<Entry>,
    /// The ids that the root's `problems/` defines or extends.
    own_ids: Vec<String>,
    /// The root's `problems/`, if it exists.
    own_place: Option<PathBuf>,
    /// The tops of the course's own files. A catalogue in one of them is no public one.
    unpublished: Vec<PathBuf>,
    /// The course's root, if the folders that its members saved count as problems.
    course_root: Option<PathBuf>,
    saved: OnceLock<SavedFolders>,
    looked_up: Memo<String, Vec<Entry>>,
    titles: OnceLock<Vec<(String, String)>>,
}

impl Library {
    /// Searches the folders `named` on the command line, then the course's `own`, and then those
    /// `listed` in the settings. Adds to `warnings`.
    pub fn open(
        own: &Path,
        named: &[PathBuf],
        listed: &[PathBuf],
        warnings: &mut Diagnostics,
    ) -> Result<Self, Diagnostics> {
        let own_place = real_folder(own);
        let mut faults = Vec::new();
        let mut places = existing_folders(named, message::no_named_problems, &mut faults);
        if let Some(place) = &own_place {
            places.push(place.clone());
        }
        places.extend(existing_folders(
            listed,
            message::no_listed_problems,
            &mut faults,
        ));
        if !faults.is_empty() {
            return Err(faults);
        }

        let mut library = Self::default();
        for place in &places {
            let found = formats::find(place);
            if Some(place) == own_place.as_ref() {
                library.own_ids = found
                    .entries
                    .iter()
                    .filter(|entry| !entry.is_third_party())
                    .map(|entry| entry.id.clone())
                    .collect();
            }
            warnings.extend(found.warnings);
            library.add(found.entries, found.catalogues);
        }
        library.add(Entry::built_in(), Vec::new());

        library.own_ids.sort_by(|a, b| names::natural(a, b));
        library.own_ids.dedup();
        Ok(Self {
            places,
            own_place,
            ..library
        })
    }

    fn add(&mut self, entries: Vec<Entry>, catalogues: Vec<Catalogue>) {
        let mut listed: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            if !entry.extends {
                listed.entry(entry.id.clone()).or_default().push(entry);
            } else if !self.extensions.iter().any(|known| known.path == entry.path) {
                self.extensions.push(entry);
            }
        }
        self.collections.push(Collection { listed, catalogues });
    }

    /// Returns the entries for an id in the first collection that has any, except that a built-in
    /// problem comes before a catalogue's. A saved problem comes last.
    fn entries(&self, id: &str) -> Vec<Entry> {
        self.looked_up.get(id.to_owned(), || {
            let is_built_in = self
                .collections
                .last()
                .is_some_and(|collection| collection.listed.contains_key(id));
            self.collections
                .iter()
                .filter_map(|collection| collection.entries(id))
                .find(|entries| !is_built_in || !entries[0].is_third_party())
                .unwrap_or_else(|| Vec::from_iter(self.saved_entry(id)))
        })
    }

    pub fn look_for_saved_folders_in(&mut self, course_root: &Path) {
        self.course_root = Some(course_root.to_owned());
        self.saved.take();
        self.looked_up = Memo::default();
    }

    /// Returns the folders that a browser extension saved. They are searched for when first needed.
    pub fn saved(&self) -> &SavedFolders {
        self.saved
            .get_or_init(|| SavedFolders::find(&self.places, self.course_root.as_deref()))
    }

    fn saved_entry(&self, id: &str) -> Option<Entry> {
        if !is_saved_id(id) {
            return None;
        }
        Entry::saved(id, self.saved().by_id.get(id)?)
    }

    /// Returns the saved folders whose solutions stand in for the reference that a catalogue lacks.
    fn lenders_of_references(&self, id: &str) -> &[SavedFolder] {
        if !self.entries(id).first().is_some_and(Entry::lacks_reference) {
            return &[];
        }
        self.saved().by_id.get(id).map_or(&[], Vec::as_slice)
    }

    fn listed(&self) -> impl Iterator<Item = &Entry> {
        self.collections
            .iter()
            .flat_map(|collection| collection.listed.values().flatten())
    }

    /// Returns the ids of all problems but a whole catalogue's.
    pub fn listed_ids(&self) -> impl Iterator<Item = &str> {
        self.listed().map(|entry| entry.id.as_str())
    }

    fn catalogues(&self) -> impl Iterator<Item = &Catalogue> {
        self.collections
            .iter()
            .flat_map(|collection| &collection.catalogues)
    }

    pub fn has_catalogue(&self) -> bool {
        self.catalogues().next().is_some()
    }

    pub fn places(&self) -> &[PathBuf] {
        &self.places
    }

    pub fn own_ids(&self) -> &[String] {
        &self.own_ids
    }

    pub fn has(&self, id: &str) -> bool {
        !self.entries(id).is_empty()
    }

    /// Returns whether the problem adds files to each submission. One of them may have the `main`.
    pub fn includes_files(&self, id: &str) -> bool {
        self.entries_with_extensions(id)
            .iter()
            .any(Entry::includes_files)
    }

    /// Returns the function that the problem calls, if its solutions are functions.
    pub fn call_of(&self, id: &str) -> Option<String> {
        self.entries_with_extensions(id)
            .into_iter()
            .rev()
            .find_map(|entry| entry.call)
    }

    /// Returns whether the problem is the course's, and neither built in nor a catalogue's.
    pub fn is_own(&self, id: &str) -> bool {
        self.entries(id)
            .first()
            .is_some_and(|entry| !entry.is_third_party() && !entry.is_built_in())
    }

    pub fn is_built_in(&self, id: &str) -> bool {
        self.entries(id).first().is_some_and(Entry::is_built_in)
    }

    /// Returns the ids of the course's own problems, each with the path of its folder from the
    /// place that holds it.
    pub fn own_places(&self) -> impl Iterator<Item = (&str, String)> {
        let own_entries = self.listed().filter(|entry| self.is_own(&entry.id));
        own_entries.map(|entry| {
            let path = &entry.path;
            let place = self.places.iter().find(|place| path.starts_with(place));
            (entry.id.as_str(), names::shown(path, place.unwrap_or(path)))
        })
    }

    /// Returns whether the problem lies in a catalogue, and so cannot be fixed in place.
    pub fn is_third_party(&self, id: &str) -> bool {
        self.entries(id).first().is_some_and(Entry::is_third_party)
    }

    fn extensions_of(&self, id: &str) -> impl Iterator<Item = &Entry> {
        self.extensions.iter().filter(move |entry| entry.id == id)
    }

    fn entries_with_extensions(&self, id: &str) -> Vec<Entry> {
        let mut entries = self.entries(id);
        entries.extend(self.extensions_of(id).cloned());
        entries
    }

    /// Returns the folder of a problem, and those that add to it.
    pub fn folders_of(&self, id: &str) -> Vec<PathBuf> {
        let entries = self.entries_with_extensions(id).into_iter();
        let lenders = self.lenders_of_references(id).iter();
        entries
            .map(|entry| entry.path)
            .chain(lenders.map(|folder| folder.path.clone()))
            .collect()
    }

    /// Returns a key that tells one version of a problem from another, wherever each lies.
    pub fn fingerprint(&self, id: &str) -> Key {
        let folder_keys: Vec<_> = self
            .entries_with_extensions(id)
            .iter()
            .map(Entry::fingerprint)
            .collect();
        Key::of(&(
            folder_keys,
            saved::fingerprint(self.lenders_of_references(id)),
        ))
    }

    pub fn is_in_extension(&self, path: &Path) -> bool {
        self.extensions
            .iter()
            .any(|entry| path.starts_with(&entry.path))
    }

    /// Returns the titles that file names may use for a problem.
    pub fn titles(&self, id: &str) -> Vec<String> {
        self.entries_with_extensions(id)
            .into_iter()
            .flat_map(|entry| entry.titles)
            .collect()
    }

    /// Returns every id with each of its titles. With a catalogue, the first call takes a while.
    pub fn all_titles(&self) -> &[(String, String)] {
        self.titles.get_or_init(|| {
            let mut titles = Vec::new();
            for entry in self.listed() {
                for title in &entry.titles {
                    titles.push((entry.id.clone(), title.clone()));
                }
            }
            titles.extend(self.catalogues().flat_map(Catalogue::titles));
            titles
        })
    }

    /// Returns whether `folder` is that of a problem or of a catalogue.
    pub fn is_problem_folder(&self, folder: &Path) -> bool {
        if !self.places.iter().any(|place| folder.starts_with(place)) {
            return false;
        }
        let mut entries = self.listed().chain(&self.extensions);
        entries.any(|entry| entry.path == folder)
            || self.catalogues().any(|catalogue| catalogue.top == folder)
    }

    /// Returns the id that a user means by `typed`: the id itself, its folder's name or a title.
    pub fn resolve(&self, typed: &str) -> Result<String> {
        let typed = names::nfc(typed.trim().trim_end_matches('/'));
        if self.has(&typed) {
            return Ok(typed);
        }
        if let Some(id) = typed.strip_prefix("boj/")
            && self.has(id)
        {
            return Ok(id.to_owned());
        }
        for entry in self.listed() {
            if entry.path.ends_with(&typed) || entry.titles.contains(&typed) {
                return Ok(entry.id.clone());
            }
        }
        let is_meant = |(id, folders): &(&String, &Vec<SavedFolder>)| {
            let has_title = |title: &String| names::letters_of(title) == names::letters_of(&typed);
            is_saved_id(id)
                && (names::file_name(id) == typed || folders[0].titles.iter().any(has_title))
        };
        if let [(id, _)] = self
            .saved()
            .by_id
            .iter()
            .filter(is_meant)
            .collect::<Vec<_>>()[..]
        {
            return Ok(id.clone());
        }

        let why = match names::near_miss(&typed, self.listed_ids()) {
            Some(nearest) => message::mistyped_problem(&typed, nearest),
            None => message::unknown_problem_named(&typed),
        };
        Err(Error::Usage(why))
    }

    /// Returns a problem that has all that judging needs.
    pub fn load(&self, id: &str, languages: &Languages) -> Result<Problem, Diagnostics> {
        let mut problem = self.load_as_it_is(id, languages)?;
        formats::check(&mut problem)?;
        Ok(problem)
    }

    /// Returns a problem with all that extends it, though it may lack what judging needs.
    pub fn load_as_it_is(&self, id: &str, languages: &Languages) -> Result<Problem, Diagnostics> {
        let base = self.only_entry(id)?;
        let mut problem = base.load(languages)?;
        for extension in self.extensions_of(id) {
            let tests_folder = problem.tests_folder.clone();
            problem = extension.extend(problem, &base, languages)?;
            // New tests are saved in an extension only if that is the course's own.
            if !self.is_in_own_place(&extension.path) {
                problem.tests_folder = tests_folder;
            }
        }

        if problem.references.is_empty() {
            saved::add_references(&mut problem, self.lenders_of_references(id), languages);
        }

        let is_extended = |source: &Source| self.is_in_extension(&source.path());
        problem.is_published =
            (base.is_built_in() || base.is_saved() || self.is_public_catalogue(&base))
                && !problem.generators.iter().any(is_extended);

        formats::add_own_header(&mut problem, languages);
        formats::add_bounds(&mut problem)?;
        formats::add_empty_input(&mut problem);
        Ok(problem)
    }

    /// Says that the problems in the repository or the folder `top` are the course's own.
    pub fn keep_unpublished(&mut self, top: &Path) {
        self.unpublished.push(top.to_owned());
    }

    fn is_public_catalogue(&self, entry: &Entry) -> bool {
        // A clone or a submodule inside the course is somebody else's repository.
        let is_own = |top: &PathBuf| {
            entry.path.starts_with(top)
                && repository_top(&entry.path).is_none_or(|own| top.starts_with(own))
        };
        entry.is_third_party() && !self.unpublished.iter().any(is_own)
    }

    /// Returns the one entry that defines a problem. It is a mistake if there are none or several.
    fn only_entry(&self, id: &str) -> Result<Entry, Diagnostics> {
        match &self.entries(id)[..] {
            [entry] => Ok(entry.clone()),
            [first, others @ ..] => {
                let why = message::same_id(id, names::of_file(&first.path));
                let fault = |other: &Entry| Diagnostic::new(&other.path, why.clone());
                Err(others.iter().map(fault).collect())
            }
            [] => {
                let why = message::extends_nothing(id);
                let fault = |extension: &Entry| Diagnostic::new(&extension.path, why.clone());
                Err(self.extensions_of(id).map(fault).collect())
            }
        }
    }

    /// Returns whether a path lies under the root's `problems/`.
    pub fn is_in_own_place(&self, path: &Path) -> bool {
        self.own_place
            .as_ref()
            .is_some_and(|place| path.starts_with(place))
    }
}

/// Resolves the links in `path`, if it leads to a folder.
fn real_folder(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().filter(|real| real.is_dir())
}

/// Returns the real paths of the folders among `paths`, and adds a fault for each other path.
fn existing_folders(
    paths: &[PathBuf],
    if_missing: fn() -> Message,
    faults: &mut Diagnostics,
) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for path in paths {
        match real_folder(path) {
            Some(folder) => folders.push(folder),
            None if path.is_file() => faults.push(Diagnostic::new(path, message::packed_problem())),
            None => faults.push(Diagnostic::new(path, if_missing())),
        }
    }
    folders
}
