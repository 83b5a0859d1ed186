//! Writes the files that a new course starts from. Nothing is overwritten.

use std::path::{Path, PathBuf};

use crate::course::layout::COURSE_SETTINGS;
use crate::course::{Origin, repository_top};
use crate::discovery::Guess;
use crate::error::Result;
use crate::files::atomic;
use crate::text::names;

const WORKFLOW: &str = ".github/workflows/banrye.yml";

/// Writes the settings and the workflow, and gives each path with whether it is new.
pub fn init(
    root: &Path,
    guess: Option<&Guess>,
    problems: &[Origin],
) -> Result<[(PathBuf, bool); 2]> {
    let setting = |key: &str, values: &[String], example: &str| match values {
        [] => format!("# {key} = {example}"),
        _ => format!("{key} = [{}]", values.join(", ")),
    };
    let quoted = |values: &[String]| {
        Vec::from_iter(values.iter().map(|it| toml::Value::from(&**it).to_string()))
    };
    let problems = &Vec::from_iter(problems.iter().map(Origin::written));
    let (layouts, members) =
        guess.map_or((&[][..], &[][..]), |guess| (&guess.layouts, &guess.members));
    let lines = [
        (
            "# problems =",
            setting("problems", problems, r#"["more-problems"]"#),
        ),
        (
            "# layouts =",
            setting("layouts", &quoted(layouts), r#"["*/{member}/**"]"#),
        ),
        (
            "# members =",
            setting("members", &quoted(members), r#"["ant", "bee"]"#),
        ),
    ];
    let fill = |line: &'static str| {
        lines
            .iter()
            .find(|(start, _)| line == *start)
            .map_or(line, |(_, filled)| filled)
            .to_owned()
            + "\n"
    };
    let settings: String = include_str!("template/banrye.toml")
        .lines()
        .map(fill)
        .collect();

    let top = repository_top(root).unwrap_or(root);
    let folder = serde_json::Value::from(names::shown(root, top).replace("${{", "${{ '${{' }}"));
    let workflow = include_str!("template/workflow.yml").replace(
        "working-directory: .",
        &format!("working-directory: {folder}"),
    );
    let write = |path: PathBuf, content: String| -> Result<_> {
        let is_new = path.symlink_metadata().is_err();
        if is_new {
            atomic::stage(&path, &content.into())?.create()?;
        }
        Ok((path, is_new))
    };
    Ok([
        write(root.join(COURSE_SETTINGS), settings)?,
        write(top.join(WORKFLOW), workflow)?,
    ])
}
