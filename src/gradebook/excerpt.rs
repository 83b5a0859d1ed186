//! A bounded piece of a text of any size.

use serde::{Deserialize, Serialize};

use crate::error::IoResult;
use crate::files::blob::{Blob, Window};
use crate::text::{clip, is_space, one_line};

const LINES: usize = 60;
const LINES_BEFORE: usize = 20;
const WIDTH: u64 = 200;
/// How much of a long line is kept before the place of interest.
const LEAD: u64 = 24;

/// A bounded piece of a text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Excerpt {
    /// Whole lines; one that is too long has `…` where it was cut.
    pub text: String,
    /// The number of the first line of `text`, from 1.
    pub first_line: u64,
    /// The size of the whole, in bytes.
    pub size: u64,
    /// Whether `text` is all of it.
    pub complete: bool,
    /// Where the first difference is: a line's number, and a character of that line of `text` from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<(u64, usize)>,
}

impl Excerpt {
    /// Returns whether more lines may follow in the whole.
    pub fn may_go_on(&self) -> bool {
        !self.complete && self.text.matches('\n').count() >= LINES
    }

    /// Returns the lines around the byte at `offset`, or the first ones.
    pub fn of(blob: &Blob, offset: Option<u64>) -> IoResult<Self> {
        let mut bytes = blob.window()?;
        let not_break = |byte| byte != b'\n';
        let mut at = bytes.skip_back(offset.unwrap_or(0), 0, not_break)?;
        for _ in 0..LINES_BEFORE {
            at = bytes.skip_back(at.saturating_sub(1), 0, not_break)?;
        }
        let first_line = bytes.count_newlines(0..at)? + 1;
        let mut excerpt = Self {
            first_line,
            size: bytes.len(),
            complete: at == 0,
            ..Self::default()
        };
        for line in (first_line..).take(LINES) {
            let end = bytes.skip(at, not_break)?;
            let marked = offset.filter(|offset| (at..=end).contains(offset));
            let from = marked
                .filter(|offset| end - at > WIDTH && offset - at > LEAD)
                .map_or(at, |offset| offset - LEAD);
            let from = if from > at {
                character_start(&mut bytes, from)?
            } else {
                at
            };
            let to = if end - from > WIDTH {
                character_start(&mut bytes, from + WIDTH)?
            } else {
                end
            };
            if let Some(offset) = marked {
                let length = character_start(&mut bytes, offset)?.saturating_sub(from);
                let before = String::from_utf8_lossy(&bytes.slice(from, length)?)
                    .chars()
                    .count();
                excerpt.mark = Some((line, before + usize::from(from > at)));
            }
            let ellipsis = |cut| if cut { "…" } else { "" };
            let text = bytes.slice(from, to - from)?;
            excerpt.text += &[
                ellipsis(from > at),
                &String::from_utf8_lossy(&text),
                ellipsis(to < end),
            ]
            .concat();
            excerpt.complete &= from == at && to == end;
            if end == bytes.len() {
                return Ok(excerpt);
            }
            excerpt.text.push('\n');
            at = end + 1;
        }
        excerpt.complete &= at == bytes.len();
        Ok(excerpt)
    }
}

fn character_start(bytes: &mut Window, offset: u64) -> IoResult<u64> {
    let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
    if !bytes.byte(offset)?.is_some_and(is_continuation) {
        return Ok(offset);
    }
    Ok(bytes
        .skip_back(offset, offset.saturating_sub(2), is_continuation)?
        .saturating_sub(1))
}

/// Returns the token that `offset` is in or just after, shortened, if there is one.
pub fn token_at(blob: &Blob, offset: u64) -> IoResult<Option<String>> {
    let mut bytes = blob.window()?;
    let start = bytes.skip_back(offset, offset.saturating_sub(LEAD), |byte| !is_space(byte))?;
    let around = bytes.slice(start, 2 * LEAD)?;
    let token = around
        .split(|&byte| is_space(byte))
        .next()
        .unwrap_or_default();
    let cut_before = start > 0 && bytes.byte(start - 1)?.is_some_and(|byte| !is_space(byte));
    let ellipsis = |cut| if cut { "…" } else { "" };
    let text = [
        ellipsis(cut_before),
        &String::from_utf8_lossy(token),
        ellipsis(token.len() as u64 == 2 * LEAD),
    ]
    .concat();
    Ok(Some(clip(&one_line(&text), 1, 2 * LEAD as usize + 2)).filter(|text| !text.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(text: &str, offset: Option<usize>) -> Excerpt {
        Excerpt::of(&text.to_owned().into(), offset.map(|offset| offset as u64)).unwrap()
    }

    #[test]
    fn a_short_text_is_whole_and_its_mark_counts_characters() {
        for (text, offset, mark) in [
            ("", None, None),
            ("a\nb", Some(2), Some((2, 0))),
            ("가 나\n", Some(4), Some((1, 2))),
            ("a\n", Some(2), Some((2, 0))),
        ] {
            let expected = Excerpt {
                text: text.to_owned(),
                first_line: 1,
                size: text.len() as u64,
                complete: true,
                mark,
            };
            assert_eq!(excerpt(text, offset), expected);
        }
    }

    #[test]
    fn a_long_text_is_cut_around_the_mark() {
        let numbers: String = (1..=500).map(|number| format!("{number}\n")).collect();
        let cut = excerpt(&numbers, numbers.find("300"));
        assert_eq!(
            (cut.first_line, cut.mark, cut.complete),
            (280, Some((300, 0)), false)
        );
        assert_eq!(
            cut.text.lines().collect::<Vec<_>>(),
            Vec::from_iter((280..340).map(|number| number.to_string()))
        );

        let line = "가".repeat(300) + "X" + &"나".repeat(300);
        let cut = excerpt(&line, line.find('X'));
        assert_eq!(cut.text.chars().nth(cut.mark.unwrap().1), Some('X'));
        assert!(
            cut.text.starts_with("…가") && cut.text.ends_with("나…") && !cut.complete,
            "{}",
            cut.text
        );
    }
}
