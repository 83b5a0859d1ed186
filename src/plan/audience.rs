//! Who will read a command's output, which decides whether it may show secret tests.

use crate::course::settings::Settings;
use crate::error::{Diagnostic, Error};
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The teacher or the problems' author, who may see everything.
    Teacher,
    /// The members, who may see nothing of secret tests.
    Members,
}

impl Audience {
    /// Returns the audience under the course's settings, and with or without `--show-secrets`.
    pub fn of(settings: &Settings, shows_secrets: bool) -> Self {
        if settings.hide_secret_tests && !shows_secrets {
            Self::Members
        } else {
            Self::Teacher
        }
    }

    pub fn sees_secrets(self) -> bool {
        self == Self::Teacher
    }

    /// Returns a message as this audience may see it.
    pub fn message(self, message: &Message) -> Message {
        match self {
            Self::Teacher => message.clone(),
            Self::Members => message.public(),
        }
    }

    pub fn diagnostic(self, diagnostic: &Diagnostic) -> Diagnostic {
        match self {
            Self::Teacher => diagnostic.clone(),
            Self::Members => diagnostic.public(),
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
