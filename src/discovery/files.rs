//! The scanned files on their way to becoming submissions, or to being skipped.

use crate::threads::parallel;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::explain;
use super::member::decisions::Decisions;
use super::member::{FileKind, FileToPlace, Owners, Ownership, links};
use super::problem::assigned::Assigned;
use super::problem::{ParsedPath, ProblemMatcher, skips};
use super::program_files::file_index::FileIndex;
use super::program_files::file_sets::FileSets;
use super::program_files::roles::{self, FileRole};
use super::scan::candidate::{Candidate, MatchRule, ProblemMatch};
use super::scan::classify::Classifier;
use super::scan::content::SourceClues;
use super::scan::file::{FileLocation, ScannedFile};
use super::scan::walk::Scan;
use super::scan::{ignore, nearby};
use super::selection::{Selection, WantedProblems};
use super::skipped_files::UngradedFile;
use super::submission::Submission;
use crate::class::Person;
use crate::course::Course;
use crate::error::Result;
use crate::error::skip::SkipCode;
use crate::message;
use crate::source::SourceKind;

/// The scanned files, each of which may still become a submission or is known not to.
#[derive(Default)]
pub struct Files {
    pub candidates: Vec<Candidate>,
    pub ungraded: Vec<UngradedFile>,
}

impl Files {
    pub fn classify(
        course: &Course,
        selection: &Selection,
        scanned: Vec<ScannedFile>,
    ) -> Result<Self> {
        let classifier = Classifier::new(course, selection, &scanned)?;
        let mut files = Self::default();
        let outcomes = parallel::map_on_all_cores(&scanned, |file| classifier.classify(file));
        for (file, outcome) in scanned.into_iter().zip(outcomes) {
            match outcome {
                Ok(program) => files.candidates.push(Candidate {
                    file,
                    language: program.language,
                    clues: program.clues,
                    problem: Err(skips::names_no_problem()),
                    member: None,
                    is_handed_in: false,
                    awaits_samples: false,
                }),
                Err(skip) => files.ungraded.push(UngradedFile::new(file, skip)),
            }
        }
        Ok(files)
    }

    /// Returns the sources of the `context` that are no candidates. With the candidates, they are the
    /// evidence for members and problems, so it is the same whichever part of a tree is graded.
    pub fn other_sources<'c>(&self, course: &Course, context: &'c Scan) -> Vec<&'c FileLocation> {
        let candidate_paths: HashSet<&str> = self.candidates.iter().map(Candidate::path).collect();
        let locations = context.files.iter().map(|file| &file.location);
        locations
            .filter(|location| course.languages.of_file(&location.path).is_some())
            .filter(|location| !candidate_paths.contains(location.path.as_str()))
            .collect()
    }

    pub fn for_placing(&mut self) -> Vec<FileToPlace<'_>> {
        let mut files = Vec::new();
        for candidate in &mut self.candidates {
            let is_whole = candidate.clues.shape.kind == SourceKind::Program;
            files.push(FileToPlace {
                kind: if is_whole {
                    FileKind::Program
                } else {
                    FileKind::Module
                },
                argument: candidate.file.argument,
                location: &mut candidate.file.location,
            });
        }
        for ungraded in &mut self.ungraded {
            files.push(FileToPlace {
                kind: ungraded.kind(),
                argument: ungraded.file.argument,
                location: &mut ungraded.file.location,
            });
        }
        files
    }

    /// Gives each file its first owner, and skips those that cannot be their owner's work.
    pub fn take_owners(&mut self, owners: &Owners, people: &[Person], decisions: &Decisions) {
        let member_of =
            |ownership: &Ownership| Some(people[ownership.owners.first()?.0].member.clone());
        let reason_to_skip = |file: &ScannedFile| {
            if decisions.set_aside.contains(&file.location.path) {
                Some(SkipCode::SetAside.because(message::set_aside()))
            } else {
                links::is_forbidden(file, owners).then(ignore::stray_link)
            }
        };

        for mut candidate in std::mem::take(&mut self.candidates) {
            if let Some(skip) = reason_to_skip(&candidate.file) {
                self.ungraded.push(UngradedFile::new(candidate.file, skip));
                continue;
            }
            let ownership = owners.of(&candidate.file.location);
            candidate.member = member_of(&ownership);
            candidate.is_handed_in = ownership.is_handed_in;
            self.candidates.push(candidate);
        }
        for ungraded in &mut self.ungraded {
            if let Some(skip) = reason_to_skip(&ungraded.file) {
                ungraded.skip = skip;
            }
            let ownership = owners.of(&ungraded.file.location);
            ungraded.member = member_of(&ownership);
            ungraded.is_handed_in = ownership.is_handed_in;
        }
    }

    /// Gives each file the problem that its path tells. A named file is for the only chosen problem.
    pub fn match_problems(
        &mut self,
        course: &Course,
        context: &Scan,
        owners: &Owners,
        assigned: &Assigned,
    ) {
        let given = assigned.wanted.given();
        let mut sources: Vec<_> = self
            .candidates
            .iter()
            .map(|candidate| &candidate.file.location)
            .collect();
        sources.extend(self.other_sources(course, context));

        // The whole tree is parsed only if some file needs it. `paths[i]` belongs to `candidates[i]`,
        // and the paths of the other sources follow.
        let written = LazyLock::new(|| -> Vec<Option<String>> {
            parallel::map_on_all_cores(&sources, |source| owners.of(source).written)
        });
        let paths = LazyLock::new(|| -> Vec<ParsedPath> {
            let pairs: Vec<_> = sources.iter().zip(written.iter()).collect();
            parallel::map_on_all_cores(&pairs, |&(source, owner)| {
                ParsedPath::of(source, owner.as_deref())
            })
        });
        let matcher = LazyLock::new(|| ProblemMatcher::new(&course.library, &paths));

        let problems_of_ungraded = parallel::map_on_all_cores(&self.ungraded, |ungraded| {
            let location = &ungraded.file.location;
            problem_of_ungraded(ungraded, given, || {
                let written = owners.of(location).written;
                let path = ParsedPath::of(location, written.as_deref());
                let matched = match matcher.find(&path, &SourceClues::default()) {
                    Ok(matched) => matched,
                    Err(_) => assigned
                        .in_path(location)
                        .filter(|_| ungraded.is_handed_in)?,
                };
                course.library.has(&matched.id).then_some(matched.id)
            })
        });

        let given_to = |candidate: &Candidate| given.filter(|_| candidate.file.is_named);
        let candidates: Vec<_> = self.candidates.iter().enumerate().collect();
        let decisions =
            parallel::map_on_all_cores(&candidates, |&(index, candidate)| {
                match given_to(candidate) {
                    Some(id) => Ok(ProblemMatch::new(id, MatchRule::Given)),
                    None => matcher.find(&paths[index], &candidate.clues),
                }
            });
        drop(matcher);
        drop(paths);
        drop(written);
        for (candidate, decision) in self.candidates.iter_mut().zip(decisions) {
            candidate.problem = decision;
        }
        for (ungraded, problem) in self.ungraded.iter_mut().zip(problems_of_ungraded) {
            ungraded.problem = problem;
        }
    }

    /// Gives each file the problem that an exception says it is for.
    pub fn take_problems(&mut self, decisions: &Decisions) {
        for candidate in &mut self.candidates {
            if let Some(id) = decisions.problems.get(candidate.path()) {
                candidate.problem = Ok(ProblemMatch::new(id, MatchRule::Exception));
            }
        }
        for ungraded in &mut self.ungraded {
            if let Some(id) = decisions.problems.get(&ungraded.file.location.path) {
                ungraded.problem = Some(id.clone());
            }
        }
    }

    /// Gives each named program that has no problem an empty id, which makes it a submission.
    pub fn accept_named_programs(&mut self) {
        for candidate in &mut self.candidates {
            if candidate.file.is_named && candidate.problem.is_err() {
                candidate.problem = Ok(ProblemMatch::new("", MatchRule::Given));
            }
        }
    }

    /// Makes a submission of each candidate that is a main file for a wanted problem, in the order
    /// of their paths. The other candidates join the ungraded files.
    ///
    /// Returns the submissions, and then the programs whose problem their samples have to tell.
    pub fn take_submissions(
        &mut self,
        course: &Course,
        selection: &Selection,
        wanted: &WantedProblems,
        context: &Scan,
        owners: &Owners,
        people: &[Person],
    ) -> (Vec<Submission>, Vec<Submission>) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.sort_by(|a, b| a.path().cmp(b.path()));

        // The index holds copies of the candidates' files, since the candidates change meanwhile.
        let candidate_files: Vec<ScannedFile> = candidates
            .iter()
            .map(|candidate| candidate.file.clone())
            .collect();
        let neighbours = nearby::neighbours(course, &selection.paths, context);
        let importable = candidate_files
            .iter()
            .chain(self.ungraded.iter().map(|ungraded| &ungraded.file))
            .chain(&neighbours)
            .chain(&context.files)
            .filter(|file| !links::is_forbidden(file, owners));
        let index = FileIndex::new(importable, owners, people);
        let sets = FileSets::new(&index, &course.languages, &candidates);
        let roles = roles::assign(&mut candidates, &sets, &course.library);

        let submission_of = |candidate: &Candidate, set, matched: &ProblemMatch| Submission {
            path: candidate.path().to_owned(),
            files: sets.other_paths(&set),
            member: candidate.member.clone(),
            partners: Vec::new(),
            partners_by_problem: HashMap::new(),
            committed: None,
            problem: matched.id.clone(),
            rule: matched.rule,
            source: sets.source(candidate, &set),
            named: candidate.file.is_named,
            may_fall_back: selection.language.is_none(),
            doubt: lacks_entry_point(candidate, &matched.id, course)
                .then(message::only_definitions),
        };

        let mut submissions = Vec::new();
        let mut undecided = Vec::new();
        let mut rejected = Vec::new();
        for (candidate, role) in candidates.into_iter().zip(roles) {
            let skip = match (role, &candidate.problem) {
                (FileRole::Skipped(skip), _) => skip,
                (FileRole::Main(set), Err(skip)) => {
                    if candidate.awaits_samples {
                        let unplaced = ProblemMatch::new("", MatchRule::Samples);
                        undecided.push(submission_of(&candidate, set, &unplaced));
                    }
                    skip.clone()
                }
                (FileRole::Main(_), Ok(matched)) if !wanted.includes(&matched.id) => {
                    SkipCode::OtherProblem.because(message::names_other_problem(&matched.id))
                }
                (FileRole::Main(set), Ok(matched)) => {
                    explain::submission(&candidate.file.location, matched, owners, people);
                    submissions.push(submission_of(&candidate, set, matched));
                    continue;
                }
            };
            rejected.push(UngradedFile {
                problem: candidate.problem_id().map(str::to_owned),
                file: candidate.file,
                skip,
                member: candidate.member,
                is_handed_in: candidate.is_handed_in,
            });
        }
        self.ungraded.extend(rejected);
        (submissions, undecided)
    }
}

/// Returns the problem of a file that cannot be graded. If its path tells none, a file that a member
/// submitted under one of the user's paths is for the `given` problem.
fn problem_of_ungraded(
    ungraded: &UngradedFile,
    given: Option<&str>,
    find_in_path: impl FnOnce() -> Option<String>,
) -> Option<String> {
    let file = &ungraded.file;
    if ungraded.skip.code == SkipCode::Hidden {
        return None;
    }
    if file.is_named
        && let Some(id) = given
    {
        return Some(id.to_owned());
    }
    if let Some(id) = find_in_path() {
        return Some(id);
    }

    let is_submitted = file.argument.is_some() && file.location.is_under_submissions();
    if is_submitted {
        given.map(str::to_owned)
    } else {
        None
    }
}

/// Returns whether a source only defines things, and its problem has no driver to call them.
fn lacks_entry_point(candidate: &Candidate, problem: &str, course: &Course) -> bool {
    candidate.clues.shape.kind == SourceKind::Definitions
        && course.library.call_of(problem).is_none()
        && !course.library.includes_files(problem)
}
