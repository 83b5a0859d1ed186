//! Finds each program's other files, and makes a source that holds those and no more.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::file_index::{Access, FileIndex};
use crate::course::language::Family;
use crate::course::{Folder, Languages, Source, is_script};
use crate::discovery::scan::candidate::{Candidate, MatchRule};
use crate::files::text_file;
use crate::source;
use crate::source::{ImportRequest, SourceFiles};
use crate::text::names;
use crate::threads::memo::Memo;

/// The files of one program, by their names in the index.
#[derive(Clone)]
pub struct FileSet {
    pub main: String,
    pub others: BTreeSet<String>,
    /// The folder that holds them all.
    root: String,
    pub is_project: bool,
}

impl FileSet {
    /// Adds the files of another set, which a driver may need though this one does not.
    pub fn merge(&mut self, other: &Self) {
        for name in other.others.iter().chain([&other.main]) {
            if *name != self.main {
                self.others.insert(name.clone());
            }
        }
        while !names::is_within(&other.root, &self.root) {
            self.root.truncate(names::folder(&self.root).len());
        }
    }
}

pub struct FileSets<'a> {
    pub index: &'a FileIndex<'a>,
    files: SourceFiles<'a>,
    languages: &'a Languages,
    /// Up to two whole solutions for each folder and extension.
    solutions: Memo<(String, String), Vec<String>>,
    /// The problem of each source that lies in a problem's folder.
    problems_by_folder: HashMap<String, String>,
}

impl<'a> FileSets<'a> {
    pub fn new(
        index: &'a FileIndex<'a>,
        languages: &'a Languages,
        candidates: &[Candidate],
    ) -> Self {
        let files = SourceFiles::new(&index.folder);
        let mut problems_by_folder = HashMap::new();
        for candidate in candidates {
            let name = index.name_of(&candidate.file);
            files.keep_shape(&name, candidate.clues.shape);
            if let Ok(matched) = &candidate.problem
                && (matched.rule == MatchRule::Folder || matched.is_by_folder_title)
            {
                problems_by_folder.insert(name, matched.id.clone());
            }
        }
        Self {
            index,
            files,
            languages,
            solutions: Memo::default(),
            problems_by_folder,
        }
    }

    pub fn family(&self, candidate: &Candidate) -> Family {
        self.languages
            .named(&candidate.language)
            .map_or(Family::Plain, |language| language.family)
    }

    /// Returns the files of the program whose main file is `candidate`.
    pub fn of(&self, candidate: &Candidate) -> FileSet {
        let main = self.index.name_of(&candidate.file);
        let family = self.family(candidate);
        let member = candidate.member.as_deref();
        let has_main_name = source::has_main_name(&main);
        let is_project = has_main_name || !self.has_other_solution_beside(&main, family);

        let content = &candidate.file.content;
        let text = if family != Family::Plain || is_script(content) {
            text_file::read(content).unwrap_or_default()
        } else {
            String::new()
        };

        let may_use = |name: &str| match self.index.access(name, member) {
            Some(Access::Own) => {
                family != Family::C || !self.is_for_other_problem(name, candidate, &text)
            }
            // A solution that has no known member may still be somebody else's.
            Some(Access::Shared) => (has_main_name && member.is_none()) || !self.is_solution(name),
            None => false,
        };
        let request = ImportRequest {
            name: &main,
            text: &text,
            family,
            is_project,
            may_use: &may_use,
        };
        let parts = source::gather(&self.files, request);
        FileSet {
            main,
            others: parts.files,
            root: parts.root,
            is_project,
        }
    }

    /// Returns whether a unit lies in another problem's folder, which the main file does not name.
    /// The linker would take it for any function of the same name.
    fn is_for_other_problem(&self, name: &str, main: &Candidate, main_text: &str) -> bool {
        let Some(problem) = self.problems_by_folder.get(name) else {
            return false;
        };
        let folder = names::file_name(names::folder(name));
        let is_beside = names::folder(name) == names::folder(&self.index.name_of(&main.file));
        main.problem_id() != Some(problem)
            && !is_beside
            && !main_text.contains(&format!("{folder}/"))
    }

    fn is_solution(&self, name: &str) -> bool {
        self.languages.of_file(name).is_some_and(|language| {
            language.family != Family::Plain
                && self.files.shape(name, language.family).is_solution()
        })
    }

    /// Returns whether a file's folder holds another whole solution with the same extension.
    fn has_other_solution_beside(&self, name: &str, family: Family) -> bool {
        let folder = names::folder(name);
        let (_, extension) = names::split_ending(name);
        let key = (folder.to_owned(), extension.to_owned());
        let solutions = self.solutions.get(key, || {
            self.index
                .folder
                .inside(folder)
                .filter(|other| names::split_ending(other).1 == extension)
                .filter(|other| self.files.shape(other, family).is_solution())
                .take(2)
                .map(str::to_owned)
                .collect()
        });
        solutions.iter().any(|other| other != name)
    }

    /// Returns a candidate's source, which holds the files of its `set`.
    pub fn source(&self, candidate: &Candidate, set: &FileSet) -> Source {
        let local_name = |name: &str| names::below(name, &set.root).unwrap_or(name).to_owned();
        let main = local_name(&set.main);

        let mut files = BTreeMap::new();
        for name in &set.others {
            files.insert(local_name(name), self.index.file(name).content.clone());
        }
        files.insert(main.clone(), candidate.file.content.clone());

        // The root is as many folders above the main file as its local name has parts.
        let mut root = candidate.path();
        for _ in main.split('/') {
            root = names::folder(root);
        }

        let folder = Arc::new(Folder {
            root: root.into(),
            files,
        });
        Source {
            is_project: set.is_project,
            ..Source::new(&folder, &main, &candidate.language)
        }
    }

    /// Returns the paths of a set's other files, as reports show them.
    pub fn other_paths(&self, set: &FileSet) -> Vec<String> {
        set.others
            .iter()
            .map(|name| self.index.file(name).location.path.clone())
            .collect()
    }
}
