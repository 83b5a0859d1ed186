//! Writes the files that a new problem starts from. Nothing is overwritten.

use std::path::PathBuf;

use crate::course::Course;
use crate::course::layout::{PROBLEMS, id_of_folder};
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::text::names;
use crate::{message, text};

/// A problem's folder has a name of at most this many bytes.
const MAX_NAME_LENGTH: usize = 100;
/// Some file system refuses each of these in a name.
const FORBIDDEN_IN_NAMES: &str = "/\\:*?\"<>|";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Starter {
    Python,
    Rust,
    #[value(alias = "c++")]
    Cpp,
}

struct TemplateFile {
    /// Its path within the problem's folder.
    name: &'static str,
    content: &'static str,
}

/// Embeds the file with this name from a folder under `template/`.
macro_rules! template {
    ($folder:literal, $name:literal) => {
        TemplateFile {
            name: $name,
            content: include_str!(concat!("template/", $folder, $name)),
        }
    };
}

const PYTHON_FILES: &[TemplateFile] = &[
    template!("", "problem.toml"),
    template!("", "statement.md"),
    template!("python/", "reference.py"),
    template!("python/", "generator.py"),
    template!("python/", "validator.py"),
];

const RUST_FILES: &[TemplateFile] = &[
    template!("", "problem.toml"),
    template!("", "statement.md"),
    template!("rust/", "reference.rs"),
    template!("rust/", "generator.rs"),
    template!("rust/", "validator.rs"),
];

const CPP_FILES: &[TemplateFile] = &[
    template!("cpp/", "problem.toml"),
    template!("cpp/", "statement.md"),
    template!("cpp/", "reference.cpp"),
    template!("cpp/", "validator.cpp"),
];

const SAMPLE_FILES: &[TemplateFile] = &[
    TemplateFile {
        name: "tests/sample/1.in",
        content: "3\n1 2 3\n",
    },
    TemplateFile {
        name: "tests/sample/1.ans",
        content: "6\n",
    },
];

pub struct NewProblem {
    pub id: String,
    pub folder: PathBuf,
}

/// Makes `problems/<name>`, with programs in the starter's language.
pub fn new_problem(course: &Course, name: &str, starter: Starter) -> Result<NewProblem> {
    let problem = check_name(course, name)?;
    let files = match starter {
        Starter::Python => PYTHON_FILES,
        Starter::Rust => RUST_FILES,
        Starter::Cpp => CPP_FILES,
    };

    for file in files.iter().chain(SAMPLE_FILES) {
        let path = problem.folder.join(file.name);
        atomic::stage(&path, &file.content.to_owned().into())?.create()?;
    }
    Ok(problem)
}

/// Returns the id and the folder that a problem of this name would have. It fails if the name is
/// unfit for a folder, or if the folder or the id is taken.
pub fn check_name(course: &Course, name: &str) -> Result<NewProblem> {
    let name = names::nfc(name.trim());
    if !is_fit_for_folder(&name) {
        return Err(Error::Usage(message::bad_folder_name(name)));
    }

    let folder = course.root.join(PROBLEMS).join(&name);
    let id = id_of_folder(&name).0.to_owned();
    if folder.symlink_metadata().is_ok() || course.library.own_ids().contains(&id) {
        return Err(Error::file(folder, message::problem_exists(id)));
    }
    Ok(NewProblem { id, folder })
}

fn is_fit_for_folder(name: &str) -> bool {
    let is_forbidden = |c: char| text::is_unprintable(c) || FORBIDDEN_IN_NAMES.contains(c);
    !name.is_empty()
        && name.len() <= MAX_NAME_LENGTH
        && !name.starts_with(['.', '-'])
        && !name.contains(is_forbidden)
}
