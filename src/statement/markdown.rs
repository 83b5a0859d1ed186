//! Writes the text of a pasted statement as Markdown.

use super::fences::FENCE;
use super::headings::Topic;
use super::line::Line;
use super::{facts, headings};

/// Returns the lines as Markdown, without the limits and the sections that are no part of the
/// problem.
pub fn statement(lines: &[&Line]) -> String {
    let mut text = String::new();
    let mut is_in_aside = false;
    let mut is_in_code = false;

    for line in lines {
        if let Some(topic) = line.topic() {
            is_in_aside = topic == Topic::Aside;
        }
        if is_in_aside || is_left_out(line) {
            continue;
        }

        if line.is_code && !is_in_code {
            text += &format!("{FENCE}\n");
        } else if !line.is_code && is_in_code {
            text += &format!("{FENCE}\n\n");
        }
        is_in_code = line.is_code;
        add_line(&mut text, line);
    }

    let text = text.trim_end();
    if is_in_code {
        format!("{text}\n{FENCE}\n")
    } else {
        format!("{text}\n")
    }
}

fn is_left_out(line: &Line) -> bool {
    !line.is_code && (line.text.trim().is_empty() || facts::states_limits(&line.text))
}

fn add_line(text: &mut String, line: &Line) {
    if line.is_code {
        *text += &format!("{}\n", line.text);
    } else if line.topic().is_some() {
        *text += &format!("## {}\n\n", headings::words(&line.text));
    } else if line.text.starts_with('|') && text.ends_with("|\n\n") {
        // The rows of a table have to stay together, so the empty line moves below this one.
        text.pop();
        *text += &format!("{}\n\n", line.text);
    } else {
        *text += &format!("{}\n\n", line.text.trim());
    }
}
