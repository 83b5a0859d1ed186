//! The commands `new`, `init` and `show`.

use std::path::Path;

use super::{args::Choice, console, exit::Exit, input, workspace::Workspace};
use crate::author::scaffold::{self, Starter};
use crate::author::{import, paste};
use crate::base::error::{Error, Result};
use crate::base::{names, text, text::one_line, units::MIB};
use crate::discovery::{Selection, discover};
use crate::judge::{Forecaster, Helpers, input_named};
use crate::reason;
use crate::report::{terminal, words::tr};

const LARGEST_PASTE: u64 = 4 * MIB;

pub fn new(workspace: &Workspace, name: &str, starter: Option<Starter>) -> Result<Exit> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let has = |tool| std::env::split_paths(&search).any(|folder| folder.join(tool).is_file());
    let starter = starter.unwrap_or(if has("python3") || !has("rustc") { Starter::Python } else { Starter::Rust });
    let (id, folder) = scaffold::new_problem(&workspace.course, name, starter)?;
    let (id, folder) = (shlex::try_quote(&id).unwrap_or_default(), names::shown(&folder, &workspace.course.root));
    console::print(&tr!(
        "Made {folder}, a working problem that adds up a list. Edit its files into yours, then:\n",
        "수열의 합을 구하는 문제를 {folder}에 만들었습니다. 파일을 고친 뒤 다음을 실행하세요:\n"
    ))?;
    console::print(&format!("  banrye verify {id}\n  banrye grade FILE -p {id}\n"))?;
    Ok(Exit::Passed)
}

pub fn import(workspace: &Workspace, name: &str, file: &Path) -> Result<Exit> {
    let content = input::read(file, LARGEST_PASTE)?;
    let pasted = paste::read(&text::read(&content)?).map_err(|why| Error::file(file, why))?;
    let imported = import::import(&workspace.course, name, &pasted, file)?;
    console::print(&terminal::import::imported(&pasted, &imported, &workspace.course.root))?;
    Ok(Exit::Passed)
}

pub fn init(workspace: &Workspace) -> Result<Exit> {
    let root = &workspace.course.root;
    let found = discover(&workspace.course, &Selection::default())?;
    let named = workspace.global.problems.iter().map(|folder| Ok(from(root, &folder.canonicalize()?)));
    let files = scaffold::init(root, found.guess.as_ref(), &named.collect::<Result<Vec<_>>>()?)?;
    let mut text = String::new();
    for (path, is_new) in &files {
        let path = one_line(&from(root, path));
        text += &if *is_new {
            tr!("Wrote {path}\n", "{path}을(를) 만들었습니다\n")
        } else {
            tr!("Kept {path}, which exists already\n", "{path}은(는) 이미 있어 그대로 둡니다\n")
        };
    }
    if files[1].1 {
        text += &tr!(
            "Set BANRYE_SOURCE in the workflow to the git URL that you install banrye from.\n",
            "워크플로의 BANRYE_SOURCE에 banrye를 설치할 git URL을 적으세요.\n"
        );
    }
    console::print(&text)?;
    Ok(Exit::Passed)
}

/// Returns `path` as seen from `root`, so that it holds on other machines too.
fn from(root: &Path, path: &Path) -> String {
    let (climbs, common) = root.ancestors().enumerate().find(|(_, above)| path.starts_with(above)).unwrap_or((0, root));
    "../".repeat(climbs) + &names::shown(path, common)
}

pub fn show(workspace: &Workspace, typed: &str) -> Result<Exit> {
    let course = &workspace.course;
    let id = course.library.resolve(typed)?;
    // Somebody else's problem is shown whatever it lacks, while a fault in the course's own is an error.
    let problem = match course.library.is_borrowed(&id) {
        true => course.library.load_as_it_is(&id, &course.languages).map_err(Error::Files)?,
        false => workspace.load(&id)?,
    };
    let prospect = Forecaster::new(course, &workspace.roll(&Choice::default())?).of_problem(&id)?;
    console::print(&terminal::statement::problem(&problem, &prospect)?)?;
    Ok(Exit::Passed)
}

/// Prints a test's input as a program gets it.
pub fn show_input(workspace: &Workspace, typed: &str, name: &str) -> Result<Exit> {
    let problem = workspace.load(&workspace.course.library.resolve(typed)?)?;
    let (input, is_sample) =
        workspace.with_session(&[], |session| input_named(&Helpers::new(session, &problem), name))?;
    if workspace.hides_secrets && !is_sample {
        return Err(Error::Usage(reason::test_is_secret(name)));
    }
    console::print_exactly(&input)?;
    Ok(Exit::Passed)
}
