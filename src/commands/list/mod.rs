//! The command `list`.

mod json;
mod view;

use super::args::ListArguments;
use super::exit::Exit;
use super::publish::destination;
use super::workspace::Workspace;
use super::{class_list, console};
use crate::discovery::{ClassFacts, Discovery, Finder, Voters};
use crate::error::Result;
use crate::judge::Forecaster;

pub fn list(workspace: &Workspace, arguments: &ListArguments) -> Result<Exit> {
    let json_path = arguments.json.as_deref();
    if let Some(path) = json_path {
        destination::check("--json", path)?;
    }
    let (selection, assignment) = workspace.select(&arguments.choice)?;
    let course = &workspace.course;
    let roster = class_list::open(arguments.roster.as_deref(), &course.settings, &course.root)?;
    let facts = ClassFacts {
        roster: roster.as_ref(),
        assignment: assignment.as_ref(),
        past_files: None,
    };
    let finder = Finder::for_class(course, facts);
    let found = finder.find(&selection)?;
    announce_guess(&found);
    workspace.warn(&found.warnings);

    let voters = Voters::new(&finder, &selection);
    let forecaster = Forecaster::new(&workspace.course, &voters);
    let mut outlooks = forecaster.of_submissions(&found.submissions)?;
    for outlook in &mut outlooks {
        if let Err(skip) = outlook {
            skip.why = workspace.audience.message(&skip.why);
        }
    }

    if !json_path.is_some_and(destination::is_stdout) {
        console::print(&view::discovery(&found, &outlooks))?;
        if let Some(assignment) = &assignment {
            console::print(&view::missing(&found, &assignment.ids()))?;
        }
    }
    if let Some(path) = json_path {
        destination::write("--json", path, json::listing(&found, &outlooks))?;
    }
    Ok(Exit::Passed)
}

/// Says how the members were found, if their layout had to be guessed.
pub fn announce_guess(found: &Discovery) {
    if let Some(guess) = &found.guess {
        console::note(&view::guess(guess));
    }
}
