//! What a gradebook holds of each problem.

use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;
use super::submission::{ShownSource, is_monolingual};
use crate::text::localized::Localized;

/// What reports say of a problem. Members see all of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ProblemInfo {
    pub id: String,
    /// The title in each language, where they differ.
    #[serde(default, skip_serializing_if = "is_monolingual")]
    pub titles: Localized<String>,
    /// Whether `stress` can make inputs for it.
    #[serde(default)]
    pub has_generator: bool,
    /// How far its hard tests reach, for a problem that is to have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hard_tests: Option<HardReach>,
    /// The statement in each language, where they differ.
    #[serde(default, skip_serializing_if = "is_monolingual")]
    pub statements: Localized<String>,
    /// The limits without any language's allowances. A time limit that is derived from solutions is
    /// left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_limit_kib: Option<u64>,
    /// The first samples, where there is a statement.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<ShownSample>,
    /// The files that everybody gets to start from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starters: Vec<ShownSource>,
    /// Whether it comes from another judge, whose own tests we do not have.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_borrowed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ShownSample {
    pub input: Excerpt,
    pub answer: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum HardReach {
    /// Some have every size at the validator's bound.
    Largest,
    /// All are smaller than that.
    Smaller,
    /// None could be made.
    None,
    /// `--quick` left them out.
    Skipped,
}
