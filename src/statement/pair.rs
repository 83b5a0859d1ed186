//! Splits a sample whose input and output stood side by side in a table.
//!
//! Copying such a table puts the output right after the input, often with no gap between them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::found::{StatedSample, as_test_file};
use super::headings::Topic;
use super::line;
use super::line::Line;
use crate::message;
use crate::message::Message;

static COLUMN_GAP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\t\s*| {4,}").expect("valid"));

static ASKS_FOR_ONE_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"\b(?:single|one|an?) (?:line|integer|number|word|string|real)\b",
        r"|\bthe (?:\w+ )?number of\b",
    );
    Regex::new(pattern).expect("valid")
});

static ASKS_FOR_MORE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:each|every|per|lines|then|followed|next|second|first line)\b").expect("valid")
});

/// Splits the sample with this number. If that takes a guess, it is added to `guesses`.
pub fn split(
    block: &[Line],
    statement: &[Line],
    number: usize,
    guesses: &mut Vec<Message>,
) -> Result<StatedSample, Message> {
    let block = without_final_blanks(block);

    let gaps: Vec<usize> = (1..block.len())
        .filter(|&index| block[index].is_blank() && !block[index - 1].is_blank())
        .collect();
    if let [gap] = gaps[..] {
        return Ok(split_at_line(block, gap));
    }

    if let Some(first) = block.first()
        && COLUMN_GAP.is_match(first.text.trim_start())
    {
        return Ok(split_columns(block));
    }

    if block.len() == 2 {
        return Ok(split_at_line(block, 1));
    }
    if block.len() > 2 && gaps.is_empty() && asks_for_one_line(statement) {
        guesses.push(message::last_line_taken(number));
        return Ok(split_at_line(block, block.len() - 1));
    }
    Err(message::sample_not_split(number))
}

fn without_final_blanks(block: &[Line]) -> &[Line] {
    let blanks = block.iter().rev().take_while(|line| line.is_blank());
    &block[..block.len() - blanks.count()]
}

fn split_at_line(block: &[Line], index: usize) -> StatedSample {
    let (input, answer) = block.split_at(index);
    StatedSample {
        input: as_test_file(&line::join(input)),
        answer: as_test_file(&line::join(answer)),
    }
}

fn split_columns(block: &[Line]) -> StatedSample {
    let mut left = Vec::new();
    let mut right = Vec::new();
    for line in block {
        let mut cells = COLUMN_GAP.splitn(&line.text, 2);
        left.push(cells.next().unwrap_or_default());
        right.push(cells.next().unwrap_or_default());
    }
    StatedSample {
        input: as_test_file(&left.join("\n")),
        answer: as_test_file(&right.join("\n")),
    }
}

/// Returns whether the statement's section on the output asks for one line, and for no more.
fn asks_for_one_line(statement: &[Line]) -> bool {
    let is_output_heading = |line: &Line| line.topic() == Some(Topic::Output);
    let Some(start) = statement.iter().rposition(is_output_heading) else {
        return false;
    };

    let section = line::join(&statement[start..])
        .replace('\n', " ")
        .to_lowercase();
    ASKS_FOR_ONE_LINE.is_match(&section) && !ASKS_FOR_MORE.is_match(&section)
}
