//! Lists the structures that a table of numbers may have, though its statement only implies them.

use serde_json::Value;

use super::condition::{BoundRule, Relation};
use super::kind::{Example, Parameter, ValueKind};
use super::place::{Place, Step};
use super::term::{Operator, Quantity, Term};

/// With fewer rows than this in every example, a table may have any structure by chance.
const MIN_ROWS: i128 = 3;

/// Returns each structure as the rules that make it up. It holds if all examples keep all of them.
pub fn possible_structures(
    table: &Place,
    parameters: &[Parameter],
    examples: &[Example],
) -> Vec<Vec<BoundRule>> {
    let row_count = Quantity::Length(table.clone());
    let mut row_counts = examples
        .iter()
        .flat_map(|example| row_count.all_in(example));
    let numbers = ValueKind::List(Box::new(ValueKind::Integer));
    if table.kind(parameters).item() != Some(&numbers) || row_counts.all(|rows| rows < MIN_ROWS) {
        return Vec::new();
    }

    let rows = Term::Of(row_count);
    let columns = Term::Of(Quantity::Length(table.then(Step::Each)));
    let mut structures = vec![vec![
        BoundRule::Staircase(table.clone()),
        BoundRule::formula(columns.clone(), Relation::AtMost, rows.clone()),
    ]];

    let corner = table.then(Step::At(0)).then(Step::At(0));
    if let Some(diagonal) = examples.first().and_then(|first| corner.get(first, &[])) {
        structures.push(vec![
            BoundRule::Symmetric(table.clone(), Value::clone(diagonal)),
            BoundRule::formula(columns, Relation::Equal, rows),
        ]);
    }

    for (argument, parameter) in parameters.iter().enumerate() {
        if parameter.kind == ValueKind::Integer {
            let vertex_count = Place::of_argument(argument);
            structures.extend([0, 1].map(|first| connected_graph(table, &vertex_count, first)));
        }
    }
    structures
}

/// Returns the rules of a connected graph without loops, whose vertices are numbered from `first`.
fn connected_graph(edges: &Place, vertex_count: &Place, first: i128) -> Vec<BoundRule> {
    let count = Term::Of(Quantity::Value(vertex_count.clone()));
    let plus = |term: &Term, number| Term::apply(Operator::Add, term.clone(), Term::Number(number));
    let edge_count = Term::Of(Quantity::Length(edges.clone()));
    let [from, to] =
        [0, 1].map(|end| Term::Of(Quantity::Value(edges.then(Step::Each).then(Step::At(end)))));

    let mut rules = vec![
        BoundRule::Connected(edges.clone(), vertex_count.clone()),
        BoundRule::SimpleGraph(edges.clone()),
        BoundRule::formula(count.clone(), Relation::AtMost, plus(&edge_count, 1)),
        BoundRule::formula(from.clone(), Relation::Unequal, to.clone()),
    ];
    for end in [from, to] {
        rules.push(BoundRule::formula(
            Term::Number(first),
            Relation::AtMost,
            end.clone(),
        ));
        rules.push(BoundRule::formula(
            end,
            Relation::Below,
            plus(&count, first),
        ));
    }
    rules
}
