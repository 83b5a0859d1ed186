//! Shows a failure on a sample at once, while a problem that is new to the cache is still being built.

use crate::cache::{GRADER, Key};
use crate::commands::run::trial::TrialRunner;
use crate::commands::run::view;
use crate::commands::workspace::Workspace;
use crate::course::Problem;
use crate::course::language::Family;
use crate::discovery::Submission;
use crate::error::Result;
use crate::judge;
use crate::judge::{Helpers, Session};
use crate::report::translate::tr;
use crate::text::one_line;
use crate::verdict::Verdict;

/// Does the `grading` of some submissions, and beside it tries a lone one on the samples.
pub fn beside<T: Send>(
    workspace: &Workspace,
    session: &Session,
    submissions: &[Submission],
    grading: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let [submission] = submissions else {
        return grading();
    };
    let seen = Key::of(&("graded", GRADER, &submission.problem));
    if session.cache.get::<()>(seen).is_some() {
        return grading();
    }
    let graded = match session.course.load(&submission.problem) {
        // Whatever goes wrong in the preview goes wrong in the grading too, which reports it.
        Ok(problem) if is_slow_to_build(session, &problem) => {
            rayon::join(
                || preview(workspace, session, &problem, submission),
                grading,
            )
            .1
        }
        _ => grading(),
    };
    let _only_shown_again = session.cache.put(seen, &());
    graded
}

fn is_slow_to_build(session: &Session, problem: &Problem) -> bool {
    let mut helpers = problem.generators.iter().chain(&problem.validators);
    helpers.any(|source| {
        session
            .course
            .languages
            .named(&source.language)
            .is_some_and(|it| it.family == Family::C)
    })
}

fn preview(
    workspace: &Workspace,
    session: &Session,
    problem: &Problem,
    submission: &Submission,
) -> Result<()> {
    let Ok(solution) = &judge::prepare_submission(session, problem, submission, &[])? else {
        return Ok(());
    };
    let runner = TrialRunner {
        helpers: &Helpers::new(session, problem),
        submission,
        solution,
        shows_secrets: false,
    };
    let Some(mut failed) = runner
        .first_failed_sample()?
        .filter(|it| it.result.verdict != Verdict::Je)
    else {
        return Ok(());
    };
    failed.notes.clear();
    let path = one_line(&submission.path);
    let heading = tr!(
        "{path} fails a sample. The other tests are on their way, and Ctrl-C stops here.\n",
        "{path}이(가) 예제에서 실패했습니다. 나머지 테스트를 준비하는 중이며, Ctrl-C로 멈출 수 있습니다.\n"
    );
    workspace
        .bar
        .aside(&(heading + &view::trials(&[failed])? + "\n"));
    Ok(())
}
