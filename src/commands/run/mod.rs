//! The command `run`.

pub mod trial;
pub mod view;
mod watch;

use std::os::unix::fs::FileTypeExt;
use std::path::Path;

use trial::{Trial, TrialRunner, has_samples};
use watch::SaveWatcher;

use super::args::RunArguments;
use super::console::{self, input};
use super::exit::Exit;
use super::one_program::{self, FoundProgram};
use super::show::SMALL_TEST;
use super::workspace::Workspace;
use crate::course::{Course, Problem, blank_problem};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::gradebook::SubmissionResult;
use crate::judge::ProblemPrograms;
use crate::message;
use crate::report::terminal;
use crate::report::translate::tr;
use crate::text::{names, shell_word};

/// An input that the user gave, with its name for the screen.
struct OwnInput {
    name: String,
    content: Blob,
}

pub fn run(workspace: &Workspace, arguments: &RunArguments) -> Result<Exit> {
    let mut watcher = SaveWatcher::default();
    loop {
        let outcome = run_once(workspace, arguments, &mut watcher);
        if !arguments.watch {
            return outcome;
        }
        match outcome {
            Ok(_) => {}
            // Saving a file does not fix a mistake in the command line, such as a wrong path.
            Err(Error::Interrupted | Error::Usage(_)) => return outcome,
            Err(_) if !arguments.file.exists() && watcher.has_no_files() => return outcome,
            Err(error) => workspace.report_error(error),
        }
        console::note(&tr!(
            "Waiting for a save; Ctrl-C ends this.\n",
            "저장을 기다립니다. 끝내려면 Ctrl-C를 누르세요.\n"
        ));
        watcher.wait_for_change(&arguments.file)?;
    }
}

fn run_once(
    workspace: &Workspace,
    arguments: &RunArguments,
    watcher: &mut SaveWatcher,
) -> Result<Exit> {
    let FoundProgram {
        submission,
        folders,
    } = find_program(&workspace.course, arguments, watcher)?;
    let problem = load_problem(&workspace.course, &submission.problem)?;
    if arguments.input.is_none() && !watcher.has_read_stream() {
        explain_input(&submission.problem, has_samples(&problem));
        offer_made_input(&problem, &arguments.file);
    }
    let own_input = match &arguments.input {
        Some(path) => Some(read_input(path, watcher)?),
        None if has_samples(&problem) => None,
        None => Some(read_input(Path::new("-"), watcher)?),
    };

    workspace.with_session(&folders, |session| {
        let programs = ProblemPrograms::new(session, &problem);
        let show_failure = |result: &SubmissionResult| {
            console::print(&terminal::failure::block(result, console::width()))
        };
        one_program::build_then(workspace, &programs, &submission, show_failure, |built| {
            session.progress.working_on(&submission.path);
            let runner = TrialRunner::new(&programs, built, workspace.audience);
            let trials = match &own_input {
                Some(input) => vec![runner.on_input(&input.name, &input.content)?],
                None => runner.on_samples()?,
            };
            workspace.progress.clear();
            console::print(&view::trials(&trials)?)?;
            let has_failed = trials.iter().any(Trial::has_failed);
            if problem.secret_tests_follow && own_input.is_none() && !has_failed {
                console::print(&terminal::failure::notes(&[message::secret_tests_follow()]))?;
            }
            Ok(Exit::failed_if(has_failed))
        })
    })
}

/// Finds the program, and starts watching its files and the input.
fn find_program(
    course: &Course,
    arguments: &RunArguments,
    watcher: &mut SaveWatcher,
) -> Result<FoundProgram> {
    watcher.forget_files();
    watcher.watch(&arguments.file);
    if let Some(input) = &arguments.input {
        watcher.watch(input);
    }

    let mut selection =
        one_program::selection(arguments.problem.as_ref(), arguments.language.as_ref());
    selection.takes_any_program = true;
    let found = one_program::find(course, &arguments.file, selection)?;
    for file in found.submission.source.folder.files.values() {
        if let Blob::Path(path) = file {
            watcher.watch(path);
        }
    }
    Ok(found)
}

/// Loads a problem, whatever it lacks. A program for no known problem runs on a blank one.
fn load_problem(course: &Course, id: &str) -> Result<Problem> {
    if id.is_empty() {
        return Ok(blank_problem());
    }
    course
        .library
        .load_as_it_is(id, &course.languages)
        .map_err(Error::Files)
}

fn read_input(path: &Path, watcher: &mut SaveWatcher) -> Result<OwnInput> {
    let name = if input::is_stdin(path) {
        tr!("standard input", "표준 입력")
    } else {
        names::of_path(path)
    };
    Ok(OwnInput {
        name,
        content: watcher.read_input(path)?,
    })
}

/// Says where the input comes from without `--input`, if that may be a surprise.
fn explain_input(id: &str, has_samples: bool) {
    if !has_samples && !id.is_empty() {
        console::note(&tr!(
            "Problem {id} has no samples, so the input is read from standard input.",
            "문제 {id}에는 예제가 없어 표준 입력에서 입력을 읽습니다."
        ));
    } else if has_samples && is_stdin_redirected() {
        console::note(&tr!(
            "It runs on the samples; to run it on standard input, add --input -",
            "예제로 실행합니다. 표준 입력으로 실행하려면 --input -를 붙이세요"
        ));
    }
}

/// Gives the command for a small made input, to somebody who would otherwise have to type one.
fn offer_made_input(problem: &Problem, file: &Path) {
    let can_make =
        problem.can_generate() || (problem.wants_hard_tests() && problem.knows_valid_inputs());
    if has_samples(problem) || !can_make || is_stdin_redirected() {
        return;
    }
    let id = shell_word(&problem.id);
    let command = format!(
        "banrye show {id} --test {SMALL_TEST} | banrye run {} -p {id}",
        shell_word(&names::of_path(file))
    );
    console::note(&tr!(
        "For a small made input: {command}",
        "작은 입력을 만들어 실행하려면: {command}"
    ));
}

fn is_stdin_redirected() -> bool {
    let Ok(stdin) = std::fs::metadata("/dev/stdin") else {
        return false;
    };
    stdin.file_type().is_fifo() || (stdin.is_file() && stdin.len() > 0)
}
