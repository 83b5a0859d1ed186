//! The command `stress`.
//!
//! `search` goes through a `sequence` of inputs, and has a `probe` try each. When one fails, a
//! `reduction` makes it smaller with the shrinker in `inputs/shrink`. With `--slow`, the search is
//! that in `slow`.

mod json;
mod probe;
mod reduction;
mod save;
mod search;
mod sequence;
mod slow;
mod view;

use probe::Counterexample;
use save::Saved;
use search::{Search, SearchOptions};

use super::args::StressArguments;
use super::console;
use super::exit::Exit;
use super::one_program::{self, FoundProgram};
use super::publish::destination;
use super::workspace::Workspace;
use crate::error::Result;
use crate::gradebook::{Failure, SubmissionResult};
use crate::judge::{self, BuiltSubmission, Case, ProblemPrograms, Warnings};
use crate::message;
use crate::report::json::to_json;
use crate::report::terminal;
use crate::report::translate::tr;
use crate::text::names;
use crate::threads::interrupt;

const MAX_WARNINGS: usize = 3;

pub fn stress(workspace: &Workspace, arguments: &StressArguments) -> Result<Exit> {
    if let Some(path) = &arguments.json {
        destination::check("--json", path)?;
    }
    let selection = one_program::selection(arguments.problem.as_ref(), arguments.language.as_ref());
    let FoundProgram {
        submission,
        folders,
    } = one_program::find(&workspace.course, &arguments.file, selection)?;
    let problem = workspace.load(&submission.problem)?;
    workspace.warn(&problem.warnings);

    workspace.with_session(&folders, |session| {
        let programs = ProblemPrograms::new(session, &problem);
        let show_failure = |result: &SubmissionResult| {
            let text = terminal::failure::block(result, console::width());
            publish(arguments, &text, json::unbuilt(result))
        };
        one_program::build_then(workspace, &programs, &submission, show_failure, |built| {
            search_and_report(workspace, &programs, built, arguments)
        })
    })
}

fn search_and_report(
    workspace: &Workspace,
    programs: &ProblemPrograms,
    built: &BuiltSubmission,
    arguments: &StressArguments,
) -> Result<Exit> {
    let warnings = Warnings::default();
    let options = SearchOptions {
        seed: arguments.seed,
        tries: arguments.tries.unwrap_or(usize::MAX),
        budget: arguments.budget,
    };
    let show_first = |first: &Counterexample| {
        let mut failure = None;
        if may_show(workspace, programs, &first.case) {
            failure = judge::failure_of(programs.problem, &first.case, &first.result).ok();
        }
        workspace
            .progress
            .print_above(&view::first(first, failure.as_ref(), console::width()));
    };
    let (mut search, slowest) = if arguments.slow {
        slow::search(programs, built, &warnings, &options)?
    } else {
        (
            search::search(programs, built, &warnings, &options, show_first)?,
            None,
        )
    };
    if !workspace.audience.sees_secrets() {
        search
            .notes
            .retain(|note| !note.involves(&message::first_input_has("", "")));
        search.notes = search.notes.iter().map(|note| note.public()).collect();
    }

    let failure = shown_failure(workspace, programs, &warnings, &search)?;
    workspace.progress.clear();
    let path = &built.submission.path;
    let level = programs.session.sandbox.level();
    let mut report = json::search(&programs.problem.id, level, &search, failure.as_ref())?;
    let text = match &slowest {
        Some(slowest) => {
            let is_shown = may_show(workspace, programs, &slowest.case);
            json::add_slowest(&mut report, slowest, is_shown)?;
            view::slowest(&search, slowest, is_shown)
        }
        None => view::search(path, &search, failure.as_ref(), console::width()),
    };
    publish(arguments, &text, to_json(&report))?;
    let mut first_warnings = warnings.all();
    first_warnings.truncate(MAX_WARNINGS);
    workspace.warn(&first_warnings);

    if search.is_lead {
        return Ok(Exit::Passed);
    }
    let (case, exit) = match (&search.found, &slowest) {
        (Some(found), _) => (&found.case, Exit::Failed),
        (None, Some(slowest)) if search.complete => (&slowest.case, Exit::Passed),
        (None, _) => return Ok(Exit::Passed),
    };
    if arguments.save {
        save_as_test(programs, case)?;
    }
    Ok(exit)
}

/// Returns whether the audience may see an input. One that was shrunk from a sample counts as one.
fn may_show(workspace: &Workspace, programs: &ProblemPrograms, case: &Case) -> bool {
    // A shrunk input no longer says which test it came from, so the problem must have no secret one.
    let problem = programs.problem;
    let has_secrets = problem.tests.iter().any(|test| {
        !workspace
            .audience
            .sees_test(problem, test.visibility, test.provenance)
    });
    case.is_sample()
        || (!has_secrets
            && workspace
                .audience
                .sees_test(problem, case.visibility, case.provenance))
}

fn shown_failure(
    workspace: &Workspace,
    programs: &ProblemPrograms,
    warnings: &Warnings,
    search: &Search,
) -> Result<Option<Failure>> {
    let Some(found) = &search.found else {
        return Ok(None);
    };
    if !may_show(workspace, programs, &found.case) {
        return Ok(None);
    }
    let mut failure = judge::failure_of(programs.problem, &found.case, &found.result)?;
    // After Ctrl-C the best input so far is still shown, but nothing more can run.
    if interrupt::check().is_ok() {
        failure.explanations = judge::explain(programs, warnings, &found.case)?;
    }
    Ok(Some(failure))
}

fn publish(arguments: &StressArguments, text: &str, json: String) -> Result<()> {
    let json_path = arguments.json.as_deref();
    if !json_path.is_some_and(destination::is_stdout) {
        console::print(text)?;
    }
    if let Some(path) = json_path {
        destination::write("--json", path, json)?;
    }
    Ok(())
}

fn save_as_test(programs: &ProblemPrograms, case: &Case) -> Result<()> {
    let note = match save::save(programs, case)? {
        Saved::As(path) => {
            let path = names::shown(&path, &programs.session.course.root);
            tr!(
                "Saved as {path}, with its answer.",
                "{path}에 정답과 함께 저장했습니다."
            )
        }
        Saved::Already(name) => tr!(
            "Not saved: test {name} has this input already.",
            "테스트 {name}에 이미 있는 입력이라 저장하지 않았습니다."
        ),
    };
    console::note(&note);
    Ok(())
}
