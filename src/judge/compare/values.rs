//! Compares what a function returned with the answer, as JSON values.
//!
//! Numbers stay text until they are compared, so that integers of any size are exact.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::difference::with_code_points;
use super::texts::{Difference, is_close};
use crate::course::{Comparison, LetterCase};
use crate::message;
use crate::message::Message;
use crate::source::syntax::tokens::span;
use crate::text::{clip, one_line};

/// Below this depth, values are compared as texts.
const DEEPEST: usize = 64;

/// A JSON value with its items still as text.
enum Shallow<'a> {
    List(Vec<&'a RawValue>),
    Object(BTreeMap<String, &'a RawValue>),
    Text(String),
    Number(&'a str),
    /// It is `true`, `false` or `null`, or no JSON at all.
    Word(&'a str),
}

impl<'a> Shallow<'a> {
    fn of(text: &'a str) -> Self {
        let parsed = match text.as_bytes().first() {
            Some(b'[') => serde_json::from_str(text).map(Self::List).ok(),
            Some(b'{') => serde_json::from_str(text).map(Self::Object).ok(),
            Some(b'"') => serde_json::from_str(text).map(Self::Text).ok(),
            Some(b'-' | b'0'..=b'9') => serde_json::from_str::<&RawValue>(text)
                .map(|_| Self::Number(text))
                .ok(),
            _ => None,
        };
        parsed.unwrap_or(Self::Word(text))
    }
}

/// The first two values that differ, and the indices that lead to them.
struct Mismatch<'a> {
    place: String,
    wanted: &'a str,
    given: &'a str,
}

/// Returns where and how a value differs from the answer, if it does.
pub fn compare(answer: &str, output: &str, rule: &Comparison) -> Option<(Difference, Message)> {
    let Mismatch {
        place,
        wanted,
        given,
    } = mismatch(answer.trim(), output.trim(), rule, 0)?;
    let shown = |value: &str| one_line(&clip(value, 1, 60));
    let why = match (Shallow::of(wanted), Shallow::of(given)) {
        (_, Shallow::Word("null" | "")) if place.is_empty() => {
            message::returned_nothing(shown(wanted))
        }
        (Shallow::List(wanted), Shallow::List(given)) if wanted.len() != given.len() => {
            message::wrong_length(wanted.len(), given.len())
        }
        (Shallow::Text(one), Shallow::Text(other)) => with_code_points(
            message::wrong_value(shown(wanted), shown(given)),
            &one,
            &other,
        ),
        _ => message::wrong_value(shown(wanted), shown(given)),
    };
    let (expected, actual) = (
        span(wanted, answer).start as u64,
        span(given, output).start as u64,
    );
    Some((
        Difference {
            only_spacing: false,
            expected,
            actual,
        },
        if place.is_empty() {
            why
        } else {
            message::within_value(place, why)
        },
    ))
}

fn mismatch<'a>(
    wanted: &'a str,
    given: &'a str,
    rule: &Comparison,
    depth: usize,
) -> Option<Mismatch<'a>> {
    if wanted == given {
        return None;
    }
    let within = |step: &dyn std::fmt::Debug, one: &'a RawValue, other: &'a RawValue| {
        let inner = mismatch(one.get(), other.get(), rule, depth + 1)?;
        Some(Mismatch {
            place: format!("[{step:?}]{}", inner.place),
            ..inner
        })
    };
    let agrees = match (Shallow::of(wanted), Shallow::of(given)) {
        _ if depth > DEEPEST => false,
        (Shallow::List(one), Shallow::List(other)) if one.len() == other.len() => {
            return one
                .into_iter()
                .zip(other)
                .enumerate()
                .find_map(|(index, (one, other))| within(&index, one, other));
        }
        (Shallow::Object(one), Shallow::Object(other)) if one.keys().eq(other.keys()) => {
            return one
                .into_iter()
                .zip(other)
                .find_map(|((key, one), (_, other))| within(&key, one, other));
        }
        (Shallow::Text(one), Shallow::Text(other)) => {
            one == other
                || (rule.case != LetterCase::Matters && one.to_lowercase() == other.to_lowercase())
        }
        (Shallow::Number(one), Shallow::Number(other)) => numbers_agree(one, other, rule),
        _ => false,
    };
    (!agrees).then(|| Mismatch {
        place: String::new(),
        wanted,
        given,
    })
}

fn numbers_agree(wanted: &str, given: &str, rule: &Comparison) -> bool {
    let [one, other] = [wanted, given].map(|number| number.parse::<f64>().unwrap_or(f64::NAN));
    // Two integers may differ though they round to one float.
    let digits = |text: &str, value: f64| {
        if is_integer(text) && value != 0.0 {
            text.to_owned()
        } else {
            format!("{:.0}", value + 0.0)
        }
    };
    match rule.tolerance {
        Some(tolerance) => is_close(one, other, tolerance),
        None => one == other && digits(wanted, one) == digits(given, other),
    }
}

fn is_integer(number: &str) -> bool {
    !number.contains(['.', 'e', 'E'])
}

/// Returns a value's type as C-like languages write it, such as `int[][]`.
pub fn type_of(value: &str) -> String {
    let mut values = vec![value.trim()];
    let mut brackets = String::new();
    while brackets.len() < DEEPEST && values.first().is_some_and(|first| first.starts_with('[')) {
        let items = |value| {
            if let Shallow::List(items) = Shallow::of(value) {
                items
            } else {
                Vec::new()
            }
        };
        values = values
            .into_iter()
            .flat_map(items)
            .map(RawValue::get)
            .collect();
        brackets += "[]";
    }
    let name = match values.first().map(|first| Shallow::of(first)) {
        Some(Shallow::Number(_)) if !values.iter().all(|number| is_integer(number)) => "double",
        Some(Shallow::Number(_)) if values.iter().all(|number| number.parse::<i32>().is_ok()) => {
            "int"
        }
        Some(Shallow::Number(_)) => "long",
        Some(Shallow::Text(_)) => "string",
        Some(Shallow::Word("true" | "false")) => "bool",
        Some(Shallow::Object(_)) => "object",
        _ => "any",
    };
    name.to_owned() + &brackets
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
        for (depth, agrees) in [(DEEPEST, true), (DEEPEST + 1, false)] {
            let [answer, output] =
                ["1", "1.0"].map(|it| format!("{}{it}{}", "[".repeat(depth), "]".repeat(depth)));
            assert_eq!(
                compare(&answer, &output, &Comparison::default()).is_none(),
                agrees
            );
        }
    }
}
