//! Takes the files that were asked for through each stage of discovery.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::downloads::archives;
use super::downloads::download_names::DownloadNames;
use super::downloads::students::Downloads;
use super::member::{Guess, MemberMatcher, links, mix_ups};
use super::problem::given::GivenProblem;
use super::problem::{ParsedPath, ProblemMatcher, skips};
use super::program_files::file_index::FileIndex;
use super::program_files::file_sets::FileSets;
use super::program_files::roles;
use super::program_files::roles::FileRole;
use super::scan::candidate::{Candidate, MatchRule, ProblemMatch};
use super::scan::classify::Classifier;
use super::scan::content::SourceClues;
use super::scan::file::{FileLocation, ScannedFile};
use super::scan::walk::Scan;
use super::scan::{nearby, walk};
use super::selection::{ChosenMembers, Selection, WantedProblems};
use super::skipped_files::UngradedFile;
use super::submission::Submission;
use super::{explain, skipped_files};
use crate::class::lms::Receipt;
use crate::course::Course;
use crate::error::skip::{SkipCode, Skipped};
use crate::error::{Diagnostics, Result};
use crate::message;
use crate::source::SourceKind;
use crate::text::names;

#[derive(Clone, Default)]
pub struct Discovery {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// Everybody who should have a row, whether they submitted anything or not.
    pub members: Vec<String>,
    /// The folders that were searched for submissions.
    pub areas: Vec<PathBuf>,
    /// How the members were found, if no setting said how.
    pub guess: Option<Guess>,
    /// What an LMS says about the chosen members' files, by their paths.
    pub receipts: HashMap<String, Receipt>,
    pub warnings: Diagnostics,
}

pub fn discover(course: &Course, selection: &Selection) -> Result<Discovery> {
    let library = &course.library;
    let wanted = WantedProblems::resolve(course, selection)?;

    // Find the files, and tell the programs from the rest.
    explain::search(course, selection);
    let mut scan = walk::scan(course, &selection.paths)?;
    let known_names = DownloadNames::new(course, &wanted.0);
    let Downloads {
        students,
        mut receipts,
    } = archives::open(&mut scan, course, &known_names)?;
    let context = nearby::context(course, &selection.paths);
    let mut files = Files::classify(course, selection, scan.files)?;

    // Find each file's member.
    let tree_folders = if context.folders.is_empty() {
        &scan.folders
    } else {
        &context.folders
    };
    let tree_sources = all_sources(course, &files.candidates, &context);
    let member_matcher = MemberMatcher::new(course, &tree_sources, tree_folders)?;
    files.skip_forbidden_links(&member_matcher);
    files.match_members(&member_matcher);

    let mut everybody = files.members(course, &scan.folders, &member_matcher);
    everybody.extend(students.iter().cloned());
    files.forget_members_not_in(&everybody);
    let mut members: Vec<String> = everybody.into_iter().collect();
    members.sort_by(|a, b| names::natural(a, b));
    let chosen = ChosenMembers::resolve(selection, &members)?;

    let is_guess_used = files.candidates.iter().any(|candidate| {
        candidate.member.is_some() && candidate.file.location.member_folder().is_none()
    });
    let guess = if is_guess_used {
        member_matcher.guess.clone()
    } else {
        None
    };

    // Find each file's problem.
    files.match_problems(course, &context, &member_matcher, wanted.given());
    if let Some(id) = wanted.given() {
        let given = GivenProblem {
            id,
            students: &students,
            library,
        };
        given.assign_to(&mut files.candidates);
    }
    if selection.takes_any_program {
        files.accept_named_programs();
    }

    // Find each program's other files, and account for every file that is not graded.
    let mut submissions =
        files.take_submissions(course, selection, &wanted, &context, &member_matcher);
    let mut skipped = skipped_files::describe(&files.ungraded, &submissions, &students, library);
    explain::skipped_files(&skipped, &files.ungraded, &member_matcher);

    // Leave out what the user did not ask for.
    let mut warnings = Vec::new();
    if chosen.is_everybody() {
        warnings.extend(mix_ups::misspelled_members(course, &submissions));
    }
    members.retain(|member| chosen.includes(Some(member)));
    submissions.retain(|submission| chosen.includes(submission.member.as_ref()));
    receipts.retain(|_, receipt| chosen.includes(Some(&receipt.student.member)));
    skipped.retain(|file| is_worth_reporting(file, &wanted, &chosen, &students));

    warnings.extend(mix_ups::possible_namesakes(&submissions));
    if guess.is_some() {
        warnings.extend(mix_ups::folders_that_may_be_classes(&submissions));
    }
    Ok(Discovery {
        submissions,
        skipped,
        members,
        areas: scan.searched_folders,
        guess,
        receipts,
        warnings,
    })
}

fn is_worth_reporting(
    file: &Skipped,
    wanted: &WantedProblems,
    chosen: &ChosenMembers,
    students: &HashSet<String>,
) -> bool {
    if file.named && file.member.is_none() {
        return true;
    }
    // `-p` leaves other problems out, except in a download, all of which was submitted for this one.
    let is_wanted = file.problem.as_ref().is_none_or(|id| wanted.includes(id));
    chosen.includes(file.member.as_ref())
        && (is_wanted || skipped_files::is_by_student(file, students))
}

/// The scanned files, each of which may still become a submission or is known not to.
#[derive(Default)]
struct Files {
    candidates: Vec<Candidate>,
    ungraded: Vec<UngradedFile>,
}

impl Files {
    fn classify(course: &Course, selection: &Selection, scanned: Vec<ScannedFile>) -> Result<Self> {
        let classifier = Classifier::new(course, selection, &scanned)?;
        let mut files = Self::default();
        for file in scanned {
            match classifier.classify(&file) {
                Ok(program) => files.candidates.push(Candidate {
                    file,
                    language: program.language,
                    clues: program.clues,
                    problem: Err(skips::names_no_problem()),
                    member: None,
                }),
                Err(skip) => files.ungraded.push(UngradedFile::new(file, skip)),
            }
        }
        Ok(files)
    }

    fn skip_forbidden_links(&mut self, matcher: &MemberMatcher) {
        for ungraded in &mut self.ungraded {
            if links::is_forbidden(&ungraded.file, matcher) {
                ungraded.skip = links::stray_link();
            }
        }

        let is_forbidden =
            |candidate: &mut Candidate| links::is_forbidden(&candidate.file, matcher);
        for candidate in self.candidates.extract_if(.., is_forbidden) {
            self.ungraded
                .push(UngradedFile::new(candidate.file, links::stray_link()));
        }
    }

    fn match_members(&mut self, matcher: &MemberMatcher) {
        for candidate in &mut self.candidates {
            candidate.member = matcher.of_file(&candidate.file.location);
        }
        for ungraded in &mut self.ungraded {
            ungraded.member = matcher.of_file(&ungraded.file.location);
        }
    }

    /// Returns everybody who has a program, any visible file under `submissions/`, one of the
    /// `folders`, or a place in the settings.
    fn members(
        &self,
        course: &Course,
        folders: &[FileLocation],
        matcher: &MemberMatcher,
    ) -> HashSet<String> {
        let with_program = self
            .candidates
            .iter()
            .filter_map(|candidate| candidate.member.clone());
        let with_other_file = self
            .ungraded
            .iter()
            .filter(|ungraded| ungraded.file.location.member_folder().is_some())
            .filter(|ungraded| ungraded.skip.code != SkipCode::Hidden)
            .filter_map(|ungraded| ungraded.member.clone());
        let with_folder = folders
            .iter()
            .filter_map(|folder| matcher.of_folder(folder));
        let listed = course.settings.members.iter().map(|name| names::nfc(name));

        with_program
            .chain(with_other_file)
            .chain(with_folder)
            .chain(listed)
            .collect()
    }

    /// A layout may find a "member" in the path of a README or an image. Such a file is nobody's.
    fn forget_members_not_in(&mut self, everybody: &HashSet<String>) {
        for ungraded in &mut self.ungraded {
            ungraded
                .member
                .take_if(|member| !everybody.contains(member));
        }
    }

    /// Gives each file the problem that its path tells. A named file is for the `given` problem.
    fn match_problems(
        &mut self,
        course: &Course,
        context: &Scan,
        member_matcher: &MemberMatcher,
        given: Option<&str>,
    ) {
        let decisions = {
            // The whole tree is parsed only if some file needs it. `paths[i]` belongs to
            // `candidates[i]`, and the paths of the other sources follow.
            let sources = all_sources(course, &self.candidates, context);
            let owners = LazyCell::new(|| -> Vec<Option<String>> {
                sources
                    .iter()
                    .map(|source| member_matcher.of_file(source))
                    .collect()
            });
            let paths = LazyCell::new(|| -> Vec<ParsedPath> {
                sources
                    .iter()
                    .zip(owners.iter())
                    .map(|(source, owner)| ParsedPath::of(source, owner.as_deref()))
                    .collect()
            });
            let matcher = LazyCell::new(|| ProblemMatcher::new(&course.library, &paths));

            for ungraded in &mut self.ungraded {
                ungraded.problem = problem_of_ungraded(ungraded, given, |path| {
                    let matched = matcher.find(path, &SourceClues::default()).ok()?;
                    course.library.has(&matched.id).then_some(matched.id)
                });
            }

            let mut decisions = Vec::new();
            for (index, candidate) in self.candidates.iter().enumerate() {
                decisions.push(match given {
                    Some(id) if candidate.file.is_named => {
                        Ok(ProblemMatch::new(id, MatchRule::Given))
                    }
                    _ => matcher.find(&paths[index], &candidate.clues),
                });
            }
            decisions
        };

        for (candidate, decision) in self.candidates.iter_mut().zip(decisions) {
            candidate.problem = decision;
        }
    }

    /// Gives each named program that has no problem an empty id, which makes it a submission.
    fn accept_named_programs(&mut self) {
        for candidate in &mut self.candidates {
            if candidate.file.is_named && candidate.problem.is_err() {
                candidate.problem = Ok(ProblemMatch::new("", MatchRule::Given));
            }
        }
    }

    /// Makes a submission of each candidate that is a main file for a wanted problem, in the order
    /// of their paths. The other candidates join the ungraded files.
    fn take_submissions(
        &mut self,
        course: &Course,
        selection: &Selection,
        wanted: &WantedProblems,
        context: &Scan,
        matcher: &MemberMatcher,
    ) -> Vec<Submission> {
        let mut candidates = std::mem::take(&mut self.candidates);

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
            .filter(|file| !links::is_forbidden(file, matcher));
        let index = FileIndex::new(importable, matcher);
        let sets = FileSets::new(&index, &course.languages, &candidates);
        let roles = roles::assign(&mut candidates, &sets, &course.library);

        let mut submissions = Vec::new();
        let mut rejected = Vec::new();
        for (candidate, role) in candidates.into_iter().zip(roles) {
            let skip = match (role, &candidate.problem) {
                (FileRole::Skipped(skip), _) => skip,
                (FileRole::Main(_), Err(skip)) => skip.clone(),
                (FileRole::Main(_), Ok(matched)) if !wanted.includes(&matched.id) => {
                    SkipCode::OtherProblem.because(message::names_other_problem(&matched.id))
                }
                (FileRole::Main(set), Ok(matched)) => {
                    explain::submission(&candidate.file.location, matched, matcher);
                    submissions.push(Submission {
                        path: candidate.path().to_owned(),
                        files: sets.other_paths(&set),
                        member: candidate.member.clone(),
                        problem: matched.id.clone(),
                        rule: matched.rule,
                        source: sets.source(&candidate, &set),
                        named: candidate.file.is_named,
                        may_fall_back: selection.language.is_none(),
                        doubt: lacks_entry_point(&candidate, &matched.id, course)
                            .then(message::only_definitions),
                    });
                    continue;
                }
            };
            rejected.push(UngradedFile {
                problem: candidate.problem_id().map(str::to_owned),
                file: candidate.file,
                skip,
                member: candidate.member,
            });
        }

        self.ungraded.extend(rejected);
        submissions.sort_by(|a, b| a.path.cmp(&b.path));
        submissions
    }
}

/// Returns the locations of the candidates, and then of the other sources in the `context`. These
/// are the evidence for members and problems, so it is the same whichever part of a tree is graded.
fn all_sources<'a>(
    course: &Course,
    candidates: &'a [Candidate],
    context: &'a Scan,
) -> Vec<&'a FileLocation> {
    let candidate_paths: HashSet<&str> = candidates.iter().map(Candidate::path).collect();
    let mut sources: Vec<_> = candidates
        .iter()
        .map(|candidate| &candidate.file.location)
        .collect();
    for file in &context.files {
        let path = file.location.path.as_str();
        if course.languages.of_file(path).is_some() && !candidate_paths.contains(path) {
            sources.push(&file.location);
        }
    }
    sources
}

/// Returns the problem of a file that cannot be graded. If its path tells none, a file that a member
/// submitted under one of the user's paths is for the `given` problem.
fn problem_of_ungraded(
    ungraded: &UngradedFile,
    given: Option<&str>,
    find_in_path: impl FnOnce(&ParsedPath) -> Option<String>,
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
    if let Some(id) = find_in_path(&ParsedPath::of(&file.location, ungraded.member.as_deref())) {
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
