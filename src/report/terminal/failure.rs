//! Shows one failing submission: a strip of its tests, and the smallest that it fails.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style;
use super::style::{BAD, BOLD, Columns, DIM, PLAIN, paint};
use crate::gradebook::{Excerpt, Failure, SubmissionResult};
use crate::report::facts;
use crate::report::facts::with_description;
use crate::report::translate::{Translate, locale, tr};
use crate::text::units::show_size;
use crate::text::{clip, colour_runs, one_line, printable};
use crate::verdict::Verdict;

const INPUT_LINES: usize = 16;
const OUTPUT_LINES: usize = 8;
const EXPLANATION_LINES: usize = 36;
const STRIP_LINES: usize = 4;
/// The room that a quoted line's number and bar take.
const MARGIN: usize = 12;

pub fn block(graded: &SubmissionResult, width: usize) -> String {
    let verdict = paint(style::of_verdict(graded.verdict), graded.verdict.code());
    let mut text = format!(
        "{verdict} {}: {}",
        paint(BOLD, &one_line(&graded.path)),
        graded.verdict.translate()
    );
    if !graded.tests.is_empty() {
        let (passed, total) = (graded.passed, graded.total);
        text += &tr!(
            ", {passed} of {total} tests passed",
            ", 테스트 {total}개 중 {passed}개 통과"
        );
    }
    text.push('\n');
    text += &strip(graded, width);
    let groups = graded
        .groups
        .iter()
        .filter(|group| group.max_points != Some(0.0))
        .map(|group| {
            let most = group
                .max_points
                .map(|most| format!("/{most}"))
                .unwrap_or_default();
            vec![
                (PLAIN, format!("  {}", group.name)),
                (
                    style::of_verdict(group.verdict),
                    group.verdict.code().to_owned(),
                ),
                (PLAIN, format!("{}{most}", group.points)),
            ]
        });
    text += &Columns::new(groups).draw();
    match (&graded.compiler_output, &graded.failure) {
        (Some(messages), _) => text += &quoted(&clip(messages, 12, width - MARGIN)),
        (None, Some(failure)) => {
            if failure.verdict != graded.verdict {
                text += &format!("  {}\n", one_line(&graded.why.translate()));
            }
            let (name, code, message) = (
                one_line(&failure.test),
                failure.verdict.code(),
                one_line(&failure.why.translate()),
            );
            text += &tr!(
                "  smallest failing test: {name} ({code})\n",
                "  가장 작은 실패 테스트: {name} ({code})\n"
            );
            text += &format!("  {message}\n{}", evidence(failure, width, INPUT_LINES));
            text += &explanation(failure, EXPLANATION_LINES);
        }
        (None, None) => text += &format!("  {}\n", one_line(&graded.why.translate())),
    }
    for note in &graded.notes {
        text += &format!("  {}{}\n", facts::note_label(), one_line(&note.translate()));
    }
    text
}

/// Returns one character for a verdict.
fn mark(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ac => "·",
        Verdict::Skip => "-",
        _ => &verdict.code()[..1],
    }
}

fn strip(graded: &SubmissionResult, width: usize) -> String {
    let lines = graded.tests.chunks(width - 4);
    let cut = lines.len() > STRIP_LINES;
    // Of a very long strip, the lines with failures are the ones worth their room.
    let lines = lines
        .filter(|tests| !cut || tests.iter().any(|test| test.verdict.is_failure()))
        .take(STRIP_LINES);
    let draw = |tests: &[crate::gradebook::TestSummary]| {
        let runs = tests.chunk_by(|a, b| a.verdict == b.verdict);
        let marks: String = runs
            .map(|run| {
                paint(
                    style::of_verdict(run[0].verdict),
                    &mark(run[0].verdict).repeat(run.len()),
                )
            })
            .collect();
        format!("  [{marks}]\n")
    };
    lines.map(draw).collect::<String>() + if cut { "  …\n" } else { "" }
}

/// Returns the input, the expected and the actual output, and what the program said on standard error.
pub fn evidence(failure: &Failure, width: usize, input_lines: usize) -> String {
    if failure.verdict == Verdict::Je {
        return String::new();
    }
    let title = |title: String| format!("  {}\n", paint(BOLD, &title));
    let mut text = facts::arguments(failure)
        .map(|line| title(facts::arguments_title()) + &quoted(&clip(&line, 4, 400)))
        .unwrap_or_default();
    text.extend(
        failure
            .files
            .iter()
            .map(|file| section(&facts::file_title(file), &file.content, OUTPUT_LINES, width)),
    );
    text += &section(
        &with_description(tr!("input", "입력"), failure),
        &failure.input,
        input_lines,
        width,
    );
    // An interactive problem has neither an answer nor an output to show.
    let is_compared = failure.expected.size > 0 || failure.expected.mark.is_some();
    if is_compared && failure.conversation.is_none() {
        text += &section(
            &tr!("expected", "정답"),
            &failure.expected,
            OUTPUT_LINES,
            width,
        );
    }
    if failure.actual.size > 0 || failure.actual.mark.is_some() {
        text += &section(&tr!("actual", "출력"), &failure.actual, OUTPUT_LINES, width);
    }
    if let Some(lines) = facts::conversation(failure, INPUT_LINES) {
        text += &(title(facts::conversation_title())
            + &quoted(&clip(&lines, usize::MAX, width - MARGIN)));
    }
    if !failure.stderr.trim().is_empty() {
        text += &format!("  {}\n", paint(BOLD, &tr!("standard error", "표준 에러")));
        text += &quoted(&clip(&failure.stderr, OUTPUT_LINES, width - MARGIN));
    }
    text
}

/// Returns the problem's explanation with its colours, and no other control code.
pub fn explanation(failure: &Failure, most: usize) -> String {
    let Some(explanation) = failure.explanations.get(locale()) else {
        return String::new();
    };
    let line = |line: &str| {
        let runs = colour_runs(line).into_iter();
        let shown: String = runs
            .map(|(code, text)| {
                code.map(|code| format!("\x1b[{code}m")).unwrap_or_default() + &printable(text)
            })
            .collect();
        format!("    {} {shown}{}\n", paint(DIM, "│"), anstyle::Reset)
    };
    format!(
        "  {}\n{}",
        paint(BOLD, &tr!("why", "설명")),
        clip(explanation, most, 2000)
            .lines()
            .map(line)
            .collect::<String>()
    )
}

/// Returns the text with a bar before every line, so that none can pass for one of ours.
pub fn quoted(text: &str) -> String {
    printable(text)
        .lines()
        .map(|line| format!("    {} {line}\n", paint(DIM, "│")))
        .collect()
}

fn section(title: &str, excerpt: &Excerpt, most: usize, width: usize) -> String {
    let numbers = (0..).map(|index| excerpt.first_line.saturating_add(index));
    let mut lines: Vec<(u64, &str)> = numbers.zip(excerpt.text.split_inclusive('\n')).collect();
    let after_last = excerpt.first_line.saturating_add(lines.len() as u64);
    if excerpt.mark.is_some_and(|(line, _)| line == after_last) {
        lines.push((after_last, ""));
    }
    let marked = lines
        .iter()
        .position(|(number, _)| excerpt.mark.is_some_and(|(line, _)| line == *number));
    let skip = marked
        .unwrap_or(0)
        .saturating_sub(most / 2)
        .min(lines.len().saturating_sub(most));
    let is_whole = excerpt.complete && lines.len() <= most;
    let size = show_size(excerpt.size);
    let note = match (excerpt.size, is_whole) {
        (0, _) => {
            return format!(
                "  {} {}\n",
                paint(BOLD, title),
                paint(DIM, &tr!("(empty)", "(없음)"))
            );
        }
        (_, true) => String::new(),
        (_, false) => paint(DIM, &tr!(" (part of {size})", " ({size} 중 일부)")),
    };
    let mut text = format!("  {}{note}\n", paint(BOLD, title));
    for &(number, line) in lines.iter().skip(skip).take(most) {
        let column = excerpt
            .mark
            .filter(|(marked, _)| *marked == number)
            .map(|(_, column)| column);
        let (shown, caret) = visible(line, column, width - MARGIN);
        let gutter = format!("{number:>5} │");
        text += format!("{} {shown}", paint(DIM, &gutter)).trim_end();
        text.push('\n');
        if let Some(caret) = caret {
            text += &format!(
                "{} {}{}\n",
                " ".repeat(gutter.width()),
                " ".repeat(caret),
                paint(BAD, "^")
            );
        }
    }
    text
}

/// Returns a line cut to `width`, and how far in the character at `column` is drawn. White space is drawn at the end of
/// every line, and all along the marked one.
fn visible(line: &str, column: Option<usize>, width: usize) -> (String, Option<usize>) {
    let solid = line.trim_end().chars().count();
    let skip = column
        .filter(|&column| column > width / 2)
        .map_or(0, |column| column - width / 4);
    let mut shown = if skip > 0 {
        "…".to_owned()
    } else {
        String::new()
    };
    let mut caret = None;
    for (index, c) in line.chars().enumerate().skip(skip) {
        if Some(index) == column {
            caret = Some(shown.width());
        }
        if shown.width() + c.width().unwrap_or(1) >= width {
            shown.push('…');
            break;
        }
        match c {
            '\n' if column.is_some_and(|column| column >= solid) => shown.push('⏎'),
            '\n' => {}
            ' ' if column.is_some() || index >= solid => shown.push('·'),
            '\t' => shown.push('→'),
            '\u{a0}' | '\u{3000}' => shown.extend(c.escape_unicode()),
            _ => shown += &one_line(c.encode_utf8(&mut [0; 4])),
        }
    }
    let caret = column.map(|_| caret.unwrap_or(shown.width()));
    (shown, caret)
}
