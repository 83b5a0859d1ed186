//! Finds the row of `course/hints.toml` that matches a failure.

use std::cell::LazyCell;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::crash::regex;
use crate::course::language::Language;
use crate::course::{Hint, Source};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message::{self, Message};
use crate::source::syntax::tokens::{self, TokenKind};
use crate::text;
use crate::verdict::Verdict;

/// How many bytes of an output or an answer are looked at.
const HEAD_SIZE: u64 = 4096;

/// What is known of a failure.
pub struct FailureFacts<'a> {
    pub verdict: Verdict,
    pub source: &'a str,
    /// The compiler's output, or the program's standard error.
    pub stderr: &'a str,
    pub has_exit_code: bool,
    /// The output and the answer, if they are compared as texts from their start.
    pub texts: Option<(&'a Blob, &'a Blob)>,
}

/// Returns the first hint whose conditions all hold.
pub fn find(language: &Language, facts: &FailureFacts) -> Option<Message> {
    let code = LazyCell::new(|| without_comments(facts.source, language));
    let is_in_code = |pattern: &String| first_group(pattern, &code).is_some();
    Hint::all_for(&language.name, facts.verdict).find_map(|hint| {
        let mut quoted = String::new();
        if let Some(pattern) = &hint.said {
            quoted = first_group(pattern, facts.stderr)?;
        }
        if let Some(pattern) = &hint.printed {
            let (output, answer) = facts.texts?;
            quoted = extra_output(pattern, output, answer).filter(|text| code.contains(text))?;
        }
        let applies = hint.source.as_ref().is_none_or(is_in_code)
            && !hint.unless.as_ref().is_some_and(is_in_code)
            && (facts.has_exit_code || !hint.has_exit_code);
        if !applies {
            return None;
        }
        message::hint(&hint.reason, &text::clip(&quoted, 1, 200))
    })
}

fn without_comments(source: &str, language: &Language) -> String {
    tokens::pieces(source, language.family)
        .filter(|(kind, _)| *kind != TokenKind::Comment)
        .map(|(_, piece)| piece)
        .collect()
}

/// Returns the text that `pattern` finds in the output and the answer lacks, such as a prompt.
fn extra_output(pattern: &str, output: &Blob, answer: &Blob) -> Option<String> {
    let head = |content: &Blob| {
        String::from_utf8_lossy(&content.head(HEAD_SIZE).unwrap_or_default()).into_owned()
    };
    let output = head(output);
    let answer = head(answer);
    // If the answer starts with a label too, the output's label may just be the wrong one.
    let answer_has_label = first_group(pattern, &answer).is_some();
    if answer_has_label && !output.trim_end().ends_with(answer.trim()) {
        return None;
    }
    first_group(pattern, &output).filter(|text| !answer.contains(text))
}

/// Returns the first group of a pattern's match, or an empty text for a match without one.
fn first_group(pattern: &str, text: &str) -> Option<String> {
    let found = regex(pattern)?.captures(text)?;
    Some(found.get(1).map_or("", |group| group.as_str()).to_owned())
}

/// Returns a note for a failing source whose encoding had to be guessed, unless its code reads as
/// Korean.
pub fn on_encoding(content: &Blob, language: &Language) -> Option<Message> {
    let bytes = content.read().ok()?;
    let encoding = text::encoding_of(&bytes);
    if [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
        return None;
    }
    let source = text::decode(&bytes);
    let mut pieces = tokens::pieces(&source, language.family);
    pieces
        .any(|(kind, piece)| kind != TokenKind::Comment && is_garbled(piece))
        .then(|| message::source_encoding_guessed(encoding.name()))
}

fn is_garbled(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1).chain([' ']));
    pairs.any(|(c, next)| !c.is_ascii() && (!text::is_hangul(c) || next.is_ascii_lowercase()))
}

pub fn on_compile_error(source: &Source, language: &Language, output: &str) -> Option<Message> {
    let text = text_file::read(source.content()).unwrap_or_default();
    let facts = FailureFacts {
        verdict: Verdict::Ce,
        source: &text,
        stderr: output,
        has_exit_code: false,
        texts: None,
    };
    find(language, &facts).or_else(|| on_encoding(source.content(), language))
}
