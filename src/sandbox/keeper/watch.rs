//! Waits for a program, samples what it uses, and stops it at a limit.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::gauge::Gauge;
use super::sample::{Sample, Wait};
use super::scratch::Scratch;
use super::spawn::Child;
use super::stderr::Stderr;
use super::system;
use crate::error::{IoError, IoResult};
use crate::message;
use crate::sandbox::channel;
use crate::sandbox::channel::Order;
use crate::sandbox::invocation::{Breach, End, Limits, MOST_TASKS, Usage};
use crate::text::units::MIB;

/// The time between samples: of one process, of several, and at most.
const CALM: Duration = Duration::from_millis(5);
const ALERT: Duration = Duration::from_millis(1);
const LONGEST: Duration = Duration::from_millis(20);
/// A run that is still waiting for a core after this many wall limits cannot be judged.
const PATIENCE: u32 = 30;
/// A program that has slept this long is taken to be waiting for input.
const IDLE: Duration = Duration::from_millis(100);
/// How long it may go on after that input was closed.
const GRACE: Duration = Duration::from_secs(2);
/// A keeper that has not run for this long was itself stopped, and the program with it.
const STALL: Duration = Duration::from_millis(300);

/// A run's wall clock, which stands still while the keeper does.
struct Clock {
    read_at: Instant,
    elapsed: Duration,
    has_stalled: bool,
}

impl Clock {
    fn read(&mut self) -> Duration {
        let now = Instant::now();
        let interval = now - std::mem::replace(&mut self.read_at, now);
        // A stall counts for a little, so that a program that causes one after another still ends.
        self.has_stalled |= interval >= STALL;
        self.elapsed += if interval >= STALL {
            5 * LONGEST
        } else {
            interval
        };
        self.elapsed
    }
}

pub struct Watcher<'a> {
    grader: &'a UnixStream,
    child_ended: UnixStream,
}

/// The totals of one run so far.
#[derive(Default)]
struct Tally {
    end: Option<End>,
    reaped_cpu: Duration,
    cpu: Duration,
    memory: u64,
    reserved: u64,
    wall: Duration,
    waited_for_core: Duration,
    held: Duration,
    /// How long it has been asleep without a break.
    asleep: Duration,
    /// The input to close once it is idle, and when that was done.
    held_input: Option<OwnedFd>,
    hung_up_at: Option<Duration>,
}

impl<'a> Watcher<'a> {
    pub fn new(grader: &'a UnixStream) -> io::Result<Self> {
        let (child_ended, writer) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        system::adopt_orphans();
        Ok(Self {
            grader,
            child_ended,
        })
    }

    pub fn watch(
        &self,
        child: Child,
        started: Instant,
        limits: &Limits,
        (stdout, errors): (&File, PipeReader),
        scratch: &Scratch,
    ) -> IoResult<Usage> {
        let mut stderr = Stderr::new(errors)?;
        let mut tally = Tally::default();
        let mut clock = Clock {
            read_at: started,
            elapsed: Duration::ZERO,
            has_stalled: false,
        };
        let written = || {
            let printed = stdout.metadata().map_or(0, |metadata| metadata.len());
            printed.saturating_add(scratch.written(limits.output))
        };
        let mut stopped = Ok(None);
        match child {
            Child::Refused(error) => tally.end = Some(End::NotStarted(error)),
            Child::Running(leader) => {
                stopped = self.follow(leader, &mut clock, limits, &mut tally, &mut stderr, written);
                tally.wall = clock.read();
                system::kill_group(leader);
                tally.reap(leader, 0);
            }
        }
        let (cpu, written) = (tally.cpu.max(tally.reaped_cpu), written());
        // The limit decides, not the moment of the kill: a run may pass one and end unseen.
        let breach = [
            (tally.memory > limits.memory).then_some(Breach::Memory),
            (written > limits.output).then_some(Breach::Output),
            stopped?,
            (cpu > limits.cpu).then_some(Breach::Cpu),
        ];
        Ok(Usage {
            end: tally.end.unwrap_or(End::Signal(libc::SIGKILL)),
            breach: breach.into_iter().flatten().next(),
            cpu,
            wall: tally.wall,
            delayed: tally.waited_for_core + tally.held,
            stalled: clock.has_stalled,
            memory: tally.memory,
            reserved: tally.reserved,
            written,
            hung_up: tally.hung_up_at.is_some(),
            stderr: stderr.finish(),
        })
    }

    /// Returns when the leader has ended or a limit is passed.
    fn follow(
        &self,
        leader: Pid,
        clock: &mut Clock,
        limits: &Limits,
        tally: &mut Tally,
        stderr: &mut Stderr,
        written: impl Fn() -> u64,
    ) -> IoResult<Option<Breach>> {
        let mut gauge = Gauge::new(leader);
        let mut due = Instant::now() + CALM;
        let mut listen_from = clock.read_at;
        loop {
            let now = Instant::now();
            let listening = now >= listen_from;
            let until = if listening { due } else { due.min(listen_from) };
            let (ordered, chatter) = self.sleep(
                until.saturating_duration_since(now),
                listening.then_some(&*stderr),
            )?;
            tally.reap(leader, libc::WNOHANG);
            if tally.end.is_some() {
                return Ok(None);
            }
            if ordered {
                match channel::receive(self.grader)?.ok_or(rustix::io::Errno::PIPE)? {
                    (Order::HangUpWhenIdle, mut input) => {
                        (tally.held_input, tally.asleep) = (input.pop(), Duration::ZERO)
                    }
                    _ => return Ok(None),
                }
            }
            // Waking for each line of debug output would be charged to the program that wrote it.
            if chatter && stderr.drain() < 16 * 1024 {
                listen_from = Instant::now() + ALERT;
            }
            let now = Instant::now();
            if now < due {
                continue;
            }

            let (sample, is_new) =
                gauge.read(tally.reaped_cpu, tally.memory, tally.headroom(limits));
            tally.add(&sample, clock.read(), || gauge.wait());
            let counted = tally.wall.saturating_sub(tally.waited_for_core);
            if tally.asleep >= IDLE && tally.held_input.take().is_some() {
                tally.hung_up_at = Some(counted);
            }
            let deadline = tally.hung_up_at.map_or(limits.wall, |then| then + GRACE);
            let passed = [
                (tally.memory > limits.memory, Breach::Memory),
                (
                    is_new && written().saturating_add(sample.unlinked) > limits.output,
                    Breach::Output,
                ),
                (sample.tasks > MOST_TASKS, Breach::Tasks),
                (tally.cpu > limits.cpu, Breach::Cpu),
                (counted > deadline, Breach::Wall),
            ];
            if let Some((_, breach)) = passed.into_iter().find(|(passed, _)| *passed) {
                return Ok(Some(breach));
            }
            if tally.wall >= limits.wall * PATIENCE {
                return Err(IoError(message::machine_too_busy()));
            }
            // Sampling may take a fifth of a core for an elusive run, and a twentieth for any other.
            let (least, share) = if sample.elusive {
                (ALERT, 4)
            } else {
                (CALM, 20)
            };
            let least = if gauge.is_idle() {
                least.max(tally.headroom(limits).min(deadline - counted))
            } else {
                least
            };
            due = Instant::now() + (now.elapsed() * share).clamp(least, LONGEST);
        }
    }

    /// Sleeps until a child ends, the time is up, the grader speaks or `stderr` does; tells the last two.
    fn sleep(&self, time: Duration, stderr: Option<&Stderr>) -> IoResult<(bool, bool)> {
        let always = [self.grader.as_fd(), self.child_ended.as_fd()];
        let watched = always
            .into_iter()
            .chain(stderr.and_then(Stderr::descriptor));
        let mut watched: Vec<_> = watched
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        match poll(
            &mut watched,
            Some(&Timespec::try_from(time).map_err(io::Error::other)?),
        ) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready = |index: usize| {
            watched
                .get(index)
                .is_some_and(|fd| !fd.revents().is_empty())
        };
        let _ = (&self.child_ended).read(&mut [0; 256]);
        Ok((ready(0), ready(2)))
    }
}

impl Tally {
    fn add(&mut self, sample: &Sample, wall: Duration, wait: impl FnOnce() -> Wait) {
        let interval = wall.saturating_sub(self.wall);
        let idle = interval.saturating_sub(sample.cpu.saturating_sub(self.cpu));
        let slept = std::mem::take(&mut self.asleep);
        if idle > interval / 4 {
            match wait() {
                Wait::Core => self.waited_for_core += idle,
                Wait::Held => self.held += idle,
                Wait::Asleep => self.asleep = slept + idle.min(LONGEST),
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

    /// Returns how long a program that is at rest may be left alone, since it could reach no limit sooner.
    fn headroom(&self, limits: &Limits) -> Duration {
        const BYTES_PER_MILLISECOND: u64 = 4 * MIB;
        let memory = Duration::from_millis(
            limits.memory.saturating_sub(self.memory) / BYTES_PER_MILLISECOND,
        );
        memory
            .min(limits.cpu.saturating_sub(self.cpu) / 4)
            .min(LONGEST)
    }

    /// Collects the ended members of the group: all of them, unless `flags` says not to wait.
    fn reap(&mut self, leader: Pid, flags: libc::c_int) {
        let leader = leader.as_raw_nonzero().get();
        loop {
            let mut status = 0;
            // SAFETY: all zeroes is a valid `rusage`.
            let mut used: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to locals that outlive the call.
            let pid = unsafe {
                libc::wait4(
                    -leader,
                    &raw mut status,
                    flags | system::WAIT_FLAGS,
                    &raw mut used,
                )
            };
            if pid == -1 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {
                continue;
            }
            if pid <= 0 {
                return;
            }
            self.reaped_cpu += cpu_time(&used);
            self.memory = self.memory.max(if pid == leader {
                leaders_peak(&used)
            } else {
                peak(&used)
            });
            if pid == leader {
                self.end = Some(if libc::WIFEXITED(status) {
                    End::Exit(libc::WEXITSTATUS(status))
                } else {
                    End::Signal(libc::WTERMSIG(status))
                });
            }
        }
    }
}

fn cpu_time(used: &libc::rusage) -> Duration {
    [used.ru_utime, used.ru_stime]
        .iter()
        .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
        .sum()
}

fn peak(used: &libc::rusage) -> u64 {
    used.ru_maxrss as u64 * system::MAXRSS_UNIT
}

/// Returns the first process's peak memory. The kernel starts a child's peak at its parent's, so a figure no larger
/// than the keeper's own says nothing. Then the samples stand, or for a run too short for them, the pages that it
/// touched.
fn leaders_peak(used: &libc::rusage) -> u64 {
    // The kernel's count of resident pages is approximate.
    const SLACK: u64 = MIB / 2;
    let mut keeper = *used;
    // SAFETY: the pointer is to a local.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &raw mut keeper) };
    if peak(used) > peak(&keeper) + SLACK {
        peak(used)
    } else if cpu_time(used) < 2 * CALM {
        peak(used).min(used.ru_minflt as u64 * rustix::param::page_size() as u64)
    } else {
        0
    }
}
