//! The commands `cache` and `completions`.

use clap::CommandFactory;

use super::{args::Cli, console, exit::Exit};
use crate::base::{error::Result, text::one_line, units::show_size};
use crate::cache::{self, Cache};
use crate::report::words::tr;

pub fn cache(clear: bool) -> Result<Exit> {
    let (cache, limit) = (Cache::open()?, show_size(cache::limit()?));
    let (place, size) = (one_line(&cache.root().to_string_lossy()), show_size(cache.size()));
    if clear {
        cache.clear()?;
        console::print(&tr!("Cleared {size} from {place}\n", "{place}에서 {size}를 비웠습니다\n"))?;
    } else {
        console::print(&tr!("{place} holds {size}, of at most {limit}\n", "{place}: {size} 사용 중, 최대 {limit}\n"))?;
    }
    Ok(Exit::Passed)
}

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
    console::print_plain(&String::from_utf8_lossy(&script), true)?;
    Ok(Exit::Passed)
}
