//! The command line. Only this folder prints, and only it decides the exit code.
//!
//! Each command has a file or a folder of its name. In a folder, `mod.rs` does the command and
//! `view.rs` turns its result into text.

mod args;
mod cache;
mod class_list;
mod completions;
mod console;
mod doctor;
mod each_problem;
mod exit;
mod extension_folder;
mod grade;
mod handout;
mod init;
mod list;
mod merge;
mod new;
mod one_program;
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
use crate::report::translate::{self, Translate};
use crate::threads::interrupt;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    translate::choose(cli.global.locale);
    console::use_colour(cli.global.color);

    let result = dispatch(&cli);
    if interrupt::check().is_err() {
        console::note(&message::interrupted().translate());
        return interrupt::EXIT_CODE.into();
    }
    let exit = match result {
        Ok(Exit::Failed) if cli.global.exit_zero => Exit::Passed,
        Ok(exit) => exit,
        Err(error) => {
            console::failure(&error, &std::env::current_dir().unwrap_or_default());
            Exit::Error
        }
    };
    ExitCode::from(exit as u8)
}

fn dispatch(cli: &Cli) -> Result<Exit> {
    let global = &cli.global;
    interrupt::install()?;
    console::log::start()?;
    if let Some(directory) = &global.directory {
        std::env::set_current_dir(directory)
            .map_err(|error| Error::Usage(message::cannot_enter(directory.as_path(), error)))?;
    }

    let in_course = |command: &dyn Fn(&Workspace) -> Result<Exit>| {
        let workspace = Workspace::open(global, cli.command.changed_since())?;
        // `grade` has these warnings in its reports.
        if !matches!(cli.command, Action::Grade(_)) {
            workspace.warn(&workspace.course.warnings);
        }
        command(&workspace).map_err(|error| workspace.audience.error(error))
    };
    match &cli.command {
        Action::Grade(arguments) => in_course(&|workspace| grade::grade(workspace, arguments)),
        Action::List(arguments) => in_course(&|workspace| list::list(workspace, arguments)),
        Action::Run(arguments) => in_course(&|workspace| run::run(workspace, arguments)),
        Action::Stress(arguments) => in_course(&|workspace| stress::stress(workspace, arguments)),
        Action::Regen { ids, check } => {
            in_course(&|workspace| regen::regen(workspace, ids, *check))
        }
        Action::Verify { ids, .. } => in_course(&|workspace| verify::verify(workspace, ids)),
        Action::Show { id, test } => match test {
            Some(name) => in_course(&|workspace| show::input(workspace, id, name)),
            None => in_course(&|workspace| show::problem(workspace, id)),
        },
        Action::New { id, from, language } => match from {
            Some(file) => in_course(&|workspace| new::import(workspace, id, file)),
            None => in_course(&|workspace| new::new(workspace, id, *language)),
        },
        Action::Handout { assignment, place } => {
            in_course(&|workspace| handout::handout(workspace, assignment, place))
        }
        Action::Init => in_course(&init::init),
        Action::Doctor => in_course(&doctor::doctor),
        Action::Cache { clear } => cache::cache(*clear),
        Action::Completions { shell } => completions::completions(*shell),
        Action::Merge { parts, reports } => merge::merge(parts, reports, global),
    }
}
