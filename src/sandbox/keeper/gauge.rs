//! Saves the keeper from taking samples while a program sleeps or waits for a core.
//!
//! A program changes only by running. So its CPU clock is read first, which is cheap, and the last
//! sample is reused while that clock stands nearly still.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::sample::{Sample, Wait};
use super::system::Sampler;

/// How long a sample is reused for a program that has not run at all.
const MAX_AGE_WHILE_STILL: Duration = Duration::from_millis(250);
/// How long a sample is reused for a program that mostly waits for a core.
const MAX_AGE_WHILE_STARVED: Duration = Duration::from_millis(100);
/// The kernel may take this long to show that a running program's clock has moved.
const KERNEL_TICK: Duration = Duration::from_millis(12);

pub struct Gauge {
    sampler: Sampler,
    sample: Sample,
    /// Why the program was not running, if that has been asked since the sample.
    wait: Option<Wait>,
    sampled_at: Instant,
    /// When its CPU clock was last seen to have moved.
    moved_at: Instant,
    is_still: bool,
}

pub struct GaugeReading {
    pub sample: Sample,
    /// False if the last sample was reused.
    pub is_fresh: bool,
}

impl Gauge {
    pub fn new(leader: Pid) -> Self {
        let sampler = Sampler::new(leader);
        let now = Instant::now();
        Self {
            sampler,
            sample: Sample::default(),
            wait: None,
            sampled_at: now,
            moved_at: now,
            is_still: false,
        }
    }

    /// Returns what the program uses. `headroom` is how long it can run without reaching a limit.
    pub fn read(
        &mut self,
        reaped_cpu: Duration,
        peak_memory: u64,
        headroom: Duration,
    ) -> GaugeReading {
        let now = Instant::now();
        let cpu_since_sample = self.sampler.cpu_since_sample();
        if cpu_since_sample != Some(Duration::ZERO) {
            self.moved_at = now;
        }

        let still_for = now - self.moved_at;
        self.is_still = if self.sample.changes_fast {
            still_for > KERNEL_TICK
        } else {
            still_for > Duration::ZERO
        };

        let age = now - self.sampled_at;
        let has_barely_run = cpu_since_sample.is_some_and(|cpu| cpu < headroom.min(age / 2));
        if age < self.max_sample_age(still_for, has_barely_run) {
            let cpu = self.sample.cpu + cpu_since_sample.unwrap_or_default();
            return GaugeReading {
                sample: Sample { cpu, ..self.sample },
                is_fresh: false,
            };
        }

        self.sample = self.sampler.sample(reaped_cpu, peak_memory);
        self.wait = None;
        self.sampled_at = now;
        GaugeReading {
            sample: self.sample,
            is_fresh: true,
        }
    }

    fn max_sample_age(&self, still_for: Duration, has_barely_run: bool) -> Duration {
        if self.is_still && self.wait == Some(Wait::Core) {
            // A program that waits for a core goes on waiting until it runs.
            MAX_AGE_WHILE_STILL
        } else if self.is_still {
            // A sleeping program may have been woken, and be waiting for a core by now.
            MAX_AGE_WHILE_STILL.min(still_for / 2)
        } else if self.is_idle() && has_barely_run {
            MAX_AGE_WHILE_STARVED
        } else {
            Duration::ZERO
        }
    }

    /// Returns why the program is not running. The system is asked once for each sample.
    pub fn wait(&mut self) -> Wait {
        *self.wait.get_or_insert_with(|| self.sampler.wait())
    }

    /// Returns whether the program has not run lately, or is one process that mostly waits for a
    /// core.
    pub fn is_idle(&self) -> bool {
        self.is_still || (self.wait == Some(Wait::Core) && !self.sample.changes_fast)
    }
}
