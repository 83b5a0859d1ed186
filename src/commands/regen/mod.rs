//! The command `regen`.

pub mod review;
mod view;

use super::console;
use super::each_problem::{chosen, for_each_problem};
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::Result;
use crate::report::translate::tr;

pub fn regen(workspace: &Workspace, ids: &[String], check: bool) -> Result<Exit> {
    for_each_problem(workspace, &chosen(workspace, ids)?, |helpers| {
        let (problem, id) = (helpers.problem, &helpers.problem.id);
        if problem.interactor.is_some() {
            workspace.bar.clear();
            console::note(&tr!(
                "problem {id} is interactive, so it has no answers to write",
                "문제 {id}은(는) 인터랙티브 문제라 만들 정답 파일이 없습니다"
            ));
            return Ok(Exit::Passed);
        }
        if problem.references.is_empty() && ids.is_empty() {
            workspace.warn(&problem.warnings);
            console::warning(&tr!(
                "problem {id} has no reference, so its answers are left as they are",
                "문제 {id}에는 정답 코드가 없어 정답 파일을 그대로 둡니다"
            ));
            return Ok(Exit::Passed);
        }
        let review = review::review(helpers)?;
        let writes = !check && review.can_be_written();
        if writes {
            review.write()?;
        }
        workspace.bar.clear();
        console::print(&view::review(id, &review, writes, workspace.hides_secrets))?;
        Ok(if writes || review.changes.is_empty() {
            Exit::Passed
        } else {
            Exit::Failed
        })
    })
}
