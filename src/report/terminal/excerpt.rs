//! Draws an excerpt with line numbers, and with a caret under its first difference.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::{BAD, BOLD, DIM, paint};
use crate::gradebook::Excerpt;
use crate::report::quotes::first_shown_line;
use crate::report::translate::tr;
use crate::text::one_line;
use crate::text::units::show_size;

struct Line<'a> {
    number: u64,
    /// The text with its line break.
    text: &'a str,
    /// The index of the character that is the first difference, if this line has it.
    mark: Option<usize>,
}

/// Draws up to `max_lines` lines around the mark. Each is cut to `width`, not counting its number.
pub fn draw(title: &str, excerpt: &Excerpt, max_lines: usize, width: usize) -> String {
    let title = paint(BOLD, title);
    if excerpt.size == 0 {
        return format!("  {title} {}\n", paint(DIM, &tr!("(empty)", "(없음)")));
    }

    let lines = lines_of(excerpt);
    let mut text = format!("  {title}");
    if !excerpt.complete || lines.len() > max_lines {
        let size = show_size(excerpt.size);
        text += &paint(DIM, &tr!(" (part of {size})", " ({size} 중 일부)"));
    }
    text.push('\n');

    let marked = lines.iter().position(|line| line.mark.is_some());
    let start = first_shown_line(marked.unwrap_or(0), lines.len(), max_lines);
    for line in lines.iter().skip(start).take(max_lines) {
        text += &line.draw(width);
    }
    text
}

/// Returns an excerpt's lines. If the mark is just past the last, an empty line is added for it.
fn lines_of(excerpt: &Excerpt) -> Vec<Line<'_>> {
    let line_at = |index: usize, text| {
        let number = excerpt.first_line.saturating_add(index as u64);
        let mark = match excerpt.mark {
            Some((line, column)) if line == number => Some(column),
            _ => None,
        };
        Line { number, text, mark }
    };

    let mut lines: Vec<_> = excerpt
        .text
        .split_inclusive('\n')
        .enumerate()
        .map(|(index, text)| line_at(index, text))
        .collect();
    let past_end = line_at(lines.len(), "");
    if past_end.mark.is_some() {
        lines.push(past_end);
    }
    lines
}

/// A line's text as it is shown.
struct VisibleText {
    text: String,
    /// How many columns come before the marked character.
    caret: Option<usize>,
}

impl Line<'_> {
    fn draw(&self, width: usize) -> String {
        let visible = self.visible_text(width);
        let gutter = format!("{:>5} │", self.number);

        let line = format!("{} {}", paint(DIM, &gutter), visible.text);
        let mut drawn = format!("{}\n", line.trim_end());
        if let Some(caret) = visible.caret {
            let indent = " ".repeat(gutter.width() + 1 + caret);
            drawn += &format!("{indent}{}\n", paint(BAD, "^"));
        }
        drawn
    }

    /// Cuts the text to `width` so that the mark shows. White space is made visible at the end of
    /// every line, and all along the marked one.
    fn visible_text(&self, width: usize) -> VisibleText {
        let trailing_space_start = self.text.trim_end().chars().count();
        let start = match self.mark {
            Some(mark) if mark > width / 2 => mark - width / 4,
            _ => 0,
        };

        let mut text = String::new();
        if start > 0 {
            text.push('…');
        }
        let mut caret = None;
        for (index, c) in self.text.chars().enumerate().skip(start) {
            if self.mark == Some(index) {
                caret = Some(text.width());
            }
            if text.width() + c.width().unwrap_or(1) >= width {
                text.push('…');
                break;
            }
            match c {
                '\n' if self.mark.is_some_and(|mark| mark >= trailing_space_start) => {
                    text.push('⏎')
                }
                '\n' => {}
                ' ' if self.mark.is_some() || index >= trailing_space_start => text.push('·'),
                '\t' => text.push('→'),
                '\u{a0}' | '\u{3000}' => text.extend(c.escape_unicode()),
                _ => text += &one_line(&c.to_string()),
            }
        }

        // The mark may be past the last character.
        if self.mark.is_some() && caret.is_none() {
            caret = Some(text.width());
        }
        VisibleText { text, caret }
    }
}
