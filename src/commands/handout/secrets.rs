//! Refuses a hand-out in which a file that has to be given is a secret too, as when a checker imports
//! the reference.

use std::collections::HashSet;
use std::path::PathBuf;

use super::contents::FileMap;
use super::files::program_files;
use crate::cache::Key;
use crate::course::formats::TESTLIB;
use crate::course::{Expected, Input, Languages, Problem, Source, Test, Visibility};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::text::names;

pub fn check(original: &Problem, given: &FileMap, languages: &Languages) -> Result<()> {
    let mut public_keys = HashSet::new();
    for (_, content) in files_of_tests(original, Visibility::Sample) {
        public_keys.insert(Key::of_content(&content)?);
    }
    let mut secrets = files_of_tests(original, Visibility::Secret);
    secrets.extend(secret_programs(original, languages));

    for (name, content) in given {
        let size = content.len()?;
        let key = Key::of_content(content)?;
        if size == 0 || public_keys.contains(&key) {
            continue;
        }
        for (path, secret) in &secrets {
            if secret.len()? == size && Key::of_content(secret)? == key {
                return Err(Error::problem(path, message::secret_in_handout(name)));
            }
        }
    }
    Ok(())
}

fn files_of_tests(problem: &Problem, visibility: Visibility) -> Vec<(PathBuf, Blob)> {
    let mut files = Vec::new();
    for test in problem
        .tests
        .iter()
        .filter(|test| test.visibility == visibility)
    {
        let mut contents: Vec<&Blob> = test.answer.iter().collect();
        contents.extend(test.setup.files.iter().map(|(_, content)| content));
        if let Input::File(input) = &test.input {
            contents.push(input);
        }
        files.extend(
            contents
                .into_iter()
                .map(|content| (test.path.clone(), content.clone())),
        );
    }
    files
}

/// Returns the generators, and each right solution with the modules that it is built from.
fn secret_programs(problem: &Problem, languages: &Languages) -> Vec<(PathBuf, Blob)> {
    let mut files = Vec::new();
    let of_tests = problem.tests.iter().filter_map(Test::generator);
    for generator in problem.generators.iter().chain(of_tests) {
        files.push((generator.path(), generator.content().clone()));
    }

    let mut solutions: Vec<&Source> = problem.references.iter().collect();
    for solution in &problem.solutions {
        if solution.expected == Some(Expected::Accepted) {
            solutions.push(&solution.source);
        }
    }
    // Every solution is built with the included files, and so they are no part of the answer.
    let is_common = |name: &str| {
        let mut included = problem.included.values().flatten();
        name == TESTLIB || included.any(|(path, _)| names::file_name(path) == name)
    };
    for solution in solutions {
        let (main_file, own_files) = program_files(solution, languages);
        for (name, content) in own_files {
            if name == main_file || !is_common(names::file_name(&name)) {
                files.push((solution.path(), content));
            }
        }
    }
    files
}
