//! Parses the clauses into which every sentence is translated. The manual lists them.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde_json::Value;

use super::formula;
use super::patterns::regex;
use crate::bounds::condition::{BoundRule, Condition};
use crate::bounds::kind::{Parameter, ValueKind};
use crate::bounds::place::{Place, Step};

pub fn conditions_of(clauses: &[String], parameters: &[Parameter]) -> Option<Vec<Condition>> {
    let mut conditions = Vec::new();
    for clause in clauses {
        for rule in parse(clause, parameters)? {
            conditions.push(Condition {
                rule,
                clause: clause.clone(),
            });
        }
    }
    Some(conditions)
}

pub fn parse(clause: &str, parameters: &[Parameter]) -> Option<Vec<BoundRule>> {
    let Some(parts) = regex!(r"^(\S+) ((?:consists|is|are|has) .+)$").captures(clause) else {
        return formula::chain(clause, parameters).or_else(|| on_two_texts(clause, parameters));
    };
    let place = formula::place(&parts[1], parameters)?;
    let predicate = &parts[2];
    let rule = on_values(&place, predicate, parameters)
        .or_else(|| on_list(&place, predicate, parameters))?;
    Some(vec![rule])
}

fn on_two_texts(clause: &str, parameters: &[Parameter]) -> Option<Vec<BoundRule>> {
    let whole_text = |name: &str| {
        let argument = formula::parameter_named(name, parameters)?;
        (parameters[argument].kind == ValueKind::Text).then(|| Place::of_argument(argument))
    };
    let (one, other) = clause.split_once(" != ")?;
    Some(vec![BoundRule::Differ(
        whole_text(one)?,
        whole_text(other)?,
    )])
}

/// Parses a predicate about each number or string at the bottom of a place.
fn on_values(place: &Place, predicate: &str, parameters: &[Parameter]) -> Option<BoundRule> {
    let place = place.innermost(parameters);
    let kind = place.kind(parameters);

    if let Some(list) = predicate.strip_prefix("is one of ") {
        let choices: Vec<Value> = serde_json::from_str(&format!("[{list}]")).ok()?;
        let are_values = choices
            .iter()
            .all(|choice| kind.fits(choice) && !choice.is_null());
        return are_values.then_some(BoundRule::OneOf(place, choices));
    }
    if let Some(source) = predicate.strip_prefix("is in ") {
        let source = formula::place(source, parameters)?.innermost(parameters);
        let is_sound = source.kind(parameters) == kind && source.argument != place.argument;
        return is_sound.then_some(BoundRule::Among(place, source));
    }

    if *kind != ValueKind::Text {
        return None;
    }
    if predicate == "has no leading zero" {
        return Some(BoundRule::NoLeadingZero(place));
    }
    let class = predicate.strip_prefix("consists of [")?.strip_suffix(']')?;
    Some(BoundRule::Letters(place, letters_in(class)))
}

/// Parses a predicate about the items of a list together.
fn on_list(place: &Place, predicate: &str, parameters: &[Parameter]) -> Option<BoundRule> {
    let numbers = ValueKind::List(Box::new(ValueKind::Integer));
    let kind = place.kind(parameters);
    let is_edge_list = place.steps.is_empty() && kind.item() == Some(&numbers);
    let items = if place.depth() > 0 {
        place.clone()
    } else {
        kind.item()?;
        place.then(Step::Each)
    };
    let has_order = matches!(items.kind(parameters), ValueKind::Integer | ValueKind::Text);

    Some(match predicate {
        "are distinct" => BoundRule::Distinct(items),
        "are ascending" if has_order => BoundRule::NeverNext(items, Ordering::Greater),
        "are descending" if has_order => BoundRule::NeverNext(items, Ordering::Less),
        "are equally long" if items.kind(parameters).has_length() => BoundRule::SameLength(items),
        "has no repeated edge" if is_edge_list => BoundRule::SimpleGraph(place.clone()),
        "is a tree" if is_edge_list => BoundRule::Tree(place.clone()),
        "is a binary tree" if *kind == numbers => BoundRule::BinaryTree(place.clone()),
        _ => return None,
    })
}

/// Returns the letters of a class such as `a-z0-9_`. A `-` is itself unless it joins two letters or digits.
pub fn letters_in(class: &str) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    let class: Vec<char> = class.chars().collect();
    let mut rest = &class[..];
    loop {
        match *rest {
            [first, '-', last, ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                letters.extend(first..=last);
                rest = &rest[3..];
            }
            [letter, ..] => {
                letters.insert(letter);
                rest = &rest[1..];
            }
            [] => return letters,
        }
    }
}
