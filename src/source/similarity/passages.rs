//! Cuts a program into passages: runs of a few tokens, in a form that the usual disguises leave alone.
//!
//! All names and types are one name, and all strings one string. Braces, modifiers and imports are dropped.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use super::live_code::{PlacedToken, live_tokens, placed_tokens};
use crate::course::language::Family;
use crate::source::syntax::tokens::{is_name, is_triple_quoted, unquoted};

const TOKENS_IN_PASSAGE: usize = 10;

const KEYWORDS: &str = "if elif else for while do in not and or return break continue new switch \
    case try catch except throw class def lambda true false null True False None";
const DROPPED: &str = "{ } public private protected static final const inline";

/// Equal passages have equal hashes.
pub type PassageHash = u64;

struct Passage {
    hash: PassageHash,
    lines: RangeInclusive<u32>,
}

pub struct Passages(Vec<Passage>);

impl Passages {
    /// Returns the passages of the code that a program can reach.
    pub fn of(text: &str, family: Family) -> Self {
        Self::of_tokens(live_tokens(text, family), family)
    }

    /// Returns those of the functions that nothing calls too, as a starter file has them.
    pub fn of_every_function(text: &str, family: Family) -> Self {
        Self::of_tokens(placed_tokens(text, family), family)
    }

    fn of_tokens(tokens: Vec<PlacedToken>, family: Family) -> Self {
        let mut forms = Vec::new();
        let mut lines = Vec::new();
        let mut import_line = None;
        for token in tokens {
            if starts_import(token) {
                import_line = Some(token.line);
            }
            if import_line != Some(token.line)
                && let Some(form) = plain_form(token, family)
            {
                forms.push(form);
                lines.push(token.line);
            }
            if token.text == ";" {
                import_line = None;
            }
        }

        let mut passages = Vec::new();
        for (start, window) in forms.windows(TOKENS_IN_PASSAGE).enumerate() {
            let mut hasher = DefaultHasher::new();
            window.hash(&mut hasher);
            passages.push(Passage {
                hash: hasher.finish(),
                lines: lines[start]..=lines[start + TOKENS_IN_PASSAGE - 1],
            });
        }
        Self(passages)
    }

    /// Returns them without those that the `given` code has too.
    pub fn without(mut self, given: &HashSet<PassageHash>) -> Self {
        self.0.retain(|passage| !given.contains(&passage.hash));
        self
    }

    pub fn hashes(&self) -> impl Iterator<Item = PassageHash> {
        self.0.iter().map(|passage| passage.hash)
    }

    /// Returns the numbers of the lines that hold one of these passages.
    pub fn lines_with(&self, is_wanted: impl Fn(PassageHash) -> bool) -> BTreeSet<u32> {
        let wanted = self.0.iter().filter(|passage| is_wanted(passage.hash));
        wanted.flat_map(|passage| passage.lines.clone()).collect()
    }
}

fn starts_import(token: PlacedToken) -> bool {
    token.indent.is_some() && matches!(token.text, "import" | "from" | "package" | "using" | "use")
}

/// Returns what stands for a token in a passage, unless it is dropped.
fn plain_form(token: PlacedToken<'_>, family: Family) -> Option<&str> {
    let is_among = |words: &str| words.split(' ').any(|word| word == token.text);
    let is_docstring =
        family == Family::Python && token.indent.is_some() && is_triple_quoted(token.text);
    if is_docstring || is_among(DROPPED) {
        None
    } else if unquoted(token.text).is_some() {
        Some("\"")
    } else if !is_name(token.text) || is_among(KEYWORDS) {
        Some(token.text)
    } else {
        Some("name")
    }
}
