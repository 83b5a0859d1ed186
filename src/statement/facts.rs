//! Finds what a statement says about its title, its limits and how outputs are compared.

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

use super::line::Line;
use crate::text::units::{parse_size, parse_time};

/// A line of this many bytes is a sentence about the limits, and not a mere list of them.
const MIN_SENTENCE_LENGTH: usize = 120;
const MAX_TITLE_CHARACTERS: usize = 80;

/// Joins the parts into a pattern that ignores case, and whose `.` also matches a line break.
pub fn pattern(parts: &[&str]) -> Regex {
    Regex::new(&format!("(?is){}", parts.concat())).expect("valid")
}

/// Group 1 is the time with its unit.
static TIME_LIMIT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:시간 ?제한|time ?limit).{0,160}?",
        r"(\d+(?:\.\d+)? ?(?:초|seconds?|secs?\b|ms\b|s\b))",
    ])
});

/// Group 1 is the size with its unit.
static MEMORY_LIMIT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:메모리 ?제한|memory ?limit).{0,160}?",
        r"(\d+(?:\.\d+)? ?(?:[kmg]i?b\b|(?:kilo|mega|giga)bytes?))",
    ])
});

/// Matches a limit's label, a line such as `input: standard input`, or a row of the limits' table.
static LIMITS_LINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"^[\s|#*-]*",
        r"(?:시간 ?제한|메모리 ?제한|(?:cpu )?time ?limit|memory ?limit",
        r"|(?:in|out)put:? ?standard",
        r"|[\d.]+ ?초.*mb|[:|\s-]+$)",
    ])
});

/// Group 1 is the exponent in `10^-6`, group 2 that in `1e-6`, and group 3 the zeros in `0.001`.
static ERROR_THEN_BOUND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:오차|(?:absolute|relative|an) error|answers? within).{0,80}?",
        r"(?:10\s*(?:\^|<sup>)?[\s{(]*[-−–]\s*(\d\d?)|1e-(\d\d?)|\b0\.(0*)1\b)",
    ])
});

/// Group 1 is the exponent in `10^-6`.
static BOUND_THEN_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"10\s*\^?[\s{(]*[-−–]\s*(\d\d?)",
        r"[^.]{0,30}(?:오차|(?:absolute|relative) error)",
    ])
});

static SEVERAL_ANSWERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"스페셜 ?저지|special judge",
        r"|아무거나 출력|(?:print|output) any\b|any of them",
    ])
});

static ANY_CASE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:print|output)[^.]{0,60} in any (?:letter )?case",
        r"|(?:output|judge|checker) is case[- ]insensitive",
    ])
});

static INTERACTIVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[r"is an interactive (?:problem|task)|인터랙티브\s*\n|인터랙티브 문제"])
});

/// Matches what a page puts before a title, such as `[Gold V]` or `A.`, and the badges after it.
static TITLE_DECORATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"^[\s#*]*(?:\[[^\]]*\]\s*|[a-z]\d?(?:\.| -) |\d+번\W*)?",
        r"|(?:\s*(?:성공|실패|다국어|스페셜 저지|서브태스크|분류|출처|언어 제한|한국어",
        r"|editorial|[/*]))*\s*$",
    ])
});

/// Matches the problem's number before or after its title.
static TITLE_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(&[r"^\d{4,}\. |^#+ \d+\. | - \d+\s*$"]));

/// Matches a line that is one Markdown link. Group 1 is the link's text.
static LINK_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(&[r"^[\s#*]*\[(.*)\]\(\S*\)[\s*]*$"]));

pub struct TitleLine {
    /// The index of its line.
    pub index: usize,
    pub text: String,
}

pub fn time_limit(text: &str) -> Option<Duration> {
    parse_time(&TIME_LIMIT.captures(text)?[1]).ok()
}

pub fn memory_limit(text: &str) -> Option<u64> {
    parse_size(&MEMORY_LIMIT.captures(text)?[1]).ok()
}

/// Returns whether a line only states limits, or is a part of their table.
pub fn states_limits(line: &str) -> bool {
    let is_sentence = line.len() >= MIN_SENTENCE_LENGTH || line.trim_end().ends_with('.');
    !is_sentence && LIMITS_LINE.is_match(line)
}

/// Returns whether the text has BOJ's words for "no language gets extra time".
pub fn denies_bonus(text: &str) -> bool {
    text.contains("추가 시간 없음")
}

pub fn is_from_boj(text: &str) -> bool {
    text.contains("예제 입력") && text.contains("시간 제한")
}

pub fn ignores_case(text: &str) -> bool {
    ANY_CASE.is_match(text)
}

pub fn tolerance(text: &str) -> Option<f64> {
    let groups = ERROR_THEN_BOUND
        .captures(text)
        .or_else(|| BOUND_THEN_ERROR.captures(text))?;
    let decimal_places = match groups.get(1).or(groups.get(2)) {
        Some(exponent) => exponent.as_str().parse().ok()?,
        None => groups.get(3)?.len() + 1,
    };

    if decimal_places == 0 {
        return None;
    }
    format!("1e-{decimal_places}").parse().ok()
}

pub fn has_several_answers(text: &str) -> bool {
    SEVERAL_ANSWERS.is_match(text)
}

pub fn is_interactive(text: &str) -> bool {
    INTERACTIVE.is_match(text)
}

/// Finds the title above the first heading. If the limits stand there too, it is the last possible
/// title before them. Otherwise it is the first.
pub fn title(lines: &[Line]) -> Option<TitleLine> {
    let mut titles = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if line.topic().is_some() || line.is_code {
            break;
        }
        if states_limits(&line.text) && line.text.contains(char::is_alphabetic) {
            return titles.pop();
        }
        if let Some(text) = as_title(&line.text) {
            titles.push(TitleLine { index, text });
        }
    }
    titles.into_iter().next()
}

/// Returns a line without its decoration, if what is left may be a title.
fn as_title(line: &str) -> Option<String> {
    let unlinked = LINK_LINE.replace(line, "$1");
    let unnumbered = TITLE_NUMBER.replace(&unlinked, "");
    let undecorated = TITLE_DECORATION.replace_all(&unnumbered, "");
    let title = undecorated.trim();

    let may_be_title = title.contains(char::is_alphanumeric)
        && title.chars().count() <= MAX_TITLE_CHARACTERS
        && !title.ends_with('.')
        && !title.contains("://");
    if may_be_title {
        Some(title.to_owned())
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
