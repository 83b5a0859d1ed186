//! The expected and the actual output, side by side.

use serde::Serialize;
use similar::{Algorithm, ChangeTag, TextDiff, capture_diff_slices};

use crate::base::text::one_line;
use crate::base::verdict::Verdict;
use crate::results::{Excerpt, Failure};

#[derive(Serialize)]
pub struct DiffRow {
    changed: bool,
    expected: Option<Line>,
    actual: Option<Line>,
}

#[derive(Serialize)]
struct Line {
    number: u64,
    /// Pieces of text, and whether the other side lacks each.
    pieces: Vec<(String, bool)>,
}

pub fn side_by_side(failure: &Failure) -> Vec<DiffRow> {
    // The ends of lines are worth a look only when white space is what went wrong.
    let trim = failure.verdict != Verdict::Pe;
    let (expected, actual) = (lines(&failure.expected, trim), lines(&failure.actual, trim));
    // With as many lines as it should have, each line answers the one beside it.
    let blocks = if expected.len() == actual.len() {
        vec![(0..expected.len(), 0..actual.len())]
    } else {
        let operations = capture_diff_slices(Algorithm::Myers, &expected, &actual);
        operations.iter().map(|operation| (operation.old_range(), operation.new_range())).collect()
    };
    let mut rows = Vec::new();
    for (mut left, mut right) in blocks {
        while !left.is_empty() || !right.is_empty() {
            let (left, right) = (left.next(), right.next());
            let (old, new) = (left.map(|at| expected[at]), right.map(|at| actual[at]));
            let words = TextDiff::from_words(old.unwrap_or(""), new.unwrap_or(""));
            let line = |excerpt: &Excerpt, at: usize, foreign: ChangeTag| {
                let own = words.iter_all_changes().filter(|word| word.tag() != foreign);
                let pieces = joined(own.map(|word| (word.value(), word.tag() != ChangeTag::Equal)));
                Line { number: excerpt.first_line.saturating_add(at as u64), pieces }
            };
            rows.push(DiffRow {
                changed: old != new,
                expected: left.map(|at| line(&failure.expected, at, ChangeTag::Insert)),
                actual: right.map(|at| line(&failure.actual, at, ChangeTag::Delete)),
            });
        }
    }
    rows
}

fn lines(excerpt: &Excerpt, trim: bool) -> Vec<&str> {
    excerpt.text.split_inclusive('\n').map(|line| if trim { line.trim_ascii_end() } else { line }).collect()
}

/// Neighbours of one kind become one piece. White space is drawn where it is the difference.
fn joined<'a>(words: impl Iterator<Item = (&'a str, bool)>) -> Vec<(String, bool)> {
    let mut pieces: Vec<(String, bool)> = Vec::new();
    for (word, differs) in words {
        let shown = if differs {
            one_line(&word.replace(' ', "·").replace('\t', "→").replace('\n', "⏎").replace(['\u{a0}', '\u{3000}'], "␣"))
        } else {
            one_line(&word.replace('\t', "    ").replace(['\r', '\n'], ""))
        };
        match pieces.last_mut() {
            Some((text, kind)) if *kind == differs => *text += &shown,
            _ => pieces.push((shown, differs)),
        }
    }
    pieces
}
