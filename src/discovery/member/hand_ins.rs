//! Tells the files that students handed in from those of a study group's repository.
//!
//! In a hand-in, every file is somebody's work on the chosen problems. A repository also holds
//! tools, notes and other weeks' work.

use std::path::Path;

use crate::course::Course;
use crate::discovery::path_words::parsed_name::{Ambiguity, IdNumber, ParsedName};
use crate::discovery::scan::file::{HandIn, HandInKind, ScannedFile, by_argument, names_in};
use crate::discovery::scan::tree_top::resolve_parent_dirs;
use crate::discovery::selection::{Selection, WantedProblems};
use crate::files::archive;
use crate::files::archive::as_unpacked;
use crate::text::names;

/// A judge's problem has a number of at most this many digits, and a student a longer one.
const MAX_PROBLEM_DIGITS: usize = 5;

/// Gives each handed-in file its path from the top of its hand-in.
pub fn mark(
    files: &mut [ScannedFile],
    course: &Course,
    selection: &Selection,
    wanted: &WantedProblems,
    has_roster: bool,
) {
    let library = &course.library;
    let is_for_own_problems = !wanted.0.is_empty() && wanted.0.iter().all(|id| library.is_own(id));
    let has_problems = has_roster || !wanted.0.is_empty() || !library.own_ids().is_empty();
    for (argument, files) in by_argument(files, |file| file.argument) {
        let top = argument
            .map(|index| resolve_parent_dirs(&selection.paths[index]))
            .filter(|top| *top != course.root);
        let is_hand_in = (top.is_some() || selection.gives_grades)
            && has_problems
            && (has_roster || is_for_own_problems || !is_collection(&files, course, wanted));
        if !is_hand_in {
            continue;
        }
        let top = top.map(|top| (names::shown(&top, &course.root), kind_of(&top)));
        for file in files {
            // An archive that the user names is a hand-in wherever it lies.
            if let Some((top, HandInKind::Archive)) = &top
                && archive::stem(names::file_name(top)) == file.location.member_folder()
            {
                file.location.take_out_of_member_folder();
            }
            file.location.hand_in = place_in_hand_in(file, top.as_ref(), course);
        }
    }
}

fn kind_of(top: &Path) -> HandInKind {
    if top.is_dir() {
        HandInKind::Folder
    } else if archive::stem(&names::of_file(top)).is_some() {
        HandInKind::Archive
    } else {
        HandInKind::Loose
    }
}

/// `top` is the path that the user named, as reports show it. With none, the root is searched.
fn place_in_hand_in(
    file: &ScannedFile,
    top: Option<&(String, HandInKind)>,
    course: &Course,
) -> Option<HandIn> {
    let location = &file.location;
    let at = |path, kind| Some(HandIn { path, kind });
    if location.top_is_submissions {
        // What lies in a member's folder is theirs, but a teacher may also drop files beside those.
        return at(location.tree_path.clone(), HandInKind::Loose)
            .filter(|_| location.member_folder().is_none());
    }
    match top {
        Some((_, HandInKind::Loose)) => at(location.tree_path.clone(), HandInKind::Loose),
        Some((top, kind)) => {
            let rest = location.path.strip_prefix(top)?;
            at(
                as_unpacked(&format!("{}{rest}", names::file_name(top))),
                *kind,
            )
        }
        None => {
            // The root holds the course's own files too.
            course
                .languages
                .of_program(file.intended_name(), &file.content)?;
            at(format!("./{}", location.tree_path), HandInKind::Root)
        }
    }
}

/// Returns whether most programs have the number of a judge's problem that was not asked for, in
/// their own name or their folder's.
fn is_collection(files: &[&mut ScannedFile], course: &Course, wanted: &WantedProblems) -> bool {
    let is_other_problem = |number: &IdNumber| {
        number.ambiguity < Ambiguity::MaybeUsername
            && number.id.len() <= MAX_PROBLEM_DIGITS
            && !wanted.0.contains(&number.id)
            && !course.library.is_own(&number.id)
    };
    let mut programs = 0;
    let mut others = 0;
    for file in files {
        if course.languages.of_file(file.intended_name()).is_some() {
            let mut nearest = names_in(&file.location.tree_path).into_iter().rev().take(2);
            programs += 1;
            others += usize::from(
                nearest.any(|name| ParsedName::of(name).numbers.iter().any(is_other_problem)),
            );
        }
    }
    others * 2 > programs
}
