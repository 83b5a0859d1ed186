//! How well the right programs keep the limits on a test, which says whether a member's overrun is their own fault.

use serde::{Deserialize, Serialize};

use crate::course::Budget;
use crate::sandbox::Usage;

/// Which limits some right program keeps on a test, on this machine.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headroom {
    pub in_time: bool,
    /// Whether it takes at most half of the time.
    pub with_room: bool,
    pub in_memory: bool,
}

impl Headroom {
    pub const AMPLE: Self = Self {
        in_time: true,
        with_room: true,
        in_memory: true,
    };

    pub fn of(usage: &Usage, allowed: &Budget) -> Self {
        Self {
            in_time: usage.cpu <= allowed.time,
            with_room: usage.cpu <= allowed.time / 2,
            in_memory: usage.memory <= allowed.memory,
        }
    }

    /// Returns the limits that either of two programs keeps.
    pub fn or(self, other: Self) -> Self {
        Self {
            in_time: self.in_time | other.in_time,
            with_room: self.with_room | other.with_room,
            in_memory: self.in_memory | other.in_memory,
        }
    }
}
