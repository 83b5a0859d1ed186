//! Reads the table in which the judge Programmers gives a function's arguments and values.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::Value;
use serde_json::value::RawValue;

use super::found::{FoundSamples, PastedSample};
use super::headings::Topic;
use super::line::Line;
use crate::message;
use crate::message::Message;
use crate::text::clip;

/// A message quotes this many characters of a cell.
const MAX_QUOTE_WIDTH: usize = 60;

/// The characters that may stand between cells. If a header has both, the first one counts.
const CELL_SEPARATORS: [char; 2] = ['|', '\t'];

/// Matches what may have to be respelled for JSON. Groups 1 and 2 are the content of a string.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    let alternatives = [
        // A JSON string is matched only so that nothing inside it is changed.
        r#""(?:[^"\\]|\\.)*""#,
        r#"[“”]([^“”"]*)[“”]"#,
        r#"['‘’]([^'‘’"]*)['‘’]"#,
        r"\b(?:True|False)\b",
        // Markdown may have a backslash before a bracket.
        r"\\[\[\]]",
    ];
    Regex::new(&alternatives.join("|")).expect("valid")
});

pub fn read(lines: &[Line]) -> Result<FoundSamples, Message> {
    let heading = lines
        .iter()
        .position(|line| line.topic() == Some(Topic::Table))
        .unwrap_or(0);
    let mut rows = lines
        .iter()
        .enumerate()
        .skip(heading + 1)
        .filter(|(_, line)| !is_blank_or_rule(line));

    let (_, header) = rows.next().ok_or_else(message::table_has_no_rows)?;
    let columns = column_names(header).ok_or_else(message::table_has_no_rows)?;

    let mut found = FoundSamples::none_in(lines);
    let mut last_row = heading;
    for (index, row) in rows {
        if !is_row(row, header) {
            break;
        }
        let sample = sample_of(row, &columns, found.next_number())?;
        found.samples.push(sample);
        last_row = index;
    }
    if found.samples.is_empty() {
        return Err(message::table_has_no_rows());
    }

    found.is_used[heading..=last_row].fill(true);
    Ok(found)
}

/// A rule is a line such as `|---|:-:|`.
fn is_blank_or_rule(line: &Line) -> bool {
    line.text.chars().all(|c| " \t|:-".contains(c))
}

/// Returns the names in a table's first row, or `None` if the line is not such a row.
fn column_names(header: &Line) -> Option<Vec<&str>> {
    let names: Vec<&str> = header
        .text
        .split(|c: char| c.is_whitespace() || "|*`".contains(c))
        .filter(|name| !name.is_empty())
        .collect();

    let are_words = names
        .iter()
        .all(|name| name.starts_with(char::is_alphabetic));
    if names.is_empty() || !are_words || header.topic().is_some() {
        return None;
    }
    Some(names)
}

/// Returns whether a line goes on with a table, and is not the text after it.
fn is_row(line: &Line, header: &Line) -> bool {
    if line.topic().is_some() {
        return false;
    }

    let text = line.text.trim_start();
    let separator = CELL_SEPARATORS
        .into_iter()
        .find(|&separator| header.text.trim_end().contains(separator));
    match separator {
        Some(separator) => {
            let is_list = text.starts_with('[') && text.ends_with([']', ',']);
            line.text.contains(separator) || is_list
        }
        None => starts_with_value(text) && !text.starts_with("- "),
    }
}

fn starts_with_value(text: &str) -> bool {
    let lower_case = text.to_lowercase();
    text.starts_with(|c: char| c.is_ascii_digit() || "[\"“'‘-".contains(c))
        || lower_case.starts_with("true")
        || lower_case.starts_with("false")
}

/// Reads a row. Its last value is the answer, and each of the others is a line of the input.
fn sample_of(row: &Line, columns: &[&str], number: usize) -> Result<PastedSample, Message> {
    let mut values = values_of(&row.text)
        .map_err(|cell| message::cell_not_understood(number, clip(&cell, 1, MAX_QUOTE_WIDTH)))?;
    if values.len() != columns.len() {
        return Err(message::row_has_other_length(
            number,
            values.len(),
            columns.len(),
            columns.join(", "),
        ));
    }

    let answer = values.pop().unwrap_or_default() + "\n";
    let input = values.into_iter().map(|value| value + "\n").collect();
    Ok(PastedSample { input, answer })
}

/// Returns a row's values as JSON. The error is the text of the first cell that is not a value.
fn values_of(row: &str) -> Result<Vec<String>, String> {
    let row = LITERAL.replace_all(row, literal_as_json);

    let mut values = Vec::new();
    let mut rest: &str = &row;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "|`".contains(c));
        if rest.is_empty() {
            return Ok(values);
        }

        let Some(value) = first_value(rest) else {
            let cell = rest.split(CELL_SEPARATORS).next().unwrap_or(rest);
            return Err(cell.trim().to_owned());
        };
        values.push(value.to_owned());
        rest = &rest[value.len()..];
    }
}

/// Returns the JSON value that a text starts with.
fn first_value(text: &str) -> Option<&str> {
    // A number or a word ends at the cell's border, which JSON does not know.
    let has_own_end = text.starts_with(['[', '"', '{']);
    let json = if has_own_end {
        text
    } else {
        text.split(['|', '`']).next().unwrap_or(text)
    };

    let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    let value = values.next()?.ok()?;
    Some(value.get())
}

/// Respells the quotes and the words of Python, Markdown or a word processor as JSON has them.
fn literal_as_json(literal: &Captures) -> String {
    if let Some(content) = literal.get(1).or(literal.get(2)) {
        return format!("\"{}\"", content.as_str());
    }

    let text = &literal[0];
    if text.starts_with('"') {
        text.to_owned()
    } else {
        text.trim_start_matches('\\').to_lowercase()
    }
}

/// Returns whether any sample's answer has a number that is not whole.
pub fn returns_fractions(samples: &[PastedSample]) -> bool {
    samples
        .iter()
        .filter_map(|sample| serde_json::from_str(&sample.answer).ok())
        .any(|answer| has_fraction(&answer))
}

fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_fraction),
        _ => value.as_f64().is_some_and(|number| number.fract() != 0.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
