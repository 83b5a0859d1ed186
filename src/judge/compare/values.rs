//! Compares what a function returned with the answer, as JSON values.
//!
//! Numbers stay text until they are compared, so that integers of any size are exact.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde_json::value::RawValue;

use super::difference::with_code_points;
use super::texts::{Difference, is_close};
use crate::course::{Comparison, LetterCase};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::message::{self, Message};
use crate::source::syntax::tokens::span;
use crate::text::{clip, one_line};

/// Values that are nested deeper than this are compared as texts.
const MAX_DEPTH: usize = 64;

/// A JSON value of which only the top level is parsed. Its items are still text.
enum Json<'a> {
    List(Vec<&'a RawValue>),
    Object(BTreeMap<String, &'a RawValue>),
    Text(String),
    Number(&'a str),
    /// It is `true`, `false` or `null`, or no JSON at all.
    Other(&'a str),
}

impl<'a> Json<'a> {
    fn parse(text: &'a str) -> Self {
        let parsed = match text.as_bytes().first() {
            Some(b'[') => serde_json::from_str(text).map(Self::List),
            Some(b'{') => serde_json::from_str(text).map(Self::Object),
            Some(b'"') => serde_json::from_str(text).map(Self::Text),
            Some(b'-' | b'0'..=b'9') => {
                serde_json::from_str::<&RawValue>(text).map(|_| Self::Number(text))
            }
            _ => return Self::Other(text),
        };
        parsed.unwrap_or(Self::Other(text))
    }
}

/// The first two values that differ.
struct Mismatch<'a> {
    /// The indices and keys that lead to them, such as `[1]["a"]`.
    path: String,
    expected: &'a str,
    actual: &'a str,
}

/// Returns a test's file or a program's output as text for the JSON parser.
pub fn text_of(content: &Blob) -> IoResult<String> {
    Ok(String::from_utf8_lossy(&content.read()?).into_owned())
}

/// Returns where and how a value differs from the answer, if it does.
pub fn compare(answer: &str, output: &str, rule: &Comparison) -> Option<(Difference, Message)> {
    let mismatch = find_mismatch(answer.trim(), output.trim(), rule, 0)?;
    let difference = Difference {
        only_spacing: false,
        expected: span(mismatch.expected, answer).start as u64,
        actual: span(mismatch.actual, output).start as u64,
    };
    Some((difference, describe(mismatch)))
}

/// Returns as much of a value as a message quotes.
pub fn quoted(value: &str) -> String {
    one_line(&clip(value.trim(), 1, 60))
}

fn describe(mismatch: Mismatch) -> Message {
    let expected = quoted(mismatch.expected);
    let actual = quoted(mismatch.actual);
    let is_whole_value = mismatch.path.is_empty();
    let why = match (Json::parse(mismatch.expected), Json::parse(mismatch.actual)) {
        (_, Json::Other("null" | "")) if is_whole_value => message::returned_nothing(expected),
        (Json::List(a), Json::List(b)) if a.len() != b.len() => {
            message::wrong_length(a.len(), b.len())
        }
        (Json::Text(a), Json::Text(b)) => {
            with_code_points(message::wrong_value(expected, actual), &a, &b)
        }
        _ => message::wrong_value(expected, actual),
    };
    if is_whole_value {
        why
    } else {
        message::within_value(mismatch.path, why)
    }
}

fn find_mismatch<'a>(
    expected: &'a str,
    actual: &'a str,
    rule: &Comparison,
    depth: usize,
) -> Option<Mismatch<'a>> {
    if expected == actual {
        return None;
    }
    let in_item = |index: &dyn Debug, expected: &'a RawValue, actual: &'a RawValue| {
        let mut mismatch = find_mismatch(expected.get(), actual.get(), rule, depth + 1)?;
        mismatch.path = format!("[{index:?}]{}", mismatch.path);
        Some(mismatch)
    };
    let agrees = match (Json::parse(expected), Json::parse(actual)) {
        _ if depth > MAX_DEPTH => false,
        (Json::List(a), Json::List(b)) if a.len() == b.len() => {
            return (0..a.len()).find_map(|index| in_item(&index, a[index], b[index]));
        }
        (Json::Object(a), Json::Object(b)) if a.keys().eq(b.keys()) => {
            return a.keys().find_map(|key| in_item(key, a[key], b[key]));
        }
        (Json::Text(a), Json::Text(b)) => {
            a == b || (rule.case != LetterCase::Matters && a.to_lowercase() == b.to_lowercase())
        }
        (Json::Number(a), Json::Number(b)) => numbers_agree(a, b, rule),
        _ => false,
    };
    if agrees {
        return None;
    }
    Some(Mismatch {
        path: String::new(),
        expected,
        actual,
    })
}

fn numbers_agree(expected_text: &str, actual_text: &str, rule: &Comparison) -> bool {
    let expected = expected_text.parse().unwrap_or(f64::NAN);
    let actual = actual_text.parse().unwrap_or(f64::NAN);
    if let Some(tolerance) = rule.tolerance {
        return is_close(expected, actual, tolerance);
    }
    // Two large integers may differ though they round to the same float.
    expected == actual && whole_digits(expected_text, expected) == whole_digits(actual_text, actual)
}

/// Returns a number as an integer: with its own digits if it is written as one, and else rounded.
fn whole_digits(text: &str, value: f64) -> String {
    if value == 0.0 {
        "0".to_owned()
    } else if is_integer(text) {
        text.to_owned()
    } else {
        format!("{value:.0}")
    }
}

fn is_integer(number: &str) -> bool {
    !number.contains(['.', 'e', 'E'])
}

/// Returns a value's type as C-like languages write it, such as `int[][]`.
pub fn type_of(value: &str) -> String {
    let mut items = vec![value.trim()];
    let mut brackets = String::new();
    while brackets.len() < MAX_DEPTH && items.first().is_some_and(|first| first.starts_with('[')) {
        items = items.into_iter().flat_map(items_of).collect();
        brackets += "[]";
    }
    let name = match items.first().map(|first| Json::parse(first)) {
        Some(Json::Number(_)) if !items.iter().all(|number| is_integer(number)) => "double",
        Some(Json::Number(_)) if items.iter().all(|number| number.parse::<i32>().is_ok()) => "int",
        Some(Json::Number(_)) => "long",
        Some(Json::Text(_)) => "string",
        Some(Json::Other("true" | "false")) => "bool",
        Some(Json::Object(_)) => "object",
        _ => "any",
    };
    format!("{name}{brackets}")
}

fn items_of(value: &str) -> Vec<&str> {
    match Json::parse(value) {
        Json::List(items) => items.into_iter().map(RawValue::get).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Tolerance;

    #[test]
    fn values_agree_however_they_are_spelled_and_in_no_other_case() {
        let same = [
            ("[1, [2]]", "[1,[2.0]]\n"),
            ("\"한\"", "\"\\ud55c\""),
            ("0", "-0.0"),
            ("1e2", "100"),
            ("{\"a\": 1, \"b\": [2]}", "{\"b\":[2.0],\"a\":1}"),
            ("0.1", "0.10000000000000001"),
        ];
        let other = [
            ("9007199254740993", "9007199254740992"),
            ("9007199254740993", "9007199254740992.0"),
            ("true", "1"),
            ("1", "\"1\""),
            ("[1]", "[1, 1]"),
            ("[]", "null"),
            ("1", "1 1"),
            ("1.5", "NaN"),
            ("\"a\"", "\"A\""),
            ("{\"a\": 1}", "{\"b\": 1}"),
        ];
        for (pairs, differs) in [(&same[..], false), (&other[..], true)] {
            for (answer, output) in pairs {
                assert_eq!(
                    compare(answer, output, &Comparison::default()).is_some(),
                    differs,
                    "{answer} / {output}"
                );
            }
        }
    }

    #[test]
    fn a_tolerance_reaches_every_depth_and_a_mismatch_has_its_place() {
        let rule = Comparison {
            tolerance: Some(Tolerance {
                absolute: 0.01,
                relative: 0.0,
            }),
            ..Comparison::default()
        };
        assert!(compare("[[1], [2, 3]]", "[[1.001], [2, 3.005]]", &rule).is_none());
        let (difference, why) = compare("[[1], [2, 3]]", "[[1],[2,4]]", &rule).unwrap();
        assert_eq!((difference.expected, difference.actual), (10, 8));
        assert_eq!(
            why.cause_in(message::Locale::En),
            "at [1][1]: expected `3`, got `4`"
        );
    }

    #[test]
    fn a_type_is_the_widest_of_its_items() {
        for (value, name) in [
            ("[[], [1, 3000000000]]", "long[][]"),
            ("[1, 0.5]", "double[]"),
            ("\"a\"", "string"),
            ("[]", "any[]"),
            ("[1]", "int[]"),
            ("true", "bool"),
            ("{}", "object"),
        ] {
            assert_eq!(type_of(value), name);
        }
    }

    #[test]
    fn a_mismatch_says_what_kind_it_is() {
        for (answer, output, says) in [
            ("1", "null", "it returned nothing"),
            ("[1]", "[null]", "at [0]: expected `1`, got `null`"),
            ("[1]", "[1, 2]", "expected 1 item, got 2"),
            ("\"a\"", "\"\u{430}\"", "U+0430"),
        ] {
            let why = compare(answer, output, &Comparison::default())
                .unwrap()
                .1
                .cause_in(message::Locale::En);
            assert!(why.contains(says), "{why}");
        }
    }

    #[test]
    fn ignoring_case_forgives_nothing_else() {
        let rule = Comparison {
            case: LetterCase::Ignored,
            ..Comparison::default()
        };
        assert!(
            compare("[\"Yes\"]", "[\"YES\"]", &rule).is_none()
                && compare("\"yes\"", "\"no\"", &rule).is_some()
        );
    }

    #[test]
    fn values_below_the_deepest_level_are_compared_as_texts() {
        for (depth, agrees) in [(MAX_DEPTH, true), (MAX_DEPTH + 1, false)] {
            let [answer, output] = ["1", "1.0"]
                .map(|number| format!("{}{number}{}", "[".repeat(depth), "]".repeat(depth)));
            assert_eq!(
                compare(&answer, &output, &Comparison::default()).is_none(),
                agrees
            );
        }
    }
}
