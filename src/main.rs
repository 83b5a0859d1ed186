//! banrye: a local online judge. `docs/code.md` maps the folders.

mod author;
mod base;
mod cache;
mod cli;
mod course;
mod discovery;
mod hard;
mod job;
mod judge;
mod parts;
mod program;
mod reason;
mod report;
mod results;
mod sandbox;
mod structure;

use std::process::ExitCode;

/// Acts in one of the binary's three roles: the command, the sandbox's helper, or a built-in program.
fn main() -> ExitCode {
    if std::env::args_os().next().is_some_and(|name| sandbox::keeper::is_called_as(&name)) {
        sandbox::keeper::main();
    } else if let Some(program) = program::built_in::requested() {
        program();
    } else {
        return cli::main();
    }
    ExitCode::SUCCESS
}
