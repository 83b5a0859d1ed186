//! Changes freshly made arguments so that they keep the conditions which tie several values together.

use serde_json::Value;

use crate::bounds::ArgumentBounds;
use crate::bounds::condition::{BoundRule, Formula, Relation};
use crate::bounds::place::{Place, Step};
use crate::bounds::ranges::{Interval, Ranges};
use crate::bounds::term::{Quantity, Term};
use crate::inputs::hard::constraint::PairRule;
use crate::inputs::hard::fill::graphs;
use crate::inputs::hard::random::Random;
use crate::inputs::hard::spec::Shape;

/// Mending one formula may break another, so all are gone through this often.
const ROUNDS: usize = 4;
/// In a random binary tree, one child in this many is missing.
const MISSING_ONE_IN: usize = 3;
/// No more copies than this of a counted letter are put in.
const MAX_COUNTED_LETTERS: i128 = 1000;

struct Mender<'a> {
    ranges: &'a Ranges<'a>,
    shape: Shape,
    arguments: &'a mut [Value],
    random: &'a mut Random,
}

/// Mends what it can. The caller still has to check the arguments.
pub fn mend(
    bounds: &ArgumentBounds,
    ranges: &Ranges,
    shape: Shape,
    arguments: &mut [Value],
    random: &mut Random,
) {
    let mut mender = Mender {
        ranges,
        shape,
        arguments,
        random,
    };
    let rules = || bounds.conditions().map(|condition| &condition.rule);
    for rule in rules() {
        match rule {
            BoundRule::Among(place, source) => mender.choose_among(place, source),
            BoundRule::Symmetric(place, diagonal) => mender.mirror(place, diagonal),
            BoundRule::Formula(formula) => mender.put_counted_letters(formula),
            _ => None,
        };
    }

    // Of several rules for one list of edges, the strongest comes last and stands.
    let mut graphs: Vec<_> = rules().filter_map(as_graph).collect();
    graphs.sort();
    for (rule, place) in graphs {
        mender.draw_edges(place, rule);
    }

    for _ in 0..ROUNDS {
        let mut has_changed = false;
        for rule in rules() {
            if let BoundRule::Formula(formula) = rule {
                for indices in formula.breaches(mender.arguments) {
                    has_changed |= mender.mend_formula(formula, &indices).is_some();
                }
            }
        }
        if !has_changed {
            break;
        }
    }
    for rule in rules() {
        if let BoundRule::BinaryTree(place) = rule {
            mender.leave_out_children(place);
        }
    }
}

fn as_graph(rule: &BoundRule) -> Option<(PairRule, &Place)> {
    match rule {
        BoundRule::SimpleGraph(place) => Some((PairRule::SimpleGraph, place)),
        BoundRule::Connected(place, _) => Some((PairRule::ConnectedGraph, place)),
        BoundRule::Tree(place) => Some((PairRule::RootedGraph, place)),
        _ => None,
    }
}

/// Returns the place of a term that is just one number inside a list.
fn item_of(term: &Term) -> Option<&Place> {
    match term {
        Term::Of(Quantity::Value(place)) if !place.steps.is_empty() => Some(place),
        _ => None,
    }
}

impl Mender<'_> {
    fn choose_among(&mut self, place: &Place, source: &Place) -> Option<()> {
        let choices: Vec<Value> = source.values(self.arguments).into_iter().cloned().collect();
        for indices in place.indices_in(self.arguments) {
            *place.get_mut(self.arguments, &indices)? =
                choices.get(self.random.below(choices.len()))?.clone();
        }
        Some(())
    }

    fn mirror(&mut self, place: &Place, diagonal: &Value) -> Option<()> {
        let rows = place.get_mut(self.arguments, &[])?.as_array_mut()?;
        for row in 0..rows.len() {
            for column in 0..row {
                *rows[row].get_mut(column)? = rows[column].get(row)?.clone();
            }
            *rows[row].get_mut(row)? = diagonal.clone();
        }
        Some(())
    }

    /// Makes the first two numbers of each row the ends of an edge.
    fn draw_edges(&mut self, place: &Place, rule: PairRule) -> Option<()> {
        let [from, to] = [0, 1].map(|end| {
            self.ranges
                .of(&Quantity::Value(place.then(Step::Each).then(Step::At(end))))
        });
        let lowest = i64::try_from(from.low.min(to.low)).ok()?;
        let rows = place.get_mut(self.arguments, &[])?.as_array_mut()?;
        let vertex_count = if rule == PairRule::RootedGraph {
            rows.len() as i128 + 1
        } else {
            from.high.max(to.high) - i128::from(lowest) + 1
        };

        let vertex_count = u32::try_from(vertex_count)
            .ok()
            .filter(|&count| count > 1)?;
        // A path or a random order of the vertices costs memory for each of them.
        let shape = if vertex_count as usize <= rows.len() + 1 {
            self.shape
        } else {
            Shape::Few
        };
        let edges = graphs::draw(vertex_count, rows.len(), shape, Some(rule), self.random);
        for (row, edge) in rows.iter_mut().zip(edges) {
            for (end, vertex) in edge.into_iter().enumerate() {
                *row.get_mut(end)? = lowest.saturating_add(vertex.into()).into();
            }
        }
        Some(())
    }

    fn put_counted_letters(&mut self, formula: &Formula) -> Option<()> {
        let Term::Count(place, letter) = &formula.left else {
            return None;
        };
        let count = formula.right.evaluate(self.arguments, &[])?;
        let texts = place.indices_in(self.arguments);
        for _ in 0..count.min(MAX_COUNTED_LETTERS) {
            let text = place.get_mut(self.arguments, texts.get(self.random.below(texts.len()))?)?;
            let mut letters: Vec<char> = text.as_str()?.chars().collect();
            let position = self.random.below(letters.len());
            *letters.get_mut(position)? = *letter;
            *text = Value::String(letters.into_iter().collect());
        }
        Some(())
    }

    /// Makes a formula hold at some indices, by swapping its two numbers or by drawing one again.
    fn mend_formula(&mut self, formula: &Formula, indices: &[usize]) -> Option<()> {
        let left = formula.left.evaluate(self.arguments, indices)?;
        let right = formula.right.evaluate(self.arguments, indices)?;
        let is_order = matches!(formula.relation, Relation::Below | Relation::AtMost);

        match (item_of(&formula.left), item_of(&formula.right)) {
            (Some(lower), Some(upper)) if is_order && left != right => {
                self.set(lower, indices, Interval::only(right))?;
                self.set(upper, indices, Interval::only(left))
            }
            (_, Some(upper)) => self.set(
                upper,
                indices,
                match formula.relation {
                    Relation::Below => Interval::new(left.saturating_add(1), i128::MAX),
                    Relation::AtMost => Interval::new(left, i128::MAX),
                    Relation::Equal => Interval::only(left),
                    Relation::Unequal => Interval::ANY,
                },
            ),
            (Some(lower), None) => self.set(
                lower,
                indices,
                match formula.relation {
                    Relation::Below => Interval::new(i128::MIN, right.saturating_sub(1)),
                    Relation::AtMost => Interval::new(i128::MIN, right),
                    Relation::Equal => Interval::only(right),
                    Relation::Unequal => Interval::ANY,
                },
            ),
            (None, None) => None,
        }
    }

    /// Gives an item a value in the `wanted` part of its range, or else the nearest value in its range.
    fn set(&mut self, place: &Place, indices: &[usize], wanted: Interval) -> Option<()> {
        let range = self.ranges.of(&Quantity::Value(place.clone()));
        let end = |end: i128| i64::try_from(end.max(range.low).min(range.high)).ok();
        let value = self.random.between(end(wanted.low)?, end(wanted.high)?);
        *place.get_mut(self.arguments, indices)? = value.into();
        Some(())
    }

    /// Turns a list of values into a binary tree's, by putting in a `null` for each missing child.
    fn leave_out_children(&mut self, place: &Place) -> Option<()> {
        let tree = place.get_mut(self.arguments, &[])?.as_array_mut()?;
        let mut free_places = 1;
        for value in std::mem::take(tree) {
            while free_places > 1
                && (self.shape == Shape::Path || self.random.one_in(MISSING_ONE_IN))
            {
                tree.push(Value::Null);
                free_places -= 1;
            }
            tree.push(value);
            free_places += 1;
        }
        Some(())
    }
}
