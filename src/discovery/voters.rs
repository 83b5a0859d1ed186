//! Finds the members' programs that may vote on a problem's answers.
//!
//! They come from the whole course, so that it changes no verdict which part of it is being graded.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scan::walk::usual_area;
use super::selection::Selection;
use super::stages::discover;
use super::submission::Submission;
use crate::cache::Key;
use crate::course::language::Family;
use crate::course::layout::{COURSE_SETTINGS, PROBLEMS, SUBMISSIONS};
use crate::course::{Course, Source};
use crate::error::{Error, Result};
use crate::files::archive;
use crate::source::fingerprint;
use crate::threads::memo::Memo;

/// How many members' independent programs have to agree.
pub const QUORUM: usize = 3;

/// One member's program.
pub struct Voter {
    pub member: String,
    pub source: Source,
    /// It is the same for programs that differ only in comments and spacing.
    pub fingerprint: Key,
}

type ByProblem = BTreeMap<String, Vec<Submission>>;

/// The voters of every problem. Nothing is searched until somebody asks.
pub struct Voters<'a> {
    course: &'a Course,
    /// The folders and archives that the user named, which may hold a class that is not in the course's root.
    named: Selection,
    submissions: Memo<(), Arc<ByProblem>>,
    voters: Memo<String, Arc<Vec<Voter>>>,
}

impl<'a> Voters<'a> {
    pub fn new(course: &'a Course, paths: &[PathBuf], problems: &[String]) -> Self {
        let is_class =
            |path: &&PathBuf| path.is_dir() || archive::stem(&path.to_string_lossy()).is_some();
        let paths = paths.iter().filter(is_class).cloned().collect();
        let named = Selection {
            paths,
            problems: problems.to_vec(),
            ..Selection::default()
        };
        Self {
            course,
            named,
            submissions: Memo::default(),
            voters: Memo::default(),
        }
    }

    /// Returns a problem's voters, in an order that their members' names have no part in.
    pub fn of(&self, problem: &str) -> Result<Arc<Vec<Voter>>> {
        let voter = |submission: &Submission| {
            let language = self.course.languages.named(&submission.source.language);
            let fingerprint = fingerprint(
                &submission.source,
                language.map_or(Family::Plain, |it| it.family),
            );
            Some(Voter {
                member: submission.member.clone()?,
                source: submission.source.clone(),
                fingerprint,
            })
        };
        self.voters.try_get(problem.to_owned(), || {
            let all = self
                .submissions
                .try_get((), || self.search().map(Arc::new))?;
            let programs = all
                .get(problem)
                .into_iter()
                .flatten()
                .filter(|it| it.doubt.is_none());
            let mut voters: Vec<_> = programs.filter_map(voter).collect();
            voters.sort_by_cached_key(|it| {
                (
                    it.fingerprint.name(),
                    it.source.folder.key().ok().map(Key::name),
                )
            });
            Ok(Arc::new(voters))
        })
    }

    fn is_in_course(&self, path: &Path) -> bool {
        let [path, area] = [path, &usual_area(self.course)].map(|it| it.canonicalize().ok());
        path.zip(area)
            .is_some_and(|(path, area)| path.is_dir() && path.starts_with(area))
    }

    fn search(&self) -> Result<ByProblem> {
        let root = &self.course.root;
        let is_marked = [COURSE_SETTINGS, PROBLEMS, SUBMISSIONS]
            .iter()
            .any(|name| root.join(name).exists());
        // Somebody who grades one file from their home folder has no course there.
        let is_course =
            is_marked || std::env::home_dir().is_none_or(|home| !home.starts_with(root));
        let whole = Selection::default();
        let selections = [
            is_course.then_some(&whole),
            (!self.named.paths.is_empty()).then_some(&self.named),
        ];
        let (mut by_problem, mut seen) = (ByProblem::new(), HashSet::new());
        for selection in selections.into_iter().flatten() {
            let found = match discover(self.course, selection) {
                Ok(found) => found.submissions,
                // A root with too many files to search is no course either.
                Err(Error::Files(_)) => Vec::new(),
                Err(other) => return Err(other),
            };
            // Naming a folder of the course makes more of its files submissions, which must not move a vote that there is.
            let is_settled = |programs: &Vec<Submission>| {
                let members: HashSet<_> = programs
                    .iter()
                    .filter_map(|it| it.member.as_ref())
                    .collect();
                members.len() >= QUORUM
                    && selection.paths.iter().all(|path| self.is_in_course(path))
            };
            let settled: HashSet<_> = by_problem
                .iter()
                .filter(|it| is_settled(it.1))
                .map(|it| it.0.clone())
                .collect();
            let fresh = found
                .into_iter()
                .filter(|it| !settled.contains(&it.problem));
            for submission in fresh.filter(|it| seen.insert((it.path.clone(), it.problem.clone())))
            {
                by_problem
                    .entry(submission.problem.clone())
                    .or_default()
                    .push(submission);
            }
        }
        Ok(by_problem)
    }
}
