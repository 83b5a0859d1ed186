//! Finds what a statement says of its title, its limits and how outputs are compared.

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

use super::lines::Line;
use crate::text::units::{parse_size, parse_time};

/// Declares a function that returns a pattern, which ignores the case of letters.
macro_rules! patterns {
    ($($name:ident = $text:expr;)+) => {
        $(fn $name() -> &'static Regex {
            static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(concat!("(?is)", $text)).expect("valid"));
            &PATTERN
        })+
    };
}

patterns! {
    time = r"(?:시간 ?제한|time ?limit).{0,160}?(\d+(?:\.\d+)? ?(?:초|seconds?|secs?\b|ms\b|s\b))";
    memory = r"(?:메모리 ?제한|memory ?limit).{0,160}?(\d+(?:\.\d+)? ?(?:[kmg]i?b\b|(?:kilo|mega|giga)bytes?))";
    limits = r"^[\s|#*-]*(?:시간 ?제한|메모리 ?제한|(?:cpu )?time ?limit|memory ?limit|(?:in|out)put:? ?standard|[\d.]+ ?초.*mb|[:|\s-]+$)";
    error = r"(?:오차|(?:absolute|relative|an) error).{0,80}?(?:10\s*(?:\^|<sup>)?[\s{(]*[-−–]\s*(\d\d?)|1e-(\d\d?)|\b0\.(0*)1\b)";
    error_after = r"10\s*\^?[\s{(]*[-−–]\s*(\d\d?)[^.]{0,30}(?:오차|(?:absolute|relative) error)";
    several = r"스페셜 ?저지|special judge|아무거나 출력|(?:print|output) any\b|any of them";
    interactive = r"is an interactive (?:problem|task)|인터랙티브\s*\n|인터랙티브 문제";
    decoration = r"^[\s#*]*(?:\[[^\]]*\]\s*|[a-z]\d?(?:\.| -) |\d+번\W*)?|(?:\s*(?:성공|실패|다국어|스페셜 저지|서브태스크|분류|출처|언어 제한|한국어|editorial|[/*]))*\s*$";
    numbered = r"^\d{4,}\. | - \d+\s*$";
    link = r"^[\s#*]*\[(.*)\]\(\S*\)[\s*]*$";
}

pub fn time_limit(text: &str) -> Option<Duration> {
    parse_time(&time().captures(text)?[1]).ok()
}

pub fn memory_limit(text: &str) -> Option<u64> {
    parse_size(&memory().captures(text)?[1]).ok()
}

/// Returns whether a line only states limits, or is a part of their table.
pub fn states_limits(line: &str) -> bool {
    limits().is_match(line) && (line.len() < 120 && !line.trim_end().ends_with('.'))
}

pub fn tolerance(text: &str) -> Option<f64> {
    let found = error()
        .captures(text)
        .or_else(|| error_after().captures(text))?;
    let digits = match found.get(1).or(found.get(2)) {
        Some(exponent) => exponent.as_str().parse().ok()?,
        None => found.get(3)?.len() + 1,
    };
    format!("1e-{digits}").parse().ok().filter(|_| digits > 0)
}

pub fn has_several_answers(text: &str) -> bool {
    several().is_match(text)
}

pub fn is_interactive(text: &str) -> bool {
    interactive().is_match(text)
}

/// Returns the title with the place of its line: the last before the limits, or else the first of all.
pub fn title(lines: &[Line]) -> Option<(usize, String)> {
    let head = &lines[..lines
        .iter()
        .position(|line| line.topic().is_some() || line.is_code)
        .unwrap_or(lines.len())];
    let before_limits = head
        .iter()
        .position(|line| states_limits(&line.text) && line.text.contains(char::is_alphabetic));
    let mut titles = head[..before_limits.unwrap_or(head.len())]
        .iter()
        .enumerate()
        .filter_map(|(at, line)| {
            let unlinked = link().replace(&line.text, "$1");
            let title = decoration()
                .replace_all(&numbered().replace(&unlinked, ""), "")
                .trim()
                .to_owned();
            let is_title = title.contains(char::is_alphanumeric)
                && title.chars().count() <= 80
                && !title.ends_with('.');
            (is_title && !title.contains("://")).then_some((at, title))
        });
    if before_limits.is_some() {
        titles.next_back()
    } else {
        titles.next()
    }
}

#[test]
fn a_tolerance_is_found_however_copying_has_mangled_it() {
    for (text, expected) in [
        ("절대/상대 오차는 10-9 까지 허용한다.", Some(1e-9)),
        ("10^{-2}까지의 절대 오차는", Some(1e-2)),
        ("its relative error is at most \n10 \n−6\n .", Some(1e-6)),
        ("an absolute error of at most 0.001", Some(1e-3)),
        ("within 10^-4 relative error", Some(1e-4)),
        ("Print error if n is 10 -2.", None),
    ] {
        assert_eq!(tolerance(text), expected, "{text}");
    }
}
