//! Turns a paste into plain lines, whether it is text, Markdown, HTML or a comment in a program.

use super::fences::FENCE;
use super::headings::Topic;
use super::line::Line;
use super::{fences, headings, html, line};
use crate::text::names;

const UNUSUAL_SPACES: [char; 2] = ['\u{a0}', '\u{2005}'];
const INVISIBLE_CHARACTERS: [char; 2] = ['\u{200b}', '\u{feff}'];

/// The marks that may start every line of a quotation or a comment.
const LINE_MARKS: [&str; 3] = [">", " *", "//"];

struct BlockComment {
    open: &'static str,
    close: &'static str,
}

const BLOCK_COMMENTS: [BlockComment; 3] = [
    BlockComment {
        open: "/*",
        close: "*/",
    },
    BlockComment {
        open: "'''",
        close: "'''",
    },
    BlockComment {
        open: "\"\"\"",
        close: "\"\"\"",
    },
];

pub fn of(paste: &str) -> Vec<Line> {
    let paste = with_plain_characters(paste);

    // A program may have its whole statement in a comment.
    let statement = BLOCK_COMMENTS
        .iter()
        .find_map(|comment| comment.with_samples_in(&paste))
        .unwrap_or(without_front_matter(&paste));
    let mut lines = fences::split(&without_line_marks(statement));

    let is_html = |line: &Line| !line.is_code && html::is_html(&line.text);
    if lines.iter().any(is_html) {
        lines = fences::split(&without_html(&lines));
    }

    if is_double_spaced(&lines) {
        lines.retain(|line| !line.is_blank());
    }
    lines
}

fn with_plain_characters(text: &str) -> String {
    names::nfc(text)
        .replace(UNUSUAL_SPACES, " ")
        .replace(INVISIBLE_CHARACTERS, "")
}

/// Takes off the settings that a site generator keeps between two rules at the top of a page.
fn without_front_matter(text: &str) -> &str {
    let parts = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"));
    match parts {
        Some((settings, page)) if !has_samples(settings) => page,
        _ => text,
    }
}

impl BlockComment {
    /// Returns the first comment of this kind, if it starts a line and holds the first samples.
    fn with_samples_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (before, rest) = text.split_once(self.open)?;
        let (comment, _) = rest.split_once(self.close)?;

        let start_of_line = before.rsplit('\n').next().unwrap_or_default();
        let starts_line = start_of_line.trim().is_empty();
        if starts_line && has_samples(comment) && !has_samples(before) {
            Some(comment)
        } else {
            None
        }
    }
}

fn has_samples(text: &str) -> bool {
    text.lines().any(is_sample_output_heading)
}

fn is_sample_output_heading(line: &str) -> bool {
    headings::topic_of(line) == Some(Topic::SampleOutput)
}

/// Takes the mark of a quotation or a comment off each line, if the samples have such a mark.
fn without_line_marks(text: &str) -> String {
    let Some(mark) = LINE_MARKS
        .into_iter()
        .find(|mark| marks_samples(mark, text))
    else {
        return text.to_owned();
    };

    let mut lines = Vec::new();
    for line in text.lines() {
        match line.strip_prefix(mark) {
            Some(rest) => lines.push(rest.strip_prefix(' ').unwrap_or(rest)),
            None => lines.push(line),
        }
    }
    lines.join("\n")
}

fn marks_samples(mark: &str, text: &str) -> bool {
    text.lines()
        .filter_map(|line| line.strip_prefix(mark))
        .any(is_sample_output_heading)
}

/// Turns the HTML among the lines into text. Fenced blocks stay as they are.
fn without_html(lines: &[Line]) -> String {
    let mut text = String::new();
    for block in lines.chunk_by(|a, b| a.is_code == b.is_code) {
        let content = line::join(block);
        if block[0].is_code {
            text += &format!("\n{FENCE}\n{content}\n{FENCE}\n");
        } else {
            // An entity such as `&nbsp;` becomes a character only here.
            text += &with_plain_characters(&html::to_text(&content));
        }
    }
    text
}

/// Returns whether an empty line follows every line from the first sample on. Some editors do that
/// to whatever is pasted into them.
fn is_double_spaced(lines: &[Line]) -> bool {
    if lines.iter().any(|line| line.is_code) {
        return false;
    }

    let first_sample = lines
        .iter()
        .position(|line| line.topic() == Some(Topic::SampleInput))
        .unwrap_or(0);
    lines[first_sample..]
        .windows(2)
        .all(|pair| pair[0].is_blank() || pair[1].is_blank())
}
