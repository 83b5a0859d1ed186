//! The samples that were found in a paste, and which of its lines they came from.

use super::line::Line;
use crate::message::Message;

pub struct StatedSample {
    pub input: String,
    pub answer: String,
}

impl StatedSample {
    /// Returns the sample of a function, from its arguments and its value as JSON.
    pub fn of_call(arguments: &[String], answer: &str) -> Self {
        Self {
            input: arguments.iter().map(|value| format!("{value}\n")).collect(),
            answer: format!("{answer}\n"),
        }
    }
}

pub struct FoundSamples {
    pub samples: Vec<StatedSample>,
    /// The names of the parameters, if the samples are a function's. It may name none.
    pub parameters: Option<Vec<String>>,
    /// Whether they come from a table without any quotation mark, where `11` may be a string.
    pub lacks_quotes: bool,
    /// For each line, whether it is part of a sample or of its heading.
    pub is_used: Vec<bool>,
    pub guesses: Vec<Message>,
}

impl FoundSamples {
    pub fn none_in(lines: &[Line]) -> Self {
        Self {
            samples: Vec::new(),
            parameters: None,
            lacks_quotes: false,
            is_used: vec![false; lines.len()],
            guesses: Vec::new(),
        }
    }

    /// Returns the number by which messages call the sample that is being read.
    pub fn next_number(&self) -> usize {
        self.samples.len() + 1
    }

    /// Returns the lines from the index `start` on that belong to no sample.
    pub fn other_lines<'a>(&self, lines: &'a [Line], start: usize) -> Vec<&'a Line> {
        (start..lines.len())
            .filter(|&index| !self.is_used[index])
            .map(|index| &lines[index])
            .collect()
    }
}

/// Returns a text as a test's file holds it: with no empty lines around it, and with a final line
/// break unless it is empty.
pub fn as_test_file(text: &str) -> String {
    let text = text.trim_end().trim_start_matches('\n');
    if text.is_empty() {
        String::new()
    } else {
        format!("{text}\n")
    }
}
