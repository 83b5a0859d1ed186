//! A CSV file as an LMS or Excel saves it.

use csv::{ReaderBuilder, Terminator, WriterBuilder};

use crate::message::Message;
use crate::{message, text};

/// The first bytes of an `.xlsx` and of an `.xls` file.
const XLSX_MAGIC: &[u8] = b"PK\x03\x04";
const XLS_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

#[derive(Clone)]
pub struct Sheet {
    /// The first row holds the headings.
    pub rows: Vec<Vec<String>>,
    /// Whether it needs a byte order mark to open in Excel as the original did.
    needs_bom: bool,
    has_crlf: bool,
}

impl Sheet {
    pub fn parse(bytes: &[u8]) -> Result<Self, Message> {
        if bytes.starts_with(XLSX_MAGIC) || bytes.starts_with(XLS_MAGIC) {
            return Err(message::roster_is_a_workbook());
        }
        let text = text::decode(bytes);
        let headings = text
            .lines()
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default();

        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter_of(headings))
            .from_reader(text.as_bytes());
        let rows = reader
            .into_records()
            .flatten()
            .skip_while(|record| record.iter().all(|cell| cell.trim().is_empty()))
            .map(|record| record.iter().map(str::to_owned).collect())
            .collect();
        Ok(Self {
            rows,
            needs_bom: text.as_bytes() != bytes,
            has_crlf: text.contains(&format!("{headings}\r\n")),
        })
    }

    /// Returns a cell without the spaces around it. A cell past the end of its row is empty.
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

    /// Returns the sheet in UTF-8 with commas, which Moodle and Canvas both import by default.
    pub fn to_csv(&self) -> String {
        let terminator = if self.has_crlf {
            Terminator::CRLF
        } else {
            Terminator::Any(b'\n')
        };
        let bom = if self.needs_bom { "\u{feff}" } else { "" };
        let mut writer = WriterBuilder::new()
            .flexible(true)
            .terminator(terminator)
            .from_writer(Vec::from(bom));
        for row in &self.rows {
            writer.write_record(row).expect("it goes to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// Returns the delimiter that is most frequent in the line of headings. Excel writes semicolons
/// where the comma is the decimal mark, and tabs in what it calls "Unicode text".
fn delimiter_of(headings: &str) -> u8 {
    [b'\t', b';', b',']
        .into_iter()
        .max_by_key(|&delimiter| headings.matches(char::from(delimiter)).count())
        .unwrap_or(b',')
}
