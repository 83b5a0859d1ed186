//! Colours, and columns that line up with Hangul in them.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::verdict::Verdict;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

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

/// One cell of a table. Its text is made harmless when it is drawn.
pub type Cell = (Style, String);

/// Rows of cells in columns two spaces apart.
pub struct Columns {
    rows: Vec<Vec<Cell>>,
    widths: Vec<usize>,
}

impl Columns {
    pub fn new(rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let harmless = |row: Vec<Cell>| {
            row.into_iter()
                .map(|(style, text)| (style, crate::text::one_line(&text)))
                .collect()
        };
        let rows: Vec<Vec<Cell>> = rows.into_iter().map(harmless).collect();
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &rows {
            widths
                .iter_mut()
                .zip(row)
                .for_each(|(width, (_, text))| *width = text.width().max(*width));
        }
        Self { rows, widths }
    }

    pub fn width(&self) -> usize {
        self.widths
            .iter()
            .map(|width| width + 2)
            .sum::<usize>()
            .saturating_sub(2)
    }

    pub fn draw(&self) -> String {
        let mut table = String::new();
        for row in &self.rows {
            let mut padding = 0;
            for ((style, text), width) in row.iter().zip(&self.widths) {
                if !text.is_empty() {
                    table += &" ".repeat(std::mem::take(&mut padding));
                    table += &paint(*style, text);
                }
                padding += width - text.width() + 2;
            }
            table.push('\n');
        }
        table
    }
}
