//! The command `verify`.

mod checks;
mod finding;
mod labels;
mod solutions;
mod view;
mod weaknesses;

use finding::Status;

use super::console;
use super::each_problem::{chosen_problems, for_each_problem};
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::Result;
use crate::report::translate::tr;

pub fn verify(workspace: &Workspace, typed_ids: &[String]) -> Result<Exit> {
    let mut ids = chosen_problems(workspace, typed_ids)?;
    if let Some(base) = &workspace.base
        && !ids.is_empty()
    {
        ids.retain(|id| base.affects_problem(id, &workspace.course));
        if ids.is_empty() {
            console::note(&tr!("no problem has changed", "바뀐 문제가 없습니다"));
        }
    }

    for_each_problem(workspace, &ids, |programs| {
        let mut findings = Vec::new();
        let outcome = checks::check_all(programs, &mut findings);
        for finding in &mut findings {
            finding.why = workspace.audience.message(&finding.why);
        }
        workspace.progress.clear();
        console::print(&view::findings(programs.problem, &findings))?;
        outcome?;
        Ok(match findings.iter().map(|finding| finding.status).max() {
            Some(Status::Blocked) => Exit::Error,
            Some(Status::Failed) => Exit::Failed,
            _ => Exit::Passed,
        })
    })
}
