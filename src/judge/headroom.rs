//! Whether a correct solution stays within each limit on a test.
//!
//! A member is blamed for exceeding a limit on an unreviewed test only if a correct solution does
//! not exceed it on this machine.

use serde::{Deserialize, Serialize};

use crate::course::Budget;
use crate::sandbox::Usage;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headroom {
    pub within_time: bool,
    pub within_half_the_time: bool,
    pub within_memory: bool,
}

impl Headroom {
    pub const AMPLE: Self = Self {
        within_time: true,
        within_half_the_time: true,
        within_memory: true,
    };

    pub fn of(usage: &Usage, limits: &Budget) -> Self {
        Self {
            within_time: usage.cpu <= limits.time,
            within_half_the_time: usage.cpu <= limits.time / 2,
            within_memory: usage.memory <= limits.memory,
        }
    }

    /// Returns the limits within which either of two solutions stays.
    pub fn or(self, other: Self) -> Self {
        Self {
            within_time: self.within_time || other.within_time,
            within_half_the_time: self.within_half_the_time || other.within_half_the_time,
            within_memory: self.within_memory || other.within_memory,
        }
    }
}
