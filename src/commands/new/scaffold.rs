//! Writes the files that a new problem starts from. Nothing is overwritten.

use std::path::PathBuf;

use crate::course::Course;
use crate::course::layout::{PROBLEMS, id_of_folder};
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::text::names;
use crate::{message, text};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Starter {
    Python,
    Rust,
    #[value(alias = "c++")]
    Cpp,
}

macro_rules! templates {
    ($folder:literal: $($name:literal),+) => {
        [$(($name, include_str!(concat!("template/", $folder, $name)))),+]
    };
}

/// Returns the id and the folder of a new problem, if `problems/<name>` can be one.
pub fn free_folder(course: &Course, name: &str) -> Result<(String, PathBuf)> {
    let name = names::nfc(name.trim());
    let is_odd = |c: char| text::is_unprintable(c) || "/\\:*?\"<>|".contains(c);
    if name.is_empty() || name.len() > 100 || name.starts_with(['.', '-']) || name.contains(is_odd)
    {
        return Err(Error::Usage(message::bad_folder_name(name)));
    }
    let folder = course.root.join(PROBLEMS).join(&name);
    let id = id_of_folder(&name).0.to_owned();
    if folder.symlink_metadata().is_ok() || course.library.own_ids().contains(&id) {
        return Err(Error::file(folder, message::problem_exists(id)));
    }
    Ok((id, folder))
}

/// Makes `problems/<name>`, and gives its id and folder.
pub fn new_problem(course: &Course, name: &str, starter: Starter) -> Result<(String, PathBuf)> {
    let (id, folder) = free_folder(course, name)?;
    let usual = templates!("": "problem.toml", "statement.md");
    let files = match starter {
        Starter::Python => [
            &usual[..],
            &templates!("python/": "reference.py", "generator.py", "validator.py"),
        ]
        .concat(),
        Starter::Rust => [
            &usual[..],
            &templates!("rust/": "reference.rs", "generator.rs", "validator.rs"),
        ]
        .concat(),
        Starter::Cpp => {
            templates!("cpp/": "problem.toml", "statement.md", "reference.cpp", "validator.cpp")
                .to_vec()
        }
    };
    let sample = [
        ("tests/sample/1.in", "3\n1 2 3\n"),
        ("tests/sample/1.ans", "6\n"),
    ];
    for (file, content) in files.into_iter().chain(sample) {
        atomic::stage(&folder.join(file), &content.to_owned().into())?.create()?;
    }
    Ok((id, folder))
}
