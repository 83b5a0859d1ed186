//! Makes as many of a problem's hard inputs as there is room for.

use std::collections::HashSet;

use rayon::prelude::*;

use super::blueprint::{Blueprint, Height, Shape};
use super::largest::{LARGEST_INPUT, Largest};
use super::ledger::Ledger;
use super::maker::{Made, Maker, Product};
use super::model::Cases;
use super::plan::SiteId;
use super::{largest, repertoire, tiny};
use crate::cache::Key;
use crate::error::Result;
use crate::text::units::{KIB, MIB};

/// What the inputs of each kind may cost in all, unless the largest alone costs half of that.
const ROOM_FOR_SHAPES: u64 = 10 * MIB;
const ROOM_FOR_HEIGHTS: u64 = 5 * MIB;
/// How many inputs are made side by side. It is fixed, so that the threads do not decide which fit.
const WAVE: usize = 4;

#[derive(Default)]
pub struct HardSet {
    /// The inputs, from those that matter most.
    pub made: Vec<Made>,
    /// Whether one of them has every size at its bound.
    pub reaches_bounds: bool,
    /// Whether the first number of an input counts its cases.
    pub counts_cases: bool,
    seen: HashSet<Key>,
    most_cost: u64,
}

impl HardSet {
    pub fn of(maker: &Maker) -> Result<Self> {
        let mut selection = Self {
            counts_cases: matches!(maker.model.cases, Cases::Counted(_)),
            ..Self::default()
        };
        let (largest, tiny) = rayon::join(|| largest::find(maker), || tiny::list(maker));
        let caps = match largest? {
            Some(largest) => selection.add_large(maker, largest)?,
            None => Vec::new(),
        };
        let drawn = repertoire::drawn(maker.model)
            .into_iter()
            .map(|(name, blueprint)| {
                (
                    name,
                    Blueprint {
                        caps: caps.clone(),
                        ..blueprint
                    },
                )
            });
        let first = selection.made.len();
        selection.add_within(maker, drawn.collect(), None, 2 * MIB)?;
        selection.made[first..]
            .iter_mut()
            .enumerate()
            .for_each(|(index, made)| made.is_spare = index % 5 != 2);
        let first = selection.made.len();
        for (number, product) in (1..).zip(tiny?) {
            selection.add(format!("tiny-{number}"), product)?;
        }
        selection.made[first..]
            .iter_mut()
            .skip(4)
            .for_each(|made| made.is_spare = !tiny::are_all(maker.model));
        Ok(selection)
    }

    /// Adds the large inputs, and returns the caps on their sizes.
    fn add_large(
        &mut self,
        maker: &Maker,
        Largest { blueprint, product }: Largest,
    ) -> Result<Vec<(SiteId, i64)>> {
        let (layout, least_room) = (
            product.ledger.clone(),
            (2 * product.ledger.cost()).min(LARGEST_INPUT),
        );
        self.reaches_bounds = blueprint.caps.is_empty();
        self.add("largest".to_owned(), product)?;
        let small = maker
            .make(
                &Blueprint::new(1, Height::Near(8), Height::Near(3), Shape::Random),
                64 * KIB,
            )?
            .accepted();
        let sample = small.as_ref().map_or(&layout, |small| &small.ledger);
        let mut shaped = repertoire::in_shapes(maker.model, &blueprint, &layout);
        shaped.retain(|(_, blueprint)| maker.can_shape(blueprint, sample));
        self.add_within(
            maker,
            shaped,
            Some(&layout),
            ROOM_FOR_SHAPES.max(least_room),
        )?;
        let others = [
            repertoire::lopsided(maker.model, &blueprint),
            repertoire::at_heights(maker.model, &blueprint, &layout),
        ]
        .concat();
        let first = self.made.len();
        self.add_within(maker, others, None, ROOM_FOR_HEIGHTS.max(least_room / 2))?;
        self.made[first..]
            .iter_mut()
            .skip(10)
            .for_each(|made| made.is_spare = true);
        Ok(blueprint.caps)
    }

    fn add(&mut self, name: String, product: Product) -> Result<bool> {
        let is_new = product.ledger.bytes > 0 && self.seen.insert(Key::of_content(&product.input)?);
        self.most_cost = self.most_cost.max(product.ledger.cost());
        self.made.extend(is_new.then(|| product.named(name)));
        Ok(is_new)
    }

    /// Adds the inputs of those blueprints that fit the `room`, in order. They may all have one `layout`.
    fn add_within(
        &mut self,
        maker: &Maker,
        blueprints: Vec<(String, Blueprint)>,
        layout: Option<&Ledger>,
        mut room: u64,
    ) -> Result<()> {
        let mut rest = &blueprints[..];
        // Any of them may be as costly as the costliest so far.
        let cost = self.most_cost.max(1);
        while !rest.is_empty() && room > 0 {
            let wave;
            (wave, rest) = rest.split_at(
                WAVE.min(rest.len())
                    .min(room.div_ceil(cost).max(2 - u64::from(layout.is_some())) as usize),
            );
            let make = |(_, blueprint): &(String, Blueprint)| match layout {
                Some(layout) => maker.make_like(blueprint, layout, LARGEST_INPUT),
                None => maker.make(blueprint, room.min(LARGEST_INPUT)),
            };
            let products = wave
                .par_iter()
                .with_max_len(1)
                .map(make)
                .collect::<Result<Vec<_>>>()?;
            for ((name, _), product) in wave.iter().zip(products) {
                let spent = product.ledger.cost();
                let is_added = product
                    .accepted()
                    .map_or(Ok(false), |product| self.add(name.clone(), product))?;
                // Some room is always left for inputs that cost next to nothing.
                let floor = if layout.is_some() { 0 } else { 16 * KIB };
                room = room
                    .saturating_sub(if is_added { spent } else { spent / 3 })
                    .max(floor);
            }
        }
        Ok(())
    }
}
