//! The commands `regen` and `verify`.

use super::{console, exit::Exit, workspace::Workspace};
use crate::author::finding::Status;
use crate::author::{regen, verify};
use crate::base::error::{Error, Result};
use crate::job;
use crate::judge::Helpers;
use crate::report::terminal::authoring;
use crate::report::words::tr;

/// Returns the problems that were `typed`, or else the course's own.
fn chosen(workspace: &Workspace, typed: &[String]) -> Result<Vec<String>> {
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
fn for_each_problem(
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
            match workspace.load(id).and_then(|problem| work(&Helpers::new(session, &problem))) {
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
        let review = regen::review(helpers)?;
        let writes = !check && review.can_be_written();
        if writes {
            review.write()?;
        }
        workspace.bar.clear();
        console::print(&authoring::review(id, &review, writes, workspace.hides_secrets))?;
        Ok(if writes || review.changes.is_empty() { Exit::Passed } else { Exit::Failed })
    })
}

pub fn verify(workspace: &Workspace, typed: &[String], changed_since: Option<&str>) -> Result<Exit> {
    let mut ids = chosen(workspace, typed)?;
    if let Some(reference) = changed_since.filter(|_| !ids.is_empty()) {
        ids = job::problems_changed_since(ids, reference, &workspace.course)?;
        if ids.is_empty() {
            console::note(&tr!("no problem has changed", "바뀐 문제가 없습니다"));
        }
    }
    for_each_problem(workspace, &ids, |helpers| {
        let mut findings = Vec::new();
        let finished = verify::verify(helpers, &mut findings);
        if workspace.hides_secrets {
            findings.iter_mut().for_each(|finding| finding.why = finding.why.public());
        }
        workspace.bar.clear();
        console::print(&authoring::findings(helpers.problem, &findings))?;
        finished?;
        Ok(match findings.iter().map(|finding| finding.status).max() {
            Some(Status::Blocked) => Exit::Undone,
            Some(Status::Failed) => Exit::Failed,
            _ => Exit::Passed,
        })
    })
}
