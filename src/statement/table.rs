//! Reads the table in which the judge Programmers gives a function's arguments and values.

use serde_json::Value;

use super::cells::{self, CELL_SEPARATORS};
use super::found::{FoundSamples, StatedSample};
use super::headings::Topic;
use super::line::Line;
use crate::message;
use crate::message::Message;
use crate::text::clip;

/// A message quotes this many characters of a cell.
const MAX_QUOTE_WIDTH: usize = 60;

/// The columns that number or explain the examples.
const REMARK_COLUMNS: [&str; 4] = ["no", "예제", "번호", "설명"];
/// The header of a table that has one parameter in each row.
const UPRIGHT_HEADER: [&str; 2] = ["매개변수", "값"];
/// In such a table, a row of this name holds the answer and ends an example.
const ANSWER_ROWS: [&str; 4] = ["출력", "answer", "result", "return"];
const QUOTATION_MARKS: [char; 4] = ['"', '“', '\'', '‘'];

/// A table with an example in each row. Its last column holds the answers.
struct Examples {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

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

    let mut examples = Examples {
        columns: columns.iter().map(|&name| name.to_owned()).collect(),
        rows: Vec::new(),
    };
    let mut last_row = heading;
    for (index, row) in rows.take_while(|(_, row)| is_row(row, header)) {
        let number = examples.rows.len() + 1;
        examples.rows.push(cells_of(row, &columns, number)?);
        last_row = index;
    }
    if columns == UPRIGHT_HEADER {
        examples = examples.turned()?;
    }
    if examples.rows.is_empty() {
        return Err(message::table_has_no_rows());
    }
    examples.remove_remarks();

    let mut found = FoundSamples::none_in(lines);
    found.is_used[heading..=last_row].fill(true);
    found.lacks_quotes = !examples.rows.concat().concat().contains(QUOTATION_MARKS);
    found.samples = examples.samples()?;
    examples.columns.pop();
    found.parameters = Some(examples.columns);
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

/// Returns a row's cells. They are told apart by their values, or else by the marks between them.
fn cells_of(row: &Line, columns: &[&str], number: usize) -> Result<Vec<String>, Message> {
    let values = cells::values_of(&row.text);
    if values
        .as_ref()
        .is_ok_and(|values| values.len() == columns.len())
    {
        return Ok(values.unwrap_or_default());
    }

    for separator in CELL_SEPARATORS {
        let cells: Vec<String> = row
            .text
            .trim()
            .trim_matches(separator)
            .split(separator)
            .map(|cell| cell.trim().trim_matches('`').to_owned())
            .collect();
        if cells.len() == columns.len() {
            return Ok(cells);
        }
    }
    Err(match values {
        Ok(values) => {
            message::row_has_other_length(number, values.len(), columns.len(), columns.join(", "))
        }
        Err(cell) => not_a_value(number, &cell),
    })
}

fn not_a_value(row_number: usize, cell: &str) -> Message {
    message::cell_not_understood(row_number, clip(cell, 1, MAX_QUOTE_WIDTH))
}

impl Examples {
    /// Turns a table that has one parameter in each row into one with an example in each row.
    fn turned(self) -> Result<Self, Message> {
        let mut turned = Self {
            columns: Vec::new(),
            rows: Vec::new(),
        };
        let mut rows = self.rows;
        rows.retain(|row| *row != UPRIGHT_HEADER);

        for example in rows.split_inclusive(|row| ANSWER_ROWS.contains(&row[0].as_str())) {
            let names: Vec<String> = example.iter().map(|row| row[0].clone()).collect();
            let has_answer = names
                .iter()
                .any(|name| ANSWER_ROWS.contains(&name.as_str()));
            if !has_answer || (!turned.rows.is_empty() && names != turned.columns) {
                return Err(message::sample_lacks_output(turned.rows.len() + 1));
            }
            turned.columns = names;
            turned
                .rows
                .push(example.iter().map(|row| row[1].clone()).collect());
        }
        Ok(turned)
    }

    fn remove_remarks(&mut self) {
        for index in (0..self.columns.len()).rev() {
            if REMARK_COLUMNS.contains(&self.columns[index].as_str()) && self.columns.len() > 2 {
                self.columns.remove(index);
                for row in &mut self.rows {
                    row.remove(index);
                }
            }
        }
    }

    fn samples(&self) -> Result<Vec<StatedSample>, Message> {
        // Older tables print strings without quotes. One word makes strings of its whole column.
        let holds_words: Vec<bool> = (0..self.columns.len())
            .map(|column| self.rows.iter().any(|row| is_word(&row[column])))
            .collect();

        let mut samples = Vec::new();
        for (number, row) in (1..).zip(&self.rows) {
            let mut values = Vec::new();
            for (cell, &holds_words) in row.iter().zip(&holds_words) {
                values.push(match cells::value_of(cell) {
                    Some(value) if !holds_words || value.starts_with('"') => value,
                    _ if holds_words && !is_list_or_string(cell) => {
                        Value::from(cell.as_str()).to_string()
                    }
                    _ => return Err(not_a_value(number, cell)),
                });
            }
            let answer = values.pop().unwrap_or_default();
            samples.push(StatedSample::of_call(&values, &answer));
        }
        Ok(samples)
    }
}

fn is_word(cell: &str) -> bool {
    // `1,000` is no word, though JSON has no such number.
    let is_grouped_number = cell.contains(',') && cell.replace(',', "").parse::<i64>().is_ok();
    !is_list_or_string(cell) && !is_grouped_number && cells::value_of(cell).is_none()
}

fn is_list_or_string(cell: &str) -> bool {
    cell.starts_with(['[', '{']) || cell.starts_with(QUOTATION_MARKS)
}
