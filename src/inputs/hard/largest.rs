//! Finds the largest input that can be made.

use super::blueprint::{Blueprint, Height, Shape};
use super::maker::{Maker, Product};
use super::plan::SiteId;
use crate::error::Result;
use crate::text::units::MIB;

pub const LARGEST_INPUT: u64 = 24 * MIB;
/// How many inputs may be tried on the way up from small sizes.
const ATTEMPTS: usize = 24;

pub struct Largest {
    pub blueprint: Blueprint,
    pub product: Product,
}

/// Returns an input with every size at its bound or, failing that, as near as could be found.
pub fn find(maker: &Maker) -> Result<Option<Largest>> {
    let model = maker.model;
    // Small values pass a limit on a sum, and low leading numbers one on a count of cells.
    for (seed, leaders, shape) in [
        (1, Height::Middle, Shape::Random),
        (2, Height::Low, Shape::Lowest),
        (3, Height::Small(5), Shape::Distinct),
    ] {
        if let found @ Some(_) = attempt(maker, Blueprint::new(seed, Height::High, leaders, shape))?
        {
            return Ok(found);
        }
    }
    let mut caps: Vec<(SiteId, i64)> = model
        .fields
        .iter()
        .filter(|field| model.is_dimension(field))
        .map(|field| (field.id, 8))
        .collect();
    let capped = |caps: &[(SiteId, i64)]| {
        attempt(
            maker,
            Blueprint {
                caps: caps.to_vec(),
                ..Blueprint::new(1, Height::High, Height::Middle, Shape::Random)
            },
        )
    };
    let Some(mut best) = capped(&caps)? else {
        return Ok(None);
    };
    let is_held = |best: &Largest, (id, cap): (SiteId, i64)| {
        best.product
            .ledger
            .site(id)
            .is_some_and(|site| site.stretches[0].first >= cap && site.stretches[0].high > cap)
    };

    // All sizes grow together while they can, and then each alone.
    let everything = Vec::from_iter(0..caps.len());
    let mut attempts = 0;
    for growing in [&everything[..]]
        .into_iter()
        .chain(everything.chunks(1).filter(|_| everything.len() > 1))
    {
        let mut factor = 16;
        while factor > 1
            && attempts < ATTEMPTS
            && growing.iter().any(|&index| is_held(&best, caps[index]))
        {
            let mut larger = caps.clone();
            growing
                .iter()
                .for_each(|&index| larger[index].1 = larger[index].1.saturating_mul(factor));
            attempts += 1;
            match capped(&larger)? {
                Some(found) => (best, caps) = (found, larger),
                None => factor /= 4 - 2 * i64::from(factor == 4),
            }
        }
    }
    best.blueprint.caps = caps
        .into_iter()
        .filter(|cap| is_held(&best, *cap))
        .collect();
    Ok(Some(best))
}

fn attempt(maker: &Maker, blueprint: Blueprint) -> Result<Option<Largest>> {
    Ok(maker
        .make(&blueprint, LARGEST_INPUT)?
        .accepted()
        .map(|product| Largest { blueprint, product }))
}
