//! Reads the title, limits, text and samples of a statement that was copied or saved from a judge's
//! page.

mod cells;
mod companion;
mod conditions;
mod explanation;
mod facts;
mod fences;
mod found;
mod function;
mod headings;
mod html;
mod labelled;
mod line;
mod markdown;
mod pair;
mod plain_lines;
mod samples;
mod stated;
mod table;

use found::FoundSamples;
pub use found::StatedSample;
pub use function::StatedFunction;
use headings::Topic;
use line::Line;
pub use stated::Statement;

use crate::message;
use crate::message::Message;

pub fn read(text: &str) -> Result<Statement, Message> {
    if text.contains('\0') || text.starts_with("%PDF") {
        return Err(message::paste_is_no_text());
    }
    if let Some(statement) = companion::read(text) {
        return statement;
    }

    let lines = plain_lines::of(text);
    let all_prose = prose_of(&lines);
    if all_prose.trim().is_empty() {
        return Err(message::paste_is_empty());
    }
    if facts::is_interactive(&all_prose) {
        return Err(message::paste_is_interactive());
    }

    let found = find_samples(&lines)?;

    // A sample may hold any words, so the rules are looked for in the rest of the text.
    let prose = prose_of(found.other_lines(&lines, 0));
    let function = StatedFunction::of(&lines, &found);
    let mut tolerance = facts::tolerance(&prose);
    if tolerance.is_none() && function.is_some() {
        tolerance = function::tolerance_for(&found.samples);
    }
    let has_several_answers = match &function {
        Some(function) => function.has_several_answers,
        None => facts::has_several_answers(&prose),
    };

    let title = facts::title(&lines);
    let after_title = title.as_ref().map_or(0, |title| title.index + 1);
    Ok(Statement {
        title: title.map(|title| title.text),
        time_limit: facts::time_limit(&prose),
        memory_limit: facts::memory_limit(&prose),
        is_from_boj: function.is_none() && facts::is_from_boj(&all_prose),
        denies_bonus: facts::denies_bonus(&prose),
        tolerance,
        ignores_case: facts::ignores_case(&prose),
        has_several_answers,
        function,
        text: markdown::statement(&found.other_lines(&lines, after_title)),
        samples: found.samples,
        guesses: found.guesses,
    })
}

/// Reads the samples in the first of the forms that the statement has.
fn find_samples(lines: &[Line]) -> Result<FoundSamples, Message> {
    if lines.iter().any(|line| line.topic() == Some(Topic::Table)) {
        return table::read(lines).or_else(|why| labelled::read(lines, true)?.ok_or(why));
    }
    let found = samples::read(lines)?;
    if found.samples.is_empty() {
        return Ok(labelled::read(lines, false)?.unwrap_or(found));
    }
    Ok(found)
}

/// Joins the lines that are outside fenced blocks.
fn prose_of<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    line::join(lines.into_iter().filter(|line| !line.is_code))
}
