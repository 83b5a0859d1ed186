//! banrye: a local online judge. `docs/code.md` maps the folders.

#![cfg_attr(fuzzing, no_main)]

mod bounds;
mod cache;
mod class;
mod commands;
mod course;
mod discovery;
mod error;
mod files;
#[cfg(any(test, fuzzing))]
mod fuzz;
mod git;
mod gradebook;
mod inputs;
mod judge;
mod log;
mod message;
mod moment;
mod plan;
mod program;
mod report;
mod sandbox;
mod source;
mod statement;
mod text;
mod threads;
mod verdict;

use std::process::ExitCode;

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::run(bytes));

/// Acts in one of the binary's three roles: the command, the sandbox's helper, or a built-in program.
fn main() -> ExitCode {
    if std::env::args_os()
        .next()
        .is_some_and(|name| sandbox::keeper::is_called_as(&name))
    {
        sandbox::keeper::main();
    } else if let Some(program) = program::built_in::requested() {
        program();
    } else {
        return commands::main();
    }
    ExitCode::SUCCESS
}
