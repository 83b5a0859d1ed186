//! The signals that the grader gets: Ctrl-C and SIGTERM, and SIGCONT after Ctrl-Z.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM};

use super::memo::lock;
use crate::error::{Error, Result};

pub const EXIT_CODE: u8 = 130;

static WATCH: OnceLock<(Arc<AtomicBool>, UnixStream)> = OnceLock::new();
static RESUMED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs the signal handlers. The first signal asks for an orderly stop, and a second one exits at once.
pub fn install() -> std::io::Result<()> {
    let flag = Arc::new(AtomicBool::new(false));
    let (reader, writer) = UnixStream::pair()?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(
            signal,
            EXIT_CODE.into(),
            Arc::clone(&flag),
        )?;
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    signal_hook::flag::register(SIGCONT, Arc::clone(&RESUMED))?;
    WATCH.get_or_init(|| (flag, reader));
    Ok(())
}

pub fn check() -> Result<()> {
    match WATCH.get() {
        Some((flag, _)) if flag.load(Ordering::Relaxed) => Err(Error::Interrupted),
        _ => Ok(()),
    }
}

/// Returns a descriptor that becomes readable at the first signal, and stays so.
pub fn signal_pipe() -> Option<BorrowedFd<'static>> {
    WATCH.get().map(|(_, reader)| reader.as_fd())
}

/// Returns a number that grows whenever the grader has been stopped and has gone on again.
pub fn resumptions() -> u64 {
    static COUNT: Mutex<u64> = Mutex::new(0);
    let mut count = lock(&COUNT);
    *count += u64::from(RESUMED.swap(false, Ordering::Relaxed));
    *count
}
