//! Splits a text into lines, and marks those inside Markdown's fenced blocks as code.

use super::headings;
use super::line::Line;

/// The fence that we write. It is longer than the usual one, so a block may hold that.
pub const FENCE: &str = "````";

const MIN_FENCE_LENGTH: usize = 3;

/// The line that opened a block.
#[derive(Clone, Copy)]
struct OpeningFence {
    indent: usize,
    backticks: usize,
}

impl OpeningFence {
    fn parse(line: &str) -> Option<Self> {
        let unindented = line.trim_start();
        let label = unindented.trim_start_matches('`');
        let backticks = unindented.len() - label.len();
        if backticks < MIN_FENCE_LENGTH || label.contains('`') {
            return None;
        }
        Some(Self {
            indent: line.len() - unindented.len(),
            backticks,
        })
    }

    fn is_closed_by(self, line: &str) -> bool {
        let fence = line.trim();
        fence.len() >= self.backticks && fence.chars().all(|c| c == '`')
    }

    /// Takes up to the fence's own indentation off a line of its block.
    fn unindent(self, line: &str) -> &str {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        &line[indent.min(self.indent)..]
    }
}

/// Returns the lines of a text. Each fence leaves an empty line.
pub fn split(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut open_fence: Option<OpeningFence> = None;

    for line in text.lines() {
        match open_fence {
            Some(fence) if fence.is_closed_by(line) => {
                // An empty block is still a block.
                if lines.last().is_some_and(|last| !last.is_code) {
                    lines.push(Line::code(""));
                }
                lines.push(Line::prose(""));
                open_fence = None;
            }
            Some(fence) => lines.push(Line::code(fence.unindent(line))),
            None => {
                open_fence = OpeningFence::parse(line);
                let text = if open_fence.is_some() { "" } else { line };
                lines.push(Line::prose(text));
            }
        }
    }

    // A fence around the whole paste does not make it code.
    if has_headings_only_in_code(&lines) {
        for line in &mut lines {
            line.is_code = false;
        }
    }
    lines
}

fn has_headings_only_in_code(lines: &[Line]) -> bool {
    let looks_like_heading = |line: &Line| headings::topic_of(&line.text).is_some();
    lines.iter().all(|line| line.topic().is_none()) && lines.iter().any(looks_like_heading)
}
