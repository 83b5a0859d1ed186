//! Places the programs that are meant for the chosen problems, though their paths do not say so
//! in the way that a repository's do.
//!
//! This is decided for each member apart, so that what one of them calls a file costs nobody else
//! their grade.

use std::collections::{HashMap, HashSet};

use super::skips;
use crate::course::Library;
use crate::course::formats::is_saved_id;
use crate::discovery::path_words::known_names::KnownNames;
use crate::discovery::scan::candidate::{Candidate, MatchRule, ProblemMatch};
use crate::discovery::scan::file::{FileLocation, names_in};
use crate::discovery::selection::WantedProblems;
use crate::source::SourceKind;
use crate::text::names::letters_of;

/// Somebody with more further programs than this keeps a collection, and is not handing in just the
/// chosen problems.
pub const MAX_FURTHER_PROGRAMS: usize = 4;

/// What one member's programs are called.
#[derive(Default)]
struct MemberPrograms {
    count: usize,
    /// How many of them name a wanted problem.
    wanted: usize,
    names_any_problem: bool,
}

pub struct Assigned<'a> {
    pub wanted: &'a WantedProblems,
    pub known: &'a KnownNames,
    pub library: &'a Library,
    pub gives_grades: bool,
}

impl Assigned<'_> {
    /// Places what can be placed, and marks what has to be tried on the samples. Returns the
    /// members all of whose files are for the chosen problems.
    pub fn place(&self, candidates: &mut [Candidate]) -> HashSet<String> {
        for candidate in candidates.iter_mut() {
            self.place_by_alias(candidate);
        }
        if self.wanted.0.is_empty() {
            return HashSet::new();
        }

        let mut by_member: HashMap<Option<String>, MemberPrograms> = HashMap::new();
        let mut arguments_naming_problems = HashSet::new();
        for candidate in candidates.iter() {
            let names_problem = self.names_problem(candidate);
            if names_problem {
                arguments_naming_problems.insert(candidate.file.argument);
            }
            let programs = by_member.entry(candidate.member.clone()).or_default();
            if candidate.clues.shape.kind == SourceKind::Program && !candidate.is_compiled() {
                programs.count += 1;
                programs.names_any_problem |= names_problem;
                programs.wanted += usize::from(self.is_for_wanted(candidate));
            }
        }
        let students: HashSet<String> = by_member
            .iter()
            .filter(|(_, programs)| {
                self.gives_grades && programs.count - programs.wanted <= MAX_FURTHER_PROGRAMS
            })
            .filter_map(|(member, _)| member.clone())
            .collect();

        for candidate in candidates {
            if self.names_problem(candidate) {
                continue;
            }
            let is_students = candidate.is_handed_in
                || candidate
                    .member
                    .as_ref()
                    .is_some_and(|member| students.contains(member));
            let Some(id) = self.wanted.given() else {
                if is_students && self.gives_grades {
                    candidate.awaits_samples = true;
                    candidate.problem = Err(skips::awaits_samples());
                }
                continue;
            };
            let neighbours_name_problems =
                arguments_naming_problems.contains(&candidate.file.argument);
            if is_students
                || is_meant_in_repository(
                    candidate,
                    &by_member[&candidate.member],
                    neighbours_name_problems,
                )
            {
                candidate.problem = Ok(ProblemMatch::new(id, MatchRule::Given));
            }
        }
        students
    }

    fn place_by_alias(&self, candidate: &mut Candidate) {
        let location = &candidate.file.location;
        // A saved problem's number may be the id of one of the course's too, but its path has told them apart.
        let is_decided = candidate.problem.as_ref().is_ok_and(|matched| {
            matched.rule == MatchRule::Exception
                || (is_saved_id(&matched.id) && self.wanted.includes(&matched.id))
        });
        if !location.is_under_submissions() || candidate.is_explicit() || is_decided {
            return;
        }
        let stem = names_in(&location.tree_path).pop().unwrap_or_default();
        let found = match self.known.problem_called(stem) {
            Some(id) if stem.len() > 2 || candidate.problem.is_err() => {
                Some(self.matched(id, stem, MatchRule::Name))
            }
            _ if candidate.is_handed_in && !self.names_problem(candidate) => self.in_path(location),
            _ => None,
        };
        if let Some(found) = found
            && candidate.problem_id() != Some(&found.id)
        {
            candidate.problem = Ok(found);
        }
    }

    /// Returns the one problem whose id, title or alias is in a handed-in file's name, or else in
    /// the nearest folder's that has any.
    pub fn in_path(&self, location: &FileLocation) -> Option<ProblemMatch> {
        let names = names_in(&location.tree_path);
        for (distance, name) in names.into_iter().skip(1).rev().enumerate() {
            let mentions = self.known.problems_in(name);
            let Some((span, id)) = mentions.first() else {
                continue;
            };
            let rule = if distance == 0 {
                MatchRule::Name
            } else {
                MatchRule::Folder
            };
            let is_only_one = mentions.iter().all(|(_, other)| other == id);
            return is_only_one.then(|| self.matched(id, &name[span.clone()], rule));
        }
        None
    }

    fn matched(&self, id: &str, written: &str, rule: MatchRule) -> ProblemMatch {
        let is_id = letters_of(written) == letters_of(id);
        ProblemMatch {
            is_by_folder_title: !is_id && rule == MatchRule::Folder,
            ..ProblemMatch::new(id, if is_id { rule } else { MatchRule::Title })
        }
    }

    fn is_for_wanted(&self, candidate: &Candidate) -> bool {
        candidate
            .problem_id()
            .is_some_and(|id| self.wanted.0.contains(id))
    }

    /// Returns whether a candidate's path names a problem, and not just by chance.
    fn names_problem(&self, candidate: &Candidate) -> bool {
        let Ok(matched) = &candidate.problem else {
            return false;
        };
        if self.wanted.includes(&matched.id) {
            return true;
        }

        let is_built_in = self.library.is_built_in(&matched.id);
        let wants_own = self.wanted.0.iter().all(|id| self.library.is_own(id));
        let is_by_chance = if candidate.is_handed_in {
            // A number in a student's file name is more likely the student's own than that of a
            // problem which the course never set.
            is_built_in || (wants_own && self.library.is_third_party(&matched.id))
        } else {
            is_built_in && wants_own && matched.rule != MatchRule::Convention
        };
        !is_by_chance
    }
}

/// Decides whether `-p` is meant for a repository's program that names no problem. `programs` are
/// those of its member, and its neighbours are the files from the same path on the command line.
fn is_meant_in_repository(
    candidate: &Candidate,
    programs: &MemberPrograms,
    neighbours_name_problems: bool,
) -> bool {
    if candidate.file.argument.is_none() {
        return false;
    }
    let has_no_real_name = candidate.problem.is_ok() || candidate.names_no_problem();
    let may_be_their_answer =
        programs.wanted == 0 && programs.count <= MAX_FURTHER_PROGRAMS && has_no_real_name;
    let has_member = candidate.member.is_some();
    if has_member && candidate.file.location.is_under_submissions() {
        return !programs.names_any_problem || may_be_their_answer;
    }

    // Beside a member's other problems, a `main.py` is a submission but a `scratch.py` is not.
    let looks_intended = !programs.names_any_problem || candidate.has_main_name();
    !neighbours_name_problems || (has_member && may_be_their_answer && looks_intended)
}
