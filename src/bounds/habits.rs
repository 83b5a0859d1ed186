//! Fills the gaps that a statement leaves with what all of its examples have in common.
//!
//! Whatever is assumed here only narrows the made inputs, so it makes none of them invalid.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde_json::Value;

use super::condition::{BoundRule, Condition, Relation};
use super::kind::{Example, Parameter, ValueKind};
use super::place::{MAX_FIELDS, Place, Step};
use super::ranges::Ranges;
use super::tables::possible_structures;
use super::term::{Operator, Quantity, Term};

/// Lists are taken to be sorted if the examples have this many rises and no fall.
const MIN_RISES: usize = 8;
/// Pairs are taken to be in order if the examples have this many, and all of them are.
const MIN_INTERVALS: usize = 3;

struct Gaps<'a> {
    parameters: &'a [Parameter],
    examples: &'a [Example],
    stated: &'a [Condition],
    assumed: Vec<Condition>,
    unbounded: Vec<String>,
}

/// Returns the conditions to assume, and the names of the values about which nothing is stated.
/// `may_forbid_repeats` says that a line which was not understood speaks of values that differ.
pub fn fill_gaps(
    parameters: &[Parameter],
    examples: &[Example],
    stated: &[Condition],
    may_forbid_repeats: bool,
) -> (Vec<Condition>, Vec<String>) {
    let mut gaps = Gaps {
        parameters,
        examples,
        stated,
        assumed: Vec::new(),
        unbounded: Vec::new(),
    };
    let mut places = Place::all(parameters);
    places.sort_by_key(|place| place.steps.len());
    for argument in 0..parameters.len() {
        gaps.assume_structure(&Place::of_argument(argument));
    }
    for place in &places {
        if gaps.has_own_length(place) {
            gaps.tie_length(place);
        }
    }
    for place in &places {
        gaps.fill(place);
        if may_forbid_repeats && place.depth() > 0 {
            gaps.assume(BoundRule::Distinct(place.clone()));
        }
    }
    (gaps.assumed, gaps.unbounded)
}

impl Gaps<'_> {
    fn ranges(&self) -> Ranges<'_> {
        Ranges::new(self.stated.iter().chain(&self.assumed))
    }

    fn always_holds(&self, rule: &BoundRule) -> bool {
        self.examples.iter().all(|example| rule.holds(example))
    }

    /// Assumes a rule if every example keeps it.
    fn assume(&mut self, rule: BoundRule) {
        if self.always_holds(&rule) {
            self.assumed.push(Condition::assumed(rule));
        }
    }

    /// Assumes the first structure that a table has in every example, unless it is a stated tree.
    fn assume_structure(&mut self, table: &Place) {
        if self.is_stated(&BoundRule::Tree(table.clone())) {
            return;
        }
        let structure = possible_structures(table, self.parameters, self.examples)
            .into_iter()
            .find(|rules| rules.iter().all(|rule| self.always_holds(rule)));
        self.assumed
            .extend(structure.into_iter().flatten().map(Condition::assumed));
    }

    fn is_stated(&self, rule: &BoundRule) -> bool {
        self.stated.iter().any(|condition| condition.rule == *rule)
    }

    fn seen(&self, quantity: &Quantity) -> Vec<i128> {
        self.examples
            .iter()
            .flat_map(|example| quantity.all_in(example))
            .collect()
    }

    /// A value that is picked from another argument is as long as it is there.
    fn has_own_length(&self, place: &Place) -> bool {
        let is_picked = self
            .stated
            .iter()
            .any(|condition| matches!(&condition.rule, BoundRule::Among(own, _) if own == place));
        place.kind(self.parameters).has_length() && !is_picked
    }

    /// Statements often say only in passing that rows are alike, or that `n` is a list's length.
    fn tie_length(&mut self, place: &Place) {
        if place.depth() > 0 {
            self.assume(BoundRule::SameLength(place.clone()));
        }

        let length = Quantity::Length(place.clone());
        for (argument, parameter) in self.parameters.iter().enumerate() {
            let other = Place::of_argument(argument);
            let size = match parameter.kind {
                ValueKind::Integer => Quantity::Value(other),
                ValueKind::Text | ValueKind::List(_) if other != *place => Quantity::Length(other),
                _ => continue,
            };
            if self.are_related(&length, &size) {
                continue;
            }
            // With a bound of its own, a length is tied only by examples that differ in it.
            let is_bounded = Ranges::new(self.stated).of(&length).has_ceiling();
            let has_varied = BTreeSet::from_iter(self.seen(&length)).len() > 1;
            let offsets: &[i128] = match (is_bounded, has_varied) {
                (false, true) => &[0, -1, 1],
                (false, false) if place.depth() == 0 => &[0, -1, 1],
                (true, true) => &[0],
                (_, false) => &[],
            };
            for &offset in offsets {
                let right =
                    Term::apply(Operator::Add, Term::Of(size.clone()), Term::Number(offset));
                self.assume(BoundRule::formula(
                    Term::Of(length.clone()),
                    Relation::Equal,
                    right,
                ));
            }
        }
    }

    /// Returns whether a stated formula has both quantities.
    fn are_related(&self, one: &Quantity, other: &Quantity) -> bool {
        self.stated.iter().any(|condition| match &condition.rule {
            BoundRule::Formula(formula) => {
                formula.quantities().contains(&one) && formula.quantities().contains(&other)
            }
            _ => false,
        })
    }

    fn fill(&mut self, place: &Place) {
        if self.has_own_length(place) {
            self.close_range(&Quantity::Length(place.clone()));
        }
        match place.kind(self.parameters) {
            ValueKind::Integer => self.fill_numbers(place),
            ValueKind::Text => self.fill_letters(place),
            ValueKind::List(_) => self.note_missing_nodes(place),
            ValueKind::Boolean => {}
        }
    }

    fn fill_numbers(&mut self, place: &Place) {
        let mut columns = vec![place.clone()];
        if let Some(row) = place.list() {
            let length = self.ranges().of(&Quantity::Length(row.clone()));
            if length.low == length.high && length.high <= MAX_FIELDS {
                columns = (0..length.high as usize)
                    .map(|field| row.then(Step::At(field)))
                    .collect();
            }
        }

        if let [start, end] = &columns[..]
            && start.depth() > 0
        {
            self.assume_interval(start, end);
        }
        for column in columns {
            let value = Quantity::Value(column.clone());
            let range = Ranges::new(self.stated).of(&value);
            if !range.has_floor() && !range.has_ceiling() && !self.has_choices(&column) {
                self.unbounded.push(column.name(self.parameters));
                self.tie_to_numbers(&value);
            }
            self.close_range(&value);
        }

        let lists = self
            .examples
            .iter()
            .flat_map(|example| place.values_by_list(example));
        let rises = |list: Vec<&Value>| list.windows(2).filter(|pair| pair[0] != pair[1]).count();
        if lists.map(rises).sum::<usize>() >= MIN_RISES {
            self.assume(BoundRule::NeverNext(place.clone(), Ordering::Greater));
        }
    }

    /// Two numbers with one range are often the ends of an interval.
    fn assume_interval(&mut self, start: &Place, end: &Place) {
        let [start, end] = [start, end].map(|place| Quantity::Value(place.clone()));
        let ranges = Ranges::new(self.stated);
        if ranges.of(&start) != ranges.of(&end) || self.seen(&start).len() < MIN_INTERVALS {
            return;
        }
        for relation in [Relation::AtMost, Relation::Below] {
            self.assume(BoundRule::formula(
                Term::Of(start.clone()),
                relation,
                Term::Of(end.clone()),
            ));
        }
    }

    /// An item without a range is often the number of one of `n` things.
    fn tie_to_numbers(&mut self, item: &Quantity) {
        for (argument, parameter) in self.parameters.iter().enumerate() {
            if parameter.kind == ValueKind::Integer && item.place().depth() > 0 {
                let number = Term::Of(Quantity::Value(Place::of_argument(argument)));
                self.assume(BoundRule::formula(
                    Term::Of(item.clone()),
                    Relation::AtMost,
                    number,
                ));
            }
        }
    }

    /// Gives a range each end that it lacks, from the furthest value in the examples.
    fn close_range(&mut self, quantity: &Quantity) {
        let range = self.ranges().of(quantity);
        let seen = self.seen(quantity);
        let term = || Term::Of(quantity.clone());

        let has_floor = match quantity {
            Quantity::Value(_) => range.has_floor(),
            Quantity::Length(_) => range.low > 0 || self.allows_empty(quantity),
        };
        if !has_floor && let Some(&lowest) = seen.iter().min() {
            self.assume(BoundRule::formula(
                Term::Number(lowest),
                Relation::AtMost,
                term(),
            ));
        }
        if !range.has_ceiling()
            && let Some(&highest) = seen.iter().max()
        {
            self.assume(BoundRule::formula(
                term(),
                Relation::AtMost,
                Term::Number(highest),
            ));
        }
    }

    fn allows_empty(&self, length: &Quantity) -> bool {
        let rule = BoundRule::formula(Term::Number(0), Relation::AtMost, Term::Of(length.clone()));
        self.is_stated(&rule)
    }

    /// Returns whether a condition lists what a place may hold.
    fn has_choices(&self, place: &Place) -> bool {
        self.stated.iter().any(|condition| match &condition.rule {
            BoundRule::Letters(own, _) | BoundRule::OneOf(own, _) | BoundRule::Among(own, _) => {
                own.covers(place)
            }
            _ => false,
        })
    }

    fn fill_letters(&mut self, place: &Place) {
        if self.has_choices(place) {
            return;
        }
        let values: Vec<&Value> = self
            .examples
            .iter()
            .flat_map(|example| place.values(example))
            .collect();
        let texts = values.iter().filter_map(|value| value.as_str());
        let letters: BTreeSet<char> = texts.flat_map(str::chars).collect();

        // Digits of which any stated number may come are a long number, or one such as a phone's.
        let has_only_digits = letters.iter().all(char::is_ascii_digit);
        let length = Ranges::new(self.stated).of(&Quantity::Length(place.clone()));
        if has_only_digits && length.has_ceiling() && length.low < length.high {
            self.assume(BoundRule::NoLeadingZero(place.clone()));
        } else {
            self.unbounded.push(place.name(self.parameters));
        }

        // Digits among other signs are a format, such as a time of day, which random letters would break.
        let has_format = letters.iter().any(char::is_ascii_digit) && !has_only_digits;
        self.assume(if has_format {
            BoundRule::OneOf(place.clone(), values.into_iter().cloned().collect())
        } else {
            BoundRule::Letters(place.clone(), letters)
        });
    }

    /// A `null` that no line explains has a meaning which a made input would not respect.
    fn note_missing_nodes(&mut self, place: &Place) {
        let lists = self
            .examples
            .iter()
            .flat_map(|example| place.values(example));
        let has_null = lists
            .filter_map(Value::as_array)
            .flatten()
            .any(Value::is_null);
        if has_null && !self.is_stated(&BoundRule::BinaryTree(place.clone())) {
            self.unbounded.push(place.name(self.parameters));
        }
    }
}
