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
    pub fn answers_to(&self, name: &str) -> bool {
        [&self.name, &self.title]
            .into_iter()
            .chain(&self.aliases)
            .any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Returns the language in which a program that is too slow in this one is tried again, if there is one.
    pub fn fallback_under<'a>(&'a self, rules: &Rules) -> Option<&'a str> {
        let usual = || {
            Some(
                rules
                    .fallbacks
                    .iter()
                    .find(|(language, _)| *language == self.name)?
                    .1,
            )
        };
        self.fallback
            .as_deref()
            .or_else(usual)
            .filter(|name| !name.is_empty())
    }

    /// Returns a second self-test, which uses what members' programs do, if this language has one.
    pub fn typical_program(&self) -> Option<String> {
        let mut all: BTreeMap<String, String> =
            toml::from_str(include_str!("typical.toml")).expect("it is valid");
        all.remove(&self.name)
    }

    pub fn is_cpp(&self) -> bool {
        self.family == Family::C && self.extensions.iter().any(|ending| ending == "cpp")
    }

    /// Returns whether its programs are slow to start, as those of a language with extra time are.
    pub fn has_runtime(&self) -> bool {
        !self.time_extra.is_zero()
    }

    /// Returns a problem's limits for this language, with the allowances that its `rules` give.
    ///
    /// What the runtime needs to start is not the member's doing, so either way a small memory
    /// limit comes on top of that.
    pub fn allow(&self, budget: Budget, rules: &Rules) -> Budget {
        let mut allowed = budget;
        if rules.language_bonus {
            allowed.time = budget.time.mul_f64(self.time_factor.unwrap_or(1.0)) + self.time_extra;
            allowed.memory = (budget.memory as f64 * self.memory_factor.unwrap_or(1.0)) as u64
                + self.memory_extra;
            let theirs = rules
                .allowances
                .iter()
                .find(|allowance| allowance.language == self.name);
            if let Some(theirs) = theirs.filter(|_| allowed == budget) {
                (allowed.time, allowed.memory) =
                    (budget.time + theirs.time, budget.memory + theirs.memory);
            }
        }
        allowed.memory = allowed
            .memory
            .max(self.memory_floor + budget.memory.min(self.memory_floor));
        allowed
    }
}

/// Returns whether files of this ending are sources in a language that has no built-in row.
pub fn is_other_language(ending: &str) -> bool {
    let endings = "ada adb apl awk bas cob ctd d dart erl ex f90 fs groovy hs jl lisp lua m ml nim odin pas php pl py2 r \
        rb rkt scala scm sh swift vb viva zig";
    endings
        .split_whitespace()
        .any(|other| other.eq_ignore_ascii_case(ending))
}
