//! Finds the samples under their headings.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::explanation::Context;
use super::headings;
use super::headings::Topic;
use super::lines::Line;
use crate::message;
use crate::message::Message;
use crate::text::clip;

pub struct PastedSample {
    pub input: String,
    pub answer: String,
}

pub struct SampleSearch {
    pub samples: Vec<PastedSample>,
    /// For each line, whether it is part of a sample or of its heading.
    pub used: Vec<bool>,
    pub guesses: Vec<Message>,
}

impl SampleSearch {
    pub fn of_nothing(lines: &[Line]) -> Self {
        Self {
            samples: Vec::new(),
            used: vec![false; lines.len()],
            guesses: Vec::new(),
        }
    }
}

pub fn read(lines: &[Line]) -> Result<SampleSearch, Message> {
    let mut reading = SampleSearch::of_nothing(lines);
    let (mut is_in_examples, mut input, mut first) = (false, None::<String>, None);
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let number = reading.samples.len() + 1;
        let topic = match line.topic() {
            Some(Topic::Input) if is_in_examples => Topic::SampleInput,
            Some(Topic::Output) if is_in_examples => Topic::SampleOutput,
            Some(topic @ (Topic::SampleInput | Topic::SampleOutput | Topic::SamplePair)) => topic,
            other => {
                is_in_examples = other.map_or(is_in_examples, |topic| topic == Topic::Examples);
                reading.used[at] = other == Some(Topic::Examples);
                at += 1;
                continue;
            }
        };
        let statement = &lines[..*first.get_or_insert(at)];
        let mut body = body_after(lines, at, topic, is_in_examples);
        if topic != Topic::SampleInput {
            let context = Context {
                statement,
                input: input.as_deref().unwrap_or_default(),
            };
            let end = body.start + context.explanation_in(&lines[body.clone()]);
            let odd = context
                .odd_line(&lines[body.start..end])
                .filter(|_| topic == Topic::SampleOutput);
            reading
                .guesses
                .extend(odd.map(|line| message::kept_in_sample(number, clip(&line.text, 1, 40))));
            let start = lines[end..body.end].iter().find(|line| !line.is_blank());
            reading.guesses.extend(
                start.map(|line| message::taken_as_explanation(number, clip(&line.text, 1, 40))),
            );
            body.end = end;
        }
        let block = &lines[body.clone()];
        match (topic, input.take()) {
            (Topic::SampleInput, None) => input = Some(text_of(block)),
            (Topic::SampleOutput, Some(input)) => reading.samples.push(PastedSample {
                input,
                answer: text_of(block),
            }),
            // A problem that has no input may show only its output.
            (Topic::SampleOutput, None)
                if !lines
                    .iter()
                    .any(|line| line.topic() == Some(Topic::SampleInput))
                    && number == 1
                    && !is_in_examples =>
            {
                reading.samples.push(PastedSample {
                    input: String::new(),
                    answer: text_of(block),
                });
            }
            (Topic::SampleOutput, None) => return Err(message::sample_lacks_input(number)),
            (_, Some(_)) => return Err(message::sample_lacks_output(number)),
            _ => reading
                .samples
                .push(split_pair(block, statement, number, &mut reading.guesses)?),
        }
        reading.used[at..body.end].fill(true);
        at = body.end.max(at + 1);
    }
    match reading
        .samples
        .iter()
        .position(|sample| sample.answer.is_empty())
    {
        Some(at) => Err(message::sample_lacks_output(at + 1)),
        None if input.is_some() => Err(message::sample_lacks_output(reading.samples.len() + 1)),
        None => Ok(reading),
    }
}

/// Returns the lines under the heading at `at`: its fenced blocks, or else all up to the next heading.
fn body_after(lines: &[Line], at: usize, topic: Topic, is_in_examples: bool) -> Range<usize> {
    let is_filler = |line: &&Line| {
        line.is_blank() || (!line.is_code && ["Copy", "복사"].contains(&line.text.trim()))
    };
    let start = at + 1 + lines[at + 1..].iter().take_while(is_filler).count();
    let block_end =
        |from: usize| from + lines[from..].iter().take_while(|line| line.is_code).count();
    if lines.get(start).is_some_and(|line| line.is_code) {
        let end = block_end(start);
        let next = end
            + lines[end..]
                .iter()
                .take_while(|line| line.is_blank())
                .count();
        let has_second =
            topic == Topic::SamplePair && lines.get(next).is_some_and(|line| line.is_code);
        return start..if has_second { block_end(next) } else { end };
    }
    // An input may have a line such as `code`, so only the heading of its output ends it.
    let ends = |line: &Line| match line.topic() {
        Some(Topic::SampleInput | Topic::SampleOutput | Topic::SamplePair) => true,
        Some(Topic::Input | Topic::Output) => is_in_examples,
        _ if topic == Topic::SampleInput => false,
        Some(_) => !line.text.starts_with(|c: char| c.is_ascii_lowercase()),
        None => line.is_code || headings::is_marked(&line.text),
    };
    start..start + lines[start..].iter().take_while(|line| !ends(line)).count()
}

fn text_of(block: &[Line]) -> String {
    let text = block
        .iter()
        .map(|line| format!("{}\n", line.text))
        .collect::<String>();
    let text = text.trim_end().trim_start_matches('\n');
    if text.is_empty() {
        String::new()
    } else {
        format!("{text}\n")
    }
}

/// Splits the two cells of a sample's table. Copying it puts the output right after the input, often with no gap.
fn split_pair(
    block: &[Line],
    statement: &[Line],
    number: usize,
    guesses: &mut Vec<Message>,
) -> Result<PastedSample, Message> {
    static COLUMN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\t\s*| {4,}").expect("valid"));
    let block = &block[..block
        .iter()
        .rposition(|line| !line.is_blank())
        .map_or(0, |last| last + 1)];
    let at = |split: usize| PastedSample {
        input: text_of(&block[..split]),
        answer: text_of(&block[split..]),
    };
    let gaps = Vec::from_iter(
        (1..block.len()).filter(|&at| block[at].is_blank() && !block[at - 1].is_blank()),
    );
    if let [gap] = gaps[..] {
        return Ok(at(gap));
    }
    if block
        .first()
        .is_some_and(|first| COLUMN.is_match(first.text.trim_start()))
    {
        let side = |index: usize| {
            let cells = block.iter().map(|line| {
                COLUMN
                    .splitn(&line.text, 2)
                    .nth(index)
                    .unwrap_or_default()
                    .to_owned()
            });
            text_of(&Vec::from_iter(cells.map(|text| Line {
                text,
                is_code: false,
            })))
        };
        return Ok(PastedSample {
            input: side(0),
            answer: side(1),
        });
    }
    match block.len() {
        2 => Ok(at(1)),
        length if length > 2 && gaps.is_empty() && prints_one_line(statement) => {
            guesses.push(message::last_line_taken(number));
            Ok(at(length - 1))
        }
        _ => Err(message::sample_not_split(number)),
    }
}

/// Returns whether the statement's part on the output asks for one line, and for nothing that repeats.
fn prints_one_line(statement: &[Line]) -> bool {
    static ONE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:single|one|an?) (?:line|integer|number|word|string|real)\b|\bthe (?:\w+ )?number of\b")
            .expect("valid")
    });
    static MORE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:each|every|per|lines|then|followed|next|second|first line)\b")
            .expect("valid")
    });
    let Some(start) = statement
        .iter()
        .rposition(|line| line.topic() == Some(Topic::Output))
    else {
        return false;
    };
    let text = statement[start..]
        .iter()
        .map(|line| line.text.to_lowercase())
        .collect::<Vec<_>>()
        .join(" ");
    ONE.is_match(&text) && !MORE.is_match(&text)
}
