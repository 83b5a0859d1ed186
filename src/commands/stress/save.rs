//! Adds a counterexample to a problem's tests.

use std::path::{Path, PathBuf};

use crate::cache::Key;
use crate::commands::extension_folder::{extension_folder, extension_settings};
use crate::course::Problem;
use crate::course::layout::{PROBLEM_SETTINGS, SAVED_TESTS, TESTS};
use crate::error::Result;
use crate::files::atomic;
use crate::judge::{self, Case, ProblemPrograms};

pub enum Saved {
    As(PathBuf),
    /// The test of this name has the input already.
    Already(String),
}

pub fn save(programs: &ProblemPrograms, case: &Case) -> Result<Saved> {
    let problem = programs.problem;
    for test in problem
        .tests
        .iter()
        .filter(|test| test.generator().is_none())
    {
        if Key::of_content(&judge::input_of(programs, test)?)? == case.input_key {
            return Ok(Saved::Already(test.name.clone()));
        }
    }

    let mut folder = match &problem.tests_folder {
        Some(folder) => folder.clone(),
        None => make_extension(problem, &programs.session.course.root)?,
    };
    folder.extend(group_folder(problem));
    folder.push(SAVED_TESTS);
    let input_path = free_input_path(&folder);
    let input = atomic::stage(&input_path, &case.input)?;
    let answer = atomic::stage(&input_path.with_extension("ans"), &case.answer)?;
    // The input goes first. Alone it is a test that the reference answers, while a lone answer
    // would break the problem.
    input.create()?;
    answer.create()?;
    Ok(Saved::As(input_path))
}

/// Returns the folder of the last group that gives points. Nothing tells which groups' bounds an
/// input keeps, and by custom the last has none beyond the problem's.
fn group_folder(problem: &Problem) -> Option<&str> {
    let groups = problem.scoring.as_ref()?.all();
    let last = groups
        .into_iter()
        .rev()
        .find(|group| group.max != Some(0.0))?;
    last.folder.as_deref()
}

/// Makes a folder that extends the problem, and returns where its tests go.
fn make_extension(problem: &Problem, root: &Path) -> Result<PathBuf> {
    let folder = extension_folder(problem, root);
    let settings = extension_settings(&problem.id);
    atomic::stage(&folder.join(PROBLEM_SETTINGS), &settings.into())?.create()?;
    Ok(folder.join(TESTS))
}

/// Returns the first of `1.in`, `2.in` and so on for which there is neither an input nor an answer.
fn free_input_path(folder: &Path) -> PathBuf {
    let path = |number: u64, extension: &str| folder.join(format!("{number}.{extension}"));
    let mut number = 1;
    while ["in", "ans", "out"]
        .iter()
        .any(|extension| path(number, extension).symlink_metadata().is_ok())
    {
        number += 1;
    }
    path(number, "in")
}
