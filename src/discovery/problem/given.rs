//! Decides which files in a named folder or archive are for the problem that `-p` gives.
//!
//! This is decided for each student apart, so that what one of them calls a file costs nobody else
//! their grade.

use std::collections::{HashMap, HashSet};

use crate::course::Library;
use crate::discovery::scan::candidate::{Candidate, MatchRule, ProblemMatch};
use crate::source::SourceKind;

/// Somebody with more programs than this keeps a collection, and is not submitting just one thing.
pub const MAX_PROGRAMS_IN_ONE_SUBMISSION: usize = 4;

/// What one member's programs are called.
#[derive(Default)]
struct MemberPrograms {
    count: usize,
    /// Whether any of them names a problem.
    names_any_problem: bool,
    /// Whether any of them names the given problem.
    names_given_problem: bool,
}

pub struct GivenProblem<'a> {
    pub id: &'a str,
    /// The students of a class's download.
    pub students: &'a HashSet<String>,
    pub library: &'a Library,
}

impl GivenProblem<'_> {
    /// Gives the problem to the candidates that name no problem and are meant for this one.
    pub fn assign_to(&self, candidates: &mut [Candidate]) {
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
                programs.names_given_problem |= candidate.problem_id() == Some(self.id);
            }
        }

        for candidate in candidates {
            if candidate.file.argument.is_none() || self.names_problem(candidate) {
                continue;
            }
            let programs = &by_member[&candidate.member];
            let neighbours_name_problems =
                arguments_naming_problems.contains(&candidate.file.argument);
            if self.is_meant_for_it(candidate, programs, neighbours_name_problems) {
                candidate.problem = Ok(ProblemMatch::new(self.id, MatchRule::Given));
            }
        }
    }

    fn is_by_student(&self, candidate: &Candidate) -> bool {
        candidate
            .member
            .as_ref()
            .is_some_and(|member| self.students.contains(member))
    }

    /// Returns whether a candidate's path names a problem, and not just by chance.
    fn names_problem(&self, candidate: &Candidate) -> bool {
        let Ok(matched) = &candidate.problem else {
            return false;
        };
        if matched.id == self.id {
            return true;
        }

        let is_built_in = self.library.is_built_in(&matched.id);
        let is_by_chance = if self.is_by_student(candidate) {
            // A number in a student's file name is more likely the student's own than that of a
            // problem which the course never set.
            is_built_in
                || (self.library.is_third_party(&matched.id) && self.library.is_own(self.id))
        } else {
            is_built_in && self.library.is_own(self.id) && matched.rule != MatchRule::Convention
        };
        !is_by_chance
    }

    /// Decides for one candidate that names no problem. `programs` are those of its member, and its
    /// neighbours are the files from the same path on the command line.
    fn is_meant_for_it(
        &self,
        candidate: &Candidate,
        programs: &MemberPrograms,
        neighbours_name_problems: bool,
    ) -> bool {
        if self.is_by_student(candidate) {
            return !programs.names_given_problem;
        }

        let has_no_real_name = candidate.problem.is_ok() || candidate.names_no_problem();
        let may_be_their_answer = !programs.names_given_problem
            && programs.count <= MAX_PROGRAMS_IN_ONE_SUBMISSION
            && has_no_real_name;
        let has_member = candidate.member.is_some();
        if has_member && candidate.file.location.is_under_submissions() {
            let names_nothing = !programs.names_any_problem && !programs.names_given_problem;
            return names_nothing || may_be_their_answer;
        }

        // Beside a member's other problems, a `main.py` is a submission but a `scratch.py` is not.
        let looks_intended = !programs.names_any_problem || candidate.has_main_name();
        !neighbours_name_problems || (has_member && may_be_their_answer && looks_intended)
    }
}
