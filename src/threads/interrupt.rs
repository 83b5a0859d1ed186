//! Handles the signals that the grader gets: Ctrl-C and SIGTERM, and SIGCONT after Ctrl-Z.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM};

use super::memo::lock;
use crate::error::{Error, Result};

pub const EXIT_CODE: u8 = 130;

/// The two ways in which the handlers announce SIGINT and SIGTERM.
struct StopRequest {
    flag: Arc<AtomicBool>,
    pipe: UnixStream,
}

static STOP_REQUEST: OnceLock<StopRequest> = OnceLock::new();
static RESUMED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs the handlers. The first signal asks for an orderly stop, and the second exits at once.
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

    STOP_REQUEST.get_or_init(|| StopRequest { flag, pipe: reader });
    Ok(())
}

/// Fails if a signal has asked the grader to stop.
pub fn check() -> Result<()> {
    match STOP_REQUEST.get() {
        Some(request) if request.flag.load(Ordering::Relaxed) => Err(Error::Interrupted),
        _ => Ok(()),
    }
}

/// Returns a descriptor that becomes readable at the first signal, and stays so.
pub fn signal_pipe() -> Option<BorrowedFd<'static>> {
    STOP_REQUEST.get().map(|request| request.pipe.as_fd())
}

/// Returns a counter that grows whenever the grader has been suspended and resumed.
pub fn resume_count() -> u64 {
    static COUNT: Mutex<u64> = Mutex::new(0);
    let mut count = lock(&COUNT);
    if RESUMED.swap(false, Ordering::Relaxed) {
        *count += 1;
    }
    *count
}
