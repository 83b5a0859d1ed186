//! The samples that were found in a paste, and which of its lines they came from.

use super::line::Line;
use crate::message::Message;

pub struct PastedSample {
    pub input: String,
    pub answer: String,
}

pub struct FoundSamples {
    pub samples: Vec<PastedSample>,
    /// For each line, whether it is part of a sample or of its heading.
    pub is_used: Vec<bool>,
    pub guesses: Vec<Message>,
}

impl FoundSamples {
    pub fn none_in(lines: &[Line]) -> Self {
        Self {
            samples: Vec::new(),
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
