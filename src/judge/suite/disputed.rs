//! Leaves out the tests that the setting `disputed_tests` names.

use crate::course::layout::COURSE_SETTINGS;
use crate::course::{GENERATED, HARD};
use crate::error::Diagnostic;
use crate::judge::case::Case;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::warnings::Warnings;
use crate::message;
use crate::text::names;

/// Removes the disputed tests from `cases`. A test that a person wrote stays, since whoever disputes
/// it can correct its file.
pub fn remove(programs: &ProblemPrograms, warnings: &Warnings, cases: &mut Vec<Case>) {
    let course = programs.session.course;
    for entry in &course.settings.disputed_tests {
        let Some(name) = names::below(entry, &programs.problem.id) else {
            continue;
        };
        let is_named = |case: &Case| names::is_within(&case.name, name);
        // A run may leave out the hard tests, and some of the generated ones.
        let may_be_left_out = [HARD, GENERATED]
            .iter()
            .any(|folder| names::is_within(name, folder));
        let is_known = may_be_left_out || cases.iter().any(is_named);
        cases.retain(|case| !(is_named(case) && case.is_unreviewed()));

        let warn =
            |why| warnings.add_remark(Diagnostic::new(course.root.join(COURSE_SETTINGS), why));
        if !is_known {
            warn(message::disputed_test_of_no_problem(entry));
        } else if cases.iter().any(is_named) {
            warn(message::written_test_disputed(entry));
        }
    }
}
