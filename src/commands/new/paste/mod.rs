//! Reads a statement as people paste or save it from a judge's page: its title, limits, text and samples.

mod explanation;
mod facts;
mod headings;
mod html;
mod lines;
mod samples;
mod table;

use std::time::Duration;

use headings::Topic;
use lines::Line;
pub use samples::PastedSample;

use crate::message;
use crate::message::Message;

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
    /// The guesses that its reader should check.
    pub guesses: Vec<Message>,
}

pub fn read(text: &str) -> Result<Pasted, Message> {
    if text.contains('\0') || text.starts_with("%PDF") {
        return Err(message::paste_is_no_text());
    }
    let lines = lines::of(text);
    let prose = prose_of(lines.iter());
    if prose.trim().is_empty() {
        return Err(message::paste_is_empty());
    }
    if facts::is_interactive(&prose) {
        return Err(message::paste_is_interactive());
    }
    let is_function = lines.iter().any(|line| line.topic() == Some(Topic::Table));
    let reading = if is_function {
        table::read(&lines)?
    } else {
        samples::read(&lines)?
    };
    let has_fractions = is_function
        && reading
            .samples
            .iter()
            .any(|sample| table::has_fraction(&sample.answer));
    let title = facts::title(&lines);
    let prose = prose_of(
        lines
            .iter()
            .zip(&reading.used)
            .filter(|(_, is_used)| !**is_used)
            .map(|(line, _)| line),
    );
    Ok(Pasted {
        statement: statement(&lines, &reading.used, title.as_ref().map(|(at, _)| *at)),
        title: title.map(|(_, title)| title),
        time_limit: facts::time_limit(&prose),
        memory_limit: facts::memory_limit(&prose),
        denies_bonus: prose.contains("추가 시간 없음"),
        tolerance: facts::tolerance(&prose).or(has_fractions.then_some(1e-6)),
        has_several_answers: facts::has_several_answers(&prose),
        is_function,
        samples: reading.samples,
        guesses: reading.guesses,
    })
}

fn prose_of<'a>(lines: impl Iterator<Item = &'a Line>) -> String {
    lines
        .filter(|line| !line.is_code)
        .map(|line| line.text.as_str())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Returns the lines after the title as Markdown, but for those that are `used` for samples and what is no part of the
/// problem.
fn statement(lines: &[Line], used: &[bool], title: Option<usize>) -> String {
    let (mut text, mut is_wanted, mut is_in_code) = (String::new(), true, false);
    let start = title.map_or(0, |at| at + 1);
    for (line, _) in lines
        .iter()
        .zip(used)
        .skip(start)
        .filter(|(_, is_used)| !**is_used)
    {
        let topic = line.topic();
        is_wanted = topic.map_or(is_wanted, |topic| topic != Topic::Aside);
        if !is_wanted
            || (!line.is_code && (line.text.trim().is_empty() || facts::states_limits(&line.text)))
        {
            continue;
        }
        if line.is_code != is_in_code {
            text += if is_in_code { "````\n\n" } else { "````\n" };
            is_in_code = line.is_code;
        }
        match topic {
            Some(_) => text += &format!("## {}\n\n", headings::words(&line.text)),
            None if line.is_code => text += &format!("{}\n", line.text),
            // The rows of a table have to stay together.
            None if line.text.starts_with('|') && text.ends_with("|\n\n") => {
                text.insert_str(text.len() - 1, &format!("{}\n", line.text));
            }
            None => text += &format!("{}\n\n", line.text.trim()),
        }
    }
    text.trim_end().to_owned() + if is_in_code { "\n````\n" } else { "\n" }
}
