//! Searches a folder for problems, and tells their formats by their files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use super::entry::{Entry, Format};
use super::{catalogue, kattis, native, packed_tests, polygon, test_files};
use crate::course::folder::{is_debris, list_folder};
use crate::course::layout::{PROBLEM_SETTINGS, PROBLEMS, repository_top};
use crate::error::{Diagnostic, Diagnostics};
use crate::message;
use crate::text::names;

/// How far below a folder of problems one may lie, as in `2024/week1/1000`.
const MAX_DEPTH: usize = 5;

/// What one folder of problems holds.
#[derive(Default)]
pub struct FoundProblems {
    pub entries: Vec<Entry>,
    pub catalogues: Vec<Catalogue>,
    pub warnings: Diagnostics,
    /// The real paths of the folders that were searched, since links may lead to one many times.
    searched: HashSet<PathBuf>,
}

/// Returns the problem that `folder` is, or those that it holds.
pub fn find(folder: &Path) -> FoundProblems {
    let mut found = FoundProblems::default();
    found.search(folder, repository_top(folder).unwrap_or(folder), 0);
    found
}

/// The names and paths of what is directly in a folder, in order.
struct Listing(Vec<(String, PathBuf)>);

impl Listing {
    fn of(folder: &Path) -> Self {
        let mut entries: Vec<_> = list_folder(folder)
            .map(|entry| (names::of_path(entry.file_name()), entry.path()))
            .filter(|(name, _)| !is_debris(name))
            .collect();
        entries.sort();
        Self(entries)
    }

    fn has(&self, wanted: &str) -> bool {
        self.has_any(|name| name == wanted)
    }

    fn has_any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|(name, _)| test(name))
    }
}

/// Returns the format of a folder that is certainly a problem.
fn certain_format(folder: &Path, listing: &Listing) -> Option<Format> {
    if listing.has(kattis::CONFIG) && !listing.has(PROBLEM_SETTINGS) {
        Some(Format::Kattis)
    } else if listing.has(polygon::DESCRIPTOR)
        && !listing.has_any(native::decides_verdicts)
        && polygon::is_package(folder)
    {
        Some(Format::Polygon)
    } else if listing.has_any(native::proves_a_problem) {
        Some(Format::Native)
    } else if listing.has_any(catalogue::marks_a_problem) {
        Some(Format::Catalogue)
    } else {
        None
    }
}

/// Returns whether a folder seems to hold tests, and so may be a problem in our own layout.
fn may_be_problem(folder: &Path, listing: &Listing) -> bool {
    // In `problems/`, a folder such as `01` is a problem and not a test.
    let has_case_folder = || {
        let mut entries = listing.0.iter();
        !folder.ends_with(PROBLEMS)
            && entries.any(|(name, path)| test_files::is_case_folder(name, path))
    };
    listing.has_any(native::marks_a_problem) || has_case_folder()
}

/// Returns whether a file is the archive of a problem that has not been unpacked beside it.
fn is_packed_problem(name: &str, path: &Path) -> bool {
    matches!(names::split_ending(name).1, "kpp" | "zip")
        && !path.with_extension("").is_dir()
        && !packed_tests::is_packed_tests(name)
}

impl FoundProblems {
    /// Searches `folder`, which is `depth` below the top. Links in a problem must stay in `within`.
    fn search(&mut self, folder: &Path, within: &Path, depth: usize) {
        if let Some(catalogue) = Catalogue::at(folder) {
            self.catalogues.push(catalogue);
            return;
        }
        let listing = Listing::of(folder);

        // A link to a problem that is kept elsewhere is the user's own doing.
        let real_path = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let link_area = if real_path.starts_with(within) {
            within
        } else {
            &real_path
        };
        if let Some(format) = certain_format(folder, &listing) {
            self.entries.push(Entry::at(folder, format, link_area));
            return;
        }

        // The top folder is a problem only if it holds none. A stray `input.txt` in it, or a
        // problem called `test`, is not enough.
        let is_top = depth == 0;
        let may_be_problem = may_be_problem(folder, &listing);
        let should_descend = is_top || (!may_be_problem && depth < MAX_DEPTH);
        if should_descend && self.searched.insert(real_path.clone()) {
            self.search_inside(folder, &listing, within, depth);
        }

        let holds_problems = is_top && !(self.entries.is_empty() && self.catalogues.is_empty());
        if may_be_problem && !holds_problems {
            self.entries
                .push(Entry::at(folder, Format::Native, link_area));
        }
    }

    fn search_inside(&mut self, folder: &Path, listing: &Listing, within: &Path, depth: usize) {
        for (name, path) in &listing.0 {
            let is_candidate = folder.ends_with(PROBLEMS) || !native::is_part_of_a_problem(name);
            if is_candidate && path.is_dir() {
                self.search(path, within, depth + 1);
            } else if is_packed_problem(name, path) {
                let warning = Diagnostic::new(path, message::packed_problem());
                self.warnings.push(warning);
            }
        }
    }
}
