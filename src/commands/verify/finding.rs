//! What `verify` has found out in one check.

use crate::message::Message;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Warning,
    Failed,
    /// The check could not be made.
    Blocked,
}

pub struct Finding {
    pub status: Status,
    pub why: Message,
}

impl Status {
    pub fn because(self, why: Message) -> Finding {
        Finding { status: self, why }
    }
}
