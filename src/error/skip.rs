//! Why a file is not graded.

use serde::{Deserialize, Serialize};

use super::io_error::IoError;
use crate::message::Message;

/// The kinds of reason for not grading a file. Scripts rely on these names, and more may be added.
///
/// Their order matters: of several files that a member has for one problem, the one with the
/// earliest code explains why there is no grade.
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
    /// It is in a student's hand-in for one problem, and names another.
    OtherProblem,
    /// Its problem calls a function, which cannot be done in its language.
    UnsupportedLanguage,
    NoEntryPoint,
    Empty,
    Symlink,
    TooLarge,
    /// An archive, or an entry of one, that leaves its archive or passes a limit.
    RefusedArchive,
    Unreadable,
    /// It is a member's work, outside the paths that the user named.
    OutsidePaths,
    NotSource,
    BuildOutput,
    Ignored,
    Hidden,
    /// It is nobody's work: an exception says so, or it is the teacher's or the LMS's own file.
    SetAside,
}

impl SkipCode {
    /// Returns whether a file with this code is usually somebody's work, as opposed to a README or
    /// the output of a build.
    pub fn is_usually_an_attempt(self) -> bool {
        !matches!(
            self,
            Self::NotSource | Self::BuildOutput | Self::Ignored | Self::Hidden | Self::SetAside
        )
    }

    pub fn because(self, why: Message) -> Skip {
        Skip { code: self, why }
    }
}

/// A reason for not grading a file, with its kind.
#[derive(Clone, Debug)]
pub struct Skip {
    pub code: SkipCode,
    pub why: Message,
}

impl Skip {
    pub fn unreadable(error: impl Into<IoError>) -> Self {
        SkipCode::Unreadable.because(error.into().0)
    }

    /// Applies this to the file at `path`. `named` says whether the user named that very file.
    pub fn of(self, path: &str, named: bool) -> Skipped {
        Skipped {
            path: path.to_owned(),
            code: self.code,
            why: self.why,
            member: None,
            partners: Vec::new(),
            is_document: false,
            problem: None,
            likely: None,
            part_of: None,
            handed_in: self.code.is_usually_an_attempt(),
            named,
        }
    }
}

/// A file that was not graded.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Skipped {
    pub path: String,
    pub code: SkipCode,
    pub why: Message,
    /// Whose it is and what it is for, where that is known.
    pub member: Option<String>,
    pub problem: Option<String>,
    /// The other members whose work it is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<String>,
    /// The problem whose id or title nearly matches its path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likely: Option<String>,
    /// The path of a submission that it is a part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part_of: Option<String>,
    /// Whether it may be an attempt that went ungraded.
    pub handed_in: bool,
    /// Whether it holds no program that could be run, and so can only stand in for missing work.
    pub is_document: bool,
    /// Whether the user named this very file.
    #[serde(skip)]
    pub named: bool,
}

impl Skipped {
    pub fn owners(&self) -> impl Iterator<Item = &String> {
        self.member.iter().chain(&self.partners)
    }

    /// Returns whether it went ungraded because of its problem or of the machine.
    pub fn is_blameless(&self) -> bool {
        matches!(
            self.code,
            SkipCode::BrokenProblem | SkipCode::UnusableProblem | SkipCode::MissingToolchain
        )
    }
}
