//! The limits of a run: those that it is judged by, and those at which it is stopped.

use std::time::Duration;

use crate::course::{Budget, LARGEST_TEST, Rules};
use crate::program::Program;
use crate::sandbox::Limits;
use crate::text::units::{GIB, MIB};

/// A run is stopped at this multiple of its time limit. One that gets there is clearly too slow.
pub const OVERTIME: f64 = 1.25;
/// From this share of the time limit on, another run might well get another verdict.
pub const CLOSE_TO_LIMIT: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct RunLimits {
    /// A run that exceeds these fails.
    pub judged: Budget,
    /// The sandbox stops a run at these.
    pub enforced: Limits,
}

impl RunLimits {
    /// Returns the limits of a program that is to get a verdict, with its language's allowances.
    pub fn of_solution(rules: &Rules, time_limit: Duration, program: &Program) -> Self {
        let stated = Budget {
            time: time_limit,
            ..rules.budget
        };
        let judged = match &program.language {
            Some(language) => language.allow(stated, rules),
            None => stated,
        };
        let enforced = Limits {
            cpu: judged.time.mul_f64(OVERTIME),
            wall: judged.time * 3 + Duration::from_secs(1),
            memory: judged.memory,
            stack: stated.memory,
            output: judged.output,
            needs_peak_memory: true,
        };
        Self { judged, enforced }
    }

    /// Returns the limits for a problem's own programs, loose enough to stop only a runaway.
    pub fn of_helper(rules: &Rules, program: &Program) -> Self {
        let for_solution = Self::of_solution(rules, rules.budget.time, program).judged;
        let judged = Budget {
            time: (for_solution.time * rules.helper_time.factor).max(rules.helper_time.least),
            memory: for_solution.memory.max(2 * GIB),
            output: for_solution.output.clamp(256 * MIB, LARGEST_TEST),
        };
        let enforced = Limits {
            cpu: judged.time,
            wall: judged.time,
            memory: judged.memory,
            stack: rules.budget.memory.max(256 * MIB),
            output: judged.output,
            needs_peak_memory: true,
        };
        Self { judged, enforced }
    }
}
