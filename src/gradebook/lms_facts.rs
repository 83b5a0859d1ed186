//! What an LMS's worksheet says of single members, beyond the time of their hand-in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::message::Message;
use crate::moment::Moment;

/// What the LMS's worksheet says of single members.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct LmsFacts {
    /// The deadline of each member who has an extension or a later one of their own.
    pub deadlines: BTreeMap<String, Moment>,
    pub holds: Vec<Hold>,
}

impl LmsFacts {
    pub fn is_empty(&self) -> bool {
        self.deadlines.is_empty() && self.holds.is_empty()
    }
}

/// Something in a member's row that may keep their grade from being final.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Hold {
    pub member: String,
    pub kind: HoldKind,
    pub why: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum HoldKind {
    /// They handed something in, and none of it is among the files.
    NotInDownload,
    /// They uploaded their work, and did not submit it.
    Draft,
    UnreadableTime,
    /// Their row has a date that may be an extension.
    UnclearDeadline,
}
