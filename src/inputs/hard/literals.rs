//! The numbers, characters and words that a validator's source spells out. Its conditions are
//! mostly made of these, so they are what is worth trying when one fails.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::plan::MARKS;

#[derive(Clone, Debug, Default)]
pub struct Literals {
    /// The numbers above 1, from the largest.
    pub numbers: Vec<i64>,
    /// The printable characters, with those between two that are compared as the ends of a range.
    pub characters: Vec<u8>,
    /// The strings that something is compared with, or that are listed.
    pub words: Vec<String>,
}

impl Literals {
    pub fn of(source: &str) -> Self {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            let number = r"\b(\d[\d']*)(?:e(\d+))?[uUlL]*(?:\s*<<\s*(\d+))?";
            Regex::new(&format!(
                r#"//.*|/\*(?s:.*?)\*/|#include.*|'\\?(.)'|"((?:[^"\\]|\\.)*)"|{number}"#
            ))
            .expect("valid")
        });
        let (mut numbers, mut characters, mut words) =
            (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for token in TOKEN.captures_iter(source) {
            let (whole, text) = (token.get(0).expect("a match"), |group| {
                token.get(group).map(|part| part.as_str())
            });
            let (before, after) = (
                source[..whole.start()].trim_end(),
                source[whole.end()..].trim_start(),
            );
            if let Some(letter) = text(1).filter(|_| !whole.as_str().contains('\\')) {
                characters.extend(letter.bytes().filter(|byte| (b' '..=b'~').contains(byte)));
            } else if let Some(word) = text(2) {
                let is_compared =
                    before.ends_with('=') || after.starts_with("==") || after.starts_with("!=");
                let is_listed =
                    before.ends_with('{') || (before.ends_with(',') && is_in_braces(before));
                if (is_compared || is_listed)
                    && !word.is_empty()
                    && !words.iter().any(|known| known == word)
                {
                    words.push(word.to_owned());
                }
            } else if let Some(digits) = text(3) {
                let power = |base: i64, group| {
                    text(group).map_or(Some(1), |it| base.checked_pow(it.parse().ok()?))
                };
                let value = || {
                    digits
                        .replace('\'', "")
                        .parse::<i64>()
                        .ok()?
                        .checked_mul(power(10, 4)?)?
                        .checked_mul(power(2, 5)?)
                };
                numbers.extend(value().filter(|&value| value > 1));
            }
        }
        for (first, last) in [(b'a', b'z'), (b'A', b'Z'), (b'0', b'9')] {
            if characters.contains(&first) && characters.contains(&last) {
                characters.extend(first..=last);
            }
        }
        Self {
            numbers: numbers.into_iter().rev().collect(),
            characters: characters.into_iter().collect(),
            words,
        }
    }

    /// Returns the numbers that are likeliest to bound a size.
    pub fn marks(&self) -> [i64; MARKS] {
        std::array::from_fn(|index| self.numbers.get(index).copied().unwrap_or(0))
    }
}

/// Returns whether the innermost open bracket at the end of `code` is a brace.
fn is_in_braces(code: &str) -> bool {
    code.rfind(['(', ')', '{', ';'])
        .is_some_and(|at| code[at..].starts_with('{'))
}

#[test]
fn values_in_conditions_are_found_and_names_messages_and_comments_are_not() {
    let found = Literals::of(
        r#"#include "testlib.h" // 77 'q'
        set<string> known = {"push", "pop"};
        int n = inf.readInt(1, 100'000, "n"); const long long big = 1e9, wide = 1LL << 40;
        ensuref(op == "top" || c == '#' || ('0' <= c && c <= '9') || c == '\n', "%d is not 55", x2);"#,
    );
    assert_eq!(found.numbers, [1 << 40, 1_000_000_000, 100_000]);
    assert_eq!(found.characters, b"#0123456789");
    assert_eq!(found.words, ["push", "pop", "top"]);
}
