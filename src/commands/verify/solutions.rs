//! Grades the author's solutions, and says whether each gets its label and how close to the limit.

use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;

use super::finding::{Finding, Status};
use super::labels;
use crate::course::settings::MissingToolchain;
use crate::course::{Expected, Problem, Solution, Source};
use crate::discovery::Submission;
use crate::error::{Error, Result};
use crate::gradebook::SubmissionResult;
use crate::judge::{
    Answerer, CachePolicy, GradeOptions, Grader, Grading, StopPolicy, TestSuite, Warnings,
};
use crate::message::{self, Value};
use crate::text::units::show_time;
use crate::verdict::Verdict;

/// The shares of the time limit at which a pass or a timeout is too close to rely on.
const TOO_CLOSE: Range<f64> = 0.5..1.2;

pub fn check_all(
    answerer: &Answerer,
    suite: &TestSuite,
    warnings: &Warnings,
) -> Result<Vec<Finding>> {
    let problem = answerer.programs.problem;
    let solutions = with_references(problem);
    answerer.programs.session.progress.expect(solutions.len());

    let grader_with = |stop_policy| {
        let options = GradeOptions {
            stop_policy,
            cache_policy: CachePolicy::Off,
            is_quick: false,
            gives_grades: false,
        };
        Grader::new(answerer, suite, warnings, options)
    };
    let quick_grader = grader_with(StopPolicy::FirstFailure);
    let full_grader = grader_with(StopPolicy::ThirdTimeout);
    let check = |solution: &Solution| {
        // A plain label is settled by the first failure, but points and demands on tests are not.
        let needs_all_tests = solution.alternative.is_some()
            || !solution.demands.is_empty()
            || problem.scoring.is_some();
        check_one(
            if needs_all_tests {
                &full_grader
            } else {
                &quick_grader
            },
            solution,
        )
    };
    let findings = solutions
        .par_iter()
        .with_max_len(1)
        .map(check)
        .collect::<Result<Vec<_>>>()?;
    Ok(findings.into_iter().flatten().collect())
}

/// Returns the problem's labelled solutions, after the references that are not among them.
fn with_references(problem: &Problem) -> Vec<Solution> {
    let mut solutions = Vec::new();
    for reference in &problem.references {
        if problem
            .solutions
            .iter()
            .all(|solution| solution.source.path() != reference.path())
        {
            solutions.push(Solution::expecting(reference.clone(), Expected::Accepted));
        }
    }
    solutions.extend_from_slice(&problem.solutions);
    solutions
}

fn check_one(grader: &Grader, solution: &Solution) -> Result<Vec<Finding>> {
    let problem = grader.programs.problem;
    let name = solution.source.title();
    let grade =
        |source: &Source| grader.grade(&Submission::bare(name, &problem.id, source.clone()));
    let result = match grade(&solution.source) {
        Ok(Grading::Done(result)) => result,
        Ok(Grading::MissingTool(tool)) => {
            let may_skip =
                grader.programs.session.course.settings.missing_toolchain == MissingToolchain::Skip;
            let status = if may_skip || problem.rules.optional_programs {
                Status::Warning
            } else {
                Status::Blocked
            };
            return Ok(vec![
                status.because(message::not_run(name, message::not_installed(tool))),
            ]);
        }
        Err(Error::Submission(skip)) => {
            return Ok(vec![
                Status::Blocked.because(message::not_run(name, skip.why)),
            ]);
        }
        Err(Error::Problem(fault)) => {
            return Ok(vec![Status::Failed.because(message::at(name, fault.why))]);
        }
        Err(other) => return Err(other),
    };

    let gets_label = |result: &SubmissionResult| {
        labels::unmet(solution, result).is_none() && !result.has_judge_error()
    };
    if gets_label(&result) {
        let finding = Status::Passed.because(message::solution_gets(name, outcome_of(&result)));
        return Ok(with_time(finding, &result));
    }
    // Tools disagree on whether a package's constants are filled into its solutions, so the label
    // may hold either way.
    if let Some(as_written) = &solution.as_written
        && let Grading::Done(second_result) = grade(as_written)?
        && gets_label(&second_result)
    {
        let finding = Status::Passed.because(message::solution_gets_as_written(
            name,
            outcome_of(&second_result),
        ));
        return Ok(with_time(finding, &second_result));
    }
    Ok(with_time(missed_label(solution, &result), &result))
}

/// Returns the finding for a solution that did not get its label, or got a judge error.
fn missed_label(solution: &Solution, result: &SubmissionResult) -> Finding {
    let name = solution.source.title();
    let mut why = match labels::unmet(solution, result) {
        Some(expected) => message::solution_misses(name, expected, outcome_of(result)),
        None => message::solution_gets(name, outcome_of(result)),
    };
    let detail = match &result.failure {
        Some(failure) if result.has_judge_error() => Some(&failure.why),
        _ => result.why.as_ref(),
    };
    if let Some(detail) = detail {
        why = message::with_detail(why, detail);
    }
    let status = if result.has_judge_error() {
        Status::Blocked
    } else {
        Status::Failed
    };
    status.because(why)
}

fn outcome_of(result: &SubmissionResult) -> Value {
    let verdict = result.verdict.code();
    match result.points {
        Some(points) => message::verdict_and_points(verdict, points).into(),
        None => verdict.into(),
    }
}

/// Returns a solution's finding with its slowest time, and a warning if that is close to the limit.
fn with_time(mut finding: Finding, result: &SubmissionResult) -> Vec<Finding> {
    let Some(slowest) = result.tests.iter().max_by_key(|test| test.cpu_ms) else {
        return vec![finding];
    };
    let time = show_time(Duration::from_millis(slowest.cpu_ms));
    let limit = show_time(Duration::from_millis(result.time_limit_ms));
    finding.why = message::slowest_time(finding.why, &time, &limit, &slowest.name);

    let share_of_limit = slowest.cpu_ms as f64 / result.time_limit_ms as f64;
    let depends_on_time = matches!(result.verdict, Verdict::Ac | Verdict::Tle);
    if finding.status == Status::Passed && depends_on_time && TOO_CLOSE.contains(&share_of_limit) {
        let warning = Status::Warning.because(message::thin_margin(&result.path, time, limit));
        return vec![finding, warning];
    }
    vec![finding]
}
