//! The search for one program's files, and what it finds.

use std::collections::{BTreeMap, BTreeSet};

use super::pool::Pool;
use crate::course::language::Family;
use crate::text::names;

/// The folders that lie between a project's top and its main file.
const SOURCE_FOLDERS: [&str; 10] = [
    "src", "source", "sources", "main", "java", "kotlin", "app", "bin", "cmd", "lib",
];

/// Whose parts are wanted.
#[derive(Clone, Copy)]
pub struct PartsRequest<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub family: Family,
    /// Whether its folder is its own project. If so, its files win over the library's and are sought in its
    /// subfolders too. Otherwise it lies among other solutions, and is read as a judge would read it alone.
    pub is_project: bool,
    pub may_use: &'a dyn Fn(&str) -> bool,
}

/// A program's files besides its main one, by their names in the pool.
#[derive(Default)]
pub struct Parts {
    pub files: BTreeSet<String>,
    /// The folder that holds the main file and all of them, and that no path between them leaves.
    pub root: String,
    /// The files that the compiler must be told about.
    pub compiled: BTreeSet<String>,
    /// The name and text that a file is to be built with, where those are not its own.
    pub rewritten: BTreeMap<String, (String, String)>,
    /// Headers that are included under a name at which they do not lie, each with the file that is meant.
    pub forwards: BTreeMap<String, String>,
    /// Further folders from which Python imports.
    pub search_path: BTreeSet<String>,
    /// The folder above the package that Python's main file has to be run in, if it imports from that package.
    pub package_root: Option<String>,
    /// The name and the root file of a Cargo project's library.
    pub library: Option<(String, String)>,
    /// The version of the language that the project asks for.
    pub standard: Option<String>,
    /// Whether the main file has to be built under its own name, since others refer to it.
    pub keeps_name: bool,
}

impl Parts {
    /// Returns the parts of a program that is only its main file.
    pub fn none(name: &str) -> Self {
        Self {
            root: names::folder(name).to_owned(),
            ..Self::default()
        }
    }
}

pub struct Gathering<'a, 'p> {
    pub pool: &'a Pool<'p>,
    pub request: PartsRequest<'a>,
    pub parts: Parts,
    /// The files whose own needs are yet to be looked at.
    pending: Vec<String>,
}

impl<'a, 'p> Gathering<'a, 'p> {
    pub fn new(pool: &'a Pool<'p>, request: PartsRequest<'a>) -> Self {
        Self {
            pool,
            request,
            parts: Parts::none(request.name),
            pending: vec![request.name.to_owned()],
        }
    }

    /// Returns a file that has not been looked at, with its text. The first is the main file.
    pub fn next(&mut self) -> Option<(String, String)> {
        let name = self.pending.pop()?;
        let text = if name == self.request.name {
            self.request.text.to_owned()
        } else {
            self.pool.text(&name)
        };
        Some((name, text))
    }

    pub fn has(&self, name: &str) -> bool {
        name == self.request.name || self.parts.files.contains(name)
    }

    pub fn can_use(&self, name: &str) -> bool {
        self.has(name)
            || (self.pool.folder.files.contains_key(name) && (self.request.may_use)(name))
    }

    /// Adds a file whose own needs do not matter.
    pub fn keep(&mut self, name: &str) -> bool {
        self.reach(names::folder(name));
        self.parts.keeps_name |= name == self.request.name;
        !self.has(name) && self.parts.files.insert(name.to_owned())
    }

    pub fn take(&mut self, name: &str) {
        if self.keep(name) {
            self.pending.push(name.to_owned());
        }
    }

    /// Takes the file at the path `relative` from `folder`, and returns its name if there is one to be had.
    pub fn take_at(&mut self, folder: &str, relative: &str) -> Option<String> {
        let name = names::join(folder, &names::nfc(relative)).filter(|name| self.can_use(name))?;
        let climbs = vec![".."; relative.split('/').filter(|part| *part == "..").count()];
        if !climbs.is_empty() {
            self.reach(&names::join(folder, &climbs.join("/")).unwrap_or_default());
        }
        self.take(&name);
        Some(name)
    }

    /// Moves the root up until it holds `folder`.
    pub fn reach(&mut self, folder: &str) {
        while !names::is_within(folder, &self.parts.root) {
            self.parts
                .root
                .truncate(names::folder(&self.parts.root).len());
        }
    }

    pub fn home(&self) -> &'a str {
        names::folder(self.request.name)
    }

    /// Returns the usable files that end in `tail` and are near enough to be meant, the nearest to `asker` first.
    pub fn search(&self, tail: &str, asker: &str) -> Vec<&'p str> {
        let is_near = |name: &str| match self.request.is_project {
            true => names::is_within(name, project_top(self.home())),
            false => names::join(self.home(), tail)
                .is_some_and(|beside| beside.eq_ignore_ascii_case(name)),
        };
        let mut found = self.pool.ending_in(tail);
        found.retain(|name| is_near(name) && self.can_use(name));
        found.sort_by_key(|name| {
            (
                !names::is_within(name, names::folder(asker)),
                !name.ends_with(tail),
                name.len(),
            )
        });
        found
    }
}

/// Returns the top of the project whose sources lie in `folder`.
pub fn project_top(mut folder: &str) -> &str {
    while SOURCE_FOLDERS.contains(&names::file_name(folder)) {
        folder = names::folder(folder);
    }
    folder
}
