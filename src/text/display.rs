//! Makes untrusted text safe to show on a terminal or a page.

/// Returns whether a terminal or a page would act on `c`, or draw nothing for it.
pub fn is_unprintable(c: char) -> bool {
    let is_zero_width = matches!(c, '\u{200b}' | '\u{feff}');
    let is_line_separator = matches!(c, '\u{2028}' | '\u{2029}');
    let changes_direction = matches!(
        c,
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let is_noncharacter = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || is_zero_width || is_line_separator || changes_direction || is_noncharacter
}

/// Escapes every unprintable character, line breaks included.
pub fn one_line(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' => escaped.extend(c.escape_default()),
            _ if c.is_ascii_control() => escaped.push_str(&format!("\\x{:02x}", u32::from(c))),
            _ if is_unprintable(c) => escaped.extend(c.escape_unicode()),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Escapes like [`one_line`], but line breaks stay and tabs become spaces.
pub fn printable(text: &str) -> String {
    let lines: Vec<_> = text
        .split('\n')
        .map(|line| one_line(&line.replace('\t', "    ")))
        .collect();
    lines.join("\n")
}

/// Cuts text to `max_lines` lines of `max_width` characters, with an ellipsis at each cut.
pub fn clip(text: &str, max_lines: usize, max_width: usize) -> String {
    let mut kept: Vec<String> = Vec::new();
    for line in text.trim_end().lines() {
        if kept.len() == max_lines {
            kept.push("…".to_owned());
            break;
        }
        match line.char_indices().nth(max_width) {
            Some((end, _)) => kept.push(format!("{}…", &line[..end])),
            None => kept.push(line.to_owned()),
        }
    }
    kept.join("\n")
}

/// Splits text at its ANSI colour codes. Each run is the parameters of a code and the text after
/// it, so `a\x1b[31mb` gives `(None, "a")` and `(Some("31"), "b")`.
pub fn colour_runs(text: &str) -> Vec<(Option<&str>, &str)> {
    let mut runs = Vec::new();
    let mut run_code = None;
    let mut run_start = 0;
    for (escape_start, escape) in text.match_indices("\x1b[") {
        let rest = &text[escape_start + escape.len()..];
        let code_length = rest
            .find(|c: char| !c.is_ascii_digit() && c != ';')
            .unwrap_or(rest.len());
        let (code, after_code) = rest.split_at(code_length);

        if let Some(after_escape) = after_code.strip_prefix('m') {
            runs.push((run_code, &text[run_start..escape_start]));
            run_code = Some(code);
            run_start = text.len() - after_escape.len();
        }
    }
    runs.push((run_code, &text[run_start..]));
    runs
}

pub fn without_colour(text: &str) -> String {
    colour_runs(text)
        .into_iter()
        .map(|(_, text)| text)
        .collect()
}

/// Returns a text as one word of a shell command that is printed for somebody to copy.
pub fn shell_word(text: &str) -> String {
    one_line(&shlex::try_quote(text).unwrap_or_default())
}
