//! Writes the files that a new course starts from. Nothing is overwritten.

use std::path::{Path, PathBuf};

use crate::course::layout::COURSE_SETTINGS;
use crate::course::{Origin, repository_top};
use crate::discovery::Guess;
use crate::error::Result;
use crate::files::atomic;
use crate::text::names;

const WORKFLOW: &str = ".github/workflows/banrye.yml";
const SETTINGS_TEMPLATE: &str = include_str!("template/banrye.toml");
const WORKFLOW_TEMPLATE: &str = include_str!("template/workflow.yml");

/// A file that a course starts with.
pub struct StarterFile {
    pub path: PathBuf,
    /// Whether it was written now. Otherwise it existed already, and was left as it was.
    pub is_new: bool,
}

pub fn write_settings(
    root: &Path,
    guess: Option<&Guess>,
    origins: &[Origin],
) -> Result<StarterFile> {
    let problems: Vec<String> = origins.iter().map(Origin::written).collect();
    let mut layouts = Vec::new();
    let mut members = Vec::new();
    if let Some(guess) = guess {
        layouts = toml_strings(&guess.layouts);
        members = toml_strings(&guess.members);
    }

    let mut settings = String::new();
    for line in SETTINGS_TEMPLATE.lines() {
        settings += &match line {
            "# problems =" => list_setting("problems", &problems, r#"["more-problems"]"#),
            "# layouts =" => list_setting("layouts", &layouts, r#"["*/{member}/**"]"#),
            "# members =" => list_setting("members", &members, r#"["ant", "bee"]"#),
            _ => line.to_owned(),
        };
        settings.push('\n');
    }
    write_if_missing(root.join(COURSE_SETTINGS), settings)
}

/// Writes the workflow at the top of the git repository, which may be above the course's root.
pub fn write_workflow(root: &Path) -> Result<StarterFile> {
    let top = repository_top(root).unwrap_or(root);

    // GitHub would take `${{` in the folder's name for the start of an expression.
    let folder = names::shown(root, top).replace("${{", "${{ '${{' }}");
    // A string in JSON is also a string in YAML.
    let quoted_folder = serde_json::Value::from(folder);

    let workflow = WORKFLOW_TEMPLATE.replace(
        "working-directory: .",
        &format!("working-directory: {quoted_folder}"),
    );
    write_if_missing(top.join(WORKFLOW), workflow)
}

/// Returns the line that sets a list, or a comment with an example if there are no values.
fn list_setting(key: &str, values: &[String], example: &str) -> String {
    if values.is_empty() {
        format!("# {key} = {example}")
    } else {
        format!("{key} = [{}]", values.join(", "))
    }
}

fn toml_strings(texts: &[String]) -> Vec<String> {
    texts
        .iter()
        .map(|text| toml::Value::from(text.as_str()).to_string())
        .collect()
}

fn write_if_missing(path: PathBuf, content: String) -> Result<StarterFile> {
    let is_new = path.symlink_metadata().is_err();
    if is_new {
        atomic::stage(&path, &content.into())?.create()?;
    }
    Ok(StarterFile { path, is_new })
}
