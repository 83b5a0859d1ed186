//! Chooses the numbers on which the rest of an input depends: the arguments' lengths, the length of
//! a grid's rows, and the arguments that are numbers.

use super::specs::ArgumentSpec;
use crate::bounds::ArgumentBounds;
use crate::bounds::condition::{BoundRule, Formula, Relation};
use crate::bounds::kind::ValueKind;
use crate::bounds::place::Place;
use crate::bounds::ranges::{Interval, Ranges};
use crate::bounds::term::{Operator, Quantity, Term};
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::plan::SiteId;
use crate::inputs::hard::random::Random;

/// A list whose bounds ask for more items than this is not made.
pub const MAX_LENGTH: i128 = 5_000_000;

/// Returns the ranges with those numbers fixed, unless one choice has left no room for another.
pub fn choose<'a>(
    bounds: &'a ArgumentBounds,
    spec: &ArgumentSpec,
    room: i128,
    random: &mut Random,
) -> Option<Ranges<'a>> {
    let parameters = &bounds.parameters;
    let mut ranges = Ranges::new(bounds.conditions());
    let places = Place::all(parameters);

    // The room that is left for the items of each argument.
    let mut rooms = vec![room; parameters.len()];
    for place in places
        .iter()
        .filter(|place| place.kind(parameters).has_length())
    {
        let is_uniform = |rule: &BoundRule| *rule == BoundRule::SameLength(place.clone());
        if place.depth() > 0
            && !bounds
                .conditions()
                .any(|condition| is_uniform(&condition.rule))
        {
            continue;
        }

        // The inner lists or strings get as much of the room as they can use, and at most its root.
        let room = &mut rooms[place.argument];
        let is_inner = |inner: &&Place| {
            inner.argument == place.argument
                && inner.depth() > place.depth()
                && inner.kind(parameters).has_length()
        };
        let inner_lengths = places
            .iter()
            .filter(is_inner)
            .map(|inner| ranges.of(&Quantity::Length(inner.clone())).high);
        let item_size = inner_lengths
            .fold(1, i128::saturating_mul)
            .clamp(1, room.isqrt());

        let length = Quantity::Length(place.clone());
        let range = capped(ranges.of(&length), *room / item_size)?;
        let chosen = AllowedNumbers::new(bounds, &ranges, &length, range)?.draw(|range| {
            spec.input
                .size_target(place.argument as SiteId)
                .choose(range, random)
        });
        ranges.fix(&length, chosen.into());
        *room = (*room / i128::from(chosen.max(1))).max(1);
    }

    for place in places.iter().filter(|place| place.depth() == 0) {
        if *place.kind(parameters) == ValueKind::Integer {
            let value = Quantity::Value(place.clone());
            let choice = AllowedNumbers::new(bounds, &ranges, &value, ranges.of(&value))?;
            ranges.fix(
                &value,
                choice
                    .draw(|range| {
                        spec.input
                            .parameter_target(place.argument as SiteId)
                            .choose(range, random)
                    })
                    .into(),
            );
        }
    }
    Some(ranges)
}

/// Returns a range of lengths that ends at `cap`, unless it starts above that.
pub fn capped(range: Interval, cap: i128) -> Option<Interval> {
    (range.low <= MAX_LENGTH).then(|| Interval::new(range.low, range.high.min(cap.max(range.low))))
}

/// The values that a quantity can have: the multiples of `step`, plus `remainder`.
pub struct AllowedNumbers {
    /// The range of the factor of `step`.
    pub factors: Bounds,
    step: i64,
    remainder: i64,
}

impl AllowedNumbers {
    pub fn new(
        bounds: &ArgumentBounds,
        ranges: &Ranges,
        quantity: &Quantity,
        range: Interval,
    ) -> Option<Self> {
        let mut rules = bounds.conditions().map(|condition| &condition.rule);
        let (step, remainder) = rules
            .find_map(|rule| modulus_of(rule, ranges, quantity))
            .unwrap_or((1, 0));

        let limit = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into());
        let low = -(remainder - limit(range.low)).div_euclid(step);
        let high = (limit(range.high) - remainder).div_euclid(step);
        (low <= high).then_some(Self {
            factors: Bounds::new(low as i64, high as i64),
            step: step as i64,
            remainder: remainder as i64,
        })
    }

    pub fn value_for(&self, factor: i64) -> i64 {
        factor
            .saturating_mul(self.step)
            .saturating_add(self.remainder)
    }

    fn draw(&self, choose_factor: impl FnOnce(Bounds) -> i64) -> i64 {
        self.value_for(choose_factor(self.factors))
    }
}

/// Returns the divisor and the remainder, if a rule has the form `quantity % 6 == 0`.
fn modulus_of(rule: &BoundRule, ranges: &Ranges, quantity: &Quantity) -> Option<(i128, i128)> {
    let BoundRule::Formula(Formula {
        left: Term::Apply(Operator::Remainder, dividend, divisor),
        relation: Relation::Equal,
        right: Term::Number(remainder),
    }) = rule
    else {
        return None;
    };
    let divisor = ranges.of_term(divisor);
    let is_known = divisor.low == divisor.high && (1..=i64::MAX.into()).contains(&divisor.low);
    let is_about_quantity = matches!(&**dividend, Term::Of(own) if own.covers(quantity));
    (is_known && is_about_quantity).then(|| (divisor.low, remainder.rem_euclid(divisor.low)))
}
