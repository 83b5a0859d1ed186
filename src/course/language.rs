//! One row of the table of languages.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::rules::{Budget, Rules};

/// The language of a program that is already built, or is a script with a `#!` line.
pub const EXECUTABLE: &str = "executable";

/// The language of a folder with its own `build` or `run` script.
pub const SCRIPTED: &str = "scripted";

/// How a language's sources are read: for their entry point, and for the files that they need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Family {
    #[default]
    Plain,
    C,
    Csharp,
    Go,
    Java,
    Javascript,
    Kotlin,
    Python,
    Rust,
}

impl Family {
    /// Returns the family whose comments and strings its sources have. Most languages that have no
    /// family of their own start a comment as Python does.
    pub fn lexed_as(self) -> Self {
        if self == Self::Plain {
            Self::Python
        } else {
            self
        }
    }
}

/// A language. `docs/languages.md` explains each field, under the key of the same name.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Language {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    pub family: Family,
    pub standards: Vec<String>,
    pub needs: Vec<String>,
    pub build: Vec<String>,
    pub build_time: Option<Duration>,
    pub batch: bool,
    pub precompile: Option<String>,
    pub checks: Vec<String>,
    pub quick: Vec<String>,
    pub sanitize: Vec<String>,
    pub run: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub time_factor: Option<f64>,
    pub time_extra: Duration,
    pub memory_factor: Option<f64>,
    pub memory_extra: u64,
    pub memory_floor: u64,
    pub out_of_memory: Vec<String>,
    pub crash: Vec<String>,
    pub uncaught: Vec<String>,
    pub self_test: Option<String>,
    /// `None` leaves it to the problem, and an empty name is no fallback.
    pub fallback: Option<String>,
    pub optional: bool,
}

impl Language {
    /// Returns whether `name` is its name, its title or an alias, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.title]
            .into_iter()
            .chain(&self.aliases)
            .any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Returns the language in which a program is tried again if it is too slow in this one.
    pub fn fallback_under<'a>(&'a self, rules: &Rules) -> Option<&'a str> {
        match self.fallback.as_deref() {
            Some("") => None,
            Some(fallback) => Some(fallback),
            None => rules
                .fallbacks
                .iter()
                .find(|(language, _)| *language == self.name)
                .map(|(_, fallback)| *fallback),
        }
    }

    /// Returns a second self-test, if there is one. It uses the features that members' programs do.
    pub fn typical_program(&self) -> Option<String> {
        let mut all: BTreeMap<String, String> =
            toml::from_str(include_str!("typical.toml")).expect("it is valid");
        all.remove(&self.name)
    }

    /// Returns whether there is a driver for its functions.
    pub fn can_be_called(&self) -> bool {
        matches!(
            self.family,
            Family::Python | Family::Java | Family::Javascript
        ) || self.is_cpp()
    }

    pub fn is_cpp(&self) -> bool {
        self.family == Family::C && self.extensions.iter().any(|extension| extension == "cpp")
    }

    /// Returns whether its programs are slow to start, as those of a language with extra time are.
    pub fn has_runtime(&self) -> bool {
        !self.time_extra.is_zero()
    }

    /// Returns a problem's limits for this language, with the allowances that its `rules` give.
    pub fn allow(&self, budget: Budget, rules: &Rules) -> Budget {
        let mut allowed = if rules.language_bonus {
            self.with_bonus(budget, rules)
        } else {
            budget
        };
        // What the runtime needs to start is not the member's doing. So a small memory limit comes
        // on top of that, with or without a bonus.
        let min_memory = self.memory_floor + budget.memory.min(self.memory_floor);
        allowed.memory = allowed.memory.max(min_memory);
        allowed
    }

    /// Adds this language's own bonus, or the problem's allowance if it has none.
    fn with_bonus(&self, budget: Budget, rules: &Rules) -> Budget {
        let scaled_time = budget.time.mul_f64(self.time_factor.unwrap_or(1.0));
        let scaled_memory = (budget.memory as f64 * self.memory_factor.unwrap_or(1.0)) as u64;
        let mut allowed = Budget {
            time: scaled_time + self.time_extra,
            memory: scaled_memory + self.memory_extra,
            ..budget
        };

        let mut allowances = rules.allowances.iter();
        if allowed == budget
            && let Some(allowance) = allowances.find(|allowance| allowance.language == self.name)
        {
            allowed.time += allowance.time;
            allowed.memory += allowance.memory;
        }
        allowed
    }
}

/// Returns whether files with this extension are sources in a language that has no built-in row.
pub fn is_other_language(extension: &str) -> bool {
    const EXTENSIONS: &str = "ada adb apl awk bas cob ctd d dart erl ex f90 fs groovy hs jl lisp \
        lua m ml nim odin pas php pl py2 r rb rkt scala scm sh swift vb viva zig";
    EXTENSIONS
        .split_whitespace()
        .any(|other| other.eq_ignore_ascii_case(extension))
}
