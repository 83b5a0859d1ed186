//! Gives each program its other files, and makes it a source that holds those and no more.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::file_index::{FileIndex, Ownership};
use crate::course::language::Family;
use crate::course::{Folder, Languages, Source, is_script};
use crate::discovery::scan::found::Candidate;
use crate::files::text_file;
use crate::source;
use crate::source::{PartsRequest, Pool};
use crate::text::names;
use crate::threads::memo::Memo;

/// The files of one program, by their names in the stock.
#[derive(Clone)]
pub struct FileSet {
    pub main: String,
    pub others: BTreeSet<String>,
    /// The folder that holds them all.
    root: String,
    pub is_project: bool,
}

pub struct FileSets<'a> {
    pub stock: &'a FileIndex<'a>,
    pool: Pool<'a>,
    languages: &'a Languages,
    /// Up to two whole solutions of each folder and language.
    solutions: Memo<(String, String), Vec<String>>,
}

impl<'a> FileSets<'a> {
    pub fn new(
        stock: &'a FileIndex<'a>,
        languages: &'a Languages,
        candidates: &[Candidate],
    ) -> Self {
        let pool = Pool::new(&stock.folder);
        candidates.iter().for_each(|candidate| {
            pool.keep_shape(&stock.name_of(&candidate.file), candidate.clues.shape)
        });
        Self {
            stock,
            pool,
            languages,
            solutions: Memo::default(),
        }
    }

    pub fn family(&self, candidate: &Candidate) -> Family {
        self.languages
            .named(&candidate.language)
            .map_or(Family::Plain, |language| language.family)
    }

    pub fn of(&self, candidate: &Candidate) -> FileSet {
        let (main, family) = (self.stock.name_of(&candidate.file), self.family(candidate));
        let has_main_name = source::has_main_name(&main);
        let is_project = has_main_name
            || self
                .solutions_beside(&main, family)
                .iter()
                .all(|other| *other == main);
        let may_use = |name: &str| match self.stock.ownership(name, candidate.member.as_deref()) {
            Some(Ownership::Own) => true,
            // A solution that has no known member may still be somebody else's.
            Some(Ownership::Shared) => {
                (has_main_name && candidate.member.is_none()) || !self.is_solution(name)
            }
            None => false,
        };
        let is_text = family != Family::Plain || is_script(&candidate.file.content);
        let text = is_text
            .then(|| text_file::read(&candidate.file.content).ok())
            .flatten()
            .unwrap_or_default();
        let parts = source::gather(
            &self.pool,
            PartsRequest {
                name: &main,
                text: &text,
                family,
                is_project,
                may_use: &may_use,
            },
        );
        FileSet {
            main,
            others: parts.files,
            root: parts.root,
            is_project,
        }
    }

    fn is_solution(&self, name: &str) -> bool {
        let family = self
            .languages
            .of_file(name)
            .map(|language| language.family)
            .filter(|family| *family != Family::Plain);
        family.is_some_and(|family| self.pool.shape(name, family).is_solution())
    }

    fn solutions_beside(&self, name: &str, family: Family) -> Vec<String> {
        let (folder, ending) = (names::folder(name), names::split_ending(name).1);
        self.solutions
            .get((folder.to_owned(), ending.to_owned()), || {
                let alike = self
                    .stock
                    .folder
                    .inside(folder)
                    .filter(|name| names::split_ending(name).1 == ending);
                alike
                    .filter(|name| self.pool.shape(name, family).is_solution())
                    .take(2)
                    .map(str::to_owned)
                    .collect()
            })
    }

    /// Returns a candidate's source, and the paths of its other files as reports show them.
    pub fn source(&self, candidate: &Candidate, set: &FileSet) -> (Source, Vec<String>) {
        let local = |name: &str| names::below(name, &set.root).unwrap_or(name).to_owned();
        let others = set
            .others
            .iter()
            .map(|name| (local(name), self.stock.file(name).content.clone()));
        let name = local(&set.main);
        let files = others
            .chain([(name.clone(), candidate.file.content.clone())])
            .collect();
        let root = (0..=name.matches('/').count())
            .fold(candidate.file.place.path.as_str(), |path, _| {
                names::folder(path)
            });
        let folder = Arc::new(Folder {
            root: root.into(),
            files,
        });
        let source = Source {
            is_project: set.is_project,
            ..Source::new(&folder, &name, &candidate.language)
        };
        (
            source,
            set.others
                .iter()
                .map(|name| self.stock.file(name).place.path.clone())
                .collect(),
        )
    }
}

impl FileSet {
    /// Adds the files of another set, which a driver may need though this one does not.
    pub fn absorb(&mut self, other: &Self) {
        self.others.extend(
            other
                .others
                .iter()
                .chain([&other.main])
                .filter(|name| **name != self.main)
                .cloned(),
        );
        while !names::is_within(&other.root, &self.root) {
            self.root.truncate(names::folder(&self.root).len());
        }
    }
}
