//! The commands of the README and the guides work, and the manual has all that the product offers.

mod coverage;
mod guides;
mod installs;
mod readme;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::PROJECT;

fn read(page: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(PROJECT).join(page)).unwrap()
}

/// Returns the files under a folder of the project that have an ending.
fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(Path::new(PROJECT).join(folder))
        .into_iter()
        .map(|it| it.unwrap().into_path());
    all.filter(|path| path.extension().is_some_and(|it| it == ending))
        .collect()
}

/// Returns the lines of a text's code blocks in one language, without their comments.
fn code(text: &str, language: &str) -> Vec<String> {
    let opening = format!("```{language}\n");
    let lines = text
        .split(&opening)
        .skip(1)
        .flat_map(|rest| rest.split_once("```").unwrap().0.lines());
    let plain = |line: &str| {
        if language == "sh" {
            line.split(" # ").next().unwrap().trim_end()
        } else {
            line
        }
        .to_owned()
    };
    lines.map(plain).collect()
}
