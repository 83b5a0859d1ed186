//! Why a file is not graded.

use serde::{Deserialize, Serialize};

use crate::reason::Reason;

/// The kinds of reason for not grading a file. Scripts rely on these names, and more may be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(rename_all = "snake_case")]
pub enum SkipCode {
    BrokenProblem,
    /// A catalogue lacks something that grading it needs.
    UnusableProblem,
    MissingToolchain,
    UnknownProblem,
    AmbiguousProblem,
    OtherJudge,
    NoEntryPoint,
    Empty,
    Symlink,
    TooLarge,
    /// A zip, or an entry of one, that leaves its archive or passes a limit.
    RefusedArchive,
    Unreadable,
    NotSource,
    BuildOutput,
    Ignored,
    Hidden,
}

impl SkipCode {
    pub fn because(self, why: Reason) -> Skip {
        Skip { code: self, why }
    }
}

/// A reason for not grading a file, with its kind.
#[derive(Clone, Debug)]
pub struct Skip {
    pub code: SkipCode,
    pub why: Reason,
}

impl Skip {
    pub fn of(self, path: &str, named: bool) -> Skipped {
        Skipped { path: path.to_owned(), code: self.code, why: self.why, named }
    }
}

/// A file that was not graded.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Skipped {
    pub path: String,
    pub code: SkipCode,
    pub why: Reason,
    /// Whether the user named this very file.
    #[serde(skip)]
    pub named: bool,
}
