//! Spares the keeper a whole sample while a program sleeps or waits for a core.
//!
//! A program changes only by running. So its CPU clock is read first, which costs little, and while that stands nearly
//! still the last sample holds.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::sample::{Sample, Wait};
use super::system::Sampler;

/// The longest that a sample holds for a program that has not run at all, and for one that has run a little.
const WHILE_STILL: Duration = Duration::from_millis(250);
const WHILE_STARVED: Duration = Duration::from_millis(100);
/// The kernel may take this long to show that a running program's clock has moved.
const TICK: Duration = Duration::from_millis(12);

pub struct Gauge {
    sampler: Sampler,
    sample: Sample,
    /// Why the program was not running, if that has been asked since the sample.
    wait: Option<Wait>,
    sampled_at: Instant,
    moved_at: Instant,
    is_still: bool,
}

impl Gauge {
    pub fn new(leader: Pid) -> Self {
        let (sampler, now) = (Sampler::new(leader), Instant::now());
        Self {
            sampler,
            sample: Sample::default(),
            wait: None,
            sampled_at: now,
            moved_at: now,
            is_still: false,
        }
    }

    /// Returns what the program uses, and whether that is a new sample. It can reach no limit by running for `headroom`.
    pub fn read(&mut self, reaped_cpu: Duration, peak: u64, headroom: Duration) -> (Sample, bool) {
        let (now, ran) = (Instant::now(), self.sampler.cpu_since_sample());
        if ran != Some(Duration::ZERO) {
            self.moved_at = now;
        }
        let (age, rest) = (now - self.sampled_at, now - self.moved_at);
        self.is_still = rest
            > if self.sample.elusive {
                TICK
            } else {
                Duration::ZERO
            };
        let holds_for = match (self.is_still, self.wait) {
            // One that waits for a core goes on waiting until it runs, while a sleeper may have been woken.
            (true, Some(Wait::Core)) => WHILE_STILL,
            (true, _) => WHILE_STILL.min(rest / 2),
            (false, _) if self.is_idle() && ran.is_some_and(|ran| ran < headroom.min(age / 2)) => {
                WHILE_STARVED
            }
            (false, _) => Duration::ZERO,
        };
        if age < holds_for {
            return (
                Sample {
                    cpu: self.sample.cpu + ran.unwrap_or_default(),
                    ..self.sample
                },
                false,
            );
        }
        (self.sample, self.wait, self.sampled_at) =
            (self.sampler.sample(reaped_cpu, peak), None, now);
        (self.sample, true)
    }

    pub fn wait(&mut self) -> Wait {
        *self.wait.get_or_insert_with(|| self.sampler.wait())
    }

    /// Returns whether the program has not run lately, or is one process that mostly waits for a core.
    pub fn is_idle(&self) -> bool {
        self.is_still || (self.wait == Some(Wait::Core) && !self.sample.elusive)
    }
}
