//! Puts the first difference between an output and an answer into a reason.

use super::texts::Difference;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::gradebook::token_at;
use crate::message;
use crate::message::Message;
use crate::text::{is_hangul, is_space};

pub fn describe(difference: Difference, expected: &Blob, actual: &Blob) -> Result<Message> {
    let line = actual.window()?.count_newlines(0..difference.actual)? + 1;
    let is_over =
        |blob: &Blob, at| -> Result<bool> { Ok(blob.window()?.skip(at, is_space)? == blob.len()?) };
    let wanted = token_at(expected, difference.expected)?.unwrap_or_default();
    let given = token_at(actual, difference.actual)?.unwrap_or_default();
    // A token without a partner is pointed at from its start.
    let starts_token = |blob: &Blob, at: u64| -> Result<bool> {
        Ok(at == 0 || blob.window()?.byte(at - 1)?.is_some_and(is_space))
    };
    Ok(if difference.only_spacing {
        message::wrong_spacing(line)
    } else if is_over(actual, 0)? {
        message::no_output(wanted)
    } else if is_over(actual, difference.actual)? && starts_token(expected, difference.expected)? {
        message::output_ends_early(wanted)
    } else if is_over(expected, difference.expected)? && starts_token(actual, difference.actual)? {
        message::extra_output(line, given)
    } else if wanted.contains(char::REPLACEMENT_CHARACTER) && !is_utf8(expected)? {
        message::answer_not_utf8(message::wrong_token(line, wanted, given))
    } else {
        with_code_points(message::wrong_token(line, &wanted, &given), &wanted, &given)
    })
}

fn is_utf8(content: &Blob) -> Result<bool> {
    Ok(str::from_utf8(&content.head(1 << 20)?)
        .err()
        .is_none_or(|error| error.error_len().is_none()))
}

/// Adds the code points of the first characters that differ, unless anybody can tell those apart.
pub fn with_code_points(why: Message, wanted: &str, given: &str) -> Message {
    let padded = |text: &str| text.chars().map(Some).chain([None]).collect::<Vec<_>>();
    let Some((one, other)) = padded(wanted)
        .into_iter()
        .zip(padded(given))
        .find(|(one, other)| one != other)
    else {
        return why;
    };
    let is_plain = |c: Option<char>| c.is_none_or(|c| c.is_ascii() || is_hangul(c) || c == '…');
    let shown =
        |c: Option<char>| c.map_or_else(|| "∅".to_owned(), |c| format!("U+{:04X}", u32::from(c)));
    if is_plain(one) && is_plain(other) {
        why
    } else {
        message::characters_differ(why, shown(one), shown(other))
    }
}
