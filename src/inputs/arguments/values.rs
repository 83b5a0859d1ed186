//! Fills in the lists and the strings of a function's arguments, one column of values at a time.

use crate::inputs::hard::list_edit::ListEdit;
use crate::inputs::hard::plan::SiteId;
use std::cmp::Ordering;
use std::collections::HashSet;

use serde_json::Value;

use super::sizes::{AllowedNumbers, MAX_LENGTH, capped};
use super::specs::ArgumentSpec;
use crate::bounds::ArgumentBounds;
use crate::bounds::condition::{BoundRule, Formula, order_of};
use crate::bounds::kind::ValueKind;
use crate::bounds::place::{MAX_FIELDS, Place, Step};
use crate::bounds::ranges::Ranges;
use crate::bounds::term::{Quantity, Term};
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::fill::{MIXED_SHAPES, sequences};
use crate::inputs::hard::random::Random;
use crate::inputs::hard::spec::Shape;

/// How many times more values are drawn for a list whose strings or rows must differ.
const MAX_REDRAWS: usize = 8;

struct ValueMaker<'a> {
    bounds: &'a ArgumentBounds,
    spec: &'a ArgumentSpec,
    ranges: &'a Ranges<'a>,
    /// How many values one argument may hold.
    room: i128,
    random: &'a mut Random,
}

/// Returns the arguments, unless some range has turned out to be empty.
pub fn fill(
    bounds: &ArgumentBounds,
    spec: &ArgumentSpec,
    ranges: &Ranges,
    room: i128,
    random: &mut Random,
) -> Option<Vec<Value>> {
    let mut maker = ValueMaker {
        bounds,
        spec,
        ranges,
        room,
        random,
    };
    let mut arguments = Vec::new();
    for index in 0..bounds.parameters.len() {
        let site = index as SiteId;
        let shape = spec.input.shape_of(site);
        let mut argument = maker.column(&Place::of_argument(index), 1, shape)?.pop()?;
        for edit in spec.input.edits_of(site) {
            apply(edit, &mut argument);
        }
        arguments.push(argument);
    }
    Some(arguments)
}

fn apply(edit: &ListEdit, argument: &mut Value) {
    match argument {
        Value::Array(items) => edit.apply(items),
        Value::String(text) => {
            let mut letters: Vec<char> = text.chars().collect();
            edit.apply(&mut letters);
            *text = letters.into_iter().collect();
        }
        _ => {}
    }
}

impl<'a> ValueMaker<'a> {
    fn rules(&self) -> impl Iterator<Item = &'a BoundRule> + use<'a> {
        self.bounds.conditions().map(|condition| &condition.rule)
    }

    /// Returns `count` values for a place, as they follow each other in one list.
    fn column(&mut self, place: &Place, count: usize, shape: Shape) -> Option<Vec<Value>> {
        if count == 0 {
            return Some(Vec::new());
        }
        let is_distinct = self
            .rules()
            .any(|rule| matches!(rule, BoundRule::Distinct(own) if own == place));
        let mut values = self.draw(place, count, shape, is_distinct)?;

        if is_distinct && *place.kind(&self.bounds.parameters) != ValueKind::Integer {
            let mut seen = HashSet::new();
            values.retain(|value| seen.insert(value.clone()));
            for _ in 0..MAX_REDRAWS {
                if values.len() < count {
                    let more = self.draw(place, count, Shape::Random, false)?;
                    values.extend(more.into_iter().filter(|value| seen.insert(value.clone())));
                }
            }
            values.truncate(count);
        }

        for rule in self.rules() {
            if let BoundRule::NeverNext(own, forbidden) = rule
                && own == place
            {
                values.sort_by(order_of);
                if *forbidden == Ordering::Less {
                    values.reverse();
                }
            }
        }
        (values.len() == count).then_some(values)
    }

    fn draw(
        &mut self,
        place: &Place,
        count: usize,
        shape: Shape,
        is_distinct: bool,
    ) -> Option<Vec<Value>> {
        for rule in self.rules() {
            if let BoundRule::OneOf(own, choices) = rule
                && own.covers(place)
            {
                return self.pick(choices, count, shape);
            }
        }
        match place.kind(&self.bounds.parameters) {
            ValueKind::Boolean => self.pick(&[Value::Bool(false), Value::Bool(true)], count, shape),
            ValueKind::Integer => self.numbers(place, count, shape, is_distinct),
            ValueKind::Text => self.texts(place, count, shape),
            ValueKind::List(_) => self.lists(place, count, shape),
        }
    }

    fn shape_of_list(&mut self, shape: Shape) -> Shape {
        if shape == Shape::Mixed {
            *self.random.pick(&MIXED_SHAPES)
        } else {
            shape
        }
    }

    /// Returns `count` of the choices, which are taken as numbers in their order.
    fn pick<T: Clone>(&mut self, choices: &[T], count: usize, shape: Shape) -> Option<Vec<T>> {
        if count == 0 {
            return Some(Vec::new());
        }
        let range = Bounds::new(0, choices.len().checked_sub(1)? as i64);
        let shape = self.shape_of_list(shape);
        let indices = sequences::shaped(count, range, shape, self.random).values;
        Some(
            indices
                .into_iter()
                .map(|index| choices[index as usize].clone())
                .collect(),
        )
    }

    fn numbers(
        &mut self,
        place: &Place,
        count: usize,
        shape: Shape,
        is_distinct: bool,
    ) -> Option<Vec<Value>> {
        let value = Quantity::Value(place.clone());
        let choice = AllowedNumbers::new(self.bounds, self.ranges, &value, self.ranges.of(&value))?;
        let shape = self.shape_of_list(shape);
        let draw = if is_distinct {
            sequences::distinct
        } else {
            sequences::shaped
        };
        let factors = draw(count, choice.factors, shape, self.random).values;
        Some(
            factors
                .into_iter()
                .map(|factor| choice.value_for(factor).into())
                .collect(),
        )
    }

    /// Returns the lengths of `count` strings or lists.
    fn lengths(&mut self, place: &Place, count: usize) -> Option<Vec<usize>> {
        if let Some(table) = place.list()
            && self
                .rules()
                .any(|rule| *rule == BoundRule::Staircase(table.clone()))
        {
            return Some((1..=count).collect());
        }

        let length = Quantity::Length(place.clone());
        // Each of the lists around these has the same share of the room.
        let outer_lists = place.list().and_then(|list| list.list());
        let outer_count = outer_lists.map_or(1, |outer| {
            self.ranges.of(&Quantity::Length(outer)).high.max(1)
        });
        let range = capped(
            self.ranges.of(&length),
            self.room / outer_count / count as i128,
        )?;
        if range
            .low
            .saturating_mul(outer_count)
            .saturating_mul(count as i128)
            > MAX_LENGTH
        {
            return None;
        }

        let choice = AllowedNumbers::new(self.bounds, self.ranges, &length, range)?;
        let target = self.spec.input.size_target(place.argument as SiteId);
        let mut lengths = Vec::new();
        for _ in 0..count {
            lengths.push(choice.value_for(target.choose(choice.factors, self.random)) as usize);
        }
        Some(lengths)
    }

    fn texts(&mut self, place: &Place, count: usize, shape: Shape) -> Option<Vec<Value>> {
        let letters = self.letters_for(place);
        let has_no_leading_zero = self
            .rules()
            .any(|rule| matches!(rule, BoundRule::NoLeadingZero(own) if own.covers(place)));
        let mut first_letters = letters.clone();
        first_letters.retain(|&letter| letter != '0');

        let mut texts = Vec::new();
        for length in self.lengths(place, count)? {
            let mut text = self.pick(&letters, length, shape)?;
            if has_no_leading_zero && text.first() == Some(&'0') {
                text[0] = self.pick(&first_letters, 1, shape)?[0];
            }
            texts.push(Value::String(text.into_iter().collect()));
        }
        Some(texts)
    }

    /// Returns the letters that a string may have any number of. The counted ones are put in later.
    fn letters_for(&self, place: &Place) -> Vec<char> {
        let mut letters: Option<Vec<char>> = None;
        let mut counted = Vec::new();
        for rule in self.rules() {
            match rule {
                BoundRule::Letters(own, allowed) if own.covers(place) => {
                    let letters = letters.get_or_insert_with(|| allowed.iter().copied().collect());
                    letters.retain(|letter| allowed.contains(letter));
                }
                BoundRule::Formula(Formula {
                    left: Term::Count(own, letter),
                    ..
                }) if own.covers(place) => counted.push(*letter),
                _ => {}
            }
        }
        let mut letters = letters.unwrap_or_default();
        letters.retain(|letter| !counted.contains(letter));
        letters
    }

    fn lists(&mut self, place: &Place, count: usize, shape: Shape) -> Option<Vec<Value>> {
        let lengths = self.lengths(place, count)?;
        let items = place.then(Step::Each);
        let range = self.ranges.of(&Quantity::Length(place.clone()));
        let has_rule_for_rows = self.rules().any(|rule| {
            matches!(rule, BoundRule::Distinct(own) | BoundRule::NeverNext(own, _) if *own == items)
        });

        let are_records = range.low == range.high && range.high <= MAX_FIELDS && !has_rule_for_rows;
        if !are_records || items.kind(&self.bounds.parameters).is_list() {
            let list = |length| self.column(&items, length, shape).map(Value::Array);
            return lengths.into_iter().map(list).collect();
        }

        let mut records = vec![Vec::new(); count];
        for position in 0..lengths[0] {
            let field = self.column(&place.then(Step::At(position)), count, shape)?;
            for (record, value) in records.iter_mut().zip(field) {
                record.push(value);
            }
        }
        Some(records.into_iter().map(Value::Array).collect())
    }
}
