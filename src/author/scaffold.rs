//! Writes the files that a new problem or a new course starts from. Nothing is overwritten.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::{atomic, names, text};
use crate::course::layout::{COURSE_SETTINGS, PROBLEMS, id_of_folder};
use crate::course::{Course, Origin, repository_top};
use crate::discovery::Guess;
use crate::reason;

const WORKFLOW: &str = ".github/workflows/banrye.yml";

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
    if name.is_empty() || name.len() > 100 || name.starts_with(['.', '-']) || name.contains(is_odd) {
        return Err(Error::Usage(reason::bad_folder_name(name)));
    }
    let folder = course.root.join(PROBLEMS).join(&name);
    let id = id_of_folder(&name).0.to_owned();
    if folder.symlink_metadata().is_ok() || course.library.own_ids().contains(&id) {
        return Err(Error::file(folder, reason::problem_exists(id)));
    }
    Ok((id, folder))
}

/// Makes `problems/<name>`, and gives its id and folder.
pub fn new_problem(course: &Course, name: &str, starter: Starter) -> Result<(String, PathBuf)> {
    let (id, folder) = free_folder(course, name)?;
    let usual = templates!("": "problem.toml", "statement.md");
    let files = match starter {
        Starter::Python => {
            [&usual[..], &templates!("python/": "reference.py", "generator.py", "validator.py")].concat()
        }
        Starter::Rust => [&usual[..], &templates!("rust/": "reference.rs", "generator.rs", "validator.rs")].concat(),
        Starter::Cpp => templates!("cpp/": "problem.toml", "statement.md", "reference.cpp", "validator.cpp").to_vec(),
    };
    let sample = [("tests/sample/1.in", "3\n1 2 3\n"), ("tests/sample/1.ans", "6\n")];
    for (file, content) in files.into_iter().chain(sample) {
        atomic::stage(&folder.join(file), &content.to_owned().into())?.create()?;
    }
    Ok((id, folder))
}

/// Writes the settings and the workflow, and gives each path with whether it is new.
pub fn init(root: &Path, guess: Option<&Guess>, problems: &[Origin]) -> Result<[(PathBuf, bool); 2]> {
    let setting = |key: &str, values: &[String], example: &str| match values {
        [] => format!("# {key} = {example}"),
        _ => format!("{key} = [{}]", values.join(", ")),
    };
    let quoted = |values: &[String]| Vec::from_iter(values.iter().map(|it| toml::Value::from(&**it).to_string()));
    let problems = &Vec::from_iter(problems.iter().map(Origin::written));
    let (layouts, members) = guess.map_or((&[][..], &[][..]), |guess| (&guess.layouts, &guess.members));
    let lines = [
        ("# problems =", setting("problems", problems, r#"["more-problems"]"#)),
        ("# layouts =", setting("layouts", &quoted(layouts), r#"["*/{member}/**"]"#)),
        ("# members =", setting("members", &quoted(members), r#"["ant", "bee"]"#)),
    ];
    let fill = |line: &'static str| {
        lines.iter().find(|(start, _)| line == *start).map_or(line, |(_, filled)| filled).to_owned() + "\n"
    };
    let settings: String = include_str!("template/banrye.toml").lines().map(fill).collect();

    let top = repository_top(root).unwrap_or(root);
    let folder = serde_json::Value::from(names::shown(root, top).replace("${{", "${{ '${{' }}"));
    let workflow =
        include_str!("template/workflow.yml").replace("working-directory: .", &format!("working-directory: {folder}"));
    let write = |path: PathBuf, content: String| -> Result<_> {
        let is_new = path.symlink_metadata().is_err();
        if is_new {
            atomic::stage(&path, &content.into())?.create()?;
        }
        Ok((path, is_new))
    };
    Ok([write(root.join(COURSE_SETTINGS), settings)?, write(top.join(WORKFLOW), workflow)?])
}
