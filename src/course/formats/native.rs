//! Our own layout: `problem.toml`, `tests/`, and programs named for their job.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::heading::Heading;
use super::problem_settings::ProblemSettings;
use super::{extension, extras, handout, packed_tests, test_files, testlib, warnings};
use crate::course::expectation::{Expected, Solution};
use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::layout::{
    BOUNDS, INCLUDE, KOREAN_STATEMENT, PROBLEM_SETTINGS, SOLUTIONS, STARTER, STATEMENT, TESTS,
};
use crate::course::problem::{GENERATED_TESTS, Problem, StatedBounds};
use crate::course::rules::{Answers, Budget, Rules};
use crate::course::source::Source;
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::message;
use crate::text::localized::Localized;
use crate::text::names;
use crate::text::units::GIB;

/// Returns whether a folder with a file of this name is certainly a problem in our layout.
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
    [SOLUTIONS, INCLUDE, STARTER].contains(&name) || test_files::is_test_folder(name)
}

/// Returns whether a folder with a file or a folder of this name may be a problem in our layout.
pub fn marks_a_problem(name: &str) -> bool {
    proves_a_problem(name)
        || test_files::is_test_folder(name)
        || test_files::is_test_file(name)
        || packed_tests::is_packed_tests(name)
}

pub fn settings_in(path: &Path) -> Option<Blob> {
    let settings = path.join(PROBLEM_SETTINGS);
    settings.is_file().then(|| settings.into())
}

/// Reads a problem's heading. Mistakes are ignored here, so that a problem with one still has its
/// id, and is reported when it is loaded.
pub fn heading(path: &Path, settings: Option<Blob>) -> Heading {
    let (settings, _mistakes) = ProblemSettings::read(path, settings.as_ref());
    let titles = settings.title.into_iter().chain(settings.aliases).collect();

    let mut heading = Heading::of_folder(path, titles);
    if let Some(id) = settings.id
        && !id.is_empty()
    {
        heading.id = id;
    }
    heading.extends = settings.extends;
    heading.call = settings.call;
    heading
}

pub fn load(folder: &Arc<Folder>, languages: &Languages) -> Result<Problem, Diagnostics> {
    let mut problem = with_settings(folder, |faults| contents(folder, languages, faults))?;
    handout::apply_any(&mut problem, folder).map_err(|fault| vec![fault])?;
    Ok(problem)
}

/// Applies a folder with `extends = true` to a problem.
pub fn extend(
    mut problem: Problem,
    folder: &Arc<Folder>,
    languages: &Languages,
) -> Result<Problem, Diagnostics> {
    with_settings(folder, |faults| {
        extension::apply(&mut problem, contents(folder, languages, faults));
        problem
    })
}

/// Applies the folder's `problem.toml` to the problem that `make` returns.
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

/// Returns the problem that a folder's tests and programs make, before its settings are applied.
fn contents(folder: &Arc<Folder>, languages: &Languages, faults: &mut Diagnostics) -> Problem {
    let usual_setup = Arc::default();
    let (tests, test_file_names) = test_files::find_tests(folder, &usual_setup, faults);
    let mut programs = |job: &str| programs_for(job, folder, languages, faults);
    let generators = programs("generator");
    let interactor = programs("interactor").into_iter().next();

    // A new `tests/` would hide the tests of a problem that keeps them elsewhere.
    let has_tests_elsewhere = !tests.is_empty() && !folder.has_files_under(TESTS);
    let tests_folder = if has_tests_elsewhere {
        folder.root.clone()
    } else {
        folder.root.join(TESTS)
    };

    // Without a generator, nothing tells which arguments and files would go with another input.
    let has_extras = tests.iter().any(|test| test.setup.has_arguments_or_files());
    let rules = Rules {
        answers: match interactor {
            Some(_) => Answers::Opaque,
            None => Answers::Outputs,
        },
        takes_new_inputs: !has_extras || !generators.is_empty(),
        ..Rules::with(testlib::PROTOCOL)
    };

    let mut problem = Problem {
        folder: folder.root.clone(),
        statement: Localized {
            en: folder.files.get(STATEMENT).cloned(),
            ko: folder.files.get(KOREAN_STATEMENT).cloned(),
        },
        tests,
        usual_setup,
        generators,
        references: programs("reference"),
        validators: programs("validator"),
        checkers: programs("checker"),
        interactor,
        stated_bounds: folder
            .files
            .get(BOUNDS)
            .map(|content| StatedBounds::InFile {
                path: folder.path(BOUNDS),
                content: content.clone(),
            }),
        explain: programs("explain").into_iter().next(),
        solutions: solutions(folder, languages, faults),
        included: extras::included(folder, |name| Some(languages.named(name)?.name.clone())),
        starters: folder.files_under(STARTER),
        tests_folder: Some(tests_folder),
        ..Problem::new(rules)
    };
    // A saved counterexample is not one of its own tests, so it does not switch generating off.
    if problem.can_generate() && !problem.has_own_tests() {
        problem.generated_tests = GENERATED_TESTS;
    }
    problem.warnings = warnings::in_files(&problem, folder, languages, &test_file_names);
    problem
}

/// Returns the programs named for a job, such as `checker.cpp`.
fn programs_for(
    job: &str,
    folder: &Arc<Folder>,
    languages: &Languages,
    faults: &mut Diagnostics,
) -> Vec<Source> {
    let files: Vec<&str> = folder
        .inside("")
        .filter(|name| is_named_for(job, name))
        .collect();

    let mut programs = Vec::new();
    for &name in &files {
        if let Some(language) = languages.of_program(name, &folder.files[name]) {
            programs.push(Source::new(folder, name, language));
        }
    }
    // An executable beside a source of the same name is only its build.
    let has_source = programs
        .iter()
        .any(|program| languages.of_file(&program.name).is_some());
    if has_source {
        programs.retain(|program| program.name.contains('.'));
    }

    if programs.is_empty()
        && let Some(name) = files.iter().find(|name| may_be_program(name))
    {
        let why = message::helper_in_unknown_language(job);
        faults.push(Diagnostic::new(folder.path(name), why));
    }
    programs
}

/// There may be several generators, with names such as `generator_large.py`.
fn is_named_for(job: &str, name: &str) -> bool {
    let stem = names::split_ending(name).0.to_lowercase();
    match stem.strip_prefix(job) {
        Some("") => true,
        Some(rest) => job == "generator" && !rest.starts_with(char::is_alphabetic),
        None => false,
    }
}

fn may_be_program(name: &str) -> bool {
    let (_, extension) = names::split_ending(name);
    !matches!(extension, "md" | "txt" | "h" | "hpp" | "log")
}

/// Returns the programs in `solutions/LABEL/`.
pub(super) fn solutions(
    folder: &Arc<Folder>,
    languages: &Languages,
    faults: &mut Diagnostics,
) -> Vec<Solution> {
    let mut solutions = Vec::new();
    for name in folder.under(SOLUTIONS) {
        let Some(label) = names::folder(name).split('/').nth(1) else {
            continue;
        };
        let Some(language) = languages.of_program(name, &folder.files[name]) else {
            continue;
        };

        if let Some(expected) = Expected::of_folder(label) {
            let source = Source::new(folder, name, language);
            solutions.push(Solution::expecting(source, expected));
        } else {
            let known = Expected::FOLDERS.map(|(label, _)| label).join(", ");
            let why = message::unknown_label(label, known);
            faults.push(Diagnostic::new(folder.path(name), why));
        }
    }
    solutions
}

/// Returns a problem with no tests and loose limits, for running a program that is for none.
pub fn blank_problem() -> Problem {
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
