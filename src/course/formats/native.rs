//! Our own layout: `problem.toml`, `tests/`, and programs named for their job.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::heading::Heading;
use super::problem_settings::ProblemSettings;
use super::{extension, extras, oversights, packed_tests, test_files, testlib};
use crate::course::expectation::{Expected, Solution};
use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::layout::{
    INCLUDE, KOREAN_STATEMENT, PROBLEM_SETTINGS, SOLUTIONS, STATEMENT, TESTS,
};
use crate::course::problem::{GENERATED_TESTS, Problem};
use crate::course::rules::{Answers, Budget, Rules};
use crate::course::source::Source;
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::message;
use crate::text::localized::Localized;
use crate::text::names;
use crate::text::units::GIB;

pub fn proves_a_problem(name: &str) -> bool {
    name == PROBLEM_SETTINGS || name == STATEMENT || names::split_ending(name).0 == "reference"
}

/// Returns whether a file is one of those with which our own layout says how to judge.
pub fn decides_verdicts(name: &str) -> bool {
    let jobs = [
        "reference",
        "generator",
        "validator",
        "checker",
        "interactor",
    ];
    name == PROBLEM_SETTINGS || jobs.contains(&names::split_ending(name).0)
}

pub fn is_part_of_a_problem(name: &str) -> bool {
    name == SOLUTIONS || name == INCLUDE || test_files::is_test_folder(name)
}

pub fn marks_a_problem(name: &str) -> bool {
    proves_a_problem(name)
        || test_files::is_test_folder(name)
        || test_files::is_test_file(name)
        || packed_tests::is_packed_tests(name)
}

pub fn settings_in(path: &Path) -> Option<Blob> {
    Some(path.join(PROBLEM_SETTINGS))
        .filter(|settings| settings.is_file())
        .map(Blob::from)
}

/// Mistakes are passed over here, so that a problem with one still holds its id and is reported.
pub fn heading(path: &Path, settings: Option<Blob>) -> Heading {
    let (settings, _mistakes) = ProblemSettings::read(path, settings.as_ref());
    let by_name = Heading::of_folder(
        path,
        settings.title.into_iter().chain(settings.aliases).collect(),
    );
    Heading {
        id: settings
            .id
            .filter(|id| !id.is_empty())
            .unwrap_or(by_name.id),
        extends: settings.extends,
        call: settings.call,
        ..by_name
    }
}

pub fn load(folder: &Arc<Folder>, languages: &Languages) -> Result<Problem, Diagnostics> {
    with_settings(folder, |faults| contents(folder, languages, faults))
}

/// Returns a problem as a folder with `extends = true` changes it.
pub fn extend(
    mut problem: Problem,
    folder: &Arc<Folder>,
    languages: &Languages,
) -> Result<Problem, Diagnostics> {
    with_settings(folder, |faults| {
        extension::lay_over(&mut problem, contents(folder, languages, faults));
        problem
    })
}

fn with_settings(
    folder: &Folder,
    make: impl FnOnce(&mut Diagnostics) -> Problem,
) -> Result<Problem, Diagnostics> {
    let path = folder.path(PROBLEM_SETTINGS);
    let (settings, mut faults) = ProblemSettings::read(&path, folder.files.get(PROBLEM_SETTINGS));
    let mut problem = make(&mut faults);
    faults.extend(settings.apply(&mut problem, &path));
    if faults.is_empty() {
        Ok(problem)
    } else {
        Err(faults)
    }
}

/// Returns the problem that a folder's tests and programs make, before its settings have their say.
fn contents(folder: &Arc<Folder>, languages: &Languages, faults: &mut Diagnostics) -> Problem {
    let usual_setup = Arc::default();
    let (tests, paired) = test_files::pair(folder, &usual_setup, faults);
    let mut programs = |job: &str| programs_for(job, folder, languages, faults);
    let (generators, interactor) = (
        programs("generator"),
        programs("interactor").into_iter().next(),
    );
    // A new `tests/` would hide the tests of a problem that keeps them elsewhere.
    let has_tests_elsewhere = !tests.is_empty() && folder.under(TESTS).next().is_none();
    let rules = Rules {
        answers: if interactor.is_some() {
            Answers::Opaque
        } else {
            Answers::Outputs
        },
        // Nothing tells which arguments and files would go with another input.
        takes_new_inputs: tests
            .iter()
            .all(|test| test.setup.arguments.is_empty() && test.setup.files.is_empty())
            || !generators.is_empty(),
        ..Rules::with(testlib::PROTOCOL)
    };
    let statement = |name: &str| folder.files.get(name).cloned();
    let mut problem = Problem {
        folder: folder.root.clone(),
        statement: Localized {
            en: statement(STATEMENT),
            ko: statement(KOREAN_STATEMENT),
        },
        tests,
        usual_setup,
        generators,
        references: programs("reference"),
        validators: programs("validator"),
        checkers: programs("checker"),
        interactor,
        explain: programs("explain").into_iter().next(),
        solutions: solutions(folder, languages, faults),
        included: extras::included(folder, |name| Some(languages.named(name)?.name.clone())),
        tests_folder: Some(if has_tests_elsewhere {
            folder.root.clone()
        } else {
            folder.root.join(TESTS)
        }),
        ..Problem::new(rules)
    };
    // Saving a counterexample must not switch the generated tests off.
    let has_own_tests = problem.has_own_tests();
    problem.generated_tests = if problem.can_generate() && !has_own_tests {
        GENERATED_TESTS
    } else {
        0
    };
    problem.warnings = oversights::in_files(&problem, folder, languages, &paired);
    problem
}

/// Returns the programs named for a job. Generators may be several, as `generator_large.py`.
fn programs_for(
    job: &str,
    folder: &Arc<Folder>,
    languages: &Languages,
    faults: &mut Diagnostics,
) -> Vec<Source> {
    let is_named = |name: &&str| {
        let stem = names::split_ending(name).0.to_lowercase();
        stem.strip_prefix(job).is_some_and(|rest| {
            rest.is_empty() || (job == "generator" && !rest.starts_with(char::is_alphabetic))
        })
    };
    let files: Vec<&str> = folder.inside("").filter(is_named).collect();
    let source = |name: &&str| {
        Some(Source::new(
            folder,
            name,
            languages.of_program(name, &folder.files[*name])?,
        ))
    };
    let mut programs: Vec<Source> = files.iter().filter_map(source).collect();
    // An executable beside a source of the same name is only its build.
    if programs
        .iter()
        .any(|program| languages.of_file(&program.name).is_some())
    {
        programs.retain(|program| program.name.contains('.'));
    }
    let is_notes =
        |name: &&&str| ["md", "txt", "h", "hpp", "log"].contains(&names::split_ending(name).1);
    if let (true, Some(name)) = (
        programs.is_empty(),
        files.iter().find(|name| !is_notes(name)),
    ) {
        faults.push(Diagnostic::new(
            folder.path(name),
            message::helper_in_unknown_language(job),
        ));
    }
    programs
}

pub(super) fn solutions(
    folder: &Arc<Folder>,
    languages: &Languages,
    faults: &mut Diagnostics,
) -> Vec<Solution> {
    let mut solutions = Vec::new();
    for name in folder.under(SOLUTIONS) {
        let [_, label, _, ..] = name.split('/').collect::<Vec<_>>()[..] else {
            continue;
        };
        let Some(language) = languages.of_program(name, &folder.files[name]) else {
            continue;
        };
        match Expected::of_folder(label) {
            Some(expected) => solutions.push(Solution::expecting(
                Source::new(folder, name, language),
                expected,
            )),
            None => {
                let known = Expected::FOLDERS.map(|(name, _)| name).join(", ");
                faults.push(Diagnostic::new(
                    folder.path(name),
                    message::unknown_label(label, known),
                ));
            }
        }
    }
    solutions
}

/// Returns the problem that a program is run under where it is for none: no tests, and loose limits.
pub fn blank() -> Problem {
    let budget = Budget {
        time: Duration::from_secs(10),
        memory: GIB,
        ..Budget::default()
    };
    Problem::new(Rules {
        budget,
        language_bonus: false,
        takes_new_inputs: false,
        ..Rules::with(testlib::PROTOCOL)
    })
}
