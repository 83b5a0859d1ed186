//! Adds up the time and memory of one run, from its samples and its processes that have ended.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::sample::{Sample, Wait};
use super::system;
use crate::sandbox::invocation::{End, Limits};
use crate::text::units::MIB;

/// The time between samples of one process.
pub const NORMAL_INTERVAL: Duration = Duration::from_millis(5);
/// The time between samples of a run that changes fast.
pub const SHORT_INTERVAL: Duration = Duration::from_millis(1);
pub const MAX_INTERVAL: Duration = Duration::from_millis(20);
/// A keeper that has not run for this long was itself stopped, and the program with it.
const STALL: Duration = Duration::from_millis(300);

/// A run's wall clock, which stands still while the keeper does.
pub(super) struct Clock {
    read_at: Instant,
    elapsed: Duration,
    has_stalled: bool,
}

impl Clock {
    pub fn new(started: Instant) -> Self {
        Self {
            read_at: started,
            elapsed: Duration::ZERO,
            has_stalled: false,
        }
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        let interval = now - self.read_at;
        self.read_at = now;

        if interval >= STALL {
            // A stall counts for a little, so that a program that keeps causing them still ends.
            self.elapsed += 5 * MAX_INTERVAL;
            self.has_stalled = true;
        } else {
            self.elapsed += interval;
        }
        self.elapsed
    }

    pub fn has_stalled(&self) -> bool {
        self.has_stalled
    }
}

#[derive(Default)]
pub struct RunTotals {
    /// How the first process ended, once it has.
    pub end: Option<End>,
    /// The CPU time of the processes that the keeper has reaped.
    pub reaped_cpu: Duration,
    /// The most CPU time that a sample has shown.
    pub cpu: Duration,
    pub memory: u64,
    pub reserved: u64,
    pub wall: Duration,
    pub waited_for_core: Duration,
    /// How long it has waited for the disk, or been stopped by a signal.
    pub blocked: Duration,
    /// How long it has been asleep without a break.
    pub asleep: Duration,
}

impl RunTotals {
    /// Adds a sample that was taken at `wall`. `wait` tells why the program is not running.
    pub fn add(&mut self, sample: &Sample, wall: Duration, wait: impl FnOnce() -> Wait) {
        let interval = wall.saturating_sub(self.wall);
        let busy = sample.cpu.saturating_sub(self.cpu);
        let idle = interval.saturating_sub(busy);
        let asleep_before = std::mem::take(&mut self.asleep);
        if idle > interval / 4 {
            match wait() {
                Wait::Core => self.waited_for_core += idle,
                Wait::Blocked => self.blocked += idle,
                Wait::Asleep => self.asleep = asleep_before + idle.min(MAX_INTERVAL),
            }
        }

        self.wall = wall;
        self.cpu = self.cpu.max(sample.cpu);
        self.memory = self.memory.max(sample.memory);
        // Each further thread reserves a stack that it will never fill.
        if sample.tasks == 1 {
            self.reserved = self.reserved.max(sample.reserved);
        }
    }

    /// Returns the wall time that counts towards the limit.
    pub fn counted_wall(&self) -> Duration {
        self.wall.saturating_sub(self.waited_for_core)
    }

    /// Returns how long an idle program may be left alone, because it could reach no limit sooner.
    pub fn headroom(&self, limits: &Limits) -> Duration {
        const BYTES_PER_MILLISECOND: u64 = 4 * MIB;

        let memory_left = limits.memory.saturating_sub(self.memory);
        let until_memory_limit = Duration::from_millis(memory_left / BYTES_PER_MILLISECOND);
        let until_cpu_limit = limits.cpu.saturating_sub(self.cpu) / 4;
        until_memory_limit.min(until_cpu_limit).min(MAX_INTERVAL)
    }

    /// Collects the processes of the group that have already ended.
    pub fn reap_ended(&mut self, leader: Pid) {
        self.reap(leader, libc::WNOHANG);
    }

    /// Waits for every process of the group, and collects it.
    pub fn reap_all(&mut self, leader: Pid) {
        self.reap(leader, 0);
    }

    fn reap(&mut self, leader: Pid, flags: libc::c_int) {
        let leader = leader.as_raw_nonzero().get();
        let flags = flags | system::WAIT_FLAGS;
        loop {
            let mut status = 0;
            // SAFETY: all zeroes is a valid `rusage`.
            let mut used: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to locals that outlive the call.
            let pid = unsafe { libc::wait4(-leader, &raw mut status, flags, &raw mut used) };
            if pid == -1 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {
                continue;
            }
            if pid <= 0 {
                return;
            }

            self.reaped_cpu += cpu_time(&used);
            if pid == leader {
                self.memory = self.memory.max(leaders_peak_memory(&used));
                self.end = Some(end_of(status));
            } else {
                self.memory = self.memory.max(peak_memory(&used));
            }
        }
    }
}

fn end_of(status: libc::c_int) -> End {
    if libc::WIFEXITED(status) {
        End::Exit(libc::WEXITSTATUS(status))
    } else {
        End::Signal(libc::WTERMSIG(status))
    }
}

fn cpu_time(used: &libc::rusage) -> Duration {
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(used.ru_utime) + duration(used.ru_stime)
}

fn peak_memory(used: &libc::rusage) -> u64 {
    used.ru_maxrss as u64 * system::MAXRSS_UNIT
}

/// Returns the peak memory of a run's first process, or 0 if only the samples can tell.
///
/// The kernel starts a child's peak at its parent's, so a figure that is no larger than the
/// keeper's own says nothing. A run too short for samples then counts the pages that it touched.
fn leaders_peak_memory(used: &libc::rusage) -> u64 {
    /// The kernel's count of resident pages is approximate.
    const SLACK: u64 = MIB / 2;

    let mut keeper = *used;
    // SAFETY: the pointer is to a local.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &raw mut keeper) };

    let peak = peak_memory(used);
    if peak > peak_memory(&keeper) + SLACK {
        peak
    } else if cpu_time(used) < 2 * NORMAL_INTERVAL {
        let touched = used.ru_minflt as u64 * rustix::param::page_size() as u64;
        peak.min(touched)
    } else {
        0
    }
}
