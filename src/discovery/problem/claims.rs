//! Decides which of the files in a named folder or archive are for the problem that `-p` gives.
//!
//! This is decided for each student, so that what one of them calls a file costs nobody else their grade.

use std::collections::{HashMap, HashSet};

use crate::course::Library;
use crate::discovery::scan::found::{Candidate, Match, Rule};
use crate::message;
use crate::source::{SourceKind, has_main_name};

/// Somebody with more programs than this keeps a collection, and does not just hand one thing in.
pub const FEW: usize = 4;

/// What one member's programs are called.
#[derive(Default)]
struct Holding {
    programs: usize,
    /// How many of them name some problem, and whether one names the wanted one.
    labelled: usize,
    has_wanted: bool,
}

/// Gives the `wanted` problem to the candidates that are meant for it. The `students` are those of a class's download.
pub fn claim(
    candidates: &mut [Candidate],
    wanted: &str,
    students: &HashSet<String>,
    library: &Library,
) {
    let is_student = |candidate: &Candidate| {
        candidate
            .member
            .as_ref()
            .is_some_and(|member| students.contains(member))
    };
    // A number in a student's file name is more likely theirs than that of a problem which the course never set.
    let is_labelled = |candidate: &Candidate| {
        candidate.problem.as_ref().is_ok_and(|Match { id, rule }| {
            let is_built_in = library.is_built_in(id);
            let is_by_chance = match is_student(candidate) {
                true => is_built_in || (library.is_third_party(id) && library.is_own(wanted)),
                false => is_built_in && library.is_own(wanted) && *rule != Rule::Convention,
            };
            id == wanted || !is_by_chance
        })
    };
    let mut holdings: HashMap<Option<String>, Holding> = HashMap::new();
    let mut labelled_arguments = HashSet::new();
    for candidate in candidates.iter() {
        labelled_arguments.extend(is_labelled(candidate).then_some(candidate.file.argument));
        let holding = holdings.entry(candidate.member.clone()).or_default();
        if candidate.clues.shape.kind == SourceKind::Program && !candidate.is_built() {
            holding.programs += 1;
            holding.labelled += usize::from(is_labelled(candidate));
            holding.has_wanted |= candidate.problem_id() == Some(wanted);
        }
    }
    for candidate in candidates
        .iter_mut()
        .filter(|it| it.file.argument.is_some() && !is_labelled(it))
    {
        let holding = &holdings[&candidate.member];
        let names_nothing = candidate
            .problem
            .as_ref()
            .err()
            .is_none_or(|skip| skip.why == message::names_no_problem());
        let is_all_they_have = !holding.has_wanted && holding.programs <= FEW && names_nothing;
        let is_claimed = match &candidate.member {
            Some(_) if is_student(candidate) => !holding.has_wanted,
            Some(_) if candidate.file.place.is_handed_in() => {
                (holding.labelled == 0 && !holding.has_wanted) || is_all_they_have
            }
            // Beside a member's other problems, a `scratch.py` is no hand-in, though a `main.py` is.
            member => {
                let is_meant = holding.labelled == 0 || has_main_name(&candidate.file.place.path);
                !labelled_arguments.contains(&candidate.file.argument)
                    || (member.is_some() && is_all_they_have && is_meant)
            }
        };
        if is_claimed {
            candidate.problem = Ok(Rule::Given.gives(wanted));
        }
    }
}
