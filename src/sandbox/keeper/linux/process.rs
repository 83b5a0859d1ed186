//! The system calls with which a keeper manages its own process and its programs.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::process::{Pid, getpid, set_child_subreaper};

use super::filter::privileged;

/// The flags that make `wait4` also wait for children that were cloned with no exit signal.
pub const WAIT_FLAGS: libc::c_int = libc::__WALL;
/// The bytes in one unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1024;

/// Closes what the grader's own parent left open, which would otherwise reach programs.
pub fn close_inherited() {
    // SAFETY: called first thing, when nothing owns these.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) != 0 {
            for descriptor in 3..1024 {
                libc::close(descriptor);
            }
        }
    }
}

/// Turns address randomisation off for all descendants where that is allowed, so that an order
/// that depends on addresses is the same on every run.
pub fn disable_address_randomisation() {
    // SAFETY: takes no pointer.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
}

/// Makes this process the parent of descendants whose own parent exits, so that it can reap them.
pub fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

/// Has the kernel kill this process when its parent exits.
pub fn die_with_parent() {
    let arguments = [libc::PR_SET_PDEATHSIG as usize, libc::SIGKILL as usize];
    // SAFETY: takes no pointer.
    let _ = unsafe { privileged(libc::SYS_prctl, arguments) };
}

pub fn kill_group(leader: Pid) {
    let group = -leader.as_raw_nonzero().get() as usize;
    // SAFETY: takes no pointer.
    let _ = unsafe { privileged(libc::SYS_kill, [group, libc::SIGKILL as usize]) };
}

/// Gives a folder back the mode and times of a new one.
pub fn reset_folder(path: &Path) {
    let Ok(path) = c_path(path) else { return };
    let here = libc::AT_FDCWD as usize;
    let path = path.as_ptr() as usize;
    // SAFETY: `path` outlives both calls, and null times mean now.
    unsafe {
        let _ = privileged(libc::SYS_fchmodat, [here, path, 0o700]);
        let _ = privileged(libc::SYS_utimensat, [here, path]);
    }
}

pub fn c_path(path: &Path) -> std::io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_bytes())?)
}
