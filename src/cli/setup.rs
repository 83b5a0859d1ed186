//! The commands `new`, `init` and `show`.

use std::path::Path;

use super::{args::Choice, console, exit::Exit, input, workspace::Workspace};
use crate::author::scaffold::{self, Starter};
use crate::author::{import, paste};
use crate::base::error::{Error, Result};
use crate::base::{names, skip::Skipped, text, text::one_line, units::MIB};
use crate::course::{Origin, Remote};
use crate::discovery::{Selection, discover};
use crate::job;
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
    let (mut origins, mut left_out) = (Vec::new(), Vec::new());
    for folder in &workspace.global.problems {
        match job::portable(root, &folder.canonicalize()?) {
            Some(origin) => origins.push(origin),
            None => left_out.push(names::of_path(folder)),
        }
    }
    let has_catalogue = workspace.course.library.has_catalogue();
    origins.extend((!has_catalogue && found.skipped.iter().any(is_numbered)).then(|| Origin::Git(Remote::catalogue())));
    let [(settings, has_new_settings), (workflow, has_new_workflow)] =
        scaffold::init(root, found.guess.as_ref(), &origins)?;

    let mut text = String::new();
    for (path, is_new) in [(settings, has_new_settings), (workflow, has_new_workflow)] {
        let path = one_line(&names::relative(&path, root));
        text += &match is_new {
            true => tr!("Wrote {path}\n", "{path}을(를) 만들었습니다\n"),
            false => tr!("Kept {path}, which exists already\n", "{path}은(는) 이미 있어 그대로 둡니다\n"),
        };
    }
    for origin in origins.iter().filter(|origin| !workspace.course.settings.problems.contains(origin)) {
        let entry = one_line(&origin.written());
        text += &match origin {
            _ if !has_new_settings => tr!(
                "For more problems, add this to its `problems`: {entry}\n",
                "문제를 더 쓰려면 `problems`에 다음을 추가하세요: {entry}\n"
            ),
            Origin::Git(remote) => {
                let url = one_line(&remote.url);
                tr!(
                    "The next command fetches problems from {url}. If you want none, remove it from `problems`.\n",
                    "다음 명령에서 {url}의 문제를 받아 옵니다. 원하지 않으면 `problems`에서 지우세요.\n"
                )
            }
            Origin::Folder(_) => String::new(),
        };
    }
    if has_new_workflow {
        text += &tr!(
            "Set BANRYE_SOURCE in the workflow to where you install banrye from.\n",
            "워크플로의 BANRYE_SOURCE에 banrye를 설치할 곳을 적으세요.\n"
        );
    }
    console::print(&text)?;
    for folder in left_out {
        console::warning(&tr!(
            "{folder} is left out, since the workflow would lack it; commit it here, or push it and name its git URL",
            "{folder}은(는) 워크플로에서 쓸 수 없어 뺐습니다. 이 저장소에 커밋하거나, 따로 올리고 git URL을 적으세요"
        ));
    }
    Ok(Exit::Passed)
}

/// Returns whether a file is for a problem with a number that the course does not have.
fn is_numbered(file: &Skipped) -> bool {
    file.why.involves(&reason::problem_not_known(""))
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
