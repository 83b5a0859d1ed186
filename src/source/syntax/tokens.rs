//! Splits a source into words, marks, literals and comments, closely enough to see what it declares and uses.

use std::ops::Range;

use crate::course::language::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Mark,
    Literal,
    /// A line for C's preprocessor.
    Directive,
    Comment,
    Space,
    /// A literal or a comment that never ends.
    Unclosed,
}

/// Returns pieces that together are the whole text.
pub fn pieces(text: &str, family: Family) -> impl Iterator<Item = (TokenKind, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (kind, length) = first_piece(rest, rest.chars().next()?, family);
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((kind, piece))
    })
}

/// Returns the words, marks and literals.
pub fn of(text: &str, family: Family) -> Vec<&str> {
    let is_code = |kind| matches!(kind, TokenKind::Word | TokenKind::Mark | TokenKind::Literal);
    pieces(text, family)
        .filter(|(kind, _)| is_code(*kind))
        .map(|(_, token)| token)
        .collect()
}

/// Returns the text without comments, and with its literals emptied, or `None` if one of them never ends.
pub fn code_of(text: &str, family: Family) -> Option<String> {
    let kept = |(kind, piece)| match kind {
        TokenKind::Unclosed => None,
        TokenKind::Comment => Some(""),
        // A Python file often keeps the statement in a literal of its own, as a comment.
        TokenKind::Literal
            if TRIPLE_QUOTES
                .iter()
                .any(|quotes| str::starts_with(piece, quotes)) =>
        {
            Some("")
        }
        TokenKind::Literal => Some("\"\""),
        _ => Some(piece),
    };
    pieces(text, family).map(kept).collect()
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

const TRIPLE_QUOTES: [&str; 2] = ["\"\"\"", "'''"];

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || (!c.is_ascii() && !c.is_whitespace())
}

fn first_piece(text: &str, first: char, family: Family) -> (TokenKind, usize) {
    let until = |stops: &dyn Fn(char) -> bool| text.find(stops).unwrap_or(text.len());
    let closed =
        |kind, end: Option<usize>| end.map_or((TokenKind::Unclosed, text.len()), |end| (kind, end));
    let has_slashes = family != Family::Python;
    match first {
        '#' if family == Family::Python => (TokenKind::Comment, until(&|c| c == '\n')),
        '#' if matches!(family, Family::C | Family::Csharp) => {
            (TokenKind::Directive, directive_length(text))
        }
        '/' if has_slashes && text.starts_with("//") => (TokenKind::Comment, until(&|c| c == '\n')),
        '/' if has_slashes && text.starts_with("/*") => {
            closed(TokenKind::Comment, text[2..].find("*/").map(|at| at + 4))
        }
        'R' if family == Family::C && text.starts_with("R\"(") => {
            closed(TokenKind::Literal, text.find(")\"").map(|at| at + 2))
        }
        // A lone `'` starts a lifetime.
        '\'' if family == Family::Rust
            && !text.starts_with("'\\")
            && text.chars().nth(2) != Some('\'') =>
        {
            (TokenKind::Mark, 1)
        }
        '"' | '\'' | '`' => literal(text, family),
        '0'..='9' if family == Family::C => {
            (TokenKind::Word, until(&|c| !is_in_word(c) && c != '\''))
        }
        _ if is_in_word(first) => (TokenKind::Word, until(&|c| !is_in_word(c))),
        _ if first.is_whitespace() => (TokenKind::Space, until(&|c| !c.is_whitespace())),
        _ => (TokenKind::Mark, first.len_utf8()),
    }
}

/// Returns the length of a directive with its continued lines, up to any comment.
fn directive_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends = |at: &usize| match bytes[*at] {
        b'\n' => bytes[at - 1] != b'\\',
        b'/' => matches!(bytes.get(at + 1), Some(b'/' | b'*')),
        _ => false,
    };
    (1..bytes.len()).find(ends).unwrap_or(bytes.len())
}

fn literal(text: &str, family: Family) -> (TokenKind, usize) {
    let quote = TRIPLE_QUOTES
        .into_iter()
        .find(|quotes| text.starts_with(quotes))
        .unwrap_or(&text[..1]);
    let spans_lines = quote.len() == 3 || quote == "`" || family == Family::Rust;
    let mut at = quote.len();
    while let Some(rest) = text.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        match rest[0] {
            _ if rest.starts_with(quote.as_bytes()) => {
                return (TokenKind::Literal, at + quote.len());
            }
            b'\n' if !spans_lines => return (TokenKind::Unclosed, at),
            b'\\' => at += 2,
            _ => at += 1,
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
        ] {
            assert_eq!(of(text, family).join("|"), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_pieces_of_any_text_make_it_up(text in "[aR1가 \n\\\\/*#'\"`()]{0,24}") {
            for family in [Family::C, Family::Python, Family::Rust, Family::Java] {
                prop_assert_eq!(&pieces(&text, family).map(|(_, piece)| piece).collect::<String>(), &text);
            }
        }
    }
}
