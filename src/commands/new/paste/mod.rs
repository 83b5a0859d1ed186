//! Reads the title, limits, text and samples of a statement that was copied from a judge's page.

mod explanation;
mod facts;
mod fences;
mod found;
mod headings;
mod html;
mod line;
mod markdown;
mod pair;
mod plain_lines;
mod samples;
mod table;

use std::time::Duration;

pub use found::PastedSample;
use headings::Topic;
use line::Line;

use crate::message;
use crate::message::Message;

/// The tolerance for a function that returns fractions, if its statement gives none.
const FRACTION_TOLERANCE: f64 = 1e-6;

/// What a pasted statement says.
pub struct Pasted {
    pub title: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether it says that no language gets extra time.
    pub denies_bonus: bool,
    pub tolerance: Option<f64>,
    pub has_several_answers: bool,
    /// Whether its samples are a function's arguments and values.
    pub is_function: bool,
    /// The text without the limits and the samples, in Markdown.
    pub statement: String,
    pub samples: Vec<PastedSample>,
    /// The guesses that were made in reading it, which the user should check.
    pub guesses: Vec<Message>,
}

pub fn read(text: &str) -> Result<Pasted, Message> {
    if text.contains('\0') || text.starts_with("%PDF") {
        return Err(message::paste_is_no_text());
    }
    let lines = plain_lines::of(text);
    let all_prose = prose_of(&lines);
    if all_prose.trim().is_empty() {
        return Err(message::paste_is_empty());
    }
    if facts::is_interactive(&all_prose) {
        return Err(message::paste_is_interactive());
    }

    let is_function = lines.iter().any(|line| line.topic() == Some(Topic::Table));
    let found = if is_function {
        table::read(&lines)?
    } else {
        samples::read(&lines)?
    };

    // A sample may hold any words, so the rules are looked for in the rest of the text.
    let prose = prose_of(found.other_lines(&lines, 0));
    let mut tolerance = facts::tolerance(&prose);
    if tolerance.is_none() && is_function && table::returns_fractions(&found.samples) {
        tolerance = Some(FRACTION_TOLERANCE);
    }

    let title = facts::title(&lines);
    let after_title = title.as_ref().map_or(0, |title| title.index + 1);
    let statement = markdown::statement(&found.other_lines(&lines, after_title));

    Ok(Pasted {
        title: title.map(|title| title.text),
        time_limit: facts::time_limit(&prose),
        memory_limit: facts::memory_limit(&prose),
        denies_bonus: facts::denies_bonus(&prose),
        tolerance,
        has_several_answers: facts::has_several_answers(&prose),
        is_function,
        statement,
        samples: found.samples,
        guesses: found.guesses,
    })
}

/// Joins the lines that are outside fenced blocks.
fn prose_of<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    line::join(lines.into_iter().filter(|line| !line.is_code))
}
