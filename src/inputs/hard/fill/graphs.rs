//! Draws the edges of a graph in a given shape.

use std::collections::HashSet;

use crate::inputs::hard::constraint::PairRule;
use crate::inputs::hard::random::Random;
use crate::inputs::hard::spec::Shape;

/// Two vertices, which are numbered from 0.
type Edge = [u32; 2];

/// Returns `edge_count` edges. The graph has no loop or double edge unless its shape needs them, or
/// there are too many edges for that. If the rule or the shape asks for it, and there are enough
/// edges, it is connected.
pub fn draw(
    vertex_count: u32,
    edge_count: usize,
    shape: Shape,
    rule: Option<PairRule>,
    random: &mut Random,
) -> Vec<Edge> {
    let mut graph = GraphBuilder {
        vertex_count,
        edge_count,
        edges: Vec::new(),
        seen: HashSet::new(),
        random,
    };

    let has_tree_shape = matches!(shape, Shape::Path | Shape::Star | Shape::Parallel);
    if rule >= Some(PairRule::ConnectedGraph) || has_tree_shape {
        graph.add_spanning_tree(shape);
    }
    if shape == Shape::Parallel {
        graph.add_parallel_edges();
    }

    // In a graph that is at least half full, random edges would too often be duplicates.
    if shape == Shape::Dense {
        graph.add_unused_edges(graph.missing_count());
    } else if graph.max_simple_edges() <= 2 * edge_count as u64 {
        graph.add_unused_edges(usize::MAX);
    }
    graph.add_random_edges();

    let is_simple = edge_count as u64 <= graph.max_simple_edges();
    if shape == Shape::Random && rule != Some(PairRule::RootedGraph) && is_simple {
        graph.shuffle();
    }
    graph.edges
}

struct GraphBuilder<'a> {
    vertex_count: u32,
    /// How many edges the finished graph has.
    edge_count: usize,
    edges: Vec<Edge>,
    /// The edges of the tree and the random edges, each with its lower vertex first.
    seen: HashSet<Edge>,
    random: &'a mut Random,
}

impl GraphBuilder<'_> {
    fn missing_count(&self) -> usize {
        self.edge_count - self.edges.len()
    }

    fn max_simple_edges(&self) -> u64 {
        u64::from(self.vertex_count) * u64::from(self.vertex_count - 1) / 2
    }

    fn add_spanning_tree(&mut self, shape: Shape) {
        for child in (1..self.vertex_count).take(self.edge_count) {
            let parent = match shape {
                Shape::Path | Shape::Parallel => child - 1,
                Shape::Star => 0,
                _ => self.random.below(child as usize) as u32,
            };
            self.edges.push([parent, child]);
        }

        // The set is large, and is of no use if the tree is the whole graph.
        if self.missing_count() > 0 {
            self.seen.extend(&self.edges);
        }
    }

    /// Finishes the graph with copies of the first two edges of its path.
    fn add_parallel_edges(&mut self) {
        let count = self.missing_count();
        let originals = self.edges.len().min(2);
        if originals > 0 {
            for index in 0..count {
                self.edges.push(self.edges[index * originals / count]);
            }
        }
    }

    /// Lists up to `max_listed` unused edges, from those among the lowest vertices, and adds them
    /// in random order until the graph is finished.
    fn add_unused_edges(&mut self, max_listed: usize) {
        let mut unused: Vec<Edge> = (1..self.vertex_count)
            .flat_map(|high| (0..high).map(move |low| [low, high]))
            .filter(|edge| !self.seen.contains(edge))
            .take(max_listed)
            .collect();
        self.random.shuffle(&mut unused);
        unused.truncate(self.missing_count());
        self.edges.extend(unused);

        // A directed graph may also have each edge the other way round.
        for index in 0..self.missing_count().min(self.edges.len()) {
            let [from, to] = self.edges[index];
            self.edges.push([to, from]);
        }
    }

    fn add_random_edges(&mut self) {
        while self.missing_count() > 0 {
            let from = self.random.below(self.vertex_count as usize) as u32;
            let to = self.random.below(self.vertex_count as usize) as u32;
            let is_full = self.edges.len() as u64 >= self.max_simple_edges();
            if is_full || (from != to && self.seen.insert([from.min(to), from.max(to)])) {
                self.edges.push([from, to]);
            }
        }
    }

    /// Shuffles the numbers of the vertices, the direction of each edge, and the order of the
    /// edges.
    fn shuffle(&mut self) {
        let mut labels = Vec::from_iter(0..self.vertex_count);
        self.random.shuffle(&mut labels);
        for edge in &mut self.edges {
            *edge = edge.map(|vertex| labels[vertex as usize]);
            edge.rotate_left(self.random.below(2));
        }
        self.random.shuffle(&mut self.edges);
    }
}

#[test]
fn a_graph_is_simple_and_connected_wherever_it_can_be() {
    let random = &mut Random::new(5, 0);
    for (vertex_count, edge_count) in [
        (1, 2),
        (2, 1),
        (6, 5),
        (6, 15),
        (6, 40),
        (40, 39),
        (40, 100),
        (40, 700),
    ] {
        for shape in [Shape::Random, Shape::Path, Shape::Star, Shape::Dense] {
            let edges = draw(
                vertex_count,
                edge_count,
                shape,
                Some(PairRule::ConnectedGraph),
                random,
            );
            assert_eq!(edges.len(), edge_count);

            let simple_edges: HashSet<Edge> = edges
                .iter()
                .filter(|[from, to]| from != to)
                .map(|&[from, to]| [from.min(to), from.max(to)])
                .collect();
            let max_simple_edges = (vertex_count * (vertex_count - 1) / 2) as usize;
            assert_eq!(simple_edges.len(), edge_count.min(max_simple_edges));

            let mut reached = HashSet::from([0]);
            for _ in 0..vertex_count {
                for edge in &edges {
                    if edge.iter().any(|vertex| reached.contains(vertex)) {
                        reached.extend(edge);
                    }
                }
            }
            assert_eq!(reached, (0..vertex_count).collect(), "{shape:?} {edges:?}");
        }
    }
}
