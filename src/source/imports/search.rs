//! The search for one program's files, and what it finds.

use std::collections::{BTreeMap, BTreeSet};

use super::source_files::SourceFiles;
use crate::course::language::Family;
use crate::text::names;

/// The folders that can lie between a project's top and its main file.
const SOURCE_FOLDERS: [&str; 10] = [
    "src", "source", "sources", "main", "java", "kotlin", "app", "bin", "cmd", "lib",
];

/// The main file whose dependencies are wanted.
#[derive(Clone, Copy)]
pub struct ImportRequest<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub family: Family,
    /// Whether its folder is its own project. If so, its files win over the standard library's, and
    /// subfolders are searched too. If not, it lies among other solutions, and is read as a judge
    /// would read it alone.
    pub is_project: bool,
    pub may_use: &'a dyn Fn(&str) -> bool,
}

/// A program's files besides its main one, and how to build them.
#[derive(Default)]
pub struct Dependencies {
    pub files: BTreeSet<String>,
    /// The folder that holds the main file and all of these, and that no path between them leaves.
    pub root: String,
    /// The files that the compiler must be told about.
    pub compiled: BTreeSet<String>,
    /// The files that must be changed before they are built.
    pub rewritten: BTreeMap<String, RewrittenFile>,
    /// For each `#include` path at which no file lies, the header that is meant.
    pub header_aliases: BTreeMap<String, String>,
    /// Further folders from which Python imports.
    pub search_path: BTreeSet<String>,
    /// If Python's main file imports from its own package, the folder above that package.
    pub package_root: Option<String>,
    pub library: Option<RustLibrary>,
    /// The version of the language that the project asks for.
    pub standard: Option<String>,
    /// Whether the main file has to be built under its own name, since others refer to it.
    pub keeps_name: bool,
}

/// The name and the text that a file is built with, in place of its own.
pub struct RewrittenFile {
    pub name: String,
    pub text: String,
}

/// The library of a Cargo project.
#[derive(Clone)]
pub struct RustLibrary {
    pub name: String,
    pub root_file: String,
}

impl Dependencies {
    /// Returns the dependencies of a program that is only its main file.
    pub fn none(main_file: &str) -> Self {
        Self {
            root: names::folder(main_file).to_owned(),
            ..Self::default()
        }
    }

    pub fn relative_to_root(&self, name: &str) -> String {
        names::below(name, &self.root).unwrap_or(name).to_owned()
    }
}

pub struct ImportSearch<'a, 'f> {
    pub sources: &'a SourceFiles<'f>,
    pub request: ImportRequest<'a>,
    pub found: Dependencies,
    /// The files whose own imports are yet to be followed.
    pending: Vec<String>,
}

impl<'a, 'f> ImportSearch<'a, 'f> {
    pub fn new(sources: &'a SourceFiles<'f>, request: ImportRequest<'a>) -> Self {
        Self {
            sources,
            request,
            found: Dependencies::none(request.name),
            pending: vec![request.name.to_owned()],
        }
    }

    pub fn main_folder(&self) -> &'a str {
        names::folder(self.request.name)
    }

    /// Returns the name and the text of a file whose imports are yet to be followed. The first is
    /// the main file.
    pub fn next_file(&mut self) -> Option<(String, String)> {
        let name = self.pending.pop()?;
        let text = if name == self.request.name {
            self.request.text.to_owned()
        } else {
            self.sources.text(&name)
        };
        Some((name, text))
    }

    /// Returns whether a file is already part of the program.
    pub fn contains(&self, name: &str) -> bool {
        name == self.request.name || self.found.files.contains(name)
    }

    pub fn can_use(&self, name: &str) -> bool {
        self.contains(name)
            || (self.sources.folder.files.contains_key(name) && (self.request.may_use)(name))
    }

    /// Adds a file without following its imports, and returns whether it is new.
    pub fn add(&mut self, name: &str) -> bool {
        self.widen_root(names::folder(name));
        if name == self.request.name {
            self.found.keeps_name = true;
            return false;
        }
        self.found.files.insert(name.to_owned())
    }

    /// Adds a file, and queues it so that its own imports are followed.
    pub fn follow(&mut self, name: &str) {
        if self.add(name) {
            self.pending.push(name.to_owned());
        }
    }

    /// Follows the file at `path` from `folder`, and returns its name, if there is a usable one.
    pub fn follow_path(&mut self, folder: &str, path: &str) -> Option<String> {
        let name = names::join(folder, &names::nfc(path))?;
        if !self.can_use(&name) {
            return None;
        }

        // The root must also hold the folders that the path passes through.
        let mut highest_folder = folder;
        for part in path.split('/') {
            if part == ".." {
                highest_folder = names::folder(highest_folder);
            }
        }
        if highest_folder != folder {
            self.widen_root(highest_folder);
        }

        self.follow(&name);
        Some(name)
    }

    /// Follows the first of `paths` from `folder` that is a usable file, and returns whether any is.
    pub fn follow_first(
        &mut self,
        folder: &str,
        paths: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> bool {
        paths
            .into_iter()
            .any(|path| self.follow_path(folder, path.as_ref()).is_some())
    }

    /// Moves the root up until it holds `folder`.
    pub fn widen_root(&mut self, folder: &str) {
        let root = &mut self.found.root;
        while !names::is_within(folder, root) {
            root.truncate(names::folder(root).len());
        }
    }

    /// Returns the usable files that end in `suffix` and are near enough to be meant. The nearest to
    /// `importer` comes first.
    pub fn find_by_suffix(&self, suffix: &str, importer: &str) -> Vec<&'f str> {
        let is_near = |name: &str| {
            if self.request.is_project {
                names::is_within(name, project_top(self.main_folder()))
            } else {
                let beside = names::join(self.main_folder(), suffix);
                beside.is_some_and(|beside| beside.eq_ignore_ascii_case(name))
            }
        };

        let mut files = self.sources.ending_in(suffix);
        files.retain(|name| is_near(name) && self.can_use(name));
        files.sort_by_key(|name| {
            let is_elsewhere = !names::is_within(name, names::folder(importer));
            let differs_in_case = !name.ends_with(suffix);
            (is_elsewhere, differs_in_case, name.len())
        });
        files
    }
}

/// Returns the top of the project whose sources lie in `folder`: `a` for `a/src/main/java`.
pub fn project_top(mut folder: &str) -> &str {
    while SOURCE_FOLDERS.contains(&names::file_name(folder)) {
        folder = names::folder(folder);
    }
    folder
}
