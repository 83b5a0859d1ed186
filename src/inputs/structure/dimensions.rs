//! Guesses which lists, lines and columns get longer or shorter with each count.

use super::document::{Document, TokenPosition};
use super::line_blocks::{CountToken, LineBlock, Structure};
use super::list_edits::{count_marked, distinct, remove_marked};

const MAX_INLINE_COUNTS: usize = 40;

/// A count, with every list that has one entry for each item that it counts.
#[derive(PartialEq)]
pub struct Dimension {
    pub count: TokenPosition,
    pub items: usize,
    pub lists: Vec<ItemList>,
}

/// One place in which a count's items are written down.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemList {
    Lines(LineBlock),
    /// The tokens of one line, from index `start` to its end.
    Tokens {
        line: usize,
        start: usize,
        tokens_per_item: usize,
    },
    /// The characters of one token.
    Characters(TokenPosition),
    /// A line that says how many of the items there are of each kind.
    Tally {
        line: usize,
    },
}

impl ItemList {
    pub fn first_line(&self) -> usize {
        match *self {
            Self::Lines(block) => block.start,
            Self::Characters(position) => position.line,
            Self::Tokens { line, .. } | Self::Tally { line } => line,
        }
    }

    /// Removes each item whose entry in `removed` is true.
    pub fn remove(&self, document: &mut Document, removed: &[bool]) {
        match *self {
            Self::Lines(block) => {
                let removed = &removed[..block.items];
                remove_marked(
                    &mut document.lines,
                    block.start,
                    block.lines_per_item,
                    removed,
                );
            }
            Self::Tokens {
                line,
                start,
                tokens_per_item,
            } => {
                remove_marked(&mut document.lines[line], start, tokens_per_item, removed);
            }
            Self::Characters(position) => {
                let mut characters: Vec<char> = document.token(position).chars().collect();
                remove_marked(&mut characters, 0, 1, removed);
                document.set(position, String::from_iter(characters));
            }
            Self::Tally { line } => lower_tally(document, line, removed),
        }
    }
}

/// Lowers each number of a tally by the removed items of its kind. The items are sorted by kind.
fn lower_tally(document: &mut Document, line: usize, removed: &[bool]) {
    let mut rest = removed;
    for token in 0..document.lines[line].len() {
        let position = TokenPosition::new(line, token);
        let tally = document.count(position).unwrap_or(0);
        let (of_this_kind, later) = rest.split_at(tally.min(rest.len()));
        document.lower_count(position, count_marked(of_this_kind));
        rest = later;
    }
}

/// Returns the guesses at what each count counts, from the most likely to the least.
pub fn guess_dimensions(document: &Document) -> Vec<Dimension> {
    let structure = Structure::guess(document);
    let mut counts = structure.counts.clone();
    counts.extend(inline_counts(document));

    let mut dimensions = Vec::new();
    for count in distinct(counts) {
        for lists in list_combinations(document, &structure, count) {
            dimensions.push(Dimension {
                count: count.position,
                items: count.value,
                lists,
            });
        }
    }

    // Ruling a guess out takes dozens of runs, so the likely ones make the input smaller first.
    dimensions.sort_by_key(has_unaligned_block);
    dimensions
}

fn has_unaligned_block(dimension: &Dimension) -> bool {
    dimension
        .lists
        .iter()
        .any(|list| matches!(list, ItemList::Lines(block) if !block.is_aligned))
}

/// Returns the numbers that count the rest of their own line, as the 3 does in `3 10 20 30`.
fn inline_counts(document: &Document) -> Vec<CountToken> {
    let mut counts = Vec::new();
    for (line, tokens) in document.lines.iter().enumerate() {
        let position = TokenPosition::new(line, 0);
        if let Some(value) = document.count(position)
            && value > 0
            && tokens.len() == value + 1
        {
            counts.push(CountToken { position, value });
        }
        if counts.len() == MAX_INLINE_COUNTS {
            break;
        }
    }
    counts
}

/// Returns the lists and strings after a count that fit on one line and have that many items.
pub fn one_line_lists(document: &Document, count: CountToken) -> Vec<ItemList> {
    let mut lists = Vec::new();
    for (line, tokens) in document.lines.iter().enumerate().skip(count.position.line) {
        let start = if line == count.position.line {
            count.position.token + 1
        } else {
            0
        };
        let length = tokens.len() - start;
        let token_list = |tokens_per_item| ItemList::Tokens {
            line,
            start,
            tokens_per_item,
        };

        if length == count.value {
            lists.push(token_list(1));
        } else if length == 2 * count.value {
            lists.push(token_list(2));
        } else if length == count.value - 1 && length > 1 {
            lists.push(token_list(1));
        } else if length == 1 && tokens[start].chars().count() == count.value {
            lists.push(ItemList::Characters(TokenPosition::new(line, start)));
        }
    }
    lists
}

/// Returns each combination of lists that one count may be counting together.
fn list_combinations(
    document: &Document,
    structure: &Structure,
    count: CountToken,
) -> Vec<Vec<ItemList>> {
    let lists = one_line_lists(document, count);
    let mut combinations = vec![lists.clone()];

    let mut adjacent_groups =
        lists.chunk_by(|above, below| above.first_line() + 1 == below.first_line());
    if let Some(first_group) = adjacent_groups.next() {
        combinations.push(first_group.to_vec());
    }

    if let Some(&first) = lists.first() {
        combinations.push(vec![first]);
        let line = first.first_line() + 1;
        if is_tally(document, line, count.value) {
            combinations.push(vec![first, ItemList::Tally { line }]);
        }
    }

    for &block in &structure.blocks {
        if block.count == count.position {
            combinations.extend(combinations_with_block(document, &lists, block));
        }
    }

    // The count may be that of a grid's columns, while another on its line counts the rows.
    for &block in &structure.blocks {
        if block.count.line == count.position.line && block.count != count.position {
            combinations.push(lists_inside(&lists, block));
        }
    }

    combinations.retain(|combination| !combination.is_empty());
    distinct(combinations)
}

/// Returns the combinations that include a block. Blocks come last in each, and the lower block
/// first, so that removing items in this order moves no list that is still to be edited.
fn combinations_with_block(
    document: &Document,
    lists: &[ItemList],
    block: LineBlock,
) -> Vec<Vec<ItemList>> {
    let rows = vec![ItemList::Lines(block)];
    let mut combinations = vec![
        [lists, &rows].concat(),
        [lists_inside(lists, block), rows.clone()].concat(),
        rows,
    ];

    // A second grid or list of the same size may follow the first.
    let second = LineBlock {
        start: block.lines().end,
        is_aligned: false,
        ..block
    };
    if second.lines().end <= document.lines.len() {
        let both = [ItemList::Lines(second), ItemList::Lines(block)];
        combinations.push(both.to_vec());
        combinations.push([lists, &both].concat());
    }
    combinations
}

fn lists_inside(lists: &[ItemList], block: LineBlock) -> Vec<ItemList> {
    lists
        .iter()
        .copied()
        .filter(|list| block.lines().contains(&list.first_line()))
        .collect()
}

/// Returns whether a line's numbers add up to the number of items, or to that of the gaps between
/// them.
fn is_tally(document: &Document, line: usize, items: usize) -> bool {
    let Some(tokens) = document.lines.get(line) else {
        return false;
    };
    let sum: Option<usize> = (0..tokens.len())
        .map(|token| document.count(TokenPosition::new(line, token)))
        .sum();
    sum.is_some_and(|sum| sum == items || sum + 1 == items)
}
