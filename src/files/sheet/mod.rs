//! A table that somebody keeps in a spreadsheet, saved as CSV or as an Excel workbook.

mod delimited;
mod row;
mod workbook;

use csv::{Terminator, WriterBuilder};
pub use row::Row;

use crate::message::{self, Message};
use crate::text::units::MIB;
use crate::text::{self, names};

pub const MAX_SHEET_SIZE: u64 = 64 * MIB;

/// The first bytes of an `.xlsx` and of an `.xls` file.
const XLSX_MAGIC: &[u8] = b"PK\x03\x04";
const XLS_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

/// The headings are looked for in this many rows from the top.
const MAX_TITLE_ROWS: usize = 50;

#[derive(Clone)]
pub struct Sheet {
    /// The rows above the headings.
    pub titles: Vec<Row>,
    pub headings: Row,
    /// The rows below the headings, without the blank ones.
    pub rows: Vec<Row>,
    pub is_workbook: bool,
    /// Whether it needs a byte order mark to open in Excel as the original did.
    pub needs_bom: bool,
    has_crlf: bool,
}

impl Sheet {
    /// Returns the table in a file, if it has one. `starts_table` gets the rows from some row on,
    /// and says whether the first of them holds the headings.
    pub fn find(
        bytes: &[u8],
        starts_table: impl Fn(&[Row]) -> bool,
    ) -> Result<Option<Self>, Message> {
        if bytes.starts_with(XLS_MAGIC) {
            return Err(message::old_workbook());
        }
        if !bytes.starts_with(XLSX_MAGIC) {
            let text = text::decode(bytes);
            let mut sheet = Self::of_rows(delimited::rows(&text)?, &starts_table);
            if let Some(sheet) = &mut sheet {
                sheet.needs_bom = text.as_bytes() != bytes;
                sheet.has_crlf = text.contains("\r\n");
            }
            return Ok(sheet);
        }

        let mut found = Vec::new();
        for (name, rows) in workbook::sheets(bytes)? {
            if let Some(mut sheet) = Self::of_rows(rows, &starts_table) {
                sheet.is_workbook = true;
                sheet.needs_bom = true;
                found.push((name, sheet));
            }
        }
        if found.len() > 1 {
            let all: Vec<&str> = found.iter().map(|(name, _)| name.as_str()).collect();
            return Err(message::several_sheets(names::some_of(&all)));
        }
        Ok(found.pop().map(|(_, sheet)| sheet))
    }

    fn of_rows(mut rows: Vec<Row>, starts_table: impl Fn(&[Row]) -> bool) -> Option<Self> {
        rows.retain(|row| !row.is_blank());
        let start = (0..rows.len().min(MAX_TITLE_ROWS)).find(|&row| starts_table(&rows[row..]))?;
        let mut below = rows.split_off(start + 1);
        let headings = rows.pop()?;
        // A table that was made for printing has its headings on every page.
        below.retain(|row| row.cells != headings.cells);
        Some(Self {
            titles: rows,
            headings,
            rows: below,
            is_workbook: false,
            needs_bom: false,
            has_crlf: false,
        })
    }

    pub fn width(&self) -> usize {
        self.headings.cells.len()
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
        for row in self.titles.iter().chain([&self.headings]).chain(&self.rows) {
            writer.write_record(&row.cells).expect("it goes to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}
