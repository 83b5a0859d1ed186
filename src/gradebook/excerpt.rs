//! A bounded piece of a text of any size.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::IoResult;
use crate::files::blob::{Blob, Window};
use crate::text::{clip, is_space, one_line};

const MAX_LINES: usize = 60;

/// How many lines are kept before the marked one.
const LINES_BEFORE_MARK: usize = 20;

const MAX_LINE_BYTES: u64 = 200;

/// How much of a long line is kept before the mark.
const BYTES_BEFORE_MARK: u64 = 24;

const MAX_TOKEN_BYTES: u64 = 2 * BYTES_BEFORE_MARK;

/// A bounded piece of a text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Excerpt {
    /// Whole lines. One that is too long has `…` where it was cut.
    pub text: String,
    /// The number of the first line of `text`, from 1.
    pub first_line: u64,
    /// The size of the whole, in bytes.
    pub size: u64,
    /// Whether `text` is all of it.
    pub complete: bool,
    /// Where the first difference is: a line's number, and the index of a character in that line of
    /// `text`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<(u64, usize)>,
}

impl Excerpt {
    /// Returns whether more lines may follow in the whole text.
    pub fn may_have_more_lines(&self) -> bool {
        !self.complete && self.text.matches('\n').count() >= MAX_LINES
    }

    /// Returns the index of the marked line among the lines of `text`.
    pub fn marked_index(&self) -> Option<usize> {
        let (line, _) = self.mark?;
        Some(line.saturating_sub(self.first_line) as usize)
    }

    /// Returns the lines around the byte at `offset`, which is marked, or else the first lines.
    pub fn of(blob: &Blob, offset: Option<u64>) -> IoResult<Self> {
        let mut bytes = blob.window()?;
        let mut start = bytes.skip_back(offset.unwrap_or(0), 0, is_within_line)?;
        for _ in 0..LINES_BEFORE_MARK {
            start = bytes.skip_back(start.saturating_sub(1), 0, is_within_line)?;
        }

        let first_line = bytes.count_newlines(0..start)? + 1;
        let mut excerpt = Self {
            first_line,
            size: bytes.len(),
            complete: start == 0,
            ..Self::default()
        };
        for number in (first_line..).take(MAX_LINES) {
            let end = bytes.skip(start, is_within_line)?;
            let mark = offset.filter(|offset| (start..=end).contains(offset));
            excerpt.add_line(&mut bytes, number, start..end, mark)?;
            if end == bytes.len() {
                return Ok(excerpt);
            }
            excerpt.text.push('\n');
            start = end + 1;
        }
        excerpt.complete &= start == bytes.len();
        Ok(excerpt)
    }

    /// Adds the bytes in `line`, without a line break. A long line is cut so that `mark` shows.
    fn add_line(
        &mut self,
        bytes: &mut Window,
        number: u64,
        line: Range<u64>,
        mark: Option<u64>,
    ) -> IoResult<()> {
        let mut from = line.start;
        if let Some(mark) = mark
            && line.end - line.start > MAX_LINE_BYTES
            && mark - line.start > BYTES_BEFORE_MARK
        {
            from = character_start(bytes, mark - BYTES_BEFORE_MARK)?;
        }
        let mut to = line.end;
        if line.end - from > MAX_LINE_BYTES {
            to = character_start(bytes, from + MAX_LINE_BYTES)?;
        }

        let start_ellipsis = ellipsis_if(from > line.start);
        if let Some(mark) = mark {
            let length = character_start(bytes, mark)?.saturating_sub(from);
            let before_mark = bytes.slice(from, length)?;
            let column = start_ellipsis.chars().count()
                + String::from_utf8_lossy(&before_mark).chars().count();
            self.mark = Some((number, column));
        }

        self.text += start_ellipsis;
        self.text += &String::from_utf8_lossy(&bytes.slice(from, to - from)?);
        self.text += ellipsis_if(to < line.end);
        self.complete &= from == line.start && to == line.end;
        Ok(())
    }
}

fn is_within_line(byte: u8) -> bool {
    byte != b'\n'
}

fn ellipsis_if(is_cut: bool) -> &'static str {
    if is_cut { "…" } else { "" }
}

/// Returns where the UTF-8 character that holds the byte at `offset` starts.
fn character_start(bytes: &mut Window, offset: u64) -> IoResult<u64> {
    let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
    if !bytes.byte(offset)?.is_some_and(is_continuation) {
        return Ok(offset);
    }
    // A character has at most three continuation bytes.
    let first_continuation = bytes.skip_back(offset, offset.saturating_sub(2), is_continuation)?;
    Ok(first_continuation.saturating_sub(1))
}

/// Returns the token that `offset` is in or just after, shortened, if there is one.
pub fn token_at(blob: &Blob, offset: u64) -> IoResult<Option<String>> {
    let mut bytes = blob.window()?;
    let earliest = offset.saturating_sub(BYTES_BEFORE_MARK);
    let start = bytes.skip_back(offset, earliest, |byte| !is_space(byte))?;
    let rest = bytes.slice(start, MAX_TOKEN_BYTES)?;
    let token = rest
        .split(|&byte| is_space(byte))
        .next()
        .unwrap_or_default();

    let is_cut_at_start = start > 0 && bytes.byte(start - 1)?.is_some_and(|byte| !is_space(byte));
    let is_cut_at_end = token.len() as u64 == MAX_TOKEN_BYTES;
    let text = format!(
        "{}{}{}",
        ellipsis_if(is_cut_at_start),
        String::from_utf8_lossy(token),
        ellipsis_if(is_cut_at_end)
    );

    // Escapes may have made it longer. The two more characters are for the ellipses.
    let text = clip(
        &with_visible_spaces(&one_line(&text)),
        1,
        MAX_TOKEN_BYTES as usize + 2,
    );
    Ok((!text.is_empty()).then_some(text))
}

/// Spells out the spaces within a token, such as a no-break space, which would pass for its end.
fn with_visible_spaces(token: &str) -> String {
    let mut visible = String::new();
    for c in token.chars() {
        if c.is_whitespace() {
            visible.extend(c.escape_unicode());
        } else {
            visible.push(c);
        }
    }
    visible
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
        assert_eq!(cut.first_line, 280);
        assert_eq!(cut.mark, Some((300, 0)));
        assert!(!cut.complete);
        let expected: Vec<_> = (280..340).map(|number| number.to_string()).collect();
        assert_eq!(cut.text.lines().collect::<Vec<_>>(), expected);

        let line = "가".repeat(300) + "X" + &"나".repeat(300);
        let cut = excerpt(&line, line.find('X'));
        let (_, column) = cut.mark.unwrap();
        assert_eq!(cut.text.chars().nth(column), Some('X'));
        assert!(cut.text.starts_with("…가"), "{}", cut.text);
        assert!(cut.text.ends_with("나…"), "{}", cut.text);
        assert!(!cut.complete);
    }
}
