//! The arithmetic in a bound, such as `n * (n - 1) / 2` or `words[i].length`.

use serde_json::Value;

use super::place::Place;

/// A number that can be chosen when arguments are made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Value(Place),
    /// The length of a string or a list, or the number of a tree's nodes.
    Length(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Number(i128),
    Of(Quantity),
    /// The sum over all values of a quantity.
    Sum(Quantity),
    /// How often a letter stands in all the strings at a place.
    Count(Place, char),
    Apply(Operator, Box<Self>, Box<Self>),
}

impl Quantity {
    pub fn place(&self) -> &Place {
        match self {
            Self::Value(place) | Self::Length(place) => place,
        }
    }

    /// Returns whether what holds for this quantity holds for the `other` too.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Value(own), Self::Value(others)) | (Self::Length(own), Self::Length(others)) => {
                own.covers(others)
            }
            _ => false,
        }
    }

    /// Returns the quantity for one of the values at its place.
    pub fn measure(&self, value: &Value) -> Option<i128> {
        match (self, value) {
            (Self::Value(_), _) => value.as_i64().map(i128::from),
            (Self::Length(_), Value::String(text)) => Some(text.chars().count() as i128),
            (Self::Length(_), Value::Array(items)) => {
                Some(items.iter().filter(|item| !item.is_null()).count() as i128)
            }
            _ => None,
        }
    }

    pub fn all_in(&self, arguments: &[Value]) -> Vec<i128> {
        let values = self.place().values(arguments);
        values
            .into_iter()
            .filter_map(|value| self.measure(value))
            .collect()
    }
}

impl Operator {
    /// Returns the result. One that is too large stops at the largest number, and one that does not
    /// exist is 0.
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Self::Power => left.saturating_pow(right.clamp(0, i128::BITS.into()) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Term {
    pub fn apply(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Number(left), Self::Number(right)) => {
                Self::Number(operator.apply(*left, *right))
            }
            _ => Self::Apply(operator, Box::new(left), Box::new(right)),
        }
    }

    /// Returns its value, where `indices` pick the items of the lists that it goes through.
    pub fn evaluate(&self, arguments: &[Value], indices: &[usize]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Of(quantity) => quantity.measure(quantity.place().get(arguments, indices)?),
            Self::Sum(quantity) => Some(quantity.all_in(arguments).iter().sum()),
            Self::Count(place, letter) => {
                let texts = place
                    .values(arguments)
                    .into_iter()
                    .filter_map(Value::as_str);
                Some(
                    texts
                        .map(|text| text.matches(*letter).count() as i128)
                        .sum(),
                )
            }
            Self::Apply(operator, left, right) => Some(operator.apply(
                left.evaluate(arguments, indices)?,
                right.evaluate(arguments, indices)?,
            )),
        }
    }

    /// Returns the same term, with a number for each part that is the same for all items. Counting a
    /// list again for each of its items would take quadratic time.
    pub fn settled(&self, arguments: &[Value]) -> Self {
        match self {
            Self::Apply(operator, left, right) => {
                Self::apply(*operator, left.settled(arguments), right.settled(arguments))
            }
            Self::Of(quantity) if quantity.place().depth() > 0 => self.clone(),
            _ => self
                .evaluate(arguments, &[])
                .map_or_else(|| self.clone(), Self::Number),
        }
    }

    pub fn quantities(&self) -> Vec<&Quantity> {
        match self {
            Self::Of(quantity) => vec![quantity],
            Self::Apply(_, left, right) => [left.quantities(), right.quantities()].concat(),
            Self::Number(_) | Self::Sum(_) | Self::Count(..) => Vec::new(),
        }
    }
}
