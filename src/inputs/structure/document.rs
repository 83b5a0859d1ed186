//! Holds an input as lines of tokens, which can be edited and written back.

use std::borrow::Cow;

/// A longer token cannot be a 64-bit integer.
const MAX_INTEGER_LENGTH: usize = 20;

/// Where a token is. Both indexes count from 0, and positions sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokenPosition {
    pub line: usize,
    pub token: usize,
}

impl TokenPosition {
    pub const FIRST: Self = Self::new(0, 0);

    pub const fn new(line: usize, token: usize) -> Self {
        Self { line, token }
    }
}

#[derive(Clone)]
pub struct Document<'a> {
    /// Each line is split at single spaces, so that writing it back gives the same bytes.
    pub lines: Vec<Vec<Cow<'a, str>>>,
    ends_with_newline: bool,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Self {
        let lines = text
            .split_terminator('\n')
            .map(|line| line.split(' ').map(Cow::Borrowed).collect())
            .collect();
        Self {
            lines,
            ends_with_newline: text.ends_with('\n'),
        }
    }

    pub fn text(&self) -> String {
        let lines: Vec<String> = self.lines.iter().map(|line| line.join(" ")).collect();
        let mut text = lines.join("\n");
        if self.ends_with_newline && !lines.is_empty() {
            text.push('\n');
        }
        text
    }

    /// Returns the position of every token, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = TokenPosition> + use<'_, 'a> {
        self.lines.iter().enumerate().flat_map(|(line, tokens)| {
            (0..tokens.len()).map(move |token| TokenPosition::new(line, token))
        })
    }

    pub fn token(&self, position: TokenPosition) -> &str {
        &self.lines[position.line][position.token]
    }

    /// Returns a token as an integer, if it is written as one. `007` is only a string of digits.
    pub fn integer(&self, position: TokenPosition) -> Option<i128> {
        let text = self.lines.get(position.line)?.get(position.token)?;
        let number: i128 = text.parse().ok()?;
        if text.len() > MAX_INTEGER_LENGTH || number.to_string() != **text {
            return None;
        }
        Some(number)
    }

    /// Returns a token as a number, if it is small enough to count or index parts of the input.
    pub fn count(&self, position: TokenPosition) -> Option<usize> {
        let number = u32::try_from(self.integer(position)?).ok()?;
        Some(number as usize)
    }

    pub fn set(&mut self, position: TokenPosition, value: impl ToString) {
        self.lines[position.line][position.token] = value.to_string().into();
    }

    pub fn lower_count(&mut self, position: TokenPosition, amount: usize) {
        if let Some(count) = self.count(position) {
            self.set(position, count.saturating_sub(amount));
        }
    }
}
