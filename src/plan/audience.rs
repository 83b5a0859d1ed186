//! Who will read a command's output, which decides whether it may show secret tests.

use crate::course::settings::Settings;
use crate::course::{Problem, Provenance, Visibility};
use crate::error::{Diagnostic, Error};
use crate::message::Message;

/// The readers, from those who may see the most to those who may see the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    /// The teacher or the problems' author, who may see everything.
    Teacher,
    /// Whoever reads the log of a CI job. They may see the tests that are published anyway.
    CiLog,
    /// The members, who may see only samples.
    Members,
}

/// Where a command runs, and what its flags say about secrets.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub is_in_ci: bool,
    pub shows_secrets: bool,
}

impl Audience {
    pub fn of(settings: &Settings, occasion: Occasion) -> Self {
        match settings.hide_secret_tests {
            _ if occasion.shows_secrets => Self::Teacher,
            Some(true) => Self::Members,
            None if occasion.is_in_ci => Self::CiLog,
            Some(false) | None => Self::Teacher,
        }
    }

    /// Returns whether its reports may say whose programs are alike. Those of a CI job are public even
    /// where its tests are.
    pub fn sees_similar_programs(self, occasion: Occasion) -> bool {
        self.sees_secrets() && (!occasion.is_in_ci || occasion.shows_secrets)
    }

    pub fn sees_secrets(self) -> bool {
        self == Self::Teacher
    }

    /// Returns whether this audience may see the data of one of a problem's tests.
    pub fn sees_test(
        self,
        problem: &Problem,
        visibility: Visibility,
        provenance: Provenance,
    ) -> bool {
        match self {
            _ if visibility == Visibility::Sample => true,
            Self::Teacher => true,
            Self::CiLog => problem.publishes(provenance),
            Self::Members => false,
        }
    }

    /// Returns a message as this audience may see it.
    pub fn message(self, message: &Message) -> Message {
        if self.sees_secrets() {
            message.clone()
        } else {
            message.public()
        }
    }

    pub fn diagnostic(self, diagnostic: &Diagnostic) -> Diagnostic {
        if self.sees_secrets() {
            diagnostic.clone()
        } else {
            diagnostic.public()
        }
    }

    pub fn error(self, error: Error) -> Error {
        match error {
            Error::Problem(fault) => Error::Problem(self.diagnostic(&fault)),
            Error::Files(faults) => {
                Error::Files(faults.iter().map(|fault| self.diagnostic(fault)).collect())
            }
            Error::Machine(why) => Error::Machine(self.message(&why)),
            Error::Submission(_) | Error::Usage(_) | Error::Interrupted => error,
        }
    }
}
