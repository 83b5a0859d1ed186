//! Lays the tests and programs of a folder with `extends = true` over the problem of its id.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::test_files;
use crate::course::problem::{GENERATED_TESTS, Problem};
use crate::course::rules::Answers;
use crate::course::test::{Input, Provenance, Setup, Test};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::text::names;
use crate::text::units::KIB;

/// Tests up to this size are compared, in order to find the one whose answer another replaces.
const LARGEST_TWIN: u64 = 64 * KIB;

/// Adds an extension's tests, generators and solutions to a problem. Whatever else it has replaces the problem's own.
pub fn lay_over(problem: &mut Problem, extension: Problem) {
    let Problem {
        references,
        validators,
        checkers,
        generators,
        ..
    } = extension;
    problem.tests_folder = problem.tests_folder.take().or(extension.tests_folder);
    for (own, theirs) in [
        (&mut problem.references, references),
        (&mut problem.validators, validators),
        (&mut problem.checkers, checkers),
    ] {
        if !theirs.is_empty() {
            *own = theirs;
        }
    }
    if !generators.is_empty() && problem.generated_tests == 0 {
        problem.generated_tests = GENERATED_TESTS;
    }
    problem
        .generators
        .retain(|own| generators.iter().all(|theirs| theirs.name != own.name));
    problem.generators.extend(generators);
    if extension.interactor.is_some() && problem.interactor.is_none() {
        problem.rules.answers = Answers::Opaque;
    }
    problem.interactor = extension.interactor.or(problem.interactor.take());
    problem.explain = extension.explain.or(problem.explain.take());
    if !extension.statement.is_empty() {
        problem.statement = extension.statement;
    }
    for (language, files) in extension.included {
        let own = problem.included.entry(language).or_default();
        own.retain(|(name, _)| files.iter().all(|(theirs, _)| theirs != name));
        own.extend(files);
    }
    problem.solutions.extend(extension.solutions);
    problem.warnings.extend(extension.warnings);
    let added = extension
        .tests
        .into_iter()
        .filter_map(|test| replace_answer(problem, test))
        .collect();
    add_tests(problem, added);
    test_files::sort(&mut problem.tests);
}

/// Gives a test's answer to the problem's tests with the same input, and returns the test if it is still to be added.
fn replace_answer(problem: &mut Problem, test: Test) -> Option<Test> {
    let input_of = |test: &Test| match &test.input {
        Input::File(input) if test.setup.arguments.is_empty() && test.setup.files.is_empty() => {
            small_text(input)
        }
        _ => None,
    };
    let Some(input) = input_of(&test).filter(|_| test.answer.is_some()) else {
        return Some(test);
    };
    let has_it = |own: &&mut Test| {
        own.provenance != Provenance::Added && input_of(own).as_ref() == Some(&input)
    };
    let mut is_there = false;
    for own in problem.tests.iter_mut().filter(has_it) {
        if !own.provenance.is_trusted() {
            own.provenance = Provenance::Added;
        }
        (own.answer, own.answer_path, own.verbatim) =
            (test.answer.clone(), test.answer_path.clone(), false);
        own.visibility = own.visibility.min(test.visibility);
        // With points, the same input in another group is another test.
        is_there |=
            problem.scoring.is_none() || names::folder(&own.name) == names::folder(&test.name);
    }
    (!is_there).then_some(test)
}

fn small_text(content: &Blob) -> Option<String> {
    let text = (content.len().ok()? <= LARGEST_TWIN).then(|| text_file::read(content).ok())??;
    Some(text.trim_end().to_owned())
}

/// Adds tests that the problem does not list. Each counts for the group whose folder it is in.
pub fn add_tests(problem: &mut Problem, tests: Vec<Test>) {
    let own = problem.tests.iter().map(|test| {
        (
            names::folder(&test.name).to_owned(),
            Arc::clone(&test.setup),
        )
    });
    let by_folder: HashMap<_, _> = own.collect();
    let mut taken: HashSet<_> = problem.tests.iter().map(|test| test.name.clone()).collect();
    for mut test in tests {
        let given_name = test.name.clone();
        while !taken.insert(test.name.clone()) {
            test.name = format!("added/{}", test.name);
        }
        problem
            .scoring
            .iter_mut()
            .for_each(|root| root.adopt(&given_name, &test.name));
        test.provenance = Provenance::Added;
        let (arguments, files) = (test.setup.arguments.clone(), test.setup.files.clone());
        test.setup = Arc::clone(&problem.usual_setup);
        if !arguments.is_empty() || !files.is_empty() {
            test.setup = Arc::new(Setup {
                arguments,
                files,
                ..Setup::clone(&test.setup)
            });
        }
        if let Some(beside) = Path::new(&given_name)
            .ancestors()
            .find_map(|folder| by_folder.get(folder.to_str()?))
        {
            let setup = Arc::make_mut(&mut test.setup);
            (setup.comparison, setup.checker_arguments) =
                (beside.comparison, beside.checker_arguments.clone());
        }
        problem.tests.push(test);
    }
}
