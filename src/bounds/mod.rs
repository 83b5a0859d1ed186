//! The bounds of a function's arguments: reads them from a statement or a file, and checks arguments
//! against them.
//!
//! A statement's line is first translated into clauses of one small language, such as
//! `1 <= nums.length <= 100`. A person writes the same clauses in `bounds.txt`. Each clause becomes
//! conditions on the [`place`]s in the arguments.

pub mod condition;
mod graph;
mod habits;
pub mod kind;
mod line;
pub mod place;
pub mod ranges;
mod read;
mod tables;
pub mod term;

use condition::Condition;
use kind::{Example, Parameter};
use line::BoundLine;
pub use line::Reading;
use serde_json::Value;

use crate::message::{self, Message};
use crate::text::{clip, has_any};

/// A doubt quotes this many characters of a line.
const MAX_QUOTE_WIDTH: usize = 120;

const WORDS_FOR_REPEATS: &str = "distinct unique duplicate repeated 중복 겹치 다른 다릅";

/// In a file of bounds, this starts a line of the statement that nobody has dealt with yet.
const OPEN_MARK: char = '?';
const COMMENT_MARK: char = '#';

#[derive(Clone, Debug)]
pub struct ArgumentBounds {
    pub parameters: Vec<Parameter>,
    pub examples: Vec<Example>,
    /// The sentences that were read, each with what came of it.
    pub lines: Vec<BoundLine>,
    /// What the lines state.
    pub stated: Vec<Condition>,
    /// What all examples have in common where the lines are silent. Made inputs keep this too.
    pub assumed: Vec<Condition>,
    /// The values, such as `nums[i]`, of which no line gives a range or the letters.
    pub unbounded: Vec<String>,
}

impl ArgumentBounds {
    /// Reads the bounds in a statement. It returns `None` if no arguments like the examples' can be made.
    pub fn of_statement(
        names: &[String],
        examples: &[Example],
        story: &[String],
        conditions: &[String],
    ) -> Option<Self> {
        let parameters = kind::parameters_of(names, examples)?;
        let (lines, stated) = read::statement(&parameters, examples, story, conditions);
        Some(Self::new(parameters, examples, lines, stated))
    }

    /// Reads a file of bounds. The error has the number of each wrong line, and its mistake.
    pub fn of_file(
        names: &[String],
        examples: &[Example],
        text: &str,
    ) -> Result<Self, Vec<(Option<usize>, Message)>> {
        let Some(parameters) = kind::parameters_of(names, examples) else {
            return Err(vec![(None, message::bounds_need_examples())]);
        };

        let mut lines = Vec::new();
        let mut stated = Vec::new();
        let mut mistakes = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(open) = line.strip_prefix(OPEN_MARK) {
                lines.push(BoundLine {
                    text: open.trim().to_owned(),
                    reading: Reading::NotUnderstood,
                });
            } else if !line.is_empty() && !line.starts_with(COMMENT_MARK) {
                let (reading, conditions) = read::typed_line(&parameters, examples, line);
                let quoted = clip(line, 1, MAX_QUOTE_WIDTH);
                match reading {
                    Reading::Understood(_) => stated.extend(conditions),
                    Reading::NotUnderstood => {
                        mistakes.push((
                            Some(number),
                            message::bound_not_understood(quoted, names.join(", ")),
                        ));
                    }
                    Reading::Contradicted(example) => {
                        mistakes.push((
                            Some(number),
                            message::bound_broken_by_sample(quoted, example),
                        ));
                    }
                }
                lines.push(BoundLine {
                    text: line.to_owned(),
                    reading,
                });
            }
        }
        if mistakes.is_empty() {
            Ok(Self::new(parameters, examples, lines, stated))
        } else {
            Err(mistakes)
        }
    }

    fn new(
        parameters: Vec<Parameter>,
        examples: &[Example],
        lines: Vec<BoundLine>,
        stated: Vec<Condition>,
    ) -> Self {
        let may_forbid_repeats = lines.iter().any(|line| {
            line.reading == Reading::NotUnderstood && has_any(&line.text, WORDS_FOR_REPEATS)
        });
        let (assumed, unbounded) =
            habits::fill_gaps(&parameters, examples, &stated, may_forbid_repeats);
        Self {
            parameters,
            examples: examples.to_vec(),
            lines,
            stated,
            assumed,
            unbounded,
        }
    }

    /// Returns the bounds as the lines of a file, each under the sentence that it comes from.
    pub fn as_file(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let Reading::Understood(clauses) = &line.reading else {
                text += &format!("{OPEN_MARK} {}\n", line.text);
                continue;
            };
            if *clauses != [line.text.as_str()] {
                text += &format!("{COMMENT_MARK} {}\n", line.text);
            }
            for clause in clauses {
                text += &format!("{clause}\n");
            }
        }
        text
    }

    /// Returns the reasons why an input within these bounds may still be invalid.
    pub fn doubts(&self) -> Vec<Message> {
        let mut doubts = Vec::new();
        for line in &self.lines {
            let quoted = clip(&line.text, 1, MAX_QUOTE_WIDTH);
            match line.reading {
                Reading::Understood(_) => {}
                Reading::NotUnderstood => doubts.push(message::condition_not_read(quoted)),
                Reading::Contradicted(example) => {
                    doubts.push(message::bound_broken_by_sample(quoted, example));
                }
            }
        }
        doubts.extend(self.unbounded.iter().map(message::value_not_bounded));
        doubts
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> + Clone {
        self.stated.iter().chain(&self.assumed)
    }

    /// Returns whether these arguments keep all that is stated or assumed.
    pub fn allows(&self, arguments: &[Value]) -> bool {
        self.conditions()
            .all(|condition| condition.holds(arguments))
    }

    /// Returns why an input breaks the stated bounds, if it does.
    pub fn objection_to(&self, input: &str) -> Option<Message> {
        let arguments = kind::arguments_in(input).filter(|arguments| {
            let mut pairs = self.parameters.iter().zip(arguments);
            arguments.len() == self.parameters.len()
                && pairs.all(|(parameter, value)| parameter.kind.fits(value))
        });
        let Some(arguments) = arguments else {
            return Some(message::arguments_unlike_examples());
        };
        let broken = self
            .stated
            .iter()
            .find(|condition| !condition.holds(&arguments))?;
        Some(message::input_breaks_bound(&broken.clause))
    }
}
