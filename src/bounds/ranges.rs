//! Works out the range that each number and each length can have, from the conditions that tie them
//! together.

use std::collections::BTreeMap;

use super::condition::{BoundRule, Condition, Formula, Relation};
use super::term::{Operator, Quantity, Term};

/// Stands for no limit. It is beyond every argument, and small enough to be added to itself.
const UNLIMITED: i128 = 1 << 100;
/// An end that is further from 0 than this comes from [`UNLIMITED`], and not from a condition.
const MAX_LIMIT: i128 = 1 << 64;
/// Each round carries a limit one step along a chain such as `a <= b <= c`.
const ROUNDS: usize = 8;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(-UNLIMITED, UNLIMITED);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn has_floor(self) -> bool {
        self.low > -MAX_LIMIT
    }

    pub fn has_ceiling(self) -> bool {
        self.high < MAX_LIMIT
    }

    fn within(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// Returns the interval of the results that two intervals can give.
    fn combined(self, operator: Operator, other: Self) -> Self {
        if operator == Operator::Remainder {
            return Self::ANY;
        }
        let corners = [self.low, self.high]
            .map(|left| [other.low, other.high].map(|right| operator.apply(left, right)))
            .concat();
        let low = corners.iter().copied().min().unwrap_or(-UNLIMITED);
        let high = corners.iter().copied().max().unwrap_or(UNLIMITED);
        Self::new(
            low.clamp(-UNLIMITED, UNLIMITED),
            high.clamp(-UNLIMITED, UNLIMITED),
        )
    }
}

#[derive(Clone)]
pub struct Ranges<'a> {
    rules: Vec<&'a BoundRule>,
    known: BTreeMap<Quantity, Interval>,
}

impl<'a> Ranges<'a> {
    pub fn new(conditions: impl IntoIterator<Item = &'a Condition>) -> Self {
        let mut ranges = Self {
            rules: conditions
                .into_iter()
                .map(|condition| &condition.rule)
                .collect(),
            known: BTreeMap::new(),
        };
        ranges.propagate();
        ranges
    }

    pub fn of(&self, quantity: &Quantity) -> Interval {
        let mut interval = match quantity {
            Quantity::Value(_) => Interval::ANY,
            Quantity::Length(_) => Interval::new(0, UNLIMITED),
        };
        for (known, known_interval) in &self.known {
            if known.covers(quantity) {
                interval = interval.within(*known_interval);
            }
        }
        interval
    }

    /// Gives a quantity one value, and narrows the others to suit it.
    pub fn fix(&mut self, quantity: &Quantity, value: i128) {
        self.known.insert(quantity.clone(), Interval::only(value));
        self.propagate();
    }

    fn propagate(&mut self) {
        for _ in 0..ROUNDS {
            let before = self.known.clone();
            for rule in self.rules.clone() {
                self.apply(rule);
            }
            if self.known == before {
                return;
            }
        }
    }

    fn apply(&mut self, rule: &BoundRule) {
        match rule {
            BoundRule::Formula(formula) => self.apply_formula(formula),
            BoundRule::OneOf(place, choices) => {
                let numbers = || choices.iter().filter_map(|choice| choice.as_i64());
                if let Some((low, high)) = numbers().min().zip(numbers().max()) {
                    let value = Term::Of(Quantity::Value(place.clone()));
                    self.narrow(&value, Interval::new(low.into(), high.into()));
                }
            }
            // A list of different numbers is no longer than their range.
            BoundRule::Distinct(place) => {
                let values = self.of(&Quantity::Value(place.clone()));
                if let Some(list) = place.list() {
                    let length = Term::Of(Quantity::Length(list));
                    self.narrow(&length, Interval::new(0, values.high - values.low + 1));
                }
            }
            _ => {}
        }
    }

    fn apply_formula(&mut self, formula: &Formula) {
        let left = self.of_term(&formula.left);
        let right = self.of_term(&formula.right);
        let gap = match formula.relation {
            Relation::Unequal => return,
            Relation::Equal => {
                self.narrow(&formula.left, right);
                self.narrow(&formula.right, left);
                return;
            }
            Relation::Below => 1,
            Relation::AtMost => 0,
        };
        self.narrow(&formula.left, Interval::new(-UNLIMITED, right.high - gap));
        self.narrow(&formula.right, Interval::new(left.low + gap, UNLIMITED));
    }

    pub fn of_term(&self, term: &Term) -> Interval {
        match term {
            Term::Number(number) => Interval::only((*number).clamp(-UNLIMITED, UNLIMITED)),
            Term::Of(quantity) => self.of(quantity),
            Term::Sum(_) | Term::Count(..) => Interval::ANY,
            Term::Apply(operator, left, right) => {
                self.of_term(left).combined(*operator, self.of_term(right))
            }
        }
    }

    /// Narrows the quantities in a term, so far as it follows from the term being in `wanted`.
    fn narrow(&mut self, term: &Term, wanted: Interval) {
        match term {
            Term::Of(quantity) => {
                let narrowed = self.of(quantity).within(wanted);
                self.known.insert(quantity.clone(), narrowed);
            }
            Term::Apply(Operator::Add, left, right) => {
                self.narrow(
                    left,
                    wanted.combined(Operator::Subtract, self.of_term(right)),
                );
                self.narrow(
                    right,
                    wanted.combined(Operator::Subtract, self.of_term(left)),
                );
            }
            Term::Apply(Operator::Subtract, left, right) => {
                self.narrow(left, wanted.combined(Operator::Add, self.of_term(right)));
                self.narrow(
                    right,
                    self.of_term(left).combined(Operator::Subtract, wanted),
                );
            }
            Term::Apply(Operator::Multiply, left, right) => {
                for (factor, other) in [(left, right), (right, left)] {
                    let divisor = self.of_term(other);
                    if divisor.low > 0 {
                        self.narrow(factor, wanted.combined(Operator::Divide, divisor));
                    }
                }
            }
            _ => {}
        }
    }
}
