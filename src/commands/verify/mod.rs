//! The command `verify`.

mod checks;
mod finding;
mod labels;
mod solutions;
mod view;
mod weaknesses;
use finding::Status;

use super::console;
use super::each_problem::{chosen, for_each_problem};
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::Result;
use crate::plan;
use crate::report::translate::tr;

pub fn verify(
    workspace: &Workspace,
    typed: &[String],
    changed_since: Option<&str>,
) -> Result<Exit> {
    let mut ids = chosen(workspace, typed)?;
    if let Some(reference) = changed_since.filter(|_| !ids.is_empty()) {
        ids = plan::problems_changed_since(ids, reference, &workspace.course)?;
        if ids.is_empty() {
            console::note(&tr!("no problem has changed", "바뀐 문제가 없습니다"));
        }
    }
    for_each_problem(workspace, &ids, |helpers| {
        let mut findings = Vec::new();
        let finished = checks::verify(helpers, &mut findings);
        if workspace.hides_secrets {
            findings
                .iter_mut()
                .for_each(|finding| finding.why = finding.why.public());
        }
        workspace.bar.clear();
        console::print(&view::findings(helpers.problem, &findings))?;
        finished?;
        Ok(match findings.iter().map(|finding| finding.status).max() {
            Some(Status::Blocked) => Exit::Undone,
            Some(Status::Failed) => Exit::Failed,
            _ => Exit::Passed,
        })
    })
}
