//! Tells a sample's output from the explanation that follows it. A judge's page has no heading between them.

use super::lines::Line;
use crate::text::is_hangul;

/// An explanation is looked for in this many lines at the end. Copying puts each symbol of a formula on its own line.
const LONGEST: usize = 600;

/// The texts in which a program's own words occur.
pub struct Context<'a> {
    pub statement: &'a [Line],
    pub input: &'a str,
}

impl Context<'_> {
    /// Returns where an explanation starts in the lines of an output, or else their number.
    pub fn explanation_in(&self, block: &[Line]) -> usize {
        let Some(first) = block.first().filter(|first| !has_grammar(&first.text)) else {
            return block.len();
        };
        let is_prose = |from: usize| {
            let line = &block[from].text;
            let paragraph = block[from..]
                .iter()
                .take_while(|line| !line.is_blank())
                .map(|line| line.text.trim());
            let words = paragraph.collect::<Vec<_>>().join(" ");
            let has_stop = words.ends_with(['.', ':', '다']) || words.contains(". ");
            let is_unlike = !has_letters(&first.text);
            let opens_sentence =
                is_unlike && is_capitalised(line) && (line.contains(' ') || has_grammar(&words));
            let is_sum = line.contains('=') && line.ends_with('.') && !first.text.contains('=');
            let looks_so = has_grammar(line) || opens_sentence || is_sum;
            (has_stop && (looks_so || (block[from - 1].is_blank() && has_grammar(&words))))
                || (is_unlike && is_korean(line))
        };
        let mut places = block.len().saturating_sub(LONGEST).max(1)..block.len();
        let is_text = |line: &Line| !line.is_code && !line.is_blank();
        places
            .find(|&at| is_text(&block[at]) && is_prose(at) && !self.quotes(&block[at]))
            .unwrap_or(block.len())
    }

    /// Returns a line of an output that may still be an explanation: one with words or a formula, after mere numbers.
    pub fn odd_line<'b>(&self, block: &'b [Line]) -> Option<&'b Line> {
        let is_wordy =
            |line: &&Line| !line.is_code && (has_letters(&line.text) || line.text.contains('='));
        let rest = block.split_first().filter(|(first, _)| !is_wordy(first))?.1;
        let tail = &rest[rest.len().saturating_sub(LONGEST)..];
        tail.iter()
            .filter(is_wordy)
            .find(|line| line.text.trim().contains(' ') && !self.quotes(line))
    }

    /// Returns whether the statement or the input has a line's text, which makes it something that programs print.
    fn quotes(&self, line: &Line) -> bool {
        let text = line.text.trim().trim_end_matches('.');
        self.statement.iter().any(|said| said.text.contains(text)) || self.input.contains(text)
    }
}

fn has_letters(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_lowercase() || is_hangul(c))
}

fn is_capitalised(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) && !text.starts_with("Case ")
}

fn is_korean(text: &str) -> bool {
    text.contains(is_hangul) && text.trim().contains(' ')
}

/// Returns whether a text has the small words that a sentence has, and a program's output seldom.
fn has_grammar(text: &str) -> bool {
    const SMALL_WORDS: &str =
        "the is are we there for in of since this so if be can has have note to and as it that by";
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let is_small = |word: &str| {
        SMALL_WORDS
            .split(' ')
            .any(|small| small.eq_ignore_ascii_case(word))
    };
    is_korean(text) || (has_letters(text) && !text.starts_with("Case ") && words.any(is_small))
}
