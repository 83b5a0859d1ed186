//! The names and keywords that a problem forbids or requires in a submission's source.

use serde::Serialize;
use toml::de::DeValue;

use super::toml_file;
use crate::message::{self, Message};

/// Stands between words of which any will do.
const OR: &str = "|";

#[derive(Clone, Debug, Default, Serialize)]
pub struct WordRules {
    pub forbidden: Vec<WordChoice>,
    pub required: Vec<WordChoice>,
}

/// One entry of `forbid` or `require`. A source uses it if it uses any of these words.
#[derive(Clone, Debug, Serialize)]
pub struct WordChoice(pub Vec<String>);

impl WordRules {
    pub fn is_empty(&self) -> bool {
        self.forbidden.is_empty() && self.required.is_empty()
    }

    /// Returns an entry of `require` that only a forbidden word can meet.
    pub fn impossible_requirement(&self) -> Option<&WordChoice> {
        let is_forbidden = |word| self.forbidden.iter().any(|entry| entry.0.contains(word));
        self.required
            .iter()
            .find(|entry| entry.0.iter().all(is_forbidden))
    }
}

impl WordChoice {
    /// Reads a list such as `["sorted()", "Arrays.sort", "for|while"]`.
    pub fn parse_list(value: &DeValue) -> Result<Vec<Self>, Message> {
        toml_file::list(value)?
            .iter()
            .map(|entry| Self::parse(entry))
            .collect()
    }

    fn parse(entry: &str) -> Result<Self, Message> {
        let mut words = Vec::new();
        for typed in entry.split(OR) {
            let word = typed.trim().trim_end_matches("()");
            // Anything else, such as two names with a comma between them, would silently match nothing.
            let is_name = |part: &str| {
                !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            let path = word.strip_prefix('.').unwrap_or(word).replace("::", ".");
            if !path.split('.').all(is_name) {
                return Err(message::not_a_word(entry));
            }
            words.push(word.to_owned());
        }
        Ok(Self(words))
    }

    /// Returns the entry as `problem.toml` has it.
    pub fn written(&self) -> String {
        self.0.join(OR)
    }
}
