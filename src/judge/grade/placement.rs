//! Finds which of an assignment's problems a program is for, by trying it on their samples.

use std::collections::HashMap;

use super::batch;
use super::grader::GradeOptions;
use super::stopping::StopPolicy;
use crate::discovery::Submission;
use crate::error::Result;
use crate::gradebook::SubmissionResult;
use crate::judge::session::Session;
use crate::message::{self, Message};
use crate::verdict::Verdict;

/// Returns for each program the one problem whose samples it passes, or why there is none.
///
/// The samples are a suite's first tests, so a program stops early on a problem that it is not for.
/// Its results on its own problem are cached for the grading that follows.
pub fn place_by_samples(
    session: &Session,
    programs: &[Submission],
    problems: &[String],
    options: GradeOptions,
) -> Result<Vec<Result<String, Message>>> {
    let mut trials = Vec::new();
    for program in programs {
        for problem in problems {
            trials.push(Submission {
                problem: problem.clone(),
                named: false,
                ..program.clone()
            });
        }
    }
    let options = GradeOptions {
        stop_policy: StopPolicy::FirstFailure,
        is_quick: true,
        ..options
    };
    let book = batch::grade(session, &trials, &[], options)?;

    let mut by_path: HashMap<&String, Vec<&SubmissionResult>> = HashMap::new();
    for result in book
        .results
        .iter()
        .filter(|result| !result.has_judge_error())
    {
        by_path.entry(&result.path).or_default().push(result);
    }
    let outcome_of = |program: &Submission| {
        let results = by_path.get(&program.path).map_or(&[][..], Vec::as_slice);
        let passed: Vec<&str> = results
            .iter()
            .filter(|result| passes_samples(result))
            .map(|result| result.problem.as_str())
            .collect();
        match passed[..] {
            // It might pass the samples of a problem that could not be tried.
            [] | [_] if results.len() < problems.len() => Err(message::samples_not_tried()),
            [problem] => Ok(problem.to_owned()),
            [] => Err(message::passes_no_samples()),
            _ => Err(message::passes_several_samples(passed.join(", "))),
        }
    };
    Ok(programs.iter().map(outcome_of).collect())
}

/// For a problem with no samples, all of its tests stand in for them.
fn passes_samples(result: &SubmissionResult) -> bool {
    let mut samples = result.tests.iter().filter(|test| test.sample).peekable();
    match samples.peek() {
        Some(_) => samples.all(|test| test.verdict == Verdict::Ac),
        None => result.verdict == Verdict::Ac,
    }
}
