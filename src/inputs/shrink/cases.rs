//! Removes whole test cases from an input whose first line counts them.

use super::shrinker::{Oracle, Shrinker};
use super::stop::Result;
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::inputs::structure::line_blocks::MAX_COUNTS_PER_LINE;
use crate::inputs::structure::list_edits::count_marked;
use crate::threads::parallel;

/// Cases of up to this many lines are so common that those lengths are tried early.
const MAX_SHORT_CASE_LINES: usize = 3;
/// A longer case is found only if a number on its first line tells its length.
const MAX_CASE_LINES: usize = 300;

pub fn remove_cases(shrinker: &mut Shrinker) -> Result<()> {
    let text = shrinker.best.clone();
    let document = Document::parse(&text);
    let Some(count) = stated_case_count(&document) else {
        return Ok(());
    };

    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let Some(cases) = split_into_cases(shrinker.oracle, &document, &lines)? else {
        return Ok(());
    };
    if cases.len() != count {
        return Ok(());
    }

    shrinker.reduce_items(count, |removed| vec![without_cases(&cases, removed)])
}

/// Returns the number that is alone on the first line, if it may count several cases.
fn stated_case_count(document: &Document) -> Option<usize> {
    let count = document.count(TokenPosition::FIRST)?;
    let lines_below = document.lines.len() - 1;
    if document.lines[0].len() != 1 || !(2..lines_below).contains(&count) {
        return None;
    }
    Some(count)
}

/// Returns the text of each case. The validator tells where a case ends, because it accepts that
/// case alone under a count of 1.
fn split_into_cases(
    oracle: &dyn Oracle,
    document: &Document,
    lines: &[&str],
) -> Result<Option<Vec<String>>> {
    let mut cases = Vec::new();
    let mut start = 1;
    let mut previous_length = None;

    while start < lines.len() {
        let rest = &lines[start..];
        let mut lengths = likely_lengths(document, start, previous_length);
        lengths.retain(|length| (1..=rest.len()).contains(length));

        let found = parallel::find_first(lengths.into_iter(), |length| -> Result<_> {
            let input = format!("1\n{}", rest[..length].concat());
            Ok(oracle.is_valid(&input)?.then_some(length))
        })?;
        let Some((_, length)) = found else {
            return Ok(None);
        };

        cases.push(rest[..length].concat());
        start += length;
        previous_length = Some(length);
    }
    Ok(Some(cases))
}

/// Returns how many lines the case at line `start` may have, from the most likely.
fn likely_lengths(document: &Document, start: usize, previous_length: Option<usize>) -> Vec<usize> {
    let mut lengths = Vec::new();
    if let Some(length) = previous_length {
        lengths.push(length);
    }
    lengths.extend(1..=MAX_SHORT_CASE_LINES);

    for token in 0..MAX_COUNTS_PER_LINE {
        if let Some(count) = document.count(TokenPosition::new(start, token)) {
            lengths.extend([count + 1, count, count + 2]);
        }
    }

    lengths.extend(MAX_SHORT_CASE_LINES + 1..=MAX_CASE_LINES);
    lengths
}

fn without_cases(cases: &[String], removed: &[bool]) -> String {
    let mut text = format!("{}\n", cases.len() - count_marked(removed));
    for (case, &is_removed) in cases.iter().zip(removed) {
        if !is_removed {
            text.push_str(case);
        }
    }
    text
}
