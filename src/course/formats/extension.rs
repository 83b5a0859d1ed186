//! Applies the tests and programs of a folder with `extends = true` to the problem of its id.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::test_files;
use crate::course::problem::{GENERATED_TESTS, Problem};
use crate::course::rules::Answers;
use crate::course::source::Source;
use crate::course::test::{Input, Provenance, Test};
use crate::files::text_file;
use crate::text::names;
use crate::text::units::KIB;

/// Inputs up to this size are compared, in order to find the test whose answer another replaces.
const MAX_COMPARED_SIZE: u64 = 64 * KIB;

/// Adds an extension's tests, generators and solutions to a problem. Whatever else the extension
/// has replaces the problem's own.
pub fn apply(problem: &mut Problem, extension: Problem) {
    replace_if_any(&mut problem.references, extension.references);
    replace_if_any(&mut problem.validators, extension.validators);
    replace_if_any(&mut problem.checkers, extension.checkers);
    add_generators(problem, extension.generators);

    if extension.interactor.is_some() {
        if problem.interactor.is_none() {
            problem.rules.answers = Answers::Opaque;
        }
        problem.interactor = extension.interactor;
    }
    if extension.stated_bounds.is_some() {
        problem.stated_bounds = extension.stated_bounds;
    }
    if extension.explain.is_some() {
        problem.explain = extension.explain;
    }
    if !extension.starters.is_empty() {
        problem.starters = extension.starters;
    }
    if !extension.statement.is_empty() {
        problem.statement = extension.statement;
    }
    if problem.tests_folder.is_none() {
        problem.tests_folder = extension.tests_folder;
    }

    for (language, new_files) in extension.included {
        let files = problem.included.entry(language).or_default();
        files.retain(|(name, _)| new_files.iter().all(|(new_name, _)| new_name != name));
        files.extend(new_files);
    }
    problem.solutions.extend(extension.solutions);
    problem.warnings.extend(extension.warnings);

    let mut new_tests = Vec::new();
    for test in extension.tests {
        let is_duplicate = replace_answers(problem, &test);
        if !is_duplicate {
            new_tests.push(test);
        }
    }
    add_tests(problem, new_tests);
    test_files::sort(&mut problem.tests);
}

fn replace_if_any(programs: &mut Vec<Source>, new_programs: Vec<Source>) {
    if !new_programs.is_empty() {
        *programs = new_programs;
    }
}

/// Adds generators. One replaces the problem's generator of the same name.
fn add_generators(problem: &mut Problem, generators: Vec<Source>) {
    if !generators.is_empty() && problem.generated_tests == 0 {
        problem.generated_tests = GENERATED_TESTS;
    }
    problem
        .generators
        .retain(|old| generators.iter().all(|new| new.name != old.name));
    problem.generators.extend(generators);
}

/// Gives the answer of `new_test` to the problem's tests with the same input. Returns whether the
/// problem then has that test, so that it need not be added.
fn replace_answers(problem: &mut Problem, new_test: &Test) -> bool {
    if new_test.answer.is_none() {
        return false;
    }
    let Some(input) = comparable_input(new_test) else {
        return false;
    };

    let mut is_duplicate = false;
    for test in &mut problem.tests {
        if test.provenance == Provenance::Added || comparable_input(test).as_ref() != Some(&input) {
            continue;
        }
        if !test.provenance.is_trusted() {
            test.provenance = Provenance::Added;
        }
        test.answer = new_test.answer.clone();
        test.answer_path = new_test.answer_path.clone();
        test.verbatim = false;
        test.visibility = test.visibility.min(new_test.visibility);

        // With points, the same input in another group is another test.
        let is_same_group = names::folder(&test.name) == names::folder(&new_test.name);
        is_duplicate |= problem.scoring.is_none() || is_same_group;
    }
    is_duplicate
}

/// Returns the text of a test's input, if that is a small file and all that a submission gets.
fn comparable_input(test: &Test) -> Option<String> {
    let Input::File(content) = &test.input else {
        return None;
    };
    if test.setup.has_arguments_or_files() || content.len().ok()? > MAX_COMPARED_SIZE {
        return None;
    }
    Some(text_file::read(content).ok()?.trim_end().to_owned())
}

/// Adds tests that the problem does not list. Each counts for the group whose folder it is in.
pub fn add_tests(problem: &mut Problem, tests: Vec<Test>) {
    let mut setups_by_folder = HashMap::new();
    let mut used_names = HashSet::new();
    for test in &problem.tests {
        let folder = names::folder(&test.name).to_owned();
        setups_by_folder.insert(folder, Arc::clone(&test.setup));
        used_names.insert(test.name.clone());
    }

    for mut test in tests {
        let given_name = test.name.clone();
        while !used_names.insert(test.name.clone()) {
            test.name = format!("added/{}", test.name);
        }
        if let Some(root) = &mut problem.scoring {
            root.add_extra_test(&given_name, &test.name);
        }
        test.provenance = Provenance::Added;

        let mut setup = Arc::clone(&problem.usual_setup);
        if test.setup.has_arguments_or_files() {
            let setup = Arc::make_mut(&mut setup);
            setup.arguments = test.setup.arguments.clone();
            setup.files = test.setup.files.clone();
        }
        // Its output is checked like that of the problem's tests in the nearest folder.
        let neighbours = Path::new(&given_name)
            .ancestors()
            .find_map(|folder| setups_by_folder.get(folder.to_str()?));
        if let Some(neighbours) = neighbours {
            let setup = Arc::make_mut(&mut setup);
            setup.comparison = neighbours.comparison;
            setup.checker_arguments = neighbours.checker_arguments.clone();
        }
        test.setup = setup;
        problem.tests.push(test);
    }
}
