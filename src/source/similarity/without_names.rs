//! Reduces a source to its tokens, without its comments, its spacing and its author's names.

use std::collections::{HashMap, HashSet};

use crate::course::language::Family;
use crate::source::syntax::tokens::{self, TokenKind, is_name};

/// Keywords after which a name is used, and not declared.
const KEYWORDS_BEFORE_A_USE: &str =
    "and await case do elif else if in is new not or return throw while yield";
const OTHER_KEYWORDS: &str = "False None True auto bool boolean break catch char class const \
    continue def double false float fn for fun func function int lambda let long null short static \
    str struct switch true try unsigned val var void";

/// Returns a source's tokens, with a number in place of each name that its author chose.
pub fn anonymize(text: &str, family: Family) -> Vec<String> {
    let all_tokens: Vec<&str> = without_comments_or_docstrings(text, family)
        .filter(|(kind, token)| *kind != TokenKind::Space && !token.starts_with("#include"))
        .map(|(_, token)| token)
        .collect();
    let tokens = if family == Family::Java {
        skip_java_imports(&all_tokens)
    } else {
        &all_tokens
    };

    let fixed_names = fixed_names(tokens, family);
    let mut numbers = HashMap::new();
    let mut anonymous = Vec::new();
    for &token in tokens {
        if token.starts_with('#') {
            anonymous.push(token.split_whitespace().collect());
        } else if !is_name(token) || fixed_names.contains(token) {
            anonymous.push(token.to_owned());
        } else {
            let next_number = numbers.len();
            let number = numbers.entry(token).or_insert(next_number);
            // The space tells it from a number in the code.
            anonymous.push(format!(" {number}"));
        }
    }
    anonymous
}

fn without_comments_or_docstrings(
    text: &str,
    family: Family,
) -> impl Iterator<Item = (TokenKind, &str)> {
    tokens::pieces(text, family.lexed_as())
        .filter(|(kind, _)| *kind != TokenKind::Comment)
        .filter(move |(_, token)| family != Family::Python || !is_docstring(token, text))
}

fn is_docstring(token: &str, text: &str) -> bool {
    let before = text[..tokens::span(token, text).start].trim_end_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with('\n');
    starts_line && tokens::is_triple_quoted(token)
}

fn skip_java_imports<'a, 't>(mut tokens: &'a [&'t str]) -> &'a [&'t str] {
    while let ["package" | "import", ..] = tokens {
        let end = tokens.iter().position(|token| *token == ";").unwrap_or(0);
        tokens = &tokens[end + 1..];
    }
    tokens
}

/// Returns the names that the author could not choose: keywords, and the functions and members that
/// the source uses without declaring them.
fn fixed_names<'a>(tokens: &[&'a str], family: Family) -> HashSet<&'a str> {
    let before_a_use: HashSet<_> = KEYWORDS_BEFORE_A_USE.split(' ').collect();
    let has_types = matches!(family, Family::C | Family::Java | Family::Csharp);
    let mut used = HashSet::new();
    let mut declared = HashSet::new();

    for (index, &name) in tokens.iter().enumerate() {
        if !is_name(name) {
            continue;
        }
        let before = |distance| index.checked_sub(distance).map_or("", |at| tokens[at]);
        let after = |distance: usize| tokens.get(index + distance).copied().unwrap_or("");

        let is_declaration = match before(1) {
            "]" => has_types && before(2) == "[",
            ">" => has_types && (before(2) == ">" || matches!(before(3), "<" | "," | "long")),
            "def" | "class" | "struct" | "function" | "fn" | "fun" | "func" => true,
            word => has_types && is_name(word) && !before_a_use.contains(word),
        };
        let is_assigned = after(1) == "=" && after(2) != "=";
        if is_declaration || is_assigned {
            declared.insert(name);
        } else if after(1) == "(" || before(1) == "." {
            used.insert(name);
        }
    }

    used.difference(&declared)
        .copied()
        .chain(before_a_use)
        .chain(OTHER_KEYWORDS.split(' '))
        .collect()
}

#[test]
fn the_authors_names_are_left_out_and_the_librarys_are_not() {
    use Family::{C, Java, Python};
    let same = |family, one, other| anonymize(one, family) == anonymize(other, family);

    assert!(same(
        Python,
        "def f(a):\n  return max(a)  # x\nb = f(c)",
        "def go(n):\n\treturn max(n)\nx=go(y)",
    ));
    assert!(same(
        C,
        "#include <a>\nvector<int> v(n); int f() { f(); }",
        "vector<int> w(m); int g() { g(); }",
    ));
    assert!(same(
        Java,
        "package a.b; import c; class A { int x; P p = q.x; }",
        "class B { int y; P p = r.y; }",
    ));

    assert!(!same(
        Python,
        "a = b\nprint(max(a))",
        "a = b\nprint(min(a))"
    ));
    assert!(!same(Python, "a = b\nmax(a)", "a = b\nmin(a)"));
    assert!(!same(Python, "a - b, a", "a - b, b"));
    assert!(!same(Python, "a.pop()", "a.popleft()"));
    assert!(!same(C, "int a = 1;", "long a = 1;"));
}

#[test]
fn comments_and_spacing_are_left_out_and_literals_are_not() {
    use Family::{C, Java, Plain, Python};
    let same = |family, one, other| anonymize(one, family) == anonymize(other, family);

    assert!(same(
        C,
        "#define A 1\nint a=1; // x",
        "# define A  1\n/* y */ int a = 1;"
    ));
    assert!(same(
        Python,
        "\"\"\"By ant.\"\"\"\nprint(1)  # x",
        "print( 1 )"
    ));
    assert!(same(
        Plain,
        "#!/bin/sh\n# x\necho 1",
        "#!/bin/sh\necho  1\n"
    ));

    assert!(!same(
        Python,
        "print(\"\"\"a\"\"\")",
        "print(\"\"\"b\"\"\")"
    ));
    assert!(!same(Java, "f(\"a b\");", "f(\"ab\");"));
}
