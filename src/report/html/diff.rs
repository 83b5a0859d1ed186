//! Shows the expected and the actual output side by side. Only what the problem's comparison would
//! reject is marked.

use std::cmp::Ordering;

use serde::Serialize;

use super::align::{Extent, Pair, align};
use crate::course::Tolerance;
use crate::gradebook::{Excerpt, Failure, Leniency};
use crate::judge::is_close;
use crate::text::one_line;
use crate::verdict::Verdict;

/// Where line breaks do not matter, this many tokens of each side are compared.
const MAX_TOKENS: usize = 1000;

/// An excerpt has this where it cut a line.
const ELLIPSIS: char = '…';

#[derive(Serialize)]
pub struct DiffRow {
    changed: bool,
    expected: Option<Line>,
    actual: Option<Line>,
}

#[derive(Serialize)]
struct Line {
    number: u64,
    pieces: Vec<Piece>,
}

impl Line {
    fn has_difference(&self) -> bool {
        self.pieces.iter().any(|piece| piece.differs)
    }
}

/// A part of a line. The script reads it as an array.
#[derive(Clone, Serialize)]
#[serde(into = "(String, bool)")]
struct Piece {
    text: String,
    /// Whether the other side lacks it.
    differs: bool,
}

impl From<Piece> for (String, bool) {
    fn from(piece: Piece) -> Self {
        (piece.text, piece.differs)
    }
}

/// Where a token is: the index of its line, and its index in that line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    line: usize,
    token: usize,
}

/// The expected or the actual output.
struct Side<'a> {
    excerpt: &'a Excerpt,
    /// Each line as tokens, which are words and runs of white space.
    lines: Vec<Vec<&'a str>>,
    /// The tokens that are compared, for each line.
    compared: Vec<Vec<Position>>,
}

impl<'a> Side<'a> {
    fn new(excerpt: &'a Excerpt, failure: &Failure) -> Self {
        let lines: Vec<_> = excerpt
            .text
            .split_inclusive('\n')
            .map(|line| tokenize(line, failure.leniency.as_value))
            .collect();

        // White space is worth a look only when it is what went wrong.
        let compares_space = failure.verdict == Verdict::Pe;
        let mut compared = Vec::new();
        for (line, tokens) in lines.iter().enumerate() {
            let positions = (0..tokens.len())
                .filter(|&token| compares_space || !tokens[token].trim_ascii().is_empty())
                .map(|token| Position { line, token });
            compared.push(positions.collect());
        }
        Self {
            excerpt,
            lines,
            compared,
        }
    }

    fn token(&self, position: Position) -> &'a str {
        self.lines[position.line][position.token]
    }

    fn line_extent(&self) -> Extent {
        Extent {
            length: self.lines.len(),
            is_cut: self.excerpt.may_have_more_lines(),
        }
    }

    fn ends_with_ellipsis(&self, positions: &[Position]) -> bool {
        let last_token = positions.last().map(|&last| self.token(last));
        !self.excerpt.complete && last_token.is_some_and(|token| token.ends_with(ELLIPSIS))
    }

    /// Returns the compared tokens of one line, or none if there is no line.
    fn tokens_of_line(&self, line: Option<usize>) -> Tokens {
        let positions = match line {
            Some(line) => self.compared[line].clone(),
            None => Vec::new(),
        };
        Tokens {
            is_cut: self.ends_with_ellipsis(&positions),
            positions,
        }
    }

    /// Returns the first compared tokens, whatever lines they are on.
    fn all_tokens(&self) -> Tokens {
        let mut positions = self.compared.concat();
        let is_cut = self.excerpt.may_have_more_lines()
            || positions.len() > MAX_TOKENS
            || self.ends_with_ellipsis(&positions);
        positions.truncate(MAX_TOKENS);
        Tokens { positions, is_cut }
    }

    /// Returns a line to show. Neighbouring tokens that are both marked or both not become one piece.
    fn render(&self, line: usize, marks: &[Position]) -> Line {
        // The judge has accepted everything before the line of its first difference.
        let may_differ = line >= self.excerpt.marked_index().unwrap_or(0);

        let mut pieces: Vec<Piece> = Vec::new();
        for (token, text) in self.lines[line].iter().enumerate() {
            let differs = may_differ && marks.binary_search(&Position { line, token }).is_ok();
            let text = if differs {
                with_visible_space(text)
            } else {
                one_line(&text.replace('\t', "    ").replace(['\r', '\n'], ""))
            };
            match pieces.last_mut() {
                Some(last) if last.differs == differs => last.text += &text,
                _ => pieces.push(Piece { text, differs }),
            }
        }
        Line {
            number: self.excerpt.first_line.saturating_add(line as u64),
            pieces,
        }
    }
}

/// Some of one side's tokens, which are aligned with the other side's as one list.
struct Tokens {
    positions: Vec<Position>,
    is_cut: bool,
}

impl Tokens {
    fn extent(&self) -> Extent {
        Extent {
            length: self.positions.len(),
            is_cut: self.is_cut,
        }
    }
}

/// The tokens on each side that the other side lacks, in order.
#[derive(Default)]
struct Marks {
    expected: Vec<Position>,
    actual: Vec<Position>,
}

struct Comparison<'a> {
    expected: Side<'a>,
    actual: Side<'a>,
    leniency: Leniency,
}

pub fn side_by_side(failure: &Failure) -> Vec<DiffRow> {
    let comparison = Comparison {
        expected: Side::new(&failure.expected, failure),
        actual: Side::new(&failure.actual, failure),
        leniency: failure.leniency,
    };
    let Comparison {
        expected,
        actual,
        leniency,
    } = &comparison;
    let rows = align(expected.line_extent(), actual.line_extent(), |i, j| {
        comparison.are_same_lines(i, j)
    });

    let mut marks = Marks::default();
    if leniency.has_checker {
        // A checker may accept any other output, so no difference is known to be wrong.
    } else if leniency.ignores_lines && failure.verdict != Verdict::Pe {
        comparison.mark(&expected.all_tokens(), &actual.all_tokens(), &mut marks);
    } else {
        for row in &rows {
            comparison.mark(
                &expected.tokens_of_line(row.expected),
                &actual.tokens_of_line(row.actual),
                &mut marks,
            );
        }
    }
    rows.into_iter()
        .map(|row| comparison.render(row, &marks))
        .collect()
}

impl Comparison<'_> {
    fn are_same_tokens(&self, expected: Position, actual: Position) -> bool {
        let expected = self.expected.token(expected);
        let actual = self.actual.token(actual);
        if are_equal(expected, actual, self.leniency) {
            return true;
        }

        // Too little is known about a token that an excerpt has cut to say that it differs.
        let may_be_cut = !self.expected.excerpt.complete || !self.actual.excerpt.complete;
        may_be_cut && (is_cut_from(expected, actual) || is_cut_from(actual, expected))
    }

    fn are_same_lines(&self, expected_line: usize, actual_line: usize) -> bool {
        let expected = &self.expected.compared[expected_line];
        let actual = &self.actual.compared[actual_line];
        let lengths_agree = match expected.len().cmp(&actual.len()) {
            Ordering::Equal => true,
            Ordering::Less => self.expected.ends_with_ellipsis(expected),
            Ordering::Greater => self.actual.ends_with_ellipsis(actual),
        };
        lengths_agree
            && expected
                .iter()
                .zip(actual)
                .all(|(&a, &b)| self.are_same_tokens(a, b))
    }

    /// Adds the tokens that have no equal partner to `marks`.
    fn mark(&self, expected: &Tokens, actual: &Tokens, marks: &mut Marks) {
        let are_same =
            |i: usize, j: usize| self.are_same_tokens(expected.positions[i], actual.positions[j]);
        for pair in align(expected.extent(), actual.extent(), are_same) {
            if let Some(i) = pair.expected
                && let Some(j) = pair.actual
                && are_same(i, j)
            {
                continue;
            }
            if let Some(i) = pair.expected {
                marks.expected.push(expected.positions[i]);
            }
            if let Some(j) = pair.actual {
                marks.actual.push(actual.positions[j]);
            }
        }
    }

    fn render(&self, row: Pair, marks: &Marks) -> DiffRow {
        let expected = row
            .expected
            .map(|line| self.expected.render(line, &marks.expected));
        let actual = row
            .actual
            .map(|line| self.actual.render(line, &marks.actual));
        let changed = expected.as_ref().is_some_and(Line::has_difference)
            || actual.as_ref().is_some_and(Line::has_difference);
        DiffRow {
            changed,
            expected,
            actual,
        }
    }
}

/// Splits a line into words and runs of white space. The line break is a token of its own, and in a
/// JSON value so is each bracket and comma.
fn tokenize(line: &str, is_json: bool) -> Vec<&str> {
    let stands_alone = |byte: &u8| *byte == b'\n' || (is_json && b"[],".contains(byte));
    let belong_together = |a: &u8, b: &u8| {
        a.is_ascii_whitespace() == b.is_ascii_whitespace() && !stands_alone(a) && !stands_alone(b)
    };
    line.as_bytes()
        .chunk_by(belong_together)
        .filter_map(|token| str::from_utf8(token).ok())
        .collect()
}

/// Returns whether the problem's comparison takes two words to be the same.
fn are_equal(expected: &str, actual: &str, leniency: Leniency) -> bool {
    if expected == actual {
        return true;
    }
    if leniency.ignores_case && expected.to_lowercase() == actual.to_lowercase() {
        return true;
    }

    let (absolute, relative) = match leniency.tolerance {
        Some(tolerance) => tolerance,
        // As JSON values, `1.0` and `1` are equal.
        None if leniency.as_value => (0.0, 0.0),
        None => return false,
    };
    match (expected.parse(), actual.parse()) {
        (Ok(expected), Ok(actual)) => is_close(expected, actual, Tolerance { absolute, relative }),
        _ => false,
    }
}

/// Returns whether `part` is the start or the end of `whole`, with an ellipsis for the rest.
fn is_cut_from(part: &str, whole: &str) -> bool {
    let is_start = part
        .strip_suffix(ELLIPSIS)
        .is_some_and(|start| whole.starts_with(start));
    let is_end = part
        .strip_prefix(ELLIPSIS)
        .is_some_and(|end| whole.ends_with(end));
    is_start || is_end
}

fn with_visible_space(text: &str) -> String {
    let visible = text
        .replace(' ', "·")
        .replace('\t', "→")
        .replace('\n', "⏎")
        .replace(['\u{a0}', '\u{3000}'], "␣");
    one_line(&visible)
}
