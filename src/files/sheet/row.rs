//! One row of a sheet.

use crate::text::names;

#[derive(Clone)]
pub struct Row {
    /// Its line in a CSV file, or its number in a workbook.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Returns a cell without the spaces around it. A cell past the end of the row is empty.
    pub fn cell(&self, column: usize) -> &str {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        self.cells
            .get(column)
            .map_or("", |cell| cell.trim_matches(is_padding))
    }

    pub fn is_blank(&self) -> bool {
        (0..self.cells.len()).all(|column| self.cell(column).is_empty())
    }

    pub fn set(&mut self, column: usize, value: String) {
        if self.cells.len() <= column {
            self.cells.resize(column + 1, String::new());
        }
        self.cells[column] = value;
    }

    /// Returns the column of the first of the `wanted` headings that this row has. They are given
    /// by their letters in lower case, with spaces between them. A remark in brackets, as in
    /// `성명(한글)`, does not count.
    pub fn column_headed(&self, wanted: &str) -> Option<usize> {
        let headings: Vec<String> = (0..self.cells.len())
            .map(|column| self.heading(column))
            .collect();
        wanted
            .split_whitespace()
            .find_map(|word| headings.iter().position(|heading| heading == word))
    }

    /// Returns the letters of a heading, up to any bracket.
    pub fn heading(&self, column: usize) -> String {
        let before_remark = self.cell(column).split(['(', '（', '[']).next();
        names::letters_of(before_remark.unwrap_or_default())
    }
}
