//! Makes plain lines of a paste, whether it is text, Markdown or HTML.

use super::headings::Topic;
use super::{headings, html};
use crate::text::names;

pub struct Line {
    pub text: String,
    /// Whether it is in a fenced block, where it is nothing but data.
    pub is_code: bool,
}

impl Line {
    pub fn topic(&self) -> Option<Topic> {
        headings::topic_of(&self.text).filter(|_| !self.is_code)
    }

    pub fn is_blank(&self) -> bool {
        !self.is_code && self.text.is_empty()
    }
}

pub fn of(paste: &str) -> Vec<Line> {
    let paste = names::nfc(paste)
        .replace(['\u{a0}', '\u{2005}'], " ")
        .replace(['\u{200b}', '\u{feff}'], "");
    let mut lines = fenced(&unquoted(uncommented(&paste)));
    let is_page = |line: &Line| !line.is_code && html::is_html(&line.text);
    if lines.iter().any(is_page) {
        let piece = |run: &[Line]| {
            let text = run
                .iter()
                .map(|line| line.text.as_str())
                .collect::<Vec<_>>()
                .join("\n");
            if run[0].is_code {
                format!("\n````\n{text}\n````\n")
            } else {
                html::to_text(&text)
            }
        };
        lines = fenced(
            &lines
                .chunk_by(|a, b| a.is_code == b.is_code)
                .map(piece)
                .collect::<String>(),
        );
    }
    // Some editors put an empty line after every line that is pasted into them.
    let samples = &lines[lines
        .iter()
        .position(|line| line.topic() == Some(Topic::SampleInput))
        .unwrap_or(0)..];
    let is_spaced = samples
        .windows(2)
        .all(|pair| pair[0].is_blank() || pair[1].is_blank());
    if is_spaced && lines.iter().all(|line| !line.is_code) {
        lines.retain(|line| !line.is_blank());
    }
    lines
}

/// Returns the comment that holds the samples, where the paste is a program with its statement in one.
fn uncommented(text: &str) -> &str {
    let has_samples = |inner: &&str| {
        inner
            .lines()
            .any(|line| headings::topic_of(line) == Some(Topic::SampleOutput))
    };
    let inside = |(open, close): &(&str, &str)| {
        let (before, rest) = text.split_once(open)?;
        let starts_line = before
            .rsplit('\n')
            .next()
            .is_some_and(|start| start.trim().is_empty());
        Some(rest.split_once(close)?.0)
            .filter(|inner| starts_line && has_samples(inner) && !has_samples(&before))
    };
    [("/*", "*/"), ("'''", "'''"), ("\"\"\"", "\"\"\"")]
        .iter()
        .find_map(inside)
        .unwrap_or(text)
}

/// Returns a text without the mark of a quotation or a comment at the start of each line, if its samples have one.
fn unquoted(text: &str) -> String {
    let is_used = |mark: &&str| {
        text.lines().any(|line| {
            line.strip_prefix(mark).and_then(headings::topic_of) == Some(Topic::SampleOutput)
        })
    };
    let Some(mark) = [">", " *", "//"].into_iter().find(is_used) else {
        return text.to_owned();
    };
    let bare = text.lines().map(|line| {
        line.strip_prefix(mark)
            .map_or(line, |it| it.strip_prefix(' ').unwrap_or(it))
    });
    bare.collect::<Vec<_>>().join("\n")
}

/// Returns the lines, with those between fences as code. Each fence leaves an empty line.
fn fenced(text: &str) -> Vec<Line> {
    let mut open: Option<(usize, &str)> = None;
    let mut lines = Vec::new();
    for line in text.lines() {
        let bare = line.trim_start();
        let fence = &bare[..bare.len() - bare.trim_start_matches('`').len()];
        let (text, is_code) = match open {
            Some((_, opening)) if fence.len() >= opening.len() && fence == bare.trim_end() => {
                // An empty block is still a block.
                let is_empty = lines.last().is_some_and(|last: &Line| !last.is_code);
                lines.extend(is_empty.then(|| Line {
                    text: String::new(),
                    is_code: true,
                }));
                open = None;
                ("", false)
            }
            Some((indent, _)) => (
                &line[indent.min(line.len() - line.trim_start_matches([' ', '\t']).len())..],
                true,
            ),
            None if fence.len() >= 3 && !bare[fence.len()..].contains('`') => {
                open = Some((line.len() - bare.len(), fence));
                ("", false)
            }
            None => (line, false),
        };
        lines.push(Line {
            text: text.trim_end().to_owned(),
            is_code,
        });
    }
    // A fence around the whole paste is no block in it.
    let is_heading = |line: &Line| headings::topic_of(&line.text).is_some();
    if !lines.iter().any(|line| line.topic().is_some()) && lines.iter().any(is_heading) {
        lines.iter_mut().for_each(|line| line.is_code = false);
    }
    lines
}
