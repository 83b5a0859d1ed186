//! Ctrl-C and SIGTERM, as a flag to test and a descriptor to wait on.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::error::{Error, Result};

pub const EXIT_CODE: u8 = 130;

static WATCH: OnceLock<(Arc<AtomicBool>, UnixStream)> = OnceLock::new();

/// Installs the signal handlers. The first signal asks for an orderly stop, and a second one exits at once.
pub fn install() -> std::io::Result<()> {
    let flag = Arc::new(AtomicBool::new(false));
    let (bell, rope) = UnixStream::pair()?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, EXIT_CODE.into(), Arc::clone(&flag))?;
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
        signal_hook::low_level::pipe::register(signal, rope.try_clone()?)?;
    }
    WATCH.get_or_init(|| (flag, bell));
    Ok(())
}

pub fn check() -> Result<()> {
    match WATCH.get() {
        Some((flag, _)) if flag.load(Ordering::Relaxed) => Err(Error::Interrupted),
        _ => Ok(()),
    }
}

/// Becomes readable at the first signal, and stays so.
pub fn bell() -> Option<BorrowedFd<'static>> {
    WATCH.get().map(|(_, bell)| bell.as_fd())
}
