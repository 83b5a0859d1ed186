//! Describes the first difference between an output and an answer.

use super::texts::Difference;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::gradebook::token_at;
use crate::message::{self, Message};
use crate::text::units::MIB;
use crate::text::{is_hangul, is_space};

pub fn describe(difference: Difference, expected: &Blob, actual: &Blob) -> Result<Message> {
    let line = actual.window()?.count_newlines(0..difference.actual)? + 1;
    let expected_token = token_at(expected, difference.expected)?.unwrap_or_default();
    let actual_token = token_at(actual, difference.actual)?.unwrap_or_default();

    if difference.only_spacing {
        return Ok(message::wrong_spacing(line));
    }
    if is_blank_from(actual, 0)? {
        return Ok(message::no_output(expected_token));
    }
    // Where one text has a token too many, the difference is at the start of that token.
    if is_blank_from(actual, difference.actual)? && token_starts_at(expected, difference.expected)?
    {
        return Ok(message::output_ends_early(expected_token));
    }
    if is_blank_from(expected, difference.expected)? && token_starts_at(actual, difference.actual)?
    {
        return Ok(message::extra_output(line, actual_token));
    }

    let why = message::wrong_token(line, &expected_token, &actual_token);
    if expected_token.contains(char::REPLACEMENT_CHARACTER) && !starts_as_utf8(expected)? {
        return Ok(message::answer_not_utf8(why));
    }
    Ok(with_code_points(why, &expected_token, &actual_token))
}

fn is_blank_from(text: &Blob, offset: u64) -> Result<bool> {
    Ok(text.window()?.skip(offset, is_space)? == text.len()?)
}

fn token_starts_at(text: &Blob, offset: u64) -> Result<bool> {
    Ok(offset == 0 || text.window()?.byte(offset - 1)?.is_some_and(is_space))
}

fn starts_as_utf8(content: &Blob) -> Result<bool> {
    Ok(match str::from_utf8(&content.head(MIB)?) {
        Ok(_) => true,
        // The last character may merely be cut off.
        Err(error) => error.error_len().is_none(),
    })
}

/// Adds the code points of the first characters that differ, if those may look alike, as the Latin
/// and the Cyrillic `a` do.
pub fn with_code_points(why: Message, expected: &str, actual: &str) -> Message {
    let common = expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let expected = expected.chars().nth(common);
    let actual = actual.chars().nth(common);
    if is_easy_to_read(expected) && is_easy_to_read(actual) {
        return why;
    }
    message::characters_differ(why, code_point(expected), code_point(actual))
}

fn is_easy_to_read(character: Option<char>) -> bool {
    character.is_none_or(|c| c.is_ascii() || is_hangul(c) || c == '…')
}

fn code_point(character: Option<char>) -> String {
    match character {
        Some(character) => format!("U+{:04X}", u32::from(character)),
        None => "∅".to_owned(),
    }
}
