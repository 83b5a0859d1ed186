//! Removes lines, tokens and characters that no number counts.
//!
//! This shrinks inputs that end at a sentinel or at the end of the file, and strings of any length.

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::dimensions::ItemList;
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::inputs::structure::line_blocks::Structure;
use crate::inputs::structure::list_edits::{distinct, remove_marked};

/// Tokens and characters are removed only from this many lines at the top.
const MAX_LINES_TAKEN_APART: usize = 60;
const MAX_STRINGS_PER_LINE: usize = 4;

/// A way to cut the lines into parts.
#[derive(PartialEq)]
struct Partition {
    /// The line at which each part starts, followed by the line after the last part.
    boundaries: Vec<usize>,
}

/// Lists of one length, which lose the same items.
#[derive(PartialEq)]
struct ParallelLists {
    items: usize,
    lists: Vec<ItemList>,
}

pub fn remove_items(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(guess_partitions, |shrinker, document, partition| {
        shrinker.reduce_items(partition.boundaries.len() - 1, |removed| {
            vec![without_parts(document, partition, removed)]
        })
    })?;

    shrinker.for_each_guess(guess_lists, |shrinker, document, guess| {
        shrinker.reduce_items(guess.items, |removed| {
            vec![without_items(document, &guess.lists, removed)]
        })
    })
}

fn without_parts(document: &Document, partition: &Partition, removed: &[bool]) -> String {
    let mut removed_lines = vec![false; document.lines.len()];
    for (part, &is_removed) in partition.boundaries.windows(2).zip(removed) {
        removed_lines[part[0]..part[1]].fill(is_removed);
    }

    let mut edited = document.clone();
    remove_marked(&mut edited.lines, 0, 1, &removed_lines);
    edited.text()
}

fn without_items(document: &Document, lists: &[ItemList], removed: &[bool]) -> String {
    let mut edited = document.clone();
    for list in lists {
        list.remove(&mut edited, removed);
    }
    edited.text()
}

/// Returns ways to cut the lines into two or more parts.
fn guess_partitions(document: &Document) -> Vec<Partition> {
    let line_count = document.lines.len();
    let structure = Structure::guess(document);

    let at_counts = self_counting_parts(&structure);

    let mut at_lines_like_first: Vec<usize> = (0..line_count)
        .filter(|&line| document.lines[line].len() == document.lines[0].len())
        .collect();
    at_lines_like_first.push(line_count);

    let mut at_sections = structure.section_starts;
    at_sections.push(line_count);

    let at_every_line = (0..=line_count).collect();

    let mut partitions = Vec::new();
    for boundaries in [at_counts, at_lines_like_first, at_sections, at_every_line] {
        if boundaries.len() > 2 {
            partitions.push(Partition { boundaries });
        }
    }
    distinct(partitions)
}

/// Returns the boundaries of parts that each start with a count of their own lines.
fn self_counting_parts(structure: &Structure) -> Vec<usize> {
    let mut boundaries = vec![0];
    let mut start = 0;
    while let Some(block) = structure
        .blocks
        .iter()
        .find(|block| block.count.line == start && block.start == start + 1)
    {
        start = block.lines().end;
        boundaries.push(start);
    }
    boundaries
}

/// Returns each list together with all others of its kind and length, and then each list alone.
fn guess_lists(document: &Document) -> Vec<ParallelLists> {
    let singles = single_lists(document);
    let is_string = |single: &ParallelLists| matches!(single.lists[0], ItemList::Characters(_));

    let mut guesses = Vec::new();
    for single in &singles {
        let lists = singles
            .iter()
            .filter(|other| other.items == single.items && is_string(other) == is_string(single))
            .map(|other| other.lists[0])
            .collect();
        guesses.push(ParallelLists {
            items: single.items,
            lists,
        });
    }
    guesses.extend(singles);
    distinct(guesses)
}

/// Returns each line's tokens and each string's characters, where there are several.
fn single_lists(document: &Document) -> Vec<ParallelLists> {
    let mut singles = Vec::new();
    for (line, tokens) in document
        .lines
        .iter()
        .enumerate()
        .take(MAX_LINES_TAKEN_APART)
    {
        singles.push(ParallelLists {
            items: tokens.len(),
            lists: vec![ItemList::Tokens {
                line,
                start: 0,
                tokens_per_item: 1,
            }],
        });

        for (token, text) in tokens.iter().enumerate().take(MAX_STRINGS_PER_LINE) {
            let position = TokenPosition::new(line, token);
            if document.count(position).is_none() || tokens.len() == 1 {
                singles.push(ParallelLists {
                    items: text.chars().count(),
                    lists: vec![ItemList::Characters(position)],
                });
            }
        }
    }
    singles.retain(|single| single.items > 1);
    singles
}
