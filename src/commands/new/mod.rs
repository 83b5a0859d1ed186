//! The command `new`, which makes a problem from a template or from a pasted statement.

mod draft;
mod extend;
mod import;
pub mod scaffold;
mod view;

use std::path::Path;

use scaffold::Starter;

use super::console;
use super::console::input;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::files::text_file;
use crate::report::translate::tr;
use crate::statement;
use crate::text::units::MIB;
use crate::text::{names, shell_word};

const MAX_PASTE_SIZE: u64 = 4 * MIB;

/// Makes a problem from a template.
pub fn new(workspace: &Workspace, name: &str, starter: Option<Starter>) -> Result<Exit> {
    let starter = starter.unwrap_or_else(default_starter);
    let problem = scaffold::new_problem(&workspace.course, name, starter)?;

    let id = shell_word(&problem.id);
    let folder = names::shown(&problem.folder, &workspace.course.root);
    console::print(&tr!(
        "Made {folder}, a working problem that adds up a list. Edit its files into yours, then:\n",
        "수열의 합을 구하는 문제를 {folder}에 만들었습니다. 파일을 고친 뒤 다음을 실행하세요:\n"
    ))?;
    console::print(&format!(
        "  banrye verify {id}\n  banrye grade FILE -p {id}\n"
    ))?;
    Ok(Exit::Passed)
}

/// Makes or extends a problem from the statement in `file`.
pub fn import(workspace: &Workspace, name: &str, file: &Path) -> Result<Exit> {
    let content = input::read(file, MAX_PASTE_SIZE)?;
    let text = text_file::read(&content)?;
    let pasted = statement::read(&text).map_err(|why| Error::file(file, why))?;

    let imported = import::import(&workspace.course, name, &pasted, file)?;
    console::print(&view::imported(&pasted, &imported, &workspace.course.root))?;
    Ok(Exit::Passed)
}

/// Chooses Python, unless this machine has Rust and lacks Python.
fn default_starter() -> Starter {
    if !is_installed("python3") && is_installed("rustc") {
        Starter::Rust
    } else {
        Starter::Python
    }
}

fn is_installed(tool: &str) -> bool {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&search_path).any(|folder| folder.join(tool).is_file())
}
