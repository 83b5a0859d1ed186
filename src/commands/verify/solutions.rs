//! Grades one of the author's solutions, and says whether it gets its label and with how much room.

use std::ops::Range;
use std::time::Duration;

use super::finding::{Finding, Status};
use super::labels;
use crate::course::settings::MissingToolchain;
use crate::course::{Solution, Source};
use crate::discovery::Submission;
use crate::error::{Error, Result};
use crate::gradebook::SubmissionResult;
use crate::judge::{Grader, Grading, Helpers};
use crate::message;
use crate::message::Value;
use crate::text::units::show_time;
use crate::verdict::Verdict;

/// The shares of the time limit at which a pass or a timeout is too close to rely on.
const THIN: Range<f64> = 0.5..1.2;

/// Returns whether a solution gets its label, and its result if it has one.
pub fn hold_to_label(
    helpers: &Helpers,
    grader: &Grader,
    solution: &Solution,
) -> Result<(Finding, Option<Box<SubmissionResult>>)> {
    let (problem, name) = (helpers.problem, solution.source.title());
    let grade = |source: &Source| {
        grader.grade_submission(&Submission::bare(name, &problem.id, source.clone()))
    };
    let result = match grade(&solution.source) {
        Ok(Grading::Done(result)) => result,
        Ok(Grading::MissingTool(tool)) => {
            let may_skip =
                helpers.session.course.settings.missing_toolchain == MissingToolchain::Skip;
            let status = if may_skip || problem.rules.optional_programs {
                Status::Warning
            } else {
                Status::Blocked
            };
            return Ok((
                status.because(message::not_run(name, message::not_installed(tool))),
                None,
            ));
        }
        Err(Error::Submission(skip)) => {
            return Ok((
                Status::Blocked.because(message::not_run(name, skip.why)),
                None,
            ));
        }
        Err(Error::Problem(fault)) => {
            return Ok((Status::Failed.because(message::at(name, fault.why)), None));
        }
        Err(other) => return Err(other),
    };
    let outcome = |result: &SubmissionResult| -> Value {
        let code = result.verdict.code();
        result.points.map_or_else(
            || code.into(),
            |points| message::verdict_and_points(code, points).into(),
        )
    };
    let wanted = labels::unmet(solution, &result);
    if wanted.is_none() && !result.has_judge_error() {
        return Ok((
            Status::Passed.because(message::solution_gets(name, outcome(&result))),
            Some(result),
        ));
    }
    // Tools disagree on whether constants reach example solutions, so a label may hold either way.
    if let Some(Grading::Done(plain)) = solution.as_written.as_ref().map(grade).transpose()?
        && labels::unmet(solution, &plain).is_none()
        && !plain.has_judge_error()
    {
        return Ok((
            Status::Passed.because(message::solution_gets_as_written(name, outcome(&plain))),
            Some(plain),
        ));
    }
    let (status, detail) = match result.failure.as_ref().filter(|_| result.has_judge_error()) {
        Some(failure) => (Status::Blocked, Some(&failure.why)),
        None => (
            if result.has_judge_error() {
                Status::Blocked
            } else {
                Status::Failed
            },
            result.why.as_ref(),
        ),
    };
    let said = match wanted {
        Some(wanted) => message::solution_misses(name, wanted, outcome(&result)),
        None => message::solution_gets(name, outcome(&result)),
    };
    Ok((
        status.because(detail.map_or_else(
            || said.clone(),
            |detail| message::with_detail(&said, detail),
        )),
        Some(result),
    ))
}

/// Returns a solution's finding with its slowest time, and a warning if that is close to the limit.
pub fn with_time(finding: Finding, result: &SubmissionResult) -> Vec<Finding> {
    let Some(slowest) = result.tests.iter().max_by_key(|test| test.cpu_ms) else {
        return vec![finding];
    };
    let [time, limit] =
        [slowest.cpu_ms, result.time_limit_ms].map(|ms| show_time(Duration::from_millis(ms)));
    let share = slowest.cpu_ms as f64 / result.time_limit_ms as f64;
    let is_thin = finding.status == Status::Passed
        && matches!(result.verdict, Verdict::Ac | Verdict::Tle)
        && THIN.contains(&share);
    let timed = Finding {
        why: message::slowest_time(finding.why, &time, &limit, &slowest.name),
        ..finding
    };
    [timed]
        .into_iter()
        .chain(
            is_thin
                .then(|| Status::Warning.because(message::thin_margin(&result.path, time, limit))),
        )
        .collect()
}
