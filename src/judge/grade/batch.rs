//! Grades many submissions on many problems. Each failure costs only those whom it concerns.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::forecast::skip_for;
use super::grader::{GradeOptions, Grader, Grading};
use super::summary;
use crate::cache::Key;
use crate::course::settings::MissingToolchain;
use crate::course::{Input, Problem, Source, Start, Test, Visibility};
use crate::discovery::{Discovery, Submission};
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Diagnostics, Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::gradebook::{Excerpt, Gradebook, HardReach, ProblemInfo, ShownSample, SubmissionResult};
use crate::judge::helpers::Helpers;
use crate::judge::run::prepare::{Purpose, prepare};
use crate::judge::session::Session;
use crate::judge::suite::test_set::{Coverage, TestSet};
use crate::text::units::{KIB, millis};
use crate::{message, source};

const MOST_SAMPLES: usize = 5;

/// Returns the gradebook for what was `found`. The `assigned` problems get a column, and are
/// checked, even with no submission.
pub fn grade(
    session: &Session,
    found: &Discovery,
    assigned: &[String],
    options: GradeOptions,
) -> Result<Gradebook> {
    let mut by_problem: BTreeMap<&str, Vec<&Submission>> = assigned
        .iter()
        .map(|id| (id.as_str(), Vec::new()))
        .collect();
    for submission in &found.submissions {
        by_problem
            .entry(&submission.problem)
            .or_default()
            .push(submission);
    }
    session.progress.expect(found.submissions.len());
    let as_built = |submission: &&Submission| {
        let start = session
            .course
            .library
            .call_of(&submission.problem)
            .map_or(Start::Itself, Start::Call);
        Source {
            start,
            ..submission.source.clone()
        }
    };
    session
        .builder
        .expect(by_problem.values().flatten().map(as_built));
    if by_problem
        .keys()
        .any(|id| session.course.library.is_third_party(id))
    {
        session.builder.expect_many_problems();
    }
    let by_problem: Vec<_> = by_problem.into_iter().collect();
    let parts = by_problem
        .par_iter()
        .with_max_len(1)
        .map(|(id, submissions)| {
            let mut part = Gradebook::new(session.sandbox.level());
            match session.course.load(id) {
                Ok(problem) => grade_problem(session, &problem, submissions, options, &mut part)?,
                Err(faults) => skip_all(session, id, submissions, faults, &mut part),
            }
            Ok(part)
        });

    let mut book = Gradebook::new(session.sandbox.level());
    (book.skipped, book.members) = (found.skipped.clone(), found.members.clone());
    book.students = found
        .receipts
        .values()
        .map(|receipt| receipt.student.clone())
        .collect();
    book.warnings = [&session.course.warnings[..], &found.warnings].concat();
    parts
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .for_each(|part| book.absorb(part));
    let named = found.skipped.iter().filter(|file| file.named);
    book.errors.extend(
        named.map(|file| Diagnostic::new(&file.path, message::cannot_be_graded(&file.why))),
    );
    for fault in book.errors.iter_mut().chain(&mut book.warnings) {
        *fault = fault.relative_to(&session.course.root);
    }
    book.put_in_order();
    Ok(book)
}

fn grade_problem(
    session: &Session,
    problem: &Problem,
    submissions: &[&Submission],
    options: GradeOptions,
    book: &mut Gradebook,
) -> Result<()> {
    book.problems.push(ProblemInfo {
        id: problem.id.clone(),
        titles: problem.title.clone(),
        has_generator: !problem.generators.is_empty(),
        hard_tests: (options.is_quick && problem.wants_hard_tests()).then_some(HardReach::Skipped),
        statements: problem.statement.filter_map(summary::shown_text),
        time_limit_ms: problem
            .rules
            .time_rule
            .is_none()
            .then(|| millis(problem.rules.budget.time)),
        memory_limit_kib: Some(problem.rules.budget.memory / KIB),
        samples: shown_samples(problem),
    });
    book.warnings.clone_from(&problem.warnings);
    let Some(first) = submissions.first() else {
        return Ok(());
    };
    session.progress.working_on(&first.path);
    let helpers = Helpers::new(session, problem);
    let has_runtime = |it: &&Submission| {
        session
            .course
            .languages
            .named(&it.source.language)
            .is_some_and(|it| it.has_runtime())
    };
    let coverage = Coverage {
        seeds: true,
        cheap_seeds: !submissions.iter().all(has_runtime),
        hard: !options.is_quick,
    };
    let (tests, _built_meanwhile) = rayon::join(
        || TestSet::make(&helpers, coverage),
        || prepare(session, problem, &first.source, Purpose::Submission),
    );
    match tests.and_then(|tests| grade_all(&helpers, &tests, submissions, options, book)) {
        Ok(()) => {}
        Err(Error::Problem(fault)) => {
            book.problems.clear();
            skip_all(session, &problem.id, submissions, vec![fault], book);
        }
        Err(Error::Machine(why)) => {
            session.progress.advance(submissions.len() as f64);
            let unjudged = |submission| {
                summary::machine_error(summary::unrun(problem, submission, &[]), why.clone())
            };
            book.results
                .extend(submissions.iter().copied().map(unjudged));
        }
        Err(other) => return Err(other),
    }
    book.warnings
        .extend([helpers.warnings(), helpers.remarks()].concat());
    Ok(())
}

/// Returns the samples that go with a problem's statement in a report.
fn shown_samples(problem: &Problem) -> Vec<ShownSample> {
    let shown = |content: &Blob| Excerpt::of(&text_file::tidy(content, false).ok()?, None).ok();
    let sample = |test: &Test| match &test.input {
        Input::File(input) => Some(ShownSample {
            input: shown(input)?,
            answer: shown(test.answer.as_ref()?)?,
        }),
        Input::Generated { .. } => None,
    };
    let has_them = !problem.statement.is_empty() && problem.interactor.is_none();
    let samples = problem
        .tests
        .iter()
        .filter(|test| has_them && test.visibility == Visibility::Sample);
    samples.filter_map(sample).take(MOST_SAMPLES).collect()
}

fn grade_all(
    helpers: &Helpers,
    tests: &TestSet,
    submissions: &[&Submission],
    options: GradeOptions,
    book: &mut Gradebook,
) -> Result<()> {
    let (session, problem) = (helpers.session, helpers.problem);
    if tests.cases.is_empty() {
        let is_all_hard = options.is_quick
            && problem.wants_hard_tests()
            && !problem.rules.leaves_out_doubtful_tests();
        return Err(Error::problem(
            &problem.folder,
            if is_all_hard {
                message::only_hard_tests()
            } else {
                message::no_tests()
            },
        ));
    }
    let grader = Grader::new(helpers, tests, options);
    for info in book
        .problems
        .iter_mut()
        .filter(|_| tests.hard_reach.is_some())
    {
        info.hard_tests = tests.hard_reach;
        info.has_generator |= tests.why_no_hard_tests.is_none();
    }
    let lacks_answers = problem
        .tests_with_seeds(problem.generated_tests)
        .iter()
        .any(|test| test.answer.is_none());
    if lacks_answers || tests.cases.iter().any(|case| case.is_hard()) {
        grader.vetter.hold_reference_to_samples()?;
    }
    grader.vetter.validate_generated()?;
    let gradings: Vec<_> = submissions
        .par_iter()
        .with_max_len(1)
        .map(|one| grader.grade_submission(one))
        .collect();
    for (submission, grading) in submissions.iter().zip(gradings) {
        let Submission { path, named, .. } = submission;
        match grading {
            Ok(Grading::Done(result)) => {
                let family = session
                    .course
                    .languages
                    .named(&submission.source.language)
                    .map(|it| it.family);
                let likeness =
                    source::likeness(&submission.source, family.unwrap_or_default()).map(Key::name);
                book.results.push(SubmissionResult {
                    likeness,
                    ..*result
                });
            }
            Ok(Grading::MissingTool(tool)) => {
                book.skipped
                    .push(submission.skipped(
                        SkipCode::MissingToolchain.because(message::not_installed(&tool)),
                    ));
                let is_optional = session
                    .course
                    .languages
                    .named(&submission.source.language)
                    .is_some_and(|it| it.optional);
                if *named
                    || (session.course.settings.missing_toolchain == MissingToolchain::Fail
                        && !is_optional)
                {
                    book.errors.push(Diagnostic::new(
                        path,
                        message::missing_toolchain(message::missing_tool(tool)),
                    ));
                }
            }
            Err(Error::Submission(skip)) => {
                book.errors.extend(
                    named.then(|| Diagnostic::new(path, message::cannot_be_graded(&skip.why))),
                );
                book.skipped.push(submission.skipped(skip));
            }
            Err(Error::Problem(fault)) => {
                skip_all(session, &problem.id, &[submission], vec![fault], book)
            }
            Err(other) => return Err(other),
        }
    }
    Ok(())
}

/// Lists submissions as skipped for their problem's `faults`. A problem of the course's own has to be
/// mended, so those are errors. Somebody else's is only passed over, unless a named file needs it.
fn skip_all(
    session: &Session,
    id: &str,
    submissions: &[&Submission],
    faults: Diagnostics,
    book: &mut Gradebook,
) {
    session.progress.advance(submissions.len() as f64);
    let Some(skip) = skip_for(&session.course.library, id, &faults) else {
        return;
    };
    book.skipped.extend(
        submissions
            .iter()
            .map(|submission| submission.skipped(skip.clone())),
    );
    if skip.code == SkipCode::BrokenProblem || submissions.iter().any(|submission| submission.named)
    {
        book.errors.extend(faults);
    }
}
