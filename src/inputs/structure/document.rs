//! An input as lines of tokens, which can be edited and written back.

use std::borrow::Cow;

/// A line, and a token in it.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Document<'a> {
    /// Split at single spaces, so that writing it back gives the same bytes.
    pub lines: Vec<Vec<Cow<'a, str>>>,
    ends_line: bool,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Self {
        let lines = text
            .split_terminator('\n')
            .map(|line| line.split(' ').map(Cow::Borrowed).collect());
        Self {
            lines: lines.collect(),
            ends_line: text.ends_with('\n'),
        }
    }

    pub fn text(&self) -> String {
        let lines: Vec<String> = self.lines.iter().map(|line| line.join(" ")).collect();
        lines.join("\n")
            + if self.ends_line && !lines.is_empty() {
                "\n"
            } else {
                ""
            }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<'_, 'a> {
        self.lines
            .iter()
            .enumerate()
            .flat_map(|(line, tokens)| (0..tokens.len()).map(move |token| (line, token)))
    }

    /// Returns the token as an integer, if it is written as one: `007` is a string of digits.
    pub fn integer(&self, (line, token): Place) -> Option<i128> {
        let text = self.lines.get(line)?.get(token)?;
        text.parse()
            .ok()
            .filter(|number: &i128| text.len() <= 20 && number.to_string() == **text)
    }

    /// Returns the token as something that could count or number the input's own parts.
    pub fn count(&self, place: Place) -> Option<usize> {
        self.integer(place)
            .and_then(|number| u32::try_from(number).ok())
            .map(|number| number as usize)
    }

    pub fn set(&mut self, (line, token): Place, value: impl ToString) {
        self.lines[line][token] = value.to_string().into();
    }

    /// Lowers a count by `by`.
    pub fn lower(&mut self, place: Place, by: usize) {
        if let Some(count) = self.count(place) {
            self.set(place, count.saturating_sub(by));
        }
    }
}

/// Removes the marked items from a list in which they start at `start` and are `width` long each.
pub fn remove<T>(list: &mut Vec<T>, start: usize, width: usize, gone: &[bool]) {
    let mut index = 0;
    list.retain(|_| {
        index += 1;
        index <= start || gone.get((index - 1 - start) / width) != Some(&true)
    });
}

pub fn marked(gone: &[bool]) -> usize {
    gone.iter().filter(|&&gone| gone).count()
}

/// Returns the items without repeats, in the same order.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
