//! Finds a place for a folder that adds tests to another problem, as `stress --save` and `new --from` make one.

use std::path::{Path, PathBuf};

use crate::course::Problem;
use crate::course::layout::PROBLEMS;

/// Returns a free place for a folder that extends a problem.
pub fn extension_folder(problem: &Problem, root: &Path) -> PathBuf {
    let name = problem.id.replace('/', "-");
    first_free(
        |number| {
            root.join(PROBLEMS).join(if number == 1 {
                name.clone()
            } else {
                format!("{name}-{number}")
            })
        },
        &[],
    )
}

pub fn extension_settings(id: &str) -> String {
    format!(
        "# Adds to the problem with this id.\nid = {}\nextends = true\n",
        toml::Value::from(id)
    )
}

/// Returns the first numbered path at which there is nothing, under any of `endings` either.
pub fn first_free(numbered: impl Fn(u64) -> PathBuf, endings: &[&str]) -> PathBuf {
    let is_free = |path: &PathBuf| {
        let others = endings.iter().map(|ending| path.with_extension(ending));
        others
            .chain([path.clone()])
            .all(|path| path.symlink_metadata().is_err())
    };
    (1..u64::MAX)
        .map(numbered)
        .find(is_free)
        .expect("a folder holds fewer files than that")
}
