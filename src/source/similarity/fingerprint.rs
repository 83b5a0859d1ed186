//! Tells whether two programs are the same apart from their comments and spacing.

use crate::cache::Key;
use crate::course::Source;
use crate::course::language::Family;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::source::imports::source_files::has_source_size;
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::TokenKind;

/// Returns a key that is equal for such programs, whatever their files are called.
pub fn fingerprint(source: &Source, family: Family) -> Key {
    let files = source.folder.files.values();
    let mut hashes: Vec<_> = files.map(|content| hash_file(content, family)).collect();
    hashes.sort();
    Key::of(&hashes)
}

/// Hashes the code of a source file, or every byte of any other file.
fn hash_file(content: &Blob, family: Family) -> String {
    if has_source_size(content)
        && let Ok(text) = text_file::read(content)
        && !text.contains('\0')
    {
        return Key::of(&minify(&text, family)).name();
    }
    Key::of_content(content).map(Key::name).unwrap_or_default()
}

/// Returns a source without its comments and its white space.
fn minify(text: &str, family: Family) -> String {
    let mut code = String::new();
    for (kind, token) in without_comments_or_docstrings(text, family) {
        if kind == TokenKind::Literal {
            code.push_str(token);
        } else {
            code.extend(token.split_whitespace());
        }
    }
    code
}

pub fn without_comments_or_docstrings(
    text: &str,
    family: Family,
) -> impl Iterator<Item = (TokenKind, &str)> {
    // Most languages that have no family of their own start a comment as Python does.
    let lexed_as = if family == Family::Plain {
        Family::Python
    } else {
        family
    };
    tokens::pieces(text, lexed_as)
        .filter(|(kind, _)| *kind != TokenKind::Comment)
        .filter(move |(_, token)| family != Family::Python || !is_docstring(token, text))
}

fn is_docstring(token: &str, text: &str) -> bool {
    let before = text[..tokens::span(token, text).start].trim_end_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with('\n');
    starts_line && tokens::is_triple_quoted(token)
}

#[test]
fn only_comments_and_spacing_are_left_out() {
    use Family::{C, Java, Plain, Python};
    let same = |family, one, other| minify(one, family) == minify(other, family);

    assert!(same(
        C,
        "#include <a>\nint a=1; // x",
        "# include<a>\n/* y */ int a = 1;"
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
    assert!(!same(Java, "int a;", "int b;"));
}
