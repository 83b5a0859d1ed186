//! Adds a counterexample to a problem's tests.

use std::path::{Path, PathBuf};

use crate::cache::Key;
use crate::commands::extension_folder::{extension_folder, extension_settings, first_free};
use crate::course::Problem;
use crate::course::layout::{PROBLEM_SETTINGS, SAVED_TESTS, TESTS};
use crate::error::Result;
use crate::files::atomic;
use crate::judge;
use crate::judge::{Case, Helpers};

pub enum Saved {
    As(PathBuf),
    /// The test of this name has the input already.
    Already(String),
}

pub fn save(helpers: &Helpers, case: &Case) -> Result<Saved> {
    let problem = helpers.problem;
    for test in problem
        .tests
        .iter()
        .filter(|test| test.generator().is_none())
    {
        if Key::of_content(&judge::input_of(helpers, test)?)? == case.input_key {
            return Ok(Saved::Already(test.name.clone()));
        }
    }
    let mut folder = match &problem.tests_folder {
        Some(folder) => folder.clone(),
        None => extend(problem, &helpers.session.course.root)?,
    };
    folder.extend(group_folder(problem));
    folder.push(SAVED_TESTS);
    let path = first_free(
        |number| folder.join(format!("{number}.in")),
        &["in", "ans", "out"],
    );
    // The input goes first: alone it is a test that the reference answers, while a lone answer is a fault.
    let staged = [
        atomic::stage(&path, &case.input)?,
        atomic::stage(&path.with_extension("ans"), &case.answer)?,
    ];
    staged.into_iter().try_for_each(atomic::Staged::create)?;
    Ok(Saved::As(path))
}

/// Returns the folder of the last group that gives points. Nothing tells which groups' bounds an
/// input keeps, and by custom the last has none beyond the problem's.
fn group_folder(problem: &Problem) -> Option<&str> {
    let groups = problem.scoring.as_ref()?.all();
    groups
        .into_iter()
        .rev()
        .find(|group| group.max != Some(0.0))?
        .folder
        .as_deref()
}

/// Makes a folder that extends the problem, and returns where its tests go.
fn extend(problem: &Problem, root: &Path) -> Result<PathBuf> {
    let folder = extension_folder(problem, root);
    atomic::stage(
        &folder.join(PROBLEM_SETTINGS),
        &extension_settings(&problem.id).into(),
    )?
    .create()?;
    Ok(folder.join(TESTS))
}
