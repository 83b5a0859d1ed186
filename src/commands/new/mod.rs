//! The command `new`.

mod import;
mod paste;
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
use crate::text::names;
use crate::text::units::MIB;

const LARGEST_PASTE: u64 = 4 * MIB;

pub fn new(workspace: &Workspace, name: &str, starter: Option<Starter>) -> Result<Exit> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let has = |tool| std::env::split_paths(&search).any(|folder| folder.join(tool).is_file());
    let starter = starter.unwrap_or(if has("python3") || !has("rustc") {
        Starter::Python
    } else {
        Starter::Rust
    });
    let (id, folder) = scaffold::new_problem(&workspace.course, name, starter)?;
    let (id, folder) = (
        shlex::try_quote(&id).unwrap_or_default(),
        names::shown(&folder, &workspace.course.root),
    );
    console::print(&tr!(
        "Made {folder}, a working problem that adds up a list. Edit its files into yours, then:\n",
        "수열의 합을 구하는 문제를 {folder}에 만들었습니다. 파일을 고친 뒤 다음을 실행하세요:\n"
    ))?;
    console::print(&format!(
        "  banrye verify {id}\n  banrye grade FILE -p {id}\n"
    ))?;
    Ok(Exit::Passed)
}

pub fn import(workspace: &Workspace, name: &str, file: &Path) -> Result<Exit> {
    let content = input::read(file, LARGEST_PASTE)?;
    let pasted = paste::read(&text_file::read(&content)?).map_err(|why| Error::file(file, why))?;
    let imported = import::import(&workspace.course, name, &pasted, file)?;
    console::print(&view::imported(&pasted, &imported, &workspace.course.root))?;
    Ok(Exit::Passed)
}
