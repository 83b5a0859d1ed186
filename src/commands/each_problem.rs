//! Chooses the problems that `regen` and `verify` work on, and goes through them.

use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::judge::Helpers;
use crate::report::translate::tr;

/// Returns the problems that were `typed`, or else the course's own.
pub fn chosen(workspace: &Workspace, typed: &[String]) -> Result<Vec<String>> {
    let library = &workspace.course.library;
    if !typed.is_empty() {
        return typed.iter().map(|id| library.resolve(id)).collect();
    }
    if library.own_ids().is_empty() {
        console::note(&tr!(
            "there are no problems in problems/, so there is nothing to do",
            "problems/에 문제가 없어 할 일이 없습니다"
        ));
    }
    Ok(library.own_ids().to_vec())
}

/// Does `work` on each problem. A broken one is reported, and the rest go on.
pub fn for_each_problem(
    workspace: &Workspace,
    ids: &[String],
    work: impl Fn(&Helpers) -> Result<Exit> + Sync,
) -> Result<Exit> {
    if ids.is_empty() {
        return Ok(Exit::Passed);
    }
    workspace.with_session(&[], |session| {
        let mut worst = Exit::Passed;
        for id in ids {
            session.progress.working_on(id);
            match workspace
                .load(id)
                .and_then(|problem| work(&Helpers::new(session, &problem)))
            {
                Ok(exit) => worst = worst.max(exit),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(error) => {
                    workspace.bar.clear();
                    console::failure(&workspace.showable(error), &workspace.course.root);
                    worst = Exit::Undone;
                }
            }
        }
        Ok(worst)
    })
}
