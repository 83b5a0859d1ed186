//! The command `completions`.

use clap::CommandFactory;

use super::args::Cli;
use super::console;
use super::exit::Exit;
use crate::error::Result;

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
    console::print_plain(&String::from_utf8_lossy(&script), true)?;
    Ok(Exit::Passed)
}
