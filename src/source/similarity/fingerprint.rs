//! Tells whether two programs are the same but for their comments and spacing.

use crate::cache::Key;
use crate::course::language::Family;
use crate::course::{LARGEST_SOURCE, Source};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::TokenKind;

/// Returns a key that is equal for such programs, whatever their files are called.
pub fn fingerprint(source: &Source, family: Family) -> Key {
    let of_file = |content: &Blob| {
        let text = content
            .len()
            .is_ok_and(|size| size <= LARGEST_SOURCE)
            .then(|| text_file::read(content).ok())
            .flatten();
        match text.filter(|text| !text.contains('\0')) {
            Some(text) => Key::of(&essence(&text, family)).name(),
            None => Key::of_content(content).map(Key::name).unwrap_or_default(),
        }
    };
    let mut files: Vec<_> = source.folder.files.values().map(of_file).collect();
    files.sort();
    Key::of(&files)
}

/// Returns a source without its comments and its white space.
fn essence(text: &str, family: Family) -> String {
    let solid = |(kind, piece): (TokenKind, &'_ str)| {
        piece
            .chars()
            .filter(|c| kind == TokenKind::Literal || !c.is_whitespace())
            .collect::<String>()
    };
    without_comments(text, family).map(solid).collect()
}

/// Returns the pieces of a source, but for its comments and the literals that serve as such.
pub fn without_comments(text: &str, family: Family) -> impl Iterator<Item = (TokenKind, &str)> {
    // Most languages that have no family of their own start a comment as Python does.
    let lexed_as = if family == Family::Plain {
        Family::Python
    } else {
        family
    };
    let is_comment = move |kind, piece: &str| {
        let before = text[..tokens::span(piece, text).start].trim_end_matches([' ', '\t']);
        let is_docstring =
            || family == Family::Python && (before.is_empty() || before.ends_with('\n'));
        kind == TokenKind::Comment
            || ((piece.starts_with("'''") || piece.starts_with("\"\"\"")) && is_docstring())
    };
    tokens::pieces(text, lexed_as).filter(move |&(kind, piece)| !is_comment(kind, piece))
}

#[test]
fn only_comments_and_spacing_are_left_out() {
    for (family, one, other, is_same) in [
        (
            Family::C,
            "#include <a>\nint a=1; // x",
            "# include<a>\n/* y */ int a = 1;",
            true,
        ),
        (
            Family::Python,
            "\"\"\"By ant.\"\"\"\nprint(1)  # x",
            "print( 1 )",
            true,
        ),
        (
            Family::Plain,
            "#!/bin/sh\n# x\necho 1",
            "#!/bin/sh\necho  1\n",
            true,
        ),
        (
            Family::Python,
            "print(\"\"\"a\"\"\")",
            "print(\"\"\"b\"\"\")",
            false,
        ),
        (Family::Java, "f(\"a b\");", "f(\"ab\");", false),
        (Family::Java, "int a;", "int b;", false),
    ] {
        assert_eq!(
            essence(one, family) == essence(other, family),
            is_same,
            "{one}"
        );
    }
}
