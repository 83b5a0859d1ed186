//! The learning management systems (LMSs) that we know, and what they say about a student.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Lms {
    Moodle,
    Canvas,
    Blackboard,
}

/// A member as an LMS knows them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Student {
    pub member: String,
    pub lms: Lms,
    /// Moodle's participant number, Canvas's user number, or Blackboard's user name. It is empty if
    /// none is known.
    pub id: String,
}

/// What an LMS says about a file in the name that it gives that file.
#[derive(Clone)]
pub struct Receipt {
    pub student: Student,
    /// Whether Canvas marks it as late. Canvas does not say how late.
    pub is_late: bool,
    /// When Blackboard received it, without a time zone.
    pub local_time: Option<DateTime>,
}
