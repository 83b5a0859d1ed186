//! A file whose owner the evidence does not settle.

use serde::{Deserialize, Serialize};

use crate::message::Message;

/// A file that may be the work of somebody who does not get the credit for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OwnerDoubt {
    pub path: String,
    /// The problem that it is for, where that is known.
    pub problem: Option<String>,
    /// Whether it is a document, which can only stand in for missing work.
    pub is_document: bool,
    /// The members whom its path points to. It may be a better attempt of any of them.
    pub candidates: Vec<String>,
    /// Whether it may also be the work of anybody whose work is missing.
    pub may_be_anyones: bool,
    pub why: Message,
}
