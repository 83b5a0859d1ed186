//! Refuses a hand-out in which a file that has to be given is a secret too, as when a checker imports
//! the reference.

use std::collections::HashMap;
use std::path::PathBuf;

use super::contents::FileMap;
use super::files::program_files;
use crate::cache::Key;
use crate::course::formats::TESTLIB;
use crate::course::{Expected, Input, Languages, Problem, Source, Test, Visibility};
use crate::error::{Error, IoResult, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::text::{self, names};

pub fn check(original: &Problem, given: &FileMap, languages: &Languages) -> Result<()> {
    let mut names_by_key = HashMap::new();
    let mut largest = 0;
    for (name, content) in given {
        names_by_key.insert(key_without_spacing(content)?, name);
        largest = largest.max(content.len()?);
    }
    names_by_key.remove(&key_without_spacing(&Blob::default())?);
    for (_, content) in files_of_tests(original, Visibility::Sample) {
        names_by_key.remove(&key_without_spacing(&content)?);
    }

    let mut secrets = files_of_tests(original, Visibility::Secret);
    secrets.extend(secret_programs(original, languages));
    for (path, secret) in secrets {
        // Most tests are far larger than any given file, and need not be read.
        if secret.len()? <= 2 * largest
            && let Some(name) = names_by_key.get(&key_without_spacing(&secret)?)
        {
            return Err(Error::problem(path, message::secret_in_handout(*name)));
        }
    }
    Ok(())
}

/// A copy that an editor has saved with other line ends or indents is the same secret.
fn key_without_spacing(content: &Blob) -> IoResult<Key> {
    let text = text::decode(&content.read()?).into_owned();
    Ok(Key::of(&Vec::from_iter(text.split_whitespace())))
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

/// Returns the generators and the right solutions, each with the modules that it is built from.
fn secret_programs(problem: &Problem, languages: &Languages) -> Vec<(PathBuf, Blob)> {
    let mut programs: Vec<&Source> = problem
        .references
        .iter()
        .chain(&problem.generators)
        .collect();
    programs.extend(problem.tests.iter().filter_map(Test::generator));
    for solution in &problem.solutions {
        if solution.expected == Some(Expected::Accepted) {
            programs.push(&solution.source);
        }
    }
    programs.sort_by_key(|program| program.path());
    programs.dedup_by_key(|program| program.path());

    // Every solution is built with the included files, and so they are no part of the answer.
    let is_common = |name: &str| {
        let mut included = problem.included.values().flatten();
        name == TESTLIB || included.any(|(path, _)| names::file_name(path) == name)
    };
    let mut files = Vec::new();
    for program in programs {
        let (main_file, own_files) = program_files(program, languages);
        for (name, content) in own_files {
            if name == main_file || !is_common(names::file_name(&name)) {
                files.push((program.path(), content));
            }
        }
    }
    files
}
