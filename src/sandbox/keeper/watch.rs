//! Waits for a program, samples what it uses, and stops it at a limit.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::gauge::{Gauge, GaugeReading};
use super::sample::Sample;
use super::scratch::Scratch;
use super::spawn::Child;
use super::stderr::Stderr;
use super::system;
use super::totals::{Clock, MAX_INTERVAL, NORMAL_INTERVAL, RunTotals, SHORT_INTERVAL};
use crate::error::{IoError, IoResult};
use crate::message;
use crate::sandbox::channel;
use crate::sandbox::channel::Order;
use crate::sandbox::invocation::{Breach, End, Limits, MAX_TASKS, Usage};

/// A run that is still waiting for a core after this many wall limits cannot be judged.
const MAX_WALL_LIMITS: u32 = 30;
/// A program that has slept this long is taken to be waiting for input.
const IDLE_TIME: Duration = Duration::from_millis(100);
/// How long it may go on after that input was closed.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
/// If less standard error than this was waiting, the keeper pauses before it reads more.
const LARGE_STDERR_READ: usize = 16 * 1024;

pub struct Watcher<'a> {
    grader: &'a UnixStream,
    /// Becomes readable at each SIGCHLD.
    child_ended: UnixStream,
}

/// Everything that a program can write to.
pub struct Outputs<'a> {
    pub stdout: &'a File,
    pub stderr: Stderr,
    pub scratch: &'a Scratch,
}

/// A run that is being watched.
struct WatchedRun<'a> {
    limits: &'a Limits,
    outputs: Outputs<'a>,
    clock: Clock,
    totals: RunTotals,
    /// When the program's input was closed, by [`RunTotals::counted_wall`].
    hung_up_at: Option<Duration>,
}

/// What there is to read after a sleep.
struct Pending {
    order: bool,
    stderr: bool,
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

    /// Follows a run to its end. When this returns, none of its processes is left.
    pub fn watch(
        &self,
        child: Child,
        started: Instant,
        limits: &Limits,
        outputs: Outputs,
    ) -> IoResult<Usage> {
        let mut run = WatchedRun {
            limits,
            outputs,
            clock: Clock::new(started),
            totals: RunTotals::default(),
            hung_up_at: None,
        };

        let leader = match child {
            Child::Running(leader) => leader,
            Child::Refused(error) => {
                run.totals.end = Some(End::NotStarted(error));
                return Ok(run.into_usage(None));
            }
        };
        let stopped_for = self.follow(leader, &mut run);
        run.totals.wall = run.clock.read();
        system::kill_group(leader);
        run.totals.reap_all(leader);
        Ok(run.into_usage(stopped_for?))
    }

    /// Returns once the leader has ended, the grader has said to stop, or a limit is exceeded.
    fn follow(&self, leader: Pid, run: &mut WatchedRun) -> IoResult<Option<Breach>> {
        let mut gauge = Gauge::new(leader);
        let mut next_sample = Instant::now() + NORMAL_INTERVAL;
        let mut next_stderr_read = Instant::now();
        let mut input_to_close = None;

        loop {
            let now = Instant::now();
            let pending = if now >= next_stderr_read {
                self.sleep(next_sample, Some(&run.outputs.stderr))?
            } else {
                self.sleep(next_sample.min(next_stderr_read), None)?
            };

            run.totals.reap_ended(leader);
            if run.totals.end.is_some() {
                return Ok(None);
            }
            if pending.order {
                let (order, mut descriptors) =
                    channel::receive(self.grader)?.ok_or(rustix::io::Errno::PIPE)?;
                let Order::HangUpWhenIdle = order else {
                    return Ok(None);
                };
                input_to_close = descriptors.pop();
                run.totals.asleep = Duration::ZERO;
            }
            // Waking for each line of debug output would be charged to the program that wrote it.
            if pending.stderr && run.outputs.stderr.drain() < LARGE_STDERR_READ {
                next_stderr_read = Instant::now() + SHORT_INTERVAL;
            }

            let sampled_at = Instant::now();
            if sampled_at < next_sample {
                continue;
            }
            let headroom = run.totals.headroom(run.limits);
            let reading = gauge.read(run.totals.reaped_cpu, run.memory_of_interest(), headroom);
            run.totals
                .add(&reading.sample, run.clock.read(), || gauge.wait());

            if run.totals.asleep >= IDLE_TIME
                && let Some(input) = input_to_close.take()
            {
                drop(input);
                run.hung_up_at = Some(run.totals.counted_wall());
            }
            if let Some(breach) = run.exceeded_limit(&reading) {
                return Ok(Some(breach));
            }
            if run.totals.wall >= run.limits.wall * MAX_WALL_LIMITS {
                return Err(IoError(message::machine_too_busy()));
            }

            let interval = run.next_interval(&reading.sample, &gauge, sampled_at.elapsed());
            next_sample = Instant::now() + interval;
        }
    }

    /// Sleeps until the time comes, a child ends, or the grader or `stderr` has something to read.
    fn sleep(&self, until: Instant, stderr: Option<&Stderr>) -> IoResult<Pending> {
        let readable = |descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN);
        let mut watched = vec![
            readable(self.grader.as_fd()),
            readable(self.child_ended.as_fd()),
        ];
        if let Some(descriptor) = stderr.and_then(Stderr::descriptor) {
            watched.push(readable(descriptor));
        }

        let time = until.saturating_duration_since(Instant::now());
        let timeout = Timespec::try_from(time).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&timeout)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        // The bytes in this socket mean nothing, and would only end the next sleep.
        let _ = (&self.child_ended).read(&mut [0; 256]);

        let is_ready = |descriptor: &PollFd| !descriptor.revents().is_empty();
        Ok(Pending {
            order: is_ready(&watched[0]),
            stderr: watched.get(2).is_some_and(is_ready),
        })
    }
}

impl WatchedRun<'_> {
    /// Returns the bytes on standard output and in the scratch folder.
    fn written(&self) -> u64 {
        let stdout = self.outputs.stdout.metadata();
        let printed = stdout.map_or(0, |metadata| metadata.len());
        printed.saturating_add(self.outputs.scratch.written(self.limits.output))
    }

    /// Returns the size above which a sample has to be exact, which is slow.
    fn memory_of_interest(&self) -> u64 {
        if self.limits.needs_peak_memory {
            self.totals.memory
        } else {
            self.limits.memory
        }
    }

    fn wall_limit(&self) -> Duration {
        match self.hung_up_at {
            Some(time) => time + GRACE_PERIOD,
            None => self.limits.wall,
        }
    }

    /// Returns the limit for which the program must be stopped now, if there is one.
    fn exceeded_limit(&self, reading: &GaugeReading) -> Option<Breach> {
        let sample = &reading.sample;
        if self.totals.memory > self.limits.memory {
            Some(Breach::Memory)
        } else if reading.is_fresh
            && self.written().saturating_add(sample.unlinked) > self.limits.output
        {
            Some(Breach::Output)
        } else if sample.tasks > MAX_TASKS {
            Some(Breach::Tasks)
        } else if self.totals.cpu > self.limits.cpu {
            Some(Breach::Cpu)
        } else if self.totals.counted_wall() > self.wall_limit() {
            Some(Breach::Wall)
        } else {
            None
        }
    }

    /// Returns how long to wait before the next sample, given that the last one took `cost`.
    fn next_interval(&self, sample: &Sample, gauge: &Gauge, cost: Duration) -> Duration {
        // Sampling may take a fifth of a core if the run changes fast, and otherwise a twentieth.
        let (mut min_interval, rest_per_cost) = if sample.changes_fast {
            (SHORT_INTERVAL, 4)
        } else {
            (NORMAL_INTERVAL, 20)
        };
        if gauge.is_idle() || !self.limits.needs_peak_memory {
            let wall_left = self.wall_limit() - self.totals.counted_wall();
            let until_any_limit = self.totals.headroom(self.limits).min(wall_left);
            min_interval = min_interval.max(until_any_limit);
        }
        (cost * rest_per_cost).clamp(min_interval, MAX_INTERVAL)
    }

    fn into_usage(self, stopped_for: Option<Breach>) -> Usage {
        let totals = &self.totals;
        let cpu = totals.cpu.max(totals.reaped_cpu);
        let written = self.written();

        // The limits are checked once more, because a run may exceed one and end between samples.
        let breach = if totals.memory > self.limits.memory {
            Some(Breach::Memory)
        } else if written > self.limits.output {
            Some(Breach::Output)
        } else if stopped_for.is_some() {
            stopped_for
        } else if cpu > self.limits.cpu {
            Some(Breach::Cpu)
        } else {
            None
        };

        Usage {
            end: totals.end.unwrap_or(End::Signal(libc::SIGKILL)),
            breach,
            cpu,
            wall: totals.wall,
            delayed: totals.waited_for_core + totals.blocked,
            stalled: self.clock.has_stalled(),
            memory: totals.memory,
            reserved: totals.reserved,
            written,
            hung_up: self.hung_up_at.is_some(),
            stderr: self.outputs.stderr.finish(),
        }
    }
}
