//! The command `stress`.

mod json;
mod probe;
mod reduction;
mod save;
mod search;
mod sequence;
mod view;
use probe::Counterexample;
use save::{Saved, save};
use search::{Search, SearchOptions, stress};

use super::args::{Stress, one_program};
use super::console;
use super::exit::Exit;
use super::publish::destination;
use super::workspace::Workspace;
use crate::discovery::Submission;
use crate::error::Result;
use crate::judge::{Fallback, Helpers};
use crate::report::terminal;
use crate::report::translate::tr;
use crate::text::names;
use crate::threads::interrupt;
use crate::{judge, message};

pub fn run(workspace: &Workspace, arguments: &Stress) -> Result<Exit> {
    arguments
        .json
        .iter()
        .try_for_each(|path| destination::check("--json", path))?;
    let chosen = one_program(arguments.problem.as_ref(), arguments.language.as_ref());
    let (submission, areas) = &workspace.program(&arguments.file, chosen)?;
    let problem = workspace.load(&submission.problem)?;
    workspace.warn(&problem.warnings);
    workspace.with_session(areas, |session| {
        let solution = match workspace.build(session, &problem, submission)? {
            Ok(solution) => solution,
            Err(result) => {
                publish(
                    arguments,
                    &terminal::failure::block(&result, console::width()),
                    json::unbuilt(&result),
                )?;
                return Ok(Exit::of_unbuilt(result.verdict));
            }
        };
        let helpers = Helpers::new(session, &problem);
        let plan = SearchOptions {
            seed: arguments.seed,
            tries: arguments.tries.unwrap_or(usize::MAX),
            budget: arguments.budget,
        };
        let fallback = Fallback::of(&helpers, submission)?
            .ok()
            .map(|fallback| fallback.solution);
        let show_first = |first: &Counterexample| {
            let may_be_shown = first.case.is_sample() || !workspace.hides_secrets;
            let failure = judge::failure_of(&problem, &first.case, &first.result)
                .ok()
                .filter(|_| may_be_shown);
            workspace
                .bar
                .aside(&view::first(first, failure.as_ref(), console::width()));
        };
        let search = stress(&helpers, &solution, fallback.as_ref(), &plan, show_first)?;
        conclude(workspace, &helpers, submission, search, arguments)
    })
}

fn publish(arguments: &Stress, text: &str, json: String) -> Result<()> {
    if !arguments
        .json
        .as_deref()
        .is_some_and(destination::is_stdout)
    {
        console::print(text)?;
    }
    arguments
        .json
        .as_ref()
        .map_or(Ok(()), |path| destination::deliver(path, json))
}

fn conclude(
    workspace: &Workspace,
    helpers: &Helpers,
    submission: &Submission,
    mut search: Search,
    arguments: &Stress,
) -> Result<Exit> {
    if workspace.hides_secrets {
        search
            .notes
            .retain(|note| !note.involves(&message::first_input_has("", "")));
        search
            .notes
            .iter_mut()
            .for_each(|note| *note = note.public());
    }
    let mut shown = None;
    // An input that was shrunk from a sample counts as one.
    if let Some(found) = search
        .found
        .as_ref()
        .filter(|found| found.case.is_sample() || !workspace.hides_secrets)
    {
        let failure = shown.insert(judge::failure_of(
            helpers.problem,
            &found.case,
            &found.result,
        )?);
        if interrupt::check().is_ok() {
            failure.explanations = judge::explain(helpers, &found.case)?;
        }
    }
    workspace.bar.clear();
    let text = view::search(&submission.path, &search, shown.as_ref(), console::width());
    publish(
        arguments,
        &text,
        json::search(
            &helpers.problem.id,
            helpers.session.sandbox.level(),
            &search,
            shown.as_ref(),
        )?,
    )?;
    workspace.warn(
        [helpers.warnings(), helpers.remarks()]
            .concat()
            .iter()
            .take(3),
    );

    let Some(found) = &search.found else {
        return Ok(Exit::Passed);
    };
    if arguments.save {
        console::note(&match save(helpers, &found.case)? {
            Saved::As(path) => {
                let path = names::shown(&path, &workspace.course.root);
                tr!(
                    "Saved as {path}, with its answer.",
                    "{path}에 정답과 함께 저장했습니다."
                )
            }
            Saved::Already(name) => tr!(
                "Not saved: test {name} has this input already.",
                "테스트 {name}에 이미 있는 입력이라 저장하지 않았습니다."
            ),
        });
    }
    Ok(Exit::Failed)
}
