//! Makes text that nobody vouches for fit to be shown.

/// Returns whether a terminal or a page would act on `c`, or draw nothing for it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Returns `text` with every unprintable character spelled out, line breaks included.
pub fn one_line(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' => shown.extend(c.escape_default()),
            _ if c.is_ascii_control() => shown.push_str(&format!("\\x{:02x}", u32::from(c))),
            _ if is_unprintable(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// Returns the same as [`one_line`], but line breaks stay and tabs become spaces.
pub fn printable(text: &str) -> String {
    let lines = text
        .split('\n')
        .map(|line| one_line(&line.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n")
}

/// Returns at most `lines` lines of at most `width` characters, with an ellipsis for what is cut.
pub fn clip(text: &str, lines: usize, width: usize) -> String {
    let mut kept: Vec<String> = Vec::new();
    for line in text.trim_end().lines() {
        if kept.len() == lines {
            kept.push("…".to_owned());
            break;
        }
        kept.push(match line.char_indices().nth(width) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.to_owned(),
        });
    }
    kept.join("\n")
}

/// Splits text at its colour codes: each piece is the parameters of a code, then the text after it.
pub fn colour_runs(text: &str) -> Vec<(Option<&str>, &str)> {
    let mut runs = vec![(None, text)];
    let mut start = 0;
    for (at, opening) in text.match_indices("\x1b[") {
        let rest = &text[at + opening.len()..];
        let (code, after) = rest.split_at(
            rest.find(|c: char| !c.is_ascii_digit() && c != ';')
                .unwrap_or(rest.len()),
        );
        if let (Some(after), Some(last)) = (after.strip_prefix('m'), runs.last_mut()) {
            last.1 = &text[start..at];
            start = text.len() - after.len();
            runs.push((Some(code), after));
        }
    }
    runs
}

pub fn without_colour(text: &str) -> String {
    colour_runs(text)
        .into_iter()
        .map(|(_, text)| text)
        .collect()
}
