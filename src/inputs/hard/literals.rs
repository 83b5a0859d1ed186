//! Finds the numbers, characters and words that a validator's source spells out.
//!
//! A validator's checks are mostly made of these, so they are worth trying when a check fails.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::plan::LIKELY_BOUND_COUNT;

pub const PRINTABLE: RangeInclusive<u8> = b' '..=b'~';
pub const CHARACTER_CLASSES: [RangeInclusive<u8>; 3] = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];

/// Matches a literal in C++. It also matches comments and includes, so that their text is skipped.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r"//.*|/\*(?s:.*?)\*/|#include.*";
    let character = r"'\\?(?<character>.)'";
    let string = r#""(?<string>(?:[^"\\]|\\.)*)""#;
    let number = r"\b(?<digits>\d[\d']*)(?:e(?<exponent>\d+))?[uUlL]*(?:\s*<<\s*(?<shift>\d+))?";
    Regex::new(&[skipped, character, string, number].join("|")).expect("a valid pattern")
});

#[derive(Clone, Debug, Default)]
pub struct Literals {
    /// The numbers above 1, from the largest.
    pub numbers: Vec<i64>,
    /// The printable characters. If both ends of a class such as `a` to `z` occur, all of it is
    /// here.
    pub characters: Vec<u8>,
    /// The strings that are in a list, or that something is compared with.
    pub words: Vec<String>,
}

impl Literals {
    pub fn find_in(source: &str) -> Self {
        let mut numbers = BTreeSet::new();
        let mut characters = BTreeSet::new();
        let mut words = Vec::new();

        for token in TOKEN.captures_iter(source) {
            let whole = token.get(0).expect("the whole match");
            if let Some(character) = token.name("character") {
                let is_escaped = whole.as_str().contains('\\');
                if !is_escaped {
                    let bytes = character.as_str().bytes();
                    characters.extend(bytes.filter(|byte| PRINTABLE.contains(byte)));
                }
            } else if let Some(string) = token.name("string") {
                let word = string.as_str().to_owned();
                let is_value =
                    is_compared_or_listed(&source[..whole.start()], &source[whole.end()..]);
                if is_value && !word.is_empty() && !words.contains(&word) {
                    words.push(word);
                }
            } else if let Some(number) = parse_number(&token)
                && number > 1
            {
                numbers.insert(number);
            }
        }

        for class in CHARACTER_CLASSES {
            if characters.contains(class.start()) && characters.contains(class.end()) {
                characters.extend(class);
            }
        }
        Self {
            numbers: numbers.into_iter().rev().collect(),
            characters: characters.into_iter().collect(),
            words,
        }
    }

    /// Returns the numbers that are most likely to bound a size, padded with zeros.
    pub fn likely_bounds(&self) -> [i64; LIKELY_BOUND_COUNT] {
        std::array::from_fn(|index| self.numbers.get(index).copied().unwrap_or(0))
    }
}

/// Returns the value of a token such as `100'000`, `1e9` or `1LL << 40`, unless it overflows.
fn parse_number(token: &Captures) -> Option<i64> {
    let digits = token.name("digits")?.as_str().replace('\'', "");
    let mut value: i64 = digits.parse().ok()?;

    for (group, base) in [("exponent", 10_i64), ("shift", 2)] {
        if let Some(power) = token.name(group) {
            let factor = base.checked_pow(power.as_str().parse().ok()?)?;
            value = value.checked_mul(factor)?;
        }
    }
    Some(value)
}

/// Tells a value from a name or a message, by the code before and after the string.
fn is_compared_or_listed(before: &str, after: &str) -> bool {
    let before = before.trim_end();
    let after = after.trim_start();
    let is_compared = before.ends_with('=') || after.starts_with("==") || after.starts_with("!=");
    let is_listed = before.ends_with('{') || (before.ends_with(',') && is_in_braces(before));
    is_compared || is_listed
}

/// Returns whether the innermost open bracket at the end of `code` is a brace.
fn is_in_braces(code: &str) -> bool {
    code.rfind(['(', ')', '{', ';'])
        .is_some_and(|index| code[index..].starts_with('{'))
}

#[test]
fn values_in_conditions_are_found_and_names_messages_and_comments_are_not() {
    let found = Literals::find_in(
        r#"#include "testlib.h" // 77 'q'
        set<string> known = {"push", "pop"};
        int n = inf.readInt(1, 100'000, "n"); const long long big = 1e9, wide = 1LL << 40;
        ensuref(op == "top" || c == '#' || ('0' <= c && c <= '9') || c == '\n', "%d is not 55", x2);"#,
    );
    assert_eq!(found.numbers, [1 << 40, 1_000_000_000, 100_000]);
    assert_eq!(found.characters, b"#0123456789");
    assert_eq!(found.words, ["push", "pop", "top"]);
}
