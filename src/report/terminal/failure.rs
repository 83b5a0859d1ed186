//! Shows one failing submission: a strip of its tests, and the smallest test that it fails.

use super::style::{BOLD, Cell, Columns, DIM, PLAIN, paint};
use super::{excerpt, style};
use crate::gradebook::{Excerpt, Failure, GroupResult, SubmissionResult, TestSummary};
use crate::message::Message;
use crate::report::phrases;
use crate::report::translate::{Translate, locale, tr};
use crate::text::{clip, colour_runs, one_line, printable};
use crate::verdict::Verdict;

const MAX_INPUT_LINES: usize = 16;
const MAX_OUTPUT_LINES: usize = 8;
const MAX_COMPILER_LINES: usize = 12;
const MAX_STRIP_LINES: usize = 4;

const MAX_ARGUMENT_LINES: usize = 4;
const MAX_ARGUMENT_WIDTH: usize = 400;

const MAX_EXPLANATION_LINES: usize = 36;
/// This is generous, since colour codes count towards it.
const MAX_EXPLANATION_WIDTH: usize = 2000;

/// The columns that a quoted line's number and bar take.
const QUOTE_MARGIN: usize = 12;

/// The columns that a strip's indent and brackets take.
const STRIP_MARGIN: usize = 4;

pub fn block(result: &SubmissionResult, width: usize) -> String {
    let mut text = heading(result.verdict, &result.path);
    if !result.tests.is_empty() {
        text += &format!(", {}", phrases::tests_passed(result));
    }
    text.push('\n');
    text += &test_strip(&result.tests, width);
    text += &group_table(&result.groups);

    let why_line = format!("  {}\n", one_line(&result.why.translate()));
    if let Some(output) = &result.compiler_output {
        text += &quoted(&clip(output, MAX_COMPILER_LINES, width - QUOTE_MARGIN));
    } else if let Some(failure) = &result.failure {
        if failure.verdict != result.verdict {
            text += &why_line;
        }
        text += &format!("  {}\n", one_line(&phrases::failing_test_title(failure)));
        text += &format!("  {}\n", one_line(&failure.why.translate()));
        text += &evidence(failure, width, MAX_INPUT_LINES);
        text += &explanation(failure, MAX_EXPLANATION_LINES);
    } else {
        text += &why_line;
    }

    text + &notes(&result.notes)
}

/// Returns a text such as `WA a.py: Wrong answer`, without a line break.
pub fn heading(verdict: Verdict, path: &str) -> String {
    let code = style::paint_verdict(verdict);
    let path = paint(BOLD, &one_line(path));
    format!("{code} {path}: {}", verdict.translate())
}

/// Returns an indented line for each note.
pub fn notes(notes: &[Message]) -> String {
    let mut text = String::new();
    for note in notes {
        text += &format!(
            "  {}{}\n",
            phrases::note_label(),
            one_line(&note.translate())
        );
    }
    text
}

/// Returns a line for each group that can earn points.
fn group_table(groups: &[GroupResult]) -> String {
    let mut rows = Vec::new();
    for group in groups {
        let points = match group.max_points {
            Some(0.0) => continue,
            Some(max_points) => format!("{}/{max_points}", group.points),
            None => group.points.to_string(),
        };
        rows.push(vec![
            Cell::new(PLAIN, format!("  {}", group.name)),
            Cell::new(style::of_verdict(group.verdict), group.verdict.code()),
            Cell::new(PLAIN, points),
        ]);
    }
    Columns::new(rows).draw()
}

/// Returns one character for each test, as in `[··W·T]`.
fn test_strip(tests: &[TestSummary], width: usize) -> String {
    let mut lines: Vec<_> = tests.chunks(width - STRIP_MARGIN).collect();
    let is_cut = lines.len() > MAX_STRIP_LINES;
    if is_cut {
        // Of a very long strip, only the lines with failures are worth their room.
        lines.retain(|line| line.iter().any(|test| test.verdict.is_failure()));
        lines.truncate(MAX_STRIP_LINES);
    }

    let mut text = String::new();
    for line in lines {
        text += "  [";
        for run in line.chunk_by(|a, b| a.verdict == b.verdict) {
            let verdict = run[0].verdict;
            text += &paint(
                style::of_verdict(verdict),
                &symbol(verdict).repeat(run.len()),
            );
        }
        text += "]\n";
    }
    if is_cut {
        text += "  …\n";
    }
    text
}

fn symbol(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ac => "·",
        Verdict::Skip => "-",
        _ => &verdict.code()[..1],
    }
}

/// Returns the input, the expected and the actual output, and the program's standard error.
pub fn evidence(failure: &Failure, width: usize, max_input_lines: usize) -> String {
    if failure.verdict == Verdict::Je {
        return String::new();
    }
    let width = width - QUOTE_MARGIN;
    let show_output =
        |title: String, content: &Excerpt| excerpt::draw(&title, content, MAX_OUTPUT_LINES, width);
    let has_content = |content: &Excerpt| content.size > 0 || content.mark.is_some();

    let mut text = String::new();
    if let Some(arguments) = phrases::arguments(failure) {
        text += &title_line(&phrases::arguments_title());
        text += &quoted(&clip(&arguments, MAX_ARGUMENT_LINES, MAX_ARGUMENT_WIDTH));
    }
    for file in &failure.files {
        text += &show_output(phrases::file_title(file), &file.content);
    }
    let input_title = phrases::with_description(tr!("input", "입력"), failure);
    text += &excerpt::draw(&input_title, &failure.input, max_input_lines, width);

    // An interactive problem has neither an answer nor an output to show.
    if has_content(&failure.expected) && failure.conversation.is_none() {
        text += &show_output(tr!("expected", "정답"), &failure.expected);
    }
    if has_content(&failure.actual) {
        text += &show_output(tr!("actual", "출력"), &failure.actual);
    }
    if let Some(conversation) = phrases::conversation(failure, MAX_INPUT_LINES) {
        text += &title_line(&phrases::conversation_title());
        text += &quoted(&clip(&conversation, usize::MAX, width));
    }

    if !failure.stderr.trim().is_empty() {
        text += &title_line(&tr!("standard error", "표준 에러"));
        text += &quoted(&clip(&failure.stderr, MAX_OUTPUT_LINES, width));
    }
    text
}

/// Returns the problem's explanation with its colours, and no other control code.
pub fn explanation(failure: &Failure, max_lines: usize) -> String {
    let Some(explanation) = failure.explanations.get(locale()) else {
        return String::new();
    };

    let mut text = title_line(&tr!("why", "설명"));
    for line in clip(explanation, max_lines, MAX_EXPLANATION_WIDTH).lines() {
        let mut coloured = String::new();
        for (colour, run) in colour_runs(line) {
            if let Some(colour) = colour {
                coloured += &format!("\x1b[{colour}m");
            }
            coloured += &printable(run);
        }
        text += &quoted_line(&format!("{coloured}{}", anstyle::Reset));
    }
    text
}

fn title_line(title: &str) -> String {
    format!("  {}\n", paint(BOLD, title))
}

/// Returns the text with a bar before every line, so that none can pass for one of our own.
pub fn quoted(text: &str) -> String {
    printable(text).lines().map(quoted_line).collect()
}

fn quoted_line(line: &str) -> String {
    format!("    {} {line}\n", paint(DIM, "│"))
}
