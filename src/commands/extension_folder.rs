//! Finds a place for a folder that adds tests to another problem, as `stress --save` and
//! `new --from` make one.

use std::path::{Path, PathBuf};

use crate::course::Problem;
use crate::course::layout::PROBLEMS;

/// Returns `problems/<id>`, or `problems/<id>-2` and so on if that is taken.
pub fn extension_folder(problem: &Problem, root: &Path) -> PathBuf {
    let name = problem.id.replace('/', "-");
    let mut folder = root.join(PROBLEMS).join(&name);
    let mut number = 1;
    while folder.symlink_metadata().is_ok() {
        number += 1;
        folder.set_file_name(format!("{name}-{number}"));
    }
    folder
}

/// Returns the `problem.toml` of such a folder.
pub fn extension_settings(id: &str) -> String {
    let id = toml::Value::from(id);
    format!("# Adds to the problem with this id.\nid = {id}\nextends = true\n")
}
