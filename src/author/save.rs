//! Adds a counterexample to a problem's tests.

use std::path::{Path, PathBuf};

use crate::base::{atomic, error::Result};
use crate::cache::Key;
use crate::course::Problem;
use crate::course::layout::{PROBLEM_SETTINGS, PROBLEMS, SAVED_TESTS, TESTS};
use crate::judge::{self, Case, Helpers};

pub enum Saved {
    As(PathBuf),
    /// The test of this name has the input already.
    Already(String),
}

pub fn save(helpers: &Helpers, case: &Case) -> Result<Saved> {
    let problem = helpers.problem;
    for test in problem.tests.iter().filter(|test| test.generator().is_none()) {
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
    let path = first_free(|number| folder.join(format!("{number}.in")), &["in", "ans", "out"]);
    // The input goes first: alone it is a test that the reference answers, while a lone answer is a fault.
    let staged = [atomic::stage(&path, &case.input)?, atomic::stage(&path.with_extension("ans"), &case.answer)?];
    staged.into_iter().try_for_each(atomic::Staged::create)?;
    Ok(Saved::As(path))
}

/// Returns the folder of the last group that gives points. Nothing tells which groups' bounds an
/// input keeps, and by custom the last has none beyond the problem's.
fn group_folder(problem: &Problem) -> Option<&str> {
    let groups = problem.scoring.as_ref()?.all();
    groups.into_iter().rev().find(|group| group.max != Some(0.0))?.folder.as_deref()
}

/// Makes a folder that extends the problem, and returns where its tests go.
fn extend(problem: &Problem, root: &Path) -> Result<PathBuf> {
    let folder = extension_folder(problem, root);
    atomic::stage(&folder.join(PROBLEM_SETTINGS), &extension_settings(&problem.id).into())?.create()?;
    Ok(folder.join(TESTS))
}

/// Returns a free place for a folder that extends a problem.
pub fn extension_folder(problem: &Problem, root: &Path) -> PathBuf {
    let name = problem.id.replace('/', "-");
    first_free(
        |number| root.join(PROBLEMS).join(if number == 1 { name.clone() } else { format!("{name}-{number}") }),
        &[],
    )
}

pub fn extension_settings(id: &str) -> String {
    format!("# Adds to the problem with this id.\nid = {}\nextends = true\n", toml::Value::from(id))
}

/// Returns the first numbered path at which there is nothing, under any of `endings` either.
fn first_free(numbered: impl Fn(u64) -> PathBuf, endings: &[&str]) -> PathBuf {
    let is_free = |path: &PathBuf| {
        let others = endings.iter().map(|ending| path.with_extension(ending));
        others.chain([path.clone()]).all(|path| path.symlink_metadata().is_err())
    };
    (1..u64::MAX).map(numbered).find(is_free).expect("a folder holds fewer files than that")
}
