//! Reads a file that a flag names, where `-` is standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::Path;

use rustix::event::{PollFd, PollFlags, poll};

use crate::commands::console;
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::report::translate::tr;
use crate::text::units::show_size;
use crate::threads::interrupt;

const CHUNK_SIZE: usize = 1 << 16;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns all that a file or a stream holds, if that is at most `max_size` bytes.
pub fn read(path: &Path, max_size: u64) -> Result<Blob> {
    let unreadable = |error: io::Error| Error::Files(vec![Diagnostic::unreadable(path, error)]);
    let too_large = || Error::file(path, message::file_too_large(show_size(max_size)));
    let mut file = open(path).map_err(unreadable)?;
    if file.metadata()?.len() > max_size {
        return Err(too_large());
    }

    let mut bytes = Vec::new();
    let mut chunk = vec![0; CHUNK_SIZE];
    loop {
        wait_for_data(&file)?;
        let count = file.read(&mut chunk).map_err(unreadable)?;
        if count == 0 {
            return Ok(bytes.into());
        }
        if (bytes.len() + count) as u64 > max_size {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk[..count]);
    }
}

fn open(path: &Path) -> io::Result<File> {
    if !is_stdin(path) {
        return File::open(path);
    }
    if io::stdin().is_terminal() {
        console::note(&tr!(
            "Type or paste it, then press Ctrl-D.",
            "입력하거나 붙여 넣은 뒤 Ctrl-D를 누르세요."
        ));
    }
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// Waits until the file can be read. Unlike a plain read from the keyboard, this ends on Ctrl-C.
fn wait_for_data(file: &File) -> Result<()> {
    let mut watched = vec![PollFd::new(file, PollFlags::IN)];
    if let Some(signals) = interrupt::signal_pipe() {
        watched.push(PollFd::from_borrowed_fd(signals, PollFlags::IN));
    }
    // It fails if a signal arrives, and the check below reports that.
    let _ = poll(&mut watched, None);
    interrupt::check()
}
