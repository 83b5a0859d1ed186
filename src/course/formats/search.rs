//! Searches a folder for problems, and tells their formats by their files.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use super::entry::{Entry, Format};
use super::{catalogue, kattis, native, packed_tests, polygon, test_files};
use crate::course::folder::is_debris;
use crate::course::layout::{PROBLEM_SETTINGS, PROBLEMS, repository_top};
use crate::error::{Diagnostic, Diagnostics};
use crate::message;
use crate::text::names;

/// How far below a folder of problems one may lie, as in `2024/week1/1000`.
const DEPTH: usize = 5;

/// What one folder of problems holds.
#[derive(Default)]
pub struct FoundProblems {
    pub entries: Vec<Entry>,
    pub catalogues: Vec<Catalogue>,
    pub warnings: Diagnostics,
    /// The real paths of the folders that were searched, since links may lead to one many times.
    searched: HashSet<PathBuf>,
}

/// Returns the problem that `place` is, or those that it holds.
pub fn find(place: &Path) -> FoundProblems {
    let mut holdings = FoundProblems::default();
    holdings.search(place, repository_top(place).unwrap_or(place), 0);
    holdings
}

/// Returns the format that a folder certainly has, where `holds` asks about the names in it.
fn proven_format(path: &Path, holds: impl Fn(fn(&str) -> bool) -> bool) -> Option<Format> {
    if holds(|name| name == kattis::CONFIG) && !holds(|name| name == PROBLEM_SETTINGS) {
        Some(Format::Kattis)
    } else if holds(|name| name == polygon::DESCRIPTOR)
        && !holds(native::decides_verdicts)
        && polygon::is_package(path)
    {
        Some(Format::Polygon)
    } else if holds(native::proves_a_problem) {
        Some(Format::Native)
    } else {
        holds(catalogue::marks_a_problem).then_some(Format::Catalogue)
    }
}

impl FoundProblems {
    fn search(&mut self, path: &Path, within: &Path, depth: usize) {
        if let Some(catalogue) = Catalogue::at(path) {
            return self.catalogues.push(catalogue);
        }
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let mut listing: Vec<_> = entries
            .map(|entry| (names::of_path(entry.file_name()), entry.path()))
            .collect();
        listing.retain(|(name, _)| !is_debris(name));
        listing.sort();
        let holds = |marks: fn(&str) -> bool| listing.iter().any(|(name, _)| marks(name));
        // A link to a problem kept elsewhere is the user's own doing.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let own_area = if real.starts_with(within) {
            within
        } else {
            &real
        };
        if let Some(format) = proven_format(path, holds) {
            return self.entries.push(Entry::at(path, format, own_area));
        }

        // A stray `input.txt` in a folder of problems, or a problem called `test`, does not make it one.
        let is_case = |(name, inner): &(String, PathBuf)| {
            !path.ends_with(PROBLEMS) && test_files::is_case_folder(name, inner)
        };
        let may_be_problem = holds(native::marks_a_problem) || listing.iter().any(is_case);
        if (depth == 0 || (!may_be_problem && depth < DEPTH)) && self.searched.insert(real.clone())
        {
            for (name, inner) in &listing {
                if inner.is_dir()
                    && (path.ends_with(PROBLEMS) || !native::is_part_of_a_problem(name))
                {
                    self.search(inner, within, depth + 1);
                } else if ["kpp", "zip"].contains(&names::split_ending(name).1)
                    && !inner.with_extension("").is_dir()
                    && !packed_tests::is_packed_tests(name)
                {
                    self.warnings
                        .push(Diagnostic::new(inner, message::packed_problem()));
                }
            }
            if depth > 0 || !self.entries.is_empty() || !self.catalogues.is_empty() {
                return;
            }
        }
        if may_be_problem {
            self.entries.push(Entry::at(path, Format::Native, own_area));
        }
    }
}
