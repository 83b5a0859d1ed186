//! The table of hints, which lies beside that of the languages.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::verdict::Verdict;

/// A common cause of failure, and its signs. Each pattern is a regular expression, and all must agree.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub reason: String,
    /// The languages that it is for; none means all.
    #[serde(default)]
    languages: Vec<String>,
    verdicts: Vec<Verdict>,
    /// It is in the compiler's messages, or on standard error. Its group is the reason's value.
    pub said: Option<String>,
    /// It is in the output. Its group is the reason's value, and must be in the source and not in the answer.
    pub printed: Option<String>,
    /// The first is in the source outside its comments, and the second is not.
    pub source: Option<String>,
    pub unless: Option<String>,
    /// Whether the program must have ended by itself, and not by a signal.
    #[serde(default)]
    pub has_exit_code: bool,
}

impl Hint {
    pub fn all_for(language: &str, verdict: Verdict) -> impl Iterator<Item = &'static Self> {
        #[derive(Deserialize)]
        struct Table {
            hints: Vec<Hint>,
        }
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            toml::from_str(include_str!("hints.toml")).expect("the built-in hints are valid")
        });
        let is_for = move |hint: &Self| {
            hint.languages.is_empty() || hint.languages.iter().any(|name| name == language)
        };
        TABLE
            .hints
            .iter()
            .filter(move |hint| is_for(hint) && hint.verdicts.contains(&verdict))
    }
}
