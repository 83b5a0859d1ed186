//! Reads the table in which Programmers gives a function's arguments and values.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::value::RawValue;

use super::headings::Topic;
use super::lines::Line;
use super::samples::{PastedSample, SampleSearch};
use crate::message;
use crate::message::Message;
use crate::text::clip;

pub fn read(lines: &[Line]) -> Result<SampleSearch, Message> {
    let mut reading = SampleSearch::of_nothing(lines);
    let start = lines
        .iter()
        .position(|line| line.topic() == Some(Topic::Table))
        .unwrap_or(0);
    let is_rule = |line: &Line| line.text.chars().all(|c| " \t|:-".contains(c));
    let mut rows = lines
        .iter()
        .enumerate()
        .skip(start + 1)
        .filter(|(_, line)| !is_rule(line));
    let (mut end, header) = rows.next().ok_or_else(message::table_has_no_rows)?;
    let names: Vec<&str> = header
        .text
        .split(|c: char| c.is_whitespace() || "|*`".contains(c))
        .filter(|it| !it.is_empty())
        .collect();
    if names.is_empty()
        || !names
            .iter()
            .all(|name| name.starts_with(char::is_alphabetic))
        || header.topic().is_some()
    {
        return Err(message::table_has_no_rows());
    }
    for (at, row) in rows.take_while(|(_, row)| is_row(row, header)) {
        let number = reading.samples.len() + 1;
        let mut values = values_of(&row.text)
            .map_err(|cell| message::cell_not_understood(number, clip(&cell, 1, 60)))?;
        if values.len() != names.len() {
            return Err(message::row_has_other_length(
                number,
                values.len(),
                names.len(),
                names.join(", "),
            ));
        }
        let answer = values.pop().unwrap_or_default() + "\n";
        reading.samples.push(PastedSample {
            input: values.into_iter().map(|value| value + "\n").collect(),
            answer,
        });
        end = at;
    }
    reading.used[start..=end].fill(true);
    if reading.samples.is_empty() {
        Err(message::table_has_no_rows())
    } else {
        Ok(reading)
    }
}

/// Returns whether a line goes on with a table, and is not the text after it.
fn is_row(line: &Line, header: &Line) -> bool {
    let text = line.text.trim_start();
    let starts_as_value = text.starts_with(|c: char| c.is_ascii_digit() || "[\"“'‘-".contains(c))
        || ["true", "false"]
            .iter()
            .any(|word| text.to_lowercase().starts_with(word));
    match ['|', '\t']
        .into_iter()
        .find(|mark| header.text.trim_end().contains(*mark))
    {
        _ if line.topic().is_some() => false,
        Some(mark) => {
            line.text.contains(mark) || (text.starts_with('[') && text.ends_with([']', ',']))
        }
        None => starts_as_value && !text.starts_with("- "),
    }
}

/// Returns a row's values as JSON, or else the text from the first that is none.
fn values_of(row: &str) -> Result<Vec<String>, String> {
    let row = as_json(row);
    let mut values = Vec::new();
    let mut rest = row.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "|`".contains(c));
        if rest.is_empty() {
            return Ok(values);
        }
        // A number or a word ends at the cell's border, which JSON does not know.
        let is_bare = !rest.starts_with(['[', '"', '{']);
        let cell = if is_bare {
            rest.split(['|', '`']).next().unwrap_or(rest)
        } else {
            rest
        };
        let value = serde_json::Deserializer::from_str(cell)
            .into_iter::<&RawValue>()
            .next()
            .and_then(Result::ok);
        let value = value
            .ok_or_else(|| {
                rest.split(['\t', '|'])
                    .next()
                    .unwrap_or(rest)
                    .trim()
                    .to_owned()
            })?
            .get();
        values.push(value.to_owned());
        rest = &rest[value.len()..];
    }
}

/// Returns a row with the quotes and the words that JSON has, where it has those of Python or of a word processor.
fn as_json(row: &str) -> String {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|[“”]([^“”"]*)[“”]|['‘’]([^'‘’"]*)['‘’]|\b(?:True|False)\b|\\[\[\]]"#)
            .expect("valid")
    });
    let piece = |found: &Captures| match found.get(1).or(found.get(2)) {
        Some(text) => format!("\"{}\"", text.as_str()),
        None if found[0].starts_with('"') => found[0].to_owned(),
        None => found[0].trim_start_matches('\\').to_lowercase(),
    };
    PIECE.replace_all(row, piece).into_owned()
}

/// Returns whether a value has a number that is not whole.
pub fn has_fraction(value: &str) -> bool {
    fn within(value: &serde_json::Value) -> bool {
        value.as_f64().is_some_and(|number| number.fract() != 0.0)
            || value.as_array().is_some_and(|all| all.iter().any(within))
    }
    serde_json::from_str(value).is_ok_and(|value| within(&value))
}

#[test]
fn a_row_has_the_same_values_however_its_cells_are_kept_apart() {
    for row in [
        "[1, 2]\t\"a | b\"\ttrue",
        "| `[1, 2]` | “a | b” |True|",
        "\\[1, 2\\]  'a | b' true",
    ] {
        assert_eq!(
            values_of(row).unwrap(),
            ["[1, 2]", "\"a | b\"", "true"],
            "{row}"
        );
    }
    assert_eq!(
        values_of("1\t[leo, kiki]\t2"),
        Err("[leo, kiki]".to_owned())
    );
}
