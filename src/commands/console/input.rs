//! Reads a file that a flag names, where `-` is standard input.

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

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns all that a file or a stream holds, if that is at most `most` bytes.
pub fn read(path: &Path, most: u64) -> Result<Blob> {
    let unreadable = |error: io::Error| Error::Files(vec![Diagnostic::unreadable(path, error)]);
    let too_large = || Error::file(path, message::file_too_large(show_size(most)));
    if is_stdin(path) && io::stdin().is_terminal() {
        console::note(&tr!(
            "Type or paste it, then press Ctrl-D.",
            "입력하거나 붙여 넣은 뒤 Ctrl-D를 누르세요."
        ));
    }
    let opened = if is_stdin(path) {
        io::stdin().as_fd().try_clone_to_owned().map(Into::into)
    } else {
        std::fs::File::open(path)
    };
    let mut file = opened.map_err(unreadable)?;
    if file.metadata()?.len() > most {
        return Err(too_large());
    }
    let (mut bytes, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
    loop {
        // Ctrl-C has to end a wait for the keyboard.
        let watched = [Some(file.as_fd()), interrupt::signal_pipe()]
            .into_iter()
            .flatten();
        let _woken = poll(
            &mut Vec::from_iter(watched.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN))),
            None,
        );
        interrupt::check()?;
        match file.read(&mut chunk).map_err(unreadable)? {
            0 => return Ok(bytes.into()),
            count if (bytes.len() + count) as u64 > most => return Err(too_large()),
            count => bytes.extend_from_slice(&chunk[..count]),
        }
    }
}
