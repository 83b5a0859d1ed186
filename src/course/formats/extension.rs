//! Adds the tests of a folder with `extends = true` to the problem of its id.

use std::sync::Arc;

use super::test_files;
use crate::base::error::Diagnostic;
use crate::course::problem::Problem;
use crate::reason;

/// Adds a folder's tests to a problem. They are judged as its own are, by its comparison and its checker's arguments.
pub fn extend(problem: &mut Problem, extension: Problem) {
    let programs = [&extension.references, &extension.generators, &extension.validators, &extension.checkers];
    let unused = programs.into_iter().flatten().chain(&extension.interactor).chain(&extension.explain);
    problem.warnings.extend(unused.map(|source| Diagnostic::new(source.path(), reason::unused_in_extension())));
    problem.warnings.extend(extension.warnings);
    for mut test in extension.tests {
        let given_name = test.name.clone();
        while problem.tests.iter().any(|known| known.name == test.name) {
            test.name = format!("added/{}", test.name);
        }
        problem.scoring.iter_mut().for_each(|root| root.adopt(&given_name, &test.name));
        test.setup = Arc::clone(&problem.usual_setup);
        problem.tests.push(test);
    }
    test_files::sort(&mut problem.tests);
}
