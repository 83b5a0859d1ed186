//! Removes and merges the vertices of a graph, and renumbers the rest.

use std::collections::HashSet;

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::dimensions::{ItemList, one_line_lists};
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::inputs::structure::line_blocks::{CountToken, LineBlock, Structure};
use crate::inputs::structure::list_edits::{count_marked, distinct, remove_marked};

/// Only this many counts at the start of an input are likely to be of vertices.
const MAX_VERTEX_COUNTS: usize = 6;
/// A graph may have this many vertices even if the input has fewer tokens.
const MAX_SPARSE_VERTICES: usize = 200_000;
/// The count of edges is at most this many lines below the count of vertices.
const MAX_LINES_BETWEEN_COUNTS: usize = 2;

/// A count of vertices, and a block of lines that each start with two vertices.
struct Graph {
    vertex_count: CountToken,
    edge_lines: LineBlock,
    /// The two ends of each edge, counted from 0.
    edges: Vec<[usize; 2]>,
    /// The number that the input gives to the first vertex, which is 0 or 1.
    first_label: usize,
    /// The lists that have an item for each vertex.
    vertex_lists: Vec<ItemList>,
    /// The numbers outside the edges that may name a vertex, such as the start of a path.
    references: Vec<TokenPosition>,
}

/// What an edit does to one vertex.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    /// It goes, and so do its edges.
    Removed,
    MergedInto(usize),
}

/// Which of a graph's possible references are taken to be vertices, and so get new labels.
#[derive(Clone, Copy)]
enum Relabel {
    All,
    /// A number that is alone on its line may well be a count of what follows.
    UnlessAloneOnLine,
    None,
}

pub fn remove_vertices(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(guess_graphs, |shrinker, document, graph| {
        shrinker.reduce_items(graph.vertex_count.value, |removed| {
            graph.candidates(document, &fates_after_removing(removed))
        })
    })?;

    // Merging the ends of an edge keeps a tree a tree, and a connected graph connected.
    shrinker.for_each_guess(guess_graphs, |shrinker, document, graph| {
        shrinker.reduce_items(graph.edges.len(), |merged| {
            graph.candidates(document, &fates_after_merging(graph, merged))
        })
    })
}

fn fates_after_removing(removed: &[bool]) -> Vec<Fate> {
    removed
        .iter()
        .map(|&is_removed| {
            if is_removed {
                Fate::Removed
            } else {
                Fate::Kept
            }
        })
        .collect()
}

/// Merges the ends of each marked edge, with a union-find in which the lowest vertex is the root.
fn fates_after_merging(graph: &Graph, merged: &[bool]) -> Vec<Fate> {
    let vertices = 0..graph.vertex_count.value;
    let mut parents: Vec<usize> = vertices.clone().collect();
    for (edge, &is_merged) in graph.edges.iter().zip(merged) {
        if is_merged {
            let from = find_root(&mut parents, edge[0]);
            let to = find_root(&mut parents, edge[1]);
            parents[from.max(to)] = from.min(to);
        }
    }

    let mut fates = Vec::new();
    for vertex in vertices {
        let root = find_root(&mut parents, vertex);
        if root == vertex {
            fates.push(Fate::Kept);
        } else {
            fates.push(Fate::MergedInto(root));
        }
    }
    fates
}

fn find_root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

fn guess_graphs(document: &Document) -> Vec<Graph> {
    let structure = Structure::guess(document);
    let max_vertices = document.positions().count().max(MAX_SPARSE_VERTICES);

    let mut graphs = Vec::new();
    for &count in structure.counts.iter().take(MAX_VERTEX_COUNTS) {
        if !(2..=max_vertices).contains(&count.value) {
            continue;
        }
        for &block in &structure.blocks {
            if let Some(graph) = Graph::read(document, count, block) {
                graphs.push(graph);
            }
        }
    }
    graphs
}

impl Graph {
    /// Returns the graph with that count of vertices and those edges, if they can be one.
    fn read(document: &Document, vertex_count: CountToken, edge_lines: LineBlock) -> Option<Self> {
        let count_line = vertex_count.position.line;
        let is_near =
            (count_line..=count_line + MAX_LINES_BETWEEN_COUNTS).contains(&edge_lines.count.line);
        let is_counted = edge_lines.count == vertex_count.position
            || document.count(edge_lines.count) == Some(edge_lines.items);
        if edge_lines.lines_per_item != 1 || !is_near || !is_counted {
            return None;
        }

        let mut edges = Vec::new();
        for line in edge_lines.lines() {
            let from = document.count(TokenPosition::new(line, 0))?;
            let to = document.count(TokenPosition::new(line, 1))?;
            edges.push([from, to]);
        }

        let first_label = if edges.as_flattened().contains(&0) {
            0
        } else {
            1
        };
        for end in edges.as_flattened_mut() {
            *end -= first_label;
            if *end >= vertex_count.value {
                return None;
            }
        }

        let mut vertex_lists = one_line_lists(document, vertex_count);
        vertex_lists.retain(|list| {
            list.first_line() > count_line && !edge_lines.lines().contains(&list.first_line())
        });

        let mut graph = Self {
            vertex_count,
            edge_lines,
            edges,
            first_label,
            vertex_lists,
            references: Vec::new(),
        };
        graph.references = document
            .positions()
            .filter(|&position| graph.may_name_vertex(document, position))
            .collect();
        Some(graph)
    }

    fn may_name_vertex(&self, document: &Document, position: TokenPosition) -> bool {
        let is_count = position == self.vertex_count.position || position == self.edge_lines.count;
        let is_in_edge = self.edge_lines.lines().contains(&position.line);
        let is_in_list = self
            .vertex_lists
            .iter()
            .any(|list| list.first_line() == position.line);
        let is_above_graph = position.line < self.vertex_count.position.line;
        if is_count || is_in_edge || is_in_list || is_above_graph {
            return false;
        }

        let labels = self.first_label..self.first_label + self.vertex_count.value;
        document
            .count(position)
            .is_some_and(|value| labels.contains(&value))
    }

    /// Returns the ways to write the input after each vertex has met its fate.
    fn candidates(&self, document: &Document, fates: &[Fate]) -> Vec<String> {
        let lost_vertices: Vec<bool> = fates.iter().map(|&fate| fate != Fate::Kept).collect();
        let labels = self.new_labels(fates);

        let mut relabelled = document.clone();
        let lost_edges = self.relabel_edges(&mut relabelled, fates, &labels);
        relabelled.lower_count(self.vertex_count.position, count_marked(&lost_vertices));
        if self.edge_lines.count != self.vertex_count.position {
            relabelled.lower_count(self.edge_lines.count, count_marked(&lost_edges));
        }

        let vertices_left = self.vertex_count.value - count_marked(&lost_vertices);
        let last_label = (self.first_label + vertices_left).saturating_sub(1);

        let mut candidates = Vec::new();
        for relabel in [Relabel::All, Relabel::UnlessAloneOnLine, Relabel::None] {
            let mut edited = relabelled.clone();
            for &position in &self.references {
                if relabel.covers(document, position)
                    && let Some(old_label) = document.count(position)
                {
                    edited.set(
                        position,
                        labels[old_label - self.first_label].min(last_label),
                    );
                }
            }

            for list in &self.vertex_lists {
                list.remove(&mut edited, &lost_vertices);
            }
            remove_marked(&mut edited.lines, self.edge_lines.start, 1, &lost_edges);
            candidates.push(edited.text());
        }
        distinct(candidates)
    }

    /// Returns the new label of each vertex. A removed vertex gets that of the next one that is
    /// kept.
    fn new_labels(&self, fates: &[Fate]) -> Vec<usize> {
        let mut labels = Vec::new();
        let mut next_label = self.first_label;
        for &fate in fates {
            match fate {
                Fate::Kept => {
                    labels.push(next_label);
                    next_label += 1;
                }
                Fate::Removed => labels.push(next_label),
                // A vertex is only merged into a lower one, which already has its label.
                Fate::MergedInto(root) => labels.push(labels[root]),
            }
        }
        labels
    }

    /// Writes the new labels into the edges, and returns a mark for each edge that has to go.
    fn relabel_edges(
        &self,
        document: &mut Document,
        fates: &[Fate],
        labels: &[usize],
    ) -> Vec<bool> {
        let is_merging = !fates.contains(&Fate::Removed);
        let mut seen = HashSet::new();
        let mut lost_edges = Vec::new();

        for (line, &[old_from, old_to]) in self.edge_lines.lines().zip(&self.edges) {
            if fates[old_from] == Fate::Removed || fates[old_to] == Fate::Removed {
                lost_edges.push(true);
                continue;
            }

            let from = labels[old_from];
            let to = labels[old_to];
            document.set(TokenPosition::new(line, 0), from);
            document.set(TokenPosition::new(line, 1), to);

            // Merging must leave no new loop, and no edge twice.
            let is_new_loop = from == to && old_from != old_to;
            let is_lost = is_merging && (is_new_loop || !seen.insert([from.min(to), from.max(to)]));
            lost_edges.push(is_lost);
        }
        lost_edges
    }
}

impl Relabel {
    fn covers(self, document: &Document, position: TokenPosition) -> bool {
        match self {
            Self::All => true,
            Self::UnlessAloneOnLine => document.lines[position.line].len() > 1,
            Self::None => false,
        }
    }
}
