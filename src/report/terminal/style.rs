//! Colours, and columns that line up with Hangul in them.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::text::one_line;
use crate::verdict::Verdict;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// The number of spaces between two columns.
const COLUMN_GAP: usize = 2;

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GOOD,
        Verdict::Wa | Verdict::Pe => BAD,
        Verdict::Tle | Verdict::Mle | Verdict::Ole => WARNING,
        Verdict::Re | Verdict::Ce => AnsiColor::Magenta.on_default().bold(),
        Verdict::Je => AnsiColor::Cyan.on_default().bold(),
        Verdict::Skip => DIM,
    }
}

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn paint_verdict(verdict: Verdict) -> String {
    paint(of_verdict(verdict), verdict.code())
}

/// Returns a dimmed line with its line break.
pub fn dim_line(text: &str) -> String {
    paint(DIM, text) + "\n"
}

/// One cell of a table. Its text is one line without control codes.
#[derive(Clone)]
pub struct Cell {
    style: Style,
    text: String,
}

impl Cell {
    pub fn new(style: Style, text: impl AsRef<str>) -> Self {
        Self {
            style,
            text: one_line(text.as_ref()),
        }
    }
}

/// Returns a row of bold cells.
pub fn heading_row(headings: impl IntoIterator<Item = String>) -> Vec<Cell> {
    headings
        .into_iter()
        .map(|heading| Cell::new(BOLD, heading))
        .collect()
}

/// Rows of cells, lined up in columns.
pub struct Columns {
    rows: Vec<Vec<Cell>>,
    widths: Vec<usize>,
}

impl Columns {
    pub fn new(rows: Vec<Vec<Cell>>) -> Self {
        let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![0; column_count];
        for row in &rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.text.width().max(*width);
            }
        }
        Self { rows, widths }
    }

    pub fn width(&self) -> usize {
        let gaps = self.widths.len().saturating_sub(1);
        self.widths.iter().sum::<usize>() + gaps * COLUMN_GAP
    }

    pub fn draw(&self) -> String {
        let mut table = String::new();
        for row in &self.rows {
            // Padding is written only before more text, so that no line ends in spaces.
            let mut padding = 0;
            for (cell, width) in row.iter().zip(&self.widths) {
                if !cell.text.is_empty() {
                    table += &" ".repeat(padding);
                    table += &paint(cell.style, &cell.text);
                    padding = 0;
                }
                padding += width - cell.text.width() + COLUMN_GAP;
            }
            table.push('\n');
        }
        table
    }
}
