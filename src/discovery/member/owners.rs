//! Gives each file its owner. The first of these rules that applies decides:
//!
//! 1. The name that an LMS gave the file (`downloads.rs`).
//! 2. Its folder under `submissions/`, or a layout in the settings (`written.rs`).
//! 3. The people of the class whom its path mentions (`mentions.rs`). With no list, they are those
//!    whose student numbers the paths give (`numbered.rs`).
//! 4. With no list and no numbers, a guess: from the whole repository (`guess.rs`), or else from
//!    the entries of a hand-in (`named_entries.rs`).
//!
//! An exception overrules them all (`decisions.rs`). An archive counts as a folder throughout.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::guess::Guess;
use super::in_hand_ins;
use super::mentions::{Mentioned, PeopleSearch, without};
use super::ownership::{FileKind, FileToPlace, MemberRule, Ownership};
use super::written::WrittenNames;
use crate::class::{Class, MemberId, Person};
use crate::course::Course;
use crate::course::layout::COURSE_SETTINGS;
use crate::discovery::path_words::known_names::KnownNames;
use crate::discovery::scan::file::{FileLocation, HandInKind, by_argument, names_in};
use crate::error::{Error, Result};
use crate::text::names;

/// The programs and the folders of a whole tree, whether they are to be graded or not.
pub struct WholeTree<'t> {
    pub chosen_sources: Vec<&'t FileLocation>,
    pub other_sources: Vec<&'t FileLocation>,
    pub folders: &'t [FileLocation],
}

/// What the guess of a repository's layout has to go by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GuessSupport {
    /// It finds one member at most, which any folder's name would give.
    None,
    SeveralMembers,
    /// It finds several, and some of their programs lie outside the chosen paths.
    RestOfRepository,
}

pub struct Owners<'a> {
    pub class: Class,
    /// How the members were found, if neither a list nor a layout said how.
    pub guess: Option<Guess>,
    pub by_path: HashMap<String, Ownership>,
    written: WrittenNames,
    support: GuessSupport,
    known: &'a KnownNames,
}

impl<'a> Owners<'a> {
    /// `by_path` has the files of downloads, which are placed already.
    pub fn new(
        course: &Course,
        class: Class,
        by_path: HashMap<String, Ownership>,
        tree: &WholeTree,
        known: &'a KnownNames,
    ) -> Result<Self> {
        let layouts = &course.settings.layouts;
        let mut owners = Self {
            written: WrittenNames::new(layouts).map_err(|why| Error::file(COURSE_SETTINGS, why))?,
            class,
            guess: None,
            by_path,
            support: GuessSupport::None,
            known,
        };
        if layouts.is_empty() && !owners.class.has_list() {
            owners.guess_layout(course, tree);
        }
        Ok(owners)
    }

    fn guess_layout(&mut self, course: &Course, tree: &WholeTree) {
        let is_unplaced = |source: &&&FileLocation| source.member_folder().is_none();
        let sources = || {
            tree.chosen_sources
                .iter()
                .chain(&tree.other_sources)
                .filter(is_unplaced)
        };
        let paths: Vec<&str> = sources().map(|source| source.layout_path()).collect();
        let folders: Vec<&str> = tree.folders.iter().map(FileLocation::layout_path).collect();
        self.guess = Guess::of(&paths, &folders, &course.library);
        let Some(Ok(guessed)) = self.guess.as_ref().map(WrittenNames::guessed) else {
            return;
        };
        self.written = guessed;

        let name_of = |source: &&FileLocation| Some(self.find_written(source)?.0);
        let mut names = sources().filter_map(name_of);
        let first = names.next();
        if names.any(|name| Some(name) != first) {
            let mut others = tree.other_sources.iter().filter(is_unplaced);
            self.support = match others.find_map(name_of) {
                Some(_) => GuessSupport::RestOfRepository,
                None => GuessSupport::SeveralMembers,
            };
        }
    }

    /// Gives each of the files its owner, and adds those who are new to the class.
    pub fn place(&mut self, mut files: Vec<FileToPlace>, problem_count: usize) {
        files.retain(|file| !self.by_path.contains_key(&file.location.path));
        in_hand_ins::open_folders_of_classes(&mut files, &self.class, self.known);

        let is_settled = |file: &FileLocation| {
            let is_guessed = self.guess.is_some() && file.member_folder().is_none();
            !is_guessed && self.find_written(file).is_some()
        };
        let (mut handed_in, mut others): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| file.location.hand_in.is_some() && !is_settled(file.location));

        if let Some(placed) = in_hand_ins::by_mentions(&mut handed_in, &mut self.class, self.known)
        {
            self.by_path.extend(placed);
        } else {
            let by_argument = by_argument(handed_in, |file| file.argument);
            let (in_repository, hand_ins): (Vec<_>, Vec<_>) =
                by_argument.into_values().partition(|files| {
                    files
                        .iter()
                        .any(|file| self.is_in_repository(file.location))
                });
            for file in in_repository.into_iter().flatten() {
                file.location.hand_in = None;
                others.push(file);
            }
            let placed =
                in_hand_ins::by_entries(hand_ins, problem_count, &mut self.class, self.known);
            self.by_path.extend(placed);
        }
        self.place_by_written_names(&others);
    }

    /// Returns whether what looked like a hand-in is rather a part of a repository.
    fn is_in_repository(&self, file: &FileLocation) -> bool {
        match file.hand_in.as_ref().map(|hand_in| hand_in.kind) {
            None | Some(HandInKind::Loose) => true,
            Some(HandInKind::Archive) => false,
            Some(HandInKind::Root) => self.support != GuessSupport::None,
            Some(HandInKind::Folder) => {
                self.support == GuessSupport::RestOfRepository && self.find_written(file).is_some()
            }
        }
    }

    fn find_written(&self, file: &FileLocation) -> Option<(String, MemberRule)> {
        self.written.find(file, &self.class, self.known)
    }

    /// Places the files of `submissions/` and of a repository.
    fn place_by_written_names(&mut self, files: &[FileToPlace]) {
        // A layout may find a "member" in the path of a README or an image, so only a program or a
        // folder under `submissions/` makes somebody one.
        let mut names = BTreeSet::new();
        for file in files {
            let is_in_own_folder =
                file.kind != FileKind::Hidden && file.location.member_folder().is_some();
            if (file.kind >= FileKind::Module || is_in_own_folder)
                && let Some((name, _)) = self.find_written(file.location)
            {
                names.insert(name);
            }
        }
        self.admit_written(names);

        for file in files {
            let ownership = self.by_written_name(file.location);
            self.by_path.insert(file.location.path.clone(), ownership);
        }
    }

    /// Adds the people who have one of these folders.
    pub fn admit_folders(&mut self, folders: &[FileLocation]) {
        // The folders of a download or of a hand-in have been read with their files.
        let mut read = HashSet::new();
        for (path, ownership) in &self.by_path {
            if ownership.is_handed_in {
                read.extend(names::folders_of(path));
            }
        }
        let is_read = |folder: &FileLocation| {
            let is_inside = names::folders_of(&folder.path).any(|above| read.contains(above));
            read.contains(folder.path.as_str()) || (is_inside && !folder.top_is_submissions)
        };
        let names = folders
            .iter()
            .filter(|folder| !is_read(folder))
            .filter_map(|folder| {
                self.written
                    .owner_of_folder(folder, &self.class, self.known)
            })
            .collect();
        self.admit_written(names);
    }

    fn admit_written(&mut self, names: BTreeSet<String>) {
        let unlisted = names.iter().filter(|name| self.listed_in(name).is_none());
        let people = unlisted.map(|name| Person::written(name)).collect();
        self.class.admit(people);
    }

    /// Returns the listed people whom a member's folder names, as `20240001_20240002` names a pair.
    fn listed_in(&self, folder: &str) -> Option<Ownership> {
        if !self.class.has_list() {
            return None;
        }
        let Mentioned { ownership, spans } =
            PeopleSearch::new(&self.class, self.known).in_name(folder);
        let mut everybody = ownership.owners.iter().chain(&ownership.candidates);
        let are_listed = everybody.all(|&id| self.class.is_listed(id));
        // `ant-eater` is not `ant`, so without a number the names have to be all that it says.
        let is_settled =
            ownership.rule == Some(MemberRule::StudentNumber) || without(folder, &spans).is_empty();
        (ownership.names_anybody() && are_listed && is_settled).then_some(ownership)
    }

    fn by_written_name(&self, file: &FileLocation) -> Ownership {
        let Some((name, rule)) = self.find_written(file) else {
            if !self.class.has_list() {
                return Ownership::default();
            }
            return PeopleSearch::new(&self.class, self.known)
                .in_repository(&names_in(file.layout_path()));
        };
        let ownership = self.listed_in(&name).unwrap_or_else(|| Ownership {
            owners: self
                .class
                .identify(&Person::written(&name))
                .into_iter()
                .collect(),
            ..Ownership::default()
        });
        let is_handed_in = match file.hand_in.as_ref().map(|hand_in| hand_in.kind) {
            Some(HandInKind::Archive) => true,
            Some(HandInKind::Folder) => file.member_folder().is_some(),
            _ => false,
        };
        Ownership {
            rule: Some(rule),
            written: Some(name),
            is_handed_in,
            ..ownership
        }
    }

    pub fn with_files(&self) -> HashSet<MemberId> {
        let owners = self.by_path.values().flat_map(|file| &file.owners);
        owners.copied().collect()
    }

    /// Returns whose a file is. It may be one that is not graded, but lies near those that are.
    pub fn of(&self, file: &FileLocation) -> Ownership {
        match self.by_path.get(&file.path) {
            Some(ownership) => ownership.clone(),
            None => self.by_written_name(file),
        }
    }
}
