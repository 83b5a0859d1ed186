//! Tells whether two programs are the same but for their comments, spacing and names.

use std::collections::{HashMap, HashSet};

use super::fingerprint::without_comments;
use crate::cache::Key;
use crate::course::language::Family;
use crate::course::{LARGEST_SOURCE, Source};
use crate::files::text_file;
use crate::source::syntax::tokens::{TokenKind, is_name};

/// Words after which a name is used, and not declared.
const BEFORE_A_USE: &str =
    "and await case do elif else if in is new not or return throw while yield";
/// The other words that are not the author's to choose.
const RESERVED: &str = "False None True auto bool boolean break catch char class const continue def double false \
    float fn for fun func function int lambda let long null short static str struct switch true try unsigned val var void";

/// Returns a key that is equal for such programs, unless it is so short that anybody might write it alike.
pub fn likeness(source: &Source, family: Family) -> Option<Key> {
    let (mut files, mut length) = (Vec::new(), 0);
    for content in source
        .folder
        .files
        .values()
        .filter(|it| it.len().is_ok_and(|size| size <= LARGEST_SOURCE))
    {
        let text = text_file::read(content)
            .ok()
            .filter(|text| !text.contains('\0'))?;
        let tokens = nameless(&text, family);
        length += tokens.len();
        files.push(Key::of(&tokens).name());
    }
    files.sort();
    // Reading the input takes more words in these two.
    let least = if matches!(family, Family::Java | Family::Csharp) {
        200
    } else {
        120
    };
    (length >= least).then(|| Key::of(&files))
}

/// Returns a source's tokens without its imports, and with a number in place of each name that its author chose.
fn nameless(text: &str, family: Family) -> Vec<String> {
    let code = without_comments(text, family).filter(|(kind, _)| !matches!(kind, TokenKind::Space));
    let mut tokens: Vec<&str> = code
        .map(|(_, piece)| piece)
        .filter(|it| !it.starts_with("#include"))
        .collect();
    while family == Family::Java
        && tokens
            .first()
            .is_some_and(|first| ["package", "import"].contains(first))
    {
        tokens.drain(
            ..tokens
                .iter()
                .position(|token| *token == ";")
                .map_or(1, |end| end + 1),
        );
    }
    let kept = foreign_names(&tokens, family);
    let mut numbers = HashMap::new();
    let shown = tokens.iter().map(|&token| match token {
        _ if token.starts_with('#') => token.split_whitespace().collect(),
        _ if !is_name(token) || kept.contains(token) => token.to_owned(),
        _ => {
            let next = numbers.len();
            format!(" {}", numbers.entry(token).or_insert(next))
        }
    });
    shown.collect()
}

/// Returns the language's own words, and the functions and members that the source uses without declaring them.
fn foreign_names<'a>(tokens: &[&'a str], family: Family) -> HashSet<&'a str> {
    let before_a_use: HashSet<_> = BEFORE_A_USE.split(' ').collect();
    let has_types = matches!(family, Family::C | Family::Java | Family::Csharp);
    let (mut used, mut declared) = (HashSet::new(), HashSet::new());
    for (at, &name) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| is_name(token))
    {
        let near = |step: isize| {
            at.checked_add_signed(step)
                .and_then(|at| tokens.get(at))
                .map_or("", |token| *token)
        };
        let follows_type = match near(-1) {
            "]" => has_types && near(-2) == "[",
            ">" => has_types && (near(-2) == ">" || ["<", ",", "long"].contains(&near(-3))),
            "def" | "class" | "struct" | "function" | "fn" | "fun" | "func" => true,
            word => has_types && is_name(word) && !before_a_use.contains(word),
        };
        if follows_type || (near(1) == "=" && near(2) != "=") {
            declared.insert(name);
        } else if near(1) == "(" || near(-1) == "." {
            used.insert(name);
        }
    }
    used.difference(&declared)
        .copied()
        .chain(before_a_use)
        .chain(RESERVED.split(' '))
        .collect()
}

#[test]
fn the_authors_names_are_left_out_and_the_librarys_are_not() {
    for (family, one, other, is_same) in [
        (
            Family::Python,
            "def f(a):\n  return max(a)  # x\nb = f(c)",
            "def go(n):\n\treturn max(n)\nx=go(y)",
            true,
        ),
        (
            Family::Python,
            "a = b\nprint(max(a))",
            "a = b\nprint(min(a))",
            false,
        ),
        (Family::Python, "a = b\nmax(a)", "a = b\nmin(a)", false),
        (Family::Python, "a - b, a", "a - b, b", false),
        (Family::Python, "a.pop()", "a.popleft()", false),
        (
            Family::C,
            "#include <a>\nvector<int> v(n); int f() { f(); }",
            "vector<int> w(m); int g() { g(); }",
            true,
        ),
        (Family::C, "int a = 1;", "long a = 1;", false),
        (
            Family::Java,
            "package a.b; import c; class A { int x; P p = q.x; }",
            "class B { int y; P p = r.y; }",
            true,
        ),
    ] {
        assert_eq!(
            nameless(one, family) == nameless(other, family),
            is_same,
            "{one}"
        );
    }
}
