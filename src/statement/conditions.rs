//! Parts a function's statement into its story, and the lines that list conditions on the input.

use super::found::FoundSamples;
use super::headings::{self, Topic};
use super::line::Line;

/// The lines that start the examples, the remarks after the conditions, or a page's footer.
const CLOSING_WORDS: [&str; 7] = [
    "example",
    "follow",
    "note:",
    "> 출처",
    "테스트 케이스 구성",
    "정확성 테스트",
    "효율성 테스트",
];

#[derive(Default)]
pub struct Sections {
    /// The prose before the examples and the conditions.
    pub story: Vec<String>,
    pub conditions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Story,
    Conditions,
    Other,
}

pub fn sections_of(lines: &[Line], found: &FoundSamples) -> Sections {
    let mut sections = Sections::default();
    let mut section = Section::Story;
    let mut has_story_ended = false;

    for (line, &is_example) in lines.iter().zip(&found.is_used) {
        let text = line.text.trim();
        let topic = line.topic();
        let words = headings::words(text).to_lowercase();
        let is_closing = CLOSING_WORDS.iter().any(|start| words.starts_with(start));
        has_story_ended |= is_example || is_closing || topic == Some(Topic::Conditions);

        if topic == Some(Topic::Conditions) {
            section = Section::Conditions;
        } else if topic.is_some() || headings::is_markdown_heading(text) || is_example || is_closing
        {
            let is_story = !has_story_ended && topic != Some(Topic::Aside);
            section = if is_story {
                Section::Story
            } else {
                Section::Other
            };
        } else if !text.is_empty() {
            match section {
                Section::Story if !line.is_code => sections.story.push(text.to_owned()),
                Section::Conditions => sections.conditions.push(text.to_owned()),
                Section::Story | Section::Other => {}
            }
        }
    }
    sections
}
