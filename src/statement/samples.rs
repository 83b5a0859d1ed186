//! Finds the samples under their headings.

use std::ops::Range;

use super::explanation::KnownText;
use super::found::{FoundSamples, StatedSample, as_test_file};
use super::headings::Topic;
use super::line::Line;
use super::{headings, line, pair};
use crate::message;
use crate::message::Message;
use crate::text::clip;

/// A message quotes this many characters of a line.
const MAX_QUOTE_WIDTH: usize = 40;

/// The labels of the button that a page has above each sample.
const COPY_BUTTONS: [&str; 2] = ["Copy", "복사"];

/// The part of a sample that stands under a heading.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Input,
    Output,
    /// The input and the output stand under one heading.
    Both,
}

struct SampleReader<'a> {
    lines: &'a [Line],
    found: FoundSamples,
    /// Whether the section is one such as `Examples`, where a plain `Input` starts a sample.
    is_in_examples: bool,
    /// An input whose output has not been read yet.
    pending_input: Option<String>,
    /// The index of the first sample's heading.
    first_heading: Option<usize>,
}

pub fn read(lines: &[Line]) -> Result<FoundSamples, Message> {
    let mut reader = SampleReader {
        lines,
        found: FoundSamples::none_in(lines),
        is_in_examples: false,
        pending_input: None,
        first_heading: None,
    };

    let mut index = 0;
    while let Some(line) = lines.get(index) {
        if let Some(part) = reader.part_under(line) {
            index = reader.read_part(index, part)?;
            continue;
        }

        if let Some(topic) = line.topic() {
            reader.is_in_examples = topic == Topic::Examples;
            reader.found.is_used[index] = topic == Topic::Examples;
        }
        index += 1;
    }
    reader.finish()
}

impl SampleReader<'_> {
    /// Returns the part of a sample that a line is the heading of, if any.
    fn part_under(&self, line: &Line) -> Option<Part> {
        match line.topic()? {
            Topic::SampleInput => Some(Part::Input),
            Topic::SampleOutput => Some(Part::Output),
            Topic::SamplePair => Some(Part::Both),
            Topic::Input if self.is_in_examples => Some(Part::Input),
            Topic::Output if self.is_in_examples => Some(Part::Output),
            _ => None,
        }
    }

    /// Reads what stands under the heading with this index, and returns the index of the next line.
    fn read_part(&mut self, heading: usize, part: Part) -> Result<usize, Message> {
        let lines = self.lines;
        let first_heading = *self.first_heading.get_or_insert(heading);
        let statement = &lines[..first_heading];

        let body = self.body_under(heading, part);
        let mut block = &lines[body.clone()];
        if part != Part::Input {
            block = self.without_explanation(block, part, statement);
        }
        self.add_part(block, part, statement)?;

        let end = body.start + block.len();
        self.found.is_used[heading..end].fill(true);
        Ok(end)
    }

    /// Returns the lines under a heading: its fenced blocks, or else all up to the next heading.
    fn body_under(&self, heading: usize, part: Part) -> Range<usize> {
        let start = self.skip_while(heading + 1, is_filler);
        if !self.is_code_at(start) {
            let end = self.skip_while(start, |line| !self.ends_body(line, part));
            return start..end;
        }

        let end = self.skip_while(start, |line| line.is_code);
        let next_block = self.skip_while(end, Line::is_blank);
        if part == Part::Both && self.is_code_at(next_block) {
            start..self.skip_while(next_block, |line| line.is_code)
        } else {
            start..end
        }
    }

    /// Returns the index of the first line from `start` on that is not to be skipped.
    fn skip_while(&self, start: usize, is_skipped: impl Fn(&Line) -> bool) -> usize {
        let skipped = self.lines[start..]
            .iter()
            .take_while(|line| is_skipped(line));
        start + skipped.count()
    }

    fn is_code_at(&self, index: usize) -> bool {
        self.lines.get(index).is_some_and(|line| line.is_code)
    }

    /// Returns whether a line comes after the end of a part that has no fences.
    fn ends_body(&self, line: &Line, part: Part) -> bool {
        match line.topic() {
            Some(Topic::SampleInput | Topic::SampleOutput | Topic::SamplePair) => true,
            Some(Topic::Input | Topic::Output) => self.is_in_examples,
            // An input may have a line such as `code`, so only a sample's heading ends it.
            _ if part == Part::Input => false,
            Some(_) => !line.text.starts_with(|c: char| c.is_ascii_lowercase()),
            None => line.is_code || headings::is_markdown_heading(&line.text),
        }
    }

    /// Cuts off the explanation that may follow an output, and notes what the user should check.
    fn without_explanation<'b>(
        &mut self,
        block: &'b [Line],
        part: Part,
        statement: &[Line],
    ) -> &'b [Line] {
        let number = self.found.next_number();
        let known = KnownText {
            statement,
            input: self.pending_input.as_deref().unwrap_or_default(),
        };
        let (output, explanation) = block.split_at(known.explanation_start(block));

        if part == Part::Output
            && let Some(line) = known.doubtful_line(output)
        {
            let guess = message::kept_in_sample(number, quote(line));
            self.found.guesses.push(guess);
        }
        if let Some(line) = explanation.iter().find(|line| !line.is_blank()) {
            let guess = message::taken_as_explanation(number, quote(line));
            self.found.guesses.push(guess);
        }
        output
    }

    fn add_part(&mut self, block: &[Line], part: Part, statement: &[Line]) -> Result<(), Message> {
        let number = self.found.next_number();
        if part != Part::Output && self.pending_input.is_some() {
            return Err(message::sample_lacks_output(number));
        }

        match part {
            Part::Input => self.pending_input = Some(as_test_file(&line::join(block))),
            Part::Output => {
                let input = match self.pending_input.take() {
                    Some(input) => input,
                    None if self.may_lack_input() => String::new(),
                    None => return Err(message::sample_lacks_input(number)),
                };
                let answer = as_test_file(&line::join(block));
                self.found.samples.push(StatedSample { input, answer });
            }
            Part::Both => {
                let sample = pair::split(block, statement, number, &mut self.found.guesses)?;
                self.found.samples.push(sample);
            }
        }
        Ok(())
    }

    /// A problem that has no input may show one output alone.
    fn may_lack_input(&self) -> bool {
        let is_input_heading = |line: &Line| line.topic() == Some(Topic::SampleInput);
        self.found.samples.is_empty()
            && !self.is_in_examples
            && !self.lines.iter().any(is_input_heading)
    }

    /// Returns the samples, if each of them has an output.
    fn finish(self) -> Result<FoundSamples, Message> {
        for (index, sample) in self.found.samples.iter().enumerate() {
            if sample.answer.is_empty() {
                return Err(message::sample_lacks_output(index + 1));
            }
        }
        if self.pending_input.is_some() {
            return Err(message::sample_lacks_output(self.found.next_number()));
        }
        Ok(self.found)
    }
}

/// Returns whether a line may stand between a heading and its sample.
fn is_filler(line: &Line) -> bool {
    line.is_blank() || (!line.is_code && COPY_BUTTONS.contains(&line.text.trim()))
}

fn quote(line: &Line) -> String {
    clip(&line.text, 1, MAX_QUOTE_WIDTH)
}
