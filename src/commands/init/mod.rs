//! The command `init`, which gives a folder the settings and the workflow of a course.

mod scaffold;

use std::path::Path;

use scaffold::StarterFile;

use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::course::{Origin, Remote, repository_top};
use crate::discovery::{ClassFacts, Selection, discover};
use crate::error::skip::Skipped;
use crate::error::{Diagnostic, Result};
use crate::git::change::stray_links;
use crate::report::translate::tr;
use crate::text::{names, one_line};
use crate::{git, message};

pub fn init(workspace: &Workspace) -> Result<Exit> {
    let course = &workspace.course;
    let root = &course.root;
    let found = discover(course, &Selection::default(), ClassFacts::default())?;

    // The settings can name only those folders of `--problems` that the workflow will have too.
    let mut origins = Vec::new();
    let mut left_out = Vec::new();
    for folder in &workspace.global.problems {
        match git::portable(root, &folder.canonicalize()?) {
            Some(origin) => origins.push(origin),
            None => left_out.push(names::of_path(folder)),
        }
    }
    if !course.library.has_catalogue() && found.skipped.iter().any(is_for_unknown_number) {
        origins.push(Origin::Git(Remote::catalogue()));
    }

    let settings = scaffold::write_settings(root, found.guess.as_ref(), &origins)?;
    let workflow = scaffold::write_workflow(root)?;

    let mut text = describe_file(&settings, root);
    text += &describe_file(&workflow, root);
    for origin in &origins {
        if !course.settings.problems.contains(origin) {
            text += &describe_new_origin(origin, &settings);
        }
    }
    if workflow.is_new {
        text += &tr!(
            "Set BANRYE_SOURCE in the workflow to where you install banrye from.\n",
            "워크플로의 BANRYE_SOURCE에 banrye를 설치할 곳을 적으세요.\n"
        );
    }
    console::print(&text)?;

    let links = repository_top(root).map(stray_links).unwrap_or_default();
    let warnings: Vec<_> = links
        .into_iter()
        .map(|link| Diagnostic::new(link, message::stray_git_link()))
        .collect();
    workspace.warn(&warnings);
    for folder in left_out {
        console::warning(&tr!(
            "{folder} is left out, since the workflow would lack it; commit it here, or push it and name its git URL",
            "{folder} 폴더는 워크플로에서 쓸 수 없어 뺐습니다. 이 저장소에 커밋하거나, 따로 올리고 git URL을 적으세요"
        ));
    }
    Ok(Exit::Passed)
}

/// Returns whether a file is for a problem with a number that the course does not have.
fn is_for_unknown_number(file: &Skipped) -> bool {
    file.why.involves(&message::problem_not_known(""))
}

fn describe_file(file: &StarterFile, root: &Path) -> String {
    let path = one_line(&names::relative(&file.path, root));
    if file.is_new {
        tr!("Wrote {path}\n", "{path} 파일을 만들었습니다\n")
    } else {
        tr!(
            "Kept {path}, which exists already\n",
            "{path} 파일은 이미 있어 그대로 둡니다\n"
        )
    }
}

/// Returns what the user should know about a source of problems that the course did not have.
fn describe_new_origin(origin: &Origin, settings: &StarterFile) -> String {
    if !settings.is_new {
        let entry = one_line(&origin.written());
        return tr!(
            "For more problems, add this to its `problems`: {entry}\n",
            "문제를 더 쓰려면 `problems`에 다음을 추가하세요: {entry}\n"
        );
    }

    match origin {
        Origin::Git(remote) => {
            let url = one_line(&remote.url);
            tr!(
                "The next command fetches problems from {url}. If you want none, remove it from `problems`.\n",
                "다음 명령에서 {url}의 문제를 받아 옵니다. 원하지 않으면 `problems`에서 지우세요.\n"
            )
        }
        Origin::Folder(_) => String::new(),
    }
}
