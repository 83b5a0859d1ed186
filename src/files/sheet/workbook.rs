//! Reads the rows of an Excel workbook as text.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetVisible, Xlsx, XlsxError};

use super::row::Row;
use crate::message::{self, Message};
use crate::text::units::{MIB, show_size};

/// A workbook is a zip, so a small file may unpack to any size, or put a cell very far out.
const MAX_UNPACKED_SIZE: u64 = 256 * MIB;
const MAX_CELLS: usize = 5_000_000;

/// Returns the name and the rows of each visible sheet.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, Vec<Row>)>, Message> {
    let too_large = || message::file_too_large(show_size(MAX_UNPACKED_SIZE));
    let unreadable = |error: XlsxError| message::unreadable_workbook(error.to_string());
    if let Ok(archive) = zip::ZipArchive::new(Cursor::new(bytes))
        && archive.decompressed_size() > Some(MAX_UNPACKED_SIZE.into())
    {
        return Err(too_large());
    }

    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    let mut cell_count = 0;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        let mut cells = workbook
            .worksheet_cells_reader(&sheet.name)
            .map_err(unreadable)?;
        let mut rows: Vec<Row> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let text = text_of(cell.get_value());
            if text.is_empty() {
                continue;
            }
            let (row_index, column) = cell.get_position();
            let line = row_index as usize + 1;
            let mut row = rows.pop_if(|row| row.line == line).unwrap_or(Row {
                line,
                cells: Vec::new(),
            });
            cell_count += (column as usize + 1).saturating_sub(row.cells.len());
            if cell_count > MAX_CELLS {
                return Err(too_large());
            }
            row.set(column as usize, text);
            rows.push(row);
        }
        sheets.push((sheet.name, rows));
    }
    Ok(sheets)
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) => text_of_time(time),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Empty => String::new(),
    }
}

/// A day that was typed without a time is stored as its first moment. It is given without one.
fn text_of_time(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if time.as_f64().fract() == 0.0 {
        date
    } else {
        format!("{date} {hour:02}:{minute:02}:{second:02}")
    }
}
