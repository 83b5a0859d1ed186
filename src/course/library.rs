//! Finds problems by id, across the places where they may be.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::formats;
use super::formats::{Catalogue, Entry, FoundProblems};
use super::languages::Languages;
use super::layout::PROBLEMS;
use super::problem::Problem;
use crate::cache::Key;
use crate::error::{Diagnostic, Diagnostics, Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::threads::memo::Memo;

/// The problems of one place.
struct Collection {
    /// The entries for each id. More than one is a fault.
    listed: BTreeMap<String, Vec<Entry>>,
    catalogues: Vec<Catalogue>,
}

#[derive(Default)]
pub struct Library {
    /// The folders that were searched.
    places: Vec<PathBuf>,
    /// The places in order of precedence, and last the built-in problems.
    collections: Vec<Collection>,
    extensions: Vec<Entry>,
    /// The ids that the root's `problems/` defines or extends.
    own: Vec<String>,
    own_place: Option<PathBuf>,
    looked_up: Memo<String, Vec<Entry>>,
    titles: OnceLock<Vec<(String, String)>>,
}

impl Library {
    /// Searches the `named` folders, the root's own, and the `listed` ones, and adds to `warnings`.
    pub fn open(
        root: &Path,
        named: &[PathBuf],
        listed: &[PathBuf],
        warnings: &mut Diagnostics,
    ) -> Result<Self, Diagnostics> {
        let own_place = root
            .join(PROBLEMS)
            .canonicalize()
            .ok()
            .filter(|place| place.is_dir());
        let mut faults = Vec::new();
        let mut existing = |path: PathBuf, missing: fn() -> Message| {
            let place = path.canonicalize().ok().filter(|place| place.is_dir());
            if place.is_none() {
                let why = if path.is_file() {
                    message::packed_problem()
                } else {
                    missing()
                };
                faults.push(Diagnostic::new(path, why));
            }
            place
        };
        let mut places = Vec::new();
        places.extend(
            named
                .iter()
                .filter_map(|path| existing(path.clone(), message::no_named_problems)),
        );
        places.extend(own_place.clone());
        places.extend(
            listed
                .iter()
                .filter_map(|path| existing(path.clone(), message::no_listed_problems)),
        );
        if !faults.is_empty() {
            return Err(faults);
        }

        let mut library = Self::default();
        for place in &places {
            let FoundProblems {
                entries,
                catalogues,
                warnings: found,
                ..
            } = formats::find(place);
            if Some(place) == own_place.as_ref() {
                library.own = entries
                    .iter()
                    .filter(|entry| !entry.is_third_party())
                    .map(|entry| entry.id.clone())
                    .collect();
            }
            warnings.extend(found);
            library.add(entries, catalogues);
        }
        library.add(Entry::built_in(), Vec::new());
        library.own.sort_by(|a, b| names::natural(a, b));
        library.own.dedup();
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

    /// Returns the first collection's entries for an id, except that a built-in problem outranks a catalogue's.
    fn entries(&self, id: &str) -> Vec<Entry> {
        self.looked_up.get(id.to_owned(), || {
            let is_built_in = self
                .collections
                .last()
                .is_some_and(|collection| collection.listed.contains_key(id));
            let mut found = self.collections.iter().filter_map(|collection| {
                let catalogued = || {
                    Some(vec![
                        collection
                            .catalogues
                            .iter()
                            .find_map(|catalogue| Entry::in_catalogue(catalogue, id))?,
                    ])
                };
                collection.listed.get(id).cloned().or_else(catalogued)
            });
            found
                .find(|entries| !is_built_in || !entries[0].is_third_party())
                .unwrap_or_default()
        })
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
        &self.own
    }

    pub fn has(&self, id: &str) -> bool {
        !self.entries(id).is_empty()
    }

    /// Returns whether the problem adds files to each submission, among which may be the one with `main`.
    pub fn includes_files(&self, id: &str) -> bool {
        self.parts_of(id).iter().any(Entry::includes_files)
    }

    /// Returns the function that the problem calls, where its solutions are no whole programs.
    pub fn call_of(&self, id: &str) -> Option<String> {
        self.parts_of(id)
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

    /// Returns the course's own problems, each with the path of its folder within the place that holds it.
    pub fn own_places(&self) -> impl Iterator<Item = (&str, String)> {
        self.listed()
            .filter(|entry| self.is_own(&entry.id))
            .map(|entry| {
                let place = self
                    .places
                    .iter()
                    .find(|place| entry.path.starts_with(place));
                (
                    entry.id.as_str(),
                    names::shown(&entry.path, place.unwrap_or(&entry.path)),
                )
            })
    }

    /// Returns whether the problem lies in a catalogue, and so cannot be mended in place.
    pub fn is_third_party(&self, id: &str) -> bool {
        self.entries(id).first().is_some_and(Entry::is_third_party)
    }

    fn parts_of(&self, id: &str) -> Vec<Entry> {
        self.entries(id)
            .into_iter()
            .chain(
                self.extensions
                    .iter()
                    .filter(|entry| entry.id == id)
                    .cloned(),
            )
            .collect()
    }

    /// Returns every folder that has a say in a problem.
    pub fn folders_of(&self, id: &str) -> Vec<PathBuf> {
        self.parts_of(id)
            .into_iter()
            .map(|entry| entry.path)
            .collect()
    }

    /// Returns a key that tells one version of a problem from another, wherever each lies.
    pub fn fingerprint(&self, id: &str) -> Key {
        Key::of(
            &self
                .parts_of(id)
                .iter()
                .map(|entry| entry.folder().ok()?.key().ok())
                .collect::<Vec<_>>(),
        )
    }

    pub fn is_in_extension(&self, path: &Path) -> bool {
        self.extensions
            .iter()
            .any(|entry| path.starts_with(&entry.path))
    }

    /// Returns the titles that file names may use for a problem.
    pub fn titles(&self, id: &str) -> Vec<String> {
        self.parts_of(id)
            .into_iter()
            .flat_map(|entry| entry.titles)
            .collect()
    }

    /// Returns every id with each of its titles. The first call takes a while where there is a catalogue.
    pub fn all_titles(&self) -> &[(String, String)] {
        self.titles.get_or_init(|| {
            let listed = self.listed().flat_map(|entry| {
                entry
                    .titles
                    .iter()
                    .map(|title| (entry.id.clone(), title.clone()))
            });
            listed
                .chain(self.catalogues().flat_map(Catalogue::titles))
                .collect()
        })
    }

    /// Returns whether `folder` is a problem's own, or a catalogue.
    pub fn is_problem_folder(&self, folder: &Path) -> bool {
        self.places.iter().any(|place| folder.starts_with(place))
            && (self
                .listed()
                .chain(&self.extensions)
                .any(|entry| entry.path == folder)
                || self.catalogues().any(|catalogue| catalogue.top == folder))
    }

    /// Returns the id that a user means by `typed`: the id itself, its folder's name or a title.
    pub fn resolve(&self, typed: &str) -> Result<String> {
        let typed = names::nfc(typed.trim().trim_end_matches('/'));
        if let Some(id) = [Some(typed.as_str()), typed.strip_prefix("boj/")]
            .into_iter()
            .flatten()
            .find(|id| self.has(id))
        {
            return Ok(id.to_owned());
        }
        if let Some(entry) = self
            .listed()
            .find(|entry| entry.path.ends_with(&typed) || entry.titles.contains(&typed))
        {
            return Ok(entry.id.clone());
        }
        Err(Error::Usage(
            match names::near_miss(&typed, self.listed_ids()) {
                Some(nearest) => message::mistyped_problem(&typed, nearest),
                None => message::unknown_problem_named(&typed),
            },
        ))
    }

    /// Returns a problem that is fit to be judged.
    pub fn load(&self, id: &str, languages: &Languages) -> Result<Problem, Diagnostics> {
        let mut problem = self.load_as_it_is(id, languages)?;
        formats::check(&mut problem)?;
        Ok(problem)
    }

    /// Returns a problem with all that extends it, though it may lack what judging needs.
    pub fn load_as_it_is(&self, id: &str, languages: &Languages) -> Result<Problem, Diagnostics> {
        let extensions = self.extensions.iter().filter(|entry| entry.id == id);
        let entries = self.entries(id);
        let base = match &entries[..] {
            [entry] => entry,
            [first, others @ ..] => {
                let why = message::same_id(id, names::of_file(&first.path));
                return Err(others
                    .iter()
                    .map(|other| Diagnostic::new(&other.path, why.clone()))
                    .collect());
            }
            [] => {
                return Err(extensions
                    .map(|entry| Diagnostic::new(&entry.path, message::extends_nothing(id)))
                    .collect());
            }
        };
        let mut problem = base.load(languages)?;
        for entry in extensions {
            let tests_folder = problem.tests_folder.clone();
            problem = entry.extend(problem, base, languages)?;
            if !self.is_in_own_place(&entry.path) {
                problem.tests_folder = tests_folder;
            }
        }
        formats::lend_own_header(&mut problem, languages);
        formats::add_empty_input(&mut problem);
        Ok(problem)
    }

    /// Returns whether a path lies under the root's `problems/`.
    pub fn is_in_own_place(&self, path: &Path) -> bool {
        self.own_place
            .as_ref()
            .is_some_and(|own| path.starts_with(own))
    }
}
