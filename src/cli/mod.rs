//! Reads the flags, makes one call and shows its result. It alone owns the terminal and the exit code.

mod args;
mod authoring;
mod console;
mod destination;
mod doctor;
mod exit;
mod grade;
mod housekeeping;
mod progress;
mod reports;
mod setup;
mod stress;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::reason;
use crate::report::words::{self, Worded};
use args::{Cli, Command};
use exit::Exit;
use workspace::Workspace;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    words::choose(cli.global.locale);
    console::use_colour(cli.global.color);
    let result = run(&cli);
    if interrupt::check().is_err() {
        console::note(&reason::interrupted().words());
        return interrupt::EXIT_CODE.into();
    }
    let exit = result.unwrap_or_else(|error| {
        console::failure(&error, &std::env::current_dir().unwrap_or_default());
        Exit::Undone
    });
    ExitCode::from(if exit == Exit::Failed && cli.global.exit_zero { 0 } else { exit as u8 })
}

fn run(Cli { command, global }: &Cli) -> Result<Exit> {
    interrupt::install()?;
    if let Some(directory) = &global.directory {
        std::env::set_current_dir(directory)
            .map_err(|error| Error::Usage(reason::cannot_enter(&**directory, error)))?;
    }
    let in_course = |work: &dyn Fn(&Workspace) -> Result<Exit>| {
        let workspace = Workspace::open(global)?;
        // A grading has these in its reports.
        if !matches!(command, Command::Grade(_)) {
            workspace.warn(&workspace.course.warnings);
        }
        work(&workspace).map_err(|error| workspace.showable(error))
    };
    match command {
        Command::Grade(arguments) => in_course(&|workspace| grade::grade(workspace, arguments)),
        Command::List(arguments) => in_course(&|workspace| grade::list(workspace, arguments)),
        Command::Stress(arguments) => in_course(&|workspace| stress::run(workspace, arguments)),
        Command::Regen { ids, check } => in_course(&|workspace| authoring::regen(workspace, ids, *check)),
        Command::Verify { ids } => in_course(&|workspace| authoring::verify(workspace, ids)),
        Command::Show { id } => in_course(&|workspace| setup::show(workspace, id)),
        Command::New { id, language } => in_course(&|workspace| setup::new(workspace, id, *language)),
        Command::Init => in_course(&setup::init),
        Command::Doctor => in_course(&doctor::doctor),
        Command::Cache { clear } => housekeeping::cache(*clear),
        Command::Completions { shell } => housekeeping::completions(*shell),
        Command::Merge { parts, reports } => grade::merge(parts, reports, global),
    }
}
