//! The expected and the actual output, side by side, with only what the problem's comparison would reject marked.

use serde::Serialize;

use crate::course::Tolerance;
use crate::gradebook::{Excerpt, Failure, Leniency};
use crate::judge::is_close;
use crate::text::one_line;
use crate::verdict::Verdict;

/// Where line breaks do not matter, this many words of each side are compared.
const MOST_WORDS: usize = 1000;
const CUT: char = '…';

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

/// One side's lines, each split into words and what lies between them.
struct Side<'a> {
    excerpt: &'a Excerpt,
    lines: Vec<Vec<&'a str>>,
    /// The line and the place in it of each piece that is compared.
    compared: Vec<Vec<(usize, usize)>>,
}

impl<'a> Side<'a> {
    fn new(excerpt: &'a Excerpt, failure: &Failure) -> Self {
        let lines: Vec<_> = excerpt
            .text
            .split_inclusive('\n')
            .map(|it| pieces(it, failure.leniency.as_value))
            .collect();
        // White space is worth a look only when it is what went wrong.
        let counts = |piece: &str| failure.verdict == Verdict::Pe || !piece.trim_ascii().is_empty();
        let places = |(row, line): (usize, &Vec<&str>)| {
            Vec::from_iter(
                (0..line.len())
                    .filter(|&at| counts(line[at]))
                    .map(|at| (row, at)),
            )
        };
        let compared = lines.iter().enumerate().map(places).collect();
        Self {
            excerpt,
            lines,
            compared,
        }
    }

    fn piece(&self, (row, at): (usize, usize)) -> &'a str {
        self.lines[row][at]
    }

    fn is_cut(&self, places: &[(usize, usize)]) -> bool {
        !self.excerpt.complete
            && places
                .last()
                .is_some_and(|&last| self.piece(last).ends_with(CUT))
    }
}

pub fn side_by_side(failure: &Failure) -> Vec<DiffRow> {
    let sides = [&failure.expected, &failure.actual].map(|excerpt| Side::new(excerpt, failure));
    let [expected, actual] = &sides;
    let is_partial = !expected.excerpt.complete || !actual.excerpt.complete;
    let same = |one, other| {
        agree(
            expected.piece(one),
            actual.piece(other),
            failure.leniency,
            is_partial,
        )
    };
    let same_lines = |left: usize, right: usize| {
        let (left, right) = (&expected.compared[left], &actual.compared[right]);
        let shorter_is_cut = if left.len() < right.len() {
            expected.is_cut(left)
        } else {
            actual.is_cut(right)
        };
        (left.len() == right.len() || shorter_is_cut)
            && left.iter().zip(right).all(|(&a, &b)| same(a, b))
    };
    let goes_on = [expected.excerpt.may_go_on(), actual.excerpt.may_go_on()];
    let rows = align(
        [expected.lines.len(), actual.lines.len()],
        goes_on,
        same_lines,
    );

    let mut marks = [Vec::new(), Vec::new()];
    let mut mark_differences = |places: [&[(usize, usize)]; 2], goes_on: [bool; 2]| {
        let is_same = |left: usize, right: usize| same(places[0][left], places[1][right]);
        for pair in align(places.map(<[_]>::len), goes_on, is_same) {
            if !matches!(pair, [Some(left), Some(right)] if is_same(left, right)) {
                (0..2).for_each(|side| marks[side].extend(pair[side].map(|at| places[side][at])));
            }
        }
    };
    if failure.leniency.ignores_lines && failure.verdict != Verdict::Pe {
        let all = sides.each_ref().map(|side| side.compared.concat());
        let goes_on = [0, 1]
            .map(|at| goes_on[at] || all[at].len() > MOST_WORDS || sides[at].is_cut(&all[at]));
        mark_differences(
            all.each_ref()
                .map(|words| &words[..words.len().min(MOST_WORDS)]),
            goes_on,
        );
    } else {
        for row in &rows {
            let places =
                [0, 1].map(|side| row[side].map_or(&[][..], |line| &sides[side].compared[line]));
            mark_differences(places, [0, 1].map(|side| sides[side].is_cut(places[side])));
        }
    }
    // The judge has found all before its first difference right, and a checker may accept any other output.
    for (marks, side) in marks.iter_mut().zip(&sides) {
        let first = side
            .excerpt
            .mark
            .map_or(0, |(line, _)| line.saturating_sub(side.excerpt.first_line));
        marks.retain(|&(row, _)| !failure.leniency.has_checker && row as u64 >= first);
    }
    let row = |pair: &[Option<usize>; 2]| {
        let [expected, actual] =
            [0, 1].map(|side| pair[side].map(|at| line(&sides[side], at, &marks[side])));
        let changed = [&expected, &actual]
            .into_iter()
            .flatten()
            .flat_map(|line| &line.pieces)
            .any(|piece| piece.1);
        DiffRow {
            changed,
            expected,
            actual,
        }
    };
    rows.iter().map(row).collect()
}

/// Splits a line into words and runs of white space. In a JSON value, each mark is a word too.
fn pieces(line: &str, as_value: bool) -> Vec<&str> {
    let is_mark = |byte: &u8| *byte == b'\n' || (as_value && b"[],".contains(byte));
    let belong = |a: &u8, b: &u8| {
        a.is_ascii_whitespace() == b.is_ascii_whitespace() && !is_mark(a) && !is_mark(b)
    };
    line.as_bytes()
        .chunk_by(belong)
        .filter_map(|piece| str::from_utf8(piece).ok())
        .collect()
}

/// Returns whether two words count as the same. Of one that an excerpt has cut, too little is known to say otherwise.
fn agree(expected: &str, actual: &str, leniency: Leniency, is_partial: bool) -> bool {
    let is_near = |(absolute, relative)| {
        let numbers = expected.parse().ok().zip(actual.parse().ok());
        numbers.is_some_and(|(wanted, given)| {
            is_close(wanted, given, Tolerance { absolute, relative })
        })
    };
    let is_start = |part: &str, whole: &str| {
        part.strip_suffix(CUT)
            .is_some_and(|start| whole.starts_with(start))
    };
    let is_end = |part: &str, whole: &str| {
        part.strip_prefix(CUT)
            .is_some_and(|end| whole.ends_with(end))
    };
    let is_part = |part, whole| is_start(part, whole) || is_end(part, whole);
    expected == actual
        || (leniency.ignores_case && expected.to_lowercase() == actual.to_lowercase())
        || leniency
            .tolerance
            .or(leniency.as_value.then_some((0.0, 0.0)))
            .is_some_and(is_near)
        || (is_partial && (is_part(expected, actual) || is_part(actual, expected)))
}

/// Pairs the items of two lists so that the fewest are changed, added or lost. Where a list `goes_on` past its end, the
/// other's items after that are left out, since they may well have partners.
fn align(
    lengths: [usize; 2],
    goes_on: [bool; 2],
    same: impl Fn(usize, usize) -> bool,
) -> Vec<[Option<usize>; 2]> {
    let [left, right] = lengths;
    let mut costs = vec![vec![0_usize; right + 1]; left + 1];
    let paired =
        |costs: &[Vec<usize>], a: usize, b: usize| costs[a + 1][b + 1] + usize::from(!same(a, b));
    for a in (0..=left).rev() {
        for b in (0..=right).rev() {
            costs[a][b] = match (a == left, b == right) {
                (true, _) => (right - b) * usize::from(!goes_on[0]),
                (_, true) => (left - a) * usize::from(!goes_on[1]),
                _ => paired(&costs, a, b).min(costs[a + 1][b].min(costs[a][b + 1]) + 1),
            };
        }
    }
    let (mut pairs, mut a, mut b) = (Vec::new(), 0, 0);
    while (a < left || (b < right && !goes_on[0])) && (b < right || !goes_on[1]) {
        let pair = match (a < left, b < right) {
            (true, true) if costs[a][b] == paired(&costs, a, b) => [Some(a), Some(b)],
            (true, more) if !more || costs[a][b] == costs[a + 1][b] + 1 => [Some(a), None],
            _ => [None, Some(b)],
        };
        (a, b) = (
            a + usize::from(pair[0].is_some()),
            b + usize::from(pair[1].is_some()),
        );
        pairs.push(pair);
    }
    pairs
}

/// Neighbours of one kind become one piece. White space is drawn where it is the difference.
fn line(side: &Side, row: usize, marks: &[(usize, usize)]) -> Line {
    let mut pieces: Vec<(String, bool)> = Vec::new();
    for (at, word) in side.lines[row].iter().enumerate() {
        let differs = marks.binary_search(&(row, at)).is_ok();
        let shown = if differs {
            one_line(
                &word
                    .replace(' ', "·")
                    .replace('\t', "→")
                    .replace('\n', "⏎")
                    .replace(['\u{a0}', '\u{3000}'], "␣"),
            )
        } else {
            one_line(&word.replace('\t', "    ").replace(['\r', '\n'], ""))
        };
        match pieces.last_mut() {
            Some((text, kind)) if *kind == differs => *text += &shown,
            _ => pieces.push((shown, differs)),
        }
    }
    Line {
        number: side.excerpt.first_line.saturating_add(row as u64),
        pieces,
    }
}
