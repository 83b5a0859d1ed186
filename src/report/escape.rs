//! Keeps users' text from acting as a command in a terminal or a CI log.

use unicode_width::UnicodeWidthChar;

use crate::text::is_unprintable;

/// Breaks up what a CI runner would take for a command: each `##[`, and each `::` that starts a
/// line. It applies `escape` to the last character of those.
pub fn defuse(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut preceding_hashes: usize = 0;
    let mut follows_leading_colon = false;
    let mut is_at_line_start = true;
    for c in text.chars() {
        if (c == '[' && preceding_hashes >= 2) || (c == ':' && follows_leading_colon) {
            safe += &escape(c);
        } else {
            safe.push(c);
        }

        // A runner's string search may look through characters that have no width, so we do too.
        let is_invisible = !c.is_whitespace() && c.width().unwrap_or(0) == 0;
        if !is_invisible {
            preceding_hashes = if c == '#' { preceding_hashes + 1 } else { 0 };
            follows_leading_colon = c == ':' && is_at_line_start;
            is_at_line_start = matches!(c, '\n' | '\r') || (is_at_line_start && c.is_whitespace());
        }
    }
    safe
}

/// Escapes a character in plain text, which has no escapes of its own.
pub fn backslashed(c: char) -> String {
    format!("\\{c}")
}

/// Returns the same JSON value, with escapes for what a terminal or a log would act on.
pub fn harmless_json(plain: &str) -> String {
    let escape = |c| format!("\\u{:04x}", u32::from(c));
    let mut safe = String::with_capacity(plain.len());
    for c in plain.chars() {
        if c != '\n' && is_unprintable(c) {
            safe.push_str(&escape(c));
        } else {
            safe.push(c);
        }
    }
    defuse(&safe, escape)
}

/// Returns the same XML or HTML, with character references for what a log would act on.
pub fn harmless_markup(markup: &str) -> String {
    defuse(markup, |c| format!("&#{};", u32::from(c)))
}
