//! Removes and merges vertices, renumbering the rest.

use std::collections::HashSet;

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::axes::{Carrier, lists};
use crate::inputs::structure::document::{Document, Place, distinct, marked, remove};
use crate::inputs::structure::spans::{Span, Structure};

/// A count of vertices, and lines that start with two of them.
struct Graph {
    count: Place,
    vertices: usize,
    edges: Span,
    /// Each edge's ends, counted from 0.
    ends: Vec<[usize; 2]>,
    /// The number of the first vertex.
    base: usize,
    /// Lists with an item for each vertex.
    lists: Vec<Carrier>,
    /// Numbers outside the edges that could name vertices, such as a start.
    strays: Vec<Place>,
}

pub fn drop_vertices(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(graphs, |shrinker, document, graph| {
        shrinker.take_away(graph.vertices, |gone| {
            let fates = (0..graph.vertices).map(|vertex| (!gone[vertex]).then_some(vertex));
            graph.rewritten(document, &fates.collect::<Vec<_>>())
        })
    })?;
    // Merging an edge's ends keeps a tree a tree, and a connected graph connected.
    shrinker.for_each_guess(graphs, |shrinker, document, graph| {
        shrinker.take_away(graph.ends.len(), |merged| {
            let mut parent: Vec<usize> = (0..graph.vertices).collect();
            for (ends, _) in graph.ends.iter().zip(merged).filter(|(_, merged)| **merged) {
                let [a, b] = ends.map(|vertex| root(&mut parent, vertex));
                parent[a.max(b)] = a.min(b);
            }
            let fates = (0..graph.vertices).map(|vertex| Some(root(&mut parent, vertex)));
            graph.rewritten(document, &fates.collect::<Vec<_>>())
        })
    })
}

fn root(parent: &mut [usize], mut vertex: usize) -> usize {
    while parent[vertex] != vertex {
        parent[vertex] = parent[parent[vertex]];
        vertex = parent[vertex];
    }
    vertex
}

fn graphs(document: &Document) -> Vec<Graph> {
    let shape = Structure::of(document);
    let size = document.places().count();
    let mut graphs = Vec::new();
    // Only the first few counts are likely to be of vertices.
    for &(count, vertices) in shape
        .counts
        .iter()
        .take(6)
        .filter(|(_, vertices)| (2..=size.max(200_000)).contains(vertices))
    {
        for &edges in shape.spans.iter().filter(|span| {
            span.width == 1 && span.count.0 >= count.0 && span.count.0 <= count.0 + 2
        }) {
            let ends = edges
                .lines()
                .map(|line| Some([document.count((line, 0))?, document.count((line, 1))?]));
            let Some(ends) = ends.collect::<Option<Vec<_>>>() else {
                continue;
            };
            let base = usize::from(!ends.as_flattened().contains(&0));
            let is_counted =
                edges.count == count || document.count(edges.count) == Some(edges.items);
            if !is_counted
                || ends
                    .as_flattened()
                    .iter()
                    .any(|&end| end >= vertices + base)
            {
                continue;
            }
            let outside = |line: usize| line > count.0 && !edges.lines().contains(&line);
            let lists: Vec<_> = lists(document, count, vertices)
                .into_iter()
                .filter(|list| outside(list.line()))
                .collect();
            let could_name = |place: &Place| {
                let is_free = ![count, edges.count].contains(place)
                    && lists.iter().all(|list| list.line() != place.0);
                is_free
                    && (outside(place.0) || place.0 == count.0)
                    && document
                        .count(*place)
                        .is_some_and(|value| (base..vertices + base).contains(&value))
            };
            let strays = document.places().filter(could_name).collect();
            let ends = ends
                .into_iter()
                .map(|ends| ends.map(|end| end - base))
                .collect();
            graphs.push(Graph {
                count,
                vertices,
                edges,
                ends,
                base,
                lists,
                strays,
            });
        }
    }
    graphs
}

impl Graph {
    /// Returns candidates with the vertices changed. `fates` gives for each vertex the one that it becomes, or `None` if
    /// it goes with its edges.
    fn rewritten(&self, document: &Document, fates: &[Option<usize>]) -> Vec<String> {
        let gone: Vec<bool> = fates
            .iter()
            .enumerate()
            .map(|(vertex, fate)| *fate != Some(vertex))
            .collect();
        let numbers = gone.iter().scan(self.base, |next, &gone| {
            Some(std::mem::replace(next, *next + usize::from(!gone)))
        });
        let numbers: Vec<usize> = numbers.collect();
        let mut edited = document.clone();
        let mut seen = HashSet::new();
        let is_merging = fates.iter().all(Option::is_some);
        let lost = self.edges.lines().zip(&self.ends).map(|(line, ends)| {
            let [Some(a), Some(b)] = ends.map(|end| fates[end]) else {
                return true;
            };
            edited.set((line, 0), numbers[a]);
            edited.set((line, 1), numbers[b]);
            is_merging && ((a == b && ends[0] != ends[1]) || !seen.insert((a.min(b), a.max(b))))
        });
        let lost: Vec<bool> = lost.collect();
        edited.lower(self.count, marked(&gone));
        if self.edges.count != self.count {
            edited.lower(self.edges.count, marked(&lost));
        }
        let last = (self.base + self.vertices - marked(&gone)).saturating_sub(1);
        // A stray that is alone on its line may well be a count of what follows.
        let choices: [fn(&Document, Place) -> bool; 3] = [
            |_, _| true,
            |document, (line, _)| document.lines[line].len() > 1,
            |_, _| false,
        ];
        distinct(choices.map(|renames| {
            let mut edited = edited.clone();
            for &place in self
                .strays
                .iter()
                .filter(|&&place| renames(document, place))
            {
                let vertex = document.count(place).unwrap_or(self.base) - self.base;
                edited.set(place, numbers[fates[vertex].unwrap_or(vertex)].min(last));
            }
            self.lists
                .iter()
                .for_each(|list| list.remove(&mut edited, &gone));
            remove(&mut edited.lines, self.edges.start, 1, &lost);
            edited.text()
        }))
    }
}
