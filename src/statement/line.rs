//! One line of a paste.

use super::headings;
use super::headings::Topic;

pub struct Line {
    pub text: String,
    /// Whether it is in a fenced block, where it is nothing but data.
    pub is_code: bool,
}

impl Line {
    pub fn prose(text: &str) -> Self {
        Self {
            text: text.trim_end().to_owned(),
            is_code: false,
        }
    }

    pub fn code(text: &str) -> Self {
        Self {
            text: text.trim_end().to_owned(),
            is_code: true,
        }
    }

    /// Returns what follows this line, if it is a heading.
    pub fn topic(&self) -> Option<Topic> {
        if self.is_code {
            return None;
        }
        headings::topic_of(&self.text)
    }

    pub fn is_blank(&self) -> bool {
        !self.is_code && self.text.is_empty()
    }
}

/// Returns the text of the lines, with a line break between each two.
pub fn join<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    let texts: Vec<&str> = lines.into_iter().map(|line| line.text.as_str()).collect();
    texts.join("\n")
}
