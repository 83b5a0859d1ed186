//! Reads the flags, makes one call and shows its result. It alone owns the terminal and the exit code.

mod args;
mod cache;
mod completions;
mod console;
mod doctor;
mod each_problem;
mod exit;
mod extension_folder;
mod grade;
mod init;
mod list;
mod merge;
mod new;
mod publish;
mod regen;
mod run;
mod show;
mod stress;
mod verify;
mod workspace;

use std::process::ExitCode;

use args::{Action, Cli};
use clap::Parser;
use exit::Exit;
use workspace::Workspace;

use crate::error::{Error, Result};
use crate::message;
use crate::report::translate;
use crate::report::translate::Translate;
use crate::threads::interrupt;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    translate::choose(cli.global.locale);
    console::use_colour(cli.global.color);
    let result = run(&cli);
    if interrupt::check().is_err() {
        console::note(&message::interrupted().translate());
        return interrupt::EXIT_CODE.into();
    }
    let exit = result.unwrap_or_else(|error| {
        console::failure(&error, &std::env::current_dir().unwrap_or_default());
        Exit::Undone
    });
    ExitCode::from(if exit == Exit::Failed && cli.global.exit_zero {
        0
    } else {
        exit as u8
    })
}

fn run(Cli { command, global }: &Cli) -> Result<Exit> {
    interrupt::install()?;
    if let Some(directory) = &global.directory {
        std::env::set_current_dir(directory)
            .map_err(|error| Error::Usage(message::cannot_enter(&**directory, error)))?;
    }
    let in_course = |work: &dyn Fn(&Workspace) -> Result<Exit>| {
        let workspace = Workspace::open(global)?;
        // A grading has these in its reports.
        if !matches!(command, Action::Grade(_)) {
            workspace.warn(&workspace.course.warnings);
        }
        work(&workspace).map_err(|error| workspace.showable(error))
    };
    match command {
        Action::Grade(arguments) => in_course(&|workspace| grade::grade(workspace, arguments)),
        Action::List(arguments) => in_course(&|workspace| list::list(workspace, arguments)),
        Action::Run(arguments) => in_course(&|workspace| run::run(workspace, arguments)),
        Action::Stress(arguments) => in_course(&|workspace| stress::run(workspace, arguments)),
        Action::Regen { ids, check } => {
            in_course(&|workspace| regen::regen(workspace, ids, *check))
        }
        Action::Verify { ids, changed_since } => {
            in_course(&|workspace| verify::verify(workspace, ids, changed_since.as_deref()))
        }
        Action::Show {
            id,
            test: Some(name),
        } => in_course(&|workspace| show::input(workspace, id, name)),
        Action::Show { id, .. } => in_course(&|workspace| show::problem(workspace, id)),
        Action::New {
            id,
            from: Some(file),
            ..
        } => in_course(&|workspace| new::import(workspace, id, file)),
        Action::New { id, language, .. } => {
            in_course(&|workspace| new::new(workspace, id, *language))
        }
        Action::Init => in_course(&init::init),
        Action::Doctor => in_course(&doctor::doctor),
        Action::Cache { clear } => cache::cache(*clear),
        Action::Completions { shell } => completions::completions(*shell),
        Action::Merge { parts, reports } => merge::merge(parts, reports, global),
    }
}
