//! The learning management systems (LMSs) that we know, and what they say about a file.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::moment::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Lms {
    Moodle,
    Canvas,
    Blackboard,
    Gradescope,
}

impl Lms {
    pub const ALL: [Self; 4] = [
        Self::Moodle,
        Self::Canvas,
        Self::Blackboard,
        Self::Gradescope,
    ];
}

/// What an LMS says about when a file was handed in.
#[derive(Clone, Copy)]
pub struct Receipt {
    pub lms: Lms,
    /// Whether Canvas marks it as late. Canvas does not say how late.
    pub is_late: bool,
    /// When Blackboard received it, without a time zone.
    pub local_time: Option<DateTime>,
    /// When Gradescope received it.
    pub time: Option<Moment>,
}
