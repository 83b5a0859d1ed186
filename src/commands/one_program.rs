//! Finds and builds the one program that `run` and `stress` are given.

use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::workspace::Workspace;
use crate::course::Course;
use crate::discovery::{ClassFacts, Selection, Submission, discover};
use crate::error::{Error, Result};
use crate::gradebook::SubmissionResult;
use crate::judge::{BuiltSubmission, ProblemPrograms, SubmissionBuild, build_submission};
use crate::message;
use crate::verdict::Verdict;

pub struct FoundProgram {
    pub submission: Submission,
    /// The folders that were searched for it, which it must not be able to read.
    pub folders: Vec<PathBuf>,
}

/// Returns what `-p` and `--language` ask for.
pub fn selection(problem: Option<&String>, language: Option<&String>) -> Selection {
    Selection {
        problems: problem.into_iter().cloned().collect(),
        language: language.cloned(),
        ..Selection::default()
    }
}

/// Returns the program that a file or a folder is. The file may lie in an archive, under the path
/// that a report gives it, such as `class.zip/ant/sum.py`.
pub fn find(course: &Course, file: &Path, mut selection: Selection) -> Result<FoundProgram> {
    selection.paths = vec![std::path::absolute(file)?];
    let mut found = discover(course, &selection, ClassFacts::default())?;
    if found.submissions.len() > 1 {
        return Err(Error::file(file, message::several_programs()));
    }
    if let Some(submission) = found.submissions.pop() {
        return Ok(FoundProgram {
            submission,
            folders: found.areas,
        });
    }
    let why = match found.skipped.first() {
        Some(skipped) => message::cannot_be_graded(&skipped.why),
        None => message::no_program_here(),
    };
    Err(Error::file(file, why))
}

/// Builds the program. If that fails, `show_failure` gets its result, and the exit code is returned.
pub fn build_then<'a>(
    workspace: &Workspace,
    programs: &'a ProblemPrograms<'a>,
    submission: &'a Submission,
    show_failure: impl FnOnce(&SubmissionResult) -> Result<()>,
    work: impl FnOnce(&BuiltSubmission<'a>) -> Result<Exit>,
) -> Result<Exit> {
    programs.session.progress.status(&message::building());
    match build_submission(programs, submission, &[])? {
        SubmissionBuild::Ready(built) => work(&built),
        SubmissionBuild::MissingTool(tool) => {
            Err(Error::file(&submission.path, message::missing_tool(tool)))
        }
        SubmissionBuild::Failed(result) => {
            workspace.progress.clear();
            show_failure(&result)?;
            // Only a compile error is the program's own failure.
            Ok(if result.verdict == Verdict::Ce {
                Exit::Failed
            } else {
                Exit::Error
            })
        }
    }
}
