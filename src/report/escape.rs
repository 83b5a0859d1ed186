//! Keeps users' text from acting as a command in a terminal or a CI log.

use unicode_width::UnicodeWidthChar;

use crate::text::is_unprintable;

/// Returns `text` with `escape` applied to the last character of each `##[`, and of each `::` that starts
/// a line. Characters of no width are looked through, as a runner's string search may do.
pub fn defuse(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    let (mut hashes, mut colons, mut at_start) = (0, 0, true);
    for c in text.chars() {
        if (c == '[' && hashes >= 2) || (c == ':' && colons == 1) {
            safe += &escape(c);
        } else {
            safe.push(c);
        }
        if c.is_whitespace() || c.width().is_some_and(|width| width > 0) {
            hashes = if c == '#' { hashes + 1 } else { 0_usize };
            colons = usize::from(c == ':' && at_start);
            at_start = matches!(c, '\n' | '\r') || (at_start && c.is_whitespace());
        }
    }
    safe
}

/// Returns the escape for text that has none of its own.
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
