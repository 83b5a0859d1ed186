//! Finds the hint that a failure's signs bear out.

use super::crash::compiled;
use crate::course::language::Language;
use crate::course::{Hint, Source};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message::Message;
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::TokenKind;
use crate::verdict::Verdict;
use crate::{message, text};

/// How much of an output or an answer is looked at.
const HEAD: u64 = 4096;

/// What is known of a failure.
pub struct Signs<'a> {
    pub verdict: Verdict,
    pub source: &'a str,
    /// The compiler's messages, or standard error.
    pub said: &'a str,
    pub has_exit_code: bool,
    /// The output and the answer, if they are compared as texts from their start.
    pub texts: Option<(&'a Blob, &'a Blob)>,
}

pub fn find(language: &Language, signs: &Signs) -> Option<Message> {
    let code = std::cell::LazyCell::new(|| {
        let pieces = tokens::pieces(signs.source, language.family);
        pieces
            .filter(|(kind, _)| *kind != TokenKind::Comment)
            .map(|(_, piece)| piece)
            .collect::<String>()
    });
    let head = |content: &Blob| {
        String::from_utf8_lossy(&content.head(HEAD).unwrap_or_default()).into_owned()
    };
    Hint::all_for(&language.name, signs.verdict).find_map(|hint| {
        let mut what = hint
            .said
            .as_ref()
            .map_or(Some(String::new()), |pattern| group(pattern, signs.said))?;
        if let Some(pattern) = &hint.printed {
            let (output, answer) = signs.texts?;
            let (output, answer) = (head(output), head(answer));
            // Where the answer starts with a label too, the output's may be just a wrong one.
            let is_extra =
                group(pattern, &answer).is_none() || output.trim_end().ends_with(answer.trim());
            what = group(pattern, &output)
                .filter(|what| is_extra && code.contains(what) && !answer.contains(what))?;
        }
        let is_in_code = |pattern: &String| group(pattern, &code).is_some();
        let agrees = hint.source.as_ref().is_none_or(is_in_code)
            && !hint.unless.as_ref().is_some_and(is_in_code)
            && (signs.has_exit_code || !hint.has_exit_code);
        message::hint(&hint.reason, &text::clip(&what, 1, 200)).filter(|_| agrees)
    })
}

/// Returns the first group of a pattern's match, which is empty if it has none.
fn group(pattern: &str, text: &str) -> Option<String> {
    Some(
        compiled(pattern)?
            .captures(text)?
            .get(1)
            .map_or("", |group| group.as_str())
            .to_owned(),
    )
}

/// Returns a note for a failing source that is not UTF-8, and whose code does not read as Korean either.
pub fn on_encoding(content: &Blob, language: &Language) -> Option<Message> {
    let bytes = content.read().ok()?;
    if text::states_its_encoding(&bytes) {
        return None;
    }
    let source = text::decode(&bytes);
    let is_garbled = |piece: &str| {
        let mut pairs = piece.chars().zip(piece.chars().skip(1).chain([' ']));
        pairs.any(|(c, next)| !c.is_ascii() && (!text::is_hangul(c) || next.is_ascii_lowercase()))
    };
    let mut pieces = tokens::pieces(&source, language.family);
    pieces
        .any(|(kind, piece)| kind != TokenKind::Comment && is_garbled(piece))
        .then(message::source_read_as_cp949)
}

pub fn on_compile_error(source: &Source, language: &Language, messages: &str) -> Option<Message> {
    let text = text_file::read(source.content()).unwrap_or_default();
    let signs = Signs {
        verdict: Verdict::Ce,
        source: &text,
        said: messages,
        has_exit_code: false,
        texts: None,
    };
    find(language, &signs).or_else(|| on_encoding(source.content(), language))
}
