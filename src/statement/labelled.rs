//! Reads a function's examples in the form that LeetCode has: `Input: a = 1, b = [2]`, and then
//! `Output: 3`.

use super::cells;
use super::found::{FoundSamples, StatedSample};
use super::line::{self, Line};
use crate::message::{self, Message};
use crate::text::clip;

const INPUT_LABELS: [&str; 2] = ["Input", "입력"];
const OUTPUT_LABELS: [&str; 2] = ["Output", "출력"];
/// A value may go on over this many lines, as a grid does.
const MAX_VALUE_LINES: usize = 200;
/// A message quotes this many characters of an example.
const MAX_QUOTE_WIDTH: usize = 60;

struct Argument {
    name: Option<String>,
    value: String,
}

/// Returns the examples, or `None` if the statement has none in this form. An input that names no
/// parameter may be a whole program's, so it counts only if the statement `is_for_function`.
pub fn read(lines: &[Line], is_for_function: bool) -> Result<Option<FoundSamples>, Message> {
    let mut found = FoundSamples::none_in(lines);
    for start in 0..lines.len() {
        if after_label(&lines[start].text, INPUT_LABELS).is_none() {
            continue;
        }
        let following = &lines[start..lines.len().min(start + MAX_VALUE_LINES)];
        let is_output = |line: &Line| after_label(&line.text, OUTPUT_LABELS).is_some();
        let Some(input_length) = following.iter().position(is_output) else {
            continue;
        };
        let (input_lines, output_lines) = following.split_at(input_length);
        let input = text_after_label(input_lines, INPUT_LABELS);
        let starts_with_value = input.starts_with(['[', '"']);
        if split_name(&input).is_none() && !(is_for_function && starts_with_value) {
            continue;
        }

        let number = found.next_number();
        let misread =
            |text: &str| message::example_not_understood(number, clip(text, 1, MAX_QUOTE_WIDTH));
        let arguments = arguments_in(&input).ok_or_else(|| misread(&input))?;
        let (answer, answer_length) = answer_in(output_lines)
            .ok_or_else(|| misread(&text_after_label(output_lines, OUTPUT_LABELS)))?;

        let values: Vec<String> = arguments
            .iter()
            .map(|argument| argument.value.clone())
            .collect();
        let names = arguments.into_iter().filter_map(|argument| argument.name);
        found.parameters.get_or_insert_with(|| names.collect());
        found.samples.push(StatedSample::of_call(&values, &answer));
        found.is_used[start..start + input_length + answer_length].fill(true);
    }
    Ok(found.parameters.is_some().then_some(found))
}

/// Returns what follows a label and its colon at the start of a text.
fn after_label<'a>(text: &'a str, labels: [&str; 2]) -> Option<&'a str> {
    let is_mark = |c: char| c == '*' || c.is_whitespace();
    let text = text.trim_start_matches(is_mark);
    let rest = labels.iter().find_map(|label| text.strip_prefix(label))?;
    let value = rest.trim_start_matches(is_mark).strip_prefix(':')?;
    Some(value.trim_start_matches(is_mark))
}

/// Returns the text of some lines without the label at their start, as one line.
fn text_after_label(lines: &[Line], labels: [&str; 2]) -> String {
    let text = line::join(lines).replace('\n', "");
    cells::respelled(
        after_label(&text, labels)
            .unwrap_or_default()
            .trim_matches('`'),
    )
}

/// Splits `name = rest` into the name and the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once('=')?;
    let name = name.trim();
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name, rest.trim_start()))
}

fn arguments_in(input: &str) -> Option<Vec<Argument>> {
    let mut arguments = Vec::new();
    let mut rest = input;
    while !rest.is_empty() {
        let (name, after_name) = match split_name(rest) {
            Some((name, after_name)) => (Some(name.to_owned()), after_name),
            None => (None, rest),
        };
        let value = cells::first_value(after_name)?;
        arguments.push(Argument {
            name,
            value: value.to_owned(),
        });
        rest = after_name[value.len()..].trim_start_matches([',', ' ']);
    }
    Some(arguments)
}

/// Returns the value under the label `Output`, and how many lines it takes.
fn answer_in(lines: &[Line]) -> Option<(String, usize)> {
    (1..=lines.len()).find_map(|length| {
        let text = text_after_label(&lines[..length], OUTPUT_LABELS);
        Some((cells::value_of(&text)?, length))
    })
}
