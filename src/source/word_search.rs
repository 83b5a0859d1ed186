//! Finds where a source's code uses a name or a keyword. Comments and strings are not code.

use super::syntax::tokens::{self, TokenKind};
use crate::course::language::Family;

/// Strings inside the code inside a string are followed this deep.
const MAX_NESTING: usize = 8;

/// The words and punctuation of a source.
pub struct CodeWords<'a> {
    text: &'a str,
    tokens: Vec<&'a str>,
}

impl<'a> CodeWords<'a> {
    pub fn of(text: &'a str, family: Family) -> Self {
        let mut tokens = Vec::new();
        add_tokens(&mut tokens, text, family.lexed_as(), 0);
        Self { text, tokens }
    }

    /// Returns the number of the first line that uses a name such as `sorted` or `Arrays.sort`.
    pub fn first_line_with(&self, word: &str) -> Option<u32> {
        let wanted = tokens::of(word, Family::Plain);
        let found = self
            .tokens
            .windows(wanted.len())
            .find(|window| *window == wanted)?;
        let before = &self.text[..tokens::span(found[0], self.text).start];
        Some(before.matches('\n').count() as u32 + 1)
    }
}

fn add_tokens<'a>(found: &mut Vec<&'a str>, code: &'a str, family: Family, depth: usize) {
    let mut previous = "";
    for (kind, token) in tokens::pieces(code, family) {
        let inner_code = match kind {
            TokenKind::Word | TokenKind::Punctuation => {
                found.push(token);
                Vec::new()
            }
            // A macro's body is code, and so is the name of a header.
            TokenKind::Directive => vec![&token[1..]],
            TokenKind::Literal => interpolations(token, previous, family),
            TokenKind::Comment | TokenKind::Space | TokenKind::Unclosed => Vec::new(),
        };
        if depth < MAX_NESTING {
            for inner in inner_code {
                add_tokens(found, inner, family, depth + 1);
            }
        }
        previous = token;
    }
}

/// Returns the code inside a literal such as `f"{sum(a)}"`. The `prefix` is the token before it.
fn interpolations<'a>(literal: &'a str, prefix: &str, family: Family) -> Vec<&'a str> {
    let opening = match family {
        Family::Python if ["f", "rf", "fr"].contains(&prefix.to_lowercase().as_str()) => "{",
        Family::Csharp if prefix == "$" => "{",
        Family::Javascript if literal.starts_with('`') => "${",
        Family::Kotlin => "${",
        _ => return Vec::new(),
    };

    let mut parts = Vec::new();
    let mut rest = literal;
    while let Some((_, after)) = rest.split_once(opening) {
        // A doubled brace is printed as one.
        if let Some(after_brace) = after.strip_prefix('{') {
            rest = after_brace;
            continue;
        }
        let (code, after_code) = after.split_at(length_to_closing_brace(after));
        parts.push(code);
        rest = after_code;
    }
    parts
}

fn length_to_closing_brace(text: &str) -> usize {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => return index,
            '}' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

#[test]
fn a_word_counts_in_code_and_not_in_a_comment_a_string_or_a_longer_name() {
    use Family::{C, Java, Javascript, Plain, Python};
    for (family, text, word, line) in [
        (Python, "a = 1\nb = sorted(a)", "sorted", Some(2)),
        (Python, "# sorted\n'sorted'\nis_sorted = 1", "sorted", None),
        (Python, "'''\nsorted\n'''\nf'sorted {a}'", "sorted", None),
        (Python, "\nprint(f'{sum({1, 2})} {len(a)}')", "len", Some(2)),
        (Python, "print(f'{{sum}}', '{sum}')", "sum", None),
        (Python, "sort = 1\na.sort()", ".sort", Some(2)),
        (Javascript, "`sort ${a.sort()}`", ".sort", Some(1)),
        (Java, "Arrays\n  .sort(a); // x", "Arrays.sort", Some(1)),
        (Java, "list.sort(null);", "Arrays.sort", None),
        (C, "#include <algorithm>", "algorithm", Some(1)),
        (C, "\n#define REP(i, n) for (;;) // x", "for", Some(2)),
        (C, "/* std::sort */ puts(\"std::sort\");", "std::sort", None),
        (Plain, "#!/bin/sh\n# sort\nsort -n", "sort", Some(3)),
    ] {
        let found = CodeWords::of(text, family).first_line_with(word);
        assert_eq!(found, line, "{word} in {text}");
    }
}
