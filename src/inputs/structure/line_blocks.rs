//! Guesses which numbers are counts, and which block of lines each of them may be counting.

use std::collections::BTreeSet;
use std::ops::Range;

use super::document::{Document, TokenPosition};
use super::list_edits::distinct;

/// A longer line is taken to be a list, in which only the first token may be a count.
pub const MAX_COUNTS_PER_LINE: usize = 6;
const MAX_SECTIONS: usize = 40;
/// At how many later sections a count's block may start, besides the line after the count.
const MAX_LATER_STARTS: usize = 4;
/// A word that is alone on its line, and has at least this length, is taken to be a row of a grid.
const MIN_GRID_ROW_LENGTH: usize = 4;

/// A number that may be counting something.
#[derive(Clone, Copy, PartialEq)]
pub struct CountToken {
    pub position: TokenPosition,
    pub value: usize,
}

/// Consecutive lines that a count may be counting.
#[derive(Clone, Copy, PartialEq)]
pub struct LineBlock {
    pub count: TokenPosition,
    pub start: usize,
    pub items: usize,
    pub lines_per_item: usize,
    /// Whether it starts and ends where the lines change shape, as a right guess mostly does.
    pub is_aligned: bool,
}

impl LineBlock {
    pub fn lines(&self) -> Range<usize> {
        self.start..self.start + self.items * self.lines_per_item
    }
}

/// All the guesses about one input.
#[derive(Default)]
pub struct Structure {
    /// The lines at which a section of the input may begin, in order.
    pub section_starts: Vec<usize>,
    pub counts: Vec<CountToken>,
    pub blocks: Vec<LineBlock>,
}

impl Structure {
    pub fn guess(document: &Document) -> Self {
        let line_count = document.lines.len();
        let mut pending_starts: BTreeSet<usize> = (1..line_count)
            .filter(|&line| changes_shape(document, line))
            .take(MAX_SECTIONS / 2)
            .collect();
        pending_starts.extend([0, 1]);

        let mut structure = Self::default();
        while let Some(line) = pending_starts.pop_first()
            && line < line_count
            && structure.section_starts.len() < MAX_SECTIONS
        {
            structure.section_starts.push(line);

            for count in counts_in_line(document, line) {
                structure.counts.push(count);
                for block in blocks_of(document, count, &pending_starts) {
                    // Another section may begin where this block ends.
                    pending_starts.insert(block.lines().end);
                    structure.blocks.push(block);
                }
            }
        }
        structure
    }
}

fn counts_in_line(document: &Document, line: usize) -> Vec<CountToken> {
    let mut token_count = document.lines[line].len();
    if token_count > MAX_COUNTS_PER_LINE {
        token_count = 1;
    }

    let mut counts = Vec::new();
    for token in 0..token_count {
        let position = TokenPosition::new(line, token);
        if let Some(value) = document.count(position)
            && value > 0
        {
            counts.push(CountToken { position, value });
        }
    }
    counts
}

/// Returns the blocks that a count may be counting. A block starts on the next line, starts at a
/// later section, or ends with the input.
fn blocks_of(
    document: &Document,
    count: CountToken,
    section_starts: &BTreeSet<usize>,
) -> Vec<LineBlock> {
    let line_count = document.lines.len();
    let next_line = count.position.line + 1;
    let is_boundary =
        |line: usize| line == next_line || line == line_count || changes_shape(document, line);

    let mut blocks = Vec::new();
    // The second size is for a tree, which has one edge fewer than it has vertices.
    for (items, lines_per_item) in [(count.value, 1), (count.value - 1, 1), (count.value, 2)] {
        let length = items * lines_per_item;
        if length == 0 || length > line_count {
            continue;
        }

        let last_start = line_count - length;
        let mut starts = vec![next_line];
        starts.extend(section_starts.range(next_line + 1..).take(MAX_LATER_STARTS));
        starts.push(last_start);
        starts.retain(|start| (next_line..=last_start).contains(start));

        for start in distinct(starts) {
            let block = LineBlock {
                count: count.position,
                start,
                items,
                lines_per_item,
                is_aligned: is_boundary(start) && is_boundary(start + length),
            };
            let is_obvious = items == count.value && (start == next_line || start == last_start);
            if is_obvious || has_items_of_one_shape(document, block) {
                blocks.push(block);
            }
        }
    }
    blocks
}

/// What the lines of one list, or the rows of one grid, have in common.
#[derive(PartialEq)]
enum LineShape {
    Tokens(usize),
    GridRow { length: usize },
}

fn shape_of(document: &Document, line: usize) -> LineShape {
    let tokens = &document.lines[line];
    if let [only] = &tokens[..]
        && only.len() >= MIN_GRID_ROW_LENGTH
        && document.count(TokenPosition::new(line, 0)).is_none()
    {
        return LineShape::GridRow { length: only.len() };
    }
    LineShape::Tokens(tokens.len())
}

/// Returns whether a line has another shape than the line above it.
fn changes_shape(document: &Document, line: usize) -> bool {
    shape_of(document, line) != shape_of(document, line - 1)
}

fn has_items_of_one_shape(document: &Document, block: LineBlock) -> bool {
    let step = block.lines_per_item;
    block
        .lines()
        .skip(step)
        .all(|line| shape_of(document, line) == shape_of(document, line - step))
}
