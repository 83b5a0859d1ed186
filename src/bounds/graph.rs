//! Checks the conditions on a list whose rows start with the two ends of an edge.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::place::Place;

pub struct EdgeList(Vec<[i64; 2]>);

impl EdgeList {
    pub fn at(place: &Place, arguments: &[Value]) -> Option<Self> {
        let rows = place.get(arguments, &[])?.as_array()?;
        rows.iter()
            .map(|row| Some([row.get(0)?.as_i64()?, row.get(1)?.as_i64()?]))
            .collect::<Option<_>>()
            .map(Self)
    }

    pub fn has_no_repeated_edge(&self) -> bool {
        let mut seen = HashSet::new();
        self.0
            .iter()
            .all(|&[from, to]| seen.insert([from.min(to), from.max(to)]))
    }

    pub fn is_tree(&self) -> bool {
        self.connects(self.0.len() + 1)
    }

    /// Returns whether the edges connect just this many vertices, with no gap in their numbers.
    pub fn connects(&self, vertex_count: usize) -> bool {
        let mut neighbours: HashMap<i64, Vec<i64>> = HashMap::new();
        for &[from, to] in &self.0 {
            neighbours.entry(from).or_default().push(to);
            neighbours.entry(to).or_default().push(from);
        }
        let Some((&lowest, &highest)) = neighbours.keys().min().zip(neighbours.keys().max()) else {
            return vertex_count == 1;
        };

        let mut reached = HashSet::from([lowest]);
        let mut pending = vec![lowest];
        while let Some(vertex) = pending.pop() {
            pending.extend(
                neighbours[&vertex]
                    .iter()
                    .filter(|&&next| reached.insert(next)),
            );
        }
        reached.len() == vertex_count && highest.abs_diff(lowest) == vertex_count as u64 - 1
    }
}
