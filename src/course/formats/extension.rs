//! Adds the tests of a folder with `extends = true` to the problem of its id.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::{extras, test_files};
use crate::base::{error::Diagnostic, names};
use crate::course::problem::Problem;
use crate::course::test::{Provenance, Setup, Test};
use crate::reason;

/// Adds a folder's tests to a problem. They are judged as its own are, by its comparison and its checker's arguments.
pub fn extend(problem: &mut Problem, extension: Problem) {
    let programs = [&extension.references, &extension.generators, &extension.validators, &extension.checkers];
    let unused = programs.into_iter().flatten().chain(&extension.interactor).chain(&extension.explain);
    problem.warnings.extend(unused.map(|source| Diagnostic::new(source.path(), reason::unused_in_extension())));
    let included = extension.folder.join(extras::INCLUDE);
    problem
        .warnings
        .extend((!extension.included.is_empty()).then(|| Diagnostic::new(included, reason::unused_in_extension())));
    problem.warnings.extend(extension.warnings);
    problem.hard_tests = extension.hard_tests.or(problem.hard_tests);
    add_tests(problem, extension.tests);
    test_files::sort(&mut problem.tests);
}

/// Adds tests that the problem does not list. Each counts for the group whose folder it is in.
pub fn add_tests(problem: &mut Problem, tests: Vec<Test>) {
    let own = problem.tests.iter().map(|test| (names::folder(&test.name).to_owned(), Arc::clone(&test.setup)));
    let by_folder: HashMap<_, _> = own.collect();
    let mut taken: HashSet<_> = problem.tests.iter().map(|test| test.name.clone()).collect();
    for mut test in tests {
        let given_name = test.name.clone();
        while !taken.insert(test.name.clone()) {
            test.name = format!("added/{}", test.name);
        }
        problem.scoring.iter_mut().for_each(|root| root.adopt(&given_name, &test.name));
        test.provenance = Provenance::Added;
        let (arguments, files) = (test.setup.arguments.clone(), test.setup.files.clone());
        test.setup = Arc::clone(&problem.usual_setup);
        if !arguments.is_empty() || !files.is_empty() {
            test.setup = Arc::new(Setup { arguments, files, ..Setup::clone(&test.setup) });
        }
        if let Some(beside) = Path::new(&given_name).ancestors().find_map(|folder| by_folder.get(folder.to_str()?)) {
            let setup = Arc::make_mut(&mut test.setup);
            (setup.comparison, setup.checker_arguments) = (beside.comparison, beside.checker_arguments.clone());
        }
        problem.tests.push(test);
    }
}
