//! Accepts exactly the inputs that the statement allows, byte for byte.

mod board;

use board::{Cell, Log};
use std::io::Read;

const SIZES: std::ops::RangeInclusive<usize> = 4..=50;

/// More than any valid input, so that endless input is refused rather than stored.
const READ_LIMIT: u64 = 1 << 16;

/// The number of the faulty line, and what is wrong with it.
type Fault = (usize, String);

pub fn main() {
    let mut input = Vec::new();
    let verdict = match std::io::stdin().take(READ_LIMIT).read_to_end(&mut input) {
        Ok(_) => validate(&input),
        Err(error) => Err((1, format!("cannot be read: {error}"))),
    };
    if let Err((line, reason)) = verdict {
        eprintln!("line {line}: {reason}");
        std::process::exit(1);
    }
}

fn validate(input: &[u8]) -> Result<(), Fault> {
    let mut lines = input.split_inclusive(|&byte| byte == b'\n');
    let size = content(lines.next())
        .and_then(parse_size)
        .map_err(|reason| (1, reason))?;
    let mut rows = Vec::new();
    for line in 2..size + 2 {
        let row = content(lines.next()).and_then(|row| check_row(row, size));
        rows.push(row.map_err(|reason| (line, reason))?);
    }
    if lines.next().is_some() {
        return Err((size + 2, format!("nothing may follow the {size} rows")));
    }
    check_mark(&rows, b'B')?;
    check_mark(&rows, b'E')
}

/// A line without its line feed.
fn content(line: Option<&[u8]>) -> Result<&[u8], String> {
    match line {
        None => Err("the input ends before this line".into()),
        Some([.., b'\r', b'\n']) => Err("ends with CRLF, expected LF".into()),
        Some([.., b' ', b'\n']) => Err("ends with a space".into()),
        Some([text @ .., b'\n']) => Ok(text),
        Some(_) => Err("does not end with a line feed".into()),
    }
}

fn parse_size(text: &[u8]) -> Result<usize, String> {
    let (least, most) = SIZES.into_inner();
    (least..=most)
        .find(|size| size.to_string().as_bytes() == text)
        .ok_or_else(|| format!("expected only N, from {least} to {most}, in plain digits"))
}

fn check_row(row: &[u8], size: usize) -> Result<&[u8], String> {
    if let Some(col) = row.iter().position(|symbol| !b"01BE".contains(symbol)) {
        let (column, found) = (col + 1, row[col].escape_ascii());
        return Err(format!(
            "column {column} is '{found}', expected 0, 1, B or E"
        ));
    }
    if row.len() != size {
        return Err(format!("has {} cells, expected {size}", row.len()));
    }
    Ok(row)
}

/// Checks that `mark` forms one log. A fault is put on the last line that holds the mark.
fn check_mark(rows: &[&[u8]], mark: u8) -> Result<(), Fault> {
    let cells: Vec<Cell> = board::cells(rows.len() as i32)
        .filter(|&(row, col)| rows[row as usize][col as usize] == mark)
        .collect();
    if Log::covering(&cells).is_some() {
        return Ok(());
    }
    let last_row = cells.last().map_or(rows.len() - 1, |cell| cell.0 as usize);
    let mark = char::from(mark);
    let reason = match cells.len() {
        3 => format!("the three {mark} are not consecutive in one row or column"),
        count => format!("the board has {count} {mark}, expected 3"),
    };
    Err((last_row + 2, reason))
}
