//! The command `completions`.

use clap::CommandFactory;

use super::args::Cli;
use super::console::{self, Stream};
use super::exit::Exit;
use crate::error::Result;

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
    console::print_report(&String::from_utf8_lossy(&script), Stream::Stdout)?;
    Ok(Exit::Passed)
}
