//! Reads the rows of a CSV file, whichever delimiter it was saved with.

use csv::{Reader, ReaderBuilder};

use super::row::Row;
use crate::message::{self, Message};

/// Excel writes semicolons where the comma is the decimal mark, and tabs in "Unicode text".
const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];

/// The delimiter is chosen by this many rows from the top.
const SAMPLED_ROWS: usize = 200;

pub fn rows(text: &str) -> Result<Vec<Row>, Message> {
    // Lone carriage returns end lines too, and have to be counted as such.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let stated = stated_delimiter(&text);
    let delimiter = stated.unwrap_or_else(|| likeliest_delimiter(&text));

    let mut rows = Vec::new();
    for record in reader(&text, delimiter).into_records().flatten() {
        let line = record.position().map_or(0, |place| place.line() as usize);
        let cells: Vec<String> = record.iter().map(str::to_owned).collect();
        rows.push(Row { line, cells });
    }
    if stated.is_some() {
        rows.remove(0);
    }

    // A quote that never closes swallows all the rows after it.
    if let Some(last) = rows.last()
        && let Some(cell) = last.cells.last()
        && cell.trim_end().contains('\n')
        && !text.trim_end().ends_with('"')
    {
        return Err(message::unclosed_quote(last.line));
    }
    Ok(rows)
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// Returns the delimiter of a first line such as `sep=;`, which is a hint for Excel.
fn stated_delimiter(text: &str) -> Option<u8> {
    let rest = text.trim_start_matches('"').strip_prefix("sep=")?;
    rest.bytes().next().filter(|byte| DELIMITERS.contains(byte))
}

/// Returns the delimiter that splits the most rows, and then the one that gives the most cells.
fn likeliest_delimiter(text: &str) -> u8 {
    let evidence = |delimiter: &u8| {
        let widths: Vec<usize> = reader(text, *delimiter)
            .into_records()
            .take(SAMPLED_ROWS)
            .flatten()
            .map(|record| record.len())
            .filter(|width| *width > 1)
            .collect();
        (widths.len(), widths.iter().sum::<usize>())
    };
    DELIMITERS.into_iter().max_by_key(evidence).unwrap_or(b',')
}
