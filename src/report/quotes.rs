//! Quotes the evidence for a failure in short pieces of plain text.

use super::phrases;
use super::translate::{Translate, tr};
use crate::gradebook::{Excerpt, Failure, SubmissionResult};
use crate::text::{clip, printable};
use crate::verdict::Verdict;

const MAX_LINES: usize = 20;
const MAX_WIDTH: usize = 240;

/// A piece of text with a title. The text is short and printable.
pub struct Quote {
    pub title: String,
    pub text: String,
}

impl Quote {
    fn new(title: String, text: &str) -> Self {
        Self {
            title,
            text: printable(&clip(text, MAX_LINES, MAX_WIDTH)),
        }
    }

    /// Quotes the lines around the first difference, or else the first lines.
    fn of_excerpt(mut title: String, excerpt: &Excerpt) -> Self {
        let lines: Vec<_> = excerpt.text.lines().collect();
        let start = first_shown_line(excerpt.marked_index().unwrap_or(0), lines.len(), MAX_LINES);

        let quoted_part = Excerpt {
            first_line: excerpt.first_line.saturating_add(start as u64),
            complete: excerpt.complete && lines.len() <= MAX_LINES,
            size: excerpt.size,
            ..Excerpt::default()
        };
        if let Some(extent) = phrases::extent(&quoted_part) {
            title += &format!(" ({extent})");
        }
        Self::new(title, &lines[start..].join("\n"))
    }
}

/// Returns where to start showing `max_lines` out of `line_count` lines, so that the line at
/// `marked` is in the middle if it can be.
pub fn first_shown_line(marked: usize, line_count: usize, max_lines: usize) -> usize {
    let centred = marked.saturating_sub(max_lines / 2);
    centred.min(line_count.saturating_sub(max_lines))
}

/// Quotes the compiler's messages, or the smallest failing test.
pub fn evidence(result: &SubmissionResult) -> Vec<Quote> {
    let mut quotes = Vec::new();
    if let Some(output) = &result.compiler_output {
        quotes.push(Quote::new(tr!("compiler", "컴파일러"), output));
    }
    if let Some(failure) = &result.failure {
        let title = phrases::failing_test_title(failure);
        quotes.push(Quote::new(title, &failure.why.translate()));
        if failure.verdict != Verdict::Je {
            quotes.extend(test_data(failure));
        }
    }
    quotes
}

fn test_data(failure: &Failure) -> Vec<Quote> {
    let mut quotes = Vec::new();
    if let Some(arguments) = phrases::arguments(failure) {
        quotes.push(Quote::new(phrases::arguments_title(), &arguments));
    }
    for file in &failure.files {
        quotes.push(Quote::of_excerpt(phrases::file_title(file), &file.content));
    }
    let input_title = phrases::with_description(tr!("input", "입력"), failure);
    quotes.push(Quote::of_excerpt(input_title, &failure.input));

    if failure.conversation.is_none() {
        quotes.push(Quote::of_excerpt(
            tr!("expected", "정답"),
            &failure.expected,
        ));
        quotes.push(Quote::of_excerpt(tr!("actual", "출력"), &failure.actual));
    }
    // One line is left for the ellipsis before a conversation that is cut.
    if let Some(conversation) = phrases::conversation(failure, MAX_LINES - 1) {
        quotes.push(Quote::new(phrases::conversation_title(), &conversation));
    }

    if !failure.stderr.trim().is_empty() {
        quotes.push(Quote::new(
            tr!("standard error", "표준 에러"),
            &failure.stderr,
        ));
    }
    if let Some(explanation) = phrases::explanation(failure) {
        quotes.push(Quote::new(tr!("why", "설명"), &explanation));
    }
    quotes
}

/// Returns all that is known about a result, as plain printable text.
pub fn plain_text(result: &SubmissionResult) -> String {
    let mut lines = vec![phrases::outcome(result)];
    let why = result.why.translate();
    if !why.is_empty() {
        lines.push(why);
    }
    lines.extend(phrases::remarks(result));

    for quote in evidence(result) {
        lines.push(quote.title);
        lines.extend(quote.text.lines().map(|line| format!("  | {line}")));
    }
    printable(&lines.join("\n"))
}
