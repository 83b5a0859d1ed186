//! Grades many submissions on many problems. Each failure costs only those whom it concerns.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::constant_output::dominant_answer;
use super::forecast::skip_for_faults;
use super::grader::{GradeOptions, Grader, Grading};
use super::problem_info::problem_info;
use super::summary;
use crate::cache::Key;
use crate::course::settings::MissingToolchain;
use crate::course::{Course, Problem, Source, Start};
use crate::discovery::{Submission, Voters};
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Diagnostics, Error, Result};
use crate::gradebook::Gradebook;
use crate::judge::answers::answerer::Answerer;
use crate::judge::programs::prepare::{Purpose, prepare};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::session::Session;
use crate::judge::suite::plan::{Coverage, Seeds};
use crate::judge::suite::test_suite::TestSuite;
use crate::judge::vetting::examples;
use crate::judge::warnings::Warnings;
use crate::program::Builder;
use crate::{log, message, source};

/// Returns a gradebook with the results of the `submissions`. Each of the `listed_problems` is
/// loaded and gets a column, even if nothing was submitted for it.
pub fn grade(
    session: &Session,
    submissions: &[Submission],
    listed_problems: &[String],
    options: GradeOptions,
) -> Result<Gradebook> {
    let mut by_problem: BTreeMap<&str, Vec<&Submission>> = BTreeMap::new();
    for id in listed_problems {
        by_problem.entry(id).or_default();
    }
    for submission in submissions {
        by_problem
            .entry(&submission.problem)
            .or_default()
            .push(submission);
    }
    session.progress.expect(submissions.len());
    announce_builds(session, &by_problem);

    let by_problem: Vec<_> = by_problem.into_iter().collect();
    let parts = by_problem
        .par_iter()
        .with_max_len(1)
        .map(|(id, submissions)| grade_problem(session, id, submissions, options))
        .collect::<Result<Vec<_>>>()?;
    let mut book = Gradebook::new(session.sandbox.level());
    for part in parts {
        book.absorb(part);
    }
    Ok(book)
}

/// Grades the `submissions` by the problems, the languages and the voters of another course than the
/// session's.
pub fn grade_in_course(
    course: &Course,
    voters: &Voters,
    session: &Session,
    submissions: &[Submission],
    options: GradeOptions,
) -> Result<Gradebook> {
    let builder = Builder::new(course, session.sandbox, session.cache);
    let session = Session::new(
        course,
        session.sandbox,
        session.cache,
        &builder,
        voters,
        session.progress,
    );
    grade(&session, submissions, &[], options)
}

/// Tells the builder what is coming, so that it can share work between the builds.
fn announce_builds(session: &Session, by_problem: &BTreeMap<&str, Vec<&Submission>>) {
    let library = &session.course.library;
    let sources = by_problem.values().flatten().map(|submission| {
        let start = library
            .call_of(&submission.problem)
            .map_or(Start::Itself, Start::Call);
        Source {
            start,
            ..submission.source.clone()
        }
    });
    session.builder.expect(sources);
    if by_problem.keys().any(|id| library.is_third_party(id)) {
        session.builder.expect_many_problems();
    }
}

/// Returns one problem's part of the gradebook.
fn grade_problem(
    session: &Session,
    id: &str,
    submissions: &[&Submission],
    options: GradeOptions,
) -> Result<Gradebook> {
    let mut book = Gradebook::new(session.sandbox.level());
    let problem = match session.course.load(id) {
        Ok(problem) => problem,
        Err(faults) => {
            skip_all(session, id, submissions, faults, &mut book);
            return Ok(book);
        }
    };
    book.problems.push(problem_info(&problem, options.is_quick));
    book.warnings.clone_from(&problem.warnings);
    if submissions.is_empty() {
        return Ok(book);
    }

    let warnings = Warnings::default();
    match grade_submissions(
        session,
        &problem,
        submissions,
        options,
        &warnings,
        &mut book,
    ) {
        Ok(()) => {}
        Err(Error::Problem(fault)) => {
            book.problems.clear();
            skip_all(session, &problem.id, submissions, vec![fault], &mut book);
        }
        Err(Error::Machine(why)) => {
            session.progress.advance(submissions.len() as f64);
            for submission in submissions {
                let blank = summary::blank_result(&problem, submission, &[]);
                book.results
                    .push(summary::machine_error(blank, why.clone()));
            }
        }
        Err(other) => return Err(other),
    }
    book.warnings.extend(warnings.all());
    Ok(book)
}

/// Makes a problem's tests, and adds the results of its submissions to the gradebook.
fn grade_submissions(
    session: &Session,
    problem: &Problem,
    submissions: &[&Submission],
    options: GradeOptions,
    warnings: &Warnings,
    book: &mut Gradebook,
) -> Result<()> {
    let first = submissions[0];
    let programs = ProblemPrograms::new(session, problem);
    let answerer = Answerer::new(&programs);
    let coverage = coverage_for(session, submissions, options);
    // The first submission is built meanwhile, and its build is found again when it is graded.
    let (suite, _) = rayon::join(
        || TestSuite::make(&answerer, warnings, coverage),
        || prepare(session, problem, &first.source, Purpose::Submission),
    );
    let suite = suite?;
    if suite.cases.is_empty() {
        let has_only_hard_tests = options.is_quick
            && problem.wants_hard_tests()
            && !problem.rules.leaves_out_doubtful_tests();
        let why = if has_only_hard_tests {
            message::only_hard_tests()
        } else {
            message::no_tests()
        };
        return Err(programs.fault(why));
    }
    if suite.hard_reach.is_some() {
        for info in &mut book.problems {
            info.hard_tests = suite.hard_reach;
            info.has_generator |= suite.why_no_hard_tests.is_none();
        }
    }

    if options.gives_grades
        && let Some(why) = dominant_answer(problem, &suite.cases)
    {
        warnings.add_remark(Diagnostic::new(&problem.folder, why));
    }

    let grader = Grader::new(&answerer, &suite, warnings, options);
    grader.check_problem()?;
    session.progress.stage(&message::stage_testing(&problem.id));
    let gradings: Vec<_> = submissions
        .par_iter()
        .with_max_len(1)
        .map(|submission| log::timed("grading", &submission.path, || grader.grade(submission)))
        .collect();
    for (submission, grading) in submissions.iter().zip(gradings) {
        record(session, submission, grading, book)?;
    }
    examples::doubt_example_that_all_fail(problem, &mut book.results);
    Ok(())
}

fn coverage_for(session: &Session, submissions: &[&Submission], options: GradeOptions) -> Coverage {
    let is_native = |submission: &&Submission| {
        session
            .language_of(&submission.source)
            .is_none_or(|language| !language.has_runtime())
    };
    let seeds = if submissions.iter().any(is_native) {
        Seeds::Extra
    } else {
        Seeds::Usual
    };
    Coverage {
        seeds,
        hard_tests: !options.is_quick,
    }
}

/// Adds a submission to the gradebook: with its result, or else as a skipped file.
fn record(
    session: &Session,
    submission: &Submission,
    grading: Result<Grading>,
    book: &mut Gradebook,
) -> Result<()> {
    let language = session.language_of(&submission.source);
    match grading {
        Ok(Grading::Done(mut result)) => {
            let family = language.map(|language| language.family).unwrap_or_default();
            result.likeness = source::likeness(&submission.source, family).map(Key::name);
            if !submission.files.is_empty() {
                let files = source::code_files(&submission.source, language);
                result.other_sources = summary::shown_sources(files.into_iter().skip(1));
            }
            book.results.push(*result);
        }
        Ok(Grading::MissingTool(tool)) => {
            let skip = SkipCode::MissingToolchain.because(message::not_installed(&tool));
            book.skipped.push(submission.skipped(skip));
            let is_optional = language.is_some_and(|language| language.optional);
            let is_required =
                session.course.settings.missing_toolchain == MissingToolchain::Fail && !is_optional;
            if submission.named || is_required {
                let why = message::missing_toolchain(message::missing_tool(tool));
                book.errors.push(Diagnostic::new(&submission.path, why));
            }
        }
        Err(Error::Submission(skip)) => {
            if submission.named {
                let why = message::cannot_be_graded(&skip.why);
                book.errors.push(Diagnostic::new(&submission.path, why));
            }
            book.skipped.push(submission.skipped(skip));
        }
        Err(Error::Problem(fault)) => skip_all(
            session,
            &submission.problem,
            &[submission],
            vec![fault],
            book,
        ),
        Err(other) => return Err(other),
    }
    Ok(())
}

/// Lists submissions as skipped because of their problem's `faults`. The course has to fix its own
/// problems, so there the faults are errors. In a borrowed one they are errors only if the user named
/// one of the files.
fn skip_all(
    session: &Session,
    id: &str,
    submissions: &[&Submission],
    faults: Diagnostics,
    book: &mut Gradebook,
) {
    session.progress.advance(submissions.len() as f64);
    let Some(skip) = skip_for_faults(&session.course.library, id, &faults) else {
        return;
    };
    for submission in submissions {
        book.skipped.push(submission.skipped(skip.clone()));
    }
    if skip.code == SkipCode::BrokenProblem || submissions.iter().any(|submission| submission.named)
    {
        book.errors.extend(faults);
    }
}
