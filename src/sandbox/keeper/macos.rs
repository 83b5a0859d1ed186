//! The keeper's system layer on macOS: measurement, but no confinement.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::sample::{Sample, Wait};
use super::spawn::{Child, Launch};
use crate::error::{IoError, IoResult};
use crate::message;
use crate::sandbox::channel::KeeperSetup;
use crate::sandbox::invocation::MAX_TASKS;
use crate::sandbox::level::Level;

pub const WAIT_FLAGS: libc::c_int = 0;
/// The bytes in one unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1;

pub enum Confinement {}

impl Confinement {
    pub fn set_up(_: &KeeperSetup, _home: &Path, _scratch: &Path) -> IoResult<Self> {
        Err(IoError(message::needs_linux()))
    }

    pub fn spawn(&mut self, _: &Launch) -> IoResult<Child> {
        match *self {}
    }
}

pub fn close_inherited() {
    for descriptor in 3..1024 {
        // SAFETY: called first thing, when nothing owns these.
        unsafe { libc::close(descriptor) };
    }
}

pub fn before_fork(_name: &str, _: Level) -> IoResult<()> {
    Ok(())
}

/// Does nothing, since macOS has no such facility.
pub fn adopt_orphans() {}

/// Does nothing, since macOS has no such facility.
pub fn die_with_parent() {}

pub fn kill_group(leader: Pid) {
    let _ = kill_process_group(leader, Signal::KILL);
}

pub fn reset_folder(path: &Path) {
    let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(0o700));
}

pub struct Sampler {
    leader: Pid,
    /// Nanoseconds per tick of the clock that task times are given in.
    tick: f64,
    running: bool,
}

#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn mach_timebase_info(info: *mut Timebase) -> libc::c_int;
}

impl Sampler {
    pub fn new(leader: Pid) -> Self {
        let mut base = Timebase {
            numerator: 1,
            denominator: 1,
        };
        // SAFETY: the pointer is to a local of the declared layout.
        unsafe { mach_timebase_info(&raw mut base) };
        let tick = f64::from(base.numerator) / f64::from(base.denominator);
        Self {
            leader,
            tick,
            running: false,
        }
    }

    pub fn sample(&mut self, reaped_cpu: Duration, _peak_memory: u64) -> Sample {
        let mut pids = [0; MAX_TASKS + 1];
        let group = self.leader.as_raw_nonzero().get();
        // SAFETY: the size given is the buffer's.
        unsafe {
            libc::proc_listpgrppids(group, pids.as_mut_ptr().cast(), size_of_val(&pids) as i32)
        };
        let mut sample = Sample {
            cpu: reaped_cpu,
            ..Sample::default()
        };
        self.running = false;
        let listed = pids.into_iter().take_while(|&pid| pid != 0);
        for task in listed.filter_map(task_info) {
            let ticks = task.pti_total_user + task.pti_total_system;
            sample.cpu += Duration::from_nanos((ticks as f64 * self.tick) as u64);
            sample.memory += task.pti_resident_size;
            sample.tasks += task.pti_threadnum as usize;
            self.running |= task.pti_numrunning > 0;
        }
        sample
    }

    /// Returns nothing, since finding this out would cost as much as a sample here.
    pub fn cpu_since_sample(&self) -> Option<Duration> {
        None
    }

    pub fn wait(&self) -> Wait {
        if self.running {
            return Wait::Core;
        }
        // A wait for the disk cannot be told from sleep here, so it is assumed only when nothing
        // is known.
        match task_info(self.leader.as_raw_nonzero().get()) {
            Some(_) => Wait::Asleep,
            None => Wait::Blocked,
        }
    }
}

fn task_info(pid: libc::pid_t) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: all zeroes is a valid value, and the size given is that value's.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let buffer = (&raw mut info).cast();
        let filled = libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, buffer, size);
        (filled == size).then_some(info)
    }
}
