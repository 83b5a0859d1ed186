//! The command `regen`.

pub mod review;
mod view;

use super::console;
use super::each_problem::{chosen_problems, for_each_problem};
use super::exit::Exit;
use super::workspace::Workspace;
use crate::error::Result;
use crate::report::translate::tr;

pub fn regen(workspace: &Workspace, typed_ids: &[String], only_checks: bool) -> Result<Exit> {
    let ids = chosen_problems(workspace, typed_ids)?;
    for_each_problem(workspace, &ids, |programs| {
        let problem = programs.problem;
        let id = &problem.id;
        if problem.interactor.is_some() {
            workspace.progress.clear();
            console::note(&tr!(
                "problem {id} is interactive, so it has no answers to write",
                "{id} 문제는 인터랙티브 문제라 만들 정답 파일이 없습니다"
            ));
            return Ok(Exit::Passed);
        }
        // The lack of a reference is an error only in a problem that the user named.
        if problem.references.is_empty() && typed_ids.is_empty() {
            workspace.warn(&problem.warnings);
            console::warning(&tr!(
                "problem {id} has no reference, so its answers are left as they are",
                "문제 {id}에는 정답 코드가 없어 정답 파일을 그대로 둡니다"
            ));
            return Ok(Exit::Passed);
        }

        let review = review::review(programs)?;
        let writes = !only_checks && review.can_be_written();
        if writes {
            review.write()?;
        }
        workspace.progress.clear();
        let hides_secrets = !workspace.audience.sees_secrets();
        console::print(&view::review(id, &review, writes, hides_secrets))?;
        Ok(Exit::failed_if(!writes && !review.changes.is_empty()))
    })
}
