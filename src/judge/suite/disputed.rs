//! Leaves out the tests that the setting `disputed_tests` names.

use crate::course::layout::COURSE_SETTINGS;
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
        cases.retain(|case| !(is_named(case) && case.is_unreviewed()));
        if cases.iter().any(is_named) {
            let settings = course.root.join(COURSE_SETTINGS);
            warnings.add_remark(Diagnostic::new(
                settings,
                message::written_test_disputed(entry),
            ));
        }
    }
}
