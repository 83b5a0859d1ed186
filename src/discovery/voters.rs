//! Finds the members' programs that may vote on a problem's answers.
//!
//! They come from the whole course, so a verdict does not depend on which part of it is graded.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::finder::Finder;
use super::scan::walk::usual_area;
use super::selection::Selection;
use super::submission::Submission;
use crate::cache::Key;
use crate::course::Source;
use crate::course::language::Family;
use crate::course::layout::may_be_course;
use crate::error::{Error, Result};
use crate::files::archive;
use crate::source::fingerprint;
use crate::threads::memo::Memo;

/// How many members' independent programs have to agree.
pub const QUORUM: usize = 3;

/// One member's program.
#[derive(Clone)]
pub struct Voter {
    pub member: String,
    pub source: Source,
    /// It is the same for programs that differ only in comments, spacing and names.
    pub fingerprint: Key,
}

type ByProblem = BTreeMap<String, Vec<Submission>>;

/// The voters of every problem. Nothing is searched until a vote is needed.
pub struct Voters<'a> {
    finder: &'a Finder<'a>,
    /// The folders and archives that the user named, which may hold a class from outside the course.
    named: Selection,
    submissions: Memo<(), Arc<ByProblem>>,
    by_problem: Memo<String, Arc<Vec<Voter>>>,
}

impl<'a> Voters<'a> {
    /// Returns the voters of the whole course, and of any class among the paths of `selection`.
    pub fn new(finder: &'a Finder<'a>, selection: &Selection) -> Self {
        let may_be_class =
            |path: &&PathBuf| path.is_dir() || archive::stem(&path.to_string_lossy()).is_some();
        let named = Selection {
            paths: selection
                .paths
                .iter()
                .filter(may_be_class)
                .cloned()
                .collect(),
            problems: selection.problems.clone(),
            gives_grades: selection.gives_grades,
            ..Selection::default()
        };
        Self {
            finder,
            named,
            submissions: Memo::default(),
            by_problem: Memo::default(),
        }
    }

    /// Returns a problem's voters. Their order depends on their programs, and not on their names.
    pub fn of(&self, problem: &str) -> Result<Arc<Vec<Voter>>> {
        self.by_problem.try_get(problem.to_owned(), || {
            let all = self
                .submissions
                .try_get((), || self.search().map(Arc::new))?;
            let submissions = all.get(problem).into_iter().flatten();
            let mut voters: Vec<_> = submissions
                .filter_map(|submission| self.voter_of(submission))
                .collect();
            voters.sort_by_cached_key(|voter| {
                let content = voter.source.folder.key().ok().map(Key::name);
                (voter.fingerprint.name(), content)
            });
            Ok(Arc::new(voters))
        })
    }

    /// Returns a submission as a voter, unless it has no member or does not look like a program.
    fn voter_of(&self, submission: &Submission) -> Option<Voter> {
        if submission.doubt.is_some() {
            return None;
        }
        let source = &submission.source;
        let language = self.finder.course.languages.named(&source.language);
        let family = language.map_or(Family::Plain, |language| language.family);
        Some(Voter {
            member: submission.member.clone()?,
            source: source.clone(),
            fingerprint: fingerprint(source, family),
        })
    }

    fn search(&self) -> Result<ByProblem> {
        let mut by_problem = ByProblem::new();
        if may_be_course(&self.finder.course.root) {
            for submission in self.submissions_in(&Selection::default())? {
                by_problem
                    .entry(submission.problem.clone())
                    .or_default()
                    .push(submission);
            }
        }
        if self.named.paths.is_empty() {
            return Ok(by_problem);
        }

        // Naming a folder of the course turns more of its files into submissions. Those must not
        // change a vote that can be held without them.
        let mut closed = HashSet::new();
        if self
            .named
            .paths
            .iter()
            .all(|path| self.is_folder_of_course(path))
        {
            closed = problems_with_quorum(&by_problem);
        }
        for submission in self.submissions_in(&self.named)? {
            if closed.contains(&submission.problem) {
                continue;
            }
            by_problem
                .entry(submission.problem.clone())
                .or_default()
                .push(submission);
        }
        for submissions in by_problem.values_mut() {
            let mut seen_paths = HashSet::new();
            submissions.retain(|submission| seen_paths.insert(submission.path.clone()));
        }
        Ok(by_problem)
    }

    fn submissions_in(&self, selection: &Selection) -> Result<Vec<Submission>> {
        match self.finder.find(selection) {
            Ok(found) => Ok(found.submissions.clone()),
            // A folder with too many files to search is no course.
            Err(Error::Files(_)) => Ok(Vec::new()),
            Err(other) => Err(other),
        }
    }

    fn is_folder_of_course(&self, path: &Path) -> bool {
        match (
            path.canonicalize(),
            usual_area(self.finder.course).canonicalize(),
        ) {
            (Ok(path), Ok(area)) => path.is_dir() && path.starts_with(area),
            _ => false,
        }
    }
}

fn problems_with_quorum(by_problem: &ByProblem) -> HashSet<String> {
    let mut problems = HashSet::new();
    for (problem, submissions) in by_problem {
        let members: HashSet<_> = submissions
            .iter()
            .filter_map(|submission| submission.member.as_ref())
            .collect();
        if members.len() >= QUORUM {
            problems.insert(problem.clone());
        }
    }
    problems
}
