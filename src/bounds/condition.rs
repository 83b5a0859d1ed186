//! One condition on a function's arguments, and whether some arguments keep it.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::graph::EdgeList;
use super::place::{Place, Step};
use super::term::{Quantity, Term};

#[derive(Clone, Debug)]
pub struct Condition {
    pub rule: BoundRule,
    /// The clause that states it. It is empty if it is only assumed.
    pub clause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
}

/// Two terms in a relation. Where they go through lists, it holds at every index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoundRule {
    Formula(Formula),
    /// The strings have only these letters.
    Letters(Place, BTreeSet<char>),
    OneOf(Place, Vec<Value>),
    /// Each value at the first place is also at the second.
    Among(Place, Place),
    /// Two whole arguments, such as two strings, are not the same.
    Differ(Place, Place),
    /// No list has a value twice.
    Distinct(Place),
    /// No value in a list compares with the next in this way. `Greater` makes the list ascend.
    NeverNext(Place, Ordering),
    SameLength(Place),
    NoLeadingZero(Place),
    /// The rows of this list start with the two ends of an edge, and no edge comes twice.
    SimpleGraph(Place),
    /// The same edges make a tree.
    Tree(Place),
    /// The edges connect as many vertices as the number at the second place says.
    Connected(Place, Place),
    /// The first row has one item, and each further row has one more.
    Staircase(Place),
    /// The table is its own transpose, and has this value all along its diagonal.
    Symmetric(Place, Value),
    /// The list holds a binary tree level by level, with `null` for a missing child.
    BinaryTree(Place),
}

impl Relation {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }
}

impl Formula {
    pub fn quantities(&self) -> Vec<&Quantity> {
        [self.left.quantities(), self.right.quantities()].concat()
    }

    /// Returns the indices at which it does not hold.
    pub fn breaches(&self, arguments: &[Value]) -> Vec<Vec<usize>> {
        let left = self.left.settled(arguments);
        let right = self.right.settled(arguments);
        let holds_at = |indices: &[usize]| {
            let sides = left
                .evaluate(arguments, indices)
                .zip(right.evaluate(arguments, indices));
            sides.is_some_and(|(left, right)| self.relation.holds(left, right))
        };

        let places = self.quantities().into_iter().map(Quantity::place);
        let mut breaches = Vec::new();
        match places.max_by_key(|place| place.depth()) {
            Some(deepest) if deepest.depth() > 0 => deepest.for_each(arguments, |indices, _| {
                if !holds_at(indices) {
                    breaches.push(indices.to_vec());
                }
            }),
            _ if holds_at(&[]) => {}
            _ => breaches.push(Vec::new()),
        }
        breaches
    }
}

impl Condition {
    pub fn assumed(rule: BoundRule) -> Self {
        Self {
            rule,
            clause: String::new(),
        }
    }

    pub fn holds(&self, arguments: &[Value]) -> bool {
        self.rule.holds(arguments)
    }
}

impl BoundRule {
    pub fn formula(left: Term, relation: Relation, right: Term) -> Self {
        Self::Formula(Formula {
            left,
            relation,
            right,
        })
    }

    pub fn holds(&self, arguments: &[Value]) -> bool {
        let texts = |place: &Place| {
            place
                .values(arguments)
                .into_iter()
                .filter_map(Value::as_str)
        };
        let edges = |place| EdgeList::at(place, arguments);
        match self {
            Self::Formula(formula) => formula.breaches(arguments).is_empty(),
            Self::Letters(place, letters) => texts(place)
                .flat_map(str::chars)
                .all(|letter| letters.contains(&letter)),
            Self::OneOf(place, choices) => place
                .values(arguments)
                .iter()
                .all(|value| choices.contains(value)),
            Self::Among(place, source) => {
                let choices: HashSet<&Value> = source.values(arguments).into_iter().collect();
                place
                    .values(arguments)
                    .iter()
                    .all(|value| choices.contains(value))
            }
            Self::Distinct(place) => place
                .values_by_list(arguments)
                .iter()
                .all(|list| list.iter().collect::<HashSet<_>>().len() == list.len()),
            Self::NeverNext(place, forbidden) => {
                place.values_by_list(arguments).iter().all(|list| {
                    list.windows(2)
                        .all(|pair| order_of(pair[0], pair[1]) != *forbidden)
                })
            }
            Self::SameLength(place) => {
                let lengths = Quantity::Length(place.clone()).all_in(arguments);
                lengths.windows(2).all(|pair| pair[0] == pair[1])
            }
            Self::NoLeadingZero(place) => texts(place).all(|text| !text.starts_with('0')),
            Self::Differ(one, other) => one.get(arguments, &[]) != other.get(arguments, &[]),
            Self::SimpleGraph(place) => {
                edges(place).is_some_and(|edges| edges.has_no_repeated_edge())
            }
            Self::Tree(place) => edges(place).is_some_and(|edges| edges.is_tree()),
            Self::Connected(place, count) => edges(place)
                .zip(count.get(arguments, &[]).and_then(Value::as_u64))
                .is_some_and(|(edges, count)| edges.connects(count as usize)),
            Self::Staircase(table) => {
                let lengths = Quantity::Length(table.then(Step::Each)).all_in(arguments);
                (1..).zip(lengths).all(|(wanted, length)| length == wanted)
            }
            Self::Symmetric(place, diagonal) => place
                .get(arguments, &[])
                .is_some_and(|table| is_symmetric(table, diagonal)),
            Self::BinaryTree(place) => place
                .values(arguments)
                .iter()
                .all(|tree| is_binary_tree(tree)),
        }
    }
}

/// Compares two numbers, or two strings.
pub fn order_of(left: &Value, right: &Value) -> Ordering {
    (left.as_i64(), left.as_str()).cmp(&(right.as_i64(), right.as_str()))
}

fn is_symmetric(table: &Value, diagonal: &Value) -> bool {
    let rows = table.as_array().map_or(&[][..], Vec::as_slice);
    (0..rows.len()).all(|row| {
        let is_mirrored = |column: usize| table[row][column] == table[column][row];
        table[row][row] == *diagonal && (0..row).all(is_mirrored)
    })
}

/// Returns whether every entry of a list has a parent, and the last is a node.
fn is_binary_tree(tree: &Value) -> bool {
    let entries = tree.as_array().map_or(&[][..], Vec::as_slice);
    let mut free_places = 1;
    for entry in entries {
        if free_places == 0 {
            return false;
        }
        free_places += if entry.is_null() { -1 } else { 1 };
    }
    entries.last().is_none_or(|last| !last.is_null())
}
