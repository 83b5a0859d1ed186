//! Shows a failure on a sample at once, while a problem that is new to the cache is being built.

use crate::cache::{GRADER, Key};
use crate::commands::run::trial::TrialRunner;
use crate::commands::run::view;
use crate::commands::workspace::Workspace;
use crate::course::Problem;
use crate::course::language::Family;
use crate::discovery::Submission;
use crate::error::Result;
use crate::judge::{ProblemPrograms, Session, SubmissionBuild, build_submission};
use crate::plan::Audience;
use crate::report::translate::tr;
use crate::text::one_line;
use crate::verdict::Verdict;

/// Calls `grade`. If there is only one submission, it is tried on the samples meanwhile.
pub fn during<T: Send>(
    workspace: &Workspace,
    session: &Session,
    submissions: &[Submission],
    grade: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let [submission] = submissions else {
        return grade();
    };
    let graded_before = Key::of(&("graded", GRADER, &submission.problem));
    if session.cache.get::<()>(graded_before).is_some() {
        return grade();
    }

    let result = match session.course.load(&submission.problem) {
        Ok(problem) if is_slow_to_build(session, &problem) => {
            // Whatever goes wrong in the preview goes wrong in the grading too, which reports it.
            let (_, result) =
                rayon::join(|| preview(workspace, session, &problem, submission), grade);
            result
        }
        _ => grade(),
    };
    // If this cannot be stored, the preview is merely shown again next time.
    let _ = session.cache.put(graded_before, &());
    result
}

fn is_slow_to_build(session: &Session, problem: &Problem) -> bool {
    let helpers = problem.generators.iter().chain(&problem.validators);
    helpers
        .filter_map(|source| session.language_of(source))
        .any(|language| language.family == Family::C)
}

fn preview(
    workspace: &Workspace,
    session: &Session,
    problem: &Problem,
    submission: &Submission,
) -> Result<()> {
    let programs = ProblemPrograms::new(session, problem);
    let SubmissionBuild::Ready(built) = build_submission(&programs, submission, &[])? else {
        return Ok(());
    };
    let runner = TrialRunner::new(&programs, &built, Audience::Members);
    let Some(mut trial) = runner.first_failed_sample()? else {
        return Ok(());
    };
    if trial.verdict == Some(Verdict::Je) {
        return Ok(());
    }

    trial.notes.clear();
    let path = one_line(&submission.path);
    let heading = tr!(
        "{path} fails a sample. The other tests are on their way, and Ctrl-C stops here.\n",
        "{path} 파일이 예제에서 실패했습니다. 나머지 테스트를 준비하는 중이며, Ctrl-C로 멈출 수 있습니다.\n"
    );
    let failure = view::trials(&[trial])?;
    workspace
        .progress
        .print_above(&format!("{heading}{failure}\n"));
    Ok(())
}
