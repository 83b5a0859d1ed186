//! A CSV file as an LMS or Excel saves it.

use csv::{ReaderBuilder, Terminator, WriterBuilder};

use crate::message::Message;
use crate::{message, text};

#[derive(Clone)]
pub struct Sheet {
    /// The first is the heading.
    pub rows: Vec<Vec<String>>,
    /// Whether it needs a byte order mark to open in Excel as it did.
    is_marked: bool,
    has_crlf: bool,
}

impl Sheet {
    pub fn parse(bytes: &[u8]) -> Result<Self, Message> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(message::roster_is_a_workbook());
        }
        let text = text::decode(bytes);
        // Excel writes semicolons where the comma is the decimal mark, and tabs as "Unicode text".
        let heading = text
            .lines()
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default();
        let separator = [b'\t', b';', b',']
            .into_iter()
            .max_by_key(|&mark| heading.matches(char::from(mark)).count());
        let mut builder = ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(separator.unwrap_or(b','));
        let records = builder
            .from_reader(text.as_bytes())
            .into_records()
            .flatten();
        let rows = records.map(|record| Vec::from_iter(record.iter().map(str::to_owned)));
        let rows = rows
            .skip_while(|row| row.iter().all(|cell| cell.trim().is_empty()))
            .collect();
        Ok(Self {
            rows,
            is_marked: text.as_bytes() != bytes,
            has_crlf: text.contains(&format!("{heading}\r\n")),
        })
    }

    /// Returns a cell without the spaces around it. One past the end of its row is empty.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows
            .get(row)
            .and_then(|row| row.get(column))
            .map_or("", |cell| cell.trim())
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn set(&mut self, row: usize, column: usize, value: String) {
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), String::new());
        row[column] = value;
    }

    /// Returns it in UTF-8 with commas, which both importers take without being told.
    pub fn text(&self) -> String {
        let terminator = if self.has_crlf {
            Terminator::CRLF
        } else {
            Terminator::Any(b'\n')
        };
        let start = Vec::from(if self.is_marked { "\u{feff}" } else { "" });
        let mut writer = WriterBuilder::new()
            .flexible(true)
            .terminator(terminator)
            .from_writer(start);
        self.rows
            .iter()
            .for_each(|row| writer.write_record(row).expect("it goes to memory"));
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}
