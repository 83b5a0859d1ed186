//! Splits a source into tokens, closely enough to see what it declares and uses.

use std::ops::Range;

use crate::course::language::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Punctuation,
    Literal,
    /// A line for C's preprocessor.
    Directive,
    Comment,
    Space,
    /// A literal or a comment that never ends.
    Unclosed,
}

/// Returns every token, comments and spaces included, so that together they are the whole text.
pub fn pieces(text: &str, family: Family) -> impl Iterator<Item = (TokenKind, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first_character = rest.chars().next()?;
        let (kind, length) = first_token(rest, first_character, family);
        let (token, after) = rest.split_at(length);
        rest = after;
        Some((kind, token))
    })
}

/// Returns the words, punctuation and literals.
pub fn of(text: &str, family: Family) -> Vec<&str> {
    use TokenKind::{Literal, Punctuation, Word};
    pieces(text, family)
        .filter(|(kind, _)| matches!(kind, Word | Punctuation | Literal))
        .map(|(_, token)| token)
        .collect()
}

/// Returns the text without comments and with empty literals, or `None` if one of them never ends.
pub fn bare_code(text: &str, family: Family) -> Option<String> {
    let mut code = String::new();
    for (kind, token) in pieces(text, family) {
        match kind {
            TokenKind::Unclosed => return None,
            TokenKind::Comment => {}
            // A Python file often keeps the problem's statement in such a literal, as a comment.
            TokenKind::Literal if is_triple_quoted(token) => {}
            TokenKind::Literal => code.push_str("\"\""),
            _ => code.push_str(token),
        }
    }
    Some(code)
}

/// Returns where a token lies in the text that it was cut from.
pub fn span(token: &str, text: &str) -> Range<usize> {
    let start = token.as_ptr().addr() - text.as_ptr().addr();
    start..start + token.len()
}

/// Returns what a literal holds, if the token is one.
pub fn unquoted(token: &str) -> Option<&str> {
    token
        .strip_prefix(['"', '\'', '`'])?
        .strip_suffix(['"', '\'', '`'])
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| is_in_word(c) && !c.is_ascii_digit())
}

pub fn is_triple_quoted(token: &str) -> bool {
    token.starts_with("\"\"\"") || token.starts_with("'''")
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || (!c.is_ascii() && !c.is_whitespace())
}

/// Returns the kind and the length of the token that `text` starts with.
fn first_token(text: &str, first: char, family: Family) -> (TokenKind, usize) {
    let has_c_comments = family != Family::Python;
    match first {
        '#' if family == Family::Python => line_comment(text),
        '#' if matches!(family, Family::C | Family::Csharp) => {
            (TokenKind::Directive, directive_length(text))
        }
        '/' if has_c_comments && text.starts_with("//") => line_comment(text),
        '/' if has_c_comments && text.starts_with("/*") => {
            delimited(text, "/*", "*/", TokenKind::Comment)
        }
        // Outside a literal, this is in a regular expression, where it keeps `/` from starting a comment.
        '\\' if family == Family::Javascript && text.starts_with("\\/") => {
            (TokenKind::Punctuation, 2)
        }
        'R' if family == Family::C && text.starts_with("R\"(") => {
            delimited(text, "R\"(", ")\"", TokenKind::Literal)
        }
        '\'' if family == Family::Rust && starts_with_lifetime(text) => (TokenKind::Punctuation, 1),
        '"' | '\'' | '`' => literal(text, family),
        '0'..='9' if family == Family::C => {
            // C++ allows `1'000`.
            let length = length_while(text, |c| is_in_word(c) || c == '\'');
            (TokenKind::Word, length)
        }
        _ if is_in_word(first) => (TokenKind::Word, length_while(text, is_in_word)),
        _ if first.is_whitespace() => (TokenKind::Space, length_while(text, char::is_whitespace)),
        _ => (TokenKind::Punctuation, first.len_utf8()),
    }
}

fn length_while(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

fn line_comment(text: &str) -> (TokenKind, usize) {
    (TokenKind::Comment, length_while(text, |c| c != '\n'))
}

/// Measures a token that starts with `opening` and ends at the next `closing`.
fn delimited(text: &str, opening: &str, closing: &str, kind: TokenKind) -> (TokenKind, usize) {
    match text[opening.len()..].find(closing) {
        Some(inside) => (kind, opening.len() + inside + closing.len()),
        None => (TokenKind::Unclosed, text.len()),
    }
}

/// Tells Rust's `'a` from `'a'` and `'\n'`.
fn starts_with_lifetime(text: &str) -> bool {
    !text.starts_with("'\\") && text.chars().nth(2) != Some('\'')
}

/// Returns the length of a directive with its continued lines, up to any comment.
fn directive_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends_at = |&index: &usize| match bytes[index] {
        b'\n' => bytes[index - 1] != b'\\',
        b'/' => matches!(bytes.get(index + 1), Some(b'/' | b'*')),
        _ => false,
    };
    (1..bytes.len()).find(ends_at).unwrap_or(bytes.len())
}

fn literal(text: &str, family: Family) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let quote_length = if is_triple_quoted(text) { 3 } else { 1 };
    let quote = &bytes[..quote_length];
    let may_span_lines = quote_length == 3 || quote == b"`" || family == Family::Rust;

    let mut index = quote_length;
    while index < bytes.len() {
        if bytes[index..].starts_with(quote) {
            return (TokenKind::Literal, index + quote_length);
        }
        match bytes[index] {
            b'\n' if !may_span_lines => return (TokenKind::Unclosed, index),
            b'\\' => index += 2,
            _ => index += 1,
        }
    }
    (TokenKind::Unclosed, text.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn comments_go_and_literals_stay_whole() {
        for (family, text, expected) in [
            (
                Family::C,
                "#include <a> // b\nx = 1'000 + '\\''; /* c */",
                "x|=|1'000|+|'\\''|;",
            ),
            (Family::C, "#define A \\\n b\nR\"(\")\"", "R\"(\")\""),
            (
                Family::Python,
                "a // b # c\n'''d\n'e'''",
                "a|/|/|b|'''d\n'e'''",
            ),
            (
                Family::Rust,
                "&'a str, '\"', \"b\nc\"",
                "&|'|a|str|,|'\"'|,|\"b\nc\"",
            ),
            (Family::Javascript, "/'/\n`a\nb`", "/|`a\nb`"),
            (Family::Javascript, r"/a\//; b", r"/|a|\/|/|;|b"),
            (Family::Javascript, r"/\/*/; b /* c */", r"/|\/|*|/|;|b"),
        ] {
            assert_eq!(of(text, family).join("|"), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_tokens_of_any_text_make_it_up(text in "[aR1가 \n\\\\/*#'\"`()]{0,24}") {
            for family in [Family::C, Family::Python, Family::Rust, Family::Java] {
                let joined: String = pieces(&text, family).map(|(_, token)| token).collect();
                prop_assert_eq!(&joined, &text);
            }
        }
    }
}
