//! Tells a sample's output from the explanation that follows it with no heading in between.

use super::line::Line;
use crate::text::is_hangul;

/// An explanation is looked for in this many lines at the end. It may need so many because copying
/// puts each symbol of a formula on its own line.
const MAX_EXPLANATION_LINES: usize = 600;

/// Sentences have these words, and a program's output seldom does.
const SMALL_WORDS: [&str; 23] = [
    "the", "is", "are", "we", "there", "for", "in", "of", "since", "this", "so", "if", "be", "can",
    "has", "have", "note", "to", "and", "as", "it", "that", "by",
];

/// Many outputs have lines such as `Case 1: no solution`, which are not sentences.
const CASE_PREFIX: &str = "Case ";

/// The texts from which a program may take the words that it prints.
pub struct KnownText<'a> {
    pub statement: &'a [Line],
    pub input: &'a str,
}

impl KnownText<'_> {
    /// Returns the index at which an explanation starts in `block`, or its length if none does.
    pub fn explanation_start(&self, block: &[Line]) -> usize {
        // If the output itself is made of sentences, nothing tells it from an explanation.
        if block.first().is_none_or(|first| has_grammar(&first.text)) {
            return block.len();
        }

        let earliest = block.len().saturating_sub(MAX_EXPLANATION_LINES).max(1);
        for (index, line) in block.iter().enumerate().skip(earliest) {
            let is_text = !line.is_code && !line.is_blank();
            if is_text && starts_prose(block, index) && !self.has(line) {
                return index;
            }
        }
        block.len()
    }

    /// Returns a line of an output that may still be an explanation, because it has words or a
    /// formula while the first line has neither.
    pub fn doubtful_line<'b>(&self, output: &'b [Line]) -> Option<&'b Line> {
        let (first, rest) = output.split_first()?;
        if has_words_or_formula(first) {
            return None;
        }

        let tail = &rest[rest.len().saturating_sub(MAX_EXPLANATION_LINES)..];
        tail.iter()
            .filter(|line| has_words_or_formula(line))
            .find(|line| line.text.trim().contains(' ') && !self.has(line))
    }

    /// Returns whether the statement or the input has a line's text. Programs print such a line.
    fn has(&self, line: &Line) -> bool {
        let text = line.text.trim().trim_end_matches('.');
        let is_in_statement = self.statement.iter().any(|known| known.text.contains(text));
        is_in_statement || self.input.contains(text)
    }
}

/// Returns whether the line with this index reads as the start of prose, beside the block's first.
fn starts_prose(block: &[Line], index: usize) -> bool {
    let first = &block[0].text;
    let line = &block[index].text;
    let output_has_no_words = !has_letters(first);
    if output_has_no_words && is_korean_phrase(line) {
        return true;
    }

    let paragraph = first_paragraph(&block[index..]);
    let ends_sentence = paragraph.ends_with(['.', ':', '다']) || paragraph.contains(". ");
    if !ends_sentence {
        return false;
    }

    let opens_sentence = output_has_no_words
        && is_capitalised(line)
        && (line.contains(' ') || has_grammar(&paragraph));
    let is_calculation = line.contains('=') && line.ends_with('.') && !first.contains('=');
    let opens_paragraph = block[index - 1].is_blank() && has_grammar(&paragraph);
    has_grammar(line) || opens_sentence || is_calculation || opens_paragraph
}

/// Returns the lines up to the first blank one, as one line.
fn first_paragraph(lines: &[Line]) -> String {
    let texts: Vec<&str> = lines
        .iter()
        .take_while(|line| !line.is_blank())
        .map(|line| line.text.trim())
        .collect();
    texts.join(" ")
}

fn has_words_or_formula(line: &Line) -> bool {
    !line.is_code && (has_letters(&line.text) || line.text.contains('='))
}

/// Capitals do not count, since an output such as `YES` is no prose.
fn has_letters(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_lowercase() || is_hangul(c))
}

fn is_capitalised(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) && !text.starts_with(CASE_PREFIX)
}

fn is_korean_phrase(text: &str) -> bool {
    text.contains(is_hangul) && text.trim().contains(' ')
}

/// Returns whether a text is a Korean phrase, or has one of the small words of an English sentence.
fn has_grammar(text: &str) -> bool {
    if is_korean_phrase(text) {
        return true;
    }
    if !has_letters(text) || text.starts_with(CASE_PREFIX) {
        return false;
    }
    text.split(|c: char| !c.is_alphabetic()).any(is_small_word)
}

fn is_small_word(word: &str) -> bool {
    SMALL_WORDS
        .iter()
        .any(|small| small.eq_ignore_ascii_case(word))
}
