//! The command `list`.

mod json;
mod view;

use super::args::List;
use super::console;
use super::exit::Exit;
use super::publish::destination;
use super::workspace::Workspace;
use crate::discovery::Discovery;
use crate::error::Result;
use crate::error::skip::Skip;
use crate::judge::Forecaster;

pub fn announce_guess(found: &Discovery) {
    found
        .guess
        .iter()
        .for_each(|guess| console::note(&view::guess(guess)));
}

pub fn list(workspace: &Workspace, arguments: &List) -> Result<Exit> {
    arguments
        .json
        .iter()
        .try_for_each(|path| destination::check("--json", path))?;
    let (terms, choice) = workspace.assigned(&arguments.choice)?;
    let found = workspace.find(&choice)?;
    announce_guess(&found);
    workspace.warn(&found.warnings);
    let roll = workspace.roll(&choice)?;
    let forecaster = Forecaster::new(&workspace.course, &roll);
    let outlook = |submission| {
        let shown = |skip: Skip| {
            if workspace.hides_secrets {
                skip.code.because(skip.why.public())
            } else {
                skip
            }
        };
        Ok(forecaster.of_submission(submission)?.map_err(shown))
    };
    let outlooks = found
        .submissions
        .iter()
        .map(outlook)
        .collect::<Result<Vec<_>>>()?;
    if !arguments
        .json
        .as_deref()
        .is_some_and(destination::is_stdout)
    {
        console::print(&view::discovery(&found, &outlooks))?;
        terms
            .iter()
            .try_for_each(|terms| console::print(&view::missing(&found, &terms.ids())))?;
    }
    if let Some(path) = &arguments.json {
        destination::deliver(path, json::listing(&found, &outlooks))?;
    }
    Ok(Exit::Passed)
}
