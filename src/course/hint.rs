//! Reads `hints.toml`, the table of common causes of failure.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::verdict::Verdict;

/// A common cause of failure, and its signs. The patterns are regular expressions, and a hint is
/// given only if all of them agree.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    /// The code of its message.
    pub reason: String,
    /// The languages that it is for. An empty list means all.
    #[serde(default)]
    languages: Vec<String>,
    verdicts: Vec<Verdict>,
    /// Must match the compiler's messages, or standard error. Its group is the message's value.
    pub said: Option<String>,
    /// Must match the output. Its group is the message's value, and must be in the source but not
    /// in the answer.
    pub printed: Option<String>,
    /// Must match the source outside its comments.
    pub source: Option<String>,
    /// Must not match the source outside its comments.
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

        let is_for_language = move |hint: &Self| {
            hint.languages.is_empty() || hint.languages.iter().any(|name| name == language)
        };
        TABLE
            .hints
            .iter()
            .filter(move |hint| is_for_language(hint) && hint.verdicts.contains(&verdict))
    }
}
