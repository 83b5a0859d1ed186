//! Accepts exactly the inputs that the statement allows, byte for byte.

use std::io::Read;

/// Far more bytes than any valid input has; the rest need not be read.
const READ_LIMIT: u64 = 4096;

/// What is wrong, and on which line (from 1).
struct Fault {
    line: usize,
    reason: String,
}

pub fn main() {
    let mut input = Vec::new();
    let outcome = match std::io::stdin().take(READ_LIMIT).read_to_end(&mut input) {
        Ok(_) => validate(&input),
        Err(error) => fault(1, format!("cannot be read: {error}")),
    };
    if let Err(Fault { line, reason }) = outcome {
        eprintln!("line {line}: {reason}");
        std::process::exit(1);
    }
}

fn fault<T>(line: usize, reason: impl Into<String>) -> Result<T, Fault> {
    let reason = reason.into();
    Err(Fault { line, reason })
}

fn validate(mut input: &[u8]) -> Result<(), Fault> {
    let header = take_line(&mut input, 1)?;
    let sides: Vec<_> = header.split(|&byte| byte == b' ').map(side).collect();
    let [Some(rows), Some(columns)] = sides[..] else {
        return fault(
            1,
            "expected N and M, each from 3 to 10, with one space between",
        );
    };

    let last_line = rows + 1;
    let mut pieces = Vec::new();
    for line in 2..=last_line {
        let row = take_line(&mut input, line)?;
        check_row(row, line, columns, line == 2 || line == last_line)?;
        for &piece in row.iter().filter(|symbol| b"ORB".contains(symbol)) {
            if pieces.contains(&piece) {
                return fault(line, format!("a second '{}'", char::from(piece)));
            }
            pieces.push(piece);
        }
    }
    if !input.is_empty() {
        return fault(last_line + 1, "nothing may follow the last row");
    }
    match b"ORB".iter().find(|piece| !pieces.contains(piece)) {
        Some(&piece) => fault(
            last_line,
            format!("the board has no '{}'", char::from(piece)),
        ),
        None => Ok(()),
    }
}

/// Removes the first line from `input` and returns it without its line feed.
fn take_line<'a>(input: &mut &'a [u8], line: usize) -> Result<&'a [u8], Fault> {
    if input.is_empty() {
        return fault(line, "the input ends too early");
    }
    let Some(end) = input.iter().position(|&byte| byte == b'\n') else {
        return fault(line, "is too long or does not end in a line feed");
    };
    let text = &input[..end];
    *input = &input[end + 1..];
    match text.last() {
        Some(b'\r') => fault(line, "ends in a carriage return"),
        Some(b' ') => fault(line, "ends in a space"),
        _ => Ok(text),
    }
}

/// A number from 3 to 10, written with no sign or leading zero.
fn side(token: &[u8]) -> Option<usize> {
    match token {
        [digit @ b'3'..=b'9'] => Some(usize::from(digit - b'0')),
        b"10" => Some(10),
        _ => None,
    }
}

fn check_row(row: &[u8], line: usize, columns: usize, is_border: bool) -> Result<(), Fault> {
    if let Some(byte) = row.iter().find(|byte| !b"#.ORB".contains(byte)) {
        return fault(
            line,
            format!("'{}' is not one of # . O R B", byte.escape_ascii()),
        );
    }
    if row.len() != columns {
        return fault(
            line,
            format!("expected {columns} cells, found {}", row.len()),
        );
    }
    let must_be_wall = |column| is_border || column == 0 || column == columns - 1;
    match (0..columns).find(|&column| must_be_wall(column) && row[column] != b'#') {
        Some(column) => fault(
            line,
            format!("column {} is on the border and must be '#'", column + 1),
        ),
        None => Ok(()),
    }
}
