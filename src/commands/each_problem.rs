//! Chooses the problems that `regen` and `verify` work on, and goes through them.

use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::judge::ProblemPrograms;
use crate::report::translate::tr;

/// Returns the ids of the problems that were `typed`, or else of the course's own.
pub fn chosen_problems(workspace: &Workspace, typed: &[String]) -> Result<Vec<String>> {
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

/// Does `work` on each problem, and returns the worst outcome. A broken problem is reported, and
/// the rest go on.
pub fn for_each_problem(
    workspace: &Workspace,
    ids: &[String],
    work: impl Fn(&ProblemPrograms) -> Result<Exit> + Sync,
) -> Result<Exit> {
    if ids.is_empty() {
        return Ok(Exit::Passed);
    }
    workspace.with_session(&[], |session| {
        let mut worst = Exit::Passed;
        for id in ids {
            session.progress.working_on(id);
            let outcome = workspace
                .load(id)
                .and_then(|problem| work(&ProblemPrograms::new(session, &problem)));
            match outcome {
                Ok(exit) => worst = worst.max(exit),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(error) => {
                    workspace.report_error(error);
                    worst = Exit::Error;
                }
            }
        }
        Ok(worst)
    })
}
